"""The rules of Games that take a clock: false starts, margins, and the pace of gestures."""

from typing import NamedTuple

from kortnet.engine.actions import Move
from kortnet.engine.events import Dealt, Event, Race, Reaction, RoundOver, Timing
from kortnet.engine.game import Arrival, Game, Referee
from kortnet.engine.refusals import Refused
from kortnet.games.kames.events import Grip, HadGames, HadSignalled, Laid, PutBack, Signalled
from kortnet.games.kames.moves import Call, Gesticulate, Grab, Motgames, Signal
from kortnet.games.kames.rules import KamesState, KamesView, has_games, partner_of

FALSE_START_LOCK = 1.0  # seconds at pace 1
GESTURE_GAP = 0.8  # likewise
LONGEST_RACE = 3.0


class Win(NamedTuple):
    seat: int
    arrival: Arrival

    def beat(self, seat: int, arrival: Arrival) -> bool:
        """Whether that move by `seat` was in a race with this one."""
        return seat != self.seat and arrival.counted - self.arrival.counted < LONGEST_RACE

    def margin(self, loser: Arrival) -> tuple[float, Timing]:
        won = self.arrival
        if loser.counted < won.counted:  # quicker, but on its way for longer than was waited
            return _ms(loser.actual - won.actual), "arrival"
        timing = "ping" if "ping" in (won.timing, loser.timing) else won.timing
        return _ms(loser.counted - won.counted), timing


class KamesReferee(Referee[KamesState, KamesView]):
    def __init__(self, game: Game[KamesState, KamesView], pace: float) -> None:
        super().__init__(game, pace)
        self._grip_at = 0.0
        self._first_grab = False
        self._locked_until: dict[int, float] = {}
        self._next_gesture: dict[int, float] = {}
        self._grabs: dict[str, Win] = {}
        self._winning_call: Win | None = None
        self._chronicle = Chronicle()

    def announced(self, event: Event, now: float, in_play: float) -> None:
        self.notes += self._chronicle.follow(event, self.game.state, in_play)
        if isinstance(event, Grip):
            self._grip_at, self._first_grab = now, True
        elif isinstance(event, Dealt):
            self._grabs, self._winning_call = {}, None

    def play(self, seat: int, move: Move, arrival: Arrival) -> None:
        if isinstance(move, Grab):
            self._grab(seat, move, arrival)
        elif isinstance(move, Call | Motgames):
            self._call(seat, move, arrival)
        elif isinstance(move, Gesticulate | Signal) and self.game.state.pacts:
            self._gesture(seat, move, arrival.actual)
        else:
            self.game.play(seat, move)

    def _grab(self, seat: int, grab: Grab, arrival: Arrival) -> None:
        state = self.game.state
        if state.phase == "playing":
            # A busy host may say "grip" late. What arrived before it was said is still too early.
            if not state.grip or arrival.actual < self._grip_at:
                self._locked_until[seat] = arrival.actual + FALSE_START_LOCK * self.pace
                raise Refused("false_start")
            if (locked := self._locked_until.get(seat, 0) - arrival.actual) > 0:
                raise Refused("locked_out", ms=round(locked * 1000))
            win = self._grabs.get(grab.card)
            if grab.card not in state.table and win and win.beat(seat, arrival):
                ms, by = win.margin(arrival)
                self.notes.append(Race(win.seat, seat, ms, card=grab.card, by=by))
                raise Refused("taken", seat=win.seat, card=grab.card, ms=ms, **_unless_usual(by))
        self.game.play(seat, grab)
        self._grabs[grab.card] = Win(seat, arrival)
        if self._first_grab:
            self._first_grab = False
            pressed = arrival.actual - arrival.on_the_link
            self.notes.append(Reaction(seat, _ms(pressed - self._grip_at)))

    def _call(self, seat: int, call: Call | Motgames, arrival: Arrival) -> None:
        state, win = self.game.state, self._winning_call
        if state.result and win and win.beat(seat, arrival):
            (ms, by), winning = win.margin(arrival), state.result.reason
            self.notes.append(Race(win.seat, seat, ms, text=winning, by=by))
            raise Refused("call_lost", seat=win.seat, text=winning, ms=ms, **_unless_usual(by))
        self.game.play(seat, call)
        if state.result:
            self._winning_call = Win(seat, arrival)

    def _gesture(self, seat: int, gesture: Move, time: float) -> None:
        if time < self._next_gesture.get(seat, 0):
            raise Refused("gesture_too_soon")
        self.game.play(seat, gesture)
        self._next_gesture[seat] = time + GESTURE_GAP * self.pace


class Chronicle:
    """Times four alike and signals, outside the state, where a signal must leave no trace."""

    def __init__(self) -> None:
        self._games_since: dict[int, float] = {}
        self._signalled_at: dict[int, float] = {}

    def follow(self, event: Event, state: KamesState, now: float) -> list[Event]:
        """Returns the story when the round ends."""
        match event:
            case Dealt():
                self._games_since, self._signalled_at = {}, {}
                for seat in range(len(state.hands)):
                    self._look_at(seat, state, now)
            case Laid(seat) | PutBack(seat):
                self._look_at(seat, state, now)
            case Signalled(seat) if seat not in self._signalled_at or seat not in self._games_since:
                self._signalled_at[seat] = now  # the first with four alike, or else the latest
            case RoundOver():
                return self._story(state, now)
        return []

    def _look_at(self, seat: int, state: KamesState, now: float) -> None:
        if not has_games(state.hands[seat]):
            self._games_since.pop(seat, None)
        elif seat not in self._games_since:
            self._games_since[seat] = now
            self._signalled_at.pop(seat, None)

    def _story(self, state: KamesState, now: float) -> list[Event]:
        def before_now(time: float) -> int:
            return round((now - time) * 1000)

        held, signals = self._games_since.items(), self._signalled_at.items()
        return [
            *(HadGames(seat, before_now(at)) for seat, at in held if has_games(state.hands[seat])),
            *(
                HadSignalled(seat, partner_of(seat, len(state.hands)), before_now(at))
                for seat, at in signals
            ),
        ]


def _unless_usual(by: Timing) -> dict[str, str]:
    return {} if by == "arrival" else {"by": by}


def _ms(seconds: float) -> float:
    return round(max(0.0, seconds) * 1000, 3)
