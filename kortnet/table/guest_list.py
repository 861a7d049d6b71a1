"""Who is let in, and who is sent away."""

import hmac
from collections.abc import Callable, Sequence
from typing import NamedTuple

from kortnet.engine.news import Allowed, Claimed, Joined, Pardoned, Removed
from kortnet.engine.plaintext import folded, looks_like, name_key, tidy_name
from kortnet.engine.refusals import Refused
from kortnet.net.address import is_loopback
from kortnet.net.allowance import Allowances
from kortnet.store.room import Member, Removal, Room, key_digest
from kortnet.table.participants import Participants
from kortnet.wire.messages import Join

# Of newcomers from one address. Each is news to everyone, and a line in the journal.
ARRIVALS_PER_SECOND = 1
ARRIVALS_AT_ONCE = 100
MAX_BANS = 400
MAX_SPARE_KEYS = 8
MAX_REMOVALS = 20  # the latest can be undone


class Rekeying(NamedTuple):
    """What a browser's join does to its keys."""

    member: Member | None  # whose key the join's replaces
    spare: bytes
    spent: list[bytes]


def applicant(join: Join, address: str) -> Member:
    return Member(
        tidy_name(join.name),
        key=key_digest(join.key),
        account=key_digest(join.account or join.key),
        address=address,
        wants_seat=not join.watch,
        face=join.face,
        came_to_watch=join.watch,
    )


class GuestList:
    def __init__(self, room: Room, participants: Participants, now: Callable[[], float]) -> None:
        self._room, self._participants, self._now = room, participants, now
        self._seating, self._absences = participants.seating, participants.absences
        self._arrivals = Allowances(ARRIVALS_PER_SECOND, ARRIVALS_AT_ONCE)

    def recognise(self, newcomer: Member, *, owner: bool) -> Member | None:
        """The member whose join this is, under whatever name."""
        people, name = self._seating.people, folded(newcomer.name)
        by_key = [one for one in people if _same(one.key, newcomer.key)]
        # A terminal that is started under another of their names has another key.
        renamed = [
            one for one in people if one.former_names and _same(one.account, newcomer.account)
        ]
        by_name = [one for one in renamed if name == folded(one.name)]
        by_former_name = [one for one in renamed if name in one.former_names]
        # The owner's machine has every hand, so it needs no key.
        away = [one for one in people if owner and self._absences.of(one)]
        by_right = [one for one in away if name == folded(one.name)]
        return next(iter(by_key + by_name + by_former_name + by_right), None)

    def rekeying(
        self, name: str, key: bytes, upcoming: Sequence[bytes], former: Sequence[bytes]
    ) -> Rekeying:
        """For a browser with these keys of its own, and the `former` from a link that it opened.

        A link counts only for a browser without a place here, and never makes a newcomer.
        """
        member = self._holder_of_key([key, *upcoming]) or self._holder_of_key(former)
        if member and member.key == key_digest(key) and key not in former:
            member = None
        if former and not member:
            is_removed = any(f"key {key_digest(one)}" in self._room.banned for one in former)
            raise Refused("removed") if is_removed else Refused("seat_needs_key", who=name)
        return Rekeying(member, upcoming[1 if member else 0], [key, *former])

    def keep_spare(self, member: Member, rekeying: Rekeying) -> None:
        spare = key_digest(rekeying.spare)
        dropped = {spare, member.key, *map(key_digest, rekeying.spent)}
        others = [one for one in member.spare_keys if one not in dropped]
        member.spare_keys = [*others, spare][-MAX_SPARE_KEYS:]

    def take_back(self, member: Member, join: Join, address: str, *, owner: bool) -> None:
        """Their choices stand, unless a terminal is started anew with another wish than before."""
        participants = self._participants
        new_wish = not (join.again or join.keep_place) and join.watch != member.came_to_watch
        is_playing = participants.keeps_seat(member) or (
            member in self._room.seats and self._absences.is_here(member)
        )
        is_hosts_own = member.name == self._room.host and not owner
        if is_hosts_own or (new_wish and join.watch and is_playing):
            raise Refused("name_taken", who=member.name)  # a second window on their account
        if new_wish:
            if join.watch:
                participants.sit(member, on=False)
            member.came_to_watch, member.wants_seat = join.watch, not join.watch
        member.address = address
        participants.arrive(member, owner=owner)

    def take_in(self, newcomer: Member, *, owner: bool, knows_password: bool) -> None:
        if not owner:
            self._check_stranger(newcomer, knows_password=knows_password)
        if holder := self.holder_of(newcomer.name):
            raise Refused("name_taken", who=holder.name)
        self._place(newcomer, owner=owner)
        self.free_name(newcomer.name)
        self._seating.give_face(newcomer)
        self._participants.tell(Joined, newcomer)
        self._participants.arrive(newcomer, owner=owner)

    def change_key(self, member: Member, to: Member) -> None:
        if member.key != to.key:
            if self._room.lead_owed_to == member.key:
                self._room.lead_owed_to = to.key
            member.key, member.account = to.key, to.account

    def holder_of(self, name: str, apart_from: Member | None = None) -> Member | None:
        """Who keeps others from taking this name."""
        holders = (one for one in self._lookalikes(name) if not self._gives_up_name(one))
        return next((one for one in holders if one is not apart_from), None)

    def free_name(self, name: str) -> None:
        for member in filter(self._gives_up_name, self._lookalikes(name)):
            self._participants.forget(member)

    def is_reserved(self, name: str) -> bool:
        """For someone who was removed, or for a host who has left the table running."""
        room = self._room
        is_hosts = folded(name) == folded(room.host or "") and not self._seating.find(name)
        return is_hosts or _name_mark(name) in room.banned

    def remove(self, member: Member) -> None:
        room, seating = self._room, self._seating
        if member.name == room.leader:
            raise Refused("not_yourself")
        if member.name == room.host:
            raise Refused("not_the_table_holder", who=member.name)
        if member.bot and self._participants.seats_fixed:
            raise Refused("lobby_only")
        removal = Removal(member, self._own_marks(member), room.match)
        if self._participants.keeps_seat(member):
            removal.bot = (bot := seating.new_bot()).name
            seating.replace(member, bot)
        if not member.bot:
            room.banned = (room.banned + removal.marks)[-MAX_BANS:]
            room.removals = [*room.removals, removal][-MAX_REMOVALS:]
        self._absences.end(member)
        seating.drop(member)
        self._participants.tell(Removed, member)

    def allow(self, name: str, *, on: bool) -> None:
        removals = [
            one for one in self._room.removals if name_key(one.member.name) == name_key(name)
        ]
        if on and removals:
            self._pardon(removals[-1])
            return
        member = self._seating.named(name)
        if not (absence := self._absences.of(member)) or not absence.claim:
            raise Refused("no_claim", who=member.name)
        if on:
            self.change_key(member, absence.claim)
            member.spare_keys = []
            self._participants.tell(Allowed, member)
        absence.claim = None

    def _pardon(self, removal: Removal) -> None:
        """They are away, with all their choices. In the same match, the bot only stands in."""
        room, member = self._room, removal.member
        room.removals.remove(removal)
        room.banned = [mark for mark in room.banned if mark not in removal.marks]
        self._participants.remember_key(member)
        self._participants.tell(Pardoned, member)
        if self._lookalikes(member.name):
            return
        member.pardoned = True
        if removal.match != room.match or not self._participants.seats_fixed:
            member.relieves = ""
        bot = self._seating.find(removal.bot) if removal.match == room.match else None
        if bot and bot.bot and self._participants.keeps_seat(bot):
            self._seating.replace(bot, member)
        else:
            try:
                self._participants.let_watch(member)
            except Refused:
                return  # they may still come as a newcomer
            member.long_away = True  # no seat is kept for someone who may have gone home
        self._absences.begin(member, "bot")

    def _holder_of_key(self, keys: Sequence[bytes]) -> Member | None:
        digests = list(map(key_digest, keys))
        for member in self._seating.people:
            if any(_same(own, one) for own in (member.key, *member.spare_keys) for one in digests):
                return member
        return None

    def _lookalikes(self, name: str) -> list[Member]:
        everyone = self._seating.everyone
        return [
            one
            for one in everyone
            if folded(one.name) == folded(name) or looks_like(one.name, name)
        ]

    def _gives_up_name(self, member: Member) -> bool:
        """Whoever asks for it may well be the same person, on a phone that has lost its key."""
        return member.long_away and member in self._room.watchers and member.name != self._room.host

    def _check_stranger(self, newcomer: Member, *, knows_password: bool) -> None:
        room, twin = self._room, self._seating.find(newcomer.name)
        if any(mark in room.banned for mark in _marks(newcomer)):
            raise Refused("removed")
        if not knows_password:
            raise Refused("password_needed")
        if not self._arrivals.of(newcomer.address).permits(self._now()):
            raise Refused("too_many_joins")
        if twin and twin in room.seats and (absence := self._absences.of(twin)):
            if not absence.claim:  # the leader must get the one that they were shown
                absence.claim = newcomer
                self._participants.tell(Claimed, twin)
            raise Refused("seat_needs_key", who=twin.name)
        if room.locked and newcomer.key not in room.known:
            raise Refused("table_locked")

    def _place(self, member: Member, *, owner: bool) -> None:
        room, seating = self._room, self._seating
        if self._participants.seats_fixed:
            self._participants.let_watch(member)
            return
        if owner and len(room.seats) >= seating.capacity and all(one.bot for one in room.seats):
            member.wants_seat = False  # they have asked for a table of bots to watch
        (seating.seat if member.wants_seat else self._participants.let_watch)(member)

    def _own_marks(self, member: Member) -> list[str]:
        """Name, keys and address, except for what they share with someone who stays."""
        others = (one for one in self._seating.everyone if one is not member and not one.long_away)
        shared = {mark for other in others for mark in _marks(other)}
        return [mark for mark in _marks(member) if mark not in shared]


def _same(digest: str, other: str) -> bool:
    return hmac.compare_digest(digest.encode(), other.encode())


def _name_mark(name: str) -> str:
    return f"name {folded(name)}"


def _marks(member: Member) -> list[str]:
    marks = [_name_mark(member.name), f"key {member.key}", f"account {member.account}"]
    return marks if is_loopback(member.address) else [*marks, f"address {member.address}"]
