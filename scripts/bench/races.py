"""Who wins close races: on a busy host, on a frozen one, and with `even_ping`."""

import random
import threading
import time
from contextlib import ExitStack, closing
from pathlib import Path

from bench.tables import NO_CLOCKS, open_table, seat
from rig.processes import Machine, Player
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


def measure_even_ping(folder: Path, races: int = 1000) -> None:
    """Two equally quick players on real clients react to one discard, one from further away."""
    for setting, count in (("off", races // 10), ("on", races)):
        with ExitStack() as cleanup:
            machine = Machine(folder)
            host = open_table(cleanup, machine, 4, *NO_CLOCKS, "--rule", f"even_ping={setting}")
            players = []
            for number, delay in enumerate([0, FURTHER_AWAY / 2, 0, 0]):
                relay = cleanup.enter_context(closing(Relay(host.port, delay=delay)))
                player = Player(machine, "join", relay.address, "--name", f"P{number}")
                players.append(cleanup.enter_context(closing(player)))
            wins = _react_to_discards(players[:2], players[2], players[3], count)
            print(f"even_ping {setting}: the far player won {wins[1] / count:.1%} of {count}")


def _react_to_discards(racers: list[Player], dealer: Player, idle: Player, count: int) -> list[int]:
    card = dealer.until(lambda state: state["grip"])["table"][0]
    laid = {"type": "event", "name": "laid", "seat": dealer.state["seat"], "card": card}
    wins, turns = [0, 0], range(-40, count)  # the first turns give time to measure the pings
    finished = threading.Barrier(3)

    def race(number: int) -> None:
        racer, chance = racers[number], random.Random(number)
        for turn in turns:
            while racer.read() != laid:
                pass
            time.sleep(max(0, chance.gauss(0.05, 0.01)))
            won = racer.ask(f"grab {card}")["type"] == "ok"
            wins[number] += won and turn >= 0
            finished.wait()
            if won:
                racer.do(f"discard {card}")
            finished.wait()

    for number in (0, 1):
        threading.Thread(target=race, args=[number], daemon=True).start()
    for _ in turns:
        idle.look()
        dealer.do(f"grab {card}")
        dealer.do(f"discard {card}")
        finished.wait()
        finished.wait()
    return wins
