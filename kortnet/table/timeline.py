"""The one order of everything that happens at a host: commands, timers and bots' moves."""

import heapq
import math
from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import count
from random import Random

# After the host has slept. By then each guest is back, or counts as away and is waited for.
GRACE_SECONDS = 10


class Scheduled:
    __slots__ = ("action", "time")

    def __init__(self, time: float, action: Callable[[], None]) -> None:
        self.time = time
        self.action: Callable[[], None] | None = action

    def cancel(self) -> None:
        self.action = None


class _Patient(Scheduled):
    """It does not overtake a move in its lane that came before it and is being held back."""

    __slots__ = ("lane",)

    def __init__(self, time: float, action: Callable[[], None], lane: "Timeline") -> None:
        self.time, self.action, self.lane = time, action, lane


class Countdown(_Patient):
    __slots__ = ("seconds",)

    def __init__(
        self, start: float, seconds: float, action: Callable[[], None], lane: "Timeline"
    ) -> None:
        super().__init__(start + seconds, action, lane)
        self.seconds = seconds


class _Agenda:
    """What all lanes share."""

    TIDY_FROM = 256

    def __init__(self) -> None:
        self.heap: list[tuple[float, float, int, Scheduled]] = []
        self.serials, self.tidy_at, self.grace_ends = count(), self.TIDY_FROM, -math.inf
        self.stood_still = 0.0


class Timeline:
    """Actions run by their time. Equal times go by `lots`, never by seat or socket."""

    def __init__(
        self, clock: Callable[[], float], lots: Random, agenda: _Agenda | None = None
    ) -> None:
        self.now, self.lots, self._agenda = clock, lots, agenda or _Agenda()
        self._heap = self._agenda.heap
        self._held_until = -math.inf
        self._put_off: deque[Scheduled] = deque()

    def new_lane(self) -> "Timeline":
        """The same timeline, for one table: what it holds back delays no other."""
        return Timeline(self.now, self.lots, self._agenda)

    @property
    def in_grace(self) -> bool:
        return self.now() < self._agenda.grace_ends

    def time_awake(self) -> float:
        """By a clock that stands still whenever the countdowns do."""
        return max(self.now(), self._agenda.grace_ends) - self._agenda.stood_still

    def at(self, time: float, action: Callable[[], None]) -> Scheduled:
        self._add(scheduled := Scheduled(time, action))
        return scheduled

    def after(self, seconds: float, action: Callable[[], None]) -> Scheduled:
        return self.at(self.now() + seconds, action)

    def hold(self, since: float, until: float, action: Callable[[], None]) -> None:
        """A move that came at `since`, and waits for quicker rivals. Only those may pass it."""
        if until > since:
            self.at(since, partial(self._hold_until, until))
        self.at(until, action)

    def behind_held(self, time: float, action: Callable[[], None]) -> None:
        self._add(_Patient(time, action, self))

    def countdown(self, seconds: float, action: Callable[[], None]) -> Countdown:
        """Time that people are given. It stands still while the host sleeps, and for a grace."""
        start = max(self.now(), self._agenda.grace_ends)
        self._add(countdown := Countdown(start, seconds, action, self))
        return countdown

    def left_of(self, countdown: Countdown) -> float:
        return countdown.time - max(self.now(), self._agenda.grace_ends)

    def wake(self, asleep_since: float) -> None:
        """Each countdown goes on after the grace, with what it had left."""
        stopped = max(asleep_since, self._agenda.grace_ends)
        self._agenda.grace_ends = grace_ends = self.now() + GRACE_SECONDS
        self._agenda.stood_still += grace_ends - stopped
        for *_, entry in self._heap:
            if isinstance(entry, Countdown):
                left = min(entry.time - stopped, entry.seconds)  # it may have begun since
                entry.time = grace_ends + max(0, left)
        self._heap[:] = [(entry.time, lot, serial, entry) for _, lot, serial, entry in self._heap]
        heapq.heapify(self._heap)

    def next_time(self) -> float:
        heap = self._heap
        while heap and heap[0][-1].action is None:
            heapq.heappop(heap)
        return heap[0][0] if heap else math.inf

    def run_until(self, time: float) -> None:
        heap = self._heap
        while heap and heap[0][0] <= time:
            entry = heapq.heappop(heap)[-1]
            if isinstance(entry, _Patient) and entry.time < entry.lane._held_until:
                entry.lane._put_off_until_released(entry)
            elif entry.action:
                entry.action()

    def _hold_until(self, time: float) -> None:
        self._held_until = max(self._held_until, time)

    def _put_off_until_released(self, entry: Scheduled) -> None:
        self._put_off.append(entry)  # in line, since equal times would go by lot
        self.at(math.nextafter(self._held_until, math.inf), self._run_put_off)

    def _run_put_off(self) -> None:
        if action := self._put_off.popleft().action:
            action()

    def _add(self, entry: Scheduled) -> None:
        agenda = self._agenda
        if len(self._heap) > agenda.tidy_at:
            self._heap[:] = [one for one in self._heap if one[-1].action]
            heapq.heapify(self._heap)
            agenda.tidy_at = max(agenda.TIDY_FROM, 2 * len(self._heap))
        heapq.heappush(self._heap, (entry.time, self.lots.random(), next(agenda.serials), entry))
