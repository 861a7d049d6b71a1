"""What a command can lead to: events that tell what happened, or a refusal."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from kortnet.rules.cards import Card, Suit

MAX_SEATS = 10
Seat = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
Detail = str | int | float


class Refused(Exception):
    """A request that was turned down. The reader's own client puts the code into words."""

    def __init__(self, code: str, /, **details: Detail) -> None:
        super().__init__(code, details)
        self.code = code
        self.details = details


class Event(Struct, omit_defaults=True, frozen=True):
    """Something that happened. Its name decides which of the other fields are set."""

    name: str
    seat: Seat | None = None
    other: Seat | None = None
    who: str | None = None
    card: Card | None = None
    cards: list[Card] | None = None
    suit: Suit | None = None
    count: int | None = None
    ms: float | None = None
    text: str | None = None


class Told(NamedTuple):
    """An event and the seats that may learn of it; None is everyone, spectators too."""

    event: Event
    to: tuple[int, ...] | None = None


def heard_by(seat: int | None, told: Iterable[Told]) -> list[Event]:
    """The events that this seat may learn of; None is a spectator."""
    return [event for event, to in told if to is None or seat in to]
