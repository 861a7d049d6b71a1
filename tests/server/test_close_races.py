"""Races over real sockets, against a host on the test's own loop, where each moment is chosen."""

from contextlib import asynccontextmanager

import pytest
import trio
from trio.to_thread import run_sync as in_thread

from kortnet.net import stamps
from kortnet.server.plan import Plan
from kortnet.server.server import Server
from kortnet.wire.limits import PING_SECONDS
from rig.page_client import PageClient
from support.tabletop import NAMES


@asynccontextmanager
async def at_grip(world, phone=False, **house_rules):
    rules = {"games": {"quiet_sweep": 0, "hold_limit": 0, **house_rules}}
    server = Server(Plan(game="games", rules=rules, players=4, pace=0, bind="127.0.0.1", port=0))
    async with server.running():
        port, phones = server.opened.port, []
        clients = [await in_thread(world.wire, port, name) for name in NAMES[: 4 - phone]]
        if phone:
            phones.append(world.keep(await in_thread(PageClient, f"http://127.0.0.1:{port}/")))
            await in_thread(phones[0].join, NAMES[3])
        for client in clients:
            await catch_up(client)
        yield clients + phones


async def catch_up(client):
    """Returns once the host has read all that anyone has sent."""
    assert await in_thread(client.ask, "look") is None


def next_ping(client):
    while (message := client.read(pong=False))["t"] != "ping":
        pass
    return message


async def outcomes(*clients):
    refusals = [await in_thread(client.answer) for client in clients]
    return [refusal["code"] if refusal else "won" for refusal in refusals]


async def test_a_grab_that_arrives_while_the_host_reads_waits_for_an_earlier_one(
    world, monkeypatch
):
    async with at_grip(world) as (ada, bo, *_):
        card, receive, raced = ada.view["table"][0], stamps.receive, trio.Event()

        def race_and_receive(sock, size):
            """The host has found nothing from Ada in this pass, and is about to read from Bo."""
            if sock.getpeername() == bo.socket.getsockname() and not raced.is_set():
                ada.start("grab", card=card)
                bo.start("grab", card=card)
                raced.set()
            return receive(sock, size)

        monkeypatch.setattr(stamps, "receive", race_and_receive)
        bo.show_life()
        await raced.wait()
        assert await outcomes(ada, bo) == ["won", "taken"]


@pytest.mark.parametrize(
    ("even_ping", "behind", "expected"),
    [
        (True, 0.02, ["taken", "won"]),
        (True, 0.04, ["won", "taken"]),
        (False, 0.02, ["won", "taken"]),
    ],
)
async def test_even_ping_holds_a_grab_back_by_the_difference_in_round_trips(
    world, monkeypatch, mock_clock, even_ping, behind, expected
):
    monkeypatch.setattr(stamps, "enable", lambda listener: None)  # they follow the real clock

    async with at_grip(world, even_ping=even_ping) as (near, far, bystander, _):
        mock_clock.jump(PING_SECONDS)
        for client, delay in [(near, 0.001), (far, 0.03)]:  # round trips of 1 and 31 ms
            ping = await in_thread(next_ping, client)
            mock_clock.jump(delay)
            client.take_in(ping)
            await catch_up(client)

        card = near.view["table"][0]
        for client, seconds in [(near, behind), (far, 0.2)]:
            client.start("grab", card=card)
            await catch_up(bystander)
            mock_clock.jump(seconds)
        assert await outcomes(near, far) == expected


@pytest.fixture
def far_table(world, monkeypatch, mock_clock):
    """With `even_ping`, and a second player whose link makes every race wait for 100 ms or more."""
    monkeypatch.setattr(stamps, "enable", lambda listener: None)

    @asynccontextmanager
    async def opened(**options):
        async with at_grip(world, even_ping=True, **options) as clients:
            mock_clock.jump(PING_SECONDS)
            ping = await in_thread(next_ping, far := clients[1])
            mock_clock.jump(0.08)
            far.take_in(ping)
            for client in (far, *clients[:3]):
                await catch_up(client)
            yield clients

    return opened


def react(client, seconds, do, **fields):
    after = [client.updates, round(seconds * 1e6)]
    client.send({"t": "command", "n": 99, "action": {"do": do, **fields}, "after": after})


@pytest.mark.parametrize(
    ("reaction", "expected"), [(0.28, ["taken", "won"]), (0.32, ["won", "taken"])]
)
async def test_even_ping_goes_by_reaction_even_without_stamps(
    far_table, mock_clock, reaction, expected
):
    async with far_table() as (near, far, bystander, _):
        card = near.view["table"][0]
        for client, seconds, claim in [(near, 0.3, 0.3), (far, 0.05, reaction)]:
            mock_clock.jump(seconds)
            react(client, claim, "grab", card=card)
            await catch_up(bystander)
        mock_clock.jump(0.2)
        assert await outcomes(near, far) == expected
        since_grip = PING_SECONDS + 0.08 + min(0.3, reaction)
        assert near.view["tally"]["quickest_grab"]["ms"] == pytest.approx(since_grip * 1000)


@pytest.mark.parametrize("what_follows", ["the sweep", "a pause", "a lost link"])
async def test_nothing_that_comes_later_overtakes_a_grab_that_is_held_back(
    far_table, mock_clock, what_follows
):
    async with far_table(quiet_sweep=2) as (leader, far, ada, _):
        card = ada.view["table"][0]
        mock_clock.jump(0.85)  # 70 ms before the sweep
        react(ada, 0.85, "grab", card=card)
        await catch_up(far)
        mock_clock.jump(0.06)
        if what_follows == "a pause":
            leader.start("pause")
            await catch_up(far)
            leader.show_life()  # which need not wait, and must not take the pause along
        elif what_follows == "a lost link":
            leader.close()
        await catch_up(far)
        mock_clock.jump(0.2)
        assert await outcomes(ada) == ["won"]
        if what_follows == "a pause":
            assert (await outcomes(leader), leader.view["paused"]) == (["won"], True)


async def test_a_grab_that_is_typed_on_a_phone_waits_for_a_quicker_one(far_table, mock_clock):
    async with far_table(phone=True) as (bystander, far, _, phone):
        card = far.view["table"][0]
        mock_clock.jump(0.3)
        phone.send(phone.tap("type", line=f"/grab {card}"))
        await catch_up(bystander)
        mock_clock.jump(0.05)
        react(far, 0.27, "grab", card=card)
        await catch_up(bystander)
        mock_clock.jump(0.2)
        assert await outcomes(far) == ["won"]
        assert "Bo took" in await in_thread(phone.answer)
