"""People coming and going, whichever table they are at."""

from kortnet.engine.news import Away, Left
from kortnet.engine.refusals import Refused
from kortnet.room.layout import Layout
from kortnet.room.leadership import Leadership
from kortnet.store.room import Member
from kortnet.table.absences import Remedy
from kortnet.table.surroundings import Surroundings
from kortnet.wire.limits import MAX_PEOPLE

MAX_KNOWN = 200
_KEPT_REMEDIES: dict[str, Remedy] = {
    "wait": "wait",
    "bot": "bot by word",
    "bot by word": "bot by word",
}


class People:
    def __init__(self, layout: Layout, around: Surroundings) -> None:
        self.leadership = Leadership(around.room, around.absences, around.news)
        self._layout, self._room = layout, around.room
        self._absences, self._news = around.absences, around.news
        for member in self._room.people:  # of a resumed room: no bot without the leader's word
            self._absences.begin(member, "wait")

    def named(self, name: str) -> Member:
        if member := self._room.person(name):
            return member
        raise Refused("no_such_person", text=name)

    def inherit(self, host: str, *, handed_over: bool) -> None:
        """The room has come to this machine from another, where the evening was in full swing."""
        room, former = self._room, self._room.person(self._room.host)
        decided = {name: remedy for table in room.tables for name, remedy in table.absent.items()}
        for member in room.people:
            self._absences.begin(
                member, _KEPT_REMEDIES.get(decided.get(member.name, ""), "bot soon")
            )
        if former and not handed_over:
            self._absences.begin(former, "bot by word")
        self.leadership.inherit(host, handed_over=handed_over)
        room.host = host

    def arrive(self, member: Member, *, owner: bool) -> None:
        """Someone who has a place is here, for the first time or again."""
        self._layout.of(member).attendance.come_back(member)
        if owner:
            self._room.host = member.name
            self._room.leader = self._room.leader or member.name
        self.leadership.welcome(member)

    def lose(self, member: Member, *, on_purpose: bool) -> None:
        if on_purpose and not self.keeps_seat(member):
            self.forget(member)
            return
        self._absences.begin(member).given_up = on_purpose
        member.has_left = member.long_away = on_purpose
        self._news.about(Away, member)

    def forget_those_who_left(self) -> None:
        """Their seats were theirs until the match was over."""
        for member in self._room.people:
            if member.has_left and not self.keeps_seat(member):
                self.forget(member)

    def forget(self, member: Member) -> None:
        self._news.about(Left, member)
        self._absences.end(member)
        self._layout.of(member).seating.drop(member)
        self.remember_key(member)

    def remember_key(self, member: Member) -> None:
        room = self._room
        room.known = [*(key for key in room.known if key != member.key), member.key][-MAX_KNOWN:]

    def make_room(self) -> None:
        """At the limit, watchers who are away make room, unless they may be back for their seat."""
        too_many = max(0, len(self._room.people) + 1 - MAX_PEOPLE)
        watchers = (one for table in self._room.tables for one in table.watchers)
        away = [one for one in watchers if self._absences.of(one) and not one.would_play]
        if too_many > len(away):
            raise Refused("room_full", count=MAX_PEOPLE)
        for member in sorted(away, key=lambda one: not one.long_away)[:too_many]:
            self.forget(member)

    def keeps_seat(self, member: Member) -> bool:
        return self._layout.of(member).seating.keeps_seat(member)

    def deputises(self, member: Member) -> bool:
        """Whether this player may move the evening on, since the leader is not there to."""
        leader, is_attending = self.leadership.leader, self._absences.is_attending
        plays = member in self._layout.of(member).state.seats or (
            self._room.tournament is not None and member.wants_seat
        )
        return leader is not None and not is_attending(leader) and plays and is_attending(member)
