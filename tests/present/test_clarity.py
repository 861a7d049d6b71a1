"""It is clear what just happened."""

import pytest

from kortnet.engine.refusals import Refused
from support.tabletop import Tabletop


def test_a_drawn_card_is_named_and_marked_and_draws_are_gathered():
    top, (ada, bo) = Tabletop.playing("vandatta", 2)
    top.state.hands[0], top.state.pile, top.state.suit = ["2c"], ["7h"], "h"
    top.state.stock = ["9d", "5s", "4s", "3s"]
    ada.do("look")
    mine, theirs = ada.presenter(), bo.presenter()
    ada.do("draw")
    assert mine.screen().feed.to_me.text == "You drew 3♠."
    assert [spot.card for spot in mine.screen().round.zones[-1].spots if spot.new] == ["3s"]
    ada.do("draw", "draw")
    news = theirs.screen().round.story
    assert [line for line in news if "drew" in line] == ["Ada drew 3 in a row. Ada laid nothing."]


def test_after_a_wrong_call_the_coach_stops_saying_to_call():
    _top, (ada, _bo, cy, _di) = Tabletop.playing("games", 4)
    presenter = ada.presenter(spoken=True, lesson=True)
    cy.do("signal")
    assert "Call games now" in presenter.screen().tip
    ada.do("games")
    assert not [fact for fact in presenter.screen().facts if "Call games now" in fact.text]


def test_everyone_sees_the_whispering_in_mid_round_but_not_the_sign():
    top, (ada, bo, cy, _di) = Tabletop.playing("games", 4, pace=1, rules={"signals": "signs"})
    ada.do("propose ear")
    assert not bo.named("whispered")
    top.wait_until(lambda: top.state.grip)
    presenter, before = bo.presenter(), len(bo.received)
    ada.do("propose wink")
    cy.do("accept")
    assert [event.seat for event in bo.named("whispered")] == [0, 2]
    assert presenter.screen().round.seats[0].doing.text == "whispers"
    assert b"wink" not in bo.received[before:]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("Bo\ufe0f", "name_taken"),
        ("B\u034fo", "name_taken"),
        ("Во", "name_taken"),
        ("\u3164", "empty_name"),
        ("\u2800\u2800", "empty_name"),
    ],
)
def test_no_name_is_blank_or_looks_like_another(name, code):
    top = Tabletop()
    top.join("Bo")
    with pytest.raises(Refused, match=code):
        top.join(name)


def test_real_names_in_any_script_sit_side_by_side():
    top, names = Tabletop(), ["Bo", "Bö", "Åsa", "Asa", "Ада", "Ada", "李", "محمد", "अनु", "Αθηνά"]
    assert [top.join(name) for name in names][-1].mirror.names == names
