"""What happened. On the wire and in the journal, an event's `name` is its class's in snake case."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

from msgspec import Struct

from kortnet.engine.cards import Card
from kortnet.engine.seats import Seat


def _snake_case(class_name: str) -> str:
    return re.sub("(?<=.)([A-Z])", r"_\1", class_name).lower()


Audience = tuple[int, ...] | None  # seats, or None for everyone
Timing = Literal["arrival", "ping", "reaction"]  # which kind of time decides a race


class Event(Struct, tag_field="name", tag=_snake_case, omit_defaults=True, frozen=True):
    secret: ClassVar[bool] = False  # a replay leaves it out until the match is over
    retold: ClassVar[bool] = False  # also to someone who joins before the next deal
    prompts_call: ClassVar[bool] = False  # a call soon after it is timed from it
    runs_ahead: ClassVar[bool] = False  # in a race, it is told before the disk has it

    @property
    def name(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def audience(self) -> "Audience":
        """Who is told of it, if it is a referee's note. The journal has them all."""
        return ()

    def seats(self) -> Sequence[int]:
        """The seats that it names, which a reader checks against the table."""
        return ()


class AtSeat(Event, frozen=True):
    seat: Seat

    def seats(self) -> Sequence[int]:
        return (self.seat,)


class BetweenSeats(AtSeat, frozen=True):
    other: Seat

    def seats(self) -> Sequence[int]:
        return self.seat, self.other


class Dealt(Event, frozen=True):
    """Round number `count` is dealt."""

    count: int


class RoundOver(Event, frozen=True):
    """`text` is the reason, and `seat` whoever ended the round."""

    text: str
    seat: Seat | None = None


class LastRound(Event, frozen=True):
    """The match ends with this round, by `rounds` or `minutes`."""


class MatchOver(Event, frozen=True):
    """The view has the winners."""


class Race(BetweenSeats, frozen=True):
    """`seat` beat `other` by `ms`, to a card or to the call in `text`."""

    runs_ahead = True
    ms: float
    card: Card | None = None
    text: str | None = None
    by: Timing = "arrival"

    @property
    def audience(self) -> Audience:
        return None


class Reaction(AtSeat, frozen=True):
    """For the journal: how long the first in a race took."""

    runs_ahead = True
    ms: float


class RoundSoFar(Event, tag="recap", frozen=True):
    """The round so far as the viewer's seat saw it, at a table that has been opened since the deal.

    A step is edits to the game's view, the events, and whether they are the viewer's own move.
    """

    steps: list[tuple[list[list[Any]], list[dict[str, Any]], bool]] = []
    moved_in: bool = False  # the table has nothing of how the round began


MATCH_EVENTS = (Dealt, LastRound, RoundOver, MatchOver, Race, Reaction, RoundSoFar)


class Told(NamedTuple):
    """An event and the seats that may learn of it; None is everyone, spectators too."""

    event: Event
    to: Audience = None


def heard_by(seat: int | None, told: Iterable[Told]) -> list[Event]:
    """The events that this seat may learn of; None is a spectator."""
    return [event for event, to in told if to is None or seat in to]
