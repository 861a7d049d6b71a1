"""kortnet as real processes, driven through the line interface."""

import json
import os
import queue
import re
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from rig.warm_start import KORTNET, LOCALE

Line = dict[str, Any]
Launch = Callable[..., "subprocess.Popen[Any]"]
PATIENCE = 30  # seconds; only a failure ever waits this long


def wait_until(holds: Callable[[], object]) -> None:
    """For what gives no sign when it happens, such as a file that another process writes."""
    give_up = time.monotonic() + PATIENCE
    while not holds():
        if time.monotonic() > give_up:
            raise TimeoutError(f"{holds} stayed false")
        time.sleep(0.05)


class Machine(NamedTuple):
    """An account's home and, on a LAN, the words that run a command in its namespace."""

    home: Path
    prefix: Sequence[str] = ()
    site: Path | None = None  # a folder with another kortnet, to run instead of this one
    launch: Launch = subprocess.Popen

    def command(self, *arguments: object) -> list[str]:
        return [*self.prefix, *KORTNET, *map(str, arguments)]

    def environment(self, **extra: str) -> dict[str, str]:
        self.home.mkdir(parents=True, exist_ok=True)
        inherited = {"PATH": os.environ["PATH"], "TERM": "xterm-256color"} | LOCALE
        if self.site:  # without the safe path, a checkout in the working directory would win
            inherited |= {"PYTHONPATH": str(self.site), "PYTHONSAFEPATH": "1"}
        return inherited | {"HOME": str(self.home)} | extra

    def start(self, *arguments: object, **environment: str) -> "subprocess.Popen[str]":
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        variables = self.environment(**environment)
        return self.launch(self.command(*arguments), env=variables, encoding="utf-8", **pipes)

    def run(
        self, *arguments: object, typed: str = "", **environment: str
    ) -> subprocess.CompletedProcess[str]:
        with self.start(*arguments, **environment) as process:
            try:
                said = process.communicate(typed, PATIENCE)
            finally:
                process.kill()
        return subprocess.CompletedProcess(process.args, process.returncode, *said)


class Process:
    """A running kortnet whose lines are read as they come."""

    def __init__(self, machine: Machine, *arguments: object, **environment: str) -> None:
        self.popen = machine.start(*arguments, **environment)
        self._lines: queue.Queue[str | None] = queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def type(self, line: str) -> None:
        assert self.popen.stdin
        self.popen.stdin.write(line + "\n")
        self.popen.stdin.flush()

    def next_line(self, seconds: float = PATIENCE) -> str:
        try:
            line = self._lines.get(timeout=max(0, seconds))
        except queue.Empty:
            raise TimeoutError(f"no line from {self.popen.args!r}") from None
        if line is None:
            self._lines.put(None)
            raise EOFError(f"{self.popen.args!r} ended: {self.finish()}")
        return line

    def read_until(self, pattern: str) -> re.Match[str]:
        give_up = time.monotonic() + PATIENCE
        while not (found := re.search(pattern, self.next_line(give_up - time.monotonic()))):
            pass
        return found

    def finish(self) -> tuple[int, str]:
        """Wait for the end, and return the exit status and what it said on standard error."""
        assert self.popen.stderr
        return self.popen.wait(PATIENCE), self.popen.stderr.read()

    def end_input(self) -> None:
        assert self.popen.stdin
        self.popen.stdin.close()

    def freeze(self) -> None:
        self.popen.send_signal(signal.SIGSTOP)
        os.waitpid(self.popen.pid, os.WUNTRACED)

    def thaw(self) -> None:
        self.popen.send_signal(signal.SIGCONT)

    def kill(self) -> None:
        self.popen.kill()
        self.popen.wait()

    def children(self) -> list[int]:
        """The ids of the processes that it has started, such as a host's table. Linux only."""
        found: list[int] = []
        with suppress(FileNotFoundError, ProcessLookupError):  # it has ended meanwhile
            for listing in Path(f"/proc/{self.popen.pid}/task").glob("*/children"):
                with suppress(FileNotFoundError, ProcessLookupError):  # or only this thread has
                    found += map(int, listing.read_text().split())
        return found

    def kill_with_children(self) -> None:
        for child in self.children():
            with suppress(ProcessLookupError):
                os.kill(child, signal.SIGKILL)
        self.kill()

    def close(self) -> None:
        self.kill()
        self._reader.join(PATIENCE)
        for pipe in (self.popen.stdin, self.popen.stdout, self.popen.stderr):
            if pipe:
                with suppress(OSError):
                    pipe.close()

    def _read(self) -> None:
        for line in self.popen.stdout or ():
            self._lines.put(line.rstrip("\n"))
        self._lines.put(None)


class Headless(Process):
    def __init__(self, machine: Machine, *flags: object, **environment: str) -> None:
        super().__init__(machine, "host", "--headless", *flags, **environment)
        self.address = self.read_until(r'kortnet join "?([^"\s]+)')[1]

    @property
    def port(self) -> int:
        return int(self.address.rpartition(":")[2])


class Player(Process):
    """`kortnet host`, `join` or `play` with `--json`."""

    def __init__(self, machine: Machine, *arguments: object, **environment: str) -> None:
        super().__init__(machine, *arguments, "--json", **environment)
        self.state: Line = {}
        self.events: list[Line] = []

    def read(self, seconds: float = PATIENCE) -> Line:
        line: Line = json.loads(self.next_line(seconds))
        if line["type"] == "state":
            self.state = line
        elif line["type"] == "event":
            self.events.append(line)
        return line

    def answer(self) -> Line:
        while (line := self.read())["type"] not in ("ok", "refused"):
            pass
        return line

    def ask(self, command: str) -> Line:
        self.type(command)
        return self.answer()

    def do(self, command: str) -> Line:
        """Give a command that must succeed, and return the state after it."""
        if (answer := self.ask(command))["type"] != "ok":
            raise AssertionError(f"{command}: {answer}")
        return self.state

    def look(self) -> Line:
        return self.do("look")

    def until(self, holds: Callable[[Line], object] = bool) -> Line:
        give_up = time.monotonic() + PATIENCE
        while not (self.state and holds(self.state)):
            self.read(give_up - time.monotonic())
        return self.state

    def event(self, name: str) -> Line:
        """The first event of that name that has not been asked for yet."""
        give_up = time.monotonic() + PATIENCE
        while not (found := [event for event in self.events if event["name"] == name]):
            self.read(give_up - time.monotonic())
        self.events.remove(found[0])
        return found[0]
