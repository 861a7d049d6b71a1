"""The table on this machine, if there is one: opened by `host`, handed over, or inherited."""

import math
import secrets
import time
from collections.abc import Callable
from pathlib import Path

import trio

from kortnet.client.joining import Greeting, Ticket
from kortnet.engine.events import Event
from kortnet.engine.news import BranchKept
from kortnet.engine.refusals import Refused
from kortnet.failover.standby import Open
from kortnet.net.address import Address
from kortnet.room.salvage import latest_copy, write_inherited
from kortnet.server.plan import Departure, Inherited, Opened, Plan
from kortnet.server.process import TableProcess
from kortnet.store.files import discard
from kortnet.store.table_copy import TableCopy

TAKEOVER_SECONDS = 25  # how long a host whose own table has died waits for a standby's


class OwnTable:
    def __init__(self, ticket: Ticket) -> None:
        self._ticket = ticket
        self._process: TableProcess | None = None
        self._inherited: Path | None = None
        self._port, self._died_at = 0, math.inf
        self.has_standbys: Callable[[], bool] = lambda: False
        ticket.table_lives, ticket.news_of_old_table = self._may_be_found, self._news
        ticket.own_addresses = self._addresses

    def start(self, plan: Plan) -> Opened:
        self.stop(on_purpose=False)
        plan.owner_token = secrets.token_bytes(16)
        self._process = TableProcess(plan)
        try:
            opened = self._process.wait_until_open()
        except Refused:
            self.stop(on_purpose=False)
            raise
        self._ticket.owner_token, self._died_at = plan.owner_token, math.inf
        self._port = opened.port
        return opened

    async def open(self, order: Open, at: Greeting, bind: str | None) -> Address:
        opened = await trio.to_thread.run_sync(self._open, order, at, bind)
        return Address(opened.host, opened.port)

    def abandon(self, keep_file: bool) -> None:
        """The table here never became the table. Its guests are not sent home, and look again."""
        if self._process:
            self._process.kill()
        self.stop(on_purpose=False)
        if self._inherited and not keep_file:
            discard(self._inherited)

    def set_password(self, password: str) -> None:
        if self._process:
            self._process.set_password(password)
            self._ticket.password = password or None

    def wait(self) -> None:
        """Until the table here has ended by itself."""
        if self._process:
            self._process.wait()

    def failure(self) -> Refused | None:
        """Why the table here has stopped, unless it runs or has moved."""
        if not self._process or self._process.is_running():
            return None
        word = self._process.stop(on_purpose=False)
        return word if isinstance(word, Refused) else None

    def stop(self, *, on_purpose: bool) -> Departure | Refused | None:
        process, self._process, self._ticket.owner_token = self._process, None, None
        return process.stop(on_purpose=on_purpose) if process else None

    def _open(self, order: Open, at: Greeting, bind: str | None) -> Opened:
        host = self._ticket.present_name
        if not order.records:
            from kortnet.net.certificate import fingerprint  # joining needs no cryptography

            self._inherited = None
            saved = latest_copy(lambda access: fingerprint(access.identity) == at.table, order.term)
            return self.start(Plan(resume=str(saved), host=host, bind=bind))
        copy = TableCopy.unpacked(*order.records)
        copy.access.bind = bind
        self._inherited = path = write_inherited(copy)
        inherited = Inherited(
            at.address.host, order.term, order.votes, [*self._ticket.leagues.shared]
        )
        try:
            return self.start(Plan(resume=str(path), host=host, inherited=inherited))
        except Refused:
            discard(path)
            raise

    def _addresses(self) -> list[Address]:
        """A table whose bound address has gone is still on loopback."""
        return [Address("127.0.0.1", self._port)] if self._process else []

    def _may_be_found(self) -> bool:
        if not self.failure():
            return True
        self._died_at = min(self._died_at, time.monotonic())
        return self.has_standbys() and time.monotonic() < self._died_at + TAKEOVER_SECONDS

    def _news(self) -> list[Event]:
        """The table is on another machine now."""
        word = self.stop(on_purpose=False)
        return [BranchKept()] if isinstance(word, Departure) and word.played_on else []
