"""Standings and one person's record, from the stored ratings."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

import msgspec

from kortnet.engine.match_result import Rank
from kortnet.engine.plaintext import folded
from kortnet.league.book import Book
from kortnet.league.rating import rated_scope


class Pool(NamedTuple):
    """Matches that are rated together."""

    game: str
    against_bots: bool


class Outing(NamedTuple):
    """One person's part in one match."""

    match: str
    at: int
    place: int
    early: bool
    won: bool
    rating: float  # after it


class Meetings(NamedTuple):
    """With one other person: how often they were behind me and ahead, and how we did as a team."""

    name: str
    ahead: int
    behind: int
    together: int
    won_together: int


class Record(NamedTuple):
    outings: list[Outing]  # oldest first
    meetings: list[Meetings]
    figures: dict[str, list[float]]  # by statistic, from each match that has one


class Tables:
    """Of one league or, with None, of everything. `since` limits the counts, but not the rating."""

    def __init__(self, book: Book, league: str | None, since: int = 0) -> None:
        self._chosen = {
            "scope": book.even_if_unwritable(partial(rated_scope, book, league)),
            "since": since,
        }
        self._sql = book.sql

    def standings(self, *, after: str = "") -> dict[Pool, list[Rank]]:
        """Those who played the match `after` are given the change that it made."""
        query = """
            SELECT game, against_bots, name, count(*), sum(won), round(mu, 1), person, max(turn)
            FROM ratings WHERE scope = :scope AND at >= :since
            GROUP BY game, against_bots, person
        """
        rows = self._sql(query, self._chosen).fetchall()
        rows.sort(key=lambda row: (row[1], row[0], -row[5], -row[4], row[6]))
        changes = self._changes(after) if after else {}
        return {
            Pool(game, bool(against_bots)): [*_ranked(list(lines), changes)]
            for (game, against_bots), lines in groupby(rows, key=lambda row: row[:2])
        }

    def record(self, pool: Pool, name: str) -> Record:
        chosen = self._chosen | pool._asdict() | {"person": folded(name)}
        mine = """
            me.scope = :scope AND me.game = :game AND me.against_bots = :against_bots
            AND me.person = :person AND me.at >= :since
        """
        outings = f"""
            SELECT match, at, place, early, won, mu, figures FROM ratings AS me
            WHERE {mine} ORDER BY turn
        """
        meetings = f"""
            SELECT other.name, max(other.turn),
                sum(me.place < other.place), sum(me.place > other.place),
                total(me.team = other.team), total(me.team = other.team AND me.won)
            FROM ratings AS me CROSS JOIN ratings AS other USING (scope, turn)
            WHERE {mine} AND NOT me.early AND other.person != me.person GROUP BY other.person
        """
        record = Record([], [], {})
        for *outing, figures in self._sql(outings, chosen):
            record.outings.append(Outing(*outing))
            for key, figure in msgspec.json.decode(figures).items():
                record.figures.setdefault(key, []).append(figure)
        for other, _, *counts in self._sql(meetings, chosen):
            record.meetings.append(Meetings(other, *map(int, counts)))
        return record

    def _changes(self, match: str) -> dict[str, float]:
        query = "SELECT person, round(change, 1) FROM ratings WHERE scope = ? AND match = ?"
        return dict(self._sql(query, [self._chosen["scope"], match]))


def _ranked(lines: list[tuple[Any, ...]], changes: dict[str, float]) -> Iterator[Rank]:
    """Equal ratings share a place."""
    places: dict[float, int] = {}
    for number, (_, _, name, played, won, rating, person, _) in enumerate(lines, start=1):
        yield Rank(
            places.setdefault(rating, number), name, played, won, rating, changes.get(person)
        )
