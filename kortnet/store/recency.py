"""The order in which saved matches were played, noted as it happens: a clock can be set back."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from kortnet.store.files import sync_to_disk, write_whole

_MAX_FILE = 64 * 1024
_RECENT = 64  # a match is noted as it ends, and gets its file later


def note_as_latest(path: Path) -> None:
    """One short append, so that two hosts on one account cannot undo each other's notes."""
    notes = _notes_of(path.parent)
    with suppress(OSError):
        with open(notes, "ab", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(b"\n" + os.fsencode(path.name))
            is_long = file.tell() > _MAX_FILE
        if is_long:
            places = _places(path.parent)
            names = sorted(places, key=places.__getitem__)
            kept = [name for name in names[:-_RECENT] if (path.parent / name).exists()]
            write_whole(notes, os.fsencode("\n".join(kept + names[-_RECENT:])))


def sync_notes(folder: Path) -> None:
    with suppress(OSError), _notes_of(folder).open("r+b") as file:
        sync_to_disk(file.fileno())


def latest_first(folder: Path, paths: Iterable[Path]) -> list[Path]:
    """Files that were never noted, such as an earlier version's, come last, by their dates."""
    places, ranked = _places(folder), []
    for path in paths:
        with suppress(OSError):  # another host may be pruning
            ranked.append((places.get(path.name, -1), path.stat().st_mtime_ns, path))
    return [path for *_, path in sorted(ranked, reverse=True)]


def _notes_of(folder: Path) -> Path:
    return folder.with_name(f"{folder.name}-order.txt")


def _places(folder: Path) -> dict[str, int]:
    with suppress(OSError), _notes_of(folder).open("rb") as file:
        names = file.read(2 * _MAX_FILE).decode(errors="replace").replace("\0", "\n").split("\n")
        return {name: place for place, name in enumerate(names) if name}
    return {}
