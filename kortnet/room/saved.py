"""A saved room, opened: its people, its games and the rounds that they are in."""

import pickle
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from random import SystemRandom
from typing import Any, NamedTuple, cast

import msgspec

from kortnet.engine.game import SomeGame
from kortnet.engine.refusals import Refused
from kortnet.engine.table_view import Name
from kortnet.games import GAMES
from kortnet.room.match_files import TableStep, at_tables, with_earlier_steps
from kortnet.room.migration import steps_of
from kortnet.room.state import RoomState
from kortnet.store.access import Access
from kortnet.store.journal import Receipts, Step, damaged, is_whole_file, read_header, restored
from kortnet.table.round_replay import MAX_ROUND_STEPS, SavedStep
from kortnet.table.state import TableState
from kortnet.wire.diff import Plain


class SavedMatch(NamedTuple):
    path: Path
    access: Access
    room: RoomState
    games: Sequence[SomeGame | None]  # by table; None in the lobby
    receipts: Receipts
    length: int  # without a torn last record
    moved_to: str | None = None
    document: Plain = {}
    rounds: Mapping[int, Sequence[TableStep]] = {}  # by match: its latest, as far as it is known

    @property
    def table(self) -> TableState:
        """The first."""
        return self.room.tables[0]

    @property
    def game(self) -> SomeGame | None:
        return self.games[0]

    @property
    def is_evening(self) -> bool:
        """Whether there is more to say of it than of its first table."""
        return len(self.room.tables) > 1 or self.room.tournament is not None

    @property
    def in_play(self) -> bool:
        playing = any(game and game.state.phase != "match_over" for game in self.games)
        return playing or bool(self.room.tournament and not self.room.final)

    def round_at(self, key: str) -> list[SavedStep]:
        """The latest round at that table."""
        table, opened = self.room.tables[int(key) - 1], []
        for step in self.rounds.get(table.match, ()):
            with suppress(Refused):  # only the last state must be sound for play to go on
                (names, game), record = open_game(self.path, step), step.record
                by = names.index(record.by.name) if record.by and record.by.name in names else None
                if (game.name, len(names)) == (table.game, len(table.seats)):
                    opened.append(SavedStep(game, step.events, by, record.at, bool(record.access)))
        return opened

    def packed(self) -> bytes:
        """Only ever for this program's own table, which then need not read the file again."""
        return pickle.dumps((self._replace(games=()), [game and game.state for game in self.games]))


class _Seat(msgspec.Struct):
    name: Name


class _Seating(msgspec.Struct):
    game: str
    seats: list[_Seat]


def read_match(path: Path, *, up_to_damage: bool = False) -> SavedMatch:
    """The room as its last whole record left it."""
    access, receipts, last = read_header(path).access, Receipts(), None
    rounds = defaultdict[int, deque[TableStep]](lambda: deque(maxlen=MAX_ROUND_STEPS))
    try:
        for last in steps_of(path):
            access = last.record.access or access
            if last.record.by:
                receipts.add(last.record.by)
            for number, step in at_tables(last):
                _add_to_round(rounds[number], step)
    except Refused:
        if not (up_to_damage and last):
            raise
    if last is None:
        raise Refused("empty_journal", path=str(path))
    room = open_room(path, last.document, last.line)
    games = _open_games(path, last)
    latest = {number: list(rounds[number]) for number, _ in at_tables(last)}
    rounds.clear()
    for number, steps in with_earlier_steps(path, latest).items():
        for step in steps:
            _add_to_round(rounds[number], step)
    moved_to, document = last.record.moved_to, last.document
    return SavedMatch(
        path, access, room, games, receipts, last.end, moved_to, document, dict(rounds)
    )


def taken_up(path: Path, packed: bytes | None) -> SavedMatch:
    """From `SavedMatch.packed`, unless another host has played on since that was read."""
    if packed:
        saved, states = cast(tuple[SavedMatch, Any], pickle.loads(packed))
        if is_whole_file(saved.path, saved.length):
            games = [
                state and GAMES[table.game or ""].rules(state, SystemRandom())
                for table, state in zip(saved.room.tables, states, strict=True)
            ]
            return saved._replace(games=games)
    return read_match(path)


def open_room(path: Path, document: Plain, line: int) -> RoomState:
    try:
        tables = list(document["tables"].values())
        room = msgspec.convert(document["room"] | {"tables": tables}, RoomState)
        for table in room.tables:  # or the next match could not begin
            if table.game is not None and table.game not in GAMES:
                raise ValueError("there is no such game")
            for name in table.rules.keys() & set(GAMES):
                msgspec.convert(table.rules[name], GAMES[name].rules.rules_type)
    except ValueError:
        raise damaged(path, line) from None
    return room


def open_game(path: Path, step: TableStep) -> tuple[list[str], SomeGame]:
    """With the names in its seats."""
    try:
        table = msgspec.convert(step.table, _Seating)
        game = restored(table.game, len(table.seats), step.state, step.events)
    except (KeyError, ValueError):
        raise damaged(path, step.line) from None
    return [seat.name for seat in table.seats], game


def _open_games(path: Path, last: Step) -> list[SomeGame | None]:
    games = (open_game(path, step)[1] for _, step in at_tables(last))
    return [None if state is None else next(games) for state in last.document["matches"].values()]


def _add_to_round(steps: deque[TableStep], step: TableStep) -> None:
    if step.has_deal:
        steps.clear()
    if step.events or step.record.access or not steps:
        steps.append(step)
