"""The menu is short, and what cannot wait is at its top level."""

import pytest

from kortnet.engine.screen import Ask
from support.tabletop import Tabletop

GROUPS = ("manage", "results", "settings")


def opened(presenter, question):
    presenter.choose(Ask(question))
    return [offer.id for offer in presenter.screen().question.offers]


@pytest.mark.parametrize("keyboard", [True, False])
def test_the_leaders_menu_is_short_and_its_groups_have_the_rest(keyboard):
    _top, (ada, *_others) = Tabletop.playing("games", 4)
    presenter = ada.presenter(keyboard=keyboard)
    top_level = opened(presenter, "menu")
    assert (top_level[:2], top_level[-2:]) == (["pause", "end"], ["language", "quit"])
    left_out = () if keyboard else ("chat", "language")  # the page has its own controls for them
    assert len(top_level) - len(left_out) <= 10
    within = [one for group in GROUPS if group in top_level for one in opened(presenter, group)]
    wanted = {"standin", "lock", "remove", "lead", "scores", "standings", "coach", "face"}
    assert wanted <= {*top_level, *within}
    assert not {*top_level} & {*within}


def test_someone_away_and_going_on_need_no_group():
    _top, (ada, bo, *_others) = Tabletop.playing("games", 4)
    bo.vanish()
    ada.do("pause")
    assert opened(ada.presenter(), "menu")[:4] == ["standin Bo", "wait Bo", "continue", "end"]


def test_the_leaders_group_closes_when_the_controls_are_given_away():
    _top, (ada, *_others) = Tabletop.playing("games", 4)
    presenter = ada.presenter()
    opened(presenter, "manage")
    ada.do("lead Bo")
    assert presenter.screen().question is None
    assert "manage" not in opened(presenter, "menu")
