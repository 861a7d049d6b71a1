"""A browser's connection. It is read, paced and pinged like any other, but is sent a model."""

import math
from collections.abc import Callable
from functools import partial
from typing import TypeVar, TypeVarTuple

from kortnet.client.clock import fine_time
from kortnet.engine.game import Arrival
from kortnet.engine.refusals import Refused
from kortnet.frontends.web.messages import AWAKE, Choose, PageJoin
from kortnet.frontends.web.seat import PageSeat
from kortnet.room.room import Room
from kortnet.server.arrival_order import ArrivalOrder
from kortnet.server.browsers.carriers import PageCarrier
from kortnet.server.connection import Connection
from kortnet.table.broadcast import Public
from kortnet.table.timeline import Scheduled
from kortnet.wire.messages import Leave, Message, Pong, Reflex

AWAKE_SECONDS = 0.05  # a phone's radio dozes off 100 ms or so after its last packet

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class BrowserConnection(Connection):
    def __init__(
        self,
        carrier: PageCarrier,
        join: PageJoin,
        address: str,
        arrivals: ArrivalOrder,
        room: Room,
        on_failure: Callable[[Exception], None],
        former: PageSeat | None,
    ) -> None:
        super().__init__(carrier, carrier.send, address, arrivals, room)
        self._carrier, self._on_failure = carrier, on_failure
        self.seat = PageSeat(
            join, carrier.send, lambda table: room.league.at(table.table_number).histories, former
        )
        self._wake: Scheduled | None = None
        self._stale_at = math.inf  # that the wake is for
        self._keeping_awake = False

    def send(self, frames: bytes, public: Public | None = None) -> None:
        self._guarded(self.seat.feed, frames, public)

    def take_posted(self, arrived: float) -> None:
        """A frame has come up by another socket than the carrier's own."""
        if self._reading:
            self._take(arrived)

    def _carry_out(self, message: Message, arrival: Arrival) -> None:
        if isinstance(message, Pong | Leave):
            super()._carry_out(message, arrival)
            return
        for command in self._guarded(self.seat.hear, message) or ():
            super()._carry_out(command, arrival)
        self._guarded(self.seat.finish)

    def _reflex(self, race: Message) -> Reflex | None:
        return self.seat.reflex(race) if isinstance(race, Choose) else None

    def _redraw(self) -> None:
        self._stale_at = math.inf
        self._guarded(self.seat.finish)

    def _guarded(self, act: Callable[[*Arguments], Result], *given: *Arguments) -> Result | None:
        """A fault in one page's presenter costs that page its connection, and no more."""
        try:
            result = act(*given)
        except Exception as error:
            self._on_failure(error)
            self._send_away(None)
            return None
        self._plan_ahead()
        return result

    def _plan_ahead(self) -> None:
        timeline = self._timeline
        if self._link.closed:
            return
        if not self._room.state.phones:
            self._send_away(Refused("phones_off"))
        if (stale_at := self.seat.stale_at()) < self._stale_at:
            self._stale_at, due = stale_at, timeline.now() + max(0, stale_at - fine_time())
            if self._wake:
                self._wake.cancel()
            self._wake = timeline.at(due, self._redraw)
        if self.seat.in_a_race and not self._keeping_awake:
            self._keep_awake()

    def _keep_awake(self) -> None:
        """All pages on one beat, so that the host wakes once for them."""
        if self._keeping_awake:
            self._carrier.send(AWAKE)
        self._keeping_awake = self.seat.in_a_race and not self._link.closed
        if self._keeping_awake:
            beat = math.ceil(self._timeline.now() / AWAKE_SECONDS + 0.5)
            self._timeline.at(beat * AWAKE_SECONDS, self._keep_awake)

    def _send_away(self, why: Refused | None) -> None:
        """Not at once: the table may be in the middle of telling everyone something."""
        self._timeline.after(0, partial(self._hang_up, on_purpose=False, why=why))
