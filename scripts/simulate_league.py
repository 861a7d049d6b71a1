"""How well the ratings find the true order: python scripts/simulate_league.py [LEAGUES]

Twelve people have strengths drawn from a normal distribution, and some come three times as often as
others. Each match seats 2 to 8 of them, or 2 to 5 pairs, and ranks the sides by strength plus luck
with a deviation of 1. The figure is the share of all two people whom the ratings put in their true
order. The yardstick is the first league's model, Plackett-Luce, on the same matches.
"""

import sys
from collections.abc import Callable, Sequence
from itertools import combinations
from random import Random
from statistics import fmean, stdev

from openskill.models import PlackettLuce

from kortnet.engine.match_result import Placing
from kortnet.league.skill import Skill, skills_after

PEOPLE = 12
Model = Callable[[Sequence[Placing], Sequence[Skill]], list[Skill]]
_RELEASED = PlackettLuce(*Skill(), beta=25 / 6, kappa=0.0001, tau=0.25)


def released(players: Sequence[Placing], skills: Sequence[Skill]) -> list[Skill]:
    """For players in the order of their places."""
    size = 1 if players[0].team is None else 2
    ratings = [_RELEASED.rating(*skill) for skill in skills]
    rated = _RELEASED.rate([ratings[at : at + size] for at in range(0, len(ratings), size)])
    return [Skill(one.mu, one.sigma) for side in rated for one in side]


def right_order(model: Model, seed: int, matches: int, spread: float, *, pairs: bool) -> float:
    chance, skills = Random(seed), [Skill()] * PEOPLE
    strengths = [chance.gauss(0, spread) for _ in range(PEOPLE)]
    keenness, size = [chance.uniform(1, 3) for _ in range(PEOPLE)], 1 + pairs
    for _ in range(matches):
        came = sorted(range(PEOPLE), key=lambda one: chance.expovariate(keenness[one]))
        came = came[: size * chance.randint(2, 5 if pairs else 8)]
        sides = [came[at : at + size] for at in range(0, len(came), size)]
        sides.sort(key=lambda side: chance.gauss(0, 1) - sum(strengths[one] for one in side))
        seated = [(one, place) for place, side in enumerate(sides) for one in side]
        players = [Placing("", place + 1, 0, place if pairs else None) for _, place in seated]
        after = model(players, [skills[one] for one, _ in seated])
        for (one, _), skill in zip(seated, after, strict=True):
            skills[one] = skill
    return fmean(
        (skills[one].mu - skills[other].mu) * (strengths[one] - strengths[other]) > 0
        for one, other in combinations(range(PEOPLE), 2)
    )


def main(leagues: int = 200) -> None:
    for pairs in (False, True):
        for spread in (0.3, 1):
            for matches in (30, 300):
                ours, theirs = (
                    [
                        right_order(one, seed, matches, spread, pairs=pairs)
                        for seed in range(leagues)
                    ]
                    for one in (skills_after, released)
                )
                gains = [one - other for one, other in zip(ours, theirs, strict=True)]
                print(
                    f"{'pairs' if pairs else 'alone'}, spread {spread}, {matches} matches:",
                    f"{fmean(ours):.1%} against {fmean(theirs):.1%},",
                    f"{fmean(gains):+.1%} ± {1.96 * stdev(gains) / leagues**0.5:.1%}",
                )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
