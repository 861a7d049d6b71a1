"""The judgement of `hard`, which also counts cards and plays for the match."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kortnet.games.vandatta.bot.cardsets import (
    ANY_CARD,
    EIGHTS,
    OF_SUIT,
    TAME,
    Cards,
    fitting,
    share,
)
from kortnet.games.vandatta.bot.hard_weights import HARD
from kortnet.games.vandatta.bot.judge import Features, Judge, Shape
from kortnet.games.vandatta.bot.memory import Memory
from kortnet.games.vandatta.bot.options import Plan
from kortnet.games.vandatta.bot.weights import Kind, Weights
from kortnet.games.vandatta.rules import MAX_DRAWS, VandattaState, VandattaView

SHORT_HAND = 2

# How much a card counts that goes against its holder's habits, beside one that does not.
AGAINST_HABIT = 0.15

# A target further off than this, or none, counts as this far.
HORIZON = 100
# The penalties of a short, a usual and a long hand.
LOSING_HANDS = (10, 25, 45)
USUAL_LOSS = sum(LOSING_HANDS) / len(LOSING_HANDS)


class CountingJudge(Judge):
    def __init__(
        self, view: VandattaView, memory: Memory, table: Mapping[Kind, Weights] = HARD
    ) -> None:
        super().__init__(view, memory, table)
        self._odds = Odds(memory, self._unseen)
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
        # The player before this one decides what there will be to follow.
        followable_before = odds.holds(self.opponents[-1], kept.follows & TAME)
        shortest = self.shortest_hand + plan.aces
        surcharge = self._stakes.surcharge(kept.points)
        return super()._features(plan, kept) | {
            "next_is_blocked": blocked,
            "blocked_to_finish": blocked * kept.nearly_out,
            "next_passes": blocked * (1 - odds.share(replies)) ** MAX_DRAWS,
            "unseen_in_suit": odds.unseen(OF_SUIT[suit] & TAME) / self.memory.decks,
            "follows_next": follows_next,
            "follows_next_to_finish": follows_next * kept.nearly_out,
            "follows_previous": followable_before / max(0.01, self._tame_cards_before),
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


class _Hidden(NamedTuple):
    """Cards of one hand about which the same is known. The sets hold only unseen cards."""

    copies: int
    possible: Cards
    likely: Cards
    weight: float


class Odds:
    """Card counting: the chances that follow from a memory of the round."""

    def __init__(self, memory: Memory, unseen: Cards) -> None:
        self._suspects = memory.suspects
        self._unseen = unseen
        self._hands: dict[int, list[_Hidden]] = {}

    def unseen(self, cards: Cards) -> int:
        """How many of these cards are in the stock or in other hands."""
        return (cards & self._unseen).bit_count()

    def share(self, wanted: Cards, among: Cards = ANY_CARD) -> float:
        """The chance that an unseen card from `among` is a wanted one."""
        return share(wanted, among & self._unseen)

    def lacks(self, seat: int, wanted: Cards, after_drawing: int) -> float:
        """The chance that a seat holds no wanted card, taking its cards as independent."""
        chance = (1 - self.share(wanted)) ** after_drawing if after_drawing else 1.0
        for copies, possible, likely, weight in self._hand(seat):
            chance *= (1 - weight_of(possible & wanted, likely & wanted) / weight) ** copies
        return chance

    def holds(self, seat: int, wanted: Cards) -> float:
        """How many wanted cards a seat can be expected to hold."""
        expected = 0.0
        for copies, possible, likely, weight in self._hand(seat):
            expected += copies * weight_of(possible & wanted, likely & wanted) / weight
        return expected

    def _hand(self, seat: int) -> list[_Hidden]:
        if seat not in self._hands:
            held, unseen, hand = self._suspects[seat], self._unseen, []
            for suspects in dict.fromkeys(held):
                possible, likely = suspects[0] & unseen, suspects[1] & unseen
                if not possible:  # a guess from habit was wrong
                    possible = likely = unseen or ANY_CARD
                weight = weight_of(possible, likely)
                hand.append(_Hidden(held.count(suspects), possible, likely, weight))
            self._hands[seat] = hand
        return self._hands[seat]


def weight_of(possible: Cards, likely: Cards) -> float:
    return AGAINST_HABIT * possible.bit_count() + (1 - AGAINST_HABIT) * likely.bit_count()


def prospect(room: int) -> float:
    """For a player this far from the target. The chances of the match are shared in proportion."""
    return float((room + 25) ** 2.3) if room > 0 else 0.0


def room_of(seat: int, view: VandattaView) -> int:
    target = view.rules.target
    return min(HORIZON, max(1, target - view.scores[seat])) if target else HORIZON


def chance_of_match(state: VandattaState, seat: int) -> float:
    """For `hard` in this seat, between two rounds."""
    if state.phase == "match_over":
        return (seat in state.winners) / len(state.winners)
    rooms = [state.rules.target - score for score in state.scores]
    own = rooms.pop(seat)
    # The better player gains from every round that is left.
    favoured = prospect(own) * (1.4 + own / state.rules.target)
    return favoured and favoured / (favoured + sum(map(prospect, rooms)))


def _after_a_loss(room: int) -> float:
    return sum(prospect(room - points) for points in LOSING_HANDS) / len(LOSING_HANDS)


_AFTER_A_LOSS = [_after_a_loss(room) for room in range(HORIZON + 1)]


class Stakes:
    """What penalty points mean to the player on turn, given everyone's distance to the target."""

    def __init__(self, view: VandattaView, opponents: Sequence[int]) -> None:
        self._room, *rooms = (room_of(seat, view) for seat in (view.turn, *opponents))
        all_lose = sum(_AFTER_A_LOSS[room] for room in rooms)
        none_loses = sum(map(prospect, rooms))
        self._rivals = all_lose + (none_loses - all_lose) / len(rooms)  # when one of them wins
        self._if_won = prospect(self._room) / (prospect(self._room) + all_lose)
        self._prize = USUAL_LOSS / len(rooms)
        usual_drop = sum(map(self._drop, LOSING_HANDS)) / len(LOSING_HANDS)
        self._drop_a_point = usual_drop / (USUAL_LOSS + self._prize)

    def surcharge(self, points: int) -> float:
        """How much worse than its points it is to be caught with a hand, in points.

        It is high for a hand that only just reaches the target. Beyond that, more costs nothing.
        """
        return self._drop(points) / self._drop_a_point - points - self._prize

    def _drop(self, points: int) -> float:
        """The chance of the match that is lost by taking these points rather than going out."""
        own = prospect(self._room - points)
        return self._if_won - own / (own + self._rivals)
