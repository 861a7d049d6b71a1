"""The people of a table through an evening: who is here, who plays, and who plays for whom."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from kortnet.engine.events import Event
from kortnet.engine.news import AboutSomeone, Away, Back, KeptWaiting, Left, StandingIn
from kortnet.engine.refusals import Refused
from kortnet.engine.spec import SomeSpec
from kortnet.engine.table_view import Person
from kortnet.games import GAMES
from kortnet.league.scoring import scorers
from kortnet.store.room import Member, Room
from kortnet.table.absences import Absence, Absences, Remedy
from kortnet.table.leadership import Leadership
from kortnet.table.seating import Seating
from kortnet.table.timeline import Timeline
from kortnet.wire.limits import MAX_WATCHERS

MAX_KNOWN = 200
_KEPT_REMEDIES: dict[str, Remedy] = {
    "wait": "wait",
    "bot": "bot by word",
    "bot by word": "bot by word",
}


class Participants:
    def __init__(self, room: Room, timeline: Timeline, on_change: Callable[[], None]) -> None:
        self.seating = Seating(room)
        self.absences = Absences(timeline, self._overdue, on_change)
        self.leadership = Leadership(room, self.seating, self.absences, self.tell)
        self.news: list[Event] = []
        self.seats_fixed = False  # from the first deal until the return to the lobby
        self._room, self._on_change = room, on_change
        for member in self.seating.people:  # of a resumed table: no bot without the leader's word
            self.absences.begin(member, "wait")

    def inherit(self, host: str, *, handed_over: bool) -> None:
        """The table has come to this machine from another, where the evening was in full swing."""
        room, former = self._room, self.seating.find(self._room.host or "")
        for member in self.seating.people:
            decided = room.absent.get(member.name, "")
            self.absences.begin(member, _KEPT_REMEDIES.get(decided, "bot soon"))
        if former and not handed_over:
            self.absences.begin(former, "bot by word")
        self.leadership.inherit(host, handed_over=handed_over)
        room.host = host

    def review(self) -> None:
        """Draw the conclusions from whatever has changed about the people."""
        room = self._room
        if not self.seats_fixed:
            self._arrange_lobby()
        self.leadership.review()
        absences = ((member.name, self.absences.of(member)) for member in room.seats)
        room.absent = {name: absence.remedy for name, absence in absences if absence}

    def arrive(self, member: Member, *, owner: bool) -> None:
        """Someone who has a place is here, for the first time or again."""
        with self._minding_the_room():
            if self.absences.of(member):
                self.absences.end(member)
                self.tell(Back, member)
        if owner:
            self._room.host = member.name
            self._room.leader = self._room.leader or member.name
        self.leadership.welcome(member)

    def lose(self, member: Member, *, on_purpose: bool) -> None:
        if on_purpose and not self.keeps_seat(member):
            self.forget(member)
            return
        self.absences.begin(member).given_up = on_purpose
        member.has_left = member.long_away = on_purpose
        self.tell(Away, member)

    def forget(self, member: Member) -> None:
        self.absences.end(member)
        self.seating.drop(member)
        self.remember_key(member)
        self.tell(Left, member)

    def remember_key(self, member: Member) -> None:
        room = self._room
        room.known = [*(key for key in room.known if key != member.key), member.key][-MAX_KNOWN:]

    def let_watch(self, member: Member) -> None:
        """At the limit, spectators who are away make room: the long absent first."""
        watchers = self._room.watchers
        too_many = max(0, len(watchers) + 1 - MAX_WATCHERS)
        away = sorted(filter(self.absences.of, watchers), key=lambda one: not one.long_away)
        if too_many > len(away):
            raise Refused("too_many_watchers", count=MAX_WATCHERS)
        for one in away[:too_many]:
            self.forget(one)
        self.seating.let_watch(member)

    def take_break(self, member: Member, *, on: bool) -> None:
        if on and not self.keeps_seat(member):
            raise Refused("no_match" if member in self._room.seats else "only_watching")
        if on != member.on_break:
            with self._minding_the_room():
                member.on_break = on
            self.tell(StandingIn if on else Back, member)

    def stand_in(self, member: Member, *, on: bool) -> None:
        """The leader's word."""
        absence = self.absences.of(member)
        if member.bot or not self.keeps_seat(member) or not (absence or on or member.on_break):
            raise Refused("not_away", who=member.name)
        if absence:
            absence.remedy, member.on_break = "bot by word" if on else "wait", False
            self.tell(StandingIn if on else KeptWaiting, member)
        else:
            self.take_break(member, on=on)

    def sit(self, member: Member, *, on: bool) -> None:
        if self.seats_fixed and on:
            people = [one for one in self.next_seats() if not one.bot]
            if member not in people and len(people) >= self.seating.capacity:
                raise Refused("table_full", count=len(people))
        elif not self.seats_fixed and on != (member in self._room.seats):
            (self.seating.seat if on else self.let_watch)(member)
        member.wants_seat, member.relieves = on, ""

    def next_seats(self) -> list[Member]:
        return self.seating.regrouped() if self.seats_fixed else self._room.seats

    def game_to_start(self) -> SomeSpec:
        """The game that can start now, or a refusal that says what is missing."""
        if not self._room.game:
            raise Refused("no_game_chosen")
        spec, seats = GAMES[self._room.game], self.next_seats()
        spec.check_size(len(seats))
        for member in () if self.seats_fixed else seats:
            if (absence := self.absences.of(member)) and not absence.given_up:
                raise Refused("someone_away", who=member.name)
        return spec

    def deal_in(self, member: Member) -> None:
        """What was decided about an absence held for one match. Time already waited counts."""
        if absence := self.absences.of(member):
            absence.remedy = "bot" if absence.overdue else "bot soon"
            if absence.overdue:
                self.tell(StandingIn, member)

    def back_to_lobby(self) -> None:
        self.seating.reseat(self.next_seats())
        self.seats_fixed = False
        for member in self.seating.people:
            if member.has_left:
                self.forget(member)
        self._arrange_lobby()

    def keeps_seat(self, member: Member) -> bool:
        return self.seats_fixed and member in self._room.seats

    def is_attending(self, member: Member | None) -> bool:
        return member is not None and self.absences.is_here(member) and not member.on_break

    def is_deserted(self) -> bool:
        """Spectators do not count: a television is always there."""
        return not any(self.is_attending(one) for one in self._room.seats if not one.bot)

    def is_stood_in_for(self, member: Member) -> bool:
        """In an empty room, bots stand in only on the word of a leader who is looking on."""
        remedy = absence.remedy if (absence := self.absences.of(member)) else None
        if not (self.seats_fixed and (member.on_break or remedy in ("bot", "bot by word"))):
            return False
        decided = member.on_break or remedy == "bot by word"
        return not self.is_deserted() or (decided and self.is_attending(self.leadership.leader))

    def stand_in_time(self, member: Member) -> float | None:
        absence = self.absences.of(member)
        comes = absence and absence.remedy == "bot soon" and not self.is_deserted()
        return absence.countdown.time if absence and comes else None

    def deputises(self, member: Member) -> bool:
        """Whether this player may move the evening on, since the leader is not there to."""
        leader = self.leadership.leader
        is_missed = leader is not None and not self.is_attending(leader)
        return is_missed and member in self._room.seats and self.is_attending(member)

    def person(self, member: Member) -> Person:
        absence = self.absences.of(member)
        return Person(
            member.name,
            connected=not absence,
            bot=member.bot,
            stand_in=self.is_stood_in_for(member),
            wants_seat=member.wants_seat and member in self._room.watchers,
            claim=absence.claim.address if absence and absence.claim else None,
            on_break=member.on_break,
            relieves=member.relieves or None,
            face=member.face,
            scores_for=self._scorer_of(member),
        )

    def tell(self, what: type[AboutSomeone], member: Member) -> None:
        self.news.append(what(member.name))

    def _scorer_of(self, member: Member) -> str | None:
        if not (member.bot and self.keeps_seat(member)):
            return None
        scorer = scorers(self._room)[self._room.seats.index(member)]
        return None if scorer is member else scorer.name

    @contextmanager
    def _minding_the_room(self) -> Iterator[None]:
        """When the first one is back, the others get their full time to follow."""
        was_deserted = self.is_deserted()
        yield
        if was_deserted and not self.is_deserted():
            self.absences.restart_countdowns()

    def _arrange_lobby(self) -> None:
        room, seating = self._room, self.seating
        for member in [one for one in room.seats if one.long_away]:
            seating.sit_out(member)
        for member in room.watchers.copy():
            member.on_break &= member.wants_seat
            if member.would_play and seating.has_room_for_a_person():
                seating.seat_again(member)
        seating.pairs.keep()

    def _overdue(self, member: Member, absence: Absence) -> None:
        if self.keeps_seat(member) and absence.remedy == "bot soon" and not self.is_deserted():
            absence.remedy = "bot"
            self.tell(StandingIn, member)
        self._on_change()
