"""Keeps the figures of the evening."""

from kortnet.rules.outcomes import Event
from kortnet.store.room import Member
from kortnet.wire.view import Feat, Tally

MAX_NAMES = 60


def count_event(tally: Tally, event: Event, seats: list[Member], winners: list[int]) -> bool:
    """Take an event into the tally, and say whether that changed it."""
    if event.name == "match_over":
        for seat in winners if len(winners) < len(seats) else ():  # a draw is no win
            _add_one(tally.wins, seats[seat].name)
        return True
    if event.seat is None:
        return False
    actor, ms = seats[event.seat], event.ms or 0.0
    if event.name == "called":
        _add_one(tally.wrong_calls if event.count == -1 else tally.right_calls, actor.name)
    elif event.name == "reaction" and not actor.bot and _beats(ms, tally.quickest_grab):
        tally.quickest_grab = Feat(ms, actor.name)
    elif event.name == "race" and event.other is not None and _beats(ms, tally.closest_race):
        tally.closest_race = Feat(ms, actor.name, seats[event.other].name)
    else:
        return False
    return True


def _beats(ms: float, record: Feat | None) -> bool:
    return record is None or ms < record.ms


def _add_one(counts: dict[str, int], name: str) -> None:
    if name in counts or len(counts) < MAX_NAMES:
        counts[name] = counts.get(name, 0) + 1
