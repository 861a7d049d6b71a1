"""Where tuning starts: the weights that `hard` had in release 1.0.0, and zero for later features.

They came from policy gradient on a copy of the rules that is not kept, so they are a given here.
"""

from collections.abc import Mapping

from kortnet.games.vandatta.bot.weights import Kind, Weights

_LATER_FEATURES = (
    "blocked_to_finish",
    "next_passes",
    "follows_next_to_finish",
    "follows_unseen_to_finish",
    "follows_previous",
    "plain_ranks_squared",
    "longest_suit",
    "sequel_to_finish",
    "behind",
    "points_when_behind",
    "points_if_later_goes_out",
    "surcharge",
    "surcharge_at_risk",
    "surcharge_if_next_goes_out",
)
_UNTUNED = dict.fromkeys(_LATER_FEATURES, (0.0, 0.0))
_DUEL = {
    "plain_ranks": (-18.30, -16.24),
    "points": (0.32, 0.23),
    "points_at_risk": (-0.13, -0.36),
    "eights": (8.74, 13.59),
    "eight_to_finish": (-0.69, 0.03),
    "aces": (-0.60, -1.46),
    "ace_to_finish": (-15.78, -23.67),
    "aces_with_sequel": (5.17, 7.10),
    "suits": (-6.12, -11.89),
    "suits_with_set": (8.92, 3.67),
    "cards_in_suit": (0.70, 3.49),
    "suit_to_finish": (6.03, 18.09),
    "lays_aces": (5.76, 11.59),
    "stranded": (-3.63, -3.55),
    "changes_suit": (-0.38, 3.24),
    "next_drew_on_suit": (-4.90, -0.66),
    "top_rank_in_sight": (-0.46, 2.96),
    "top_is_worth_ten": (0.69, 8.20),
    "next_is_blocked": (14.40, 25.12),
    "points_if_next_goes_out": (-1.32, -3.58),
    "unseen_in_suit": (0.22, -3.96),
    "follows_next": (0.24, 4.35),
    "follows_unseen": (14.19, 35.22),
} | _UNTUNED
_CROWD = {
    "plain_ranks": (-20.01, -23.18),
    "points": (0.19, -0.11),
    "points_at_risk": (-0.30, -1.55),
    "eights": (5.54, 1.62),
    "eight_to_finish": (27.57, 17.31),
    "aces": (-0.53, -0.27),
    "ace_to_finish": (-19.92, -13.68),
    "aces_with_sequel": (4.25, 9.48),
    "suits": (0.25, 1.25),
    "suits_with_set": (2.21, -0.49),
    "cards_in_suit": (1.05, 1.15),
    "suit_to_finish": (-1.74, 0.30),
    "lays_aces": (3.82, 4.60),
    "stranded": (-6.06, -5.88),
    "changes_suit": (0.38, 0.93),
    "next_drew_on_suit": (-1.00, -0.69),
    "top_rank_in_sight": (0.09, 2.09),
    "top_is_worth_ten": (2.14, 3.38),
    "next_is_blocked": (6.96, 15.80),
    "points_if_next_goes_out": (-0.48, -1.12),
    "unseen_in_suit": (0.15, -1.20),
    "follows_next": (-0.03, -1.02),
    "follows_unseen": (23.43, 43.68),
} | _UNTUNED

START: Mapping[Kind, Weights] = {"duel": _DUEL, "crowd": _CROWD, "two_decks": _CROWD}
FEATURES = tuple(_DUEL)
