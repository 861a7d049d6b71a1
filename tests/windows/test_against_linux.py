"""Whole matches between a Windows Python under Wine and Linux, on a LAN of namespaces."""

import time

import pytest
from playwright.sync_api import expect

from kortnet.net.address import DEFAULT_PORT
from rig.processes import PATIENCE, Headless
from support.autoplay import play_games, play_vandatta, vandatta_command
from support.touch import card, control, tap_card
from support.world import address_of

QUICK = ("--pace", 0, "--rule", "target=1")
VANDATTA = ("--game", "vandatta", "--players", 2, *QUICK)
SECRET = ("--password", "fjäll")

each_as_host = pytest.mark.parametrize(
    ("hosting", "visiting"), [("windows", "linux"), ("linux", "windows")]
)


def is_playing(state):
    return state["phase"] == "playing"


def close_table(host):
    """Wait for the end, so that the next test's discovery finds no table of this one."""
    host.end_input()
    assert host.finish()[0] == 0


@each_as_host
def test_a_locked_table_is_discovered_and_outlives_a_crash(
    world, laptops, start, hosting, visiting
):
    host = world.keep(Headless(laptops[hosting], *VANDATTA, *SECRET))
    refused = laptops[visiting].run("join", host.address, "--password", "fjall")
    assert (refused.returncode, "password" in refused.stderr) == (1, True)
    guest = start(laptops[visiting], "join", "--name", "Åsa 李", *SECRET)
    players = [guest, start(laptops[hosting], "join", host.address, "--name", "Bo", *SECRET)]
    assert players[1].until(is_playing)["players"][0]["name"] == "Åsa 李"
    mover = players[guest.look()["turn"]]
    mover.do(vandatta_command(mover.look()))
    hands = [player.look()["hand"] for player in players]

    host.kill()
    for player in players:
        player.event("disconnected")
    world.keep(Headless(laptops[hosting], "--resume", *SECRET))
    for player in players:
        player.event("reconnected")
    assert [player.look()["hand"] for player in players] == hands
    assert play_vandatta(players)["winners"]


@each_as_host
def test_a_match_of_games_is_played_and_replayed(laptops, start, hosting, visiting):
    host = start(laptops[hosting], "host", "--game", "games", "--players", 4, *QUICK)
    guests = [
        start(laptops[system], "join", address_of(host), "--name", name)
        for name, system in (("Bo", "linux"), ("Cy", visiting), ("Di", "linux"))
    ]
    host.until(is_playing)
    assert play_games([host, *guests])["winners"] == [0, 2]
    close_table(host)
    assert guests[1].finish() == (0, "The host has closed the table.\n")
    assert "match_over" in laptops[hosting].run("replay", "--json").stdout.splitlines()[-1]


def test_the_table_is_handed_to_windows_and_back_in_a_match(laptops, start):
    ada = start(laptops["linux"], "host", *VANDATTA, "--name", "Ada")
    bo = start(laptops["windows"], "join", address_of(ada), "--name", "Bo")
    players = [ada, bo]
    hands = [player.until(is_playing)["hand"] for player in players]
    for giver, taker in ((ada, "Bo"), (bo, "Ada")):
        give_up = time.monotonic() + PATIENCE
        while (answer := giver.ask(f"handover {taker}"))["type"] != "ok":
            assert time.monotonic() < give_up, answer  # it volunteers a moment after joining
        assert [player.event("moved")["who"] for player in players] == [taker, taker]
        assert [player.look()["hand"] for player in players] == hands
    assert play_vandatta(players)["winners"]
    close_table(ada)


def test_a_phone_plays_a_match_at_a_windows_host(laptops, start, phone):
    ada = start(laptops["windows"], "host", *VANDATTA, "--name", "Ada")
    page = phone.join(DEFAULT_PORT, "Bo")
    ada.until(is_playing)
    while is_playing(state := ada.look()):
        if state["turn"] == 0:
            ada.do(vandatta_command(state))
            continue
        expect(card(page, "pile", state["top"])).to_be_visible()
        held = page.locator("[data-zone=hand] [data-card]")
        expect(held).to_have_count(state["players"][1]["cards"])
        tap(page, *vandatta_command(state | {"hand": phone.cards("hand")}).split())
        ada.until(lambda now, before=state: now != before)
    assert state["phase"] == "match_over"
    expect(control(page, "scores")).to_be_visible()
    close_table(ada)


def tap(page, verb, name=None, suit=None):
    if name:
        tap_card(page, "hand", name)
    control(page, verb).tap()
    if suit:
        page.locator("dialog [data-do=play]").first.tap()
