"""Which card to take and which to lay down."""

from collections import Counter
from random import Random
from typing import NamedTuple

from kortnet.engine.cards import Card, rank_of
from kortnet.games.kames.bot.memory import Memory
from kortnet.games.kames.bot.temperament import Temperament
from kortnet.games.kames.rules import PLACES, KamesView, has_games

# A rank is worth 1 for each card of it in hand. The rest is on that scale.
ON_THE_TABLE = 0.6
WITH_A_RIVAL = -0.6
KEPT_BY_A_RIVAL = -1.2  # through a sweep, so it is unlikely to come back
LONG_SHOT = 0.1  # the least for a rank that can still be completed
LOST = 0.0
PARTNERS = -1.0
BLOCK = 1.5  # better than an odd card, worse than a pair
BLUFF = 1.4
WORTH_A_SWAP = 0.3
SPARE = 1.7  # anything short of a pair
SPARE_AT_THE_END = 2.3  # a pair too: two players may each be waiting for the other's

# Between two sweeps. This bounds the swapping, so that every table ends with all bots passing.
MOST_GRABS_OF_A_CARD = 3


class Swap(NamedTuple):
    take: Card
    offer: Card | None = None  # set when the point is to put this card on the table


class Tactics:
    """For one round."""

    def __init__(self, memory: Memory, temperament: Temperament, chance: Random) -> None:
        self._memory = memory
        self._blocks = temperament.blocks
        self._bluffs = chance.random() < temperament.bluffs
        # These start afresh at each sweep.
        self._grabs: Counter[Card] = Counter()
        self._laid: set[Card] = set()

    def swept(self) -> None:
        self._grabs.clear()
        self._laid.clear()

    def grabbed(self, card: Card) -> None:
        self._grabs[card] += 1

    def laid(self, card: Card) -> None:
        self._laid.add(card)

    def swaps(self, view: KamesView) -> list[Swap]:
        """What is worth doing with four cards in hand, the best first."""
        if has_games(view.hand):
            return []
        worth = self._worth(view)
        held = Counter(map(rank_of, view.hand))
        within_reach = [
            card
            for card in view.table
            if card
            and worth[rank_of(card)] != PARTNERS
            and self._grabs[card] < MOST_GRABS_OF_A_CARD
            and (card not in self._laid or held[rank_of(card)] >= 2)
        ]
        within_reach.sort(key=lambda card: -worth[rank_of(card)])
        if wanted := [card for card in within_reach if self._improves(card, view)]:
            return [Swap(card) for card in wanted]
        if offer := self._offer(view, worth):
            return [Swap(card, offer) for card in within_reach if rank_of(card) != rank_of(offer)]
        return []

    def discard(self, view: KamesView) -> Card:
        """The least useful of five cards; of equals, the one held longest."""
        worth = self._worth(view)
        return min(view.hand, key=lambda card: worth[rank_of(card)])

    def _improves(self, card: Card, view: KamesView) -> bool:
        worth = self._worth(view, taking=card)
        least = min(worth[rank_of(held)] for held in view.hand)
        return worth[rank_of(card)] > least + WORTH_A_SWAP

    def _offer(self, view: KamesView, worth: dict[str, float]) -> Card | None:
        """As the stock runs out, what people lack is in other hands, so spare cards must move."""
        if view.stock > PLACES:
            return None
        spare = SPARE if view.stock else SPARE_AT_THE_END
        offers = [
            card
            for card in view.hand
            if card not in self._grabs and LOST != worth[rank_of(card)] < spare
        ]
        return min(offers, key=lambda card: worth[rank_of(card)], default=None)

    def _worth(self, view: KamesView, taking: Card | None = None) -> dict[str, float]:
        """Of each rank in the hand or on the table, once the card it is `taking` is in hand."""
        memory = self._memory
        held = Counter(rank_of(card) for card in [*view.hand, taking] if card)
        lying = Counter(rank_of(card) for card in view.table if card and card != taking)
        worth = {rank: held[rank] + ON_THE_TABLE * lying[rank] for rank in [*held, *lying]}
        rivals = [
            seen
            for seen in memory.taken.values()
            if seen.rank in worth and seen.seat in memory.opponents
        ]
        for seen in rivals:
            worth[seen.rank] += WITH_A_RIVAL if seen.sweeps == memory.sweeps else KEPT_BY_A_RIVAL
        # Tricks stop at the last table, where they would only leave the round without a winner.
        tricks = view.stock > 0
        collected = Counter((seen.seat, seen.rank) for seen in rivals)
        threats = {rank for (_, rank), count in collected.items() if count >= 2}
        partners_rank = memory.partners_rank()
        for rank in worth:
            if rank in memory.lost_ranks:
                for_show = tricks and self._bluffs and held[rank] + lying[rank] >= 2
                worth[rank] = BLUFF if for_show else LOST
            elif rank == partners_rank and held[rank] < 3:
                worth[rank] = PARTNERS
            elif tricks and self._blocks and rank in threats:
                worth[rank] = BLOCK
            else:
                worth[rank] = max(worth[rank], LONG_SHOT)
        return worth
