"""Guests' copies of finished matches: journals without the table's keys and people's addresses."""

import heapq
import time
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from kortnet.engine.match_result import MatchResult
from kortnet.engine.refusals import Refused
from kortnet.engine.seats import Level
from kortnet.engine.table_view import Name
from kortnet.store import archive
from kortnet.store.access import Access
from kortnet.store.document import FIRST_TABLE, FORMAT, of_one_table
from kortnet.store.files import data_folder, discard
from kortnet.store.journal import (
    MAX_FILE,
    Header,
    Record,
    encode_line,
    last_mark,
    read_header,
    read_steps,
    restored,
)
from kortnet.wire.diff import Plain, diff

MAX_PACKED = 4 * 1024 * 1024


# All that a copy has of its room and its table, so that nothing added to them leaves by default.
class _Room(Struct):
    results: list[MatchResult]


class _Seat(Struct):
    name: Name
    bot: Level | None = None


class _Table(Struct):
    game: str
    match: int
    seats: list[_Seat]


def copies_folder() -> Path:
    return data_folder() / "copies"


def saved_copies() -> list[Path]:
    """The latest first."""
    return archive.all_files(copies_folder())


def with_copies(journals: list[Path]) -> list[Path]:
    """Each list keeps its own order, which does not depend on the clock."""
    return list(heapq.merge(journals, saved_copies(), key=_changed_at, reverse=True))


def packed_copy(match: Path) -> bytes:
    """Of a match's own file. Empty unless the match is over, since a copy shows every hand."""
    with suppress(Refused):
        if last_mark(match).over:
            packed = zlib.compress(b"".join(map(encode_line, _lines_to_share(match))))
            return packed if len(packed) <= MAX_PACKED else b""
    return b""


def keep_copy(match: str, at: int, packed: bytes) -> None:
    """One that does not open as a finished match is dropped."""
    path = (
        copies_folder()
        / f"{time.strftime('%Y-%m-%d-%H%M%S', time.localtime(at / 1000))}-{match[:6]}.kortnet"
    )
    if path.exists() or _has_own_file(match, at):
        return
    try:
        archive.add(path, zlib.decompressobj().decompress(packed, MAX_FILE))
        _check(path)
    except (zlib.error, Refused, LookupError, TypeError, ValueError):
        discard(path)
    archive.prune(copies_folder())


def _check(copy: Path) -> None:
    [(document, record, *_)] = deque(read_steps(copy), maxlen=1)
    if read_header(copy).kortnet_match != FORMAT or not record.over or record.idle:
        raise ValueError("the copy is not a finished match")
    shared = _open_part(document)
    if document | {"room": shared["room"]} != shared or document["room"].keys() != {"results"}:
        raise ValueError("the copy has more than a match")
    table, state = document["tables"][FIRST_TABLE], document["matches"][FIRST_TABLE]
    restored(table["game"], len(table["seats"]), state, record.events.get(FIRST_TABLE, ()))


def _has_own_file(match: str, at: int) -> bool:
    """As when the host and a guest share an account. A branch has another ending."""
    for path in archive.all_files(archive.matches_folder()):
        with suppress(Refused, LookupError, TypeError, StopIteration):
            if path.suffix == archive.MATCH:
                results = next(read_steps(path)).document["room"]["results"]
                if any((one["match"], one["at"]) == (match, at) for one in results):
                    return True
    return False


def _changed_at(path: Path) -> float:
    with suppress(OSError):  # a host may be pruning
        return path.stat().st_mtime
    return 0


def _lines_to_share(match: Path) -> Iterator[Header | Record]:
    yield Header(FORMAT, Access("", None, None, 0, solo=False))
    shared: Plain = {}
    for document, record, *_ in read_steps(match):
        before, shared = shared, _open_part(document)
        yield Record(diff(before, shared), record.events, at=record.at, over=record.over)


def _open_part(document: Plain) -> Plain:
    room = msgspec.convert(document["room"], _Room)
    table = msgspec.convert(document["tables"][FIRST_TABLE], _Table)
    state = document["matches"][FIRST_TABLE]
    return of_one_table(msgspec.to_builtins(room), msgspec.to_builtins(table), state)
