import pytest

from kortnet.engine.refusals import Refused
from kortnet.games import GAMES
from kortnet.present.explain import explain
from kortnet.text.words import Words


@pytest.mark.parametrize(
    ("typed", "game"),
    [
        ("VÄNDÅTTA", "vandatta"),
        ("va\u0308ndåtta", "vandatta"),
        ("Kemps", "games"),
        ("kames ", "games"),
    ],
)
def test_game_names(typed, game):
    assert GAMES.named(typed) == game


@pytest.mark.parametrize(
    ("key", "value", "chosen"),
    [
        ("Free-Draw", " ON", {"vandatta": {"free_draw": True}}),
        ("hold_limit", "2,5s", {"games": {"hold_limit": 2.5}}),
        ("quiet_sweep", "off", {"games": {"quiet_sweep": 0}}),
        ("signals", "Signs", {"games": {"signals": "signs"}}),
        ("target", "7", {"vandatta": {"target": 7}, "games": {"target": 7}}),
    ],
)
def test_rules_as_typed(key, value, chosen):
    assert GAMES.read_rule(GAMES, key, value) == chosen


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("targte", "5", "Did you mean target?"),
        ("signals", "sings", "Did you mean signs? It takes private, signs, real."),
        ("target", "-1", "from 0 to 100000"),
        ("target", "1.5", "whole number"),
        ("hold_limit", "nan", "from 0 to 600"),
        ("hold_limit", "inf", "from 0 to 600"),
        ("free_draw", "on", "belongs to Vändåtta"),
    ],
)
def test_mistakes_are_explained(key, value, words):
    with pytest.raises(Refused) as raised:
        GAMES.read_rule(["games"], key, value)
    assert words in explain(raised.value, Words())


@pytest.mark.parametrize("game", GAMES)
def test_every_house_rule_has_an_explanation(game):
    assert GAMES[game].rule_words.keys() == GAMES[game].house_rules.keys()
