"""Who is let in, and who is sent away."""

import hmac
from collections.abc import Sequence
from typing import NamedTuple

from kortnet.engine.news import Allowed, Claimed, Joined, Pardoned, Removed
from kortnet.engine.plaintext import folded, looks_like, name_key, tidy_name
from kortnet.engine.refusals import Refused
from kortnet.net.address import is_loopback
from kortnet.net.allowance import Allowances
from kortnet.room.attendance import Attendance
from kortnet.room.context import Context
from kortnet.room.pairs import pair_up
from kortnet.room.people import People
from kortnet.room.state import Removal
from kortnet.room.tables import Tables
from kortnet.store.access import key_digest
from kortnet.table.state import Member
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
        intent="watch" if join.watch else "play",
        face=join.face,
        came_to_watch=join.watch,
        is_television=join.television,
    )


class GuestList:
    def __init__(
        self, tables: Tables, people: People, attendance: Attendance, context: Context
    ) -> None:
        self.claims: dict[Member, Member] = {}  # who first asked for that seat, without its key
        self._tables, self._people, self._attendance = tables, people, attendance
        self._room, self._news, self._now = context.room, context.news, context.timeline.now
        self._arrivals = Allowances(ARRIVALS_PER_SECOND, ARRIVALS_AT_ONCE)

    def recognise(self, newcomer: Member, *, owner: bool) -> Member | None:
        """The member whose join this is, under whatever name."""
        people, name = self._room.people, folded(newcomer.name)
        by_key = [one for one in people if _same(one.key, newcomer.key)]
        # A terminal that is started under another of their names has another key.
        renamed = [
            one for one in people if one.former_names and _same(one.account, newcomer.account)
        ]
        by_name = [one for one in renamed if name == folded(one.name)]
        by_former_name = [one for one in renamed if name in one.former_names]
        # The owner's machine has every hand, so it needs no key.
        away = [one for one in people if owner and not one.is_here]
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
        table = self._tables.of(member)
        new_wish = not (join.again or join.keep_place) and join.watch != member.came_to_watch
        is_playing = table.keeps_seat(member) or (member in table.state.seats and member.is_here)
        is_hosts_own = member.name == self._room.host and not owner
        if is_hosts_own or (new_wish and join.watch and is_playing):
            raise Refused("name_taken", who=member.name)  # a second window on their account
        if new_wish:
            self._tables.seating(table).sit(member, on=not join.watch)
            member.came_to_watch = join.watch
        member.address = address
        self.claims.pop(member, None)
        self._arrive(member, owner=owner)

    def take_in(self, newcomer: Member, *, owner: bool, knows_password: bool) -> None:
        if not owner:
            self._check_stranger(newcomer, knows_password=knows_password)
        if holder := self.holder_of(newcomer.name):
            raise Refused("name_taken", who=holder.name)
        self.free_name(newcomer.name)
        self._people.make_room()
        table = self._tables.table_for(newcomer)
        seats, seating = table.state.seats, self._tables.seating(table)
        if owner and len(seats) >= seating.capacity and all(one.bot for one in seats):
            newcomer.wish("watch")  # they have asked for a table of bots to watch
        for one in self._room.people:  # they may be back, after leaving
            if name_key(one.partner) == name_key(newcomer.name) and not newcomer.partner:
                pair_up(one, newcomer)
        newcomer.handicap = self._room.handicaps_due.pop(name_key(newcomer.name), 0)
        self._news.add(Joined(newcomer.name), table.state)
        self._tables.take_in(newcomer, table)
        seating.give_face(newcomer)
        self._arrive(newcomer, owner=owner)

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
            self._people.forget(member)

    def is_reserved(self, name: str) -> bool:
        """For someone who was removed, or for a host who has left the table running."""
        room = self._room
        is_hosts = folded(name) == folded(room.host or "") and not self._room.person(name)
        return is_hosts or _name_mark(name) in room.banned

    def remove(self, member: Member) -> None:
        room, table = self._room, self._tables.of(member)
        seating = self._tables.seating(table)
        removal = Removal(member, self._own_marks(member), table.state.match)
        self._news.about(Removed, member)
        if table.keeps_seat(member):
            removal.bot = (bot := seating.new_bot()).name
            seating.replace(member, bot)
        room.banned = (room.banned + removal.marks)[-MAX_BANS:]
        room.removals = [*room.removals, removal][-MAX_REMOVALS:]
        self.claims.pop(member, None)
        self._attendance.send_away(member)
        seating.drop(member)

    def allow(self, name: str, *, on: bool) -> None:
        removals = [
            one for one in self._room.removals if name_key(one.member.name) == name_key(name)
        ]
        if on and removals:
            self._pardon(removals[-1])
            return
        member = self._people.named(name)
        claimant = self.claims.pop(member)
        if on:
            self.change_key(member, claimant)
            member.spare_keys = []
            self._news.about(Allowed, member)

    def _arrive(self, member: Member, *, owner: bool) -> None:
        """Whoever has found a place of their own asks for nobody else's."""
        people, own = self._room.people, set(_marks(member)[1:])
        self.claims = {
            holder: claimant
            for holder, claimant in self.claims.items()
            if holder in people and own.isdisjoint(_marks(claimant))
        }
        self._people.arrive(member, owner=owner)

    def _pardon(self, removal: Removal) -> None:
        """They are away, with all their choices. In the same match, the bot only stands in."""
        room, member = self._room, removal.member
        room.removals.remove(removal)
        room.banned = [mark for mark in room.banned if mark not in removal.marks]
        self._people.remember_key(member)
        self._news.add(Pardoned(member.name))
        if self._lookalikes(member.name):
            return
        try:
            self._people.make_room()
        except Refused:
            return  # they may still come as a newcomer
        same = [one for one in self._tables.all if one.match and one.state.match == removal.match]
        table = same[0] if same else self._tables.table_for(member)
        member.pardoned, member.relieves = True, member.relieves if same else ""
        seating = self._tables.seating(table)
        if same and (bot := seating.find(removal.bot)) and bot.bot:
            seating.replace(bot, member)
        else:
            seating.let_watch(member)
        self._attendance.pardon(member)

    def _holder_of_key(self, keys: Sequence[bytes]) -> Member | None:
        digests = list(map(key_digest, keys))
        for member in self._room.people:
            if any(_same(own, one) for own in (member.key, *member.spare_keys) for one in digests):
                return member
        return None

    def _lookalikes(self, name: str) -> list[Member]:
        return [one for one in self._room.members if looks_like(one.name, name)]

    def _gives_up_name(self, member: Member) -> bool:
        """Whoever asks for it may well be the same person, on a phone that has lost its key."""
        return (
            member.has_gone_home and not self._is_seated(member) and member.name != self._room.host
        )

    def _is_seated(self, member: Member) -> bool:
        return member in self._tables.of(member).state.seats

    def _check_stranger(self, newcomer: Member, *, knows_password: bool) -> None:
        room, twin = self._room, self._room.person(newcomer.name)
        if any(mark in room.banned for mark in _marks(newcomer)):
            raise Refused("removed")
        if not knows_password:
            raise Refused("password_needed")
        if not self._arrivals.of(newcomer.address).permits(self._now()):
            raise Refused("too_many_joins")
        if twin and self._is_seated(twin) and not twin.is_here:
            if twin not in self.claims:  # the leader must get the one that they were shown
                self.claims[twin] = newcomer
                self._news.about(Claimed, twin)
            raise Refused("seat_needs_key", who=twin.name)
        if room.locked and newcomer.key not in room.known:
            raise Refused("table_locked")

    def _own_marks(self, member: Member) -> list[str]:
        """Name, keys and address, except for what they share with someone who stays."""
        others = (one for one in self._room.members if one is not member and not one.has_gone_home)
        shared = {mark for other in others for mark in _marks(other)}
        return [mark for mark in _marks(member) if mark not in shared]


def _same(digest: str, other: str) -> bool:
    return hmac.compare_digest(digest.encode(), other.encode())


def _name_mark(name: str) -> str:
    return f"name {folded(name)}"


def _marks(member: Member) -> list[str]:
    marks = [_name_mark(member.name), f"key {member.key}", f"account {member.account}"]
    return marks if is_loopback(member.address) else [*marks, f"address {member.address}"]
