"""What happens in Vändåtta."""

from typing import Annotated

from msgspec import Meta

from kortnet.engine.cards import Card, Suit
from kortnet.engine.events import AtSeat, Event


class Played(AtSeat, frozen=True):
    """Cards were laid, and `suit` must follow."""

    cards: Annotated[list[Card], Meta(min_length=1)]
    suit: Suit


class Drew(AtSeat, frozen=True):
    """The turn's draw number `count`. The card is not told."""

    count: int


class AceDraw(AtSeat, frozen=True):
    """Aces made an opponent draw `count` cards."""

    count: int


class Lappen(AtSeat, frozen=True):
    """The last card is announced."""


class ForgotLappen(AtSeat, frozen=True):
    """It was not, which cost `count` cards."""

    count: int


class Varning(AtSeat, frozen=True):
    """Getting down to three or two cards is announced."""


class ForgotVarning(AtSeat, frozen=True):
    """It was not, which cost `count` cards."""

    count: int


class TwosDraw(AtSeat, frozen=True):
    """A debt of twos was paid with `count` cards."""

    count: int


class QueenSkip(AtSeat, frozen=True):
    """A queen made this seat miss its turn."""


class Reversed(AtSeat, frozen=True):
    """This seat's jack turned the direction of play."""


class TurnPassed(AtSeat, frozen=True):
    """A turn ended with nothing laid."""


class Skipped(AtSeat, frozen=True):
    """Someone could neither play nor draw."""


class TimedOut(AtSeat, frozen=True):
    """A turn is played for its player."""


class PileTurned(Event, frozen=True):
    """The pile is the new stock, in its order."""


class PileShuffled(Event, frozen=True):
    """The pile is the new stock, shuffled."""


class Out(AtSeat, frozen=True):
    """Someone has left the match, with `count` points."""

    count: int


EVENTS = (
    Played,
    Drew,
    AceDraw,
    Lappen,
    ForgotLappen,
    Varning,
    ForgotVarning,
    TwosDraw,
    QueenSkip,
    Reversed,
    TurnPassed,
    Skipped,
    TimedOut,
    PileTurned,
    PileShuffled,
    Out,
)
