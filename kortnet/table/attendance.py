"""Who is at their seat, and for whom a bot plays."""

from collections.abc import Iterator
from contextlib import contextmanager

from kortnet.engine.news import Back, KeptWaiting, StandingIn
from kortnet.engine.refusals import Refused
from kortnet.engine.table_view import Person
from kortnet.games import GAMES
from kortnet.league.scoring import scorers
from kortnet.store.room import Member, TableState
from kortnet.table.absences import Absence
from kortnet.table.seating import Seating
from kortnet.table.surroundings import Surroundings


class Attendance:
    def __init__(self, table: TableState, seating: Seating, around: Surroundings) -> None:
        self._table, self._seating = table, seating
        self._room, self._absences, self._news = around.room, around.absences, around.news

    def note_absences(self) -> None:
        """For a host that inherits the table."""
        absences = ((member.name, self._absences.of(member)) for member in self._table.seats)
        self._table.absent = {name: absence.remedy for name, absence in absences if absence}

    def come_back(self, member: Member) -> None:
        with self._minding_the_others():
            if self._absences.of(member):
                self._absences.end(member)
                self._news.about(Back, member)

    def take_break(self, member: Member, *, on: bool) -> None:
        if on and not self._seating.keeps_seat(member):
            raise Refused("no_match" if member in self._table.seats else "only_watching")
        if on != member.on_break:
            with self._minding_the_others():
                member.on_break = on
            self._news.about(StandingIn if on else Back, member)

    def stand_in(self, member: Member, *, on: bool) -> None:
        """The leader's word."""
        absence, is_playing = self._absences.of(member), self._seating.keeps_seat(member)
        if member.bot or not is_playing or not (absence or on or member.on_break):
            raise Refused("not_away", who=member.name)
        if absence:
            absence.remedy, member.on_break = "bot by word" if on else "wait", False
            self._news.about(StandingIn if on else KeptWaiting, member)
        else:
            self.take_break(member, on=on)

    def deal_in(self, member: Member) -> None:
        """What was decided about an absence held for one match. Time already waited counts."""
        if absence := self._absences.of(member):
            absence.remedy = "bot" if absence.overdue else "bot soon"
            if absence.overdue:
                self._news.about(StandingIn, member)

    def lose_patience(self, member: Member, absence: Absence) -> None:
        is_due = self._seating.keeps_seat(member) and absence.remedy == "bot soon"
        if is_due and not self._is_deserted():
            absence.remedy = "bot"
            self._news.about(StandingIn, member)

    def is_stood_in_for(self, member: Member) -> bool:
        """At a deserted table, bots stand in only on the word of a leader who is still here."""
        remedy = absence.remedy if (absence := self._absences.of(member)) else None
        if not (self._seating.fixed and (member.on_break or remedy in ("bot", "bot by word"))):
            return False
        decided, leader = member.on_break or remedy == "bot by word", self._room.leader
        return not self._is_deserted() or (
            decided and self._absences.is_attending(self._room.person(leader))
        )

    def stand_in_time(self, member: Member) -> float | None:
        absence = self._absences.of(member)
        comes = absence and absence.remedy == "bot soon" and not self._is_deserted()
        return absence.countdown.time if absence and comes else None

    def person(self, member: Member) -> Person:
        absence = self._absences.of(member)
        return Person(
            member.name,
            connected=not absence,
            bot=member.bot,
            stand_in=self.is_stood_in_for(member),
            wants_seat=member.wants_seat and member in self._table.watchers,
            claim=absence.claim.address if absence and absence.claim else None,
            on_break=member.on_break,
            relieves=member.relieves or None,
            face=member.face,
            scores_for=self._scorer_of(member),
            handicap=member.handicap and min(member.handicap, self._most_handicap()),
        )

    def _most_handicap(self) -> int:
        game = self._table.game
        return GAMES[game].rules.most_handicap(self._table.rules.get(game, {})) if game else 0

    def _company(self) -> list[Member]:
        """Those for whose sake play goes on. A television is always there, and is not one.

        In a tournament, everyone else is waiting for this table too.
        """
        room = self._room
        if room.tournament:
            return [one for one in room.people if one.wants_seat or one.name == room.leader]
        return [one for one in self._table.seats if not (one.bot or one.elsewhere)]

    def _is_deserted(self) -> bool:
        return not any(map(self._absences.is_attending, self._company()))

    def _scorer_of(self, member: Member) -> str | None:
        if not (member.bot and self._seating.keeps_seat(member)):
            return None
        scorer = scorers(self._room, self._table)[self._table.seats.index(member)]
        return None if scorer is member else scorer.name

    @contextmanager
    def _minding_the_others(self) -> Iterator[None]:
        """When the first one is back, the others get their full time to follow."""
        was_deserted = self._is_deserted()
        yield
        if was_deserted and not self._is_deserted():
            self._absences.restart_countdowns({*self._company(), *self._table.members})
