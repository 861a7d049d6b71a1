"""The zips, built by the real command and run from a read-only folder in a network namespace."""

import os
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

import pytest
from playwright.sync_api import sync_playwright

import wine_setup
from environment import ROOT
from kortnet import __version__
from lan import Lan, why_no_lan
from portable import why_no_zips
from portable_zip.interpreter import SITE
from portable_zip.systems import SYSTEMS
from rig.browser import FLAGS, find_chromium
from rig.processes import Machine
from support.mirror import PYTHON_FOR_WINDOWS, PYTHON_SOURCE, Mirror, tar_of, zip_of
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

    launch, start, run = staticmethod(subprocess.Popen), Machine.start, Machine.run


@pytest.fixture(scope="session")
def dist(tmp_path_factory):
    """KORTNET_ZIPS may name the folder that an earlier run of these tests has built."""
    if earlier := os.environ.get("KORTNET_ZIPS"):
        return Path(earlier)
    need(why_no_zips(list(SYSTEMS)) or wine_setup.why_no_wine())
    wine_setup.prepare()
    folder = tmp_path_factory.mktemp("dist")
    with closing(Mirror()) as mirror:
        mirror.answers = python_org()
        subprocess.check_call(
            [sys.executable, ROOT / "scripts/release.py", "build", folder],
            env=os.environ | {"KORTNET_MIRROR": mirror.url},
        )
    return folder


def python_org():
    """Its runtime is Microsoft's own, from Wine's Python, since the zip is to run with it."""
    runtime = wine_setup.PYTHON.parent.glob("vcruntime140*.dll")
    return {
        PYTHON_SOURCE: tar_of({"Python/Doc/license.rst": b"Notices"}, "xz"),
        PYTHON_FOR_WINDOWS: zip_of(
            {"LICENSE.txt": b"Terms"} | {path.name: path.read_bytes() for path in runtime}
        ),
    }


@pytest.fixture(scope="session")
def zips(dist):
    return {name: dist / f"{system.folder(__version__)}.zip" for name, system in SYSTEMS.items()}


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
