"""Spellings that are one person, and results that are struck out or moved.

A correction is filed in the leagues that it is about, and travels with them.
"""

import time
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from typing import Self

import msgspec
from msgspec.structs import replace

from kortnet.engine.house_rules import nearest
from kortnet.engine.match_result import MatchResult
from kortnet.engine.plaintext import folded, name_key
from kortnet.engine.refusals import Refused
from kortnet.league.book import Book
from kortnet.league.entries import Alias, Correction, Entry, Strike, read_correction, read_result
from kortnet.league.likeness import near_names
from kortnet.league.scoring import counted

SHORTEST_ID = 4


class Corrections:
    """Of two that disagree, the later one holds."""

    def __init__(self, entries: Iterable[Correction] = ()) -> None:
        """In the order in which they take effect."""
        self._aliases: dict[tuple[str, str], Alias] = {}
        self._strikes: dict[tuple[str, str], Strike] = {}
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
            name = self._aliases[league, name_key(name)].person
        return name

    def spellings(self, league: str) -> dict[str, str]:
        """Those that count as someone else, with that person."""
        league = folded(league)
        merged = [alias.name for key, alias in self._aliases.items() if key[0] == league]
        return {name: self.person(league, name) for name in merged}

    def is_struck(self, result: MatchResult) -> bool:
        latest = self._strikes.get((folded(result.league), result.match))
        return latest is not None and latest.on

    def bearing_on(self, results: Sequence[MatchResult]) -> list[Correction]:
        """The fewest that do to these results what all do. A chain of spellings becomes one."""
        matches = {(folded(one.league), one.match) for one in results}
        names = {(folded(one.league), name_key(who.name)) for one in results for who in one.people}
        found: list[Correction] = [one for key, one in self._strikes.items() if key in matches]
        found += [
            replace(alias, person=self.person(alias.league, alias.name))
            for key, alias in self._aliases.items()
            if key in names
        ]
        return sorted(found, key=lambda one: one.at)

    def next_time(self) -> int:
        """Later than any known correction, even if this laptop's clock is behind."""
        return max(round(time.time() * 1000), self._latest + 1)

    def _take(self, correction: Correction) -> None:
        league, self._latest = folded(correction.league), correction.at
        if isinstance(correction, Strike):
            self._strikes[league, correction.match] = correction
            return
        name, person = name_key(correction.name), name_key(correction.person)
        self._aliases.pop((league, name), None)
        if name != person:
            if name_key(self.person(correction.league, correction.person)) == name:  # a circle
                del self._aliases[league, person]
            self._aliases[league, name] = correction


def results_in(book: Book, league: str | None, since: int = 0) -> list[MatchResult]:
    """Oldest first, struck or not; `None` is any league. Each match counts once."""
    matches = "SELECT match FROM entries WHERE kind = 'result' AND at >= :value"
    return [one for one in _results(book, league, matches, since) if one.at >= since]


def results_of(book: Book, matches: Collection[str]) -> list[MatchResult]:
    """Likewise, of those matches, whatever their league."""
    listed = msgspec.json.encode(list(matches)).decode()
    return _results(book, None, "SELECT value FROM json_each(:value)", listed)


def results_in_tournaments(book: Book) -> list[MatchResult]:
    """Likewise. They are picked out by their text, since decoding every result is slow."""
    matches = "SELECT match FROM entries WHERE instr(body, :value)"
    return [one for one in _results(book, None, matches, '"sitting"') if one.sitting]


def _results(book: Book, league: str | None, matches: str, value: object) -> list[MatchResult]:
    """`matches` is a query for their ids, which takes that `value`."""
    query = f"""
        SELECT match, id, body FROM entries INDEXED BY entries_by_match
        WHERE kind = 'result' AND (:league IS NULL OR league = :league) AND match IN ({matches})
        ORDER BY match, at, id
    """
    rows, chosen = book.sql(query, {"league": league and folded(league), "value": value}), []
    for _, group in groupby(rows.fetchall(), key=lambda row: row[0]):
        ids, rivals = zip(*((id, read_result(body)) for _, id, body in group), strict=True)
        if result := counted(rivals):
            chosen.append((result.at, ids[rivals.index(result)], result))
    return [result for *_, result in sorted(chosen)]


def strike(
    book: Book, league: str | None, typed: str, *, on: bool, also: Collection[str] = ()
) -> MatchResult:
    """`typed` is the start of the id of a match in that league, or of one that is `also` given."""
    start = typed.strip().casefold()
    if len(start) < SHORTEST_ID:
        raise Refused("short_result_id", least=SHORTEST_ID)
    within_reach = results_in(book, league) + results_of(book, also)
    found = {one.match: one for one in within_reach if one.match.startswith(start)}
    if not found:
        raise Refused("unknown_result", text=typed)
    if len(found) > 1:
        raise Refused("several_results", text=typed)
    [result] = found.values()
    book.add([Strike(Corrections.of(book).next_time(), result.league, result.match, on)])
    return result


def move(book: Book, moved: MatchResult, former_league: str) -> None:
    """File a result anew. A league that it leaves is told by a strike, as it sees no other."""
    entries: list[Entry] = [moved]
    if folded(former_league) != folded(moved.league):
        corrections = Corrections.of(book)
        at = corrections.next_time()
        if former_league:
            entries.append(Strike(at, former_league, moved.match))
        if corrections.is_struck(moved):
            entries.append(Strike(at, moved.league, moved.match, on=False))
    book.add(entries)


def refuse_mistyping(book: Book, name: str, person: str) -> None:
    """Before a merge into a `person` who is not there to vouch for a spelling that is new."""
    corrections = Corrections.of(book)
    known = _known_names(results_in(book, None), corrections)
    if any(name_key(one) == name_key(person) for _, one in known):
        return
    others = {
        one
        for league, one in known
        if name_key(corrections.person(league, one)) != name_key(corrections.person(league, name))
    }
    if near := near_names(person, sorted(others)):
        raise Refused("unknown_person", text=person, nearest=near[0])


def merge(book: Book, league: str | None, name: str, person: str) -> None:
    """From now on, `name` is a spelling of `person`, who need have no result yet."""
    corrections, results = Corrections.of(book), results_in(book, league)
    everything = results if league is None else results_in(book, None)
    aliases = []
    for title in _leagues_of(name, results, corrections):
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
    corrections = Corrections.of(book)
    leagues = _leagues_of(name, results_in(book, league), corrections)
    if not (merged := [one for one in leagues if corrections.person(one, name) != name]):
        raise Refused("not_merged", who=name)
    book.add(Alias(corrections.next_time(), title, name, name) for title in merged)


def _known_names(results: list[MatchResult], corrections: Corrections) -> list[tuple[str, str]]:
    """Each with its league. A name may be known from a merge alone."""
    known = {(result.league, person.name) for result in results for person in result.people}
    for league in {result.league for result in results}:
        known |= {(league, name) for pair in corrections.spellings(league).items() for name in pair}
    return sorted(known)


def _leagues_of(name: str, results: list[MatchResult], corrections: Corrections) -> list[str]:
    known = _known_names(results, corrections)
    leagues = {folded(league): league for league, one in known if name_key(one) == name_key(name)}
    if not leagues:
        raise Refused("unknown_person", text=name, nearest=nearest(name, [one for _, one in known]))
    return list(leagues.values())


def _as_spelled(name: str, results: list[MatchResult]) -> str:
    """As at the table, rather than as it was typed just now."""
    names = (person.name for result in reversed(results) for person in result.people)
    return next((one for one in names if name_key(one) == name_key(name)), name)
