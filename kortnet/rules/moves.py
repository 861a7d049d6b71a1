"""The moves of both games."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from kortnet.rules.cards import Card, Suit
from kortnet.rules.outcomes import Seat

Gesture = Literal["cough", "wink", "ear", "yawn", "nose", "stretch", "hum", "tap"]
GESTURES: tuple[Gesture, ...] = get_args(Gesture)
MAX_PLAY = 8  # every card of a rank, from two decks


class Action(Struct, tag_field="do", tag=str.lower, omit_defaults=True, frozen=True):
    """Anything that a client can ask of the table."""


class Move(Action, frozen=True):
    """An action that the rules of a game decide on."""


class Ready(Move, frozen=True):
    """Go on to the next round."""


class Play(Move, frozen=True):
    """Vändåtta: lay cards in this order, name a suit after eights, announce the last card."""

    cards: Annotated[list[Card], Meta(min_length=1, max_length=MAX_PLAY)]
    suit: Suit | None = None
    lappen: bool = False


class Draw(Move, frozen=True):
    """Vändåtta: draw one card."""


class Pass(Move, frozen=True):
    """Games: want none of the table's cards. Vändåtta with `free_draw`: end the turn."""


class Grab(Move, frozen=True):
    """Games: take this card from the table."""

    card: Card


class Discard(Move, frozen=True):
    """Games: lay this card down."""

    card: Card


class Signal(Move, frozen=True):
    """Games: give the partner the signal."""


class Call(Move, frozen=True):
    """Games: claim that the partner has games or, if `double`, that both have."""

    double: bool = False


class Motgames(Move, frozen=True):
    """Games: claim that the opponent at this seat has games."""

    seat: Seat


class Gesticulate(Move, tag="gesture", frozen=True):
    """Games with signs: make a gesture that everyone sees."""

    gesture: Gesture


class Propose(Move, frozen=True):
    """Games with signs: suggest a sign to the partner."""

    gesture: Gesture


class Accept(Move, frozen=True):
    """Games with signs: agree to the sign that the partner suggested."""


AnyMove = (
    Ready
    | Play
    | Draw
    | Pass
    | Grab
    | Discard
    | Signal
    | Call
    | Motgames
    | Gesticulate
    | Propose
    | Accept
)

# The moves for which it matters who was first.
RACES = (Grab, Call, Motgames)
