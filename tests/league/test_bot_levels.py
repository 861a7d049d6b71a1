"""A bot is rated by its level."""

import pytest

from kortnet.league.skill import Skill, skills_after
from support.results import keep, result, standings


@pytest.mark.parametrize(("level", "rating"), [("easy", 20), ("normal", 25), ("hard", 30)])
def test_a_win_against_a_bot_is_worth_what_its_level_is(capsys, level, rating):
    won = result(0, "Ada", "Bot")
    won.players[1].bot = level
    keep(won)
    expected, _ = skills_after(won.players, [Skill(), Skill(rating, 3)])
    [ada] = standings(capsys)
    assert ada["rating"] == pytest.approx(expected.mu, abs=0.05)
