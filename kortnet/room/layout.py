"""The room's tables, and who is at which."""

import math
from collections.abc import Callable, Sequence
from copy import deepcopy

from kortnet.engine.news import Queued
from kortnet.engine.refusals import Refused
from kortnet.engine.seats import MAX_TABLES
from kortnet.room.draw import evenly, sides_at_a_table, sides_of
from kortnet.store.room import Member, TableState
from kortnet.table.surroundings import Surroundings
from kortnet.table.table import Table

Sides = Sequence[Sequence[Member]]  # the players, or the pairs, of one table


class Layout:
    def __init__(self, around: Surroundings, settle: Callable[[Table], None]) -> None:
        self._around, self._room, self._settle = around, around.room, settle
        self.tables = [
            Table(number, state, around, settle)
            for number, state in enumerate(around.room.tables, start=1)
        ]

    @property
    def in_play(self) -> bool:
        return any(table.in_play for table in self.tables)

    def of(self, member: Member) -> Table:
        state = self._room.table_of(member)
        return next(table for table in self.tables if table.state is state)

    def numbered(self, number: int) -> Table:
        if not 1 <= number <= len(self.tables):
            raise Refused("no_such_table", count=len(self.tables))
        return self.tables[number - 1]

    def table_for(self, newcomer: Member) -> Table:
        """Where they get to play soonest."""

        def wait(table: Table) -> tuple[bool, bool, bool, int]:
            people = sum(one.would_play and not one.bot for one in table.state.members)
            return people >= table.seating.capacity, not people, table.in_play, people

        return min(self.tables, key=wait) if newcomer.wants_seat else self.tables[0]

    def take_in(self, member: Member, table: Table) -> None:
        table.seating.take_in(member)
        self.tell_if_queued(member, table)

    def tell_if_queued(self, member: Member, table: Table) -> int:
        if place := table.seating.place_in_queue(member):
            self._around.news.add(Queued(member.name, place), table.state)
        return place

    def move(self, member: Member, number: int) -> None:
        here, there = self.of(member), self.numbered(number)
        if here is there:
            return
        if (seat := here.seating.seat_of(member)) is None:
            pass
        elif here.match and here.in_play and seat in here.match.game.contenders():
            raise Refused("still_playing")
        elif here.match:
            left = Member(member.name, face=member.face, wants_seat=False, elsewhere=True)
            here.seating.replace(member, left)
        elif self._room.tournament:
            raise Refused("tournament_seats")
        here.seating.drop(member)
        member.relieves, member.on_break = "", False
        own = (one for one in there.state.seats if one.elsewhere and one.name == member.name)
        if left_behind := next(own, None):
            there.seating.replace(left_behind, member)
        else:
            self.take_in(member, there)

    def split(self, count: int | None, like: TableState) -> None:
        """Tables that are playing are left alone, but for their queues."""
        if not (like.game or count):
            raise Refused("no_game_chosen")
        busy = [table for table in self.tables if table.in_play]
        playing = {member for table in busy for member in table.state.seats}
        free = [one for one in self._room.people if one.would_play and one not in playing]
        sides = sides_of(free, like.game)
        fewest = max(1, math.ceil(len(sides) / sides_at_a_table(like.game)))
        wanted = fewest if count is None else count - len(busy)
        if busy and (wanted < 1 or len(free) < 2):
            raise Refused("match_in_progress")
        if not 1 <= wanted <= (most := min(max(1, len(sides)), MAX_TABLES - len(busy))):
            raise Refused("too_many_tables", most=most + len(busy))
        if busy or wanted > 1 or len(self.tables) > 1:
            self.seat_anew(evenly(sides, wanted), like)

    def seat_anew(self, groups: Sequence[Sides], like: TableState) -> list[Table]:
        """Each group at a table of its own, among those that are not playing. Returns these."""
        idle = [table for table in self.tables if not table.in_play]
        choices = like.game, like.rules, like.level
        were_at = {member: table for table in idle for member in table.clear()}
        placed = {member for sides in groups for side in sides for member in side}
        for table in self.tables:
            table.state.watchers = [one for one in table.state.watchers if one not in placed]
        used, matches = idle[: len(groups)], self._room.matches
        used += [self._add_table() for _ in groups[len(used) :]]
        while self.tables[1:] and self.tables[-1] in idle and self.tables[-1] not in used:
            del self.tables[-1], self._room.tables[-1]
        for member, table in were_at.items():
            if member not in placed:
                (table if table in self.tables else self.tables[0]).seating.let_watch(member)
        for table in self.tables:
            if not table.in_play:  # so that the numbers go on rising, for everyone
                table.state.match, table.state.match_id = matches, None
        for table, sides in zip(used, groups, strict=True):
            table.state.game, table.state.rules, table.state.level = deepcopy(choices)
            if sides:
                table.seating.seat_sides(sides)
        return used

    def _add_table(self) -> Table:
        self._room.tables.append(state := TableState())
        self.tables.append(Table(len(self.tables) + 1, state, self._around, self._settle))
        return self.tables[-1]
