"""People coming and going, whichever table they are at."""

from kortnet.engine.news import Away, Left
from kortnet.engine.refusals import Refused
from kortnet.room.attendance import Attendance
from kortnet.room.context import Context
from kortnet.room.leadership import Leadership
from kortnet.room.tables import Tables
from kortnet.table.state import Member
from kortnet.wire.limits import MAX_PEOPLE

MAX_KNOWN = 200


class People:
    def __init__(self, tables: Tables, attendance: Attendance, context: Context) -> None:
        self.leadership = Leadership(context.room, context.news)
        self._tables, self._attendance = tables, attendance
        self._room, self._news = context.room, context.news

    def named(self, name: str) -> Member:
        if member := self._room.person(name):
            return member
        raise Refused("no_such_person", text=name)

    def inherit(self, host: str, *, handed_over: bool) -> None:
        """The room has come to this machine from another, where the evening was in full swing."""
        if (former := self._room.person(self._room.host)) and not handed_over:
            self._attendance.give_up_on(former)
        self.leadership.inherit(host, handed_over=handed_over)
        self._room.host = host

    def arrive(self, member: Member, *, owner: bool) -> None:
        """Someone who has a place is here, for the first time or again."""
        self._attendance.come_back(member)
        if owner:
            self._room.host = member.name
            self._room.leader = self._room.leader or member.name

    def lose(self, member: Member, *, on_purpose: bool) -> None:
        if on_purpose and not self._tables.keeps_seat(member):
            self.forget(member)
        else:
            self._attendance.lose(member, on_purpose=on_purpose)
            self._news.about(Away, member)

    def forget_those_who_left(self) -> None:
        """Their seats were theirs until the match was over."""
        for member in self._room.people:
            if member.presence == "left" and not self._tables.keeps_seat(member):
                self.forget(member)

    def forget(self, member: Member) -> None:
        self._news.about(Left, member)
        self._attendance.send_away(member)
        self._tables.drop(member)
        self.remember_key(member)

    def remember_key(self, member: Member) -> None:
        room = self._room
        room.known = [*(key for key in room.known if key != member.key), member.key][-MAX_KNOWN:]

    def make_room(self) -> None:
        """At the limit, watchers who are away make room, unless they may be back for their seat."""
        too_many = max(0, len(self._room.people) + 1 - MAX_PEOPLE)
        watchers = (one for table in self._room.tables for one in table.watchers)
        away = [one for one in watchers if not (one.is_here or one.would_play)]
        if too_many > len(away):
            raise Refused("room_full", count=MAX_PEOPLE)
        for member in sorted(away, key=lambda one: not one.has_gone_home)[:too_many]:
            self.forget(member)
