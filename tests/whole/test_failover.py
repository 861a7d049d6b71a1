"""The table outlives its host, between real processes."""

import json
import re
import signal

from kortnet.net.address import parse_address
from rig.processes import wait_until
from rig.pseudo_terminal import CTRL_C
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
    ada.press(CTRL_C)  # q would pick a queen that fits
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
    ada.event("taken_back")
    assert (ada.state["leader"], ada.state["match"]) == ("Ada", before[-1])


def match_with_standbys(world, *flags, nodes=(None,) * 3):
    """Ada hosts Bo and Cy, who hold shares. Nobody wins in the few moves of a test."""
    where = () if nodes[0] else LOOPBACK
    table = (*where, *VANDATTA, "--players", 3, "--name", "Ada", *flags)
    ada = world.player("host", *table, node=nodes[0])
    guests = [
        world.join(address_of(ada), name, node=node)
        for name, node in zip(("Bo", "Cy"), nodes[1:], strict=True)
    ]
    for guest in guests * 3:  # each roster is acknowledged before its reader's next command
        guest.look()
    return ada, *guests


def make_move(players):
    """Whoever is to move. They are given by seat."""
    player = players[players[0].look()["turn"]]
    player.do(vandatta_command(player.look()))


def test_next_morning_the_match_goes_on_from_the_laptop_that_had_it_last(world):
    ada, bo, cy = match_with_standbys(world)
    ada.do(vandatta_command(ada.look()))
    ada.kill_with_children()
    holder = moved_to([bo, cy])
    other = "Cy" if holder == "Bo" else "Bo"
    for _ in range(2):
        bo.until(lambda state: state["turn"] != 0)
        make_move([bo, bo, cy])
        bo.look()
    bo.until(lambda state: state["turn"] != 0)
    latest = {"Bo": kept(bo.look()), "Cy": kept(cy.look())}
    for guest in (bo, cy):
        guest.kill_with_children()

    ada = world.player("host", "--resume")
    assert ada.state["doubt"] == {"awaited": ["Bo", "Cy"], "went_on_at": None}
    assert ada.ask("draw")["code"] == "paused"
    players = {other: world.join(address_of(ada), other)}
    assert ada.until(lambda state: state["doubt"]["went_on_at"])["doubt"]["went_on_at"] == holder
    players[holder] = world.join(address_of(ada), holder)
    assert moved_to([ada, *players.values()]) == holder
    assert {name: kept(player.state) for name, player in players.items()} == latest
    make_move([ada, players["Bo"], players["Cy"]])


def test_a_resumed_match_goes_on_anyway_if_the_leader_says_so_or_all_were_sent_home(world):
    ada, *guests = match_with_standbys(world)
    for player in (ada, *guests):
        player.kill_with_children()
    ada = world.player("host", "--resume")
    assert ada.state["paused"]
    assert not ada.do("continue")["paused"]
    for guest in [world.join(address_of(ada), name) for name in ("Bo", "Cy")] * 3:
        guest.look()
    ada.do("quit")
    ada.finish()
    assert not world.player("host", "--resume").state["paused"]


def test_stay_outlasts_a_resume_and_takes_the_guests_old_shares_away(world):
    ada, bo, cy = match_with_standbys(world)
    for flags in (["--stay"], []):
        ada.kill_with_children()
        ada = world.player("host", "--resume", *flags)
        for guest in (bo, cy):
            guest.event("reconnected")
        make_move([ada, bo, cy])
        for guest in (bo, cy) * 3:
            guest.look()
    watcher = world.wire(parse_address(address_of(ada)).port, "Onlooker", watch=True)
    assert (sorted(watcher.view["can_host"]), watcher.view["heirs"]) == (["Bo", "Cy"], [])


def test_a_player_is_told_when_a_move_that_was_answered_is_gone(world):
    ada = world.player("host", *LOOPBACK, *VANDATTA, "--players", 2, "--name", "Ada")
    bo = world.join(address_of(ada), "Bo")
    while ada.look()["turn"] == 0:
        make_move([ada, bo])
    [journal] = world.folder.glob("home/**/*.kortnet-journal")
    before = journal.read_bytes()
    make_move([ada, bo])
    for is_kept in (True, False):
        ada.kill_with_children()
        journal.write_bytes(journal.read_bytes() if is_kept else before)  # as after a power cut
        ada = world.player("host", "--resume")
        bo.event("reconnected")
        bo.look()
        assert any(event["name"] == "taken_back" for event in bo.events) != is_kept


def kill_host_with_bo_ahead(world, lan, nodes):
    """By one record, so that he wins the first election."""
    ada, bo, cy = match_with_standbys(world, nodes=nodes)
    lan.cut_off(nodes[2])
    ada.do(vandatta_command(ada.look()))
    bo.look()
    ada.kill_with_children()
    nodes[0].firewall(outgoing="meta l4proto tcp drop")  # the kernel would send the record again
    lan.cut_off(nodes[2], cut=False)
    return bo, cy


def test_guests_with_new_addresses_elect_one_who_can_be_reached(world, lan):
    nodes = [lan.add() for _ in range(3)]
    bo, cy = kill_host_with_bo_ahead(world, lan, nodes)
    nodes[1].firewall(incoming='iifname "eth0" tcp flags syn / syn,ack drop')
    for number, node in enumerate(nodes[1:], start=2):
        node.move_to(f"172.20.10.{number}")
    assert moved_to([bo, cy]) == "Cy"
    assert not [*world.folder.glob("Bo/**/*.kortnet*")]


def test_guests_who_cannot_host_for_each_other_go_back_to_the_resumed_host(world, lan):
    nodes = [lan.add() for _ in range(3)]
    bo, cy = kill_host_with_bo_ahead(world, lan, nodes)
    for node in nodes[1:]:
        node.firewall(incoming='iifname "eth0" ct state new drop')
    before = bo.children()
    wait_until(
        lambda: bo.children() != before
    )  # he has won, and opens a table that nobody can reach
    nodes[0].firewall()
    ada = world.player("host", "--resume", node=nodes[0])
    while not any(event["name"] == "reconnected" for event in bo.events):
        assert bo.read().get("host", "Ada") == "Ada"
    cy.event("reconnected")
    make_move([ada, bo, cy])


def test_a_table_is_found_when_its_bound_address_goes_and_when_it_has_moved(world, lan):
    here, there = lan.add(), lan.add()
    flags = ("--bind", here.address, *VANDATTA, "--players", 2, "--name", "Ada")
    ada = world.player("host", *flags, node=here)
    bo = world.join(address_of(ada), "Bo", node=there)
    here.move_to("192.168.77.99")
    for player in (ada, bo):
        assert player.event("address_gone")["text"] == "192.168.77.11"
    assert address_of(ada) == "192.168.77.99"
    hand_over(ada, "Bo")
    assert moved_to([ada, bo]) == "Bo"
    ada.do("quit")
    ada.finish()
    ada = world.player("join", "192.168.77.99", node=here)  # where it no longer is
    assert (ada.state["host"], ada.state["seat"]) == ("Bo", 0)
