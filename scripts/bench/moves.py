"""Latency, CPU, bytes and memory of the real host at a table of ten, against the baseline."""

import re
import selectors
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

import msgpack

from bench.meters import bytes_received, compare, cpu_seconds, percentile, resident_megabytes
from bench.tables import open_table, seat
from kortnet.net.certificate import new_identity
from rig.processes import Machine
from rig.wire_client import WireClient

SEATS = 10
MOVES_IN_A_BLOCK = 200
HUMAN_GAP_SECONDS = 0.03


class Contender:
    """A server and its ten clients, who take turns to grab a card and discard another."""

    def __init__(self, pid: int, clients: list[WireClient], *, real: bool) -> None:
        self.pid, self.clients, self._real = pid, clients, real
        self.latencies: list[float] = []
        self.cpu = 0.0
        self._sockets = selectors.DefaultSelector()
        for client in clients:
            self._sockets.register(client.socket, selectors.EVENT_READ, client)

    def play_block(self, moves: int = MOVES_IN_A_BLOCK, gap: float = 0) -> None:
        before = cpu_seconds(self.pid)
        for number in range(moves // 2):
            mover = self.clients[number % SEATS]
            self._move(mover, "grab", mover.view["table"][number % 4] if self._real else "7h", gap)
            self._move(mover, "discard", mover.view["hand"][0] if self._real else "7h", gap)
        self.cpu += cpu_seconds(self.pid) - before

    def _move(self, mover: WireClient, do: str, card: str, gap: float) -> None:
        if gap:
            time.sleep(gap)
        command = mover.command(do, card=card)
        start = time.perf_counter()
        mover.socket.sendall(command)
        frames = self._one_frame_each()
        self.latencies.append(time.perf_counter() - start)
        if self._real:
            for client, body in frames.items():
                client.take_in(msgpack.unpackb(body))
            assert mover.answer() is None

    def _one_frame_each(self) -> dict[WireClient, bytes]:
        """Read as they arrive: a fixed order would favour a server that sends in that order."""
        frames: dict[WireClient, bytes] = {}
        while len(frames) < SEATS:
            for key, _ in self._sockets.select():
                if (client := key.data) in frames:
                    continue
                body = client.read_frame()
                if body.startswith(b"\xa1t\xa6sealed", 1):
                    body = client.read_frame()  # the move itself came in the same write
                if body.startswith(b"\xa1t\xa4ping", 1):
                    client.take_in(msgpack.unpackb(body))
                else:
                    frames[client] = body
        return frames


def _contenders(
    cleanup: ExitStack, folder: Path, prefix: Sequence[str] = ()
) -> tuple[Contender, Contender]:
    identity = folder / "identity.pem"
    identity.write_text(new_identity())
    program = [*prefix, sys.executable, str(Path(__file__).with_name("baseline.py")), str(identity)]
    echo = cleanup.enter_context(subprocess.Popen(program, stdout=subprocess.PIPE))
    assert echo.stdout
    port = int(echo.stdout.readline())
    listeners = [cleanup.enter_context(closing(WireClient(port))) for _ in range(SEATS)]
    cleanup.callback(echo.kill)
    baseline = Contender(echo.pid, listeners, real=False)
    host = open_table(cleanup, Machine(folder, prefix), SEATS)  # the default rules, timers and all
    ours = Contender(host.popen.pid, seat(cleanup, [host.port] * SEATS), real=True)
    return ours, baseline


def _compare_speed(ours: Contender, baseline: Contender) -> None:
    for name, share in (("median", 0.5), ("p99", 0.99)):
        times = (percentile(one.latencies, share) * 1000 for one in (ours, baseline))
        compare(f"a move until all ten have it, {name}", next(times), next(times), "ms")
    each = [one.cpu / len(one.latencies) * 1000 for one in (ours, baseline)]
    compare("host CPU per move", each[0], each[1], "ms")


def measure_at_human_pace(folder: Path, blocks: int = 25) -> None:
    """Between moves the servers sleep and their caches go cold, as at a real table."""
    with ExitStack() as cleanup:
        contenders = _contenders(cleanup, folder)
        for contender in contenders * blocks:
            contender.play_block(moves=4 * SEATS, gap=HUMAN_GAP_SECONDS)
        _compare_speed(*contenders)


def count_instructions(folder: Path, moves: int = 400) -> None:
    """Outside the kernel, by callgrind, which gives the same count on any processor."""
    output = f"--callgrind-out-file={folder}/counted.%p"
    prefix = ("valgrind", "-q", "--tool=callgrind", "--instr-atstart=no", output)
    with ExitStack() as cleanup:
        counts = []
        for contender in _contenders(cleanup, folder, prefix):
            _tell_callgrind("--instr=on", contender.pid)
            contender.play_block(moves=8 * SEATS)  # Python specialises its code as it runs
            _tell_callgrind("--zero", contender.pid)
            contender.play_block(moves)
            _tell_callgrind("--dump", contender.pid)
            dump = (folder / f"counted.{contender.pid}.1").read_text()
            counts.append(int(re.findall(r"^totals: (\d+)", dump, re.MULTILINE)[0]) / moves / 1e6)
        compare("host instructions per move", counts[0], counts[1], "million")


def _tell_callgrind(order: str, pid: int) -> None:
    subprocess.run(["callgrind_control", order, str(pid)], check=True, capture_output=True)


def measure(folder: Path, moves: int = 100_000) -> None:
    with ExitStack() as cleanup:
        ours, baseline = _contenders(cleanup, folder)
        received = sum(bytes_received(client.socket) for client in ours.clients)
        memory, blocks = [], moves // MOVES_IN_A_BLOCK
        for block in range(blocks):
            ours.play_block()
            if block % 4 == 0:
                baseline.play_block()
            memory.append(resident_megabytes(ours.pid))
        received = sum(bytes_received(client.socket) for client in ours.clients) - received

        _compare_speed(ours, baseline)
        print(f"bytes per move and client: {received / moves / SEATS:.1f}")
        compare("host memory", memory[-1], resident_megabytes(baseline.pid), "MB")
        print(f"host memory after {moves // 10} moves: {memory[blocks // 10]:.1f} MB")
        print(f"host memory after {moves} moves: {memory[-1]:.1f} MB")
