"""What one viewer has seen of a round, kept as it came: nothing is worked out until asked."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from kortnet.engine.events import Event
from kortnet.engine.news import Back, Disconnected, Reconnected, StandingIn
from kortnet.games.vandatta.events import TimedOut
from kortnet.games.vandatta.rules import VandattaView

MAX_STEPS = 400  # the latest are kept; a usual round has under a hundred


class Step(NamedTuple):
    """Events and the board after them. `own` is whether they are the viewer's own move."""

    events: Sequence[Event]
    board: VandattaView
    own: bool


class RoundLog:
    def __init__(self, board: VandattaView) -> None:
        self.steps = deque([Step((), board, own=False)], MAX_STEPS)
        self._stood_in_for = self._was_cut_off = False

    def add(self, board: VandattaView, events: Sequence[Event], name: str | None) -> None:
        """`name` is the viewer's, unless they only watch."""
        before = self.steps[-1].board
        own = before.my_turn
        if len(board.cards) != len(before.cards):  # no true table changes size in a round
            self.steps.clear()
        for event in events:
            match event:
                case TimedOut() | Reconnected():
                    own = False
                case Disconnected():
                    self._was_cut_off = True
                case StandingIn(who) if who == name:
                    self._stood_in_for = True
                case Back(who) if who == name:
                    self._come_back()
        if board != before:
            self.steps.append(Step(events, board, own and not self._stood_in_for))

    def _come_back(self) -> None:
        if not (self._stood_in_for or self._was_cut_off):  # a break from before this round
            self.steps = deque((step._replace(own=False) for step in self.steps), MAX_STEPS)
        self._stood_in_for = self._was_cut_off = False
