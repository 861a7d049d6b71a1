"""Saved matches and the book: taking in their results, and telling which went on elsewhere."""

import hashlib
from contextlib import suppress
from pathlib import Path

from kortnet.engine.events import MatchOver
from kortnet.engine.match_result import MatchResult, result_numbered
from kortnet.engine.refusals import Refused
from kortnet.engine.statistics import WINS
from kortnet.games import GAMES
from kortnet.league.corrections import Corrections
from kortnet.league.journals import (
    journals_taken_in,
    keep_results,
    results_of_match,
    results_of_tournament,
)
from kortnet.league.scoring import counted, was_broken_off
from kortnet.league.tournaments import decisive_final
from kortnet.room.match_files import derive_all, matches_in
from kortnet.room.saved import SavedMatch, open_game, open_room
from kortnet.room.scorekeeper import result_of
from kortnet.room.state import RoomState
from kortnet.store import archive
from kortnet.store.journal import last_mark, read_header
from kortnet.table.state import TableState


def take_in_journals() -> None:
    """Each file is read once. A result that is in the book already is not added again."""
    done, folder = journals_taken_in(), archive.matches_folder()
    derive_all(folder)
    saved = [path for path in archive.all_files(folder) if path.suffix == archive.MATCH]
    if new := [path for path in saved if path.name not in done and last_mark(path).over]:
        keep_results([*filter(None, map(_result_in, new))], new)


def is_overtaken(room: RoomState, table: TableState) -> bool:
    """Whether the book knows that a saved match did not end as it does, or stops, at this table."""
    if own := result_numbered(table.match, room.results):
        real = counted([*results_of_match(own.match), own])
        return not real or real.at != own.at
    real = counted(results_of_match(table.match_id))
    return real is not None and real.term > room.term


def has_gone_on(room: RoomState) -> bool:
    """Whether the book knows that the room's tournament was decided on a later host."""
    known = results_of_tournament(room.tournament.id) if room.tournament and not room.final else []
    later = [one for one in known if one.term > room.term]
    return any(one.sitting and one.sitting.called_off for one in later) or bool(
        decisive_final(later, Corrections([]))
    )


def caught_up(saved: SavedMatch) -> SavedMatch:
    """A journal may stop short of a match's end, and the book have its result. That stands."""
    room, games = saved.room, list(saved.games)
    for at, (table, game) in enumerate(zip(room.tables, games, strict=True)):
        is_unfinished = game and game.state.phase != "match_over"
        real = counted(results_of_match(table.match_id)) if is_unfinished else None
        if real and real.term == room.term:
            room.results, games[at], table.paused = [*room.results, real], None, False
            for winner in real.winners:
                WINS.add_one(room.tally, winner.name)
    return saved._replace(games=games)


def _result_in(path: Path) -> MatchResult | None:
    with suppress(Refused, OSError):
        steps = [step for steps in matches_in(path).values() for step in steps]
        if not (end := next((step for step in steps if MatchOver() in step.events), None)):
            return None
        room, (_, game) = open_room(path, end.alone(), end.line), open_game(path, end)
        table = room.tables[0]
        if noted := result_numbered(table.match, room.results):
            return noted
        # The first release noted no result.
        for event in (event for step in steps for event in step.events):
            for statistic in GAMES[game.name].statistics:
                statistic.note(table.figures, event, table.seats)
        # The same for all copies of the file, and different for each match of a table.
        identity = read_header(path).access.identity
        match = hashlib.sha256(f"{identity}{table.match}".encode()).hexdigest()
        early = was_broken_off(game, end.events)
        return result_of(room, table, game, match=match[:32], at=path.stat().st_mtime, early=early)
    return None
