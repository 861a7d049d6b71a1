"""One table: one match after another, with the lobby in between.

After any change its room has it `advance`, writes down what came of that, and only then has it
`publish`.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from enum import IntEnum
from functools import partial

import msgspec

from kortnet.engine.actions import Move
from kortnet.engine.events import Dealt, Event, MatchOver, Told
from kortnet.engine.game import Arrival, SomeGame
from kortnet.engine.house_rules import Choices
from kortnet.engine.news import MatchFailed, Relieved, StandingIn, Started, Won
from kortnet.engine.refusals import Refused
from kortnet.engine.spec import SomeSpec
from kortnet.games import GAMES
from kortnet.store.room import Member, TableState
from kortnet.table import tally
from kortnet.table.attendance import Attendance
from kortnet.table.bot_seats import BotSeats
from kortnet.table.broadcast import Broadcast, Peer, Sight, Subscriber
from kortnet.table.look_back import LookBacks
from kortnet.table.match import Deadlines, Match
from kortnet.table.quicker_hand import QuickerHand
from kortnet.table.seating import Seating
from kortnet.table.surroundings import Surroundings
from kortnet.wire.diff import Plain
from kortnet.wire.messages import Reflex

TOURNAMENT_MINUTES = 10  # for a match that has no other limit, so that the tables end together


class Effect(IntEnum):
    """How far a step reaches beyond the game."""

    NONE = 0
    TALLY = 1
    ROOM = 2


class Table:
    def __init__(
        self,
        number: int,
        state: TableState,
        around: Surroundings,
        settle: Callable[["Table"], None],
    ) -> None:
        self.number, self.key, self.state = number, str(number), state
        self.timeline = around.timeline.new_lane()
        self.seating = Seating(around.room, state)
        self.attendance = Attendance(state, self.seating, around)
        self.broadcast = Broadcast(self.timeline.lots)
        self.look_backs = LookBacks(self.broadcast)
        self.match: Match | None = None
        self.bots: BotSeats | None = None
        self.view: Plain = {}  # of the room and the table, apart from the game
        self.board: Plain = {}  # what everyone sees of the game
        self.game_state: Plain | None = None  # as of the latest advance
        self.events: list[Event] = []  # since it last published, for the journal
        self.told: list[Told] = []  # likewise, for its people
        self._around, self._room, self._settle = around, around.room, partial(settle, self)
        self._quicker_hand = QuickerHand(self.broadcast.slow_trips, self.timeline.lots)
        self._private: dict[int, Plain] = {}
        self._has_failed = self._is_concluded = False
        # Moves are many and leave the people alone, so these are worked out rarely.
        self._people: set[int] = set()
        self._absent: set[int] = set()
        self._viewed_seats: list[int] = []

    @property
    def in_play(self) -> bool:
        """Until the match's result has been noted."""
        return self.match is not None and not self._is_concluded

    def rules(self) -> Choices:
        """Those chosen for the next match."""
        chosen = self.state.rules.get(self.state.game or "", {})
        if self._room.tournament and not (chosen.get("minutes") or chosen.get("rounds")):
            return chosen | {"minutes": TOURNAMENT_MINUTES}
        return chosen

    def game_to_start(self) -> SomeSpec:
        """The game that can start now, or a refusal that says what is missing."""
        if not self.state.game:
            raise Refused("no_game_chosen")
        spec, seats = GAMES[self.state.game], self.seating.next_seats()
        spec.check_size(len(seats))
        for member in () if self.seating.fixed or self._room.tournament else seats:
            if (absence := self._around.absences.of(member)) and not absence.given_up:
                raise Refused("someone_away", who=member.name)
        return spec

    def start_match(self) -> None:
        state, spec = self.state, self.game_to_start()
        self.return_to_lobby()
        state.seats = self.seating.next_seats()
        state.match, state.size, state.paused = self._room.matches + 1, None, False
        state.match_id, state.figures = self._new_match_id(), {}
        game = spec.rules.begin(len(state.seats), self.rules(), self._around.chance)
        self._set_match(game)
        game.open_with(0 if self._room.lesson else state.played % len(state.seats))
        for seat, member in enumerate(state.seats):
            if member.handicap:
                game.give_handicap(seat, member.handicap)
        if self._room.lesson:
            game.begin_lesson()
        state.played += 1
        self.seating.pairs.note()
        self._around.news.add(Started(spec.name), state)
        for member in state.members:
            member.in_a_row = member.in_a_row + 1 if member in state.seats else 0
        for member in state.seats:
            self.attendance.deal_in(member)
        self.guarded(game.deal)

    def resume(self, game: SomeGame | None) -> None:
        self._set_match(game)

    def return_to_lobby(self) -> None:
        if self.match:
            self.seating.reseat(self.seating.next_seats())
            self._set_match(None)
            self.seating.arrange_lobby()

    def clear(self) -> list[Member]:
        """Send everyone away, for the room to seat them anew."""
        state, people = self.state, [one for one in self.state.members if not one.bot]
        self._set_match(None)
        state.seats, state.watchers, state.size = [], [], None
        for member in people:
            member.relieves = ""
        return people

    def play(self, seat: int, move: Move, arrival: Arrival) -> None:
        assert self.match
        self.guarded(partial(self.match.play, seat, move, arrival))

    def guarded(self, change: Callable[[], None]) -> None:
        """For whatever runs the game's own code."""
        try:
            change()
        except Refused:
            raise
        except Exception as error:
            self._fail(error)

    def race_arrival(self, peer: Peer | None, arrived: float, reflex: Reflex | None) -> Arrival:
        """How a grab or a call counts. A bot has no peer."""
        if not (self.match and self.match.game.evens_pings()):
            return Arrival(arrived, arrived)
        subscriber = self.broadcast.subscribers[peer] if peer else None
        return self._quicker_hand.arrival(subscriber, arrived, reflex)

    def awaited(self, *, is_slow: bool) -> list[int]:
        """The people whom play waits for. One whose turn it is counts only if it `is_slow`."""
        if not (self.match and self.in_play) or self.match.paused:
            return []
        game, seats = self.match.game, self.match.waiting
        if not seats and game.state.phase == "round_over":
            seats = [seat for seat in game.contenders() if seat not in game.state.ready]
        elif not seats and is_slow:
            with suppress(ValueError):  # a fault in the game is dealt with where it is played
                seats = [*game.view(None).awaited()]
        return [seat for seat in seats if seat in self._people]

    def pings(self) -> list[int | None]:
        trips = {one.seat: one.peer.round_trip for one in self.broadcast.players()}
        seats = range(len(self.state.seats))
        return [None if trip is None else round(trip * 1000) for trip in map(trips.get, seats)]

    def receive(self, subscriber: Subscriber) -> None:
        """A new connection, or one from another table."""
        self.broadcast.subscribers[subscriber.peer] = subscriber
        subscriber.needs_snapshot, subscriber.seat = True, self.seating.seat_of(subscriber.member)
        subscriber.show(None)
        missed = self.look_backs.story
        if self.match and subscriber.seat is not None:
            missed = self.look_backs.recap(self.match.game, subscriber.seat) + missed
        subscriber.missed = missed + subscriber.missed

    def release(self, subscriber: Subscriber) -> None:
        del self.broadcast.subscribers[subscriber.peer]
        self.look_backs.close(subscriber)

    def review(self) -> None:
        """Draw the conclusions from whatever has changed about the people."""
        state, absences = self.state, self._around.absences
        if not self.seating.fixed:
            self.seating.arrange_lobby()
        if state.size == len(state.seats) and all(map(absences.is_here, state.seats)):
            with suppress(Refused):  # the lobby shows what is missing
                self.start_match()
        self.attendance.note_absences()
        bots = {
            seat: member.bot or state.level
            for seat, member in enumerate(state.seats)
            if member.bot or self.attendance.is_stood_in_for(member)
        }
        self._viewed_seats = [seat for seat, member in enumerate(state.seats) if not member.bot]
        self._people = set(range(len(state.seats))) - bots.keys()
        self._absent = {one for one in self._people if not absences.is_attending(state.seats[one])}
        if self.bots:
            names = [member.name if member.bot else "" for member in state.seats]
            self.bots.staff(bots if self.in_play else {}, names)

    def advance(self, *, halted: bool, mover: int | None = None) -> Effect:
        """Let the match catch up with a change, which the person in the seat `mover` made."""
        try:
            effect = self._advance(self.match, halted, mover) if self.match else Effect.NONE
        except Exception as error:
            self._fail(error)
        if not self.match:
            game, self.game_state = self.state.game, None
            rules = GAMES[game].with_defaults(self.rules()) if game else {}
            self.board = {"phase": "lobby", "round": 0, "rules": rules, "waiting": []}
            self._private = {seat: {"seat": seat} for seat in range(len(self.state.seats))}
        if self._has_failed:
            self._has_failed = False
            return Effect.ROOM
        return effect

    def publish(
        self,
        news: list[Told],
        reply: tuple[Peer, bytes] | None,
        sealed: tuple[Collection[Peer], bytes],
    ) -> None:
        told, self.told, self.events = news + self.told, [], []
        sight = Sight(self.view, self.board, self._private, self._deadlines())
        self.broadcast.publish(sight, told, self.timeline.now(), reply, sealed)
        if self.bots:
            try:
                self.bots.show(told)
            except Exception as error:
                self._fail(error)
                self.timeline.after(0, self._settle)

    def _advance(self, match: Match, halted: bool, mover: int | None) -> Effect:
        game, effect = match.game, Effect.NONE
        match.advance(self._people, self._absent, paused=self.state.paused or halted)
        happened, notes = match.take_events()
        if happened or notes:
            events = [event for event, _ in happened] + notes
            happened += [Told(note, note.audience) for note in notes]
            self.events += events
            self.told += happened
            self.look_backs.note(game, happened, match.time_in_play(), mover)
            effect = self._take_in(events, game)
        self.game_state = msgspec.to_builtins(game.state)
        self.board = game.public()
        self.board["waiting"] = match.waiting
        self._private = {seat: game.private(seat) for seat in self._viewed_seats}
        return effect

    def _take_in(self, events: list[Event], game: SomeGame) -> Effect:
        state, effect, counted = self.state, Effect.NONE, GAMES[game.name].counted
        for event in events:
            if isinstance(event, counted) and not self._is_a_stand_ins(event):
                effect = max(effect, Effect(tally.count(self._room, state, event)))
            if type(event) is Dealt and self._seat_relievers(game):
                effect = Effect.ROOM
            elif type(event) is MatchOver:
                tally.note_result(self._room, state, game, state.match_id or self._new_match_id())
                winners = ", ".join(state.seats[seat].name for seat in game.state.winners)
                self._around.news.add(Won(winners), state)
                self._is_concluded, effect = True, Effect.ROOM
        return effect

    def _is_a_stand_ins(self, event: Event) -> bool:
        doers = [self.state.seats[seat] for seat in event.seats()[:1]]
        return any(map(self.attendance.is_stood_in_for, doers))

    def _seat_relievers(self, game: SomeGame) -> bool:
        """At a deal. Says whether anyone had asked."""
        state, news = self.state, self._around.news
        asking = [one for one in state.watchers if one.relieves]
        for member in asking:
            bot, member.relieves = self.seating.find(member.relieves), ""
            if bot and bot.bot and bot in [state.seats[seat] for seat in game.contenders()]:
                self.seating.replace(bot, member)
                self.seating.pairs.note()
                news.add(Relieved(member.name, bot.name), state)
                if absence := self._around.absences.of(member):
                    absence.remedy = "bot"  # the others have had one in that seat all along
                    news.about(StandingIn, member)
        return bool(asking)

    def _deadlines(self) -> Deadlines:
        if not (match := self.match):
            return {None: {}}
        deadlines = match.deadlines()
        if match.waiting:
            times = (self.attendance.stand_in_time(self.state.seats[one]) for one in match.waiting)
            if countdowns := list(filter(None, times)):
                deadlines[None]["stand_in"] = max(countdowns)
        return deadlines

    def _set_match(self, game: SomeGame | None) -> None:
        if not (game or self.match):
            return
        if self.match and self.bots:
            self.match.abandon()
            self.bots.staff({})  # one may have a move under way
        self.match, self.bots, self.seating.fixed = None, None, game is not None
        self.broadcast.start_over()
        self.look_backs.forget()
        if game:
            pace, arrival = self._room.pace, partial(self.race_arrival, None, reflex=None)
            self.match = Match(game, self.timeline, pace, self._change)
            self._is_concluded = self.match.over
            self.bots = BotSeats(
                self.match,
                self.timeline,
                pace,
                self._play_for_bot,
                arrival,
                self._around.on_failure,
            )

    def _change(self, change: Callable[[], None]) -> None:
        self.guarded(change)
        self._settle()

    def _play_for_bot(self, seat: int, move: Move, arrival: Arrival) -> None:
        with suppress(Refused):  # bots lose races too
            self.play(seat, move, arrival)
        self._settle()

    def _fail(self, error: Exception) -> None:
        """The other tables play on. A table that is alone stops instead, and can be resumed."""
        if not self._room.is_split:
            raise error
        self._around.on_failure(error)
        if self.in_play:
            tally.note_places(self._room, self.state, [1] * len(self.state.seats))
        self.told, self.events, self.state.paused, self._has_failed = [], [], False, True
        self.return_to_lobby()
        self._around.news.add(MatchFailed(), self.state)

    def _new_match_id(self) -> str:
        """It is public, so it does not come from the generator that shuffles."""
        return self.timeline.lots.randbytes(16).hex()
