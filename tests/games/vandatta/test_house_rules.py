"""The house rules that change what may be laid, and whose turn it is."""

from itertools import product
from random import Random

import pytest

from kortnet.engine.actions import Pass
from kortnet.games.vandatta.events import ForgotVarning, QueenSkip, TwosDraw, Varning
from kortnet.games.vandatta.moves import Draw, Play
from kortnet.games.vandatta.rules import Vandatta
from support.positions import expire, refusal, vandatta


def lay(game, cards, **said):
    game.play(game.state.turn, Play(cards.split(), **said))
    return [event for event, _ in game.take_events()]


@pytest.mark.parametrize(
    ("size", "hand", "cards"), [(4, 10, 52), (2, 3, 52), (5, 3, 104), (8, 10, 104)]
)
def test_the_hand_sets_the_deal(size, hand, cards):
    game = Vandatta.begin(size, {"hand": hand}, Random(1))
    game.deal()
    assert game.view(None).cards == [hand] * size
    assert len(game.state.stock) == cards - size * hand - 1


def test_specials_need_not_stack():
    game = vandatta("Ah 8c 3h As", "4d", stack_specials=False)
    lay(game, "Ah")
    assert game.view(0).playable() == ["3h"]
    assert {refusal(game, 0, Play([card])) for card in ("8c", "As")} == {"stack_specials"}


def test_an_ace_must_be_covered():
    assert refusal(vandatta("Ah 3c", "4d", cover_ace=True), 0, Play(["Ah"])) == "cover_ace"
    assert vandatta("Ah", "4d", cover_ace=True).view(0).may_draw
    game = vandatta("Ah As 3s", "4d", cover_ace=True, stack_specials=False, turn_limit=5)
    assert [*game.view(0).legal_moves()] == [Play(["Ah", "As"])]
    expire(game, "turn")
    assert game.state.hands[0] == ["3s"]


@pytest.mark.parametrize(
    ("hand", "cards", "said", "heard", "left"),
    [
        ("7c 2d 3d 4d", "7c", True, [Varning(0)], 3),
        ("7c 7d 3d 4d", "7c 7d", False, [ForgotVarning(0, 3)], 5),
        ("7c 2d 3d", "7c", False, [], 2),
        ("7c 7d 7s 4d", "7c 7d 7s", False, [], 1),
        ("7c 2d 3d 4d 5d", "7c", True, [], 4),
    ],
)
def test_a_warning_is_due_on_the_way_down(hand, cards, said, heard, left):
    game = vandatta(hand, "4s", warning=True)
    assert lay(game, cards, varning=said)[1:] == heard
    assert len(game.state.hands[0]) == left


def test_twos_are_passed_on_until_someone_draws_them_all():
    game = vandatta("2h 2c 9d", "2s 9c", "8s 2d 3s", twos=True, free_draw=True)
    lay(game, "2h 2c")
    lay(game, "2s")
    assert (game.view(2).owed, game.view(2).playable()) == (6, ["2d"])
    assert refusal(game, 2, Play(["8s"])) == "twos_owed"
    assert refusal(game, 2, Pass()) == "draw_first"
    game.play(2, Draw())
    assert (len(game.state.hands[2]), game.state.owed, game.state.turn) == (9, 0, 0)


def test_twos_that_go_out_are_drawn_for_before_scoring():
    game = vandatta("2h", "3s", "4s", twos=True)
    assert TwosDraw(1, 2) in lay(game, "2h")
    assert game.state.scores == [0, 25, 5]


@pytest.mark.parametrize(
    ("size", "cards", "skipped", "turn"),
    [(4, "Qh", [1], 2), (4, "Qh Qc", [1, 2], 3), (2, "Qh", [1], 0), (2, "Qh Qc", [1, 0], 1)],
)
def test_each_queen_skips_a_player(size, cards, skipped, turn):
    game = vandatta("Qh Qc 3d", *["4s"] * (size - 1), queens=True)
    assert lay(game, cards)[1:] == [*map(QueenSkip, skipped)]
    assert game.state.turn == turn


def test_each_jack_turns_the_direction_until_the_next_deal():
    game = vandatta("Jh 3d", "4s", "5s", "Jc Js 3c", jacks=True)
    lay(game, "Jh")
    assert (game.state.turn, game.state.direction) == (3, -1)
    lay(game, "Jc Js")
    assert (game.state.turn, game.state.direction) == (2, -1)
    game.deal()
    assert (game.state.turn, game.state.direction) == (1, 1)


def test_any_mix_of_house_rules_ends_its_round():
    switches = "free_draw reshuffle plain_finish eight_on_eight last_card"
    switches += " stack_specials cover_ace warning twos queens jacks"
    chance = Random(1)
    for values in chance.sample([*product((False, True), repeat=len(switches.split()))], 400):
        rules = dict(zip(switches.split(), values, strict=True), hand=chance.randint(3, 10))
        game = Vandatta.begin(chance.choice([2, 2, 3, 4, 6]), rules, chance)
        game.deal()
        for _ in range(5000):
            if game.state.phase != "playing":
                break
            moves = [*game.view(game.state.turn).legal_moves()]
            plays = [move for move in moves if isinstance(move, Play)]
            is_keen = plays and chance.random() < 0.9  # who draws at will never runs out
            game.play(game.state.turn, chance.choice(plays if is_keen else moves))
        assert game.state.result, rules
