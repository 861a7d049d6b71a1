"""What 10,000 kept matches cost `kortnet stats`, a guest who joins, and play during an exchange."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing
from functools import partial
from pathlib import Path
from random import Random
from unittest.mock import patch

from bench.meters import compare, percentile
from kortnet.engine.match_result import MatchResult, Placing
from kortnet.league import exchange
from kortnet.league.book import open_book
from rig.processes import Headless, Machine, Player
from rig.wire_client import WireClient

MATCHES, RUNS = 10_000, 15
PEOPLE = [f"Player {letter}" for letter in "ABCDEFGHIJKL"]
TABLE = ("--bind", "127.0.0.1", "--port", 0, "--league", "Lunch", "--game", "games")


def measure(folder: Path) -> None:
    full, empty = Machine(folder / "full"), Machine(folder / "empty")
    with _as(full), open_book(create=True) as book:
        book.add(_results())
    print(f"the first stats, which rates them all: {_seconds(full, 'stats'):.1f} s")
    for flags in ([], ["--league", "Lunch"], [PEOPLE[0]], ["--csv", "--since", "2021"]):
        _seconds(full, "stats", *flags)
        stats, bare = partial(_seconds, full, "stats", *flags), partial(_seconds, full, "--version")
        _compare(f"stats {' '.join(flags)}, against --version", stats, bare)
    with ExitStack() as cleanup:
        busy, fresh = (
            cleanup.enter_context(closing(Headless(one, *TABLE))) for one in (full, empty)
        )
        joins = partial(_join_time, full, busy), partial(_join_time, empty, fresh)
        _compare("joining with 10,000 matches on both laptops, against none", *joins)
        _measure_exchange(full, fresh)


def _measure_exchange(guest: Machine, host: Headless) -> None:
    with closing(WireClient(host.port)) as neighbour:
        neighbour.join("Neighbour")
        quiet = [_look_time(neighbour) for _ in range(200)]
        with _as(guest):
            ledger = exchange.ledger("Lunch")
        start, during = time.perf_counter(), []
        with closing(Player(guest, "join", host.address, "--name", "Bo")) as giver:
            giver.look()
            while neighbour.view["ledger"] != ledger:
                during.append(_look_time(neighbour))
        print(f"10,000 matches given to the host, and rated: {time.perf_counter() - start:.1f} s")
    for name, share in (("median", 0.5), ("p99", 0.99)):
        times = percentile(during, share) * 1000, percentile(quiet, share) * 1000
        compare(f"another player's command meanwhile, {name}, against before", *times, "ms")


def _results() -> Iterator[MatchResult]:
    chance = Random(1)
    for number in range(MATCHES):
        names, teams = chance.sample(PEOPLE, 4), number % 2
        figures: dict[str, float] = {"right_calls": 2, "quickest_grab": chance.randrange(200, 900)}
        yield MatchResult(
            match=chance.randbytes(16).hex(),
            number=1,
            at=1_600_000_000_000 + number * 10**7,
            league="Lunch",
            game="games" if teams else "vandatta",
            rules={"target": 5},
            rounds=7,
            players=[
                Placing(name, 1 + at % 2, 3, at % 2, None, figures)
                if teams
                else Placing(name, 1 + at, 80)
                for at, name in enumerate(names)
            ],
        )


def _as(machine: Machine) -> AbstractContextManager[object]:
    """Use that machine's folders in this process."""
    return patch.dict(os.environ, machine.environment(), clear=True)


def _seconds(machine: Machine, *arguments: str) -> float:
    start = time.perf_counter()
    command = machine.command(*arguments)
    subprocess.run(command, env=machine.environment(), check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def _join_time(machine: Machine, host: Headless) -> float:
    start = time.perf_counter()
    with closing(Player(machine, "join", host.address, "--name", "Ada")) as player:
        player.look()
        return time.perf_counter() - start


def _look_time(client: WireClient) -> float:
    time.sleep(0.015)
    client.show_life()
    start = time.perf_counter()
    client.ask("look")
    return time.perf_counter() - start


def _compare(what: str, ours: Callable[[], float], yardstick: Callable[[], float]) -> None:
    first, second = zip(*((ours(), yardstick()) for _ in range(RUNS)), strict=True)
    compare(what, statistics.median(first) * 1000, statistics.median(second) * 1000, "ms")
