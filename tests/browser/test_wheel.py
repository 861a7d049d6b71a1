"""The game and its page as installed, and an installation that has to do without the page."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from rig.processes import Headless
from support.world import LOOPBACK

ROOT = Path(__file__).parents[2]
WEB = Path("kortnet/frontends/web")


def installing(source, site):
    offline = ["--no-deps", "--no-build-isolation", "--no-index", "--no-cache-dir", "--quiet"]
    return [sys.executable, "-m", "pip", "install", *offline, "--target", site, source]


def shown_in_a_terminal(command):
    near, far = os.openpty()
    with os.fdopen(near, "rb", buffering=0) as screen, os.fdopen(far, "rb") as terminal:
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
        subprocess.run(["setsid", "--ctty", "--wait", *command], **streams, check=True)
        os.set_blocking(near, False)
        return (screen.read(4096) or b"").decode()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    subprocess.run(installing(ROOT, folder), check=True)
    return folder


def test_it_works_from_a_wheel_outside_the_checkout(world, site, tmp_path):
    environment = world.machine().environment(PYTHONPATH=str(site))

    def output(*command):
        return subprocess.check_output(command, cwd=tmp_path, env=environment, input="", text=True)

    assert str(site) in output(sys.executable, "-c", "import kortnet; print(kortnet.__file__)")
    assert "Din tur" in output(
        site / "bin" / "kortnet", "play", "--game", "vandatta", "--plain", "--lang", "sv"
    )


def test_the_built_wheel_serves_the_page(world, new_phone, site):
    assert not (site / WEB / "page").exists()
    with (site / WEB / "static" / "licences.txt").open("a") as licences:
        licences.write("from the wheel")

    host = world.keep(Headless(world.machine()._replace(site=site), *LOOPBACK))
    page = new_phone().join(host.port, "Ada")
    page.locator("[data-do=say]").first.wait_for()
    notices = page.evaluate("fetch('/licences.txt').then(answer => answer.text())")
    assert notices.endswith("from the wheel")
    assert all(name in notices for name in ("preact", "@noble/curves", "nosleep.js", "Kennard"))


def test_without_the_registry_the_game_installs_and_the_host_is_told_why(world, lan, tmp_path):
    source, node = tmp_path / "source", lan.add()
    unbuilt = shutil.ignore_patterns("node_modules", "static", "__pycache__")
    for folder in ("kortnet", "scripts"):
        shutil.copytree(ROOT / folder, source / folder, ignore=unbuilt)
    for file in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / file, source)

    site = tmp_path / "site"
    warning = shown_in_a_terminal([*node.prefix, *installing(source, site)])
    assert "registry is out of reach" in warning
    assert "--reinstall --no-cache" in warning
    assert [file.name for file in (site / WEB / "static").iterdir()] == ["not-built.txt"]
    bots = ("--game", "games", "--players", 4, "--bots", 4, "--pace", 0, "--rule", "target=1")
    host = world.keep(Headless(world.machine(node=node)._replace(site=site), *bots))
    assert host.read_until("npm's registry is out of reach")
    assert host.read_until("won by")
    machine = world.machine(node=node)._replace(site=site)
    for flag, status in (("--plain", 0), ("--browser", 1)):
        done = machine.run("host", flag)
        assert (done.returncode, "--reinstall --no-cache" in done.stderr) == (status, True)
