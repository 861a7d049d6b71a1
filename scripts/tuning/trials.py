"""Play matches by the real rules, and at close decisions find out what another move had given."""

from collections.abc import Iterator, Mapping
from math import exp
from random import Random
from typing import NamedTuple

from kortnet.engine.actions import Move
from kortnet.games.vandatta.bot.counting import CountingJudge, chance_of_match
from kortnet.games.vandatta.bot.judge import Features, Judge
from kortnet.games.vandatta.bot.memory import Memory
from kortnet.games.vandatta.bot.options import Plan, plans
from kortnet.games.vandatta.bot.player import best_move
from kortnet.games.vandatta.bot.search import copy_of
from kortnet.games.vandatta.bot.weights import Kind, Weights
from kortnet.games.vandatta.moves import Draw, Play
from kortnet.games.vandatta.rules import Vandatta, VandattaView, playable
from tournament_vandatta import greedy
from tuning.features import OF_HARD

HERO = 0
# A move that is judged this much below the best is tried 1/e as often as an equal one.
CLOSE = 10


class Trial(NamedTuple):
    """Another move, against the one that was made."""

    kind: Kind
    danger: float
    difference: list[float]  # in each feature
    gain: float  # in the chance of winning the match


class Option(NamedTuple):
    worth: float
    play: Play
    features: Features


class Playout:
    """A match between `hard`, in seat 0, and greedy in all the others.

    With `sparring`, they use the hero's weights instead, but only for the features of `normal`.
    """

    def __init__(
        self, game: Vandatta, memory: Memory, table: Mapping[Kind, Weights], sparring: bool
    ) -> None:
        self.game, self.table, self.sparring = game, table, sparring
        self.memory = memory  # it holds only what is public, so one serves every seat

    def fork(self) -> "Playout":
        """With the same hidden cards and the same luck, so that only the move differs."""
        twin, chance = copy_of(self.game.state), Random(0)
        chance.setstate(self.game.chance.getstate())
        return Playout(Vandatta(twin, chance), self.memory.fork(), self.table, self.sparring)

    def view(self) -> VandattaView:
        """What `Game.view` gives the player on turn, without its slow copying and checking."""
        state = self.game.state
        return VandattaView(
            rules=state.rules,
            phase=state.phase,
            round=state.round,
            scores=state.scores,
            cards=list(map(len, state.hands)),
            stock=len(state.stock),
            seat=state.turn,
            hand=state.hands[state.turn],
            out=state.out,
            top=state.pile[-1],
            suit=state.suit,
            turn=state.turn,
            drawn=state.drawn,
            pile=len(state.pile),
        )

    def play(self, move: Move) -> None:
        self.game.play(self.game.state.turn, move)
        for told in self.game.take_events():
            self.memory.note(told.event)

    def next_decision(self) -> tuple[CountingJudge, list[Plan]] | None:
        """Play on until the hero has something to weigh, or the round is over."""
        state = self.game.state
        while state.phase == "playing":
            if not playable(state.hands[state.turn], state.pile[-1], state.suit, state.rules):
                self.play(Draw())
                continue
            view = self.view()
            if view.turn != HERO:
                self.play(self._rivals_move(view))
                continue
            options = list(plans(view))
            options = [plan for plan in options if not plan.kept][:1] or options
            if len(options) > 1:
                return CountingJudge(view, self.memory, self.table), options
            self.play(options[0].first)
        return None

    def finish_round(self) -> float:
        """The hero's chance of the match afterwards."""
        while decision := self.next_decision():
            judge, options = decision
            self.play(max(options, key=judge.worth).first)
        return chance_of_match(self.game.state, HERO)

    def _rivals_move(self, view: VandattaView) -> Move:
        if self.sparring:
            return best_move(Judge(view, self.memory, self.table))
        return greedy(view, self.game.chance)


def match_trials(
    size: int, table: Mapping[Kind, Weights], sparring: bool, seed: str
) -> Iterator[Trial]:
    lots = Random(f"{seed} lots")
    for playout in rounds(size, table, sparring, seed, lots):
        yield from _round_trials(playout, lots)


def rounds(
    size: int, table: Mapping[Kind, Weights], sparring: bool, seed: str, lots: Random
) -> Iterator[Playout]:
    """Each is dealt when the caller has played out the one before."""
    game = Vandatta.begin(size, {}, Random(f"{seed} cards"))
    game.open_with(lots.randrange(size))
    while game.state.phase != "match_over" and not game.state.out[HERO]:
        game.deal()
        yield Playout(game, Memory(game.view(None)), table, sparring)
        if size > 4 >= len(game.contenders()):
            return  # a big table is played for its rounds with two decks


def _round_trials(playout: Playout, lots: Random) -> Iterator[Trial]:
    tried = []
    while decision := playout.next_decision():
        judge, options = decision
        best, *others = ranked(judge, options)
        others = [other for other in others if other.features != best.features]
        closeness = [exp((other.worth - best.worth) / CLOSE) for other in others]
        if lots.random() < 2 * sum(closeness):
            other = lots.choices(others, closeness)[0]
            fork = playout.fork()
            fork.play(other.play)
            difference = [other.features[name] - best.features[name] for name in OF_HARD]
            tried.append(Trial(judge.kind, judge.danger, difference, fork.finish_round()))
        playout.play(best.play)
    outcome = playout.finish_round()
    return (trial._replace(gain=trial.gain - outcome) for trial in tried)


def ranked(judge: CountingJudge, options: list[Plan]) -> list[Option]:
    """Each play once, by the best plan that begins with it."""
    judged = []
    for plan in options:
        features = judge.features(plan)
        judged.append(Option(judge.weigh(features), plan.first, features))
    distinct: list[Option] = []
    for option in sorted(judged, key=lambda option: -option.worth):
        if all(option.play != better.play for better in distinct):
            distinct.append(option)
    return distinct
