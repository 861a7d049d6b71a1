"""`kortnet matches` and `--resume`, with real processes."""

import json
import shutil
import signal
from pathlib import Path

import pytest

from kortnet.room.saved import read_match
from kortnet.store import archive
from rig.processes import Headless
from support.autoplay import play_vandatta
from support.world import LOOPBACK

SAMPLE = Path(__file__).parents[1] / "samples" / "match-1-vandatta.kortnet"


def listed(world, account="home"):
    lines = world.machine(account).run("matches", "--json").stdout.splitlines()
    return list(map(json.loads, lines))


def test_a_crash_between_matches_brings_the_table_back_but_closing_it_does_not(world):
    host, players = world.table("vandatta", ["Ada", "Bo"], "--rule", "target=1")
    [winner] = play_vandatta(players)["winners"]
    before = players[0].look()
    host.kill()
    between, finished = listed(world)
    assert (between["result"], finished["result"]) == ("lobby", "finished")
    assert finished["winners"] == [finished["players"][winner]]
    assert read_match(Path(between["file"])).room.tally["wins"] == {finished["winners"][0]: 1}

    resumed = world.keep(Headless(world.machine(), "--resume"))
    assert resumed.address == host.address
    for player in players:
        player.event("reconnected")
    assert players[0].look() == before
    resumed.popen.send_signal(signal.SIGINT)
    resumed.finish()
    assert listed(world) == [finished]
    assert f"Vändåtta  Ada, Bo  won by {finished['winners'][0]}" in (
        world.machine().run("matches").stdout
    )
    assert "is over" in world.machine().run("host", *LOOPBACK, "--resume", finished["file"]).stderr


def test_a_file_from_another_laptop_is_copied_and_resumed_under_ones_own_name(world, tmp_path):
    brought = Path(shutil.copy(SAMPLE, tmp_path))
    for _ in range(2):
        done = world.machine("other").run("host", *LOOPBACK, "--json", "--resume", brought)
        [copy] = listed(world, "other")
        assert "Resuming Vändåtta with" in done.stderr
        assert copy["file"] in done.stderr
        assert read_match(Path(copy["file"])).room.host not in [None, *copy["players"]]
    assert brought.read_bytes() == SAMPLE.read_bytes()


def test_a_zeroed_record_is_offered_to_be_cut_off_and_the_original_is_kept(world):
    *good, last = SAMPLE.read_bytes().splitlines(keepends=True)
    damaged = b"".join(good) + last + bytes(300) + last
    path = archive.matches_folder() / SAMPLE.name
    path.parent.mkdir(parents=True)
    path.write_bytes(damaged)
    done = world.machine().run("host", *LOOPBACK, "--resume", "--plain")
    assert f"kortnet host --resume {path}" in done.stderr
    assert (done.returncode, path.read_bytes()) == (1, damaged)

    screen = world.screen("host", *LOOPBACK, "--resume", "--plain", size=(200, 50))
    screen.wait_for("Go on from the last good move?")
    screen.press("\r")
    screen.wait_for("Resuming")
    [original] = path.parent.glob("*.damaged")
    assert original.read_bytes() == damaged
    assert read_match(path).game.state.round == read_match(SAMPLE).game.state.round


def test_a_match_resumes_when_the_address_it_was_bound_to_has_gone(lan, world):
    cabin = lan.add()
    cabin.ip("address add 192.168.9.9/32 dev lo")
    flags = ("--game", "vandatta", "--players", 2, "--bind", "192.168.9.9")
    host = world.headless(*flags, node=cabin)
    for name in ("Ada", "Bo"):
        world.join(host.address, name, node=cabin)
    host.kill()
    cabin.ip("address del 192.168.9.9/32 dev lo")
    assert world.headless("--resume", node=cabin).address == cabin.address


@pytest.mark.parametrize(
    ("game", "choices", "cards"),
    [
        ("vandatta", ["preset uno", "rule hand=5", "handicap Ada 2"], [3, 5, 5, 5]),
        ("games", ["preset faces"], [4, 4, 4, 4]),
    ],
)
def test_a_match_with_a_familys_own_rules_resumes(world, game, choices, cards):
    ada = world.player("host", *LOOPBACK, "--game", game, "--bots", 3, "--name", "Ada")
    for command in (*choices, "save Ours", "start", "pause"):
        assert ada.ask(command)["type"] == "ok", command
    before = ada.look()
    assert [player["cards"] for player in before["players"]] == cards
    ada.type("quit")
    ada.finish()
    after = world.player("host", "--resume").look()
    assert (after["rules"], after["hand"]) == (before["rules"], before["hand"])
