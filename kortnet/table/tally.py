"""What a table's play adds to the evening: its figures, and each match's result."""

import time
from collections.abc import Sequence

import msgspec

from kortnet.engine.events import Event
from kortnet.engine.game import SomeGame
from kortnet.engine.statistics import WINS
from kortnet.games import GAMES
from kortnet.league.scoring import result_of, scorers
from kortnet.store.room import RoomState, Side, TableState

MAX_RESULTS, MAX_RESULTS_SIZE = 40, 16_000  # they are part of the view, which must fit in a frame


def count(room: RoomState, table: TableState, event: Event) -> bool:
    """Says whether it changed any figure."""
    changed = False
    for statistic in GAMES[table.game or ""].statistics:
        changed |= statistic.take(room.tally, event, table.seats)
        changed |= statistic.note(table.figures, event, table.seats)
    return changed


def note_result(room: RoomState, table: TableState, game: SomeGame, match: str) -> None:
    result = result_of(room, table, game, match=match, at=time.time(), early=not game.state.winners)
    for winner in result.winners:
        WINS.add_one(room.tally, winner.name)
    room.results = [*room.results, result][-MAX_RESULTS:]
    while len(msgspec.msgpack.encode(room.results)) > MAX_RESULTS_SIZE:
        del room.results[0]
    note_places(room, table, [player.place for player in result.players])


def note_places(room: RoomState, table: TableState, places: Sequence[int]) -> None:
    """By seat, for a tournament."""
    if room.tournament and room.tournament.sittings:
        players = scorers(room, table)
        teams = GAMES[table.game or ""].rules.teams(len(players))
        sides = [
            Side([players[seat].name for seat in seats if not players[seat].bot], places[seats[0]])
            for seats in teams or [(seat,) for seat in range(len(players))]
        ]
        room.tournament.sittings[-1].append(sides)
