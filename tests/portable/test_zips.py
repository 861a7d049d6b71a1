import fnmatch
import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

import release
import wine_setup
from environment import ROOT
from kortnet import __version__
from portable_zip import INCOMPLETE
from portable_zip.systems import SYSTEMS
from rig.browser import Phone
from rig.processes import PATIENCE, Player, Process
from support.autoplay import vandatta_command
from support.touch import card, control, tap_card

pytestmark = pytest.mark.timeout(600)  # the first one also waits for the build

START_ZIP = ROOT / "scripts/start_zip.py"
PORT = 7400
OPENED = r"opened (http://127\.0\.0\.1:\S+)"
# Among many bots, someone goes out after a few turns each.
MATCH = ("--game", "vandatta", "--players", 6, "--bots", 4, "--pace", 0, "--rule", "rounds=1")


@pytest.mark.parametrize("system", SYSTEMS)
def test_what_a_zip_holds(zips, system):
    assert zips[system].stat().st_size < 35_000_000
    with zipfile.ZipFile(zips[system]) as archive:
        files = {one.filename.partition("/")[2]: one for one in archive.infolist()}
    assert files[SYSTEMS[system].launcher].external_attr >> 16 & 0o111 == 0o111
    assert (
        sum("/" not in name and name.endswith(".txt") for name in files.keys() - {INCOMPLETE}) == 3
    )
    for notice in (
        "python-3*/LICENSE*",
        "python-3*/license.rst",
        "openssl-*",
        "libffi-*",
        "trio-*",
    ):
        assert fnmatch.filter(files, f"licences/{notice}")
    assert "licences/kortnet-page/licences.txt" in files
    for part in ("python/vcruntime140.dll", "licences/microsoft-runtime/LICENSE.txt"):
        assert (part in files) == (system == "windows")
    assert not fnmatch.filter(files, "*libreadline*")


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_zip_names_what_could_not_be_fetched_and_is_not_for_release(dist, system):
    """No stand-in can have the checksums of the real crates, so the mirror serves none."""
    with pytest.raises(release.Refused) as refusal:
        release.whole_zip(dist, system)
    lacking = re.findall(r"^- The notices of (\S+) \d", str(refusal.value), re.MULTILINE)
    assert {"asn1", "openssl", "openssl-sys", "pem"} <= set(lacking)
    assert "python.org" not in str(refusal.value)


def test_the_wheel_is_fit_for_release(dist):
    assert release.whole_wheel(dist).exists()


def test_the_workflow_can_start_the_linux_zip(dist, node):
    subprocess.check_call([*node.prefix, sys.executable, START_ZIP, dist, "linux"])


def test_the_workflow_can_start_the_windows_zip(windows_folder, node, tmp_path):
    """Packed again, with what Wine needs."""
    name = windows_folder.name
    shutil.make_archive(tmp_path / name, "zip", windows_folder.parent, name)
    script = [wine_setup.PYTHON, START_ZIP, wine_setup.windows_path(tmp_path), "windows"]
    done = subprocess.run(
        [*node.prefix, "wine", *script],
        env=wine_setup.WindowsMachine(tmp_path).environment(),
        input=b"",
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr


def open_own_page(host, browser):
    own = Phone(browser, reduced_motion="reduce")
    own.page.goto(host.read_until(OPENED)[1])
    own.give_name("Åsa")
    expect(own.page.locator("input[name=name]")).to_be_hidden()
    return own


def test_a_match_between_the_hosts_browser_and_another(world, node, laptop, browser):
    flags = ("--bind", "127.0.0.1", "--port", PORT, *MATCH)
    host = world.keep(Process(laptop, "host", "--browser", *flags))
    phones = {"Åsa": open_own_page(host, browser), "Bo": Phone(browser, reduced_motion="reduce")}
    witness = world.join(f"127.0.0.1:{PORT}", "Cy", "--watch", node=node)
    phones["Bo"].join(PORT, "Bo")
    witness.until(lambda state: state["phase"] == "playing")

    while (state := witness.look())["phase"] == "playing":
        mover = state["players"][state["turn"]]
        if phone := phones.get(mover["name"]):
            move(phone, state, mover["cards"])
        witness.until(lambda now, before=state: now != before)

    assert state["phase"] == "match_over"
    for phone in phones.values():
        expect(control(phone.page, "scores")).to_be_visible()
        assert phone.errors == []


def move(phone, state, cards):
    page = phone.page
    expect(card(page, "pile", state["top"])).to_be_visible()
    expect(page.locator("[data-zone=hand] [data-card]")).to_have_count(cards)
    verb, *rest = vandatta_command(state | {"hand": phone.cards("hand")}).split()
    if rest:
        tap_card(page, "hand", rest[0])
    control(page, verb).tap()
    if rest[1:]:
        page.locator("dialog [data-do=play]").first.tap()


def test_with_no_arguments_it_hosts_from_the_browser(world, laptop, browser):
    assert open_own_page(world.keep(Process(laptop)), browser).errors == []


def test_an_installed_kortnet_has_the_same_matches(world, node, linux):
    player = world.keep(Player(linux, "play", "--name", "Åsa", "--game", "vandatta", "--pace", 0))
    hand = player.until(lambda state: state["phase"] == "playing" and state["turn"] == 0)["hand"]
    player.end_input()
    assert player.finish()[0] == 0
    installed = world.player("play", "--resume", node=node)
    assert installed.until(lambda state: state.get("hand"))["hand"] == hand


def test_with_arguments_it_is_the_ordinary_kortnet(laptop):
    assert __version__ in laptop.run("--version").stdout
    assert laptop.run("no-such-command").returncode == 2


def test_a_stick_that_forbids_programs(linux_with, linux_folder):
    laptop = linux_with("ro,noexec", "/bin/sh", linux_folder / "kortnet")
    for _ in range(2):
        assert __version__ in laptop.run("--version").stdout
    assert len(list(laptop.home.glob(".cache/kortnet/*"))) == 1


def test_sh_starts_a_folder_that_has_lost_its_run_bits(unpack, linux_with):
    """As a Mac's may on its way through a chat app. Its launcher is the same script."""
    folder = unpack("linux")
    for path in folder.rglob("*"):
        if path.is_file():
            path.chmod(0o644)
    assert __version__ in linux_with("ro", "/bin/sh", folder / "kortnet").run("--version").stdout


def test_a_link_to_the_launcher(linux_with, linux_folder, tools):
    (tools / "kortnet").symlink_to(os.path.relpath(linux_folder / "kortnet", tools))
    assert __version__ in linux_with("ro", "kortnet").run("--version").stdout


def test_a_double_click_on_linux_opens_a_terminal(linux, linux_folder, tools, tmp_path):
    asked, terminal = tmp_path / "asked", tools / "xterm"
    terminal.write_text(f"#!/bin/sh\nprintf '%s\\n' \"$@\" > {shlex.quote(str(asked))}")
    terminal.chmod(0o700)
    nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    desktop = linux.environment(DISPLAY=":77")
    subprocess.run(linux.command(), env=desktop, timeout=PATIENCE, check=True, **nowhere)
    home = linux_folder / "python"
    python = home / SYSTEMS["linux"].executable
    assert asked.read_text().splitlines() == ["-e", str(python), str(home / "start.py")]
