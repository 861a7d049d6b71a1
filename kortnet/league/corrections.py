"""Spellings that are one person, and results that are struck out. Each league has its own."""

import time
from collections.abc import Iterator

from kortnet.engine.match_result import MatchResult
from kortnet.engine.plaintext import folded
from kortnet.league.book import Book
from kortnet.league.entries import Alias, Strike, read_correction, read_result


class Corrections:
    """Of two that disagree, the later one holds."""

    def __init__(self, book: Book) -> None:
        self._aliases: dict[tuple[str, str], str] = {}
        self._struck: set[tuple[str, str]] = set()
        self._latest = 0
        query = "SELECT body FROM entries WHERE kind IN ('alias', 'strike') ORDER BY at, id"
        for (body,) in book.sql(query):
            self._take(read_correction(body))

    def person(self, league: str, name: str) -> str:
        """The spelling that stands for this one."""
        league = folded(league)
        while (league, folded(name)) in self._aliases:
            name = self._aliases[league, folded(name)]
        return name

    def is_struck(self, result: MatchResult) -> bool:
        return (folded(result.league), result.match) in self._struck

    def next_time(self) -> int:
        """Later than any known correction, even if this laptop's clock is behind."""
        return max(round(time.time() * 1000), self._latest + 1)

    def _take(self, correction: Alias | Strike) -> None:
        league, self._latest = folded(correction.league), correction.at
        if isinstance(correction, Strike):
            (self._struck.add if correction.on else self._struck.discard)(
                (league, correction.match)
            )
            return
        name, person = folded(correction.name), folded(correction.person)
        self._aliases.pop((league, name), None)
        if name != person:
            if folded(self.person(correction.league, correction.person)) == name:  # a circle
                del self._aliases[league, person]
            self._aliases[league, name] = correction.person


def results_in(book: Book, league: str | None, since: int = 0) -> Iterator[MatchResult]:
    """Oldest first, struck or not; `None` is any league. A match filed twice counts once."""
    query = """
        SELECT body FROM entries AS this
        WHERE kind = 'result' AND at >= :since AND (:league IS NULL OR league = :league)
        AND NOT EXISTS (
            SELECT 1 FROM entries INDEXED BY entries_by_match
            WHERE match = this.match AND kind = 'result' AND (:league IS NULL OR league = :league)
            AND (at, id) < (this.at, this.id)
        )
        ORDER BY at, id
    """
    found = book.sql(query, {"league": league and folded(league), "since": since}).fetchall()
    return (read_result(body) for (body,) in found)
