"""What each feature of a plan is worth to `normal`. Those of `hard` are in hard_weights.py.

The features overlap, so a weight means little alone: `eights` makes up for an eight's `points`.
"""

from collections.abc import Mapping
from typing import Literal

# A round against one opponent, against several, or against so many that it takes two decks.
Kind = Literal["duel", "crowd", "two_decks"]
# For each feature: with all opponents far from going out, and with one on their last card.
Weights = Mapping[str, tuple[float, float]]

_DUEL = {
    "plain_ranks": (-21.32, -17.63),
    "points": (0.44, 0.02),
    "points_at_risk": (-0.58, -2.01),
    "eights": (10.43, 7.71),
    "eight_to_finish": (34.56, 21.93),
    "aces": (-1.93, -4.46),
    "ace_to_finish": (-14.10, -25.68),
    "aces_with_sequel": (5.90, 11.40),
    "suits": (-1.92, 1.42),
    "suits_with_set": (8.34, 6.30),
    "cards_in_suit": (1.55, 5.63),
    "suit_to_finish": (1.38, 26.46),
    "lays_aces": (5.08, 9.85),
    "stranded": (-3.68, -1.72),
    "changes_suit": (-2.62, 6.42),
    "next_drew_on_suit": (4.83, 20.23),
    "top_rank_in_sight": (1.66, 7.66),
    "top_is_worth_ten": (0.63, 6.76),
}
_CROWD = {
    "plain_ranks": (-16.92, -17.59),
    "points": (0.21, -0.14),
    "points_at_risk": (-0.35, -1.85),
    "eights": (4.76, 2.22),
    "eight_to_finish": (27.96, 11.88),
    "aces": (-0.57, -2.82),
    "ace_to_finish": (-18.36, -9.72),
    "aces_with_sequel": (4.15, 9.97),
    "suits": (3.91, 8.12),
    "suits_with_set": (2.82, 0.47),
    "cards_in_suit": (1.15, 1.95),
    "suit_to_finish": (-1.05, -0.60),
    "lays_aces": (3.26, 6.01),
    "stranded": (-8.84, -9.36),
    "changes_suit": (0.12, 0.52),
    "next_drew_on_suit": (3.11, 9.84),
    "top_rank_in_sight": (0.44, 2.78),
    "top_is_worth_ten": (2.14, 5.81),
}
NORMAL: Mapping[Kind, Weights] = {"duel": _DUEL, "crowd": _CROWD, "two_decks": _CROWD}
