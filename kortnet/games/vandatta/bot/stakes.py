"""What penalty points mean for the match, given everyone's distance to the target."""

from collections.abc import Sequence

from kortnet.games.vandatta.rules import VandattaView

# A target further off than this, or none, counts as this far.
HORIZON = 100
# The penalties of a short, a usual and a long hand.
LOSING_HANDS = (10, 25, 45)
USUAL_LOSS = sum(LOSING_HANDS) / len(LOSING_HANDS)


def prospect(room: int) -> float:
    """For a player this far from the target. The chances of the match are shared in proportion."""
    return float((room + 25) ** 2.3) if room > 0 else 0.0


def _after_a_loss(room: int) -> float:
    return sum(prospect(room - points) for points in LOSING_HANDS) / len(LOSING_HANDS)


_AFTER_A_LOSS = [_after_a_loss(room) for room in range(HORIZON + 1)]


class Stakes:
    """For the player on turn."""

    def __init__(self, view: VandattaView, opponents: Sequence[int]) -> None:
        target = view.rules.target
        self._room, *rooms = (
            min(HORIZON, max(1, target - view.scores[seat])) if target else HORIZON
            for seat in (view.turn, *opponents)
        )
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
