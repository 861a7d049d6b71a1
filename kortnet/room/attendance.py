"""Keeps the time of those who are away, and says for whom a bot plays."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from kortnet.engine.news import Back, KeptWaiting, StandingIn
from kortnet.engine.presence import LONG_SECONDS, PATIENCE_SECONDS
from kortnet.room.context import Context
from kortnet.room.tables import Tables
from kortnet.table.state import Member, Remedy
from kortnet.table.table import Table
from kortnet.table.timeline import Countdown

# What a host that takes over makes of what had been decided. Bots that played do so at once.
_INHERITED: dict[Remedy, Remedy] = {"bot": "bot by word"}


class Attendance:
    def __init__(
        self, tables: Tables, context: Context, on_change: Callable[[], None], *, is_takeover: bool
    ) -> None:
        self._tables, self._on_change = tables, on_change
        self._room, self._news, self._timeline = context.room, context.news, context.timeline
        self._patience: dict[Member, Countdown] = {}
        self._until_long: dict[Member, Countdown] = {}
        for member in self._room.people:  # of a room that was saved
            if is_takeover:
                remedy = "bot soon" if member.is_here else member.remedy
                member.undergo("takeover")
                self._miss(member, _INHERITED.get(remedy, remedy))
            else:
                member.undergo("resume")
                self._miss(member, "wait")  # no bot without the leader's word

    def lose(self, member: Member, *, on_purpose: bool) -> None:
        member.undergo("leave" if on_purpose else "lose")
        self._miss(member, "bot soon")

    def give_up_on(self, member: Member) -> None:
        """At once, since the table has waited for them already."""
        member.undergo("patience")
        member.remedy = "bot by word"

    def come_back(self, member: Member) -> None:
        if not member.is_here:
            with self._minding_the_others(member):
                member.undergo("join")
                self._stop_missing(member)
            self._news.about(Back, member)

    def send_away(self, member: Member) -> None:
        member.undergo("leave")
        self._stop_missing(member)

    def pardon(self, member: Member) -> None:
        """No new seat is kept for someone who may have gone home."""
        member.undergo("pardon")
        if not self._tables.keeps_seat(member):
            member.undergo("long")
        self._miss(member, "bot")

    def take_break(self, member: Member, *, on: bool) -> None:
        if on == (member.intent == "break"):
            return
        with self._minding_the_others(member):
            member.wish("break" if on else "back")
        table = self._tables.of(member)
        if not on:
            self._news.about(Back, member)
        elif table.in_play and table.keeps_seat(member):
            self._news.about(StandingIn, member)

    def stand_in(self, member: Member, *, on: bool) -> None:
        """The leader's word."""
        if member.is_here:
            self.take_break(member, on=on)
            return
        member.remedy = "bot by word" if on else "wait"
        if not on:
            member.wish("back")
        self._news.about(StandingIn if on else KeptWaiting, member)

    def deal_in(self, member: Member, *, has_had_bot: bool = False) -> None:
        """What was decided about an absence held for one match. Time already waited counts."""
        if not member.is_here:
            member.remedy = (
                "bot soon" if member.presence == "dropped" and not has_had_bot else "bot"
            )
            if member.remedy == "bot":
                self._news.about(StandingIn, member)

    def stood_in_for(self, table: Table) -> set[int]:
        """At a deserted table, bots stand in only on the word of a leader who is still here."""
        leader = self._room.person(self._room.leader)
        is_deserted, seats = self._is_deserted(table), set()
        for seat, member in enumerate(table.state.seats if table.match else ()):
            remedy = None if member.is_here else member.remedy
            is_decided = member.intent == "break" or remedy == "bot by word"
            if is_decided and leader and leader.attends:
                seats.add(seat)
            if (is_decided or remedy == "bot") and not is_deserted:
                seats.add(seat)
        return seats

    def stand_in_times(self, table: Table) -> dict[int, float]:
        if self._is_deserted(table):
            return {}
        return {
            seat: self._patience[member].time
            for seat, member in enumerate(table.state.seats)
            if member in self._patience and member.remedy == "bot soon"
        }

    def _miss(self, member: Member, remedy: Remedy) -> None:
        """For someone who is missed already, only the table's patience begins again."""
        member.remedy = remedy
        if earlier := self._patience.get(member):
            earlier.cancel()
        countdown = self._timeline.countdown
        self._patience[member] = countdown(PATIENCE_SECONDS, partial(self._lose_patience, member))
        if member not in self._until_long:
            self._until_long[member] = countdown(LONG_SECONDS, partial(self._grow_long, member))

    def _stop_missing(self, member: Member) -> None:
        for countdowns in (self._patience, self._until_long):
            if countdown := countdowns.pop(member, None):
                countdown.cancel()

    def _lose_patience(self, member: Member) -> None:
        member.undergo("patience")
        table = self._tables.of(member)
        is_due = table.keeps_seat(member) and member.remedy == "bot soon"
        if is_due and not self._is_deserted(table):
            member.remedy = "bot"
            self._news.about(StandingIn, member)
        self._on_change()

    def _grow_long(self, member: Member) -> None:
        member.undergo("patience")  # which may have begun again and again
        member.undergo("long")
        self._on_change()

    def _company(self, table: Table) -> list[Member]:
        """Those for whose sake play goes on. A television is always there, and is not one.

        In a tournament, everyone else is waiting for this table too.
        """
        room = self._room
        if room.tournament:
            return [one for one in room.people if one.wants_seat or one.name == room.leader]
        return [one for one in table.state.seats if not one.bot]

    def _is_deserted(self, table: Table) -> bool:
        return not any(one.attends for one in self._company(table))

    @contextmanager
    def _minding_the_others(self, member: Member) -> Iterator[None]:
        """When the first one is back, the others get their full time to follow."""
        table = self._tables.of(member)
        was_deserted = self._is_deserted(table)
        yield
        if was_deserted and not self._is_deserted(table):
            others = {*self._company(table), *table.state.members}
            for one in [one for one in self._patience if one in others]:
                if one.remedy in ("bot soon", "bot"):
                    self._miss(one, "bot soon")
