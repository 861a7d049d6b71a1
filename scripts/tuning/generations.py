"""`hard` learns from nothing: each generation plays with the weights that the last one left."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import pairwise
from typing import get_args

from kortnet.games.vandatta.bot.weights import Kind, Weights
from tuning.evidence import Evidence
from tuning.features import OF_HARD
from tuning.trials import Trial, match_trials

KINDS: tuple[Kind, ...] = get_args(Kind)
UNTUNED: Mapping[Kind, Weights] = dict.fromkeys(KINDS, dict.fromkeys(OF_HARD, (0.0, 0.0)))
# Few trials show the big faults of a poor player, and the small faults of a good one take many.
GENERATIONS, GROWTH = 16, 1.4
STRIDE = 0.5  # trials say little of a player that is far from the one who made them
# The sizes of table, in rotation. Their number shares no factor with SPARRING_EVERY.
SIZES = (4, 2, 4, 6, 4, 2, 4, 5, 4, 2, 4, 3, 8)
SPARRING_EVERY = 5  # matches, so that greedy is not all it knows


def generations(matches: int) -> list[range]:
    """The numbers of each one's matches."""
    ends = [round(matches / GROWTH**left) for left in reversed(range(GENERATIONS))]
    return [range(first, end) for first, end in pairwise([0, *ends])]


def improved(
    table: Mapping[Kind, Weights],
    seed: int,
    matches: range,
    workers: Executor,
    sizes: Sequence[int] = SIZES,
) -> dict[Kind, Weights]:
    evidence = _gathered(workers.map(partial(_trials_of, table, seed, sizes), matches))
    crowd = evidence["crowd"].fit(table["crowd"], stride=STRIDE)
    return {
        "duel": evidence["duel"].fit(table["duel"], stride=STRIDE),
        "crowd": crowd,
        # It has the fewest trials, and so builds on what one deck has shown.
        "two_decks": evidence["two_decks"].fit(crowd, stride=STRIDE),
    }


def _gathered(matches: Iterable[list[Trial]]) -> dict[Kind, Evidence]:
    """In the order of the matches, so that the number of workers changes nothing."""
    evidence = {kind: Evidence(OF_HARD) for kind in KINDS}
    for trials in matches:
        for kind, gathered in evidence.items():
            gathered.add([trial for trial in trials if trial.kind == kind])
    return evidence


def _trials_of(
    table: Mapping[Kind, Weights], seed: int, sizes: Sequence[int], number: int
) -> list[Trial]:
    size, sparring = sizes[number % len(sizes)], number % SPARRING_EVERY == 0
    # No tournament's seed begins with a word, so its deals are never these.
    return list(match_trials(size, table, sparring, f"tuning {seed} {number}"))
