"""The judgement of `hard`, which also counts cards and plays for the match."""

from collections.abc import Mapping

from kortnet.games.vandatta.bot.cardsets import EIGHTS, OF_SUIT, TAME, fitting
from kortnet.games.vandatta.bot.hard_weights import HARD
from kortnet.games.vandatta.bot.judge import Features, Judge, Shape
from kortnet.games.vandatta.bot.memory import Memory
from kortnet.games.vandatta.bot.odds import Odds
from kortnet.games.vandatta.bot.options import Plan
from kortnet.games.vandatta.bot.stakes import Stakes
from kortnet.games.vandatta.bot.weights import Kind, Weights
from kortnet.games.vandatta.rules import MAX_DRAWS, VandattaView

SHORT_HAND = 2


class CountingJudge(Judge):
    def __init__(
        self, view: VandattaView, memory: Memory, table: Mapping[Kind, Weights] = HARD
    ) -> None:
        super().__init__(view, memory, table)
        self._odds = Odds(memory, view.hand)
        self._stakes = Stakes(view, self.opponents)
        self._tame_cards_before = self._odds.holds(self.opponents[-1], TAME)

    def _features(self, plan: Plan, kept: Shape) -> Features:
        odds, suit = self._odds, plan.suit
        replies = fitting(plan.top, suit, self.view.rules)
        blocked = next_goes_out = later_goes_out = 0.0
        if not plan.stranded:
            blocked = odds.lacks(self.next_seat, replies, after_drawing=plan.aces)
            # Several cards go out at once only as a set, which is rarer the more they are.
            next_goes_out = (1 - blocked) / (self.view.cards[self.next_seat] + plan.aces) ** 2
            later_goes_out = self._later_goes_out(plan)

        follows_reply = odds.share(kept.follows, replies & TAME)
        follows_next = blocked * (suit in kept.suits) + (1 - blocked) * follows_reply
        follows_unseen = odds.share(kept.follows, TAME)
        # The player before this one decides what there will be to follow.
        followable_before = odds.holds(self.opponents[-1], kept.follows & TAME)
        shortest = self.shortest_hand + plan.aces
        behind = kept.turns / (kept.turns + shortest)
        surcharge = self._stakes.surcharge(kept.points)
        return super()._features(plan, kept) | {
            "next_is_blocked": blocked,
            "blocked_to_finish": blocked * kept.nearly_out,
            "next_passes": blocked * (1 - odds.share(replies)) ** MAX_DRAWS,
            "unseen_in_suit": odds.unseen(OF_SUIT[suit] & TAME) / self.memory.decks,
            "follows_next": follows_next,
            "follows_next_to_finish": follows_next * kept.nearly_out,
            "follows_unseen": follows_unseen,
            "follows_unseen_to_finish": follows_unseen * kept.nearly_out,
            "follows_previous": followable_before / max(0.01, self._tame_cards_before),
            "plain_ranks_squared": kept.plain_ranks**2,
            "longest_suit": max(kept.suits.values(), default=0),
            "sequel_to_finish": kept.nearly_out * bool(kept.aces_with_sequel),
            "behind": behind,
            "points_when_behind": behind * kept.points,
            "points_if_next_goes_out": next_goes_out * kept.points,
            "points_if_later_goes_out": later_goes_out * kept.points,
            "surcharge": surcharge,
            "surcharge_at_risk": surcharge / shortest,
            "surcharge_if_next_goes_out": surcharge * next_goes_out,
        }

    def _later_goes_out(self, plan: Plan) -> float:
        """The threat from those after the next player, should the suit last until their turn."""
        threat = 0.0
        for seat in self.opponents[1:]:
            if (held := self.view.cards[seat] + plan.aces) <= SHORT_HAND:
                lacks = self._odds.lacks(seat, OF_SUIT[plan.suit] | EIGHTS, plan.aces)
                threat += (1 - lacks) / held**2
        return threat
