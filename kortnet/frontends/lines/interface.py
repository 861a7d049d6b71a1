"""Reads commands and has each answered once, in order, until the input ends."""

import sys
from collections import deque
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from functools import partial
from typing import Protocol

import trio

from kortnet.client.session import Session
from kortnet.engine.actions import Action
from kortnet.engine.events import Event
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import Sort
from kortnet.engine.verbs import Parsed, Query
from kortnet.present.parsing import parse_at
from kortnet.store.settings import remember
from kortnet.text.words import Words
from kortnet.wire.limits import MAX_IN_FLIGHT

MAX_LINE = 4096  # bytes
LAST_ANSWERS_SECONDS = 15  # how long to wait for an absent host once the input has ended


class Printer(Protocol):
    def changed(self, events: Sequence[Event], *, whole: bool) -> None: ...

    def query(self, query: Query) -> None: ...

    def sort(self, order: Sort) -> None: ...

    def sent(self, action: Action) -> None:
        """It is on its way. This is no answer."""

    def answered(self, command: Parsed | None, refused: Refused | None) -> None: ...


@dataclass
class _Line:
    command: Parsed | None = None
    settled: bool = False
    refused: Refused | None = None


class LineInterface:
    def __init__(self, session: Session, printer: Printer, words: Words) -> None:
        self._session, self._printer, self._words = session, printer, words
        self.changed = printer.changed
        self._lines: deque[_Line] = deque()
        self._progress = trio.lowlevel.ParkingLot()
        self._ending: Refused | None = None

    def pinged(self) -> None:
        """Pings are told when asked for, but the passing of time may have brought other news."""
        self._printer.changed([], whole=False)

    async def run(self) -> Refused | None:
        """Returns why it ended, unless the reason is that the input did."""
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._read_commands, nursery.cancel_scope)
            self._ending = await self._session.run(self)
            nursery.cancel_scope.cancel()
        return self._ending

    async def _read_commands(self, everything: trio.CancelScope) -> None:
        async with aclosing(_typed_lines()) as typed:
            async for text in typed:
                if text is None or text.strip():
                    await self._wait_for_answers(MAX_IN_FLIGHT - 1)
                    if self._take(text) == "quit":
                        break
        with trio.move_on_after(LAST_ANSWERS_SECONDS):
            await self._wait_for_answers(0)
        if self._lines:
            self._ending = Refused("answer_unknown")
        everything.cancel()

    async def _wait_for_answers(self, until_left: int) -> None:
        while len(self._lines) > until_left:
            await self._progress.park()

    def _take(self, text: str | None) -> Parsed | None:
        line = _Line()
        self._lines.append(line)
        try:
            if text is None:
                raise Refused("long_line")
            line.command = parse_at(self._session.mirror, text, self._words)
            if isinstance(line.command, Sort):
                self._printer.sort(line.command)
                remember(sort=line.command.by)
            if isinstance(line.command, str | Sort):
                self._settle(line, None)
            else:
                self._session.send(line.command, partial(self._settle, line))
                self._printer.sent(line.command)
        except Refused as refused:
            self._settle(line, refused)
        return line.command

    def _settle(self, settled: _Line, refused: Refused | None) -> None:
        settled.settled, settled.refused = True, refused
        while self._lines and self._lines[0].settled:
            line = self._lines.popleft()
            try:
                if isinstance(line.command, str) and line.command != "quit":
                    self._printer.query(line.command)
            except Refused as unanswerable:
                line.refused = unanswerable
            self._printer.answered(line.command, line.refused)
        self._progress.unpark()


async def _typed_lines() -> AsyncGenerator[str | None, None]:
    """Lines of standard input; None stands for one that is too long."""
    # Unbuffered, because a thread left waiting inside a buffer would hold its lock at exit.
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as source:  # noqa: ASYNC230
        rest = b""
        while data := await trio.to_thread.run_sync(source.read, 65536, abandon_on_cancel=True):
            *lines, rest = (rest + data).replace(b"\r", b"\n").split(b"\n")
            rest = rest[: MAX_LINE + 1]
            for line in lines:
                yield _decoded(line)
        yield _decoded(rest)


def _decoded(line: bytes) -> str | None:
    if len(line) > MAX_LINE:
        return None
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")
