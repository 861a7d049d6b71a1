"""What the book knows of saved matches: which are taken in, and how each one ended."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from kortnet.engine.match_result import MatchResult
from kortnet.engine.refusals import Refused
from kortnet.league.book import open_book
from kortnet.league.corrections import strike
from kortnet.league.entries import Entry, read_result


def journals_taken_in() -> set[str]:
    with open_book() as book:
        return {name for (name,) in book.sql("SELECT name FROM journals_taken_in")}


def keep_results(results: Sequence[Entry], journals: Sequence[Path] = ()) -> None:
    """Their journals are then never read for their results again."""
    with open_book(create=True) as book:
        book.add(results)
        with book.writing():
            names = [[path.name] for path in journals]
            book.sql_for_each("INSERT OR IGNORE INTO journals_taken_in VALUES (?)", names)


def keep_strike(match: str, *, on: bool) -> None:
    """Of a result outside any league."""
    with open_book(create=True) as book:
        strike(book, "", match, on=on)


def results_of_match(match: str | None) -> list[MatchResult]:
    """All that have been filed, the earliest first. None if the book cannot be used."""
    with suppress(Refused), open_book() as book:
        query = "SELECT body FROM entries WHERE match = ? AND kind = 'result' ORDER BY at, id"
        return [read_result(body) for (body,) in book.sql(query, [match])]
    return []


def results_of_tournament(id: str) -> list[MatchResult]:
    with suppress(Refused), open_book() as book:
        query = "SELECT body FROM entries WHERE kind = 'result' AND instr(body, ?) ORDER BY at, id"
        results = [read_result(body) for (body,) in book.sql(query, [id])]
        return [one for one in results if one.sitting and one.sitting.tournament == id]
    return []
