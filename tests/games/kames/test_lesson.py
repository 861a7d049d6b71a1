"""The Games lesson, at the real table."""

from collections import Counter
from random import Random

import pytest

from kortnet.engine.cards import DECK, rank_of
from kortnet.games.kames.lesson import LESSON_RULES
from kortnet.games.kames.rules import Kames, has_games
from support.tabletop import Tabletop

DAWDLE = 40  # seconds, in which the bots do all that they want to


@pytest.fixture
def lesson():
    def begin(seed):
        top = Tabletop("games", size=4, bots=0, seed=seed, pace=1, rules=dict(LESSON_RULES))
        top.room.state.lesson = True
        ada = top.join("Ada")
        ada.do("bot", "bot", "bot")
        top.wait(DAWDLE)
        return top, ada

    return begin


def follow_the_coach(board):
    held = Counter(map(rank_of, board.hand))
    if board.must_discard:
        return f"discard {min(board.hand, key=lambda card: held[rank_of(card)])}"
    wanted = [card for card in board.table if held[rank_of(card)] == max(held.values())]
    return f"grab {wanted[0]}" if wanted else "pass"


@pytest.mark.parametrize("idle_sweeps", [0, 12])
@pytest.mark.parametrize("seed", range(6))
def test_a_slow_learner_gets_four_alike_and_the_round_waits_for_the_signal(
    lesson, seed, idle_sweeps
):
    top, ada = lesson(seed)
    while len(ada.named("swept")) < idle_sweeps:
        ada.do("pass")
        top.wait(DAWDLE)
    for _move in range(20):
        if not has_games(ada.board.hand):
            ada.do(follow_the_coach(ada.board))
            top.wait(DAWDLE)
    assert has_games(ada.board.hand)
    assert [ada.named(name) for name in ("called", "signal", "round_over")] == [[], [], []]
    ada.do("signal")
    top.wait(DAWDLE)
    assert (ada.board.result.seat, ada.board.winners) == (2, [0, 2])


@pytest.mark.parametrize("size", Kames.sizes)
def test_stacking_neither_doubles_a_card_nor_runs_out(size):
    game = Kames.begin(size, {}, Random(size))
    game.begin_lesson()
    game.deal()
    state = game.state
    for _sweep in range(20):
        cards = [*state.stock, *state.table, *(card for hand in state.hands for card in hand)]
        assert len(cards) == len(set(cards) & set(DECK))
        assert state.stock
        state.grip = True
        game.expire(*game.timers())
