"""What a person at the full screen waits for, and what an idle table costs."""

import select
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path

from bench.meters import compare, cpu_seconds
from bench.tables import NO_CLOCKS, open_table, seat
from rig.processes import Headless, Machine
from rig.pseudo_terminal import PseudoTerminal
from rig.wire_client import WireClient

IDLE_SECONDS = 20
SIZE = 160, 48
_REST_SECONDS = 0.2  # a key pressed sooner after a change would not take the new card


def _screen(cleanup: ExitStack, machine: Machine, host: Headless, name: str) -> PseudoTerminal:
    command = machine.command("join", host.address, "--name", name)
    return cleanup.enter_context(closing(PseudoTerminal(command, machine.environment(), *SIZE)))


def _until_drawn(typist: PseudoTerminal, key: str, viewer: PseudoTerminal) -> float:
    """prompt_toolkit writes a frame in one piece, so its first byte stands for all of it."""
    start = time.perf_counter()
    typist.press(key)
    assert select.select([viewer.descriptor], [], [], 5)[0]
    return time.perf_counter() - start


def _rest(seconds: float, screens: list[PseudoTerminal], others: list[WireClient]) -> None:
    for client in others:
        client.ask("look")
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        for screen in screens:
            screen.pump(0.01)


def measure_keys(folder: Path, presses: int = 100) -> None:
    with ExitStack() as cleanup:
        machine = Machine(folder)
        host = open_table(cleanup, machine, 10, *NO_CLOCKS)
        screens = ada, bo = [_screen(cleanup, machine, host, name) for name in ("Ada", "Bo")]
        for screen in screens:
            screen.wait_for("Players")
        others = seat(cleanup, [host.port] * 8)
        _rest(1.5, screens, others)
        remote, local = [], []
        for _ in range(presses // 2):
            for key, local_key in (("1", "m"), ("9", "m")):  # m opens and closes the motgames marks
                remote.append(_until_drawn(ada, key, bo))
                _rest(_REST_SECONDS / 2, screens, others)
                local.append(_until_drawn(bo, local_key, bo))
                bo.press("0")  # or the next m would wait to be told from a held one
                _rest(_REST_SECONDS / 2, screens, others)
        medians = [statistics.median(times) * 1000 for times in (remote, local)]
        compare(
            "a key until another's screen, against a local redraw", medians[0], medians[1], "ms"
        )


def measure_start(folder: Path, runs: int = 15) -> None:
    machine, joins, imports = Machine(folder), [], []
    with ExitStack() as cleanup:
        host = open_table(cleanup, machine, 10)
        for _ in range(runs):
            start = time.perf_counter()
            program = "import os, trio, prompt_toolkit; os._exit(0)"
            subprocess.run([sys.executable, "-c", program], check=True)
            imports.append(time.perf_counter() - start)
            with ExitStack() as one:
                start = time.perf_counter()
                screen = _screen(one, machine, host, "Ada")
                while b"Players" not in screen.output:
                    select.select([screen.descriptor], [], [], 5)
                    shown = time.perf_counter()
                    screen.pump(0)
                joins.append(shown - start)
    medians = [statistics.median(times) * 1000 for times in (joins, imports)]
    compare("join until the lobby shows, against the imports", medians[0], medians[1], "ms")


def measure_idle(folder: Path) -> None:
    with ExitStack() as cleanup:
        machine = Machine(folder)
        host = open_table(cleanup, machine, 10, *NO_CLOCKS)
        screens = [_screen(cleanup, machine, host, f"P{number}") for number in range(10)]
        for screen in screens:
            screen.wait_for("G R I P")
        _rest(8, screens, [])
        pids = {"host": host.popen.pid, "client": screens[0].popen.pid}
        before = {name: cpu_seconds(pid) for name, pid in pids.items()}
        _rest(IDLE_SECONDS, screens, [])
        for name, pid in pids.items():
            print(f"idle {name}: {(cpu_seconds(pid) - before[name]) / IDLE_SECONDS:.2%} of a core")
