"""It is clear what just happened."""

import sys

import pytest

from kortnet.engine.refusals import Refused
from kortnet.games.kames.moves import Signal
from kortnet.net.address import Address
from kortnet.present.phones import phones_page
from kortnet.present.queries import answer_query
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


def test_a_signal_without_four_alike_is_given_and_called_a_bluff():
    top, (ada, *_) = Tabletop.playing("games", 4)
    top.state.hands[0] = ["7c", "7d", "7h", "2s"]
    ada.do("look")
    presenter = ada.presenter()
    presenter.choose(Signal())
    assert "you do not have four alike" in presenter.screen().feed.notice.text


def test_help_in_a_round_fits_a_small_terminal_and_names_the_rest():
    _top, (ada, _bo) = Tabletop.playing("vandatta", 2)
    lines = answer_query("help", ada.presenter(spoken=True).viewer)
    [others] = [line for line in lines if line.startswith("Also: ")]
    assert len(lines) < 20
    assert [word in others for word in ("pause", "shuffle", "ready", "review")] == [1, 0, 0, 0]
    ada.do("end")
    lines = answer_query("help", ada.presenter(spoken=True).viewer)
    assert not {"draw", "pass"} & {line.split(":")[0] for line in lines}


@pytest.mark.parametrize("keyboard", [True, False])
def test_only_a_terminal_is_told_to_type_a_command_to_let_phones_in(monkeypatch, keyboard):
    monkeypatch.setattr(sys, "platform", "linux")
    top = Tabletop(hosted=True)
    top.room.state.phones, top.room.views.addresses = True, [Address("192.168.77.11", 4000)]
    page = phones_page(top.join("Ada", owner=True).presenter(keyboard=keyboard).viewer)
    assert ("sudo" in page.blocks[-1].text) == keyboard
