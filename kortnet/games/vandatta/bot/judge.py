"""How good a plan is: a weighted sum of features of the hand and the pile that it leaves."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from kortnet.engine.cards import Card, Suit, rank_of, suit_of
from kortnet.games.vandatta.bot.cardsets import (
    FIRST_DECK,
    OF_RANK,
    OF_SUIT,
    POINTS,
    TAME,
    set_of,
    share,
)
from kortnet.games.vandatta.bot.memory import Memory
from kortnet.games.vandatta.bot.normal_weights import NORMAL
from kortnet.games.vandatta.bot.options import Plan
from kortnet.games.vandatta.bot.weights import Kind, Weights, blended
from kortnet.games.vandatta.rules import VandattaRules, VandattaView

# With `plain_finish`, a hand of eights and aces must first draw a plain card, then get to lay it.
DEAD_END_TURNS = 3

CHANCE_A_UNIT = 0.0016  # one unit of worth, as a chance of the match

Features = dict[str, float]


class Judged(NamedTuple):
    worth: float
    plan: Plan


class Shape:
    """What matters about a kept hand, whatever is on the pile. Eights are in no suit or set."""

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


class Judge:
    """The judgement of `normal`, for one decision."""

    def __init__(
        self, view: VandattaView, memory: Memory, table: Mapping[Kind, Weights] = NORMAL
    ) -> None:
        self.view = view
        self.memory = memory
        size = len(view.cards)
        following = [(view.turn + step * view.direction) % size for step in range(1, size)]
        self.opponents = [seat for seat in following if not view.out[seat]]
        self.next_seat = self.opponents[0]
        self.shortest_hand = min(view.cards[seat] for seat in self.opponents)
        self.danger = 1 / self.shortest_hand
        self.kind: Kind = (
            "duel" if len(self.opponents) == 1 else "crowd" if memory.decks == 1 else "two_decks"
        )
        self.weights = blended(table[self.kind], self.danger)
        self._in_sight = set_of([view.top, *view.hand]) & FIRST_DECK
        self._unseen = memory.unseen(view.hand)

    def worth(self, plan: Plan) -> float:
        return self.weigh(self.features(plan)) if plan.kept else inf

    def weigh(self, features: Features) -> float:
        weights = self.weights
        return sum([weights[name] * value for name, value in features.items()])

    def features(self, plan: Plan) -> Features:
        return self._features(plan, Shape(plan.kept, self.view.rules))

    def _features(self, plan: Plan, kept: Shape) -> Features:
        top, suit, stranded = plan.top, plan.suit, plan.stranded
        follows_unseen = share(kept.follows, self._unseen & TAME)
        behind = kept.turns / (kept.turns + self.shortest_hand + plan.aces)
        return {
            "plain_ranks": kept.plain_ranks,
            "plain_ranks_squared": kept.plain_ranks**2,
            "behind": behind,
            "points": kept.points,
            "points_at_risk": kept.points / (self.shortest_hand + plan.aces),
            "points_when_behind": behind * kept.points,
            "eights": kept.eights,
            "eight_to_finish": kept.nearly_out * bool(kept.eights),
            "aces": kept.aces,
            "ace_to_finish": kept.nearly_out * bool(kept.aces),
            "aces_with_sequel": kept.aces_with_sequel,
            "sequel_to_finish": kept.nearly_out * bool(kept.aces_with_sequel),
            "suits": len(kept.suits),
            "longest_suit": max(kept.suits.values(), default=0),
            "suits_with_set": kept.suits_with_set,
            "cards_in_suit": kept.suits.get(suit, 0),
            "suit_to_finish": kept.nearly_out * (suit in kept.suits),
            "follows_unseen": follows_unseen,
            "follows_unseen_to_finish": follows_unseen * kept.nearly_out,
            "lays_aces": plan.aces > 0,
            "stranded": stranded,
            "changes_suit": suit != self.view.suit,
            "next_drew_on_suit": suit == self.memory.drew_on.get(self.next_seat) and not stranded,
            # Both make it less likely that the suit is changed by rank: tens are shed early.
            "top_rank_in_sight": (self._in_sight & OF_RANK[rank_of(top)]).bit_count(),
            "top_is_worth_ten": POINTS[top] == 10,
        }
