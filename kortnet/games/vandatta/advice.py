"""What the judge of `hard` makes of a round: a hint, and the moves that were clearly worse."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from math import inf
from typing import NamedTuple

from kortnet.engine.actions import Move
from kortnet.engine.cards import Card, Suit, rank_of
from kortnet.games.vandatta.bot.counting import CountingJudge
from kortnet.games.vandatta.bot.memory import Memory
from kortnet.games.vandatta.bot.options import Plan, plans, plans_from, suit_after
from kortnet.games.vandatta.bot.player import hint
from kortnet.games.vandatta.events import Drew, ForgotLappen, ForgotVarning, Played, TurnPassed
from kortnet.games.vandatta.moves import Play
from kortnet.games.vandatta.round_log import RoundLog, Step
from kortnet.games.vandatta.rules import VandattaView

# In the judge's units, of which six are about one percent of an open match.
CLEARLY_BETTER = 15
# So many are judged, going back from the end of the round. A usual round has under fifty.
MAX_PLANS = 200


class Lapse(NamedTuple):
    """A turn that had a clearly better plan. Nothing was `made` if the player drew or passed."""

    step: int
    loss: float
    judge: CountingJudge
    made: Plan | None
    better: Plan


class Silence(NamedTuple):
    """A forgotten “lappen” or “varning”, and the cards that it cost."""

    step: int
    board: VandattaView
    play: Play
    forgot: ForgotLappen | ForgotVarning


def hint_after(log: RoundLog) -> Move:
    first, *later = log.steps
    memory = Memory(first.board)
    for step in later:
        memory.update(step.board, step.events)
    board = log.steps[-1].board
    move = hint(board, memory)
    if (board, move) not in log.hints:
        log.hints.append((board, move))
    return move


def lapses(log: RoundLog) -> Iterator[Lapse]:
    judged = 0
    for number, board, memory, step in reversed(list(_own_moves(log))):
        options = list(plans(board))
        if not 0 < len(options) <= MAX_PLANS - judged:
            continue
        judged += len(options)
        if lapse := _lapse(number, CountingJudge(board, memory), options, step):
            yield lapse


def silences(log: RoundLog) -> Iterator[Silence]:
    for number, (before, step) in enumerate(pairwise(log.steps)):
        if step.own and (play := _play_in(step, before.board)):
            for event in step.events:
                if isinstance(event, ForgotLappen | ForgotVarning) and event.count:
                    yield Silence(number, before.board, play, event)


def _own_moves(log: RoundLog) -> Iterator[tuple[int, VandattaView, Memory, Step]]:
    """Each with the board and the memory as they were before it."""
    memory = Memory(log.steps[0].board)
    for number, (before, step) in enumerate(pairwise(log.steps)):
        if step.own and before.board.playable() and not _was_hinted(step, before.board, log):
            yield number, before.board, memory.fork(), step
        memory.update(step.board, step.events)


def _was_hinted(step: Step, before: VandattaView, log: RoundLog) -> bool:
    if not (play := _play_in(step, before)):
        return False
    return (before, sorted(play.cards)) in log.tips or any(
        isinstance(move, Play) and _essence(move) == _essence(play) and board == before
        for board, move in log.hints
    )


def _essence(play: Play) -> tuple[list[Card], Suit]:
    return sorted(play.cards), suit_after(play)


def _lapse(number: int, judge: CountingJudge, options: list[Plan], step: Step) -> Lapse | None:
    board = judge.view
    best_worth, best = max(((judge.worth(plan), plan) for plan in options), key=lambda one: one[0])
    play = _play_in(step, board)
    if play is None:
        # `hard` has no measure of a draw by choice, but going out beats anything.
        declined = any(event in _refusals_to_play(board) for event in step.events)
        return Lapse(number, inf, judge, None, best) if declined and not best.kept else None
    continued = [*plans_from(play, board), *(plan for plan in options if _adds_aces(plan, play))]
    made = max(continued, key=judge.worth, default=None)
    if made is None or not made.kept or (loss := best_worth - judge.worth(made)) < CLEARLY_BETTER:
        return None
    return Lapse(number, loss, judge, made._replace(first=play), best)


def _play_in(step: Step, before: VandattaView) -> Play | None:
    """None also if it does not fit the board before, as after missed updates."""
    for event in step.events:
        if isinstance(event, Played) and event.seat == before.seat:
            cards = event.cards
            if cards[0] in before.playable() and Counter(cards) <= Counter(before.hand):
                return Play(cards, event.suit if rank_of(cards[0]) == "8" else None)
    return None


def _refusals_to_play(board: VandattaView) -> tuple[Drew, TurnPassed]:
    return Drew(board.turn, board.drawn + 1), TurnPassed(board.turn)


def _adds_aces(plan: Plan, play: Play) -> bool:
    """Aces may be laid one by one, which comes to the same as all at once."""
    return plan.aces > len(play.cards) and Counter(play.cards) <= Counter(plan.first.cards)
