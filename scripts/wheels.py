"""Fill a folder with the wheels that kortnet needs on some system."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from environment import ROOT

# pip also takes wheels for older releases of macOS, but must be told of each older glibc.
PLATFORMS = {
    "windows": ["win_amd64"],
    "mac": ["macosx_11_0_arm64"],
    "intel-mac": ["macosx_11_0_x86_64"],
    "linux": ["manylinux_2_28_x86_64", "manylinux2014_x86_64"],
}


def pip(*words: str | Path) -> None:
    command = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*command, *words]):
        sys.exit("The folder is not complete; pip has said why above.")


def fill(folder: Path, system: str, python: str) -> None:
    laptop = [*(f"--platform={tag}" for tag in PLATFORMS[system]), f"--python-version={python}"]
    with tempfile.TemporaryDirectory() as built:
        pip("wheel", "--no-deps", "--wheel-dir", built, ROOT)
        [wheel] = Path(built).iterdir()
        pip("download", "--only-binary=:all:", *laptop, "--dest", folder, wheel)
        shutil.copy(wheel, folder)  # pip would keep an older build of the same version
