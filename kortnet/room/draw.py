"""Who sits with whom, at several tables. All of it follows from its arguments alone."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations, pairwise, permutations
from random import Random
from typing import TypeVar

from kortnet.engine.match_result import MatchResult
from kortnet.engine.plaintext import name_key
from kortnet.engine.seats import MAX_SEATS
from kortnet.games import GAMES
from kortnet.room.pairs import parties
from kortnet.room.state import Tournament
from kortnet.table.state import Member

MOST_FINALISTS = 6
_SWAPS_TRIED = 15_000  # some 20 ms, while nobody is playing

Item = TypeVar("Item")
Party = list[Member]  # one person, or two who stay together


def has_pairs(game: str | None) -> bool:
    return game is not None and GAMES[game].has_teams


def sides_at_a_table(game: str | None) -> int:
    return (GAMES[game].sizes[-1] if game else MAX_SEATS) // (1 + has_pairs(game))


def sides_of(people: Sequence[Member], game: str | None) -> list[Party]:
    """Pairs stay whole, and the others are paired as they come. One who is left over is last."""
    if not has_pairs(game):
        return [[member] for member in people]
    sides: list[Party] = []
    for party in parties(people):
        if len(party) == 1 and (lone := next((one for one in sides if len(one) == 1), None)):
            lone += party
        else:
            sides.append(party)
    return sorted(sides, key=lambda side: -len(side))


def evenly(items: Sequence[Item], count: int) -> list[list[Item]]:
    """In their order. The last groups are the larger, since the last side may be half a pair."""
    ends = [len(items) * number // count for number in range(count + 1)]
    return [list(items[start:end]) for start, end in pairwise(ends)]


def lot_of(member: Member, seed: str) -> float:
    """Each one's lot is their own, so that a latecomer moves few others."""
    return Random(f"{seed} {name_key(member.name)}").random()


def draw_sitting(
    people: Sequence[Member], game: str, tournament: Tournament, earlier: Sequence[MatchResult]
) -> list[list[Party]]:
    """Its tables and their sides, with as much new company as can be found."""
    seed = f"{tournament.id} {tournament.sitting}"
    people = sorted(people, key=lambda one: lot_of(one, seed))
    draws_pairs = tournament.draws_pairs and has_pairs(game)
    sides = _in_twos(people) if draws_pairs else sides_of(people, game)
    count = max(
        math.ceil(len(sides) / sides_at_a_table(game)), min(tournament.tables, len(sides) // 2)
    )
    tables, chance = evenly(sides, max(1, count)), Random(seed)
    by_name = {name_key(member.name): member for member in people}
    met, paired = Counter[tuple[Member, Member]](), Counter[tuple[Member, Member]]()
    for result in earlier:
        keys = {name_key(player.name): player.team for player in result.people}
        teams = {by_name[key]: team for key, team in keys.items() if key in by_name}
        for one, other in permutations(teams, 2):
            met[one, other] += 1
            paired[one, other] += teams[one] == teams[other]

    def meetings(one: Party, other: Party) -> int:
        return sum(met[a, b] ** 2 for a in one for b in other)

    if not draws_pairs:
        return _least_repeated(tables, meetings, chance)
    groups = [[[member] for side in table for member in side] for table in tables]
    tables = []
    for group in _least_repeated(groups, meetings, chance):
        pairs = _least_repeated(
            _in_twos([member for [member] in group]), lambda a, b: paired[a, b], chance
        )
        tables.append(pairs)
    return tables


def draw_final(ranked: Sequence[Member], game: str, *, draws_pairs: bool) -> list[Party]:
    """The better half of the sides, but at least two. Drawn pairs have the best with the worst."""
    sides = sorted(sides_of(ranked, game), key=lambda side: min(map(ranked.index, side)))
    size = max(2, min(len(sides) // 2, MOST_FINALISTS // (2 if has_pairs(game) else 1)))
    if not (draws_pairs and has_pairs(game)):
        return sides[:size]
    best = ranked[: 2 * size]
    return [
        list(dict.fromkeys([best[at], best[-1 - at]])) for at in range(math.ceil(len(best) / 2))
    ]


def _in_twos(people: Sequence[Member]) -> list[Party]:
    return [list(people[at : at + 2]) for at in range(0, len(people), 2)]


def _least_repeated(
    groups: list[list[Item]], cost: Callable[[Item, Item], int], chance: Random
) -> list[list[Item]]:
    """The same sizes, with the least cost of all two in a group that swapping can find.

    Swaps that change nothing are made too, which leads out of most dead ends.
    """
    items = [item for group in groups for item in group]
    costs = [[0] * len(items) for _ in items]
    for one, other in combinations(range(len(items)), 2):
        costs[one][other] = costs[other][one] = cost(items[one], items[other])
    if len(groups) < 2 or not any(map(any, costs)):
        return groups
    where = [number for number, group in enumerate(groups) for _ in group]
    loads = [[0] * len(items) for _ in groups]  # what each item would cost in each group
    for item, number in enumerate(where):
        loads[number] = [load + more for load, more in zip(loads[number], costs[item], strict=True)]
    for _ in range(min(_SWAPS_TRIED, 10 * len(items) ** 2)):
        one, other = int(chance.random() * len(items)), int(chance.random() * len(items))
        here, there = loads[where[one]], loads[where[other]]
        rise = there[one] + here[other] - here[one] - there[other] - 2 * costs[one][other]
        if here is not there and rise <= 0 and (here[one] or there[other]):
            for item, (out, back) in enumerate(zip(costs[one], costs[other], strict=True)):
                here[item] += back - out
                there[item] += out - back
            where[one], where[other] = where[other], where[one]
    placed = list(zip(items, where, strict=True))
    return [[item for item, at in placed if at == number] for number in range(len(groups))]
