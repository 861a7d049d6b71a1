"""The legal plays that are worth telling apart."""

from collections.abc import Iterator
from itertools import combinations

from kortnet.rules.cards import SUITS, Card, rank_of, sorted_by_suit
from kortnet.rules.moves import Play
from kortnet.rules.vandatta import VandattaView, may_finish_on


def plays(view: VandattaView) -> list[Play]:
    """One play for each choice of cards to lay and suit to leave, in a fixed order."""
    hand, openers = sorted_by_suit(view.hand), view.playable()
    found = []
    for rank in dict.fromkeys(rank_of(card) for card in hand if card in openers):
        for cards in _subsets([card for card in hand if rank_of(card) == rank]):
            left = len(hand) - len(cards)
            if not left and not may_finish_on(cards[0], view.rules):
                continue
            lappen = view.rules.last_card and left == 1
            if rank == "8":
                found += [Play(list(cards), suit, lappen) for suit in SUITS]
            else:
                found += [Play(order, None, lappen) for order in _orders(cards, openers)]
    return found


def _subsets(cards: list[Card]) -> Iterator[tuple[Card, ...]]:
    for size in range(len(cards), 0, -1):
        # With two decks, equal cards make equal subsets.
        yield from dict.fromkeys(combinations(cards, size))


def _orders(cards: tuple[Card, ...], openers: list[Card]) -> Iterator[list[Card]]:
    """An order for each card that can end up on top."""
    for last in dict.fromkeys(cards):
        others = list(cards)
        others.remove(last)
        order = [*sorted(others, key=lambda card: card not in openers), last]
        if order[0] in openers:
            yield order
