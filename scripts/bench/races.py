"""Who wins close races: on a busy host, on a frozen one, and with `even_ping`."""

import random
import threading
import time
from contextlib import ExitStack, closing
from pathlib import Path

from bench.tables import NO_CLOCKS, open_table, seat
from rig.processes import Machine
from rig.relay import Relay
from rig.wire_client import WireClient

BUSY_SECONDS = 0.005
FURTHER_AWAY = 0.030  # in round trip


def _spin(seconds: float) -> None:
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        pass


def _settle(racers: list[WireClient], everyone: list[WireClient], card: str) -> int:
    """Which racer won. The card is laid back, and everyone catches up."""
    refusals = [racer.answer() for racer in racers]
    assert refusals.count(None) == 1, refusals
    winner = racers[refusals.index(None)]
    assert winner.ask("discard", card=card) is None
    for client in everyone:
        client.ask("look")
    return refusals.index(None)


def measure(folder: Path, races: int = 10_000) -> None:
    """The host is stopped for 5 ms around each race, and for a whole second around a few."""
    chance = random.Random(1)
    with ExitStack() as cleanup:
        host = open_table(cleanup, Machine(folder), 4, *NO_CLOCKS)
        clients = seat(cleanup, [host.port] * 4)
        card, later_won = clients[0].view["table"][0], 0
        for number in range(races):
            racers = chance.sample(clients, 2)
            grabs = [racer.command("grab", card=card) for racer in racers]
            # In a third of the races the host wakes between the grabs, and in a third before them.
            wakes = 0 if number % 2000 == 0 else chance.randrange(3)
            host.freeze()
            if wakes == 2:
                host.thaw()
            racers[0].socket.sendall(grabs[0])
            if wakes == 1:
                host.thaw()
            _spin(chance.choice([0, chance.uniform(0, 0.001)]))
            racers[1].socket.sendall(grabs[1])
            if wakes == 0:
                time.sleep(BUSY_SECONDS if number % 2000 else 1)
                host.thaw()
            later_won += _settle(racers, clients, card)
        print(f"races won by the later grab: {later_won} of {races}")


def measure_even_ping(folder: Path, races: int = 600) -> None:
    """Two equally quick players react to the same discard, one through a delaying relay."""
    for setting, count in (("off", races // 6), ("on", races)):
        with ExitStack() as cleanup:
            rule = ("--rule", f"even_ping={setting}")
            host = open_table(cleanup, Machine(folder), 4, *NO_CLOCKS, *rule)
            relays = [Relay(host.port, delay=delay) for delay in (0, FURTHER_AWAY / 2)]
            ports = [cleanup.enter_context(closing(relay)).port for relay in relays]
            near, far, dealer, idle = seat(cleanup, [*ports, host.port, host.port])
            wins = _react_to_discards([near, far], dealer, idle, count)
            print(f"even_ping {setting}: the far player won {wins[1] / count:.1%} of {count}")


def _react_to_discards(
    racers: list[WireClient], dealer: WireClient, idle: WireClient, count: int
) -> list[int]:
    card, wins, warm_up = dealer.view["table"][0], [0, 0], 40  # until the pings are known
    laid = {"name": "laid", "seat": dealer.view["seat"], "card": card}
    finished = threading.Barrier(3)

    def race(number: int) -> None:
        racer, chance = racers[number], random.Random(number)
        for turn in range(-warm_up, count):
            while laid not in racer.read().get("ev", []):
                pass
            time.sleep(max(0, chance.gauss(0.05, 0.01)))
            if racer.ask("grab", card=card) is None:
                wins[number] += turn >= 0
            finished.wait()
            if card in racer.view["hand"]:
                racer.ask("discard", card=card)
            finished.wait()

    threads = [threading.Thread(target=race, args=[number], daemon=True) for number in (0, 1)]
    for thread in threads:
        thread.start()
    for _ in range(-warm_up, count):
        for client in (idle, dealer):
            client.ask("look")
        dealer.ask("grab", card=card)
        dealer.ask("discard", card=card)
        finished.wait()
        finished.wait()
    return wins
