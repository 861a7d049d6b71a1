"""The game and its page as installed, and an installation that has to do without the page."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from rig.processes import Headless
from support.world import LOOPBACK

ROOT = Path(__file__).parents[2]
WEB = Path("kortnet/frontends/web")


def install(source, site, prefix=()):
    offline = ["--no-deps", "--no-build-isolation", "--no-index", "--no-cache-dir", "--quiet"]
    pip = [*prefix, sys.executable, "-m", "pip"]
    subprocess.run([*pip, "install", *offline, "--target", site, source], check=True)
    return site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return install(ROOT, tmp_path_factory.mktemp("site"))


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
    assert all(library in notices for library in ("preact", "@noble/curves", "nosleep.js"))


def test_without_the_registry_the_game_installs_and_the_host_is_told_why(world, lan, tmp_path):
    source, node = tmp_path / "source", lan.add()
    unbuilt = shutil.ignore_patterns("node_modules", "static", "__pycache__")
    for folder in ("kortnet", "scripts"):
        shutil.copytree(ROOT / folder, source / folder, ignore=unbuilt)
    for file in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / file, source)

    site = install(source, tmp_path / "site", node.prefix)
    assert [file.name for file in (site / WEB / "static").iterdir()] == ["not-built.txt"]
    bots = ("--game", "games", "--players", 4, "--bots", 4, "--pace", 0, "--rule", "target=1")
    host = world.keep(Headless(world.machine(node=node)._replace(site=site), *bots))
    assert host.read_until("npm's registry is out of reach")
    assert host.read_until("won by")
