"""Six tables of ten pages on one core, against one such table alone."""

import heapq
import http.client
import os
import selectors
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

from bench.meters import compare, cpu_seconds, percentile, resident_megabytes
from bench.moves import SEATS, Contender
from bench.tables import NO_CLOCKS
from rig.page_client import PageClient
from rig.processes import Headless, Machine
from rig.wire_client import WireClient

TABLES, MOVES_PER_SECOND, SECONDS, BLOCKS = 6, 10, 10, 4
RACES = 0.3  # of the grabs
FIRST_FILES = ("/", "/app.js", "/app.css", "/words.json", "/icon.svg")


class _Table:
    """Its pages grab and discard in turn. A move is timed until all ten have read it."""

    def __init__(self, pages: list[PageClient], chance: Random) -> None:
        self.pages, self.latencies, self.races, self.later_won = pages, list[float](), 0, 0
        self._chance, self._racers, self._sent = chance, list[PageClient](), 0.0
        self._unreached: set[PageClient] = set()
        self._unanswered: list[PageClient] = []

    def move(self) -> None:
        if self._unreached or self._unanswered:
            return
        holders = [page for page in self.pages if len(page.cards("hand")) > 4]
        if holders:
            movers, action = holders, {"do": "discard", "card": holders[0].cards("hand")[0]}
        else:
            movers = self._chance.sample(self.pages, 1 + (self._chance.random() < RACES))
            action = {"do": "grab", "card": self._chance.choice(movers[0].cards("table"))}
        frames = [page.sealed(page.tap(action=action)) for page in movers]
        self._racers = movers if len(movers) > 1 else []
        self._unreached, self._unanswered, self._sent = (
            set(self.pages),
            movers.copy(),
            time.perf_counter(),
        )
        for page, frame in zip(movers, frames, strict=True):
            page.send_frame(frame)

    def read(self, page: PageClient) -> None:
        frame, now = page.read_frame(), time.perf_counter()
        message = page.take_in(frame, pong=page not in self._unanswered)
        if page in self._unreached and any(
            edit[0] == "round" and edit[1] == "zones" for edit in message.get("set", ())
        ):
            self._unreached.remove(page)
            if not self._unreached:
                self.latencies.append(now - self._sent)
        if message.get("done") and page in self._unanswered:
            self._unanswered.remove(page)
            if self._racers and page is self._racers[0]:
                self.races += 1
                self.later_won += len(page.cards("hand")) == 4


def measure(folder: Path) -> None:
    cores = sorted(os.sched_getaffinity(0))
    with ExitStack() as cleanup:
        cleanup.callback(os.sched_setaffinity, 0, cores)
        os.sched_setaffinity(0, cores[:1])
        room, alone = (_open(cleanup, folder / name) for name in ("room", "alone"))
        os.sched_setaffinity(0, cores[1:] or cores)
        start = time.perf_counter()
        crowd = _scan_together(cleanup, room, TABLES * SEATS)
        print(f"{len(crowd)} phones that scan together: {time.perf_counter() - start:.1f} s")
        chance = Random(1)
        six, one = _deal(crowd, chance), _deal(_scan_together(cleanup, alone, SEATS), chance)
        used = 0.0
        for _ in range(BLOCKS):
            before = cpu_seconds(room.popen.pid)
            _play(six, six + one, chance)
            used += cpu_seconds(room.popen.pid) - before
            _play(one, six + one, chance)
        times = [[time for table in tables for time in table.latencies] for tables in (six, one)]
        for name, share in (("median", 0.5), ("p99", 0.99)):
            ours, lone = (percentile(taken, share) * 1000 for taken in times)
            compare(f"a move at one of six tables, {name}, against one alone", ours, lone, "ms")
        seconds = SECONDS * BLOCKS
        print(f"moves a second: {len(times[0]) / seconds:.1f}, on {used / seconds:.0%} of a core")
        later_won, races = sum(one.later_won for one in six), sum(one.races for one in six)
        print(f"races won by the later grab: {later_won} of {races}")
        print(f"host memory: {resident_megabytes(room.popen.pid):.0f} MB")


def measure_cost(folder: Path, blocks: int = 40) -> None:
    """The same table of bare clients, beside five that are dealt and idle, and alone."""
    with ExitStack() as cleanup:
        contenders, idle = [], []
        for name, count in (("room", TABLES), ("alone", 1)):
            host = _open(cleanup, folder / name)
            clients = [
                cleanup.enter_context(closing(WireClient(host.port))) for _ in range(count * SEATS)
            ]
            for number, client in enumerate(clients):
                client.join(f"Player {number}")
            assert clients[0].ask("split") is None
            assert clients[0].ask("start") is None
            contenders.append(Contender(host.popen.pid, clients[:SEATS], real=True))
            idle += clients[SEATS:]
        for contender in contenders * blocks:
            for client in idle + contender.clients:
                client.show_life()
            for client in contender.clients:
                client.ask("look")
            contender.play_block()
        each = [one.cpu / len(one.latencies) * 1000 for one in contenders]
        compare("host CPU per move beside five tables, against alone", each[0], each[1], "ms")
        middle = [statistics.median(one.latencies) * 1000 for one in contenders]
        compare("a move until all ten have it, likewise", middle[0], middle[1], "ms")


def _open(cleanup: ExitStack, home: Path) -> Headless:
    flags = ("--bind", "127.0.0.1", "--port", 0, "--game", "games", "--pace", 0, *NO_CLOCKS)
    return cleanup.enter_context(closing(Headless(Machine(home), *flags)))


def _scan_together(cleanup: ExitStack, host: Headless, count: int) -> list[PageClient]:
    """As a browser does: the files, one connection to be greeted, and one to join."""
    link = f"http://{host.address}/"

    def scan(number: int) -> PageClient:
        with closing(http.client.HTTPConnection(host.address)) as files:
            for path in FIRST_FILES:
                files.request("GET", path, headers={"Accept-Encoding": "gzip"})
                files.getresponse().read()
        PageClient(link).close()
        page = PageClient(link)
        assert page.join(f"Phone {number}")["t"] == "screen"
        return page

    with ThreadPoolExecutor(count) as phones:
        return [cleanup.enter_context(closing(page)) for page in phones.map(scan, range(count))]


def _deal(pages: list[PageClient], chance: Random) -> list[_Table]:
    for page in pages:
        page.ask("look")
    leader = next(
        page for page in pages if any(one["id"] == "bot" for one in page.screen["offers"])
    )
    assert not leader.ask("split")
    assert not leader.ask("start")
    tables: dict[str, list[PageClient]] = {}
    for page in pages:
        page.until(lambda screen: screen.get("round"))
        tables.setdefault(page.screen["scene"], []).append(page)
    return [_Table(together, chance) for together in tables.values()]


def _play(playing: list[_Table], tables: list[_Table], chance: Random) -> None:
    """Each table at its own uneven beat. The others only answer their pings."""
    start, gap = time.perf_counter(), 1 / MOVES_PER_SECOND
    due = [(start + chance.uniform(0, gap), number) for number in range(len(playing))]
    heapq.heapify(due)
    with selectors.DefaultSelector() as sockets:
        for table in tables:
            for page in table.pages:
                sockets.register(page.socket, selectors.EVENT_READ, (table, page))
        while (now := time.perf_counter()) < start + SECONDS + 2 * gap:
            if due[0][0] <= now < start + SECONDS:
                when, number = due[0]
                heapq.heapreplace(due, (when + chance.uniform(0.5, 1.5) * gap, number))
                playing[number].move()
            for key, _ in sockets.select(
                min(gap, max(0, due[0][0] - now) or gap * (now > start + SECONDS))
            ):
                key.data[0].read(key.data[1])
