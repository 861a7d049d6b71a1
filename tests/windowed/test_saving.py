"""A browser with a window blocks some downloads over plain http, which a headless one lets by."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from playwright.sync_api import sync_playwright

from rig.browser import FLAGS, find_chromium, on_the_lan
from rig.processes import PATIENCE
from rig.showroom import Party
from support.needs import need


def test_a_guest_saves_the_podium_as_a_picture(tmp_path, built_page):
    need(None if shutil.which("xvfb-run") else "a browser with a window needs xvfb")
    command = ["xvfb-run", "--auto-servernum", sys.executable, __file__, tmp_path]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)})
    [picture] = (tmp_path / "saved").iterdir()
    assert (picture.suffix, picture.read_bytes()[:4]) == (".png", b"\x89PNG")


def save_the_podium(folder):
    """Unless it is told not to, Playwright takes downloads past the browser's own checks."""
    (saved := folder / "saved").mkdir()
    (folder / "profile/Default").mkdir(parents=True)
    preferences = {"download": {"default_directory": str(saved)}}
    (folder / "profile/Default/Preferences").write_text(json.dumps(preferences))
    with (
        sync_playwright() as playwright,
        closing(Party(folder, ["Ada", "Bo", "Cy", "Di"], 1)) as party,
    ):
        browser = playwright.chromium.launch_persistent_context(
            folder / "profile", executable_path=find_chromium(), args=FLAGS, headless=False
        )
        page = browser.new_page()
        browser.new_cdp_session(page).send("Browser.setDownloadBehavior", {"behavior": "default"})
        page.goto(on_the_lan(party.port))
        page.fill("input[name=name]", "Eva")
        page.click("[data-do=watch]")
        page.wait_for_selector(".lobby")
        for _sitting in range(2):
            party.start()
            party.finish()
        page.click("[data-do=save]")
        give_up = time.monotonic() + PATIENCE
        while not list(saved.glob("*.png")) and time.monotonic() < give_up:
            page.wait_for_timeout(50)


if __name__ == "__main__":
    save_the_podium(Path(sys.argv[1]))
