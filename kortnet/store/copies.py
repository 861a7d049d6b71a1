"""Guests' copies of finished matches: journals without the table's keys and people's addresses."""

import heapq
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from kortnet.engine.refusals import Refused
from kortnet.store import archive
from kortnet.store.files import data_folder, discard
from kortnet.store.journal import (
    MAX_FILE,
    Header,
    Record,
    encode_line,
    last_mark,
    read_match,
    read_steps,
)
from kortnet.store.room import Venue
from kortnet.wire.diff import Plain

MAX_PACKED = 4 * 1024 * 1024
COPIES_KEPT = 50


def copies_folder() -> Path:
    return data_folder() / "copies"


def saved_copies() -> list[Path]:
    """The latest first."""
    return archive.saved_matches(copies_folder())


def with_copies(journals: list[Path]) -> list[Path]:
    """Each list keeps its own order, which does not depend on the clock."""
    return list(heapq.merge(journals, saved_copies(), key=_changed_at, reverse=True))


def packed_copy(journal: Path) -> bytes:
    """Empty unless the match is over, since a copy shows every hand."""
    with suppress(Refused):
        if last_mark(journal).over:
            packed = zlib.compress(b"".join(map(encode_line, _lines_to_share(journal))))
            return packed if len(packed) <= MAX_PACKED else b""
    return b""


def keep_copy(match: str, at: int, packed: bytes) -> None:
    """One that does not open as a finished match is dropped."""
    path = (
        copies_folder()
        / f"{time.strftime('%Y-%m-%d-%H%M%S', time.localtime(at / 1000))}-{match[:6]}.kortnet"
    )
    if path.exists() or _has_journal_of(match, at):
        return
    try:
        archive.add(path, zlib.decompressobj().decompress(packed, MAX_FILE))
        is_whole = read_match(path).game is not None and last_mark(path).over
    except (zlib.error, Refused):
        is_whole = False
    for unwanted in [path] * (not is_whole) + saved_copies()[COPIES_KEPT:]:
        discard(unwanted)


def _has_journal_of(match: str, at: int) -> bool:
    """As when the host and a guest share an account. A branch has another ending."""
    with suppress(Refused):
        saved = archive.saved_matches(archive.matches_folder())
        latest = [*saved[:2], *(path for path in saved[2:] if path.stem.endswith(match[:6]))]
        rooms = (read_match(path).room for path in latest if last_mark(path).over)
        return any(
            (one.match, one.at) == (match, at) for room in rooms for one in room.results[-1:]
        )
    return False


def _changed_at(path: Path) -> float:
    with suppress(OSError):  # a host may be pruning
        return path.stat().st_mtime
    return 0


def _lines_to_share(journal: Path) -> Iterator[Header | Record]:
    yield Header(1, Venue("", None, None, 0, solo=False))
    shared: Plain = {}
    for step in read_steps(journal):
        record = step.record
        edits = [edit for edit in record.set if edit[0] == "match"]
        if (room := _open_part(step.document["room"])) != shared:
            edits.append(["room", shared := room])
        if edits or record.events or record.over:
            yield Record(edits, record.events, over=record.over, at=record.at)


def _open_part(room: Plain) -> Plain:
    """Listed by name, so that nothing that is added to a room leaves by default."""
    seats = [{"name": member["name"], "bot": member.get("bot")} for member in room["seats"]]
    results = [one for one in room.get("results", []) if one["number"] == room["match"]]
    return {"game": room["game"], "match": room["match"], "seats": seats, "results": results}
