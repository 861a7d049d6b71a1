"""Tells each subscriber how their view has changed. The true state never comes near this module."""

from collections import deque
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from random import Random
from typing import NamedTuple, Protocol

import msgspec

from kortnet.engine.events import Told, heard_by
from kortnet.engine.refusals import Refused
from kortnet.engine.table_view import ReplayStep
from kortnet.table.match import Deadlines
from kortnet.table.state import Member
from kortnet.wire.diff import Plain, diff
from kortnet.wire.framing import frame
from kortnet.wire.messages import ChatHistory, Countdowns, Diff, Snapshot

_UPDATES_TIMED = 256


class Peer(Protocol):
    """All that the table knows about the far end of a connection."""

    address: str
    round_trip: float | None  # seconds
    confirmed: float  # all that was sent before this time has arrived

    @property
    def slow_trip(self) -> float:
        """What a round trip may well take."""

    def send(self, frames: bytes, public: "Public | None" = None) -> None:
        """Never waits and never fails. A peer that draws a screen here can start from `public`."""

    def close(self, why: Refused | None = None) -> None:
        """Hang up and drop its unhandled commands. Without a reason, the client will come back."""


class Public(NamedTuple):
    """What everyone at a table is sent with one change. It has no hand and no signal."""

    source: "Broadcast"
    serial: int
    table: Plain
    board: Plain
    update: Diff  # with all countdowns
    frames: bytes  # for those who are told nothing else


Send = Callable[[Peer, bytes, bytes, Public], None]  # frames, and a sealed record to go before them


class ViewLayers(NamedTuple):
    """Everything that can be seen, in layers with different keys."""

    table: Plain
    board: Plain
    private: Mapping[int, Plain]  # by seat
    deadlines: Deadlines


class Subscriber:
    def __init__(self, peer: Peer, member: Member, session: str) -> None:
        self.peer, self.member, self.session = peer, member, session
        self.seat: int | None = None
        self.needs_snapshot = True
        self.missed: list[Told] = []  # for it alone, with its next update
        self.chat: ChatHistory | None = None  # to go with its first snapshot
        self.private: Plain = {}
        self.look_back: ReplayStep | None = None
        self.extra: Plain = {}  # what this one connection has asked to see
        self.deadlines: dict[str, float] = {}
        self.updates = 0  # snapshots and diffs, which the client counts too
        self.update_times: deque[float] = deque(maxlen=_UPDATES_TIMED)

    def show(self, moment: ReplayStep | None) -> None:
        if moment or self.look_back:
            self.look_back, self.extra = moment, {"look_back": msgspec.to_builtins(moment)}

    def time_of(self, update: int) -> float | None:
        """When that update was sent, if it is a recent one."""
        age = self.updates - update
        return self.update_times[-1 - age] if 0 <= age < len(self.update_times) else None


class Broadcast:
    def __init__(self, lots: Random) -> None:
        self._lots = lots
        self.subscribers: dict[Peer, Subscriber] = {}
        self._serial = 0
        self._table: Plain = {}
        self._board: Plain = {}
        self._deadlines: dict[str, float] = {}

    def players(self) -> list[Subscriber]:
        return [
            subscriber for subscriber in self.subscribers.values() if subscriber.seat is not None
        ]

    def slow_trips(self) -> list[float]:
        return [
            subscriber.peer.slow_trip for subscriber in self.players() if subscriber.member.attends
        ]

    def start_over(self) -> None:
        """Send snapshots next, because the view is about to lose keys and a diff cannot say so."""
        for subscriber in self.subscribers.values():
            subscriber.needs_snapshot = True

    def publish(
        self,
        layers: ViewLayers,
        told: list[Told],
        now: float,
        reply: tuple[Peer, bytes] | None,
        sealed: tuple[Collection[Peer], bytes],
        send: Send,
    ) -> None:
        """A standby's sealed record goes first, so that it holds whatever it has been shown."""
        edits = diff(self._board, layers.board)
        if layers.table is not self._table:
            edits += diff(self._table, layers.table)
        deadlines = layers.deadlines[None]
        due = _countdowns(deadlines, now) if deadlines != self._deadlines else None
        events = heard_by(None, told)
        # Most subscribers get the very same bytes, so those are made once.
        common = frame(Diff(edits, events, due)) if edits or events or due is not None else b""
        self._serial += 1
        update = Diff(edits, events, due or _countdowns(deadlines, now))
        public = Public(self, self._serial, layers.table, layers.board, update, common)
        addressed = {seat for _, to in told for seat in to or ()}

        for subscriber in self.subscribers.values():
            seat, frames = subscriber.seat, common
            private = {"seat": None} if seat is None else layers.private[seat]
            if subscriber.extra:
                private = private | subscriber.extra
            own_deadlines = deadlines
            if seat is not None and seat in layers.deadlines:
                own_deadlines = deadlines | layers.deadlines[seat]
            if (
                subscriber.needs_snapshot
                or subscriber.missed
                or seat in addressed
                or private != subscriber.private
                or (own_deadlines != subscriber.deadlines) != (due is not None)
                or own_deadlines is not deadlines
            ):
                own_events, subscriber.missed = heard_by(seat, subscriber.missed + told), []
                own_due = _countdowns(own_deadlines, now)
                if subscriber.needs_snapshot:
                    whole = layers.table | layers.board | private
                    frames = _fitted(Snapshot(whole, own_events, own_due, subscriber.chat))
                    subscriber.chat = None
                else:
                    own = Diff(edits + diff(subscriber.private, private), own_events)
                    own.due = own_due if own_deadlines != subscriber.deadlines else None
                    frames = frame(own) if own != _NOTHING else b""
                subscriber.needs_snapshot, subscriber.private = False, private
            subscriber.deadlines = own_deadlines
            if frames:
                subscriber.updates += 1
                subscriber.update_times.append(now)
            if reply and reply[0] is subscriber.peer:
                frames += reply[1]
            record = sealed[1] if subscriber.peer in sealed[0] else b""
            if frames or record:
                send(subscriber.peer, frames, record, public)
        self._table, self._board, self._deadlines = layers.table, layers.board, deadlines
        self._line_up()  # for next time, while nobody is waiting

    def _line_up(self) -> None:
        """Players before spectators, and by lot, so that no seat always hears "grip" first."""
        line = sorted(
            self.subscribers.values(),
            key=lambda subscriber: self._lots.random() + (subscriber.seat is None),
        )
        self.subscribers = {subscriber.peer: subscriber for subscriber in line}


_NOTHING = Diff()


def _fitted(snapshot: Snapshot) -> bytes:
    """Beside a very large view, the chat's oldest lines give way."""
    while snapshot.chat and (lines := snapshot.chat.lines):
        with suppress(OverflowError):
            return frame(snapshot)
        del lines[: (len(lines) + 1) // 2]
    return frame(snapshot)


def _countdowns(deadlines: dict[str, float], now: float) -> Countdowns:
    return {name: max(0, round((time - now) * 1000)) for name, time in deadlines.items()}
