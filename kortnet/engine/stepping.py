"""Moving about in a replay, be it of the last round or of a saved match."""

from collections.abc import Sequence

from kortnet.engine.actions import Jump
from kortnet.engine.events import Dealt, Event, Race
from kortnet.engine.refusals import Refused


def stepped_to(
    jump: Jump,
    at: int,
    steps: Sequence[Sequence[Event]],
    calls: tuple[type[Event], ...],
    *,
    direction: int,
) -> int:
    """`steps` has each one's events. Calls and races are sought in that `direction`, and round."""
    last = len(steps) - 1
    if jump in ("call", "race"):
        if not (found := steps_with(steps, (Race,) if jump == "race" else calls)):
            raise Refused("no_races_to_see" if jump == "race" else "no_calls_to_see")
        return min(found, key=lambda step: ((step - at) * direction - 1) % (len(steps) + 1))
    deals = steps_with(steps, (Dealt,))
    targets = {
        "back": at - 1,
        "forward": at + 1,
        "start": 0,
        "previous": max((step for step in deals if step < at), default=0),
        "next": min((step for step in deals if step > at), default=last),
    }
    return max(0, min(targets.get(jump, last), last))


def steps_with(steps: Sequence[Sequence[Event]], kinds: tuple[type[Event], ...]) -> list[int]:
    return [at for at, events in enumerate(steps) if any(isinstance(one, kinds) for one in events)]
