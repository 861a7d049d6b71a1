"""Races over real sockets, against a host that is frozen while they arrive."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import pytest
import trio

from kortnet.net import stamps
from kortnet.server.plan import Plan
from kortnet.server.server import Server
from rig.processes import PATIENCE
from rig.relay import Relay
from support.tabletop import NAMES

FLAGS = ("--game", "games", "--pace", 0, "--rule", "quiet_sweep=0", "--rule", "hold_limit=0")


def seated(world, port, size=4):
    clients = [world.wire(port, name) for name in NAMES[:size]]
    for client in clients:
        client.until(lambda view: view.get("grip"))
    return clients


def test_the_earlier_grab_always_wins_although_both_are_read_at_once(world):
    host = world.headless(*FLAGS, "--players", 4)
    clients, chance = seated(world, host.port), random.Random(1)
    card = clients[0].view["table"][0]
    for _ in range(150):
        first, second, talker = chance.sample(clients, 3)
        host.freeze()
        first.start("say", text="before")
        first.start("grab", card=card)
        talker.start("look")
        second.start("grab", card=card)
        host.thaw()
        assert first.answer() is first.answer() is talker.answer() is None
        lost = second.answer()
        assert (lost["code"], lost["details"]["seat"]) == ("taken", first.view["seat"])
        assert lost["details"]["ms"] > 0
        assert first.ask("discard", card=card) is None


def test_the_real_client_holds_back_what_would_spoil_its_grabs_stamp(world):
    host = world.headless(*FLAGS, "--players", 4)
    relay = world.keep(Relay(host.port))
    ada = world.join(relay.address, "Ada")
    bo, *_ = (world.wire(host.port, name) for name in NAMES[1:4])
    card = ada.until(lambda state: state["grip"])["table"][0]
    relay.to_client = False
    ada.type(f"say before\ngrab {card}\nsay after")
    bo.until(lambda view: view.get("cards", [0])[0] == 5)
    assert bo.ask("look") is None
    assert [event["text"] for event in bo.events if event["name"] == "chat"] == ["before"]


def test_a_timer_does_not_overtake_a_move_that_arrived_before_it(world):
    host = world.headless(*FLAGS, "--players", 4, "--rule", "hold_limit=1")
    ada, *_ = seated(world, host.port)
    kept, laid = ada.view["table"][0], ada.view["hand"][0]
    ada.ask("grab", card=kept)
    host.freeze()
    ada.start("discard", card=laid)
    ada.socket.settimeout(1.5)
    with pytest.raises(TimeoutError):
        ada.answer()
    ada.socket.settimeout(PATIENCE)
    host.thaw()
    assert ada.answer() is None
    assert kept in ada.view["hand"]


async def test_without_stamps_what_is_read_together_goes_by_lot(world, monkeypatch):
    monkeypatch.setattr(stamps, "enable", lambda listener: None)
    rules = {"games": {"quiet_sweep": 0, "hold_limit": 0}}
    server = Server(Plan(game="games", rules=rules, players=4, pace=0, bind="127.0.0.1", port=0))
    in_thread, wins = trio.to_thread.run_sync, Counter()
    async with server.running():
        *pair, cy, di = await in_thread(seated, world, server.opened.port)
        card = pair[0].view["table"][0]
        for _ in range(120):
            cy.show_life()
            di.show_life()
            for client in pair:  # the host shares this loop, so it reads neither before both are in
                client.start("grab", card=card)
            refusals = [await in_thread(client.answer) for client in pair]
            winner = refusals.index(None)
            assert refusals[1 - winner]["details"]["ms"] == 0
            wins[winner] += 1
            pair[winner].start("discard", card=card)
            await in_thread(pair[winner].answer)
    assert min(wins[0], wins[1]) > 30


def test_ten_clients_flat_out_keep_all_fifty_two_cards(world):
    host = world.headless(*FLAGS, "--players", 10)
    clients, chance = seated(world, host.port, 10), random.Random(1)

    def in_play():
        for client in clients:
            client.ask("look")
        hands = [client.view["hand"] for client in clients]
        assert max(map(len, hands)) <= 5
        return Counter(filter(None, chain(*hands, clients[0].view["table"])))

    def flat_out(client, seed):
        own, won = random.Random(seed), 0
        for _ in range(100):
            assert max(client.view["cards"]) <= 5
            card = own.choice([card for card in client.view["table"] if card] or ["2c"])
            if client.ask("grab", card=card) is None:
                won += 1
                assert client.ask("discard", card=own.choice(client.view["hand"])) is None
        return won

    before = in_play()
    assert len(before) + clients[0].view["stock"] == 52
    with ThreadPoolExecutor(10) as pool:
        assert sum(pool.map(flat_out, clients, [chance.random() for _ in clients])) > 100
    assert in_play() == before
