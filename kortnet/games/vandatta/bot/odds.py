"""Card counting: the chances that follow from a memory of the round."""

from collections.abc import Sequence
from typing import NamedTuple

from kortnet.engine.cards import Card
from kortnet.games.vandatta.bot.cardsets import ANY_CARD, Cards, all_but
from kortnet.games.vandatta.bot.memory import Memory

# How much a card counts that goes against its holder's habits, beside one that does not.
AGAINST_HABIT = 0.15


class _Hidden(NamedTuple):
    """Cards of one hand about which the same is known. The sets hold only unseen cards."""

    copies: int
    possible: Cards
    likely: Cards
    weight: float


class Odds:
    def __init__(self, memory: Memory, hand: Sequence[Card]) -> None:
        self._suspects = memory.suspects
        self._unseen = all_but([*memory.pile, *hand], memory.decks)
        self._hands: dict[int, list[_Hidden]] = {}

    def unseen(self, cards: Cards) -> int:
        """How many of these cards are in the stock or in other hands."""
        return (cards & self._unseen).bit_count()

    def share(self, wanted: Cards, among: Cards = ANY_CARD) -> float:
        """The chance that an unseen card from `among` is a wanted one."""
        among &= self._unseen
        return (wanted & among).bit_count() / (among.bit_count() or 1)

    def lacks(self, seat: int, wanted: Cards, after_drawing: int) -> float:
        """The chance that a seat holds no wanted card, taking its cards as independent."""
        chance = (1 - self.share(wanted)) ** after_drawing if after_drawing else 1.0
        for copies, possible, likely, weight in self._hand(seat):
            chance *= (1 - _weigh(possible & wanted, likely & wanted) / weight) ** copies
        return chance

    def holds(self, seat: int, wanted: Cards) -> float:
        """How many wanted cards a seat can be expected to hold."""
        expected = 0.0
        for copies, possible, likely, weight in self._hand(seat):
            expected += copies * _weigh(possible & wanted, likely & wanted) / weight
        return expected

    def _hand(self, seat: int) -> list[_Hidden]:
        if seat not in self._hands:
            held, unseen, hand = self._suspects[seat], self._unseen, []
            for suspects in dict.fromkeys(held):
                possible, likely = suspects[0] & unseen, suspects[1] & unseen
                if not possible:  # a guess from habit was wrong
                    possible = likely = unseen or ANY_CARD
                weight = _weigh(possible, likely)
                hand.append(_Hidden(held.count(suspects), possible, likely, weight))
            self._hands[seat] = hand
        return self._hands[seat]


def _weigh(possible: Cards, likely: Cards) -> float:
    return AGAINST_HABIT * possible.bit_count() + (1 - AGAINST_HABIT) * likely.bit_count()
