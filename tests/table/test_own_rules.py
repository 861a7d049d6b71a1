"""Handicaps and saved rules."""

from kortnet.engine.screen import Ask
from support.tabletop import Tabletop


def lobby(*names, game="vandatta"):
    top = Tabletop(game)
    return top, [top.join(name) for name in names]


def test_a_handicap_is_dealt_and_shown_to_all():
    top, (ada, bo) = lobby("Ada", "Bo")
    assert (ada.ask("handicap Bo 7"), bo.ask("handicap Bo 1")) == ("bad_handicap", "not_the_host")
    presenter = ada.presenter()
    presenter.choose(Ask("handicap", "Bo"))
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


def test_saved_rules_keep_a_handicap_and_are_overwritten_only_after_a_question():
    top, (ada, bo) = lobby("Ada", "Bo")
    ada.do("handicap Bo 2", "save Ours", "save ours", "handicap Bo 0", "rule hand=5")
    assert ada.ask("save Ours") == "saved_already"
    bo.vanish(on_purpose=True)
    ada.do("preset ours")
    assert (ada.table.rules["hand"], top.join("Bo").table.seats[1].handicap) == (7, 2)
    presenter = ada.presenter()
    assert presenter.screen().lobby.presets[-1].meaning == "Bo: 2 cards fewer"
    ada.do("rule hand=4")
    presenter.type_line("/save Ours")
    presenter.choose(presenter.screen().question.offers[1].action)
    assert ada.table.presets["vandatta"] == {"Ours": {"hand": 4}}
