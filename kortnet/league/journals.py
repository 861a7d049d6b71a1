"""Taking in the saved matches that were finished without a result being kept."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from kortnet.engine.events import MatchOver
from kortnet.engine.match_result import MatchResult, result_numbered
from kortnet.engine.refusals import Refused
from kortnet.games import GAMES
from kortnet.league.book import open_book
from kortnet.league.scoring import result_of, was_broken_off
from kortnet.store import archive
from kortnet.store.journal import last_mark, open_step, read_steps, read_venue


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


def _result_in(path: Path) -> MatchResult | None:
    with suppress(Refused, OSError):
        steps = list(read_steps(path))
        if not (ends := [step for step in steps if MatchOver() in step.record.events]):
            return None
        room, game = open_step(path, ends[0])
        if not game:
            return None
        if noted := result_numbered(room.match, room.results):
            return noted
        for event in (event for step in steps for event in step.record.events):
            for statistic in GAMES[game.name].statistics:
                statistic.note(room.figures, event, room.seats)
        # The same for all copies of the file, and different for each match of a table.
        match = hashlib.sha256(f"{read_venue(path).identity}{room.match}".encode()).hexdigest()
        early = was_broken_off(game, ends[0].record.events)
        return result_of(room, game, match=match[:32], at=path.stat().st_mtime, early=early)
    return None
