"""The part of a game's rules that takes a clock."""

from typing import Generic, NamedTuple

from kortnet.engine.actions import Move
from kortnet.engine.events import Event, Timing
from kortnet.engine.game import Game, State, View


class Arrival(NamedTuple):
    actual: float
    counted: float  # its place in the table's order
    timing: Timing = "arrival"
    on_the_link: float = 0  # seconds that are known not to have been the player's own


class Referee(Generic[State, View]):
    """Plays moves on a game. One with races adds to this, and keeps `notes` on the times."""

    def __init__(self, game: Game[State, View], pace: float) -> None:
        self.game, self.pace = game, pace
        self.notes: list[Event] = []  # for the journal, the tally and spectators

    def announced(self, event: Event, now: float, in_play: float) -> None:
        """The table is told this now. `in_play` is by a clock that stands still during a halt."""

    def play(self, seat: int, move: Move, arrival: Arrival) -> None:
        self.game.play(seat, move)
