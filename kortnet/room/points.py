"""A tournament's standings, from its matches alone."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from statistics import fmean

from kortnet.engine.league_view import Entrant
from kortnet.store.room import Side, Tournament

MOST_POINTS = 10


def points_for(side: Side, match: Sequence[Side]) -> float:
    """By the share of the other sides that it beat, so the mean is 5 at a table of any size."""
    beaten = sum(other.place > side.place for other in match)
    level = sum(other.place == side.place for other in match) - 1
    return round(MOST_POINTS * (beaten + level / 2) / (len(match) - 1), 1)


def standings(
    tournament: Tournament, entered: Iterable[str], without: Collection[str] = ()
) -> list[Entrant]:
    """Ties go by matches won, and then by the mean points of one's opponents.

    The final gives no points. Its players come first, in the order of their places in it.
    """
    points = defaultdict[str, float](float, dict.fromkeys(entered, 0.0))
    wins, opponents = Counter[str](), defaultdict[str, list[str]](list)
    for match in (one for sitting in tournament.sittings[: tournament.matches] for one in sitting):
        for side in match:
            for name in side.names:
                points[name] = round(points[name] + points_for(side, match), 1)
                wins[name] += side.place == 1 and any(other.place > 1 for other in match)
                opponents[name] += [
                    one for other in match if other is not side for one in other.names
                ]

    def merit(name: str) -> tuple[float, ...]:
        strength = fmean([points.get(other, 0) for other in opponents[name]] or [0])
        return -points.get(name, 0), -wins[name], -round(strength, 3)

    finals = tournament.sittings[tournament.matches :]
    finalists = {
        name: side for final in finals for match in final for side in match for name in side.names
    }
    order = {name: (1, 0, merit(name)) for name in points}
    order |= {
        name: (0, side.place, min(map(merit, side.names))) for name, side in finalists.items()
    }
    ranked = sorted(order.keys() - without, key=lambda name: (order[name], name))
    places: dict[object, int] = {}
    return [
        Entrant(
            places.setdefault(order[name], at), name, points[name], wins[name], name in finalists
        )
        for at, name in enumerate(ranked, start=1)
    ]
