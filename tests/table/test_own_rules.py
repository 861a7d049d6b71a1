"""Handicaps, saved rules, and clients that are too old for the rules."""

from kortnet.engine.screen import Choice
from support.tabletop import Tabletop


def lobby(*names, game="vandatta"):
    top = Tabletop(game)
    return top, [top.join(name) for name in names]


def test_a_handicap_is_dealt_and_shown_to_all():
    top, (ada, bo) = lobby("Ada", "Bo")
    assert (ada.ask("handicap Bo 7"), bo.ask("handicap Bo 1")) == ("bad_handicap", "not_the_host")
    presenter = ada.presenter()
    presenter.choose(Choice("ask", "handicap Bo"))
    ada.do(presenter.screen().question.offers[3].action)
    assert bo.presenter().screen().lobby.seats[1].note == "−3 cards"
    ada.do("start")
    assert bo.board.cards == [7, 4]
    assert "Bo: 3 cards fewer" in ada.presenter().screen().notes
    assert [seat.handicap for seat in ada.presenter().screen().round.seats] == ["", "−3"]
    ada.do("end", "handicap Bo 0", "start")
    assert bo.board.cards == [7, 7]
    ada.do("end")
    assert ["handicap" in one.rules for one in top.room.state.results] == [True, False]
    ada.do("game games")
    assert ada.ask("handicap Bo 1") == "no_handicap"


def test_rules_are_saved_under_a_name():
    _top, (ada,) = lobby("Ada")
    ada.do("preset uno", "rule hand=5", "save Mormors regler", "preset traditional")
    assert [ada.ask(line) for line in ("save Uno", "forget x", "rule hand=2")] == [
        *("preset_exists", "no_saved_rules", "bad_range")
    ]
    ada.do("preset mormors REGLER")
    assert (ada.table.rules["hand"], ada.table.rules["twos"]) == (5, True)
    assert ada.presenter().screen().lobby.rules_in_brief == "Mormors regler"
    ada.do(*(f"save R{number}" for number in range(11)))
    assert ada.ask("save one more") == "too_many_presets"
    ada.do("forget mormors regler")
    assert ada.ask("preset mormors regler") == "unknown_preset"
