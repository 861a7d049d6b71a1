"""A tournament's standings, worked out anew from its results each time.

A match gives each side from 0 to 10 points, by the share of the other sides that it beat. Ties go
by matches won, and then by the mean points of the sides that one met. The final gives no points:
its players come first, in the order of their places in it. Points are exact, and rounded only for
show.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from statistics import mean
from typing import NamedTuple

from kortnet.engine.league_view import Entrant, TournamentRecord
from kortnet.engine.match_result import MatchResult
from kortnet.engine.plaintext import name_key
from kortnet.league.corrections import Corrections

MOST_POINTS = 10


class Merit(NamedTuple):
    """The greater, the better."""

    points: Fraction
    wins: int
    opposition: Fraction


class _Rank(NamedTuple):
    """The greater, the better."""

    is_finalist: bool
    final_showing: int
    merit: Merit


class _Side(NamedTuple):
    """A player or a pair in one match. Bots have no names here."""

    place: int
    names: list[str]
    has_won: bool


@dataclass(eq=False)
class _Person:
    name: str
    points: Fraction = Fraction(0)
    wins: int = 0
    sittings: set[int] = field(default_factory=set)
    opponents: list[list["_Person"]] = field(default_factory=list)  # sides, without their bots
    partner: "_Person | None" = None  # in their latest match, if pairs are kept or it is the final
    final_place: int | None = None

    @property
    def merit(self) -> Merit:
        met = [mean(one.points for one in side) for side in self.opponents]
        return Merit(self.points, self.wins, mean(met or [Fraction(0)]))

    @property
    def side(self) -> frozenset["_Person"]:
        is_paired = self.partner and self.partner.partner is self
        return frozenset([self, self.partner] if self.partner and is_paired else [self])


def points_for(place: int, places: Sequence[int]) -> Fraction:
    """The mean is 5 at a table of any size."""
    beaten = sum(other > place for other in places)
    level = places.count(place) - 1
    return MOST_POINTS * (beaten + Fraction(level, 2)) / (len(places) - 1)


def decisive_final(results: Iterable[MatchResult], corrections: Corrections) -> MatchResult | None:
    """One that was ended early, or that only bots played, crowns nobody."""
    for result in results:
        is_final = result.sitting and result.sitting.is_final
        if is_final and result.people and not (result.early or corrections.is_struck(result)):
            return result
    return None


def standings(
    results: Sequence[MatchResult], corrections: Corrections, waiting: Iterable[str] = ()
) -> list[Entrant]:
    """From one tournament's results, oldest first. Those who are `waiting` may have none yet.

    A pair is one entrant with one place. If it is kept, it has the better record of its two.
    """
    league = results[-1].league if results else ""
    names = (corrections.person(league, name) for name in waiting)
    people = {name_key(name): _Person(name) for name in names}
    final, keeps_pairs = decisive_final(results, corrections), False
    for result in results:
        assert result.sitting
        keeps_pairs = result.sitting.keeps_pairs
        if result is final or not (result.sitting.is_final or corrections.is_struck(result)):
            _count(result, _sides(result, corrections), people)

    ranks = {side: _rank(side) for side in {one.side for one in people.values()}}
    entrants, places = [], dict[_Rank, int]()
    for number, side in enumerate(sorted(ranks, key=ranks.__getitem__, reverse=True), start=1):
        rank = ranks[side]
        place = places.setdefault(rank, number)
        for person in side:
            record = rank.merit if keeps_pairs else person
            partner = next((one.name for one in side - {person}), None)
            shown = (
                math.floor(record.points * 10 + Fraction(1, 2)) / 10
            )  # as at school, 6.25 is 6.3
            entrants.append(
                Entrant(place, person.name, shown, record.wins, rank.is_finalist, partner)
            )
    return sorted(
        entrants, key=lambda one: (one.place, min(one.name, one.partner or one.name), one.name)
    )


def record_of(results: Sequence[MatchResult], corrections: Corrections) -> TournamentRecord:
    """From those of one tournament's results that are at hand, struck or not, oldest first."""
    latest, sittings = results[-1], [one.sitting for one in results if one.sitting]
    is_decided = decisive_final(results, corrections) is not None
    is_called_off = not is_decided and any(one.called_off for one in sittings)
    return TournamentRecord(
        id=sittings[-1].tournament,
        at=latest.at,
        game=latest.game,
        league=next((one.league for one in reversed(results) if one.league), ""),
        matches=sittings[-1].matches,
        over=is_decided or is_called_off,
        standings=standings(results, corrections),
        called_off=is_called_off,
        lacking=max(0, max(one.count for one in sittings) - len(results)),
    )


def _rank(side: frozenset[_Person]) -> _Rank:
    final_place = next(iter(side)).final_place
    return _Rank(final_place is not None, -(final_place or 0), max(one.merit for one in side))


def _sides(result: MatchResult, corrections: Corrections) -> list[_Side]:
    teams = defaultdict(list)
    for seat, player in enumerate(result.players):
        teams[seat if player.team is None else player.team].append(player)
    winners = result.winners
    return [
        _Side(
            team[0].place,
            [corrections.person(result.league, one.name) for one in team if not one.bot],
            has_won=team[0] in winners,
        )
        for team in teams.values()
    ]


def _count(result: MatchResult, sides: list[_Side], people: dict[str, _Person]) -> None:
    sitting, places = result.sitting, [side.place for side in sides]
    assert sitting
    seated = [
        [people.setdefault(name_key(name), _Person(name)) for name in side.names] for side in sides
    ]
    for side, own in zip(sides, seated, strict=True):
        for person in own:
            if sitting.number in person.sittings and not sitting.is_final:
                continue  # two spellings may have been merged by mistake
            person.sittings.add(sitting.number)
            if sitting.keeps_pairs or sitting.is_final:
                person.partner = next((one for one in own if one is not person), None)
            if sitting.is_final:
                person.final_place = side.place
                continue
            person.points += points_for(side.place, places)
            person.wins += side.has_won
            person.opponents += [other for other in seated if other and other is not own]
