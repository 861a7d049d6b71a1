"""Adds to a zip the files that its packages come without, or else says that it lacks them."""

import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from portable_zip import CONTENTS, INCOMPLETE
from portable_zip.downloads import Downloads, Unavailable


class Supplement(NamedTuple):
    title: str
    url: str  # of an archive
    # For a regular expression of paths in the archive, the zip's folder that those files go to.
    folders: dict[str, str]
    sha256: str | None = None


def add_all(root: Path, supplements: Iterable[Supplement], downloads: Downloads) -> None:
    lacking = []
    for supplement in supplements:
        try:
            _add(root, supplement, downloads)
        except Unavailable as reason:
            lacking.append(f"- {supplement.title}\n  {supplement.url}: {reason}\n")
    if lacking:
        preface = (CONTENTS / "incomplete.txt").read_text("utf-8")
        (root / INCOMPLETE).write_text("\n".join([preface, *lacking]), "utf-8")


def _add(root: Path, supplement: Supplement, downloads: Downloads) -> None:
    """All its files or none, so that a library never goes without its terms."""
    found = downloads.files_in(supplement.url, "|".join(supplement.folders), supplement.sha256)
    targets: dict[Path, bytes] = {}
    for pattern, folder in supplement.folders.items():
        paths = [path for path in found if re.fullmatch(pattern, path)]
        if not paths:
            raise Unavailable(f"it has no file like {pattern}")
        targets |= {root / folder / PurePosixPath(path).name: found[path] for path in paths}
    for target, content in targets.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)
