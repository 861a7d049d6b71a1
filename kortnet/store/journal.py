"""The journal's file format, and reading it.

Each line is a CRC-32 in hex, a space and a JSON object. The first line is the header. Every other
line holds edits to one document, as `document.py` has it. It stores what the state
became and not which moves were made, so a later fix to the rules cannot change a saved match.
A lobby's file has the same format. Its `match` is null, or the match that has just ended.
A room of several tables has one file for it all, and each match has its own for the replay.
"""

import os
import pickle
import zlib
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from random import SystemRandom
from typing import Any, NamedTuple, cast

import msgspec
from msgspec import Struct

from kortnet.engine.events import Dealt, Event
from kortnet.engine.game import SomeGame
from kortnet.engine.match_result import Moment
from kortnet.engine.refusals import Refused
from kortnet.games import GAMES
from kortnet.store.document import LATEST_FORMAT, opened
from kortnet.store.room import RoomState, TableState, Venue
from kortnet.wire.diff import Edit, Plain, patched
from kortnet.wire.framing import cleaned
from kortnet.wire.limits import MAX_IN_FLIGHT

MAX_FILE = 64 * 1024 * 1024
MAX_LINE = 256 * 1024
MAX_ROUND_STEPS = 2000  # the latest are kept

_encoder = msgspec.json.Encoder()


class Header(Struct):
    kortnet_match: int
    venue: Venue


class Receipt(NamedTuple):
    """Which command a record stands for."""

    name: str
    session: str
    n: int


class Record(Struct, omit_defaults=True):
    set: list[Edit] = []
    events: list[Event] = []
    by: Receipt | None = None
    venue: Venue | None = None  # replaces the header's, after a resume that changed it
    over: bool = False  # lets a finished match be told by its last line alone
    at: Moment | None = None  # on a record with events
    moved_to: str | None = None  # where the table went on, which makes this file a mere copy
    in_room: bool = False  # the match is resumed from its room's file, and not from this one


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


class SavedMatch(NamedTuple):
    path: Path
    venue: Venue
    room: RoomState
    games: Sequence[SomeGame | None]  # by table; None in the lobby
    receipts: Receipts
    length: int  # without a torn last record
    moved_to: str | None = None
    last_round: Sequence[Step] = ()  # from its deal, or else from the file's first record

    @property
    def table(self) -> TableState:
        """The first, and in all but a room's file the only one."""
        return self.room.tables[0]

    @property
    def game(self) -> SomeGame | None:
        return self.games[0]

    @property
    def in_play(self) -> bool:
        playing = any(game and game.state.phase != "match_over" for game in self.games)
        return playing or bool(self.room.tournament and not self.room.tournament.over)

    def packed(self) -> bytes:
        """Only ever for this program's own table, which then need not read the file again."""
        return pickle.dumps((self._replace(games=()), [game and game.state for game in self.games]))

    def is_whole_file(self) -> bool:
        """Nothing follows but blank lines and a torn record."""
        rest = self.rest(MAX_LINE)
        return len(rest) < MAX_LINE and b"\n" not in rest.lstrip()

    def rest(self, most: int) -> bytes:
        try:
            with self.path.open("rb") as file:
                file.seek(self.length)
                return file.read(most)
        except OSError as error:
            raise unreadable(self.path, error) from None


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


def read_venue(path: Path) -> Venue:
    for _, fields, _ in _lines(path):
        version = fields.get("kortnet_match") if isinstance(fields, dict) else None
        if isinstance(version, int) and version > LATEST_FORMAT:
            raise Refused("file_too_new", path=str(path))
        try:
            return msgspec.convert(fields, Header).venue
        except msgspec.ValidationError:
            raise damaged(path, 1) from None
    raise Refused("empty_journal", path=str(path))


def last_mark(path: Path) -> Record:
    """Whether the match is over or has moved, from the end of the file alone."""
    with suppress(OSError, ValueError), path.open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - MAX_LINE))
        for line in reversed(file.readlines()):
            if line.endswith(b"\n") and not line.isspace():
                return _record(decode_line(line))
    return Record()


def read_steps(path: Path) -> Iterator[Step]:
    read_venue(path)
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


def open_step(path: Path, step: Step) -> tuple[RoomState, SomeGame | None]:
    """For a match's own file, which has one table."""
    room, games = _open_tables(path, step)
    return room, games[0]


def _open_tables(path: Path, step: Step) -> tuple[RoomState, list[SomeGame | None]]:
    try:
        room, states = opened(step.document)
        return room, [_game(*both, step.record) for both in zip(room.tables, states, strict=True)]
    except (KeyError, ValueError):
        raise damaged(path, step.line) from None


def _game(table: TableState, state: Plain | None, record: Record) -> SomeGame | None:
    for name in table.rules.keys() & set(GAMES):  # or the next match could not begin
        msgspec.convert(table.rules[name], GAMES[name].rules.rules_type)
    spec = None if table.game is None and state is None else GAMES[table.game or ""]
    if spec is None or state is None:
        return None
    game, size = spec.rules.restore(state, SystemRandom()), len(table.seats)
    dealt = game.state.round > 0 and game.state.phase != "lobby"
    if not dealt or size != len(game.seats) or size not in game.sizes:
        raise ValueError("the game does not suit its table")
    if any(seat not in game.seats for event in record.events for seat in event.seats()):
        raise ValueError("an event is about a seat that is not at the table")
    return game


def read_match(path: Path, *, up_to_damage: bool = False) -> SavedMatch:
    """The match as its last whole record left it."""
    venue, receipts, last = read_venue(path), Receipts(), None
    last_round = deque[Step](maxlen=MAX_ROUND_STEPS)
    try:
        for last in read_steps(path):
            record = last.record
            venue = record.venue or venue
            if record.by:
                receipts.add(record.by)
            if any(type(event) is Dealt for event in record.events):
                last_round.clear()
            if record.events or record.venue or not last_round:
                last_round.append(last)
    except Refused:
        if not (up_to_damage and last):
            raise
    if last is None:
        raise Refused("empty_journal", path=str(path))
    room, games = _open_tables(path, last)
    return SavedMatch(
        path, venue, room, games, receipts, last.end, last.record.moved_to, last_round
    )


def taken_up(path: Path, packed: bytes | None) -> SavedMatch:
    """From `SavedMatch.packed`, unless another host has played on since that was read."""
    if packed:
        saved, states = cast(tuple[SavedMatch, Any], pickle.loads(packed))
        if saved.is_whole_file():
            games = [
                state and GAMES[table.game or ""].rules(state, SystemRandom())
                for table, state in zip(saved.room.tables, states, strict=True)
            ]
            return saved._replace(games=games)
    return read_match(path)


def unreadable(path: Path, error: OSError) -> Refused:
    return Refused("file_unreadable", path=str(path), text=error.strerror or "")


def damaged(path: Path, line: int) -> Refused:
    return Refused("damaged_journal", path=str(path), line=line)


def _record(fields: object) -> Record:
    if not isinstance(fields, dict):
        raise ValueError("a record is not an object")
    venue = fields.pop("venue", None)
    plain = cleaned(fields)
    events = plain.pop("events", [])
    record = msgspec.convert(plain, Record)
    record.venue = msgspec.convert(venue, Venue | None)  # its line breaks must stay
    record.events = GAMES.read_events(events)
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
