"""A Windows Python under Wine, in .wine/, that runs the checkout's code.

Every workaround for Wine is here. It needs Linux with wine, wine64, binutils and micromamba.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from environment import ROOT, TOOLS
from portable_zip.conda import install_python
from portable_zip.systems import VERSION
from rig.processes import Machine

SCRATCH = ROOT / ".wine"
PYTHON = SCRATCH / "python" / "python.exe"
SITE = PYTHON.parent / "Lib" / "site-packages"
WINE = {
    "WINEPREFIX": str(SCRATCH / "prefix"),
    "WINEDEBUG": "-all",
    # No add-ons to download, and Microsoft's C runtime: Wine's own sets no errno for locks.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;ucrtbase=n,b",
}
# pip reads the markers for this machine, so it would miss that pytest needs colorama on Windows.
TEST_LIBRARIES = ["colorama", "hypothesis", "jsonschema", "pytest", "pytest-timeout", "pytest-trio"]


def why_no_wine() -> str | None:
    programs = ("wine", "wineserver", "ld", "micromamba")
    missing = [program for program in programs if not shutil.which(program)]
    return f"a Windows Python needs {' and '.join(missing)} on the PATH" if missing else None


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


class WindowsMachine(Machine):
    """An account on Windows. Use it while `running` with the same prefix."""

    def command(self, *arguments: object) -> list[str]:
        return [*self.prefix, "wine", str(PYTHON), "-m", "kortnet", *map(str, arguments)]

    def environment(self, **extra: str) -> dict[str, str]:
        own_folder = {"WIN_PD_OVERRIDE_LOCAL_APPDATA": windows_path(self.home)}
        return super().environment(**WINE | own_folder | extra)


@contextmanager
def running(prefix: Sequence[str] = ()) -> Iterator[None]:
    """Keep Wine up. Its server makes all sockets, so it lives in one network namespace."""

    def run(*words: str) -> None:
        # Wine's daemons would hold on to any pipe that they were started with.
        nowhere = subprocess.DEVNULL
        subprocess.run(
            [*prefix, *words], env=os.environ | WINE, stdin=nowhere, stdout=nowhere, stderr=nowhere
        ).check_returncode()

    Path(WINE["WINEPREFIX"]).mkdir(parents=True, exist_ok=True)
    run("wineserver", "--persistent")
    try:
        run("wine", "winecfg", "-v", "win10")  # the first time, this also makes the C: drive
        yield
    finally:
        run("wineserver", "--kill")
        run("wineserver", "--wait")


def prepare() -> None:
    """Set Python up, unless that was done with the same dependencies and the same steps."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    libraries = [*project["dependencies"], *TEST_LIBRARIES]
    wanted = repr((ROOT, libraries)).encode() + Path(__file__).read_bytes()
    stamp = PYTHON.parent / "ready"
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Setting up a Windows Python in .wine; this needs the internet once.", file=sys.stderr)
    _install_python()
    _install_libraries(libraries)
    _spare_trio_an_ioctl(SITE)
    _link_random_numbers()
    stamp.write_bytes(wanted)


def adapt(home: Path, site: Path) -> None:
    """Let another Windows Python, such as the zip's, run under Wine. Call `prepare` first."""
    _spare_trio_an_ioctl(site)
    for library in ("bcryptprimitives.dll", "ucrtbase.dll"):
        shutil.copy(PYTHON.with_name(library), home)


def _install_python() -> None:
    home = PYTHON.parent
    shutil.rmtree(home, ignore_errors=True)
    install_python(home, "win-64")
    shutil.rmtree(home / "lib", ignore_errors=True)  # Wine would mistake it for Lib
    (home / "DLLs" / "_wmi.pyd").unlink()  # it crashes Wine, and Python can do without


def _install_libraries(libraries: list[str]) -> None:
    install = [str(TOOLS / "pip"), "install", "--quiet", "--disable-pip-version-check"]
    windows = ["--platform=win_amd64", f"--python-version={VERSION}", "--only-binary=:all:"]
    subprocess.check_call([*install, *windows, "--no-compile", f"--target={SITE}", *libraries])
    (SITE / "kortnet.pth").write_text(windows_path(ROOT), "utf-8")


def _spare_trio_an_ioctl(site: Path) -> None:
    """Wine lacks SIO_BSP_HANDLE_SELECT, with which trio looks for layered socket providers."""
    source = site / "trio" / "_core" / "_io_windows.py"
    lacking, same_here = "which=WSAIoctls.SIO_BSP_HANDLE_SELECT", "which=WSAIoctls.SIO_BASE_HANDLE"
    source.write_text(source.read_text("utf-8").replace(lacking, same_here), "utf-8")
    for compiled in source.parent.glob("__pycache__/_io_windows.*"):
        compiled.unlink()


def _link_random_numbers() -> None:
    """Wine 8 lacks the library from which cryptography's Rust code takes random numbers."""
    exports = SCRATCH / "bcryptprimitives.def"
    exports.write_text("EXPORTS\nProcessPrng=advapi32.SystemFunction036\n")
    library = PYTHON.with_name("bcryptprimitives.dll")
    subprocess.check_call(["ld", "-m", "i386pep", "--shared", "-e", "0", "-o", library, exports])
