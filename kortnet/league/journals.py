"""Saved matches and the book: taking in their results, and telling which went on elsewhere."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from kortnet.engine.events import MatchOver
from kortnet.engine.match_result import MatchResult, result_numbered
from kortnet.engine.refusals import Refused
from kortnet.games import GAMES
from kortnet.league.book import open_book
from kortnet.league.entries import read_result
from kortnet.league.scoring import counted, result_of, was_broken_off
from kortnet.store import archive
from kortnet.store.journal import last_mark, open_step, read_steps, read_venue
from kortnet.store.room import RoomState, TableState


def take_in_journals() -> None:
    """Each file is read once. A result that is in the book already is not added again."""
    with open_book() as book:
        done = {name for (name,) in book.sql("SELECT name FROM journals_taken_in")}
    saved = archive.saved_matches(archive.matches_folder())
    if new := [path for path in saved if path.name not in done and last_mark(path).over]:
        keep_results([*filter(None, map(_result_in, new))], new)


def keep_results(results: Sequence[MatchResult], journals: Sequence[Path] = ()) -> None:
    """Their journals are then never read for their results again."""
    with open_book(create=True) as book:
        book.add(results)
        with book.writing():
            names = [[path.name] for path in journals]
            book.sql_for_each("INSERT OR IGNORE INTO journals_taken_in VALUES (?)", names)


def is_overtaken(room: RoomState, table: TableState) -> bool:
    """Whether the book knows that a saved match did not end as it does, or stops, at this table."""
    own, results = result_numbered(table.match, room.results), []
    with suppress(Refused), open_book() as book:
        query = "SELECT body FROM entries WHERE match = ? AND kind = 'result' ORDER BY at, id"
        found = book.sql(query, [own.match if own else table.match_id])
        results = [read_result(body) for (body,) in found]
    if own:
        real = counted([*results, own])
        return not real or real.at != own.at
    real = counted(results)
    return real is not None and real.term >= room.term


def _result_in(path: Path) -> MatchResult | None:
    with suppress(Refused, OSError):
        steps = list(read_steps(path))
        if not (ends := [step for step in steps if MatchOver() in step.record.events]):
            return None
        room, game = open_step(path, ends[0])
        if not game:
            return None
        table = room.tables[0]
        if noted := result_numbered(table.match, room.results):
            return noted
        for event in (event for step in steps for event in step.record.events):
            for statistic in GAMES[game.name].statistics:
                statistic.note(table.figures, event, table.seats)
        # The same for all copies of the file, and different for each match of a table.
        match = hashlib.sha256(f"{read_venue(path).identity}{table.match}".encode()).hexdigest()
        early = was_broken_off(game, ends[0].record.events)
        return result_of(room, table, game, match=match[:32], at=path.stat().st_mtime, early=early)
    return None
