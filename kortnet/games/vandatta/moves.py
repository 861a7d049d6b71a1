"""The moves of Vändåtta. `Pass` ends the turn, under `free_draw`."""

from typing import Annotated

from msgspec import Meta

from kortnet.engine.actions import Move
from kortnet.engine.cards import Card, Suit

MAX_PLAY = 8  # every card of a rank, from two decks


class Play(Move, frozen=True):
    """Lay cards in this order, name a suit after eights, and say “lappen” or “varning”."""

    cards: Annotated[list[Card], Meta(min_length=1, max_length=MAX_PLAY)]
    suit: Suit | None = None
    lappen: bool = False
    varning: bool = False


class Draw(Move, frozen=True):
    """Draw one card, or all that are owed for twos."""


MOVES = (Play, Draw)
