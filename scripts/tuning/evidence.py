"""From trials to weights: ridge regression of what a move gained on how its features differed."""

from collections.abc import Sequence

import numpy as np

from kortnet.games.vandatta.bot.judge import CHANCE_A_UNIT
from kortnet.games.vandatta.bot.weights import Weights
from tuning.trials import Trial

# What holds a fit back, each counted in trials. The first keeps each weight near where it was,
# and the second moves calm and danger together.
SAME_WEIGHTS = 1000
SAME_IN_DANGER = 5000


class Evidence:
    """The normal equations of all trials so far. Columns are the calm weights, then the urgent."""

    def __init__(self, features: Sequence[str]) -> None:
        self.trials, self._features = 0, features
        self._products = np.zeros((2 * len(features), 2 * len(features)))
        self._gains = np.zeros(2 * len(features))

    def add(self, trials: Sequence[Trial]) -> None:
        if not trials:
            return
        differences = np.array([trial.difference for trial in trials])
        danger = np.array([[trial.danger] for trial in trials])
        rows = np.hstack([differences * (1 - danger), differences * danger])
        self.trials += len(trials)
        self._products += rows.T @ rows
        self._gains += rows.T @ np.array([trial.gain / CHANCE_A_UNIT for trial in trials])

    def fit(self, prior: Weights, *, stride: float) -> Weights:
        """Goes that share of the way from `prior` to what the trials show."""
        start = np.array([prior[name] for name in self._features]).T.ravel()
        spread = np.diag(self._products) / max(1, self.trials)
        apart = np.kron([[1, -1], [-1, 1]], np.diag(spread.reshape(2, -1).mean(axis=0)))
        # A feature that never differed stays put.
        restraint = np.diag(SAME_WEIGHTS * spread + 1e-6) + SAME_IN_DANGER * apart
        unexplained = self._gains - self._products @ start
        fitted = start + np.linalg.solve(self._products / stride + restraint, unexplained)
        # Rounded, so that the last bits of a machine's arithmetic do not show. 0 turns -0.0 to 0.0.
        pairs = (fitted.round(2) + 0.0).reshape(2, -1).T.tolist()
        return dict(zip(self._features, map(tuple, pairs), strict=True))
