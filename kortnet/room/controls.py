"""What each command does, once `permission` has let it through."""

from contextlib import suppress

from kortnet.engine import actions
from kortnet.engine.actions import Action
from kortnet.engine.news import PauseAsked, Relieves
from kortnet.engine.permission import Asker, decides_pauses, starts_all
from kortnet.engine.refusals import Refused
from kortnet.net.allowance import Allowances
from kortnet.room.attendance import Attendance
from kortnet.room.context import Context
from kortnet.room.guest_list import GuestList
from kortnet.room.league_controls import LeagueControls
from kortnet.room.lobby_controls import LobbyControls
from kortnet.room.matches import Matches
from kortnet.room.pairs import pair_up
from kortnet.room.people import People
from kortnet.room.presets import Presets
from kortnet.room.profiles import Profiles
from kortnet.room.tables import Tables
from kortnet.room.tournament import Organiser
from kortnet.store.access import new_link_key
from kortnet.table.state import Member
from kortnet.table.table import Table

HURRIED_SPEED = 4
# From one person. Each is news at every table.
PAUSE_REQUESTS_PER_SECOND = 0.1
MOVES_PER_SECOND, MOVES_AT_ONCE = 1, 20


class Controls:
    def __init__(
        self,
        tables: Tables,
        attendance: Attendance,
        people: People,
        guests: GuestList,
        profiles: Profiles,
        league: LeagueControls,
        matches: Matches,
        organiser: Organiser,
        presets: Presets,
        context: Context,
    ) -> None:
        self._tables, self._attendance = tables, attendance
        self._people, self._guests, self._profiles = people, guests, profiles
        self._league, self._matches, self._organiser = league, matches, organiser
        self._room, self._news, self._now = context.room, context.news, context.timeline.now
        self._lobby = LobbyControls(tables, matches, presets, context)
        self._pause_requests = Allowances(PAUSE_REQUESTS_PER_SECOND, 1)
        self._moves = Allowances(MOVES_PER_SECOND, MOVES_AT_ONCE)

    def carry_out(self, member: Member, action: Action, asker: Asker) -> None:
        if not isinstance(action, actions.Control):
            self._for_oneself(member, action)
            return
        if self._room.final and isinstance(
            action, actions.Start | actions.ToLobby | actions.ChooseGame
        ):
            self._organiser.end()
        table = self._tables.of(member)
        match action:
            case actions.Start() if tournament := self._room.tournament:
                self._organiser.start_sitting(tournament)
            case actions.Start() if starts_all(action, asker):
                self._start_all()
            case actions.Start():
                self._matches.start_next(table)
            case actions.ToLobby():
                self._matches.return_to_lobby(table)
            case actions.Pause(on, number) if decides_pauses(asker):
                (table if number is None else self._tables.numbered(number)).state.paused = on
            case actions.Pause():
                if self._pause_requests.of(member.key).permits(self._now()):
                    self._news.about(PauseAsked, member)
            case actions.Deal():
                assert table.match
                table.guarded(table.match.game.deal)
            case actions.End(number, everywhere):
                chosen = table if number is None else self._tables.numbered(number)
                for one in self._tables.all if everywhere else [chosen]:
                    _end_match(one)
            case _:
                self._for_the_room(member, table, action)

    def _for_oneself(self, member: Member, action: Action) -> None:
        table = self._tables.of(member)
        match action:
            case actions.Sit(on):
                self._sit(member, table, on=on)
            case actions.GoTo(number):
                if self._room.pace and not self._moves.of(member.key).permits(self._now()):
                    raise Refused("too_many_changes")
                self._tables.move(member, number)
            case actions.Rename(name):
                self._profiles.rename(member, name)
            case actions.IAm(""):
                member.is_new = True
            case actions.IAm(name):
                self._profiles.rename(member, self._league.known_name(name))
            case actions.Share():
                self._league.share(member)
            case actions.ChooseFace(face):
                self._profiles.choose_face(member, face)
            case actions.Break(on):
                self._attendance.take_break(member, on=on)
            case actions.Relieve(name):
                member.relieves = self._tables.seating(table).named(name).name
                member.wish("sit")
                self._news.add(Relieves(member.name, member.relieves), table.state)
            case actions.Hurry(skip):
                assert table.match
                assert table.bots
                pace = 0 if skip else min(table.match.pace, self._room.pace / HURRIED_SPEED)
                table.match.change_pace(pace)
                table.bots.change_pace(pace)

    def _for_the_room(self, member: Member, table: Table, action: Action) -> None:
        room, tables, named = self._room, self._tables, self._people.named
        match action:
            case actions.Split(count):
                tables.split(count, table.state)
            case actions.TakeTurns(who):
                room.turns = who
            case actions.HoldTournament(0):
                self._organiser.end()
            case actions.HoldTournament(matches, draws_pairs):
                self._organiser.hold(matches, table.state, draws_pairs=draws_pairs)
            case actions.SetLeague(name):
                self._league.choose(member, name)
            case actions.MergeNames() | actions.StrikeResult() | actions.Include():
                self._league.carry_out(member, action)
            case actions.Lock(on):
                room.locked = on
            case actions.Phones(on):
                room.phones = on
            case actions.RenewLink():
                if not room.link_key:
                    raise Refused("no_link_key")
                room.link_key = new_link_key()
            case actions.Remove(name) if person := room.person(name):
                self._guests.remove(person)
            case actions.Allow(name, on):
                self._guests.allow(name, on=on)
            case actions.Lead(name):
                self._people.leadership.give(named(name))
            case actions.StandIn(name, on):
                self._attendance.stand_in(named(name), on=on)
            case actions.Handicap(name) if person := room.person(name):
                self._lobby.carry_out(tables.of(person), action)
            case actions.Bench(name) if room.tournament:
                tables.seating(tables.of(person := named(name))).sit(person, on=False)
            case actions.Pair(name, other) if room.tournament:
                pair_up(named(name), named(other))
            case _ if room.tournament and isinstance(action, actions.RuleControl):
                for one in tables.all:
                    self._lobby.carry_out(one, action)
            case _:
                self._lobby.carry_out(table, action)

    def _sit(self, member: Member, table: Table, *, on: bool) -> None:
        """At a full table the answer is no, but they are in the queue."""
        seating = self._tables.seating(table)
        was_queued = member in seating.queue
        if on:
            self._attendance.take_break(member, on=False)
        seating.sit(member, on=on)
        if place := seating.place_in_queue(member):
            if not was_queued:
                self._tables.tell_if_queued(member, table)
            raise Refused("table_full", count=seating.capacity, place=place)

    def _start_all(self) -> None:
        """It is refused only if no table could start."""
        tables = self._tables
        idle = [table for table in tables.all if not table.in_play]
        wanted = [
            one for one in idle if any(not seat.bot for seat in tables.seating(one).next_seats())
        ]
        for table in wanted:
            with suppress(Refused):  # its own lobby says what is missing
                self._matches.start_next(table)
        if not wanted:
            raise Refused("match_in_progress" if tables.in_play else "nobody_plays")
        if not any(table.in_play or table.has_failed for table in wanted):
            self._matches.check_ready(wanted[0])


def _end_match(table: Table) -> None:
    if table.match and table.in_play:
        table.state.paused = False
        table.guarded(table.match.game.break_off)
