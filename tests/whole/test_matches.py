"""Whole matches between real processes, through the line interface."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from support.autoplay import play_games, play_vandatta, vandatta_command
from support.world import LOOPBACK, address_of

ROOT = Path(__file__).parents[2]


def test_a_group_plays_vandatta_and_then_games_without_reconnecting(world):
    flags = ("--game", "Vändåtta", "--players", 4, "--pace", 0, "--rule", "target=30")
    ada = world.player("host", *LOOPBACK, *flags, "--name", "Ada")
    assert (ada.state["phase"], ada.state["seat"]) == ("lobby", 0)
    players = [ada, *(world.join(address_of(ada), name) for name in ("Bo", "Cy Å", "李"))]
    end = play_vandatta(players)
    assert end["winners"] == [seat for seat, one in enumerate(end["players"]) if not one["out"]]
    assert all((one["score"] >= 30) == one["out"] for one in end["players"])

    for command in ("game games", "rule target=1", "start"):
        ada.do(command)
    players[1].do("motgames cy å")
    shown = players[3].event("shown")
    assert shown["seat"] == 2
    assert set(shown["cards"]) < set(players[2].look()["hand"])
    end = play_games(players)
    assert end["winners"] == [0, 2]
    assert [(one["team"], one["score"]) for one in end["players"]] == [(0, 1), (1, -1)] * 2

    ada.end_input()
    assert ada.finish()[0] == 0
    assert players[1].finish() == (0, "The host has closed the table.\n")
    assert (
        json.loads(world.machine().run("replay", "--json").stdout.splitlines()[-1])["phase"]
        == "match_over"
    )


def test_every_line_is_answered_once_and_in_order(world):
    lines = [
        "\ufeffLOOK\r",
        "",
        "dance",
        "play 1x",
        "say {0} \x1b[2J hej",
        "x" * 9000,
        "ready",
        "look",
    ]
    done = world.machine().run(
        "play", "--game", "vandatta", "--json", typed="\n".join(lines + ["say more"] * 10)
    )
    printed = [json.loads(line) for line in done.stdout.splitlines()]
    answers = [line.get("code", "ok") for line in printed if line["type"] in ("ok", "refused")]
    refusals = ["unknown_command", "bad_card", "ok", "long_line", "round_not_over"]
    assert answers == ["ok", *refusals, *["ok"] * 11]
    assert next(line["text"] for line in printed if line.get("name") == "chat") == "{0} [2J hej"
    assert done.returncode == 0


def test_plain_speaks_in_words_and_only_of_what_changed(world):
    host = world.headless("--game", "vandatta", "--players", 2, "--pace", 0)
    ada = world.join(host.address, "Ada")
    bo = world.process("join", host.address, "--name", "Bo", account="Bo")
    bo.read_until(r"^Your hand: (\w+ of \w+(, | and |\.$)){7}")
    bo.read_until("^It is Ada's turn.$")
    ada.do("say hej")
    assert bo.next_line() == "Ada: hej"
    ada.do(vandatta_command(ada.look()))
    assert bo.next_line().startswith(("Ada laid", "Ada drew"))
    bo.end_input()
    assert "full screen cannot start" in bo.finish()[1]


@pytest.mark.parametrize("game", ["vandatta", "games"])
def test_a_table_of_bots_plays_to_the_end(world, game):
    flags = ("--game", game, "--players", 4, "--bots", 4, "--pace", 0, "--rule", "target=2")
    assert world.headless(*flags).read_until("won by (.*)")[1]


def test_the_example_client_plays_a_match(world):
    flags = ("--game", "vandatta", "--players", 2, "--bots", 1, "--pace", 0, "--rule", "target=40")
    host = world.headless(*flags)
    client = [sys.executable, "-I", ROOT / "protocol" / "example_client.py"]
    done = subprocess.run(
        [*client, "127.0.0.1", str(host.port), "Ex"], capture_output=True, text=True, timeout=30
    )
    assert done.stdout.split()[-1] == host.read_until(r"won by (\w+)")[1]


def test_the_hosts_choices_and_name_are_remembered(world):
    first = world.player(
        "host", *LOOPBACK, "--game", "games", "--rule", "signals=signs", "--name", "Åsa"
    )
    first.do("rule target=3")
    first.end_input()
    first.finish()
    state = world.player("host", *LOOPBACK, "--game", "games").state
    assert (state["rules"]["signals"], state["rules"]["target"]) == ("signs", 3)
    assert state["players"][0]["name"] == "Åsa"
