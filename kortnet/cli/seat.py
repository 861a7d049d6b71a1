"""A laptop's seat at one table, its own or another's: the one way to open, resume and join."""

import getpass
from argparse import Namespace
from contextlib import suppress
from functools import partial

import trio

from kortnet.cli.console import warn
from kortnet.cli.own_table import OwnTable
from kortnet.cli.plans import table_plan
from kortnet.cli.rejoining import table_of, where_it_went
from kortnet.client.joining import Greeting, Ticket, enter, knock
from kortnet.client.result_sync import SyncClient
from kortnet.client.session import Session
from kortnet.engine.plaintext import MAX_NAME, tidy_name
from kortnet.engine.refusals import Refused
from kortnet.net.address import Address
from kortnet.present.viewer import ViewerSetup
from kortnet.room.saved import SavedMatch
from kortnet.server.plan import Opened, Plan
from kortnet.store.keys import Keyring
from kortnet.store.settings import Settings, remember
from kortnet.store.table_names import note_name, note_rename
from kortnet.text.words import Words


class LaptopSeat:
    """First `open` or `resume` a table, or be given a greeting. Then `sit_down`."""

    session: Session

    def __init__(self, ticket: Ticket, arguments: Namespace, settings: Settings) -> None:
        self.ticket, self.own_table = ticket, OwnTable(ticket)
        self.setup = ViewerSetup(hand_order=settings.sort)
        self.opened: Opened | None = None  # if the table is this laptop's own
        self.address: Address | None = None
        self.table = b""  # its certificate's fingerprint, once that is known
        self.sync: SyncClient | None = None  # a game against bots has none
        self._arguments, self._settings = arguments, settings
        self._own_password: str | None = None

    async def open(self, plan: Plan) -> None:
        self.opened = await trio.to_thread.run_sync(self.own_table.start, plan)
        self.address, self._own_password = (
            Address(self.opened.host, self.opened.port),
            plan.password,
        )
        self.setup.solo, self.setup.lesson = plan.solo, plan.lesson

    async def resume(self, saved: SavedMatch, words: Words, *, is_named: bool, solo: bool) -> None:
        """Here, unless it has gone on at another laptop. If its file `is_named`, that will do."""
        if solo or not (address := await where_it_went(saved, is_named, words)):
            await self.open(table_plan(self._arguments, self._settings, saved, solo=solo))
        else:
            self.address, self.table = address, table_of(saved)
            self.ticket.password = self._arguments.password

    async def sit_down(self, greeting: Greeting | None = None) -> None:
        if not greeting:
            assert self.address
            greeting = await knock(self.address)
        if self.table not in (b"", greeting.table):
            greeting.link.close()
            raise Refused("join_broke_off", address=str(greeting.address))
        ticket, admission = self.ticket, await enter(greeting, self.ticket)
        ticket.password = ticket.password or self._own_password  # for coming back as a guest
        self.table, self.sync = greeting.table, None if self.setup.solo else SyncClient(ticket)
        may_host = self.sync and not self._arguments.never_host
        self.session = session = Session(
            admission, ticket, self.own_table if may_host else None, self.sync
        )
        self.own_table.has_standbys = lambda: bool(session.mirror.table.standbys)
        if self.sync:
            note_rename(self.table, ticket.name, ticket.present_name)
            note_name(self.table, ticket.present_name, chosen=bool(self._arguments.name))
            session.on_rename = partial(note_rename, self.table)


def make_ticket(arguments: Namespace, settings: Settings, words: Words) -> Ticket:
    keys = Keyring.load()
    if keys.problem:
        warn(keys.problem, words)
    if arguments.name:
        remember(name=arguments.name)
    return Ticket(arguments.name or _usual_name(settings, words), keys)


def _usual_name(settings: Settings, words: Words) -> str:
    with suppress(Refused, OSError, KeyError, ImportError):  # some accounts have no login name
        return tidy_name((settings.name or getpass.getuser())[:MAX_NAME])
    return words("Player")
