"""What one viewer has seen of a round, kept as it came: nothing is worked out until asked."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from kortnet.engine.actions import Move
from kortnet.engine.cards import Card
from kortnet.engine.events import Event
from kortnet.engine.news import Reconnected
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
        self.moved_in = False  # it begins where the table came, after the deal
        # Kept, because the coach may later remember more or less of the round than the hint did.
        self.hints: deque[tuple[VandattaView, Move]] = deque(maxlen=MAX_STEPS)
        self.tips: deque[tuple[VandattaView, list[Card]]] = deque(maxlen=MAX_STEPS)

    def recall(self, steps: Sequence[Step], *, moved_in: bool) -> None:
        """Someone who has been here all along may have seen more than the table has."""
        if len(steps) >= len(self.steps):
            self.steps, self.moved_in = deque(steps, MAX_STEPS), moved_in

    def add(self, board: VandattaView, events: Sequence[Event], *, stood_in_for: bool) -> None:
        before = self.steps[-1].board
        if len(board.cards) != len(before.cards):  # no true table changes size in a round
            self.steps.clear()
        if board != before:
            for_them = any(isinstance(event, TimedOut | Reconnected) for event in events)
            self.steps.append(
                Step(events, board, before.my_turn and not (stood_in_for or for_them))
            )
