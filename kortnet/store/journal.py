"""The journal's file format, and reading it.

Each line is a CRC-32 in hex, a space and a JSON object. The first line is the header. Every other
line holds edits to one document, as `document.py` has it. It stores what the state
became and not which moves were made, so a later fix to the rules cannot change a saved match.
A match's own file has the same format, with that one table. Documents are read here as they were
written: `room/migration.py` gives those of earlier formats today's shape.
"""

import os
import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from random import SystemRandom
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct, field

from kortnet.engine.events import Event
from kortnet.engine.game import SomeGame
from kortnet.engine.match_result import Moment
from kortnet.engine.refusals import Refused
from kortnet.games import GAMES
from kortnet.store.access import Access
from kortnet.store.document import FIRST_TABLE, FORMAT
from kortnet.wire.diff import Edit, Plain, patched
from kortnet.wire.framing import cleaned
from kortnet.wire.limits import MAX_IN_FLIGHT

MAX_FILE = 64 * 1024 * 1024
MAX_LINE = 1024 * 1024
_USUAL_LINES = 16 * 1024

_encoder = msgspec.json.Encoder()


class Header(Struct, omit_defaults=True):
    kortnet_match: int
    access: Access = field(name="venue")
    follows: str = ""  # the name of the journal that this one has taken the place of
    origin: str = ""  # the digest of the file from elsewhere that its match was resumed from


class Receipt(NamedTuple):
    """Which command a record stands for."""

    name: str
    session: str
    n: int


class Record(Struct, omit_defaults=True):
    set: list[Edit] = []
    events: dict[str, list[Event]] = {}  # by table
    by: Receipt | None = None
    # It replaces the header's, after a resume or a change.
    access: Access | None = field(default=None, name="venue")
    at: Moment | None = None  # on a record with events
    ends: list[int] = []  # the numbers of the matches that it takes out of play
    # These tell what a file is by its last line alone.
    idle: bool = False  # no match is in play
    over: bool = False  # the table was closed or, in a match's own file, the match has ended
    moved_to: str | None = None  # where the table went on, which makes this file a mere copy
    in_room: bool = False  # a match's own file, which cannot be resumed without its room's


class Receipts:
    """Each person's latest commands that took effect, for when an answer is lost."""

    def __init__(self) -> None:
        self._by_name: dict[str, tuple[str, deque[int]]] = {}

    def add(self, receipt: Receipt) -> None:
        known = self._by_name.get(receipt.name)
        if not known or known[0] != receipt.session:
            known = self._by_name[receipt.name] = receipt.session, self._carried_over(receipt)
        known[1].append(receipt.n)

    def applied(self, name: str, session: str) -> list[int]:
        known = self._by_name.get(name)
        return list(known[1]) if known and known[0] == session else []

    def of(self, names: Iterable[str], most: int = MAX_IN_FLIGHT) -> list[Receipt]:
        known = ((name, *self._by_name[name]) for name in names if name in self._by_name)
        return [
            Receipt(name, session, n)
            for name, session, numbers in known
            for n in [*numbers][-most:]
        ]

    def __iter__(self) -> Iterator[Receipt]:
        return iter(self.of(self._by_name))

    def keep_only(self, names: set[str]) -> None:
        self._by_name = {name: known for name, known in self._by_name.items() if name in names}

    def _carried_over(self, receipt: Receipt) -> deque[int]:
        """A session that turns up under another name has been renamed."""
        earlier = (numbers for one, numbers in self._by_name.values() if one == receipt.session)
        return deque(next(earlier, ()), maxlen=MAX_IN_FLIGHT)


class Step(NamedTuple):
    document: Plain
    record: Record
    line: int
    end: int  # the offset just past this record


def encode_line(content: Header | Record) -> bytes:
    body = _encoder.encode(content)
    return b"%08x %s\n" % (zlib.crc32(body), body)


def decode_line(line: bytes) -> Any:
    checksum, _, body = line.rstrip(b"\r\n").partition(b" ")
    if checksum != b"%08x" % zlib.crc32(body):
        raise ValueError("the checksum does not match")
    try:
        return msgspec.json.decode(body)
    except RecursionError:
        raise ValueError("a record is nested too deeply") from None


def read_header(path: Path) -> Header:
    for _, fields, _ in _lines(path):
        version = fields.get("kortnet_match") if isinstance(fields, dict) else None
        if isinstance(version, int) and version > FORMAT:
            raise Refused("file_too_new", path=str(path))
        try:
            return msgspec.convert(fields, Header)
        except msgspec.ValidationError:
            raise damaged(path, 1) from None
    raise Refused("empty_journal", path=str(path))


def last_mark(path: Path) -> Record:
    """The last whole record, from the end of the file alone."""
    with suppress(OSError, ValueError), path.open("rb") as file:
        size = file.seek(0, os.SEEK_END)
        for reach in (_USUAL_LINES, 2 * MAX_LINE):
            file.seek(max(0, size - reach))
            _, is_whole, line = file.read().rpartition(b"\n")[0].rstrip().rpartition(b"\n")
            if is_whole:
                return _record(decode_line(line))
    return Record()


def ended_matches(path: Path) -> set[int]:
    """Their numbers, found without parsing the moves."""
    ended: set[int] = set()
    with suppress(OSError, ValueError), path.open("rb") as file:
        while line := file.readline(MAX_LINE):
            if b'"ends":' in line and line.endswith(b"\n"):
                ended.update(_record(decode_line(line)).ends)
    return ended


def read_steps(path: Path) -> Iterator[Step]:
    read_header(path)
    document: Plain = {}
    lines = _lines(path)
    next(lines)
    for number, fields, end in lines:
        try:
            record = _record(fields)
            document = patched(document, record.set)
        except ValueError:
            raise damaged(path, number) from None
        yield Step(document, record, number, end)


def read_from(path: Path, offset: int, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            file.seek(offset)
            return file.read(most)
    except OSError as error:
        raise unreadable(path, error) from None


def is_whole_file(path: Path, length: int) -> bool:
    """Nothing follows that much of it but blank lines and a torn record."""
    rest = read_from(path, length, MAX_LINE)
    return len(rest) < MAX_LINE and b"\n" not in rest.lstrip()


def restored(name: str | None, size: int, state: Plain, events: Iterable[Event]) -> SomeGame:
    """The game at a table of that size. Raises KeyError or ValueError if it cannot be."""
    game = GAMES[name or ""].rules.restore(state, SystemRandom())
    dealt = game.state.round > 0 and game.state.phase != "lobby"
    if not dealt or size != len(game.seats) or size not in game.sizes:
        raise ValueError("the game does not suit its table")
    if any(seat not in game.seats for event in events for seat in event.seats()):
        raise ValueError("an event is about a seat that is not at the table")
    return game


def unreadable(path: Path, error: OSError) -> Refused:
    return Refused("file_unreadable", path=str(path), text=error.strerror or "")


def damaged(path: Path, line: int) -> Refused:
    return Refused("damaged_journal", path=str(path), line=line)


def _record(fields: object) -> Record:
    if not isinstance(fields, dict):
        raise ValueError("a record is not an object")
    access = fields.pop("venue", None)
    plain = cleaned(fields)
    events = plain.pop("events", {})
    if not isinstance(events, dict):  # before format 3, only a file of one table had events
        events = {FIRST_TABLE: events}
    record = msgspec.convert(plain, Record)
    record.access = msgspec.convert(access, Access | None)  # its line breaks must stay
    record.events = {key: GAMES.read_events(happened) for key, happened in events.items()}
    return record


def _lines(path: Path) -> Iterator[tuple[int, Any, int]]:
    number = end = 0
    try:
        with path.open("rb") as file:
            while line := file.readline(MAX_LINE):
                number, end = number + 1, end + len(line)
                if not line.endswith(b"\n") and len(line) < MAX_LINE:
                    return  # torn: the write never finished, so nobody heard of it
                if end > MAX_FILE:
                    raise ValueError("the file is too long")
                if not line.isspace():
                    yield number, decode_line(line), end
    except OSError as error:
        raise unreadable(path, error) from None
    except ValueError:
        raise damaged(path, number) from None
