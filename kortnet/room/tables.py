"""The room's tables, and who is at which."""

import math
from collections.abc import Callable, Sequence
from copy import deepcopy

from kortnet.engine.news import Queued
from kortnet.engine.seats import MAX_TABLES
from kortnet.room.context import Context
from kortnet.room.draw import evenly, sides_at_a_table, sides_of
from kortnet.room.seating import Seating
from kortnet.table.state import Member, TableState
from kortnet.table.table import Table

Sides = Sequence[Sequence[Member]]  # the players, or the pairs, of one table


class Tables:
    def __init__(self, context: Context, settle: Callable[[Table], None]) -> None:
        self.all: list[Table] = []
        self._context, self._room, self._settle = context, context.room, settle
        self._seatings: list[Seating] = []
        for state in self._room.tables:
            self._open_table(state)

    @property
    def in_play(self) -> bool:
        return any(table.in_play for table in self.all)

    def of(self, member: Member) -> Table:
        state = self._room.table_of(member)
        return next(table for table in self.all if table.state is state)

    def numbered(self, number: int) -> Table:
        return self.all[number - 1]

    def seating(self, table: Table) -> Seating:
        return self._seatings[table.number - 1]

    def keeps_seat(self, member: Member) -> bool:
        return self.of(member).keeps_seat(member)

    def drop(self, member: Member) -> None:
        self.seating(self.of(member)).drop(member)

    def table_for(self, newcomer: Member) -> Table:
        """Where they get to play soonest."""

        def wait(table: Table) -> tuple[bool, bool, bool, int]:
            people = sum(one.would_play and not one.bot for one in table.state.members)
            return people >= self.seating(table).capacity, not people, table.in_play, people

        return min(self.all, key=wait) if newcomer.wants_seat else self.all[0]

    def take_in(self, member: Member, table: Table) -> None:
        self.seating(table).take_in(member)
        self.tell_if_queued(member, table)

    def tell_if_queued(self, member: Member, table: Table) -> None:
        if place := self.seating(table).place_in_queue(member):
            self._context.news.add(Queued(member.name, place), table.state)

    def move(self, member: Member, number: int) -> None:
        """Whoever goes to a full table has come to watch, and pushes nobody out."""
        here, there = self.of(member), self.numbered(number)
        if here is there:
            return
        if here.keeps_seat(member):
            name_only = Member(member.name, face=member.face, presence="elsewhere", intent="watch")
            self.seating(here).replace(member, name_only)
        self.seating(here).drop(member)
        member.relieves = ""
        seating = self.seating(there)
        own = (one for one in there.state.seats if one.name == member.name and not one.bot)
        left_behind = next(own, None)
        has_seat = left_behind or self._room.tournament or seating.has_seat_for_next_match()
        member.wish("find a seat" if has_seat else "visit")
        if left_behind:
            seating.replace(left_behind, member)
        else:
            self.take_in(member, there)

    def split(self, count: int | None, like: TableState) -> None:
        """Into so many in all, as far as there are people. Tables in play are left alone."""
        busy = [table for table in self.all if table.in_play]
        playing = {member for table in busy for member in table.state.seats}
        free = [one for one in self._room.people if one.would_play and one not in playing]
        sides = sides_of(free, like.game)
        wanted = math.ceil(len(sides) / sides_at_a_table(like.game))
        if count is not None:
            wanted = min(count - len(busy), len(sides))
        wanted = max(1, min(wanted, MAX_TABLES - len(busy)))
        if busy or wanted > 1 or len(self.all) > 1:
            self.seat_anew(evenly(sides, wanted), like)

    def seat_anew(self, groups: Sequence[Sides], like: TableState) -> list[Table]:
        """Each group at a table of its own, among those that are not playing. Returns these."""
        idle = [table for table in self.all if not table.in_play]
        choices = like.game, like.rules, like.level
        were_at = {member: table for table in idle for member in _cleared(table)}
        placed = {member for sides in groups for side in sides for member in side}
        for member in placed:
            member.relieves = ""
            member.wish("find a seat")
        for table in self.all:
            table.state.watchers = [one for one in table.state.watchers if one not in placed]
        used, matches = idle[: len(groups)], self._room.matches
        for _ in groups[len(used) :]:
            self._room.tables.append(state := TableState())
            used.append(self._open_table(state))
        while self.all[1:] and self.all[-1] in idle and self.all[-1] not in used:
            del self.all[-1], self._seatings[-1], self._room.tables[-1]
        for member, table in were_at.items():
            if member not in placed:
                self.seating(table if table in self.all else self.all[0]).let_watch(member)
        for table in self.all:
            if not table.in_play:  # so that the numbers go on rising, for everyone
                table.state.match, table.state.match_id = matches, None
        for table, sides in zip(used, groups, strict=True):
            table.state.game, table.state.rules, table.state.level = deepcopy(choices)
            if sides:
                self.seating(table).seat_sides(sides)
        return used

    def _open_table(self, state: TableState) -> Table:
        context, number = self._context, len(self.all) + 1
        table = Table(
            number, state, context.timeline, self._room.pace, self._settle, context.on_failure
        )
        self.all.append(table)
        self._seatings.append(Seating(self._room, state, lambda: table.match is not None))
        return table


def _cleared(table: Table) -> list[Member]:
    """Its people, who are sent away to be seated anew."""
    state, people = table.state, [one for one in table.state.members if not one.bot]
    table.set_game(None)
    state.seats, state.watchers, state.size = [], [], None
    return people
