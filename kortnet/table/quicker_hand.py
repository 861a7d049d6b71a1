"""`even_ping`: a race goes by when each hand moved, as if all had seen the table at once."""

import math
import statistics
from collections.abc import Callable, Collection, Iterable
from random import Random

from kortnet.engine.game import Arrival
from kortnet.table.broadcast import Subscriber
from kortnet.wire.messages import Reflex

MAX_WAIT = 0.15  # also the most by which a claim may lie before its arrival
# Pings are not known any better than this, so closer races by ping partly go by lot.
PING_BLUR = 0.0025
_FEW_PINGS = 12


def slow_trip(round_trips: Collection[float]) -> float:
    """How long a round trip may well take. A stall, or one slow trip, says nothing of the next."""
    trips = sorted(trip for trip in round_trips if trip <= MAX_WAIT) or [0]
    high = trips[-2] if len(trips) > 2 else trips[-1]
    if len(trips) < _FEW_PINGS:  # as after a reconnect: they may all have been lucky ones
        return high * (1 + 3 / len(trips))
    return high + (high - statistics.median_low(trips)) / 2


class QuickerHand:
    def __init__(self, slow_trips: Callable[[], Iterable[float]], lots: Random) -> None:
        self._slow_trips, self._lots = slow_trips, lots
        self._wait, self._held_until = 0.0, -math.inf

    def arrival(
        self, subscriber: Subscriber | None, arrived: float, reflex: Reflex | None
    ) -> Arrival:
        """A bot is no subscriber, and moves at the table itself."""
        if subscriber is None:
            return self.by_reaction(arrived, arrived)
        if subscriber.seat is None:  # it will be refused
            return Arrival(arrived, arrived)
        if reflex and (shown := subscriber.time_of(reflex.update)) is not None:
            return self.by_reaction(arrived, shown + reflex.us / 1e6)
        return self.by_ping(arrived, subscriber.peer.round_trip or 0)

    def by_reaction(self, arrived: float, pressed: float) -> Arrival:
        """`pressed` is when the cue was sent, plus the time that the client says it took."""
        believed = min(max(pressed, arrived - MAX_WAIT), arrived)
        counted = self._counted(arrived, believed)
        if believed > pressed:  # its link was made up for only in part
            return Arrival(arrived, counted, "ping")
        return Arrival(arrived, counted, "reaction", arrived - believed)

    def by_ping(self, arrived: float, round_trip: float) -> Arrival:
        """For a client that does not time its player."""
        trip = round_trip + self._lots.uniform(-PING_BLUR, PING_BLUR)
        return Arrival(arrived, self._counted(arrived, arrived - min(trip, MAX_WAIT)), "ping")

    def _counted(self, arrived: float, pressed: float) -> float:
        """By then every quicker move has arrived. All moves of one race must wait alike."""
        if arrived > self._held_until:
            self._wait = min(max(self._slow_trips(), default=0), MAX_WAIT)
        self._held_until = max(self._held_until, pressed + self._wait)
        return pressed + self._wait
