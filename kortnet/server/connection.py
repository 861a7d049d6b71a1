"""One admitted guest's connection: it reads, checks, paces and pings, and never runs the game."""

import math
import secrets
import socket
import statistics
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Protocol

import trio

from kortnet.engine.game import Arrival
from kortnet.engine.refusals import Refusal, Refused
from kortnet.net.allowance import Allowance
from kortnet.net.pipe import LinkLost
from kortnet.room.guest_list import Rekeying
from kortnet.room.room import Room
from kortnet.server.arrival_order import ArrivalOrder
from kortnet.table.broadcast import Public
from kortnet.table.quicker_hand import slow_trip
from kortnet.wire.framing import ProtocolError, frame
from kortnet.wire.limits import MAX_IN_FLIGHT, PING_SECONDS, SILENCE_SECONDS
from kortnet.wire.messages import (
    Command,
    Goodbye,
    Hosting,
    Join,
    LastLeague,
    Leave,
    Message,
    Page,
    Ping,
    Pong,
    Reflex,
    RosterAck,
    Unreadable,
    Volunteer,
)

MESSAGES_PER_SECOND = 100
MESSAGES_PER_SECOND_AT_PACE_0 = 5000
BURST = 200
_BYTES_PER_MESSAGE = 256  # more than this counts as further messages
_PINGS_AVERAGED = 5
_PINGS_KEPT = 32  # with half as many, the slowest trips of a jittery link are often missed


class Carrier(Protocol):
    """What a connection reads its messages from."""

    @property
    def socket(self) -> socket.socket: ...

    @property
    def closed(self) -> bool: ...

    @property
    def bytes_received(self) -> int: ...

    @property
    def messages(self) -> Iterable[Message]: ...

    def receive(self) -> int | None: ...

    async def readable(self) -> None: ...

    def close(self) -> None: ...


@dataclass(slots=True)
class _Batch:
    """Messages that were read together, and so share one arrival."""

    messages: list[Message]
    arrival: Arrival
    ends: bool
    due: bool = False


class Connection:
    def __init__(
        self,
        link: Carrier,
        write: Callable[[bytes], None],
        address: str,
        arrivals: ArrivalOrder,
        room: Room,
    ) -> None:
        self.address, self._write = address, write
        self.round_trip: float | None = None
        self.confirmed = -math.inf
        self._link, self._room = link, room
        self._arrivals, self._timeline = arrivals, arrivals.timeline
        rate = MESSAGES_PER_SECOND if room.state.pace else MESSAGES_PER_SECOND_AT_PACE_0
        self._allowance = Allowance(rate, BURST)
        self._batches: deque[_Batch] = deque()
        self._reading = False
        self._may_read = trio.Event()
        self._silent_beats = 0
        self._pings: dict[int, float] = {}  # when each was sent
        self._round_trips: deque[float] = deque(maxlen=_PINGS_KEPT)

    @property
    def slow_trip(self) -> float:
        return max(self.round_trip or 0, slow_trip(self._round_trips))

    def send(self, frames: bytes, public: Public | None = None) -> None:
        self._write(frames)

    def enter(
        self, join: Join, *, owner: bool, knows_password: bool, rekeying: Rekeying | None = None
    ) -> None:
        """Ask for a place, which may be refused. Then read, from whatever followed the join."""
        with self._arrivals.interlude():
            self._room.admit(
                self, join, owner=owner, knows_password=knows_password, rekeying=rekeying
            )
            self._resume_reading()
            # Not at once: a client that is still starting up would seem far away.
            self._schedule_beat()

    async def serve(self) -> None:
        """Have all sockets read whenever there is something to read, until the link is closed."""
        try:
            while not self._link.closed:
                if self._reading:
                    await self._link.readable()
                    self._arrivals.turn()
                else:
                    await self._may_read.wait()
        except LinkLost:
            pass

    def close(self, why: Refused | None = None) -> None:
        if why:
            self.send(frame(Goodbye(Refusal.of(why))))
        self._stop_reading()
        self._link.close()
        self._may_read.set()

    def _read(self) -> None:
        link, received = self._link, self._link.bytes_received
        try:
            arrived = self._arrivals.arrival(link.receive())
        except (LinkLost, ProtocolError):
            # As early as it may have been, so that no timer runs out on someone who was gone.
            self._queue([], self._arrivals.committed, ends=True)
        else:
            self._take(arrived, max(1, (link.bytes_received - received) / _BYTES_PER_MESSAGE))

    def _take(self, arrived: float, weight: float = 0) -> None:
        """Queue one batch. Past the rate limit, the rest waits and TCP slows the sender."""
        messages: list[Message] = []
        try:
            messages.extend(islice(self._link.messages, MAX_IN_FLIGHT))
        except ProtocolError:
            self._queue(messages, arrived, ends=True)
            return
        if messages:
            self._silent_beats = 0
            self._queue(messages, arrived, ends=False)
        wait = self._allowance.spend(arrived, max(len(messages), weight))
        if (wait and (messages or weight)) or len(messages) == MAX_IN_FLIGHT:
            self._stop_reading()
            self._timeline.after(wait, self._resume_reading)

    def _resume_reading(self) -> None:
        if not self._link.closed:
            self._reading = True
            self._may_read.set()
            self._arrivals.watch(self._link.socket, self._read)
            self._take(self._timeline.now())

    def _stop_reading(self) -> None:
        if self._reading:
            self._reading, self._may_read = False, trio.Event()
            self._arrivals.ignore(self._link.socket)

    def _queue(self, messages: list[Message], arrived: float, *, ends: bool) -> None:
        arrival = Arrival(arrived, arrived)
        table = self._room.table_of(self)
        timeline = table.timeline if table else self._timeline
        if (race := next((sent for sent in messages if sent.is_race), None)) and table:
            arrival = table.race_arrival(self, arrived, self._reflex(race))
        if self._batches and (earlier := self._batches[-1].arrival.counted) > arrival.counted:
            arrival = arrival._replace(counted=earlier)
        if ends:
            self._stop_reading()
        self._batches.append(batch := _Batch(messages, arrival, ends))
        deliver = partial(self._deliver, batch)
        if race:
            timeline.hold(arrived, arrival.counted, deliver)
        elif ends or not all(message.only_looks for message in messages):
            timeline.behind_held(arrival.counted, deliver)
        else:
            self._timeline.at(arrival.counted, deliver)

    def _reflex(self, race: Message) -> Reflex | None:
        return race.after if isinstance(race, Command) else None

    def _deliver(self, due: _Batch) -> None:
        """In the order sent, whichever falls due first."""
        due.due = True
        while self._batches and self._batches[0].due:
            batch = self._batches.popleft()
            for message in batch.messages:
                if not self._link.closed:
                    self._carry_out(message, batch.arrival)
            if batch.ends:
                self._hang_up(on_purpose=False)

    def _carry_out(self, message: Message, arrival: Arrival) -> None:
        match message:
            case Command():
                self._room.submit(self, message, arrival)
            case Unreadable(n):
                self._room.turn_down(self, n)
            case Pong(n) if n in self._pings:
                self.confirmed = self._pings.pop(n)
                self._round_trips.append(max(0, arrival.actual - self.confirmed))
                self.round_trip = statistics.median_low([*self._round_trips][-_PINGS_AVERAGED:])
            case Volunteer() | RosterAck() | Hosting():
                self._room.hear_standby(self, message)
            case LastLeague(league):
                self._room.hear_of_league(self, league)
            case Page(is_open):
                self._room.note_page(self, is_open=is_open)
            case Leave():
                self._hang_up(on_purpose=True)

    def _beat(self) -> None:
        """Silence is counted in beats, so that a host that was itself frozen blames nobody."""
        if self._link.closed:
            return
        self._silent_beats += 1
        if self._silent_beats > SILENCE_SECONDS / PING_SECONDS:
            self._hang_up(on_purpose=False)
            return
        if len(self._pings) == _PINGS_AVERAGED:
            del self._pings[next(iter(self._pings))]
        number = secrets.randbits(16)
        table = self._room.table_of(self)
        ping = frame(Ping(number, table.pings() if table else []))
        self._pings[number] = self._timeline.now()
        self.send(ping)
        self._schedule_beat()

    def _schedule_beat(self) -> None:
        """All connections beat together, so that an idle host wakes once a second."""
        beats = math.ceil(self._timeline.now() / PING_SECONDS + 0.5)
        self._timeline.at(beats * PING_SECONDS, self._beat)

    def _hang_up(self, *, on_purpose: bool, why: Refused | None = None) -> None:
        if not self._link.closed:
            self.close(why)
            self._room.depart(self, on_purpose=on_purpose)
