"""The one clock of the mirror, the presenter and the front ends, and reactions timed by it."""

import time
from collections import deque
from collections.abc import Collection, Sequence
from math import inf

from msgspec import Struct

from kortnet.engine.actions import Action
from kortnet.engine.events import Event
from kortnet.engine.game import MatchView

_PROMPT_SECONDS = 3  # a call that comes later is no answer to it
_UPDATES_KEPT = 16


def fine_time() -> float:
    """Not `time.monotonic`: on Windows before Python 3.13, that ticks only every 15.6 ms."""
    return time.perf_counter()


class Sighting(Struct):
    update: int  # counted from 1 on each connection
    time: float


class Stopwatch:
    """Times a player's reaction, from the update that showed them what they reacted to.

    There is one for each connection, and it is shown every snapshot and diff.
    """

    def __init__(self) -> None:
        self._updates = deque([Sighting(0, 0)], _UPDATES_KEPT)
        self._prompt: Sighting | None = None
        self._open: Collection[str] = ()
        self._opened: dict[str, Sighting] = {}

    def see(self, board: MatchView | None, events: Sequence[Event], now: float) -> None:
        self._updates.append(latest := Sighting(self._updates[-1].update + 1, now))
        prizes = board.prizes() if board else ()
        for prize in prizes:
            if prize not in self._open:
                self._opened[prize] = latest
        self._open = prizes
        for event in events:
            if event.prompts_call:
                self._prompt = latest

    def cue_for(self, action: Action, now: float, seen_until: float = inf) -> Sighting | None:
        """Updates after `seen_until` were still on their way to the player's screen."""
        if not action.is_race:
            return None
        if action.prize:
            cues = [self._opened.get(action.prize)]
        else:
            prompted = self._prompt and now - self._prompt.time < _PROMPT_SECONDS
            cues = [self._prompt if prompted else None, *reversed(self._updates)]
        return next((cue for cue in cues if cue and cue.time <= seen_until), None)
