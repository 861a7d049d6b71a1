"""How well the ratings find the true order: python scripts/simulate_league.py [LEAGUES]

Twelve people have strengths drawn from a normal distribution, and some come three times as often as
others. Each match seats 2 to 8 of them, or 2 to 5 pairs, and ranks the sides by strength plus luck
with a deviation of 1. The figure is the share of all two people whom the ratings put in their true
order.
"""

import sys
from itertools import combinations
from random import Random
from statistics import fmean, stdev

from kortnet.engine.match_result import Placing
from kortnet.league.skill import Skill, skills_after

PEOPLE = 12


def right_order(seed: int, matches: int, spread: float, *, pairs: bool) -> float:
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
        after = skills_after(players, [skills[one] for one, _ in seated])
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
                shares = [
                    right_order(seed, matches, spread, pairs=pairs) for seed in range(leagues)
                ]
                print(
                    f"{'pairs' if pairs else 'alone'}, spread {spread}, {matches} matches:",
                    f"{fmean(shares):.1%} ± {1.96 * stdev(shares) / leagues**0.5:.1%}",
                )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
