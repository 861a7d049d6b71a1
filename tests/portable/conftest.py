"""The zips, built by the real command and run from a read-only folder in a network namespace."""

import os
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import pytest
from playwright.sync_api import sync_playwright

import wine_setup
from environment import ROOT
from lan import Lan, why_no_lan
from portable import why_no_zips
from portable_zip.interpreter import SITE
from portable_zip.systems import SYSTEMS
from rig.browser import FLAGS, find_chromium
from rig.processes import Machine
from support.needs import need

SHELL_TOOLS = ("cat", "chmod", "cp", "dirname", "mkdir", "mktemp", "mv", "readlink", "rm")


class Laptop(NamedTuple):
    """Stands in for a `Machine`, with a launcher where that has Python."""

    home: Path
    launcher: list[str]
    variables: dict[str, str]

    def command(self, *arguments):
        return [*self.launcher, *map(str, arguments)]

    def environment(self, **extra):
        return Machine(self.home).environment(**self.variables | extra)

    run = Machine.run


@pytest.fixture(scope="session")
def zips(tmp_path_factory):
    """KORTNET_ZIPS may name a folder of zips that are built already."""
    if not (folder := os.environ.get("KORTNET_ZIPS")):
        need(why_no_zips(list(SYSTEMS)))
        folder = tmp_path_factory.mktemp("zips")
        subprocess.check_call([sys.executable, ROOT / "scripts/portable.py", folder])
    return {name: next(Path(folder).glob(f"kortnet-*[0-9]-{name}.zip")) for name in SYSTEMS}


@pytest.fixture(scope="session")
def node():
    need(why_no_lan())
    with Lan() as lan:
        yield lan.add()


@pytest.fixture(scope="session")
def unpack(zips, tmp_path_factory):
    def unpack(system):
        stick = tmp_path_factory.mktemp(system) / "Åsas kort på sticka"
        subprocess.check_call(["unzip", "-q", zips[system], "-d", stick])
        [folder] = stick.iterdir()
        return folder

    return unpack


@pytest.fixture(scope="session")
def mounted(node):
    """The words that run a command with a folder mounted so, which binds even root."""
    script = 'mount --bind -o "$0" "$1" "$1" && shift && exec "$@"'
    return lambda folder, options="ro": [*node.prefix, "sh", "-c", script, options, str(folder)]


@pytest.fixture(scope="session")
def linux_folder(unpack):
    return unpack("linux")


@pytest.fixture(scope="session")
def windows_folder(unpack, mounted):
    need(wine_setup.why_no_wine())
    wine_setup.prepare()
    folder = unpack("windows")
    wine_setup.adapt(folder / "python", folder / "python" / SITE)
    with wine_setup.running(mounted(folder)):
        yield folder


@pytest.fixture
def tools(tmp_path):
    """All that is on the PATH."""
    (folder := tmp_path / "bin").mkdir()
    for name in SHELL_TOOLS:
        (folder / name).symlink_to(shutil.which(name))
    return folder


@pytest.fixture
def linux_with(linux_folder, mounted, tools, tmp_path):
    def make(options, *launcher):
        start = [*mounted(linux_folder, options), "env", f"PATH={tools}", *map(str, launcher)]
        stray = {"PYTHONHOME": "/nowhere", "PYTHONPATH": "/nowhere"}
        return Laptop(tmp_path / "home", start, stray | {"BROWSER": "/bin/echo opened %s"})

    return make


@pytest.fixture
def linux(linux_with, linux_folder):
    return linux_with("ro", linux_folder / "kortnet")


@pytest.fixture
def windows(windows_folder, mounted, tmp_path):
    """Wine makes up a PATH of its own, with no Python on it."""
    home = tmp_path / "home"
    variables = wine_setup.WindowsMachine(home).environment(
        PYTHONHOME="C:\\nowhere", BROWSER="cmd /c echo opened %s"
    )
    start = [*mounted(windows_folder), "wine", str(windows_folder / "kortnet.exe")]
    return Laptop(home, start, variables)


@pytest.fixture(params=["linux", "windows"])
def laptop(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def browser(node, tmp_path):
    need(None if find_chromium() else "the page's tests need chromium on the PATH")
    launcher = tmp_path / "chromium"
    launcher.write_text(f'#!/bin/sh\nexec {shlex.join([*node.prefix, find_chromium()])} "$@"')
    launcher.chmod(0o700)
    with ExitStack() as running:
        chromium = running.enter_context(sync_playwright()).chromium
        yield running.enter_context(chromium.launch(executable_path=launcher, args=FLAGS))
