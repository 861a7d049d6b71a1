"""The people of a table through an evening: arriving, leaving, being away, and who leads."""

from collections.abc import Callable

from kortnet.host.absences import Absences
from kortnet.host.agenda import Agenda
from kortnet.host.roster import Roster, holds_key_of
from kortnet.net.allowance import Allowances
from kortnet.rules.game import Level
from kortnet.rules.outcomes import Event, Refused
from kortnet.store.room import Member, Room
from kortnet.wire.limits import MAX_WATCHERS
from kortnet.wire.view import Person

# Of newcomers from one address. Each is news to everyone, and a line in the journal.
ARRIVALS_PER_SECOND = 1
ARRIVALS_AT_ONCE = 100


class Company:
    def __init__(self, room: Room, agenda: Agenda, on_change: Callable[[], None]) -> None:
        self.roster = Roster(room)
        self.absences = Absences(agenda, self._overdue)
        self.news: list[Event] = []
        self.seats_fixed = False  # from the first deal until the return to the lobby
        self._room, self._on_change = room, on_change
        self._now, self._arrivals = agenda.now, Allowances(ARRIVALS_PER_SECOND, ARRIVALS_AT_ONCE)
        if room.hosted:
            room.leader = None
        for member in self.roster.everyone:
            if not member.bot:
                self.absences.begin(member)

    def admit(self, newcomer: Member, *, owner: bool, knows_password: bool, again: bool) -> Member:
        """The member that a newcomer is or becomes."""
        was_deserted = self._is_deserted()
        member = self.roster.find(newcomer.name)
        if member and holds_key_of(newcomer, member):
            self._take_back(member, newcomer, owner=owner, again=again)
        else:
            if not owner:
                self._check_stranger(newcomer, member, knows_password=knows_password)
            if member:
                raise Refused("name_taken", who=member.name)
            member = newcomer
            self._place(member, owner=owner)
            self.tell("joined", member)
        if was_deserted:
            self.absences.restart_countdowns()
        if owner:
            self._room.leader = member.name
        self._find_leader()
        return member

    def lose(self, member: Member, *, on_purpose: bool) -> None:
        if on_purpose and not self._keeps_seat(member):
            self._forget(member)
        else:
            self.absences.begin(member)
            self.tell("away", member)
            self._find_leader(gone=member if on_purpose else None)
            if self._is_deserted():  # bots must not play the match out with nobody there
                self.absences.restart_countdowns()

    def remove(self, member: Member) -> None:
        if member.name == self._room.leader:
            raise Refused("not_yourself")
        if member.bot and self.seats_fixed:
            raise Refused("lobby_only")
        if not member.bot:
            self.roster.ban(member)
        self.absences.end(member)
        if self.seats_fixed and (seat := self.roster.seat_of(member)) is not None:
            self._room.seats[seat] = self.roster.new_bot()
        self.roster.drop(member)
        self.tell("removed", member)

    def stand_in(self, member: Member, *, on: bool) -> None:
        if self.absences.is_here(member) or not self._keeps_seat(member):
            raise Refused("not_away", who=member.name)
        self.absences.decide(member, stand_in=on)
        self.tell("stand_in" if on else "kept_waiting", member)

    def allow(self, member: Member) -> None:
        absence = self.absences.of(member)
        if not absence or not absence.claim:
            raise Refused("no_claim", who=member.name)
        member.key, member.account = absence.claim.key, absence.claim.account
        absence.claim = None
        self.tell("allowed", member)

    def sit(self, member: Member, *, on: bool) -> None:
        if not self.seats_fixed and on != (member in self._room.seats):
            (self.roster.seat if on else self.roster.let_watch)(member)
        member.wants_seat = on

    def next_seats(self) -> list[Member]:
        if self.seats_fixed:
            return self.roster.regrouped(self.absences.is_here)
        return self._room.seats

    def back_to_lobby(self) -> None:
        self.roster.reseat(self.next_seats())
        self.seats_fixed = False
        self.absences.restart_countdowns()

    def played_by_bots(self) -> dict[int, Level]:
        levels = {}
        for seat, member in enumerate(self._room.seats):
            absence = self.absences.of(member)
            if member.bot or (absence and absence.stand_in):
                levels[seat] = member.bot or self._room.level
        return levels

    def person(self, member: Member) -> Person:
        absence = self.absences.of(member)
        return Person(
            member.name,
            connected=not absence,
            bot=member.bot,
            stand_in=bool(absence and absence.stand_in),
            wants_seat=member.wants_seat and member in self._room.watchers,
            claim=absence.claim.address if absence and absence.claim else None,
        )

    def tell(self, name: str, member: Member) -> None:
        self.news.append(Event(name, who=member.name))

    def _take_back(self, member: Member, newcomer: Member, *, owner: bool, again: bool) -> None:
        is_hosts_own = self._room.hosted and member.name == self._room.leader and not owner
        only_came_to_watch = member in self._room.seats and not (newcomer.wants_seat or again)
        if is_hosts_own or only_came_to_watch:
            raise Refused("name_taken", who=member.name)
        if member in self._room.watchers and not again:
            self.sit(member, on=newcomer.wants_seat)
        member.address = newcomer.address
        if self.absences.of(member):
            self.absences.end(member)
            self.tell("back", member)

    def _check_stranger(self, newcomer: Member, twin: Member | None, knows_password: bool) -> None:
        if self.roster.is_banned(newcomer):
            raise Refused("removed")
        if not knows_password:
            raise Refused("password_needed")
        if not self._arrivals.of(newcomer.address).permits(self._now()):
            raise Refused("too_many_joins")
        if twin and twin in self._room.seats and (absence := self.absences.of(twin)):
            absence.claim = newcomer
            self.tell("claimed", twin)
            raise Refused("seat_needs_key", who=twin.name)
        if self._room.locked:
            raise Refused("table_locked")

    def _place(self, member: Member, *, owner: bool) -> None:
        room = self._room
        only_bots = len(room.seats) >= self.roster.capacity and all(one.bot for one in room.seats)
        if member.wants_seat and not (self.seats_fixed or (owner and only_bots)):
            bots = [one for one in room.seats if one.bot]
            if bots and not room.size and len(room.seats) >= self.roster.capacity:
                self.roster.drop(bots[-1])
            self.roster.seat(member)
            return
        gone = [one for one in room.watchers if self.absences.of(one)]
        if gone and len(room.watchers) >= MAX_WATCHERS:
            self._forget(gone[0])
        self.roster.let_watch(member)

    def _overdue(self, member: Member) -> None:
        if not self._keeps_seat(member):
            self._forget(member)
        elif not self._is_deserted():
            self.stand_in(member, on=True)
            self._find_leader()
        self._on_change()

    def _forget(self, member: Member) -> None:
        self.absences.end(member)
        self.roster.drop(member)
        self.tell("left", member)
        self._find_leader()

    def _keeps_seat(self, member: Member) -> bool:
        return self.seats_fixed and member in self._room.seats

    def _is_deserted(self) -> bool:
        return not any(self.absences.is_here(one) for one in self.roster.everyone if not one.bot)

    def _find_leader(self, gone: Member | None = None) -> None:
        """At a headless table, the lead passes on when its holder leaves or is given up on."""
        leader = self.roster.find(self._room.leader or "")
        absence = self.absences.of(leader) if leader else None
        if self._room.hosted or (
            leader and leader is not gone and not (absence and absence.stand_in)
        ):
            return
        able = [
            one
            for one in self.roster.everyone
            if not one.bot and one.wants_seat and self.absences.is_here(one)
        ]
        if able or not leader:
            self._room.leader = able[0].name if able else None
