"""The release's page, as it is in a phone that stayed open while the host was upgraded."""

import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bundle import LIBRARIES, PAGE, node
from rig.showroom import Showroom, games
from support.releases import LATER_RELEASE, ROOT, archived
from support.touch import card, control


@pytest.fixture(scope="module")
def released_page(built_page, tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    source = archived(f"{LATER_RELEASE}:{PAGE.relative_to(ROOT).as_posix()}", folder)
    shutil.unpack_archive(source, folder)
    (folder / "node_modules").symlink_to(LIBRARIES)
    subprocess.run([node(), "--preserve-symlinks", "build.js", "built"], cwd=folder, check=True)
    return folder / "built"


def test_the_released_page_plays_and_runs_the_lobby(world, new_phone, released_page):
    room = world.keep(Showroom(world.folder, games("9c 9d 9h Ks", "Jc Jd Qc Kc", signals="signs")))
    phone = new_phone(reduced_motion="reduce")
    phone.context.route(
        "**/app.{js,css}",
        lambda route: route.fulfill(path=released_page / Path(route.request.url).name),
    )
    page = room.seat(phone)
    expect(page.locator("[data-do=gesture]")).to_have_count(8)  # so it is the release's
    room.do(1, "say", text="hej")
    expect(page.locator(".latest")).to_have_text("Bo: hej")
    card(page, "table", "2c").focus()
    page.wait_for_timeout(200)  # it takes no card that has only just come
    page.keyboard.press("Enter")
    card(page, "hand", "2c").tap()
    expect(card(page, "table", "2c")).to_be_visible()

    for verb in ("menu", "end", "yes", "lobby", "menu", "name"):
        page.locator(f"dialog [data-do={verb}]" if verb == "name" else f"[data-do={verb}]").tap()
    expect(page.locator("input[name=line]")).to_have_value("/name ")
    page.keyboard.type("Adda")
    page.keyboard.press("Enter")
    expect(page.locator(".lobby")).to_contain_text("Adda")
    control(page, "start").tap()
    expect(page.locator("[data-zone=hand] [data-card]")).to_have_count(4)
