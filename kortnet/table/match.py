"""A match in progress: the game, its running timers, and the step from one round to the next."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from kortnet.engine.actions import Move, Ready
from kortnet.engine.events import Event, Told
from kortnet.engine.game import Arrival, SomeGame, Timer
from kortnet.engine.refusals import Refused
from kortnet.games import GAMES
from kortnet.table.timeline import Countdown, Timeline

# With only bots left to say `ready`, this gives the onlookers time to read the result.
NEXT_DEAL = Timer("deal", 5, paced=True)

# For someone who has just gone out. It has an end, since they owe the others no `ready`.
LAST_LOOK = NEXT_DEAL._replace(seconds=120)
Deadlines = dict[int | None, dict[str, float]]  # by seat; None is for everyone

Changer = Callable[[Callable[[], None]], None]  # has the table make a change, and tell of it

SAVED_EVERY_SECONDS = 5  # the most of the count that a crash can lose


class Match:
    def __init__(self, game: SomeGame, timeline: Timeline, pace: float, change: Changer) -> None:
        self.game = game
        self.waiting: list[int] = []
        self.paused = False
        self.pace = pace
        # What is said about events travels with them, and so costs no update or record of its own.
        self.comment: Callable[[list[Told]], Sequence[Told]] = lambda told: ()
        self._timeline, self._change = timeline, change
        self.playing_time = PlayingTime(game, timeline, change)
        self._referee = GAMES[game.name].referee(game, pace)
        self._running: dict[Timer, Countdown] = {}
        self._stopped: dict[Timer, float] = {}  # seconds left
        self._halted_at = self._halted_for = 0.0

    @property
    def over(self) -> bool:
        return self.game.state.phase == "match_over"

    @property
    def halted(self) -> bool:
        return self.paused or bool(self.waiting)

    def time_in_play(self) -> float:
        """The timeline's clock, less all pauses and waits for the absent."""
        return (self._halted_at if self.halted else self._timeline.now()) - self._halted_for

    def play(self, seat: int, move: Move, arrival: Arrival) -> None:
        if self.halted and self.game.state.phase == "playing" and not isinstance(move, Ready):
            raise Refused("paused") if self.paused else Refused("waiting", seat=self.waiting[0])
        self._referee.play(seat, move, arrival)

    def advance(self, people: Collection[int], absent: Collection[int], *, paused: bool) -> None:
        """Catch up with a change. `people` are the seats that no bot plays, `absent` or not."""
        game, state = self.game, self.game.state
        if state.phase != "playing":
            self.playing_time.run(running=False)
        elif game.has_open_news():
            self.playing_time.count()
        if state.phase == "round_over" and state.last_round:
            game.stop()
        unready: list[int] | None = None
        readers = set(state.last_players() if self.pace else ()).intersection(people)
        readers = readers.difference(game.contenders(), absent, state.ready)
        if state.phase == "round_over" and (asked := set(game.contenders()) & set(people)):
            unready = sorted(asked - set(state.ready))
            if not (unready or readers or paused):
                game.deal()
        needed = game.needs() if state.phase == "playing" else unready or ()

        was_halted = self.halted
        self.paused = paused and not self.over
        self.waiting = [seat for seat in needed if seat in absent] if absent else []
        self.playing_time.run(running=state.phase == "playing" and not self.halted)
        if self.halted != was_halted:
            self._time_the_halt()
        if self.halted:
            self._stop_timers()
            return
        if was_halted and state.phase == "playing":
            game.resume()
        if state.phase == "round_over" and not unready:
            self._run_timers([LAST_LOOK if readers else NEXT_DEAL])
        else:
            self._run_timers(self._timers_that_take_time())

    def abandon(self) -> None:
        """Without touching the game, which may have failed."""
        self._run_timers([])
        self.playing_time.abandon()

    def change_pace(self, pace: float) -> None:
        """Pauses that have begun start over."""
        self.pace = pace
        self._run_timers([timer for timer in self._running if not timer.paced])

    def take_events(self) -> tuple[list[Told], list[Event]]:
        """What to tell the table, and the referee's notes."""
        told = self.game.take_events()
        for event, _ in told:
            self._referee.announced(event, self._timeline.now(), self.time_in_play())
        notes, self._referee.notes = self._referee.notes, []
        return [*told, *self.comment(told)], notes

    def deadlines(self) -> Deadlines:
        shown: Deadlines = {None: {}}
        for timer, scheduled in self._running.items():
            if not timer.spread:
                shown.setdefault(timer.seat, {})[timer.name] = scheduled.time
        return shown

    def _time_the_halt(self) -> None:
        if self.halted:
            self._halted_at = self._timeline.now()
        else:
            self._halted_for += self._timeline.now() - self._halted_at

    def _timers_that_take_time(self) -> list[Timer]:
        """At pace 0 a pause is over before anyone hears that it began."""
        timers = self.game.timers()
        while not self.pace and (instant := [timer for timer in timers if timer.paced]):
            self.game.expire(instant[0])
            timers = self.game.timers()
        return timers

    def _run_timers(self, wanted: list[Timer]) -> None:
        for timer in [timer for timer in self._running if timer not in wanted]:
            self._running.pop(timer).cancel()
        for timer in wanted:
            if timer not in self._running:
                seconds = self._stopped.get(timer) or self._length(timer)
                expire = partial(self._expire, timer)
                self._running[timer] = self._timeline.countdown(seconds, expire)
        self._stopped.clear()

    def _stop_timers(self) -> None:
        for timer, scheduled in self._running.items():
            scheduled.cancel()
            if not timer.spread:
                self._stopped[timer] = self._timeline.left_of(scheduled)
        self._running.clear()

    def _length(self, timer: Timer) -> float:
        seconds = timer.seconds + (self.game.chance.uniform(0, timer.spread) if timer.spread else 0)
        return seconds * self.pace if timer.paced else seconds

    def _expire(self, timer: Timer) -> None:
        del self._running[timer]
        is_deal = timer in (NEXT_DEAL, LAST_LOOK)
        self._change(self.game.deal if is_deal else partial(self.game.expire, timer))


class PlayingTime:
    """For `minutes`, and for whose result a seat's is. Halts and time between rounds are free."""

    def __init__(self, game: SomeGame, timeline: Timeline, change: Changer) -> None:
        self._game, self._timeline, self._change = game, timeline, change
        self._counted_at: float | None = None  # while it runs
        self._tick: Countdown | None = None

    def run(self, *, running: bool) -> None:
        state = self._game.state
        if not running:
            self.count()
            self.abandon()
            return
        if self._counted_at is None:
            self._counted_at = self._timeline.time_awake()
        if state.rules.minutes and not (self._tick or state.last_round):
            left = state.rules.minutes * 60 - state.seconds_played
            self._tick = self._timeline.countdown(
                min(left, SAVED_EVERY_SECONDS), partial(self._change, self._count_tick)
            )

    def count(self) -> None:
        if self._counted_at is None:
            return
        state, now = self._game.state, self._timeline.time_awake()
        state.seconds_played = round(state.seconds_played + max(0, now - self._counted_at), 3)
        self._counted_at = now
        is_due = 0 < round(state.rules.minutes * 60, 3) <= state.seconds_played
        if is_due and state.phase != "match_over" and not state.play_offs:
            self._game.announce_last_round()

    def abandon(self) -> None:
        if self._tick:
            self._tick.cancel()
        self._counted_at = self._tick = None

    def _count_tick(self) -> None:
        self._tick = None
        self.count()
