"""Gathers the licences of all that a zip holds into its folder `licences`."""

import json
import re
import shutil
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from portable_zip import CONTENTS, CannotPack
from portable_zip.conda import Package
from portable_zip.systems import System

_NOTICE = re.compile(r"LICEN[CS]E|COPYING|NOTICE|AUTHORS", re.IGNORECASE)
_PUBLIC_DOMAIN = "blessing"  # SQLite's, which has no notice to keep


def write_notices(folder: Path, system: System, packages: list[Package], site: Path) -> None:
    folder.mkdir()
    for package in packages:
        if package.licence != _PUBLIC_DOMAIN:
            texts = sorted(package.folder.glob("info/licenses/**/*"))
            _write(folder / f"{package.name}-{package.version}.txt", texts)
    wheels = list(distributions(path=[str(site)]))
    for wheel in wheels + [distribution("distlib")] * (system.family == "windows"):
        _write(folder / f"{wheel.name}-{wheel.version}.txt", _notices_of(wheel))
    shutil.copy(CONTENTS / "python-incorporates.txt", folder)
    shutil.copy(site / "kortnet/frontends/web/static/licences.txt", folder / "kortnet-page.txt")
    (folder / "cryptography-incorporates.txt").write_text(_parts_of_cryptography(site), "utf-8")


def _notices_of(wheel: Distribution) -> list[Path]:
    return [
        Path(file.locate())
        for file in wheel.files or []
        if file.parts[0].endswith(".dist-info") and _NOTICE.match(file.name)
    ]


def _write(target: Path, sources: Iterable[Path]) -> None:
    texts = [source.read_bytes() for source in sources if source.is_file()]
    if not texts:
        raise CannotPack(f"{target.stem} came without its licence")
    target.write_bytes(b"\n\n".join(texts))


def _parts_of_cryptography(site: Path) -> str:
    """Its wheel names its Rust crates and its OpenSSL in a bill of materials."""
    parts = set()
    for bill in site.glob("cryptography-*.dist-info/sboms/*.json"):
        for part in json.loads(bill.read_bytes())["components"]:
            terms = [
                one.get("expression") or one["license"].get("id") or one["license"]["name"]
                for one in part.get("licenses", [])
            ]
            links = [one["url"] for one in part.get("externalReferences", [])]
            lines = [f"{part['name']} {part['version']}", *terms, part.get("author"), *links[-1:]]
            parts.add("\n    ".join(filter(None, lines)))
    if not parts:
        raise CannotPack("cryptography came without a list of its Rust crates")
    preface = (CONTENTS / "cryptography-incorporates.txt").read_text("utf-8")
    return "\n".join([preface, *sorted(parts), ""])
