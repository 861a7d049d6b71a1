"""Pages beside laptops: who wins close races, and how long a move takes to reach them."""

import random
import selectors
import statistics
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import msgpack

from bench.meters import compare, cpu_seconds
from bench.tables import NO_CLOCKS, open_table, seat
from kortnet.server.browsers.gateway import REQUESTS_PER_SECOND
from rig.page_client import PageClient
from rig.processes import Headless, Machine
from rig.wire_client import WireClient

_NOTHING_TO_DRAW = 100  # bytes; pings and frames that keep a radio awake are shorter


def _pages(
    cleanup: ExitStack, host: Headless, count: int, *, fallback: bool = False
) -> list[PageClient]:
    link = f"http://{host.address}/"
    pages = [
        cleanup.enter_context(closing(PageClient(link, fallback=fallback))) for _ in range(count)
    ]
    for number, page in enumerate(pages):
        page.join(f"Phone {number}")
    return pages


def measure_races(folder: Path, races: int = 2000) -> None:
    """The grabs are 0 to 1 ms apart. The host wakes before, between or after them."""
    chance = random.Random(1)
    for way, fallback in (("a WebSocket", False), ("the fallback", True)):
        with ExitStack() as cleanup:
            host = open_table(cleanup, Machine(folder), 4, *NO_CLOCKS)
            [phone], laptops = (
                _pages(cleanup, host, 1, fallback=fallback),
                seat(cleanup, [host.port] * 3),
            )
            phone.until(lambda screen: screen.get("round"))
            card, later_won = laptops[0].view["table"][0], 0
            for _ in range(races):
                pair: list[PageClient | WireClient] = [phone, laptops[0]]
                first, second = chance.sample(pair, 2)
                steps = [partial(racer.start, "grab", card=card) for racer in (first, second)]
                steps.insert(1, partial(time.sleep, chance.choice([0, chance.uniform(0, 0.001)])))
                # Beyond its rate a page's posts wait, and it posts up to three times a race.
                time.sleep(3 * fallback / REQUESTS_PER_SECOND)
                phone.ask("look")
                host.freeze()
                steps.insert(chance.choice([0, 1, 3]), partial(host.thaw))
                for step in steps:
                    step()
                lost = [bool(racer.answer()) for racer in (first, second)]
                later_won += lost[0]
                (second if lost[0] else first).ask("discard", card=card)
                for laptop in laptops:
                    laptop.ask("look")
            print(f"phone on {way} against laptop, won by the later grab: {later_won} of {races}")


def measure_moves(folder: Path, moves: int = 3000) -> None:
    """At one table of ten pages, and one of ten wire clients. One at each grabs and lays."""
    with ExitStack() as cleanup:
        hosts = [open_table(cleanup, Machine(folder), 10, *NO_CLOCKS) for _ in range(2)]
        pages, laptops = _pages(cleanup, hosts[0], 10), seat(cleanup, [hosts[1].port] * 10)
        for page in pages:
            page.until(lambda screen: screen.get("round"))
        times: tuple[list[float], list[float]] = ([], [])
        cpu = [0.0, 0.0]
        tables: list[Sequence[PageClient | WireClient]] = [pages, laptops]
        for _block in range(moves // 100):
            for at, clients in enumerate(tables):
                for client in clients:
                    client.ask("look")
                cpu[at] -= cpu_seconds(hosts[at].popen.pid)
                times[at].extend(_block_of_moves(*clients))
                cpu[at] += cpu_seconds(hosts[at].popen.pid)
        phones, wire = (statistics.median(one) * 1000 for one in times)
        compare("a move until nine pages have it, against nine wire clients", phones, wire, "ms")
        phones, wire = (one / moves * 1000 for one in cpu)
        compare("the host's processor time for each", phones, wire, "ms")


def _block_of_moves(
    mover: PageClient | WireClient, *others: PageClient | WireClient
) -> Iterator[float]:
    with selectors.DefaultSelector() as sockets:
        for client in others:
            sockets.register(client.socket, selectors.EVENT_READ, client)
        for number in range(100):
            do, zone = ("discard", "hand") if number % 2 else ("grab", "table")
            card = (mover.cards(zone) if isinstance(mover, PageClient) else mover.view[zone])[0]
            frames, waiting, start = [], set(others), time.perf_counter()
            mover.start(do, card=card)
            while waiting:
                for key, _ in sockets.select():
                    frames.append((key.data, frame := key.data.read_frame()))
                    if isinstance(key.data, PageClient):
                        is_move = len(frame) > _NOTHING_TO_DRAW
                    else:
                        is_move = b"\xa4ping" not in frame
                    waiting -= {key.data} if is_move else set()
            yield time.perf_counter() - start
            assert not mover.answer()
            for client, frame in frames:
                client.take_in(frame if isinstance(client, PageClient) else msgpack.unpackb(frame))
