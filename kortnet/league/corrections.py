"""Spellings that are one person, and results that are struck out or moved.

A correction is filed in the leagues that it is about, and travels with them.
"""

import time
from collections.abc import Iterable
from itertools import groupby
from typing import Self

from kortnet.engine.house_rules import nearest
from kortnet.engine.match_result import MatchResult
from kortnet.engine.plaintext import folded, name_key
from kortnet.engine.refusals import Refused
from kortnet.league.book import Book
from kortnet.league.entries import Alias, Correction, Strike, read_correction, read_result
from kortnet.league.scoring import counted

SHORTEST_ID = 4


class Corrections:
    """Of two that disagree, the later one holds."""

    def __init__(self, entries: Iterable[Correction] = ()) -> None:
        """In the order in which they take effect."""
        self._aliases: dict[tuple[str, str], str] = {}
        self._spelled: dict[tuple[str, str], str] = {}
        self._struck: set[tuple[str, str]] = set()
        self._latest = 0
        for entry in entries:
            self._take(entry)

    @classmethod
    def of(cls, book: Book) -> Self:
        query = "SELECT body FROM entries WHERE kind IN ('alias', 'strike') ORDER BY at, id"
        return cls(read_correction(body) for (body,) in book.sql(query))

    def person(self, league: str, name: str) -> str:
        """The spelling that stands for this one."""
        league = folded(league)
        while (league, name_key(name)) in self._aliases:
            name = self._aliases[league, name_key(name)]
        return name

    def spellings(self, league: str) -> dict[str, str]:
        """Those that count as someone else, with that person."""
        league = folded(league)
        merged = [self._spelled[key] for key in self._aliases if key[0] == league]
        return {name: self.person(league, name) for name in merged}

    def is_struck(self, result: MatchResult) -> bool:
        return (folded(result.league), result.match) in self._struck

    def next_time(self) -> int:
        """Later than any known correction, even if this laptop's clock is behind."""
        return max(round(time.time() * 1000), self._latest + 1)

    def _take(self, correction: Correction) -> None:
        league, self._latest = folded(correction.league), correction.at
        if isinstance(correction, Strike):
            (self._struck.add if correction.on else self._struck.discard)(
                (league, correction.match)
            )
            return
        name, person = name_key(correction.name), name_key(correction.person)
        self._aliases.pop((league, name), None)
        if name != person:
            if name_key(self.person(correction.league, correction.person)) == name:  # a circle
                del self._aliases[league, person]
            self._aliases[league, name] = correction.person
            self._spelled[league, name] = correction.name


def results_in(book: Book, league: str | None, since: int = 0) -> list[MatchResult]:
    """Oldest first, struck or not; `None` is any league. Each match counts once."""
    query = """
        SELECT match, id, body FROM entries INDEXED BY entries_by_match
        WHERE kind = 'result' AND (:league IS NULL OR league = :league) AND match IN (
            SELECT match FROM entries WHERE kind = 'result' AND at >= :since
        )
        ORDER BY match, at, id
    """
    rows, chosen = book.sql(query, {"league": league and folded(league), "since": since}), []
    for _, group in groupby(rows.fetchall(), key=lambda row: row[0]):
        ids, rivals = zip(*((id, read_result(body)) for _, id, body in group), strict=True)
        if (result := counted(rivals)) and result.at >= since:
            chosen.append((result.at, ids[rivals.index(result)], result))
    return [result for *_, result in sorted(chosen)]


def strike(book: Book, league: str | None, typed: str, *, on: bool) -> MatchResult:
    """`typed` is the start of the match's id."""
    start = typed.strip().casefold()
    if len(start) < SHORTEST_ID:
        raise Refused("short_result_id", least=SHORTEST_ID)
    found = [one for one in results_in(book, league) if one.match.startswith(start)]
    if not found:
        raise Refused("unknown_result", text=typed)
    if len({result.match for result in found}) > 1:
        raise Refused("several_results", text=typed)
    at = Corrections.of(book).next_time()
    book.add(Strike(at, result.league, result.match, on) for result in found)
    return found[0]


def move(book: Book, moved: MatchResult, former_league: str) -> None:
    """Its former league is told by a strike, since that league's laptops see no other."""
    corrections = Corrections.of(book)
    at = corrections.next_time()
    strikes = [Strike(at, former_league, moved.match)] * bool(former_league)
    strikes += [Strike(at, moved.league, moved.match, on=False)] * corrections.is_struck(moved)
    book.add([moved, *strikes])


def merge(book: Book, league: str | None, name: str, person: str) -> None:
    """From now on, `name` is a spelling of `person`."""
    corrections, results = Corrections.of(book), results_in(book, league)
    everything = results_in(book, None) if league else results
    _leagues_of(person, everything)  # which may be known from another league alone
    aliases = []
    for title in _leagues_of(name, results):
        one, other = corrections.person(title, name), corrections.person(title, person)
        if name_key(one) == name_key(other):
            continue
        if name_key(one) != name_key(name):
            raise Refused("merged_already", who=name, other=one)
        for result in results:
            here = {name_key(corrections.person(title, seat.name)) for seat in result.people}
            counts = folded(result.league) == folded(title) and not corrections.is_struck(result)
            if counts and {name_key(one), name_key(other)} <= here:
                raise Refused("played_each_other", who=name, other=person)
        aliases.append(Alias(corrections.next_time(), title, one, _as_spelled(other, everything)))
    if not aliases:
        raise Refused("same_spelling", who=name, other=person)
    book.add(aliases)


def split(book: Book, league: str | None, name: str) -> None:
    corrections, leagues = Corrections.of(book), _leagues_of(name, results_in(book, league))
    if not (merged := [one for one in leagues if corrections.person(one, name) != name]):
        raise Refused("not_merged", who=name)
    book.add(Alias(corrections.next_time(), title, name, name) for title in merged)


def _leagues_of(name: str, results: list[MatchResult]) -> list[str]:
    leagues = {
        folded(result.league): result.league
        for result in results
        if any(name_key(person.name) == name_key(name) for person in result.people)
    }
    if not leagues:
        known = {person.name for result in results for person in result.people}
        raise Refused("unknown_person", text=name, nearest=nearest(name, sorted(known)))
    return list(leagues.values())


def _as_spelled(name: str, results: list[MatchResult]) -> str:
    """As at the table, rather than as it was typed just now."""
    names = (person.name for result in reversed(results) for person in result.people)
    return next((one for one in names if name_key(one) == name_key(name)), name)
