"""What the table expects of a bot."""

from collections.abc import Sequence
from typing import Protocol, TypeVar, runtime_checkable

from kortnet.engine.actions import Move
from kortnet.engine.events import Event
from kortnet.engine.game import MatchView

View_contra = TypeVar("View_contra", bound=MatchView, contravariant=True)


class Bot(Protocol[View_contra]):
    """A player without a clock or a socket. Times are seconds as they pass at pace 1.

    A bot may be seated in mid-round, and any of its moves may be refused. It need not say `ready`.
    """

    def see(self, view: View_contra, events: Sequence[Event], now: float) -> None:
        """Take in a change. Also called, without events, after a refusal or a halt."""

    def due(self) -> float | None:
        """When it next wants `act` to be called; None to wait for a change."""

    def act(self, now: float) -> Move | None:
        """Its move, if it has one.

        This runs on the table's loop, so it returns within about a millisecond. A bot that needs
        longer thinks in slices: it returns None and stays due.
        """


@runtime_checkable
class Personality(Protocol):
    """What a bot may have besides. One that stands in for a person is asked none of this."""

    def introduce(self, name: str) -> None:
        """Learn its own name, before it sees anything."""

    def remark(self, ending: Sequence[Event]) -> Event | None:
        """What it says to the table about a round, if anything.

        `ending` is what everyone is about to be told as the round ends. It has not seen that yet.
        """
