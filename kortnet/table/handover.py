"""Giving the table to a guest's laptop. Play stands still until that has worked or failed."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from kortnet.engine.news import HandoverFailed
from kortnet.engine.refusals import Refused
from kortnet.net.address import Address
from kortnet.store.room import Member, Room
from kortnet.succession.election import next_term
from kortnet.succession.estate import Estate
from kortnet.table.attendance import Attendance
from kortnet.table.broadcast import Subscriber
from kortnet.table.timeline import Scheduled, Timeline
from kortnet.wire.framing import frame
from kortnet.wire.messages import Bequest, Hosting

HANDOVER_SECONDS = 8


class PendingHandover:
    def __init__(self, heir: Subscriber, term: int, deadline: Scheduled) -> None:
        self.heir, self.term, self.deadline = heir, term, deadline
        self.opened_at: Address | None = None


class Handovers:
    def __init__(
        self, room: Room, attendance: Attendance, timeline: Timeline, on_change: Callable[[], None]
    ) -> None:
        self.pending: PendingHandover | None = None
        self.on_opened: Callable[[], None] = lambda: None  # the server goes to see for itself
        self._room, self._attendance = room, attendance
        self._timeline, self._on_change = timeline, on_change
        self._unsent = False

    def begin(self, member: Member, able: Sequence[Subscriber]) -> None:
        if not (
            heir := next((subscriber for subscriber in able if subscriber.member is member), None)
        ):
            raise Refused("cannot_host", who=member.name)
        deadline = self._timeline.countdown(HANDOVER_SECONDS, self.fail)
        self.pending, self._unsent = (
            PendingHandover(heir, next_term(self._room.term), deadline),
            True,
        )

    def send_estate(self, estate: Callable[[], Estate]) -> None:
        """Once the command that asked for it has been recorded."""
        if self.pending and self._unsent:
            self._unsent = False
            with suppress(OverflowError):  # too large for a frame: the deadline then ends it
                self.pending.heir.peer.send(frame(Bequest(self.pending.term, estate().packed())))

    def hear(self, subscriber: Subscriber, hosting: Hosting) -> None:
        pending = self.pending
        if not pending or subscriber is not pending.heir or hosting.term != pending.term:
            return
        if pending.opened_at:
            return  # each answer would send the server off to look
        if hosting.port:
            pending.opened_at = Address(subscriber.member.address, hosting.port)
            self.on_opened()
        else:
            self.fail()

    def lose(self, subscriber: Subscriber) -> None:
        if self.pending and subscriber is self.pending.heir:
            self.fail()

    def fail(self) -> None:
        """The later term makes a table that did open there give way to this one."""
        if pending := self.pending:
            pending.deadline.cancel()
            self.pending, self._room.term = None, pending.term + 1
            self._attendance.tell(HandoverFailed, pending.heir.member)
            self._on_change()
