"""Sets of cards as the bits of a number, which makes counting them quick.

A card has a bit for each deck, so that `bit_count` counts both its copies.
"""

from collections.abc import Iterable

from kortnet.engine.cards import DECK, RANKS, SUITS, Card, Suit, rank_of
from kortnet.games.vandatta.rules import VandattaRules, fits, penalty

Cards = int

FIRST_DECK = (1 << len(DECK)) - 1
COPIES = {card: 1 << at | 1 << (at + len(DECK)) for at, card in enumerate(DECK)}


def set_of(cards: Iterable[Card]) -> Cards:
    """With both copies of each."""
    found = 0
    for card in cards:
        found |= COPIES[card]
    return found


ANY_CARD = set_of(DECK)
OF_RANK = {rank: set_of(rank + suit for suit in SUITS) for rank in RANKS}
OF_SUIT = {suit: set_of(rank + suit for rank in RANKS) for suit in SUITS}
EIGHTS = OF_RANK["8"]
ACES = OF_RANK["A"]
TWOS = OF_RANK["2"]
TAME = ANY_CARD & ~EIGHTS
POINTS = {card: penalty(card) for card in DECK}
WORTH = {
    points: set_of(card for card in DECK if POINTS[card] == points) for points in POINTS.values()
}


def fitting(top: Card, suit: Suit, rules: VandattaRules) -> Cards:
    """Every card that may be laid on this one."""
    matching = (OF_SUIT[suit] | OF_RANK[rank_of(top)]) & TAME
    if not fits("A" + suit, top, suit, rules):
        matching &= ~ACES
    return matching | EIGHTS if fits("8c", top, suit, rules) else matching


def share(wanted: Cards, among: Cards) -> float:
    return (wanted & among).bit_count() / (among.bit_count() or 1)


def all_but(cards: Iterable[Card], decks: int) -> Cards:
    """What is left of the decks, copy by copy."""
    left = FIRST_DECK if decks == 1 else ANY_CARD
    for card in cards:
        copies = left & COPIES[card]
        left ^= copies & -copies  # the lowest bit
    return left
