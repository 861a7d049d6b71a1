"""What each feature of a plan is worth to `normal`. Do not edit: it is written by

python scripts/tune_vandatta.py --seed 1 --matches 35280
"""

from collections.abc import Mapping

from kortnet.games.vandatta.bot.weights import Kind, Weights

NORMAL: Mapping[Kind, Weights] = {
    "duel": {
        "plain_ranks": (-13.53, -12.94),
        "points": (0.3, 0.27),
        "points_at_risk": (-0.59, -1.59),
        "eights": (9.17, 7.66),
        "eight_to_finish": (22.36, 3.33),
        "aces": (-3.06, -6.97),
        "ace_to_finish": (-14.98, -18.85),
        "aces_with_sequel": (15.98, 13.52),
        "suits": (-2.57, 1.61),
        "suits_with_set": (5.46, 4.6),
        "cards_in_suit": (1.08, 6.09),
        "suit_to_finish": (10.22, 14.1),
        "lays_aces": (10.1, 16.49),
        "stranded": (-19.03, -10.72),
        "changes_suit": (-1.01, 4.49),
        "next_drew_on_suit": (7.33, 29.23),
        "top_rank_in_sight": (0.29, 5.78),
        "top_is_worth_ten": (1.92, 6.14),
    },
    "crowd": {
        "plain_ranks": (-26.33, -23.07),
        "points": (0.21, 0.06),
        "points_at_risk": (-1.07, -1.68),
        "eights": (0.24, -2.32),
        "eight_to_finish": (38.08, 4.62),
        "aces": (3.03, 0.12),
        "ace_to_finish": (-29.79, -18.97),
        "aces_with_sequel": (13.62, 10.5),
        "suits": (6.75, 6.68),
        "suits_with_set": (4.34, 1.56),
        "cards_in_suit": (0.94, 1.35),
        "suit_to_finish": (0.99, 1.66),
        "lays_aces": (12.48, 13.84),
        "stranded": (7.25, -30.92),
        "changes_suit": (1.08, 1.29),
        "next_drew_on_suit": (6.97, 10.81),
        "top_rank_in_sight": (-0.26, 2.96),
        "top_is_worth_ten": (1.95, 3.25),
    },
    "two_decks": {
        "plain_ranks": (-14.99, -14.2),
        "points": (0.06, -0.05),
        "points_at_risk": (-0.86, -1.31),
        "eights": (4.15, 2.81),
        "eight_to_finish": (31.71, 7.97),
        "aces": (4.95, 5.3),
        "ace_to_finish": (-8.96, -8.33),
        "aces_with_sequel": (7.0, 9.78),
        "suits": (4.52, 3.08),
        "suits_with_set": (2.72, 0.89),
        "cards_in_suit": (0.44, 0.31),
        "suit_to_finish": (3.88, 5.41),
        "lays_aces": (13.7, 17.94),
        "stranded": (-3.32, -8.03),
        "changes_suit": (1.7, 1.83),
        "next_drew_on_suit": (1.11, 4.72),
        "top_rank_in_sight": (-1.32, -0.25),
        "top_is_worth_ten": (0.55, 2.47),
    },
}
