"""Which guests could take the table over, and keeping their sealed copies up to date."""

import math
from collections.abc import Collection

from kortnet.net.address import Address, is_loopback
from kortnet.store.journal import Receipt, Receipts
from kortnet.store.room import Member, Room, Venue
from kortnet.succession.election import MAX_TERM_STEP
from kortnet.succession.estate import Estate
from kortnet.succession.testator import Contact, Testator
from kortnet.table.attendance import Attendance
from kortnet.table.broadcast import Subscriber
from kortnet.table.peer import Peer
from kortnet.wire.diff import Plain
from kortnet.wire.framing import frame
from kortnet.wire.limits import MAX_HOST_FRAME
from kortnet.wire.messages import Volunteer, Will, Witness

MAX_LAPTOPS = 12
_MAX_RECORD = MAX_HOST_FRAME - 100


class Heirs:
    """With `stays`, the table can still be handed over, but no will is made."""

    def __init__(self, room: Room, attendance: Attendance, venue: Venue, *, stays: bool) -> None:
        self._room, self._attendance, self._venue, self._stays = room, attendance, venue, stays
        self._testator = Testator(self._send)
        self._volunteers: dict[str, Subscriber] = {}  # those connected, by their seat keys
        self._receipts = Receipts()  # only of what changed something: not of signals
        self._document: Plain = {}
        self._highest_vote = 0
        self.confirmed = -math.inf  # the heir that was lost last had all from before this time

    def hear(self, subscriber: Subscriber, message: Volunteer | Witness) -> None:
        member, room = subscriber.member, self._room
        if isinstance(message, Witness):
            self._testator.witnessed(member.key, message.epoch)
        elif not (subscriber.volunteered or member.name == room.host or self._venue.solo):
            subscriber.volunteered, self._volunteers[member.key] = True, subscriber
            self._testator.connected(member.key, Contact(member.address, message.port))
            if message.term < room.term + MAX_TERM_STEP:
                self._highest_vote = max(self._highest_vote, message.term)

    def lose(self, subscriber: Subscriber, *, on_purpose: bool = False) -> None:
        if self._volunteers.get(subscriber.member.key) is subscriber:
            del self._volunteers[subscriber.member.key]
            self.confirmed = subscriber.peer.confirmed
            self._testator.disconnected(subscriber.member.key, on_purpose=on_purpose)
        if on_purpose:
            self._room.laptops.pop(subscriber.member.name, None)

    def able(self) -> list[Subscriber]:
        """Those who could be handed the table. A guest on this machine is of no use to others."""
        remote = any(not is_loopback(one.address) for one in self._attendance.seating.people)
        return [
            one
            for one in self._volunteers.values()
            if not (remote and is_loopback(one.member.address))
        ]

    def review(self) -> None:
        room, testator = self._room, self._testator
        if self._stays:
            return
        able, wanted = [subscriber.member for subscriber in self.able()], dict[str, Member]()
        for member in sorted(room.seats, key=lambda one: one.key not in testator.heirs):
            absence = self._attendance.absences.of(member)
            if member in able or (
                member.key in testator.heirs and absence and not absence.given_up
            ):
                # One share to a machine. On loopback, all of them are the host's own anyway.
                wanted.setdefault(
                    member.key if is_loopback(member.address) else member.address, member
                )
        testator.review([member.key for member in wanted.values()])
        laptops = room.laptops | {member.name: member.address for member in self._members()}
        room.laptops = dict(list(laptops.items())[-MAX_LAPTOPS:])
        if self._highest_vote > room.term and testator.has_majority():
            room.term = self._highest_vote | 1  # an election has come to nothing

    def have_majority(self) -> bool:
        return bool(self._volunteers) and self._testator.has_majority()

    def addresses(self) -> list[Address]:
        """Where the table would be, since a new host takes the same port if it can."""
        hosts = dict.fromkeys(member.address for member in self._members())
        return [Address(host, self._venue.port) for host in hosts]

    def record(self, document: Plain, by: Receipt | None) -> tuple[Collection[Peer], bytes]:
        """Who must get which frame before they hear of this change."""
        changed, self._document = by and document != self._document, document
        if by and changed:
            self._receipts.add(by)
        sealer = self._testator.sealer
        if not sealer or not (sealed := sealer.seal(document, by, self.estate)):
            return (), b""
        if len(sealed.data) > _MAX_RECORD:
            sealer.start_over()
            return (), b""
        heirs = (self._volunteers.get(key) for key in self._testator.heirs)
        return {subscriber.peer for subscriber in heirs if subscriber}, frame(sealed)

    def estate(self, receipts: Receipts | None = None) -> Estate:
        seated = [member.name for member in self._room.seats]
        return Estate(self._venue, self._document, (receipts or self._receipts).of(seated))

    def _members(self) -> list[Member]:
        return [member for member in self._room.seats if member.key in self._testator.heirs]

    def _send(self, heir: str, will: Will) -> None:
        self._volunteers[heir].peer.send(frame(will))
