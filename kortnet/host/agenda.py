"""The one order of everything that happens at a table: commands, timers and bots' moves."""

import heapq
import math
import random
from collections.abc import Callable
from itertools import count


class Appointment:
    __slots__ = ("action", "time")

    def __init__(self, time: float, action: Callable[[], None]) -> None:
        self.time = time
        self.action: Callable[[], None] | None = action

    def cancel(self) -> None:
        self.action = None


class Agenda:
    """Actions run by their time. Equal times go by lot, never by seat or socket."""

    _TIDY_FROM = 256

    def __init__(self, clock: Callable[[], float]) -> None:
        self.now = clock
        self._heap: list[tuple[float, float, int, Appointment]] = []
        self._serials = count()
        self._tidy_at = self._TIDY_FROM

    def at(self, time: float, action: Callable[[], None]) -> Appointment:
        if len(self._heap) > self._tidy_at:
            self._drop_cancelled()
        appointment = Appointment(time, action)
        heapq.heappush(self._heap, (time, random.random(), next(self._serials), appointment))
        return appointment

    def after(self, seconds: float, action: Callable[[], None]) -> Appointment:
        return self.at(self.now() + seconds, action)

    def next_time(self) -> float:
        heap = self._heap
        while heap and heap[0][-1].action is None:
            heapq.heappop(heap)
        return heap[0][0] if heap else math.inf

    def run_until(self, time: float) -> None:
        heap = self._heap
        while heap and heap[0][0] <= time:
            if action := heapq.heappop(heap)[-1].action:
                action()

    def _drop_cancelled(self) -> None:
        self._heap[:] = [entry for entry in self._heap if entry[-1].action]
        heapq.heapify(self._heap)
        self._tidy_at = max(self._TIDY_FROM, 2 * len(self._heap))
