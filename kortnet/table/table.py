"""One table: it runs the match that it is handed, for whoever it is told sits there.

After any change its room has it `advance`, writes down what came of that, and only then has it
`publish`.
"""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial

import msgspec

from kortnet.engine.actions import Move
from kortnet.engine.events import Event, MatchOver, RoundOver, Told
from kortnet.engine.game import Arrival, SomeGame
from kortnet.engine.house_rules import Choices
from kortnet.engine.refusals import Refused
from kortnet.games import GAMES
from kortnet.table.bot_seats import BotSeats
from kortnet.table.broadcast import Broadcast, Peer, Send, Subscriber, ViewLayers
from kortnet.table.match import Deadlines, Match
from kortnet.table.quicker_hand import QuickerHand
from kortnet.table.round_replay import RoundReplay
from kortnet.table.state import Member, TableState
from kortnet.table.timeline import Timeline
from kortnet.wire.diff import Plain
from kortnet.wire.messages import Reflex


class Table:
    def __init__(
        self,
        number: int,
        state: TableState,
        timeline: Timeline,
        pace: float,
        settle: Callable[["Table"], None],
        on_failure: Callable[[Exception], object],
    ) -> None:
        self.number, self.key, self.state = number, str(number), state
        self.timeline = timeline.new_lane()
        self.broadcast = Broadcast(self.timeline.lots)
        self.replay = RoundReplay(self.broadcast)
        self.match: Match | None = None
        self.bots: BotSeats | None = None
        self.has_failed = False  # a fault in the game has ended its match, which is not yet told
        self.view: Plain = {}  # of the room and the table, apart from the game
        self.board: Plain = {}  # what everyone sees of the game
        self.game_state: Plain | None = None  # as of the latest advance
        self.events: list[Event] = []  # since it last published, for the journal
        self.told: list[Told] = []  # likewise, for its people
        self.record = 0  # the journal's record that must be synced before they hear any more
        self._pace, self._settle, self._on_failure = pace, partial(settle, self), on_failure
        self._quicker_hand = QuickerHand(self.broadcast.slow_trips, self.timeline.lots)
        self._private: dict[int, Plain] = {}
        self._is_concluded = False
        # Moves are many and leave the people alone, so these are worked out rarely.
        self._people: set[int] = set()
        self._absent: set[int] = set()
        self._viewed_seats: list[int] = []
        self._stand_in_times: Mapping[int, float] = {}

    @property
    def in_play(self) -> bool:
        """Until the match's result has been noted."""
        return self.match is not None and not self._is_concluded

    @property
    def is_racing(self) -> bool:
        """Whether a moment's delay could decide who is first."""
        match = self.match
        is_playing = match is not None and match.game.state.phase == "playing" and not match.halted
        return is_playing and GAMES[self.state.game or ""].has_races

    @property
    def may_run_ahead(self) -> bool:
        """Whether what it has to tell may be told before the disk has it."""
        return self.is_racing and all(event.runs_ahead for event in self.events)

    @property
    def has_scored(self) -> bool:
        """Whether what it has to tell shows at the other tables too."""
        if not self.events:
            return False
        calls = GAMES[self.state.game or ""].calls
        return any(
            isinstance(one, RoundOver | MatchOver) or type(one) in calls for one in self.events
        )

    def seat_of(self, member: Member) -> int | None:
        return self.state.seats.index(member) if member in self.state.seats else None

    def keeps_seat(self, member: Member) -> bool:
        """From the first deal until the return to the lobby."""
        return self.match is not None and member in self.state.seats

    def set_game(self, game: SomeGame | None) -> None:
        """One that is new or resumed, or none for the lobby."""
        if not (game or self.match):
            return
        if self.match and self.bots:
            self.match.abandon()
            self.bots.staff({})  # one may have a move under way
        self.match = self.bots = None
        self.broadcast.start_over()
        self.replay.forget()
        if game:
            pace, arrival = self._pace, partial(self.race_arrival, None, reflex=None)
            self.match = Match(game, self.timeline, pace, self._change)
            self._is_concluded = self.match.over
            self.bots = BotSeats(
                self.match, self.timeline, pace, self._play_for_bot, arrival, self._on_failure
            )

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
        subscriber.needs_snapshot, subscriber.seat = True, self.seat_of(subscriber.member)
        subscriber.show(None)
        missed = self.replay.story
        if self.match and subscriber.seat is not None:
            missed = self.replay.recap(self.match.game, subscriber.seat) + missed
        subscriber.missed = missed + subscriber.missed

    def release(self, subscriber: Subscriber) -> None:
        del self.broadcast.subscribers[subscriber.peer]
        self.replay.close(subscriber)

    def staff(self, stood_in: Collection[int], stand_in_times: Mapping[int, float]) -> None:
        """Bots play the seats that are `stood_in` for, and will others at those times."""
        seats = self.state.seats
        bots = {
            seat: member.bot or self.state.level
            for seat, member in enumerate(seats)
            if member.bot or seat in stood_in
        }
        self._viewed_seats = [seat for seat, member in enumerate(seats) if not member.bot]
        self._people = set(range(len(seats))) - bots.keys()
        self._absent = {seat for seat in self._people if not seats[seat].attends}
        self._stand_in_times = stand_in_times
        if self.bots:
            names = [member.name if member.bot else "" for member in seats]
            self.bots.staff(bots if self.in_play else {}, names)

    def show_lobby(self, rules: Choices) -> None:
        self.game_state = None
        self.board = {"phase": "lobby", "round": 0, "rules": rules, "waiting": []}
        self._private = {seat: {"seat": seat} for seat in range(len(self.state.seats))}

    def advance(self, *, halted: bool, mover: int | None = None) -> list[Event]:
        """Let the match catch up with a change, which the person in the seat `mover` made."""
        try:
            return self._advance(self.match, halted, mover) if self.match else []
        except Exception as error:
            self._fail(error)
            return []

    def publish(
        self,
        news: list[Told],
        reply: tuple[Peer, bytes] | None,
        sealed: tuple[Collection[Peer], bytes],
        send: Send,
    ) -> None:
        told, self.told, self.events = news + self.told, [], []
        layers = ViewLayers(self.view, self.board, self._private, self._deadlines())
        self.broadcast.publish(layers, told, self.timeline.now(), reply, sealed, send)
        if self.bots:
            try:
                self.bots.show(told)
            except Exception as error:
                self._fail(error)
                self.timeline.after(0, self._settle)

    def _advance(self, match: Match, halted: bool, mover: int | None) -> list[Event]:
        game = match.game
        match.advance(self._people, self._absent, paused=self.state.paused or halted)
        happened, notes = match.take_events()
        if events := [event for event, _ in happened] + notes:
            happened += [Told(note, note.audience) for note in notes]
            self.events += events
            self.told += happened
            self.replay.note(game, happened, match.time_in_play(), mover)
            self._is_concluded |= any(type(event) is MatchOver for event in events)
        self.game_state = msgspec.to_builtins(game.state)
        self.board = game.public()
        self.board["waiting"] = match.waiting
        self.board["replayable"] = game.state.phase != "playing" and self.replay.has_any()
        self._private = {seat: game.private(seat) for seat in self._viewed_seats}
        return events

    def _deadlines(self) -> Deadlines:
        if not (match := self.match):
            return {None: {}}
        deadlines = match.deadlines()
        if times := [*filter(None, map(self._stand_in_times.get, match.waiting))]:
            deadlines[None]["stand_in"] = max(times)
        return deadlines

    def _change(self, change: Callable[[], None]) -> None:
        self.guarded(change)
        self._settle()

    def _play_for_bot(self, seat: int, move: Move, arrival: Arrival) -> None:
        with suppress(Refused):  # bots lose races too
            self.play(seat, move, arrival)
        self._settle()

    def _fail(self, error: Exception) -> None:
        """Nothing that is half done is written or sent, and the other tables play on."""
        self._on_failure(error)
        self.told, self.events, self.state.paused, self.has_failed = [], [], False, True
        self.set_game(None)
