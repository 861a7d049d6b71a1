"""Starting and stopping the table's own process."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress

import msgspec

from kortnet.engine.refusals import Refusal, Refused
from kortnet.server.plan import Departure, Opened, Plan

_STOP_SECONDS = 5
_POLL_SECONDS = 0.2


class _Reply(msgspec.Struct):
    opened: Opened | None = None
    refused: Refusal | None = None
    departure: Departure | None = None


class TableProcess:
    def __init__(self, plan: Plan) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "kortnet.server"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert self._process.stdin
        assert self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        self._last_word: Departure | Refusal | None = None
        self._send(plan)

    def set_password(self, password: str) -> None:
        self._send(password)

    def wait_until_open(self) -> Opened:
        for reply in self._replies():
            if reply.refused:
                raise reply.refused.error()
            if reply.opened:
                return reply.opened
        raise Refused("table_stopped")

    def is_running(self) -> bool:
        return self._process.poll() is None

    def wait(self) -> None:
        while self.is_running():  # on Windows, Ctrl-C interrupts a sleep but not `Popen.wait`
            time.sleep(_POLL_SECONDS)

    def kill(self) -> None:
        self._process.kill()

    def stop(self, *, on_purpose: bool) -> Departure | Refused:
        """End it if it still runs. Returns where the table has gone, or else why it stopped."""
        if not self._last_word:
            with suppress(OSError), self._input:
                self._input.write(b"\n" if on_purpose else b"")
            try:
                self._process.wait(_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                self._process.kill()
                self._process.wait()
            with self._output:
                said = [reply.departure or reply.refused for reply in self._replies()]
            self._last_word = next(filter(None, said), Refusal("table_stopped"))
        return self._last_word.error() if isinstance(self._last_word, Refusal) else self._last_word

    def _send(self, order: Plan | str) -> None:
        with suppress(OSError):
            self._input.write(msgspec.json.encode(order) + b"\n")
            self._input.flush()

    def _replies(self) -> Iterator[_Reply]:
        for line in self._output:
            with suppress(msgspec.DecodeError):  # a warning from Python, say
                yield msgspec.json.decode(line, type=_Reply)
