"""On a LAN of network namespaces, with the default addresses and discovery."""

import json
import subprocess
import sys

import pytest

from kortnet.net.address import DEFAULT_PORT
from support.autoplay import play_vandatta, vandatta_command
from support.world import address_of

MATCH = ("--game", "vandatta", "--players", 2, "--pace", 0, "--rule", "target=1")


def test_host_and_join_across_the_lan_past_container_and_vpn_addresses(lan, world):
    cabin, sofa = lan.add(), lan.add()
    cabin.ip(
        "link add docker0 up type bridge",
        "address add 172.17.0.1/16 dev docker0",
        "link add wg0 up type veth peer name wg1",
        "link set wg1 up",
        "address add 10.8.0.2/24 dev wg0",
    )
    ada = world.player("host", *MATCH, "--name", "Ada", node=cabin)
    assert ada.state["join"] == f"kortnet join {cabin.address}"
    assert play_vandatta([ada, world.join(address_of(ada), "Bo", node=sofa)])["winners"]
    assert world.join("fd77::11", "Cy", node=sofa).state["seat"] is None


def test_a_bare_join_finds_one_table_and_lists_or_offers_several(lan, world):
    cabin, sofa = lan.add(), lan.add()
    sofa.ip("link add eth1 up type bridge", "address add 192.168.5.2/24 dev eth1")
    world.headless("--bind", "127.0.0.1", "--port", 5000, node=sofa)
    world.headless("--game", "games", node=cabin)
    assert world.player("join", "--name", "Bo", node=sofa).state["game"] == "games"

    second = world.headless("--password", "x", "--players", 3, node=cabin)
    assert second.address == f"{cabin.address}:{DEFAULT_PORT + 1}"
    listed = world.machine("guest", sofa).run("join", "--json").stdout.splitlines()
    shown = ("address", "host", "game", "taken", "password")
    assert [[table[field] for field in shown] for table in map(json.loads, listed)] == [
        [cabin.address, "Bo", "games", 1, False],
        [second.address, None, None, 0, True],
    ]
    screen = world.screen("join", "--name", "Cy", account="guest", node=sofa)
    screen.wait_for("Which table?")
    screen.press("1\n")
    screen.wait_for("Players: 2")


def test_discovery_works_with_ipv6_link_local_addresses_alone(lan, world):
    cabin, sofa = lan.add(), lan.add()
    for number, node in enumerate((cabin, sofa), start=1):
        node.ip("address flush dev eth0", f"address add fe80::{number}/64 dev eth0 nodad")
    world.headless("--game", "games", node=cabin)
    assert world.player("join", node=sofa).state["game"] == "games"


def test_with_no_table_it_keeps_looking_and_then_says_what_to_check(lan, world):
    cabin, sofa = lan.add(), lan.add()
    searching = world.process("join", node=lan.add())
    cabin.firewall(incoming=f"ip saddr != {sofa.address} drop; meta nfproto ipv6 drop")
    early = world.process("join", "--json", node=sofa)
    assert early.popen.stderr.readline().startswith("Looking for a table")
    world.headless(node=cabin)
    early.read_until('"state"')
    status, said = searching.finish()
    assert status == 1
    assert "No table was found" in said


def test_junk_datagrams_are_ignored_and_replies_are_no_longer_than_probes(lan, world):
    cabin, sofa = lan.add(), lan.add()
    world.headless(node=cabin)
    world.player("join", "--name", "𝔸" * 32, node=sofa)
    probe = f"""if True:
        import socket
        sock = socket.socket(type=socket.SOCK_DGRAM)
        sock.settimeout(20)
        sock.connect(("{cabin.address}", {DEFAULT_PORT}))
        for packet in (b"", b"kortnet?", bytes(9000), b"kortnet?".ljust(512)):
            sock.send(packet)
        print(len(sock.recv(9000)))"""
    assert 100 < int(subprocess.check_output([*sofa.prefix, sys.executable, "-c", probe])) <= 512


@pytest.mark.parametrize(
    ("target", "firewall", "words"),
    [
        ("192.168.77.11:4000", "", "Nothing listens"),
        ("192.168.77.11", f"tcp dport {DEFAULT_PORT} drop", "No answer"),
        ("192.168.78.11", "", "No answer"),
        ("stugan.invalid", "", "does not resolve"),
    ],
    ids=["closed port", "firewall", "another network", "name"],
)
def test_failures_are_told_apart(lan, world, target, firewall, words):
    cabin, sofa = lan.add(), lan.add()
    cabin.firewall(incoming=firewall)
    world.headless(node=cabin)
    done = world.machine("guest", sofa).run("join", target)
    assert done.returncode == 1
    assert words in done.stderr


def test_a_client_follows_a_host_to_a_new_address_and_returns_from_one(lan, world):
    cabin, sofa = lan.add(), lan.add()
    host = world.headless(*MATCH, "--bots", 1, node=cabin)
    ada = world.join(host.address, "Ada", node=sofa)
    hand = ada.look()["hand"]
    host.kill()
    ada.event("disconnected")
    cabin.move_to("192.168.77.99")
    sofa.move_to("192.168.77.98")
    world.headless("--resume", node=cabin)
    ada.event("reconnected")
    assert ada.look()["hand"] == hand
    if ada.state["turn"] == ada.state["seat"]:
        ada.do(vandatta_command(ada.state))
