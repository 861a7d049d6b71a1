"""From trials to weights: ridge regression of what a move gained on how its features differed."""

from collections.abc import Sequence

import numpy as np

from kortnet.games.vandatta.bot.weights import Weights
from tuning.start import FEATURES
from tuning.trials import Trial

# One unit of worth as a chance of the match, which is about what it is with the starting weights.
CHANCE_A_UNIT = 0.0016
# What holds a fit back, each counted in trials. The first keeps its choices near those that were
# tried, the second keeps each weight near its start, and the third moves calm and danger together.
SAME_CHOICES = 90_000
SAME_WEIGHTS = 1000
SAME_IN_DANGER = 5000


class Evidence:
    """The normal equations of all trials so far. Columns are the calm weights, then the urgent."""

    def __init__(self) -> None:
        self.trials = 0
        self._products = np.zeros((2 * len(FEATURES), 2 * len(FEATURES)))
        self._gains = np.zeros(2 * len(FEATURES))

    def add(self, trials: Sequence[Trial]) -> None:
        if not trials:
            return
        differences = np.array([trial.difference for trial in trials])
        danger = np.array([[trial.danger] for trial in trials])
        rows = np.hstack([differences * (1 - danger), differences * danger])
        self.trials += len(trials)
        self._products += rows.T @ rows
        self._gains += rows.T @ np.array([trial.gain / CHANCE_A_UNIT for trial in trials])

    def fit(self, prior: Weights) -> Weights:
        """Rounded, so that the last bits of a machine's arithmetic do not show."""
        start = np.array([prior[name] for name in FEATURES]).T.ravel()
        one_trial = self._products / max(1, self.trials)
        spread = np.diag(one_trial)
        apart = np.kron([[1, -1], [-1, 1]], np.diag(spread.reshape(2, -1).mean(axis=0)))
        restraint = (
            SAME_CHOICES * one_trial
            + np.diag(SAME_WEIGHTS * spread + 1e-6)  # a feature that never differed stays put
            + SAME_IN_DANGER * apart
        )
        unexplained = self._gains - self._products @ start
        fitted = start + np.linalg.solve(self._products + restraint, unexplained)
        pairs = (fitted.round(2) + 0.0).reshape(2, -1).T.tolist()  # adding 0 turns -0.0 into 0.0
        return {name: (calm, urgent) for name, (calm, urgent) in zip(FEATURES, pairs, strict=True)}
