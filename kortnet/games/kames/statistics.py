"""What Games adds to the evening's tally."""

from collections.abc import Sequence
from functools import partial

from kortnet.engine.events import Event, Race, Reaction
from kortnet.engine.statistics import Best, Count, Feat, Player, Statistic
from kortnet.games.kames.events import Called
from kortnet.text.words import N_


def _caller(event: Event, *, right: bool) -> int | None:
    return event.seat if isinstance(event, Called) and event.right == right else None


def _grab(event: Event, players: Sequence[Player]) -> Feat | None:
    if isinstance(event, Reaction) and not players[event.seat].bot:
        return Feat(event.ms, players[event.seat].name)
    return None


def _race(event: Event, players: Sequence[Player]) -> Feat | None:
    if isinstance(event, Race):
        return Feat(event.ms, players[event.seat].name, players[event.other].name)
    return None


COUNTED = (Called, Reaction, Race)
STATISTICS: list[Statistic] = [
    Count("right_calls", N_("Right calls"), partial(_caller, right=True)),
    Count("wrong_calls", N_("Wrong calls"), partial(_caller, right=False)),
    Best(
        "quickest_grab",
        N_("Quickest grab: {who}, {ms} ms after “grip”."),
        _grab,
        N_("Quickest grab: {ms} ms after “grip”."),
    ),
    Best(
        "closest_race",
        N_("Closest race: {who} beat {other} by {ms} ms."),
        _race,
        N_("Closest race won: by {ms} ms."),
    ),
]
