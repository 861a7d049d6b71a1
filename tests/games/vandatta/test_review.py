"""The hint and the look back, for a guest at the real table."""

import subprocess
import sys

import pytest

from kortnet.engine.actions import Break
from kortnet.engine.cards import DECK, suit_of
from kortnet.games.vandatta.moves import Play
from support.tabletop import Tabletop

SAW_NO_MOVE = ["The coach saw no move of yours in that round."]


def staged(top, own, other, *, draws="Js Qs Ks", score=0, language="en", **rules):
    """Ada is to play against Bo, and her presenter has seen nothing before this."""
    table, (ada, bo) = Tabletop.playing("vandatta", 2, pace=1, rules=rules)
    state = table.state
    state.hands, state.turn, state.scores = [own.split(), other.split()], 0, [score, 0]
    state.pile, state.suit = [top], suit_of(top)
    used = f"{top} {own} {other} {draws}".split()
    state.stock = [card for card in DECK if card not in used] + draws.split()[::-1]
    ada.do("look")
    return table, ada, bo, ada.presenter(language).viewer.game


def review_of(top, own, other, command, **options):
    _table, ada, _bo, coach = staged(top, own, other, **options)
    ada.do(command)
    assert coach.review() == [], "nothing is said while the round is on"
    ada.do("end")
    return coach.review()


@pytest.mark.parametrize(
    ("own", "other", "command", "options", "said"),
    [
        (
            "2h 2c",
            "4c 6d",
            "play 2h",
            {},
            "With 7♥ on the pile and 2 cards in your hand, you laid 2♥. "
            "Better was 2♥ and 2♣ (2♣ on top): you would have won the round then and there.",
        ),
        ("5h Ah", "4c 6d", "play 5h", {}, "Better was A♥, then 5♥: you would have won"),
        ("5h", "4c 6d", "draw", {"free_draw": True}, "you chose not to lay a card. Better was 5♥"),
        ("8c 5h 4d", "4c 6c 9d Jd Qc", "play 8c s", {}, "Better was 5♥: an eight is worth saving"),
        ("3h 3c 9c Jc", "4c 6c 9d Jd", "play 3h", {}, "you would have had 2 ranks, not 3"),
        ("Kh Kc Kd 3h 4c", "9d", "play 3h", {}, "Bo had only 1 card left, and you would have"),
        ("8c 3h 4c", "9d", "play 3h", {"score": 80}, "30 points would take you to the limit"),
        ("2h 5h", "4c 6d", "play 2h", {"last_card": True}, "saved you from drawing 3"),
        ("2h 5c 6c 9d", "4c 6d", "play 2h", {"warning": True}, "Saying “varning” with that play"),
        ("2h 2c", "4c 6d", "play 2h", {"language": "sv"}, "Med 7♥ på högen och 2 kort på handen"),
    ],
)
def test_a_clearly_worse_move_is_pointed_out_with_its_reason(own, other, command, options, said):
    (remark,) = review_of("7h", own, other, command, **options)
    assert said in remark


@pytest.mark.parametrize(
    ("own", "command"),
    [
        pytest.param("8c 2d 3d", "play 8c d", id="nothing else fits"),
        pytest.param("2d 3c", "draw", id="a forced draw"),
        pytest.param("2h 3h Kc Qd", "play 2h", id="one of two equals"),
        pytest.param("2h 3h Kc Qd", "play 3h", id="the other"),
        pytest.param("Ah Ac 5c", "play Ah", id="aces one by one"),
    ],
)
def test_nothing_is_said_when_there_was_nothing(own, command):
    assert review_of("7h", own, "4c 6c 9d Jd", command) == []


def test_the_two_costliest_of_three_are_told_in_the_order_of_play():
    _table, ada, bo, coach = staged("7h", "3h 3c 3d 2c 2d", "4h 4c 5c 6c 6d 9s 10s Kd")
    ada.do("play 3h")  # one of three
    bo.do("play 4h 4c")
    ada.do("play 3c")  # one of two, which costs least
    bo.do("play 6c 6d")
    ada.do("play 3d")
    bo.do("play Kd")
    ada.do("play 2d", "end")  # could have gone out
    assert [remark[:7] for remark in coach.review()] == ["With 7♥", "With K♦"]


def test_a_turn_that_timed_out_is_not_held_against_the_player():
    table, ada, _bo, coach = staged("7h", "2h 2c", "4c 6d", turn_limit=5)
    table.wait_until(lambda: ada.named("timed_out"))
    assert ada.named("played")[-1].cards == ["2h"]
    ada.do("end")
    assert coach.review() == SAW_NO_MOVE


@pytest.mark.parametrize("saw_it_begin", [True, False])
def test_nor_are_the_moves_of_a_stand_in(saw_it_begin):
    table, ada, _bo, coach = staged("7h", "2h 2c", "4c 6d")
    ada.do(Break())
    if not saw_it_begin:
        coach = ada.presenter().viewer.game
    table.table.match.game.play(0, Play(["2h"]))  # worse than a bot would
    ada.do("look", "end")
    assert ada.named("played")
    assert coach.review() == SAW_NO_MOVE


@pytest.mark.parametrize("size", [2, 5])
def test_who_makes_the_moves_of_the_hint_hears_nothing(size):
    table, (ada,) = Tabletop.playing("vandatta", size, bots=size - 1, rules={"target": 0})
    # The coach is not told of the hints, which it would pass over.
    hinter, coach = ada.presenter().viewer, ada.presenter().viewer
    for _ in range(8 // size):
        while True:
            table.wait_until(lambda: ada.board.my_turn or ada.board.phase != "playing")
            if ada.board.phase != "playing":
                break
            ada.do(hinter.game.hint()[0])
        assert coach.game.review() == []
        ada.do("ready")
        table.wait_until(lambda: ada.board.phase == "playing")


def test_the_presenter_loads_no_bot():
    code = "import sys, kortnet.games.vandatta.presenter; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "vandatta.round_log" in loaded
    assert "vandatta.bot" not in loaded
