"""`kortnet host --headless`: a table with no seat and no screen, which prints a short log."""

import json
import queue
import signal
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

import msgspec
import trio

from kortnet.engine.events import Event
from kortnet.frontends.terminal.qr_cells import colours_wanted, qr_lines
from kortnet.net.address import Address
from kortnet.present.narration import narrate
from kortnet.present.phones import invitation, phone_lines
from kortnet.present.summaries import join_line
from kortnet.server.plan import Opened, Plan
from kortnet.server.server import Server, tune_process
from kortnet.text.language import terminal_has_unicode
from kortnet.text.words import Words

_LINES_WAITING = 1000


class _Log:
    """Prints from a thread, and drops lines if nobody reads them, so as never to stop the game."""

    def __init__(self, words: Words, *, as_json: bool) -> None:
        self._words, self._as_json = words, as_json
        self._lines: queue.Queue[str | None] = queue.Queue(_LINES_WAITING)
        self._printer = threading.Thread(target=self._print_lines, daemon=True)
        self._printer.start()

    def event(self, event: Event) -> None:
        fields = {"type": "event", **msgspec.to_builtins(event)}
        self._put(json.dumps(fields) if self._as_json else narrate(event, self._words))

    def opened(self, opened: Opened) -> None:
        words, addresses = self._words, opened.addresses
        if self._as_json:
            self._put(_table_json(addresses, link=opened.link, league=opened.league or None))
            return
        self._put(words("Others join with: {line}", line=join_line(addresses[0])))
        if others := addresses[1:]:
            self._put(words("Other addresses: {list}", list=", ".join(others)))
        if opened.league:
            self._put(words("The league is {league}.", league=opened.league))
        for line in phone_lines(opened.link, opened.no_phones, words):
            self._put(line)
        if opened.link and terminal_has_unicode():
            colours = sys.stdout.isatty() and colours_wanted()
            self._put("\n".join(qr_lines(invitation(opened.link).code, colours=colours)))

    def moved(self, address: Address) -> None:
        self._put(where_it_is(address, self._words, as_json=self._as_json))

    def close(self) -> None:
        self._put(None)
        self._printer.join(timeout=1)

    def _put(self, line: str | None) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(line)

    def _print_lines(self) -> None:
        # Its own file object: a thread stuck inside sys.stdout would hold up the exit.
        with (
            suppress(OSError),
            open(1, "w", 1, sys.stdout.encoding, errors="replace", closefd=False) as out,
        ):
            for line in iter(self._lines.get, None):
                print(line, file=out)


def where_it_is(address: Address, words: Words, *, as_json: bool) -> str:
    if as_json:
        return _table_json([str(address)], link=None, moved=True)
    return words("The table has moved to another laptop: {line}", line=join_line(str(address)))


def _table_json(addresses: list[str], **more: object) -> str:
    line = {"type": "table", "join": join_line(addresses[0]), "addresses": addresses}
    return json.dumps(line | more)


def run_headless(plan: Plan, words: Words, *, as_json: bool) -> None:
    log = _Log(words, as_json=as_json)
    try:
        trio.run(_serve, plan, log)
    finally:
        log.close()


async def _serve(plan: Plan, log: _Log) -> None:
    server = Server(plan, log.event)
    with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
        log.opened(server.opened)
        async with server.running():
            tune_process()
            if departure := await server.serve_until(partial(_is_interrupt, signals)):
                log.moved(departure.address)


async def _is_interrupt(signals: AsyncIterator[int]) -> bool:
    return await anext(signals) == signal.SIGINT
