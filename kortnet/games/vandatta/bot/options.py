"""The legal plays that are worth telling apart, and the turns that they add up to."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from kortnet.engine.cards import SUITS, Card, Suit, rank_of, sorted_by_suit, suit_of
from kortnet.games.vandatta.moves import Play
from kortnet.games.vandatta.rules import (
    VandattaRules,
    VandattaView,
    announced,
    playable,
    why_forbidden,
)


class Plan(NamedTuple):
    """A whole turn. Aces give another go, so they are judged with the play that follows them."""

    first: Play
    last: Play
    aces: int
    kept: list[Card]

    @property
    def top(self) -> Card:
        return self.last.cards[-1]

    @property
    def suit(self) -> Suit:
        return suit_after(self.last)

    @property
    def stranded(self) -> bool:
        """Nothing follows the aces, so their player has to draw."""
        return rank_of(self.top) == "A"


def plans(view: VandattaView) -> Iterator[Plan]:
    """The ways to spend this turn; none if the player has to draw."""
    for first in plays(view.hand, view.top, view.suit, view.rules, view.owed):
        yield from plans_from(first, view)


def plans_from(first: Play, view: VandattaView) -> Iterator[Plan]:
    kept = without(view.hand, first.cards)
    if rank_of(first.cards[0]) != "A":
        yield Plan(first, first, 0, kept)
        return
    aces = len(first.cards)
    sequels = list(plays(kept, first.cards[-1], suit_after(first), view.rules))
    if not sequels:
        yield Plan(first, first, aces, kept)
    for sequel in sequels:
        # An ace after an ace is the same as both at once, which is a plan of its own.
        if rank_of(sequel.cards[0]) != "A":
            yield Plan(first, sequel, aces, without(kept, sequel.cards))


def plays(
    hand: Sequence[Card], top: Card, suit: Suit, rules: VandattaRules, owed: int = 0
) -> Iterator[Play]:
    """One play for each choice of cards to lay and suit to leave, whatever the hand's order."""
    hand = sorted_by_suit(hand)
    openers = playable(hand, top, suit, rules, owed)
    for rank in dict.fromkeys(map(rank_of, openers)):
        alike = [card for card in hand if rank_of(card) == rank]
        # All, all but one, or one: other counts are rarely best, and many with two decks.
        for size in sorted({len(alike), len(alike) - 1, 1} - {0}, reverse=True):
            for cards in [alike[:size]] if rank == "8" else _orders(alike, size, openers):
                if not why_forbidden(cards, hand, rules):
                    for named in SUITS if rank == "8" else [None]:
                        yield announced(cards, named, len(hand), rules)


def suit_after(play: Play) -> Suit:
    return play.suit or suit_of(play.cards[-1])


def without(hand: Sequence[Card], cards: Sequence[Card]) -> list[Card]:
    kept = list(hand)
    for card in cards:
        kept.remove(card)
    return kept


def _orders(alike: list[Card], size: int, openers: list[Card]) -> Iterator[list[Card]]:
    """For each choice of `size` cards, a legal order for each card that can end up on top."""
    if len(alike) == 1:  # as it mostly is
        yield alike
        return
    for cards in dict.fromkeys(combinations(alike, size)):
        for last in dict.fromkeys(cards):
            order = [*sorted(without(cards, [last]), key=lambda card: card not in openers), last]
            if order[0] in openers:
                yield order
