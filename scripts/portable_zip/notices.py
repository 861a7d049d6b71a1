"""Copies the notices that come with a zip's packages, unchanged, into a folder for each."""

import re
import shutil
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from portable_zip import CannotPack
from portable_zip.conda import Package
from portable_zip.systems import System

NOTICE = r"(?i:LICEN[CS]E|COPYING|COPYRIGHT|NOTICE|AUTHORS)[^/]*"  # the name of such a file
_PUBLIC_DOMAIN = "blessing"  # SQLite's, which has no notice to keep


def copy_notices(folder: Path, system: System, packages: list[Package], site: Path) -> None:
    for package in packages:
        if package.licence != _PUBLIC_DOMAIN:
            _copy(_of_package(package), folder / f"{package.name}-{package.version}")
    wheels = list(distributions(path=[str(site)]))
    for wheel in wheels + [distribution("distlib")] * (system.family == "windows"):
        _copy(_of_wheel(wheel), folder / f"{wheel.name}-{wheel.version}")
    page = site / "kortnet/frontends/web/static/licences.txt"
    _copy({Path(page.name): page}, folder / "kortnet-page")


def _of_package(package: Package) -> dict[Path, Path]:
    home = package.folder / "info/licenses"
    return {path.relative_to(home): path for path in home.rglob("*") if path.is_file()}


def _of_wheel(wheel: Distribution) -> dict[Path, Path]:
    """Newer wheels keep their notices in a folder, and older ones among their other metadata."""
    found = {}
    for file in wheel.files or []:
        home, *path = file.parts
        if not home.endswith(".dist-info"):
            continue
        if path[0] == "licenses":
            found[Path(*path[1:])] = Path(file.locate())
        elif re.fullmatch(NOTICE, file.name):
            found[Path(*path)] = Path(file.locate())
    return found


def _copy(notices: dict[Path, Path], folder: Path) -> None:
    """`notices` has the source for each path in the folder."""
    if not notices:
        raise CannotPack(f"{folder.name} came without its licence")
    for path, source in notices.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / path)
