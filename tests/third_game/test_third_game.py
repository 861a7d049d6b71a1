"""A game that lives only here is played everywhere, with no change to kortnet."""

import re
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from kortnet.engine.actions import Move
from kortnet.engine.events import Event
from kortnet.engine.statistics import Count
from kortnet.games import GAMES
from kortnet.present.explain import explain
from kortnet.text.words import Words
from rig.processes import Player, Process
from rig.pseudo_terminal import ENTER
from support.tabletop import Tabletop
from support.world import LOOPBACK
from third_game import highest

WITH_HIGHEST = {"PYTHONPATH": str(Path(__file__).parent)}
SOLO = ("play", "--game", "Highest", "--bots", 1, "--pace", 0, "--name", "Ada")


def test_at_the_table_against_a_bot(third_game):
    top, (ada,) = Tabletop.playing("highest", 2, bots=1, rules={"target": 1})
    assert ada.ask("draw") == "other_game"
    while ada.board.phase == "playing":
        ada.do(f"lay {ada.board.hand[0]}")
        top.wait(1)
    assert sum(ada.board.scores) == len(ada.named("trick_won")) == 3
    assert sum(ada.table.tally["tricks"].values()) == 3
    assert list(ada.table.tally["wins"]) == [ada.mirror.names[ada.board.winners[0]]]


def test_on_the_full_screen_from_the_lobby_to_the_result(world):
    ada = world.screen("host", *LOOPBACK, "--bots", 1, "--pace", 0, **WITH_HIGHEST)
    ada.wait_for("Choose the game.")
    ada.press_anew(ENTER)
    ada.click("Highest: The highest card takes the trick.")
    ada.wait_for("Start when everyone is here.")
    ada.press_anew(ENTER)
    for left in (3, 2, 1):
        ada.wait_until(
            lambda left=left: ada.lines[13].count("╭") == left and "Press 1–3" in ada.text
        )
        ada.press_anew("1")
    ada.wait_for("All three tricks are taken.")
    assert "Highest · round 1 · 4 tricks" in ada.text
    assert re.search("tricks[ ─]+total", ada.text)
    ada.press("e")
    ada.wait_for("Tricks: ")
    ada.press(ENTER + "?")
    ada.wait_for("Take 4 tricks before anyone else.")


def test_in_plain_lines(world):
    ada = world.keep(
        Process(world.machine(), *SOLO, "--plain", "--rule", "target=1", **WITH_HIGHEST)
    )
    for _trick in range(3):
        ada.type("lay " + ada.read_until(r"^Lay one of (\w+ of \w+)")[1])
        ada.read_until(r"takes the trick with \w+ of \w+")
    ada.read_until("wins the match")


def test_in_json_through_a_crash_and_a_replay(world):
    ada = world.keep(Player(world.machine(), *SOLO, "--rule", "target=1", **WITH_HIGHEST))
    first, *kept = ada.until(lambda state: state["mover"] == 0)["hand"]
    ada.do(f"lay {first}")
    assert set(ada.event("trick_won")) == {"type", "name", "seat", "with_card"}
    ada.kill()

    ada = world.keep(Player(world.machine(), "play", "--resume", **WITH_HIGHEST))
    assert ada.until()["hand"] == kept
    for card in kept:
        ada.do(f"lay {card}")
        ada.event("trick_won")
    assert ada.state["phase"] == "match_over"

    replay = world.machine().run("replay", "--plain", **WITH_HIGHEST).stdout
    assert replay.count("takes the trick") == 3
    world.screen("replay", **WITH_HIGHEST).wait_for("Step 1 of")


def test_its_refusals_are_in_its_own_words(third_game):
    _top, (_ada, bo) = Tabletop.playing("highest", 2)
    bo.ask(f"lay {bo.board.hand[0]}")
    assert explain(bo.answer.refused, Words(), bo.mirror.names) == "Ada lays first."


class GreedyView(highest.HighestView, kw_only=True):
    waiting: int


class Greedy(highest.Highest):
    view_type = GreedyView


@pytest.mark.parametrize(
    ("changes", "name"),
    [
        ({"rules": Greedy}, "waiting"),
        ({"moves": [msgspec.defstruct("Lock", [], bases=(Move,), frozen=True)]}, "lock"),
        ({"events": [msgspec.defstruct("Took", [], bases=(Event,), frozen=True)]}, "took"),
        ({"statistics": [Count("wins", "Wins")]}, "wins"),
    ],
)
def test_a_game_cannot_take_a_name_that_means_something_else(changes, name):
    with pytest.raises(ValueError, match=f"taken: {name}"):
        GAMES.add(replace(highest.SPEC, **changes))
    assert "highest" not in GAMES
    assert "lay" not in GAMES.actions
