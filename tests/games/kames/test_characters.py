"""The bots' characters and remarks, at the real table. test_bot.py has how each of them plays."""

from itertools import pairwise
from random import Random

import pytest

from kortnet.engine.events import RoundOver
from kortnet.games import GAMES
from kortnet.games.kames.bot.player import KamesBot
from kortnet.games.kames.bot.voice import Voice
from kortnet.games.kames.characters import REMARKS, character_of, describe
from kortnet.games.kames.events import Called, Remarked
from kortnet.games.kames.rules import Kames
from kortnet.present.narration import narrate
from kortnet.room.seating import BOT_NAMES
from support.tabletop import Tabletop


def with_bots(*, lesson=False, **options):
    """Ada, Hugin, Munin and Tomte."""
    top = Tabletop("games", size=4, **{"rules": {"target": 0}, **options})
    top.room.state.lesson = lesson
    ada = top.join("Ada")
    ada.do("bot", "bot", "bot")
    return top, ada


def win_a_round(top, ada):
    if top.state.result:
        ada.do("ready")
    top.state.hands[2] = ["Kc", "Kd", "Kh", "Ks"]
    ada.do("games")


@pytest.fixture
def talkative(monkeypatch):
    monkeypatch.setattr("kortnet.games.kames.bot.voice.SMALL_TALK", 1)


def test_every_bot_has_a_character_and_the_first_three_differ():
    assert all(map(character_of, [*BOT_NAMES, "Troll2"]))
    words = GAMES.words("sv")
    assert [describe(name, words)[0] for name in BOT_NAMES[:3]] == [
        "djärv",
        "försiktig",
        "bluffare",
    ]
    assert describe("Ada", words) == ("", "")


def test_remarks_are_rare_and_come_with_the_end_of_a_round_even_at_pace_0():
    top, ada = with_bots(pace=0)
    for _ in range(40):
        win_a_round(top, ada)
    rounds, remarks = 0, {}
    for before, event in pairwise(ada.events):
        rounds += isinstance(event, RoundOver)
        if isinstance(event, Remarked):
            assert isinstance(before, RoundOver)
            remarks[rounds] = event
    assert len(set(remarks.values())) == len(remarks) >= 4
    assert all(later - sooner > 1 for sooner, later in pairwise(remarks))


def test_each_reader_has_a_remark_in_their_own_language_until_the_next_deal(talkative):
    top, ada = with_bots()
    presenters = {language: ada.presenter(language) for language in ("en", "sv", "nb")}
    win_a_round(top, ada)
    [remark] = ada.named("remark")
    top.wait(20)
    lines = set()
    for language, presenter in presenters.items():
        [line] = presenter.screen().feed.news
        assert line.startswith(ada.mirror.names[remark.seat])
        assert GAMES.words(language)(REMARKS[remark.text]) in line
        lines.add(line)
    assert len(lines) == len(presenters)
    ada.do("ready")
    assert not lines & set(presenters["en"].screen().feed.news)


def test_a_remark_of_a_later_version_is_passed_over():
    assert not narrate(Remarked(0, "{new}"), GAMES.words("en"), ["Hugin"], GAMES["games"])


def test_nothing_follows_the_end_of_the_match(talkative):
    top, ada = with_bots(rules={"target": 1})
    win_a_round(top, ada)
    assert ada.events[-1].name == "match_over"


def test_stand_ins_say_nothing(talkative):
    top, (ada, *others) = Tabletop.playing("games", 4)
    for other in others:
        other.do("break")
    win_a_round(top, ada)
    assert ada.board.phase == "round_over"
    assert not ada.named("remark")


def test_the_bots_of_a_lesson_have_no_character_even_in_a_later_round(talkative):
    top, ada = with_bots(lesson=True)
    for _ in range(2):
        win_a_round(top, ada)
    assert not ada.named("remark")


def test_a_remark_that_fails_costs_only_the_remark(monkeypatch):
    monkeypatch.setattr(KamesBot, "remark", lambda *_: 1 / 0)
    failures = []
    top, ada = with_bots(on_failure=failures.append)
    win_a_round(top, ada)
    assert failures
    assert ada.board.phase == "round_over"


@pytest.mark.parametrize(
    ("calls", "outcome"),
    [
        ([Called(0, 1, 1, "motgames")], "caught"),
        ([Called(1, 0, 1, "motgames")], "was_caught"),
        ([Called(0, 1, -1, "motgames"), Called(2, 0, 1, "games")], "blundered"),
        ([Called(3, 0, -1, "motgames"), Called(1, 3, 1, "games")], "was_wronged"),
        ([Called(2, 0, 2, "dobbelgames")], "won"),
        ([Called(1, 2, 1, "motgames")], "lost"),
        ([Called(2, 0, -1, "games")], None),
    ],
)
def test_a_remark_fits_what_happened(calls, outcome):
    game = Kames.begin(4, {}, Random(0))
    voice = Voice("bold", Random(0))
    voice.see(game.view(0), calls[:-1])
    remarks = filter(None, (voice.remark(calls[-1:]) for _ in range(50)))
    assert {remark.text.split(".")[1] for remark in remarks} == {outcome} - {None}
