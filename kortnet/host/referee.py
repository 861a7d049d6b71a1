"""The part of fair play that takes a clock: false starts, margins, and evening out pings."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from kortnet.rules.game import AnyGame
from kortnet.rules.games import Games
from kortnet.rules.moves import Call, Gesticulate, Grab, Motgames, Move, Signal
from kortnet.rules.outcomes import Event, Refused

FALSE_START_LOCK = 1.0  # seconds at pace 1
GESTURE_GAP = 0.8  # likewise
LONGEST_RACE = 3.0
MAX_HANDICAP = 0.1
# Pings are not known any better than this, so closer races than this partly go by lot.
HANDICAP_BLUR = 0.005


class Arrival(NamedTuple):
    actual: float
    counted: float  # later than `actual` by any handicap


class Win(NamedTuple):
    seat: int
    time: float

    def beat(self, seat: int, time: float) -> bool:
        """Whether a move by `seat` at `time` was in a race with this one."""
        return seat != self.seat and time - self.time < LONGEST_RACE


def handicap(own: float, everyone: Sequence[float]) -> float:
    """How long to hold back a move from a link with round trip `own`, for `even_ping`.

    Slowness counts up to a cap above the fastest link. Answering pings late can gain no more.
    """
    limit = min(everyone) + MAX_HANDICAP
    behind = min(max(everyone), limit) - min(own, limit)
    return min(max(behind, 0), MAX_HANDICAP) + random.uniform(0, HANDICAP_BLUR)


class Referee:
    """Plays moves on the game, and keeps `notes` on the times for the journal and the tally."""

    def __init__(self, game: AnyGame, pace: float) -> None:
        self.notes: list[Event] = []
        self._game, self._pace = game, pace
        self._grip_at = 0.0
        self._first_grab = False
        self._locked_until: dict[int, float] = {}
        self._next_gesture: dict[int, float] = {}
        self._grabs: dict[str, Win] = {}
        self._winning_call: Win | None = None

    def announced(self, event: Event, now: float) -> None:
        if event.name == "grip":
            self._grip_at, self._first_grab = now, True
        elif event.name == "dealt":
            self._grabs, self._winning_call = {}, None

    def play(self, seat: int, move: Move, arrival: Arrival) -> None:
        if not isinstance(self._game, Games):
            self._game.play(seat, move)
        elif isinstance(move, Grab):
            self._grab(seat, move, arrival)
        elif isinstance(move, Call | Motgames):
            self._call(seat, move, arrival.counted)
        elif isinstance(move, Gesticulate | Signal) and self._game.state.pacts:
            self._gesture(seat, move, arrival.actual)
        else:
            self._game.play(seat, move)

    def _grab(self, seat: int, grab: Grab, arrival: Arrival) -> None:
        state = self._game.state
        if state.phase == "playing":
            # A busy host may say "grip" late. What arrived before it was said is still too early.
            if not state.grip or arrival.actual < self._grip_at:
                self._locked_until[seat] = arrival.actual + FALSE_START_LOCK * self._pace
                raise Refused("false_start")
            if (locked := self._locked_until.get(seat, 0) - arrival.actual) > 0:
                raise Refused("locked_out", ms=round(locked * 1000))
            win = self._grabs.get(grab.card)
            if grab.card not in state.table and win and win.beat(seat, arrival.counted):
                ms = _ms(arrival.counted - win.time)
                self.notes.append(Event("race", win.seat, seat, card=grab.card, ms=ms))
                raise Refused("taken", seat=win.seat, card=grab.card, ms=ms)
        self._game.play(seat, grab)
        self._grabs[grab.card] = Win(seat, arrival.counted)
        if self._first_grab:
            self._first_grab = False
            self.notes.append(Event("reaction", seat, ms=_ms(arrival.actual - self._grip_at)))

    def _call(self, seat: int, call: Call | Motgames, time: float) -> None:
        state, win = self._game.state, self._winning_call
        if state.result and win and win.beat(seat, time):
            ms, winning = _ms(time - win.time), state.result.reason
            self.notes.append(Event("race", win.seat, seat, text=winning, ms=ms))
            raise Refused("call_lost", seat=win.seat, text=winning, ms=ms)
        self._game.play(seat, call)
        if state.result:
            self._winning_call = Win(seat, time)

    def _gesture(self, seat: int, gesture: Move, time: float) -> None:
        if time < self._next_gesture.get(seat, 0):
            raise Refused("gesture_too_soon")
        self._game.play(seat, gesture)
        self._next_gesture[seat] = time + GESTURE_GAP * self._pace


def _ms(seconds: float) -> float:
    return round(max(0.0, seconds) * 1000, 3)
