"""The table on this machine, if there is one: opened by `host`, handed over, or inherited."""

import math
import secrets
import time
from collections.abc import Callable

import trio

from kortnet.client.joining import Ticket
from kortnet.engine.events import Event
from kortnet.engine.news import BranchKept
from kortnet.engine.refusals import Refused
from kortnet.net.address import Address
from kortnet.server.plan import Departure, Inherited, Opened, Plan
from kortnet.server.process import TableProcess
from kortnet.store.archive import write_inherited
from kortnet.succession.estate import Estate

SUCCESSION_SECONDS = 25  # how long a host whose own table has died waits for an heir's


class OwnTable:
    def __init__(self, ticket: Ticket) -> None:
        self._ticket = ticket
        self._process: TableProcess | None = None
        self._died_at = math.inf
        self.has_heirs: Callable[[], bool] = lambda: False
        ticket.table_lives, ticket.news_of_old_table = self._may_be_found, self._news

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
        return opened

    async def open(
        self, estate: Estate, term: int, *, handed_over: bool, bind: str | None
    ) -> Address:
        estate.venue.bind = bind

        def write_and_start() -> Opened:
            path = write_inherited(estate.venue, estate.document, estate.receipts)
            inherited = Inherited(self._ticket.present_name, term, handed_over)
            return self.start(Plan(resume=str(path), inherited=inherited))

        opened = await trio.to_thread.run_sync(write_and_start)
        return Address(opened.host, opened.port)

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

    def _may_be_found(self) -> bool:
        if not self.failure():
            return True
        self._died_at = min(self._died_at, time.monotonic())
        return self.has_heirs() and time.monotonic() < self._died_at + SUCCESSION_SECONDS

    def _news(self) -> list[Event]:
        """The table is on another machine now."""
        word = self.stop(on_purpose=False)
        return [BranchKept()] if isinstance(word, Departure) and word.played_on else []
