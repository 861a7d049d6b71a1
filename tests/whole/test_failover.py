"""The table outlives its host, between real processes."""

import json
import re
import signal

from kortnet.net.address import parse_address
from support.autoplay import play_vandatta, vandatta_command
from support.world import LOOPBACK, address_of, hand_over

VANDATTA = ("--game", "vandatta", "--pace", 0, "--rule", "target=1")


def kept(state):
    hands = [(one["name"], one["cards"], one["score"]) for one in state["players"]]
    return [hands, *(state.get(key) for key in ("hand", "top", "stock", "turn", "rules", "match"))]


def moved_to(players):
    [name] = {player.event("moved")["who"] for player in players}
    assert {player.look()["host"] for player in players} == {name}
    return name


def wait_for_standbys(world, port, count):
    watcher = world.wire(port, "Onlooker", watch=True)
    watcher.until(lambda view: len(view["can_host"]) == count and view["heirs"])
    return watcher


def test_two_laptops_hand_the_table_back_and_forth_in_every_phase(world):
    secret = ("--password", "fjäll")
    ada = world.player("host", *LOOPBACK, *VANDATTA, *secret, "--name", "Ada")
    bo, eve = (world.join(address_of(ada), name, *secret) for name in ("Bo", "Eve"))
    ada.do("remove Eve")
    assert eve.finish()[0] == 1
    hand_over(ada, "Bo")
    assert (moved_to([ada, bo]), ada.state["leader"]) == ("Bo", "Bo")

    bo.do("start")
    ada.do(vandatta_command(ada.look()))
    before = [kept(player.look()) for player in (ada, bo)]
    hand_over(bo, "Ada")
    assert moved_to([ada, bo]) == "Ada"
    assert [kept(player.state) for player in (ada, bo)] == before

    winners = play_vandatta([ada, bo])["winners"]
    hand_over(ada, "Bo")
    assert (moved_to([ada, bo]), bo.state["winners"]) == ("Bo", winners)
    ada.do("quit")
    assert ada.finish()[0] == 0
    bo.type("scores")
    assert sum(json.loads(bo.read_until(".*tally.*")[0])["tally"]["wins"].values()) == 1
    address = address_of(bo)
    assert "password" in world.machine("Cy").run("join", address, "--name", "Cy").stderr
    assert "removed" in world.machine("Eve").run("join", address, *secret).stderr
    said = world.machine().run("host", "--headless", "--resume")
    assert (said.returncode, address in said.stdout) == (0, True)


def test_a_handover_that_fails_leaves_the_table_where_it_was(world):
    ada = world.player("host", *LOOPBACK, *VANDATTA, "--players", 3, "--name", "Ada")
    bo, _cy = world.join(address_of(ada), "Bo"), world.join(address_of(ada), "Cy", "--never-host")
    assert ada.ask("handover Cy")["code"] == "cannot_host"
    bo.look()
    bo.freeze()
    hand_over(ada, "Bo")
    assert ada.ask("draw")["code"] == "table_moving"
    bo.kill()
    ada.event("handover_failed")
    assert ada.do(vandatta_command(ada.look()))["host"] == "Ada"


def host_about_to_leave(world):
    ada = world.screen("host", *LOOPBACK, *VANDATTA, "--players", 2, "--name", "Ada")
    ada.wait_for("kortnet join")
    bo = world.join(re.search(r"kortnet join (\S+)", ada.text)[1], "Bo")
    ada.wait_for("Your turn")
    ada.press("q")
    return ada, bo


def test_the_hosts_leave_offers_to_hand_over_and_then_leaves(world):
    ada, bo = host_about_to_leave(world)
    for choice in ("Leave it running", "Close the table", "Hand the table"):
        ada.wait_for(choice)
    ada.press("h")
    ada.wait_for("Whose laptop")
    ada.press_anew("\r")
    assert ada.wait_for_exit() == 0
    state = bo.until(lambda state: state["host"] == "Bo" and state["turn"] == 1)
    assert state["players"][0]["stand_in"]


def test_the_table_can_be_left_running_while_someone_else_leads(world):
    ada, bo = host_about_to_leave(world)
    ada.click("Leave it running")
    ada.wait_for("runs on")
    bo.until(lambda state: state["leader"] == "Bo" and state["turn"] == 1)
    ada.popen.send_signal(signal.SIGINT)
    assert (ada.wait_for_exit(), bo.finish()[0]) == (0, 0)


def test_a_standby_takes_over_from_a_dead_host_who_comes_back_as_a_guest(world):
    ada = world.player("host", *LOOPBACK, *VANDATTA, "--name", "Adda")
    guests = bo, cy = [world.join(address_of(ada), name) for name in ("Boo", "Cyy")]
    for player, name in zip((ada, *guests), ("Ada", "Bo", "Cy"), strict=True):
        player.do(f"name {name}")  # so that no key is made from its owner's present name
    ada.do("start")
    wait_for_standbys(world, parse_address(address_of(ada)).port, 2)
    while (state := ada.look())["turn"] == 0:
        ada.do(vandatta_command(state))
    before = [kept(player.look()) for player in (ada, *guests)]
    ada.kill_with_children()

    standby = moved_to(guests)
    ada = world.player("host", "--resume")
    assert [kept(player.look()) for player in (ada, *guests)] == before
    assert (ada.state["host"], ada.state["leader"]) == (standby, "Ada")
    assert play_vandatta([ada, bo, cy])["winners"]


def test_a_host_that_was_cut_off_gives_way_and_a_lone_guest_never_takes_over(world, lan):
    nodes = [lan.add() for _ in range(5)]
    flags = (*VANDATTA, "--players", 5, "--name", "Ada")
    ada = world.player("host", *flags, node=nodes[0])
    guests = [
        world.join(address_of(ada), name, node=node)
        for name, node in zip(("Bo", "Cy", "Di", "Ed"), nodes[1:], strict=True)
    ]
    for guest in guests:
        guest.until(lambda state: state["phase"] == "playing")
    for guest in guests * 2:  # each roster is acknowledged before its reader's next command
        guest.look()
    before = kept(ada.look())
    for node in (nodes[0], nodes[-1]):
        lan.cut_off(node)
    ada.do(vandatta_command(ada.state))
    standby = moved_to(guests[:-1])
    assert standby != "Ed"
    for node in (nodes[0], nodes[-1]):
        lan.cut_off(node, cut=False)
    assert moved_to([ada, guests[-1]]) == standby
    ada.event("branch_kept")
    assert (ada.state["leader"], ada.state["match"]) == ("Ada", before[-1])
