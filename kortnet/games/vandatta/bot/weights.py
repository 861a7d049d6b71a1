"""The form of the weights in hard_weights.py and normal_weights.py.

The features overlap, so a weight means little alone: `eights` makes up for an eight's `points`.
"""

from collections.abc import Mapping
from typing import Literal

# A round against one opponent, against several, or against so many that it takes two decks.
Kind = Literal["duel", "crowd", "two_decks"]
# For each feature: with all opponents far from going out, and with one on their last card.
Weights = Mapping[str, tuple[float, float]]


def blended(weights: Weights, danger: float) -> dict[str, float]:
    return {name: calm + danger * (urgent - calm) for name, (calm, urgent) in weights.items()}
