"""What the commands about the room do, and who may give those about a table."""

from contextlib import suppress

from kortnet.engine import actions
from kortnet.engine.actions import Action
from kortnet.engine.news import PauseAsked
from kortnet.engine.refusals import Refused
from kortnet.net.allowance import Allowances
from kortnet.room.draw import has_pairs
from kortnet.room.guest_list import GuestList
from kortnet.room.layout import Layout
from kortnet.room.league_controls import LeagueControls
from kortnet.room.people import People
from kortnet.room.profiles import Profiles
from kortnet.room.tournament import Organiser
from kortnet.store.room import Member, new_link_key
from kortnet.table.controls import PlayControl, RuleControl, SeatControl, TableControls
from kortnet.table.surroundings import Surroundings
from kortnet.table.table import Table

# From one person. Each is news at every table.
PAUSE_REQUESTS_PER_SECOND = 0.1
MOVES_PER_SECOND, MOVES_AT_ONCE = 1, 20


class Controls:
    def __init__(
        self,
        layout: Layout,
        people: People,
        guests: GuestList,
        league: LeagueControls,
        organiser: Organiser,
        around: Surroundings,
    ) -> None:
        self._layout, self._people, self._guests = layout, people, guests
        self._league, self._organiser = league, organiser
        self._around, self._room, self._now = around, around.room, around.timeline.now
        self._profiles = Profiles(guests, around)
        self._pause_requests = Allowances(PAUSE_REQUESTS_PER_SECOND, 1)
        self._moves = Allowances(MOVES_PER_SECOND, MOVES_AT_ONCE)

    def carry_out(self, member: Member, table: Table, action: Action) -> None:
        match action:
            case actions.Sit(on):
                self._sit(member, table, on=on)
            case actions.GoTo(number):
                if self._room.pace and not self._moves.of(member.key).permits(self._now()):
                    raise Refused("too_many_changes")
                self._layout.move(member, number)
            case actions.Rename(name):
                self._at(table).require_no_match()
                self._profiles.rename(member, name)
            case actions.IAm(""):
                member.is_new = True
            case actions.IAm(name):
                self._profiles.rename(member, self._league.known_name(name))
            case actions.ChooseFace(face):
                self._profiles.choose_face(member, face)
            case actions.Break(on):
                table.attendance.take_break(member, on=on)
            case actions.Relieve(name):
                self._at(table).relieve(member, name)
            case actions.Hurry(skip):
                self._at(table).hurry(member, skip=skip)
            case actions.Control() if member.name == self._room.leader:
                self._lead(member, table, action)
            case actions.Control() if self._is_for_players(member, table, action):
                self._run_table(member, table, action)
            case actions.Start() | actions.ToLobby() if self._people.deputises(member):
                self._lead(member, table, action)
            case actions.Pause(on) if table.in_play:
                self._ask_for_pause(member, table, on=on)
            case _:
                raise Refused("not_the_host")

    def _at(self, table: Table) -> TableControls:
        return TableControls(table, self._around)

    def _sit(self, member: Member, table: Table, *, on: bool) -> None:
        """At a full table the answer is no, but they are in the queue."""
        if on and member.is_outdated:
            raise Refused("upgrade_client")
        was_waiting = member.wants_seat
        table.seating.sit(member, on=on)
        if place := table.seating.place_in_queue(member):
            if not was_waiting:
                self._layout.tell_if_queued(member, table)
            raise Refused("table_full", count=table.seating.capacity, place=place)

    def _is_for_players(self, member: Member, table: Table, action: Action) -> bool:
        """Among several tables, each is run by those who sit at it."""
        room, seats = self._room, table.state.seats
        if not (len(room.tables) > 1 and member in seats):
            return False
        if room.tournament:
            return isinstance(action, actions.Deal | actions.StandIn)
        if isinstance(action, actions.End):
            is_own = action.table in (None, table.number) and not action.everywhere
            return is_own and room.person(room.leader) not in seats
        if isinstance(action, actions.Remove):
            return bool((bot := table.seating.find(action.name)) and bot.bot)
        return isinstance(
            action, actions.Start | actions.ToLobby | RuleControl | SeatControl | PlayControl
        )

    def _ask_for_pause(self, member: Member, table: Table, *, on: bool) -> None:
        """With no leader to answer, a player's word is enough."""
        leader = self._people.leadership.leader
        can_answer = self._around.absences.is_attending(leader) and leader in table.state.members
        if member in table.state.seats and not can_answer:
            table.state.paused = on
        elif not on:
            raise Refused("not_the_host")
        elif self._pause_requests.of(member.key).permits(self._now()):
            self._around.news.about(PauseAsked, member)

    def _lead(self, member: Member, table: Table, action: Action) -> None:
        room, layout = self._room, self._layout
        match action:
            case actions.Split(count):
                if room.tournament:
                    raise Refused("tournament_seats")
                layout.split(count, table.state)
            case actions.TakeTurns(who):
                room.turns = who
                self._queue_the_overflow()
            case actions.HoldTournament(0):
                self._organiser.call_off()
            case actions.HoldTournament(matches, draws_pairs):
                self._organiser.hold(matches, table.state, draws_pairs=draws_pairs)
            case actions.SetLeague(name):
                if layout.in_play:
                    raise Refused("match_in_progress")
                self._league.choose(name)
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
                self._people.leadership.give(room.person(name) or table.seating.named(name))
            case actions.StandIn(name) | actions.Handicap(name) if person := room.person(name):
                self._at(layout.of(person)).carry_out(action)
            case actions.End(number, everywhere):
                chosen = [layout.numbered(number) if number is not None else table]
                playing = [one for one in layout.tables if one.in_play] if everywhere else []
                for one in playing or chosen:
                    self._at(one).carry_out(action)
            case _ if room.tournament and not isinstance(action, PlayControl):
                self._run_tournament(member, action)
            case actions.Start(here=False) if len(layout.tables) > 1:
                self._start_all(member)
            case _:
                self._run_table(member, table, action)

    def _run_table(self, member: Member, table: Table, action: Action) -> None:
        if isinstance(action, actions.Remove):
            self._at(table).remove_bot(table.seating.named(action.name))
            return
        self._at(table).carry_out(action)
        if isinstance(action, actions.Start):
            table.attendance.take_break(member, on=False)

    def _start_all(self, member: Member) -> None:
        """It is refused only if no table could start."""
        idle = [table for table in self._layout.tables if not table.in_play]
        wanted = [one for one in idle if any(not seat.bot for seat in one.seating.next_seats())]
        for table in wanted:
            with suppress(Refused):  # its own lobby says what is missing
                table.start_match()
        if not any(table.in_play for table in wanted):
            if not wanted:
                raise Refused("match_in_progress" if self._layout.in_play else "nobody_plays")
            wanted[0].game_to_start()
        self._layout.of(member).attendance.take_break(member, on=False)

    def _run_tournament(self, member: Member, action: Action) -> None:
        room, layout = self._room, self._layout
        assert room.tournament
        match action:
            case actions.Start() | actions.ToLobby() | actions.ChooseGame() if room.tournament.over:
                self._organiser.call_off()
                self._lead(member, layout.of(member), action)
            case actions.Start():
                self._organiser.start_sitting()
                layout.of(member).attendance.take_break(member, on=False)
            case _ if isinstance(action, RuleControl) and not room.tournament.sittings:
                for table in layout.tables:
                    self._at(table).carry_out(action)
            case actions.Pair(name, other) if has_pairs(room.tables[0].game) and not layout.in_play:
                one, partner = map(self._people.named, (name, other))
                if one is partner:
                    raise Refused("pair_needs_two")
                one.partner, partner.partner = partner.name, one.name
            case actions.Bench(name):
                person = self._people.named(name)
                layout.of(person).seating.sit(person, on=False)
            case actions.Remove(name) if not layout.of(member).seating.find(name):
                raise Refused("no_such_person", text=name)
            case _:
                raise Refused("tournament_seats")

    def _queue_the_overflow(self) -> None:
        """More may have sat down than the game that was then chosen has seats for."""
        for table in self._layout.tables:
            seats = sorted(table.state.seats, key=lambda one: bool(one.bot))
            extra = [] if table.match else seats[table.seating.capacity :]
            table.state.seats = [one for one in table.state.seats if one not in extra]
            table.state.watchers[:0] = [one for one in extra if not one.bot]
