"""The bots at a table. Each is shown its own seat's view, and moves through the timeline."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from kortnet.engine.actions import Move
from kortnet.engine.bot import Bot, Personality
from kortnet.engine.events import Event, RoundOver, Told, heard_by
from kortnet.engine.game import Arrival, MatchView
from kortnet.engine.seats import Level
from kortnet.games import GAMES
from kortnet.table.match import Match
from kortnet.table.timeline import Scheduled, Timeline

# At pace 0, bots keep a trace of their reaction times, so that quicker ones are still quicker.
QUICKEST_PACE = 0.002
QUIET_ROUNDS = 1  # after a bot's remark, for all the bots


class _Seat:
    def __init__(self, level: Level, name: str, bot: Bot[MatchView]) -> None:
        self.level, self.name, self.bot = level, name, bot
        self.view: MatchView | None = None
        self.wake: Scheduled | None = None
        self.moving = False


class _Stopgap:
    """Sits in for a bot that has failed, for one safe move."""

    SECONDS = 1

    def __init__(self) -> None:
        self._move: Move | None = None
        self._due: float | None = None

    def see(self, view: MatchView, events: Sequence[Event], now: float) -> None:
        self._move = view.safe_move()
        self._due = (self._due or now + self.SECONDS) if self._move else None

    def due(self) -> float | None:
        return self._due

    def act(self, now: float) -> Move | None:
        return self._move


class BotSeats:
    def __init__(
        self,
        match: Match,
        timeline: Timeline,
        pace: float,
        submit: Callable[[int, Move, Arrival], None],
        race_arrival: Callable[[float], Arrival],
        on_failure: Callable[[Exception], object],
    ) -> None:
        self._match, self._timeline = match, timeline
        self._pace = max(pace, QUICKEST_PACE)
        self._submit, self._race_arrival, self._on_failure = submit, race_arrival, on_failure
        self._clock_offset = 0.0
        self._seats: dict[int, _Seat] = {}
        self._quiet_through = 0  # a round's number
        match.comment = self._remark

    def staff(self, levels: dict[int, Level], names: Sequence[str] = ()) -> None:
        """Have bots on exactly these seats. `names` is by seat; a stand-in's is empty."""
        wanted = {number: names[number] if names else "" for number in sorted(levels)}
        for number, seat in list(self._seats.items()):
            if wanted.get(number) != seat.name:
                self._rest(self._seats.pop(number))
        for number, name in wanted.items():
            if number not in self._seats:
                level = levels[number]
                self._seats[number] = _Seat(level, name, self._new_bot(level, name))

    def change_pace(self, pace: float) -> None:
        """The bots' own clock runs on without a jump."""
        reading, self._pace = self._now(), max(pace, QUICKEST_PACE)
        self._clock_offset = reading - self._timeline.now() / self._pace
        for seat in self._seats.values():
            seat.view = None  # so that each is woken anew

    def show(self, told: list[Told]) -> None:
        for number, seat in self._seats.items():
            view = self._match.game.view(number)
            events = heard_by(number, told)
            # Even being shown nothing new would tell a bot that someone had signalled.
            if events or view != seat.view:
                seat.view = view
                try:
                    seat.bot.see(view, events, self._now())
                    self._schedule(number, seat)
                except Exception as error:
                    self._relieve(number, seat, error)
            if self._match.halted:
                seat.view = None  # so that it is shown the table anew after the halt

    def _remark(self, told: list[Told]) -> list[Told]:
        """One bot at most, and only between two rounds, where it distracts from no race."""
        if self._match.over or not any(isinstance(event, RoundOver) for event, _ in told):
            return []
        this_round = self._match.game.state.round
        if this_round <= self._quiet_through:
            return []
        seats = [seat for seat in self._seats.values() if seat.name]
        for seat in sorted(seats, key=lambda _: self._timeline.lots.random()):
            try:
                if isinstance(seat.bot, Personality) and (
                    remark := seat.bot.remark(heard_by(None, told))
                ):
                    self._quiet_through = this_round + QUIET_ROUNDS
                    return [Told(remark)]
            except Exception as error:
                self._on_failure(error)
        return []

    def _schedule(self, number: int, seat: _Seat) -> None:
        self._rest(seat)
        due = seat.bot.due()
        if due is not None and not (seat.moving or self._match.halted or self._match.over):
            time = max((due - self._clock_offset) * self._pace, self._timeline.now())
            seat.wake = self._timeline.at(time, partial(self._act, number, seat, due))

    def _act(self, number: int, seat: _Seat, due: float) -> None:
        if self._match.halted:
            return
        if self._timeline.in_grace:  # the people may seem to be here, but are on their way back
            seat.wake = self._timeline.countdown(0, partial(self._act, number, seat, due))
            return
        try:
            if not (move := seat.bot.act(max(due, self._now()))):
                self._schedule(number, seat)
                return
        except Exception as error:
            self._relieve(number, seat, error)
            return
        if isinstance(seat.bot, _Stopgap):
            seat.bot = self._new_bot(seat.level, seat.name)
        now = self._timeline.now()
        arrival = self._race_arrival(now) if move.is_race else Arrival(now, now)
        seat.moving, this_round = True, self._match.game.state.round
        make_move = partial(self._move, number, seat, move, arrival, this_round)
        if move.is_race:
            self._timeline.hold(now, arrival.counted, make_move)
        else:
            self._timeline.behind_held(now, make_move)

    def _relieve(self, number: int, seat: _Seat, error: Exception) -> None:
        """A failing bot costs its plan and its memory, and the table plays on."""
        self._on_failure(error)
        seat.bot = _Stopgap()
        seat.bot.see(self._match.game.view(number), [], self._now())
        self._schedule(number, seat)

    def _new_bot(self, level: Level, name: str) -> Bot[MatchView]:
        game = self._match.game
        # Its own generator, so that nothing about the shuffle can be learnt from it.
        chance = Random(game.chance.getrandbits(64))
        try:
            bot = GAMES[game.name].load_bot()(level, chance)
            if name and isinstance(bot, Personality):
                bot.introduce(name)
        except Exception as error:
            self._on_failure(error)
            return _Stopgap()
        return bot

    def _move(self, number: int, seat: _Seat, move: Move, arrival: Arrival, meant_for: int) -> None:
        seat.moving, seat.view = False, None  # it is shown the outcome, even of a refusal
        if self._seats.get(number) is not seat:
            return
        if self._match.game.state.round == meant_for:
            self._submit(number, move, arrival)
        else:
            self.show([])

    def _rest(self, seat: _Seat) -> None:
        if seat.wake:
            seat.wake.cancel()

    def _now(self) -> float:
        return self._timeline.now() / self._pace + self._clock_offset
