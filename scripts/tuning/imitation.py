"""`normal` judges as much like `hard` as its fewer features allow."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from kortnet.games.vandatta.bot.judge import CHANCE_A_UNIT
from kortnet.games.vandatta.bot.weights import Kind, Weights, blended
from tuning.evidence import Evidence
from tuning.features import OF_NORMAL
from tuning.generations import KINDS, SIZES, UNTUNED
from tuning.trials import Option, Trial, ranked, rounds

PASSES = 4
IN_DOUBT = 15  # a move that `normal` finds this much worse than its best teaches it nothing


class _Decision(NamedTuple):
    kind: Kind
    danger: float
    options: list[Option]  # with their worth to `hard`


def imitation(hard: Mapping[Kind, Weights], seed: int, matches: int) -> dict[Kind, Weights]:
    decisions = list(_decisions(hard, seed, matches))
    return {kind: _fitted(kind, [one for one in decisions if one.kind == kind]) for kind in KINDS}


def _decisions(hard: Mapping[Kind, Weights], seed: int, matches: int) -> Iterator[_Decision]:
    for number in range(matches):
        size, name = SIZES[number % len(SIZES)], f"imitating {seed} {number}"
        for playout in rounds(size, hard, False, name, Random(name)):
            while decision := playout.next_decision():
                judge, options = decision[0], ranked(*decision)
                yield _Decision(judge.kind, judge.danger, options)
                playout.play(options[0].play)


def _fitted(kind: Kind, decisions: list[_Decision]) -> Weights:
    weights = UNTUNED[kind]
    for _ in range(PASSES):
        evidence = Evidence(OF_NORMAL)
        evidence.add([trial for one in decisions for trial in _doubts(one, weights)])
        weights = evidence.fit(weights, stride=1)
    return weights


def _doubts(decision: _Decision, weights: Weights) -> Iterator[Trial]:
    """What each rival of its own choice would gain, in the opinion of `hard`."""
    now = blended(weights, decision.danger)

    def own_worth(option: Option) -> float:
        return sum(now[name] * option.features[name] for name in OF_NORMAL)

    chosen, *others = sorted(decision.options, key=own_worth, reverse=True)
    for other in others:
        if own_worth(chosen) - own_worth(other) < IN_DOUBT:
            difference = [other.features[name] - chosen.features[name] for name in OF_NORMAL]
            gain = (other.worth - chosen.worth) * CHANCE_A_UNIT
            yield Trial(decision.kind, decision.danger, difference, gain)
