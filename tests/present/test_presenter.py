"""The screen model, made for guests at the real table."""

import re

import msgspec
import pytest

from kortnet.engine.screen import Do
from kortnet.games import GAMES
from support.tabletop import Tabletop


def offer(screen, name):
    return next(one for one in screen.offers if one.id == name)


def test_two_viewers_in_one_process_have_their_own_languages():
    _top, (ada, bo) = Tabletop.playing("vandatta", 2)
    swedish, norwegian = ada.presenter("sv"), bo.presenter("nb")
    assert [offer(one.screen(), "draw").label for one in (swedish, norwegian)] == ["dra", "trekk"]
    swedish.choose(Do("language"))
    assert [offer(one.screen(), "draw").label for one in (swedish, norwegian)] == ["draw", "trekk"]


@pytest.mark.parametrize("game", GAMES)
def test_the_model_is_plain_data_with_no_card_that_the_viewer_cannot_see(game):
    top, (ada, *_) = Tabletop.playing(game, 4)
    for guest in (ada, top.join("Onlooker", watch=True)):
        model = msgspec.json.encode(guest.presenter().screen()).decode()
        visible = {*guest.board.hand, *top.table.match.game.open_cards()}
        assert set(re.findall(r'"((?:10|[2-9JQKA])[cdhs])"', model)) == visible


def test_a_question_closes_when_it_has_nothing_to_ask_and_stays_closed():
    top, (ada, _bo) = Tabletop.playing("vandatta", 2)
    top.state.hands[0] = ["8c", "2d"]
    ada.do("look")
    presenter = ada.presenter()
    presenter.choose(offer(presenter.screen(), "play").action, ["8c"])
    assert presenter.screen().question.title == "Which suit must follow?"
    ada.do("end")
    assert presenter.screen().question is None
    ada.do("start")
    assert presenter.screen().question is None


def test_draw_is_available_only_when_nothing_fits():
    top, (ada, _bo) = Tabletop.playing("vandatta", 2)
    presenter, available = ada.presenter(), []
    for hand in (["2h", "3c"], ["2d", "3c"]):
        top.state.hands[0], top.state.pile, top.state.suit = hand, ["7h"], "h"
        ada.do("look")
        available.append(offer(presenter.screen(), "draw").available)
    assert available == [False, True]


def test_the_model_says_when_it_goes_stale():
    top, (ada, bo, *_) = Tabletop.playing("games", 4, rules={"hold_limit": 0})
    presenter = ada.presenter()
    bo.do(f"grab {top.state.table[0]}")
    assert presenter.screen().round.seats[1].doing.text.startswith("took")
    top.wait(presenter.screen().stale_at - top.now)
    assert presenter.screen().round.seats[1].doing is None
