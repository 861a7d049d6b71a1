"""The laptop at one table: its own, or someone else's."""

from argparse import Namespace
from functools import partial

import trio

from kortnet.cli.own_table import OwnTable
from kortnet.cli.sitting import new_session
from kortnet.client.joining import Admission, Ticket
from kortnet.client.result_sync import SyncClient
from kortnet.client.session import Session
from kortnet.engine.refusals import Refused
from kortnet.net.address import Address
from kortnet.present.presenter import Presenter
from kortnet.present.start_menu import StartMenu
from kortnet.present.viewer import ViewerSetup
from kortnet.server.plan import Plan


class Visit:
    def __init__(self, ticket: Ticket) -> None:
        self.ticket, self.own_table = ticket, OwnTable(ticket)
        self.setup = ViewerSetup(keyboard=False)
        self.address: Address | None = None  # of its own table
        self.session: Session | None = None
        self.table = b""  # its certificate's fingerprint
        self._staying, self._is_over = trio.CancelScope(), trio.Event()

    @property
    def hosts_others(self) -> bool:
        return not self.setup.solo and (not self.session or self.session.mirror.hosts)

    async def open(self, plan: Plan) -> None:
        opened = await trio.to_thread.run_sync(self.own_table.start, plan)
        self.address = Address(opened.host, opened.port)
        self.setup.solo, self.setup.lesson = plan.solo, plan.lesson

    async def stay(
        self,
        admission: Admission,
        menu: StartMenu,
        arguments: Namespace,
        task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED,
    ) -> Refused | None:
        """Returns why, if it is the table that ends it."""
        sync = None if self.setup.solo else SyncClient(self.ticket)
        self.session = new_session(admission, self.ticket, self.own_table, sync, arguments)
        self.session.on_answered, self.table = menu.refresh, admission.greeting.table
        presenter = Presenter(self.session, menu.words, self.setup, own_offers=menu.own_offers)
        menu.sit(presenter)
        task_status.started()
        try:
            with self._staying:
                why = await self.session.run(presenter)
                return self.own_table.failure() or why
            return None
        finally:
            menu.sit(None)
            self._is_over.set()

    async def leave(self, *, on_purpose: bool = True) -> None:
        """That closes its own table."""
        self._staying.cancel()
        with trio.CancelScope(shield=True):
            if self.session:
                await self._is_over.wait()
            await trio.to_thread.run_sync(partial(self.own_table.stop, on_purpose=on_purpose))
