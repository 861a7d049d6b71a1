"""A guest's share in keeping results: the table's own, its league's, and a copy of each match."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from typing import TypeVar

import trio
from msgspec.structs import replace

from kortnet.client.joining import Greeting, Ticket, knock
from kortnet.client.mirror import Mirror
from kortnet.engine.match_result import MatchResult
from kortnet.engine.refusals import Refused
from kortnet.league import exchange
from kortnet.league.book import book_stamp
from kortnet.league.journals import keep_results
from kortnet.net.link import Link, receive_parcels, send_parcels
from kortnet.net.pipe import LinkLost
from kortnet.store.copies import MAX_PACKED, keep_copy
from kortnet.wire.framing import ProtocolError, frame
from kortnet.wire.messages import LastLeague, Message, Sync

LOOK_SECONDS = 5  # also between two tries of a sync that has failed
SETTLING_SECONDS = 0.3  # the table is drawn first
FAREWELL_SECONDS = 2
MAX_RESULTS = 10_000  # from one sitting, so that no host can fill the disk

Done = TypeVar("Done")


class SyncClient:
    """The book is used only in worker threads, so that neither joining nor play waits for it."""

    def __init__(self, ticket: Ticket) -> None:
        self.problem: Refused | None = None  # with this laptop's own results
        self._ticket = ticket
        self._greeting: Greeting | None = None
        self._witnessed: dict[int, bool] = {}  # by number: whether it was at my own table
        self._known: dict[tuple[str, int, int], int] = {}  # terms, by match, time and moves
        self._filed = 0
        self._unkept: list[MatchResult] = []
        self._uncopied: list[MatchResult] = []
        self._league = self._ledger = ""
        self._compared: object = None
        self._called = trio.Event()

    def see(self, mirror: Mirror, greeting: Greeting) -> None:
        """Only matches that this laptop was there for are its own.

        Each is filed again after a move: the table has it still, whatever its old host may say.
        """
        table = mirror.table
        self._greeting, term = greeting, 0 if table.moving else table.term or greeting.hello.term
        if table.in_play:
            self._witnessed[table.match] = True
        for other in table.tables:
            if other.phase in ("playing", "round_over"):
                self._witnessed.setdefault(other.match, False)
        for result in table.results if self._filed < MAX_RESULTS else ():
            played = any(person.name == mirror.name for person in result.people)
            key, latest = (result.match, result.at, result.moved), max(result.term, term)
            if self._known.get(key, -1) < latest and (played or result.number in self._witnessed):
                self._unkept += [replace(result, term=latest)] * bool(result.people)
                was_here = played or self._witnessed[result.number]
                is_new = not (result.moved or key in self._known)
                self._uncopied += [result] * (is_new and was_here and not mirror.hosts)
                self._known[key], self._filed = latest, self._filed + 1
                self._called.set()
        if (table.league, table.ledger) != (self._league, self._ledger):
            self._league, self._ledger = table.league, table.ledger
            self._called.set()

    async def work(self, mention: Callable[[Message], None]) -> None:
        await trio.sleep(SETTLING_SECONDS)
        with suppress(Refused):
            if not self._league and (league := await _in_thread(exchange.last_league)):
                mention(LastLeague(league))
        while True:
            self._called = trio.Event()
            await self._catch_up()
            with trio.move_on_after(LOOK_SECONDS):
                await self._called.wait()

    async def finish(self) -> None:
        """Someone who leaves at the very end of a match still takes it along."""
        with trio.CancelScope(shield=True):
            await self._keep_results()
            with trio.move_on_after(FAREWELL_SECONDS):
                await self._catch_up()

    async def _catch_up(self) -> None:
        # Copies first: they alone are lost if the host quits.
        for job in (self._fetch_copies, self._keep_results, self._even_out):
            with suppress(Refused, LinkLost, ProtocolError, trio.TooSlowError):
                await job()

    async def _keep_results(self) -> None:
        if due := self._unkept.copy():
            try:
                await _in_thread(partial(keep_results, due))
            except Refused as problem:
                self.problem = problem
            else:
                self.problem = None
                del self._unkept[: len(due)]

    async def _even_out(self) -> None:
        league, theirs = self._league, self._ledger
        if not (league and theirs):
            return
        if (compared := (league, theirs, book_stamp())) == self._compared:
            return
        if await _in_thread(partial(exchange.ledger, league)) != theirs:
            async with self._sync(league=league) as link:
                inventory = await receive_parcels(link, exchange.MAX_INVENTORY)
                differences = await _in_thread(partial(exchange.Differences, league, inventory))
                while swap := await _in_thread(differences.next_swap):
                    await send_parcels(link, swap)
                    answer = await receive_parcels(link, exchange.MAX_SWAP)
                    await _in_thread(partial(exchange.answer, league, answer))
        self._compared = compared

    async def _fetch_copies(self) -> None:
        while self._uncopied:
            result, packed = self._uncopied[0], b""
            try:
                async with self._sync(match=result.match) as link:
                    packed = await receive_parcels(link, MAX_PACKED)
            except Refused as refused:
                if refused.code != "nothing_to_fetch":  # it ended on an earlier host
                    raise
            if packed:
                await _in_thread(partial(keep_copy, result.match, result.at, packed))
            self._uncopied.remove(result)

    @asynccontextmanager
    async def _sync(self, *, league: str = "", match: str | None = None) -> AsyncIterator[Link]:
        assert self._greeting
        table, ticket = self._greeting.table, self._ticket
        greeting = await knock(self._greeting.address)
        with closing(greeting.link) as link:
            if greeting.table != table:  # which must not be shown this one's seat key
                raise LinkLost
            link.send(frame(Sync(ticket.keys.seat_key(table, ticket.name), league, match)))
            yield link


async def _in_thread(job: Callable[[], Done]) -> Done:
    return await trio.to_thread.run_sync(job, abandon_on_cancel=True)
