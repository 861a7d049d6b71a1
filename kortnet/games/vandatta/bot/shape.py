"""What matters about a hand that is kept, whatever lies on the pile."""

from kortnet.engine.cards import Card, Suit, rank_of, suit_of
from kortnet.games.vandatta.bot.cardsets import OF_RANK, OF_SUIT, POINTS
from kortnet.games.vandatta.rules import VandattaRules

# With `plain_finish`, a hand of eights and aces must first draw a plain card, then get to lay it.
DEAD_END_TURNS = 3


class Shape:
    """Eights are counted apart: they belong to no suit or set here."""

    def __init__(self, hand: list[Card], rules: VandattaRules) -> None:
        self.points = self.eights = 0
        self.follows = 0  # the cards on which the hand can lay something other than an eight
        self.suits: dict[Suit, int] = {}
        ranks: dict[str, list[Suit]] = {}
        for card in hand:
            rank, suit = rank_of(card), suit_of(card)
            self.points += POINTS[card]
            if rank == "8":
                self.eights += 1
            else:
                self.follows |= OF_SUIT[suit] | OF_RANK[rank]
                self.suits[suit] = self.suits.get(suit, 0) + 1
                ranks.setdefault(rank, []).append(suit)
        sets = [suits for suits in ranks.values() if len(suits) > 1]
        self.suits_with_set = len(set().union(*sets))
        aces = ranks.pop("A", [])
        self.aces = len(aces)
        self.aces_with_sequel = sum(self.suits[suit] > aces.count(suit) for suit in set(aces))
        # A turn lays a rank, and aces go for free.
        self.plain_ranks = len(ranks) or (DEAD_END_TURNS if rules.plain_finish else 0)
        self.turns = self.plain_ranks + bool(self.eights)
        self.nearly_out = 1 / max(1, self.turns)
