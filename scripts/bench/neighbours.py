"""What bad neighbours cost the players: a move's answer time and the host's memory."""

import multiprocessing
import os
import socket
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from bench.meters import percentile, resident_megabytes
from kortnet.net.password import Exchange
from rig.processes import Headless, Machine
from rig.wire_client import WireClient

SECONDS = 4
PASSWORD = "fjäll"


def _nobody(port: int) -> None:
    time.sleep(SECONDS)


def _junk(port: int) -> None:
    with socket.create_connection(("127.0.0.1", port)) as sock:
        sock.sendall(b"GET / HTTP/1.1\r\n\r\n" + os.urandom(2000))
        sock.recv(1)


def _silent(port: int) -> None:
    with ExitStack() as sockets:
        for _ in range(100):
            sockets.enter_context(socket.create_connection(("127.0.0.1", port)))
        time.sleep(SECONDS)


def _flooder_that_never_reads(port: int) -> None:
    client = WireClient(port)
    client.join("Flooder", watch=True)
    for _ in range(100_000):
        client.socket.sendall(client.command("look") * 100)


def _guesser(port: int) -> None:
    client = WireClient(port)
    client.send({"t": "hello", "version": 1, "oldest": 1})
    client.send({"t": "pake", "data": Exchange("client", b"guess").opening})
    client.send({"t": "proof", "data": bytes(32)})
    for _ in range(3):
        client.read()


def _repeat(neighbour: Callable[[int], None], port: int) -> None:
    end = time.monotonic() + 2 * SECONDS
    while time.monotonic() < end:
        with suppress(OSError, EOFError):
            neighbour(port)


def measure(folder: Path) -> None:
    quiet = 0.0
    for neighbour in (_nobody, _junk, _silent, _flooder_that_never_reads, _guesser):
        with ExitStack() as cleanup:
            host, player = _table(cleanup, Machine(folder), guarded=neighbour is _guesser)
            memory = resident_megabytes(host.popen.pid)
            nuisance = multiprocessing.Process(target=_repeat, args=[neighbour, host.port])
            nuisance.start()
            cleanup.callback(nuisance.kill)
            times, end = [], time.monotonic() + SECONDS
            while (start := time.monotonic()) < end:
                player.ask("look")
                times.append((time.monotonic() - start) * 1000)
                time.sleep(0.02)
            median, growth = percentile(times, 0.5), resident_megabytes(host.popen.pid) - memory
            quiet = quiet or median
            print(
                f"{neighbour.__name__.strip('_')}: median {median / quiet:.2f}× quiet "
                f"({median:.2f} ms), p99 {percentile(times, 0.99):.1f} ms, memory {growth:+.1f} MB"
            )


def _table(cleanup: ExitStack, machine: Machine, *, guarded: bool) -> tuple[Headless, WireClient]:
    password = ["--password", PASSWORD] if guarded else []
    host = Headless(machine, "--bind", "127.0.0.1", "--port", 0, *password)
    cleanup.callback(host.close)
    player = WireClient(host.port)
    cleanup.callback(player.close)
    player.join("Ada", password=PASSWORD if guarded else None)
    return host, player
