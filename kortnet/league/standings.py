"""Standings, one person's record and ratings over time, and the tournaments that were played."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import groupby
from typing import NamedTuple, TypeVar

import msgspec

from kortnet.engine.league_view import Meetings, Rank, RecordSummary, TournamentRecord
from kortnet.engine.plaintext import folded, name_key
from kortnet.games import GAMES
from kortnet.league.book import Book
from kortnet.league.corrections import Corrections, results_in_tournaments
from kortnet.league.rating import rated_scope
from kortnet.league.tournaments import record_of

# To be placed takes half as many matches as the keenest player has, but within these bounds.
FEWEST_NEEDED, MOST_NEEDED = 3, 10
FORM_IN_STANDINGS, FORM_IN_RECORD = 5, 10
CHART_POINTS, PEOPLE_CHARTED, RIVALS_SHOWN = 40, 8, 8

_MINE = """
    me.scope = :scope AND me.game = :game AND me.against_bots = :against_bots
    AND me.person = :person AND me.at >= :since
"""

Point = TypeVar("Point")
History = list[tuple[int, float]]  # times, and the rating from each


class Pool(NamedTuple):
    """Matches that are rated together."""

    game: str
    against_bots: bool


class Outing(NamedTuple):
    """One person's part in one match."""

    place: int
    early: bool
    won: bool
    rating: float  # after it

    @property
    def letter(self) -> str:
        return "W" if self.won else "-" if self.early or self.place == 1 else "L"


class Record(NamedTuple):
    outings: list[Outing]  # oldest first
    meetings: list[Meetings]
    figures: dict[str, list[float]]  # by statistic, from each match that has one

    @property
    def best_partner(self) -> Meetings | None:
        """By the share of wins, with a win and a loss added against luck."""
        partners = [one for one in self.meetings if one.won_together]
        return max(
            partners, key=lambda one: (one.won_together + 1) / (one.together + 2), default=None
        )


class _Line(NamedTuple):
    game: str
    against_bots: int
    person: str
    name: str
    played: int
    won: int
    rating: float
    rated_matches: int
    latest_turn: int


class RatingTables:
    """Of one league or, with None, of everything. `since` limits the counts, but not the rating."""

    def __init__(self, book: Book, league: str | None, since: int = 0) -> None:
        self._chosen = {
            "scope": book.even_if_unwritable(partial(rated_scope, book, league)),
            "since": since,
        }
        self._book, self._league, self._since, self._sql = book, league, since, book.sql

    @cached_property
    def tournaments(self) -> list[TournamentRecord]:
        return tournaments_in(self._book, self._league, self._since)

    def standings(self) -> dict[Pool, list[Rank]]:
        query = """
            SELECT game, against_bots, person, name, sum(at >= :since), sum(won AND at >= :since),
                round(mu, 1), sum(NOT early), max(turn)
            FROM ratings WHERE scope = :scope GROUP BY game, against_bots, person
        """
        lines = [_Line(*row) for row in self._sql(query, self._chosen)]
        lines.sort(key=lambda line: (line.against_bots, line.game))
        pools = groupby(lines, key=lambda line: Pool(line.game, bool(line.against_bots)))
        ranked = {pool: [*self._ranked(pool, list(group))] for pool, group in pools}
        return {pool: ranks for pool, ranks in ranked.items() if ranks}

    def names(self) -> list[str]:
        """The latest to play come first."""
        query = """
            SELECT name, max(turn) AS latest FROM ratings WHERE scope = :scope
            GROUP BY person ORDER BY latest DESC, person
        """
        return [name for name, _ in self._sql(query, self._chosen)]

    def history(self, pool: Pool, name: str) -> History:
        query = f"SELECT at, mu FROM ratings AS me WHERE {_MINE} ORDER BY turn"
        return thinned(self._sql(query, self._mine(pool, name)).fetchall())

    def record(self, pool: Pool, name: str) -> Record:
        outings = f"""
            SELECT place, early, won, mu, figures FROM ratings AS me WHERE {_MINE} ORDER BY turn
        """
        meetings = f"""
            SELECT other.name, max(other.turn),
                sum(me.place < other.place), sum(me.place > other.place),
                total(me.team = other.team), total(me.team = other.team AND me.won)
            FROM ratings AS me CROSS JOIN ratings AS other USING (scope, turn)
            WHERE {_MINE} AND NOT me.early AND other.person != me.person GROUP BY other.person
        """
        record, chosen = Record([], [], {}), self._mine(pool, name)
        for *outing, figures in self._sql(outings, chosen):
            record.outings.append(Outing(*outing))
            for key, figure in msgspec.json.decode(figures).items():
                record.figures.setdefault(key, []).append(figure)
        for other, _, *counts in self._sql(meetings, chosen):
            record.meetings.append(Meetings(other, *map(int, counts)))
        return record

    def summary(self, pool: Pool, rank: Rank) -> RecordSummary:
        record = self.record(pool, rank.name)
        met = [one for one in record.meetings if one.ahead or one.behind]
        return RecordSummary(
            *pool,
            rank,
            _form(record.outings[-FORM_IN_RECORD:]),
            [round(outing.rating, 1) for outing in thinned(record.outings)],
            sorted(met, key=lambda one: -one.ahead - one.behind)[:RIVALS_SHOWN],
            record.best_partner,
            {
                key: statistic.overall(record.figures[key])
                for key, statistic in GAMES.statistics.items()
                if key in record.figures
            },
        )

    def _mine(self, pool: Pool, name: str) -> dict[str, object]:
        return self._chosen | pool._asdict() | {"person": name_key(name)}

    def changes(self, match: str) -> dict[str, float]:
        """What that match did to its players' ratings, by the keys of their names."""
        query = "SELECT person, round(change, 1) FROM ratings WHERE scope = ? AND match = ?"
        return dict(self._sql(query, [self._chosen["scope"], match]))

    def _ranked(self, pool: Pool, lines: list[_Line]) -> Iterator[Rank]:
        """Equal ratings share a place."""
        latest = f"""
            SELECT place, early, won, mu FROM ratings AS me WHERE {_MINE}
            ORDER BY turn DESC LIMIT {FORM_IN_STANDINGS}
        """
        most = max(line.rated_matches for line in lines)
        needed = min(MOST_NEEDED, max(FEWEST_NEEDED, math.ceil(most / 2)))

        def standing(line: _Line) -> tuple[bool, float]:
            return line.rated_matches < needed, -line.rating

        titles = Counter(
            name_key(name)
            for one in self.tournaments
            if Pool(one.game, against_bots=len(one.standings) < 2) == pool
            for name in one.champions
        )
        lines = [line for line in lines if line.played]
        lines.sort(key=lambda line: (standing(line), -line.won, line.person))
        places: dict[object, int] = {}
        for number, line in enumerate(lines, start=1):
            outings = self._sql(latest, self._mine(pool, line.name)).fetchall()
            yield Rank(
                places.setdefault(standing(line), number),
                *(line.name, line.played, line.won, line.rating),
                form=_form(Outing(*row) for row in reversed(outings)),
                lacking=max(0, needed - line.rated_matches),
                titles=titles[line.person],
            )


def tournaments_in(
    book: Book, league: str | None, since: int = 0, only: Collection[str] | None = None
) -> list[TournamentRecord]:
    """The latest first: those with a match in that league, and `only` with such ids if given.

    Each is whole, though some of its matches may be outside the league.
    """
    by_id = defaultdict(list)
    for result in results_in_tournaments(book):
        assert result.sitting
        if only is None or result.sitting.tournament in only:
            by_id[result.sitting.tournament].append(result)
    corrections = Corrections.of(book)
    records = [
        record_of(results, corrections)
        for results in by_id.values()
        if results[-1].at >= since
        and (league is None or any(folded(one.league) == folded(league) for one in results))
    ]
    return sorted((one for one in records if one.standings), key=lambda one: -one.at)


def thinned(points: Sequence[Point]) -> list[Point]:
    """As many as a chart needs, evenly spread, with the first and the last."""
    if len(points) <= CHART_POINTS:
        return list(points)
    step = (len(points) - 1) / (CHART_POINTS - 1)
    return [points[round(number * step)] for number in range(CHART_POINTS)]


def _form(outings: Iterable[Outing]) -> str:
    return "".join(outing.letter for outing in outings)
