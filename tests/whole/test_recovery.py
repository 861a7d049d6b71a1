"""Crashes, freezes and broken links, with real processes."""

import signal

import pytest

from rig.processes import Headless
from rig.relay import Relay
from support.autoplay import play_vandatta, vandatta_command
from support.world import LOOPBACK, address_of


def test_the_same_join_gets_the_seat_back_even_while_the_old_link_looks_open(world):
    host, (ada, bo) = world.table("vandatta", ["Ada", "Bo"])
    bo.kill()
    ada.until(lambda state: not state["players"][1]["connected"])
    stranger = world.machine("stranger").run("join", host.address, "--name", "Bo")
    assert (stranger.returncode, stranger.stdout) == (1, "")
    second = world.join(host.address, "Bo")
    second.freeze()
    assert world.join(host.address, "Bo").state["hand"] == bo.state["hand"]
    second.thaw()
    assert "another window" in second.finish()[1]


def test_silence_is_noticed_on_both_sides_and_the_client_comes_back(world):
    host = world.headless("--game", "vandatta", "--players", 2, "--pace", 0)
    relay = world.keep(Relay(host.port))
    ada, bo = world.join(relay.address, "Ada"), world.join(host.address, "Bo")
    relay.to_host = relay.to_client = False
    bo.until(lambda state: not state["players"][0]["connected"])
    ada.event("disconnected")
    assert ada.ask("draw")["code"] == "offline"
    relay.to_host = relay.to_client = True
    ada.event("reconnected")
    ada.do(vandatta_command(ada.state))


@pytest.mark.parametrize("reached_host", [True, False])
def test_a_command_whose_answer_was_lost_counts_once_or_not_at_all(world, reached_host):
    host = world.headless("--game", "games", "--players", 4, "--pace", 0)
    relay = world.keep(Relay(host.port))
    ada = world.join(relay.address, "Ada")
    others = [world.wire(host.port, name) for name in ("Bo", "Cy", "Di")]
    card = ada.until(lambda state: state["grip"])["table"][0]
    relay.to_client, relay.to_host = False, reached_host
    ada.type(f"grab {card}")
    if reached_host:
        others[0].until(lambda view: view.get("cards", [0])[0] == 5)
    else:
        relay.dropped_from_client.wait()
    relay.cut()
    assert ada.answer().get("code") == (None if reached_host else "not_applied")
    assert (card in ada.look()["hand"]) == reached_host


def test_resume_brings_everything_back_and_clients_rejoin_by_themselves(world):
    flags = ("--game", "vandatta", "--players", 2, "--pace", 0, "--rule", "target=20")
    host = world.headless(*flags, KORTNET_PASSWORD="fjäll")
    players = [world.join(host.address, name, "--password", "fjäll") for name in ("Ada", "Bo")]
    players[0].do(vandatta_command(players[0].look()))
    before = [player.look() for player in players]
    host.kill()

    offer = world.machine().run("host", *LOOPBACK, "--plain")
    assert "unfinished match of Vändåtta with Ada and Bo" in offer.stderr
    resumed = world.keep(Headless(world.machine(), "--resume"))
    assert resumed.address == host.address
    for player in players:
        player.event("reconnected")
    assert [player.look() for player in players] == before
    assert "password" in world.machine("stranger").run("join", host.address).stderr
    assert "another kortnet host" in world.machine().run("host", "--resume", "--plain").stderr
    assert play_vandatta(players)["winners"]


def test_a_host_that_is_told_to_end_resumes_like_one_that_crashed(world):
    host, players = world.table("vandatta", ["Ada", "Bo"])
    players[0].do(vandatta_command(players[0].look()))
    before = [player.look() for player in players]
    host.popen.send_signal(signal.SIGTERM)
    host.finish()

    world.keep(Headless(world.machine(), "--resume"))
    for player in players:
        player.event("reconnected")
    assert [player.look() for player in players] == before
    mover = players[before[0]["turn"]]
    mover.do(vandatta_command(mover.state))


def host_in_mid_match(world):
    host = world.headless("--game", "vandatta", "--players", 2, "--pace", 0)
    ada, _bo = (world.wire(host.port, name) for name in ("Ada", "Bo"))
    ada.until(lambda view: view.get("hand"))
    return host


def test_a_password_given_on_resume_holds_at_the_next_resume(world):
    host = host_in_mid_match(world)
    for flags in (("--password", "fjäll"), ()):
        host.kill()
        host = world.headless("--resume", *flags)
        assert "password" in world.machine("stranger").run("join", host.address).stderr


def test_a_headless_match_resumes_with_a_screen_but_never_as_a_solo_game(world):
    host = host_in_mid_match(world)
    host.kill()
    assert "no unfinished" in world.machine().run("play", "--resume").stderr
    state = world.player("host", "--resume").state
    assert (state["seat"], state["watchers"]) == (None, [state["leader"]])


def test_the_table_goes_with_its_parent_and_the_host_gets_their_seat_back(world):
    flags = ("--game", "vandatta", "--players", 2, "--pace", 0)
    ada = world.player("host", *LOOPBACK, *flags, "--name", "Ada")
    bo = world.join(address_of(ada), "Bo")
    hand = ada.look()["hand"]
    ada.kill()
    bo.event("disconnected")
    state = world.player("host", "--resume").state
    assert (state["hand"], state["leader"]) == (hand, "Ada")
    bo.event("reconnected")


def test_a_disk_that_cannot_be_written_gives_a_warning_and_play_goes_on(world):
    (world.folder / "home").mkdir()
    (world.folder / "home" / ".local").write_text("a file where a folder should be")
    host, players = world.table("vandatta", ["Ada", "Bo"], "--rule", "target=1")
    host.read_until("cannot save")
    assert not players[0].look()["saving"]
    assert play_vandatta(players)["winners"]
