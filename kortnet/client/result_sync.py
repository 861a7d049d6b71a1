"""A guest's share in keeping results: the table's own, its league's, and a copy of each match."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing, suppress
from copy import deepcopy
from functools import partial
from typing import Any, TypeVar

import trio
from msgspec.structs import replace

from kortnet.client.joining import Greeting, Ticket, knock
from kortnet.client.mirror import Mirror
from kortnet.engine.match_result import MatchResult
from kortnet.engine.plaintext import folded
from kortnet.engine.refusals import Refused
from kortnet.league import exchange
from kortnet.league.book import book_stamp
from kortnet.league.journals import keep_results, keep_strike
from kortnet.net.link import Link, receive_parcels, send_parcels
from kortnet.net.pipe import LinkLost
from kortnet.store.copies import MAX_PACKED, keep_copy
from kortnet.wire.framing import ProtocolError, frame
from kortnet.wire.messages import Sync

LOOK_SECONDS = 5  # also between two tries of a sync that has failed
SETTLING_SECONDS = 0.3  # the table is drawn first
FAREWELL_SECONDS = 2
MAX_UNCOPIED = 4  # with more to try again, the host would take it for a flood
MAX_RESULTS = 10_000  # from one sitting, so that no host can fill the disk

Done = TypeVar("Done")


class SyncClient:
    """The book is used only in worker threads, so that neither joining nor play waits for it."""

    def __init__(self, ticket: Ticket) -> None:
        self.problem: Refused | None = None  # with this laptop's own results
        self.leagues, self._ticket = ticket.leagues, ticket
        self._greeting: Greeting | None = None
        self._witnessed: dict[int, bool] = {}  # by number: whether it was at my own table
        self._known: dict[tuple[str, int, int], int] = {}  # terms, by match, time and moves
        self._filed = 0
        self._unkept: list[tuple[MatchResult, bool]] = []  # with whether I played it
        self._uncopied: list[MatchResult] = []
        self._struck: dict[str, bool] = {}  # by match, of those outside any league
        self._strikes_due: dict[str, bool] = {}
        self._league = self._ledger = ""
        self._is_withheld = False
        self._compared: object = None
        self._read_at: object = None
        self._hinted: object = None
        self._met: set[str] = set()  # the leagues that this laptop and the table both belong to
        self._entry_in_common: bytes | None = None
        self._called = trio.Event()

    def see(self, mirror: Mirror, greeting: Greeting) -> None:
        """Only matches that this laptop was there for are its own.

        Each is filed again after a move: the table has it still, whatever its old host may say.
        """
        table = mirror.table
        self._greeting, term = greeting, 0 if table.moving else table.term
        if table.in_play:
            self._witnessed[table.match] = True
        for other in table.tables:
            if other.phase in ("playing", "round_over"):
                self._witnessed.setdefault(other.match, False)
        for result in table.results if self._filed < MAX_RESULTS else ():
            played = any(person.name == mirror.name for person in result.people)
            key, latest = (result.match, result.at, result.moved), max(result.term, term)
            if self._known.get(key, -1) < latest and (played or result.number in self._witnessed):
                if result.people:
                    self._unkept.append((replace(result, term=latest), played))
                if result.people and not (result.league or mirror.hosts):
                    self._struck.setdefault(result.match, False)
                was_here = played or self._witnessed[result.number]
                is_new = not (result.moved or key in self._known)
                if is_new and was_here and not mirror.hosts:
                    self._uncopied = [*self._uncopied, result][-MAX_UNCOPIED:]
                self._known[key], self._filed = latest, self._filed + 1
                self._called.set()
        for listed in table.league_view.results:  # a league's strikes come with its exchange
            if self._struck.get(listed.match, listed.struck) != listed.struck:
                self._struck[listed.match] = self._strikes_due[listed.match] = listed.struck
                self._called.set()
        if mirror.hosts and table.ledger and not table.moving:  # the room has opened that league
            self._belong_to(table.league)
        seen = table.league, table.ledger, table.league_withheld and mirror.leads
        if seen != (self._league, self._ledger, self._is_withheld):
            self._league, self._ledger, self._is_withheld = seen
            self._called.set()

    def share(self, league: str) -> None:
        self.leagues.share(league)
        self._called.set()

    async def work(self, on_news: Callable[[], None]) -> None:
        """It calls `on_news` when it has learnt something about the `leagues`."""
        await trio.sleep(SETTLING_SECONDS)
        while True:
            self._called, before = trio.Event(), deepcopy(self.leagues)
            await self._catch_up()
            if self.leagues != before:
                on_news()
            with trio.move_on_after(LOOK_SECONDS):
                await self._called.wait()

    def read_leagues(self) -> None:
        """It waits for the disk."""
        with suppress(Refused):
            if (stamp := book_stamp()) != self._read_at:
                self.leagues.names, self.leagues.last = exchange.own_leagues()
                self._read_at = stamp

    async def finish(self) -> None:
        """Someone who leaves at the very end of a match still takes it along."""
        with trio.CancelScope(shield=True):
            with trio.move_on_after(FAREWELL_SECONDS if self._unkept else 0):
                await _trying(self._recognise)
            await self._keep_results()
            with trio.move_on_after(FAREWELL_SECONDS):
                await self._catch_up()

    async def _catch_up(self) -> None:
        # Copies first: they alone are lost if the host quits.
        jobs = self._recognise, self._keep_results, self._keep_strikes, self._even_out
        for job in (self._fetch_copies, *jobs):
            await _trying(job)

    async def _recognise(self) -> None:
        """Every laptop asks for hints, so that asking says nothing about its leagues."""
        await _in_thread(self.read_leagues)
        league, hinted = self._league, (self._league, self._ledger, self._is_withheld)
        if not (self._ledger or self._is_withheld) or hinted == self._hinted:
            return
        assert self._greeting
        async with self._sync(league=league, hints=True) as link:
            hints = await receive_parcels(link, exchange.MAX_INVENTORY)
        find = partial(exchange.entry_in_common, league, self._greeting.table, hints)
        self._entry_in_common, self._hinted = await _in_thread(find), hinted
        if self._entry_in_common:
            self._belong_to(league)
        self.leagues.strange = league if self.leagues.has(league) else ""

    async def _keep_results(self) -> None:
        if due := self._unkept.copy():
            try:
                await _in_thread(self.read_leagues)
                await _in_thread(partial(keep_results, [self._as_mine(*one) for one in due]))
            except Refused as problem:
                self.problem = problem
            else:
                self.problem = None
                del self._unkept[: len(due)]

    async def _keep_strikes(self) -> None:
        due, self._strikes_due = self._strikes_due, {}
        for match, on in due.items():
            await _trying(partial(_in_thread, partial(keep_strike, match, on=on)))

    def _belong_to(self, league: str) -> None:
        self._met.add(folded(league))
        self.leagues.share(league)

    def _as_mine(self, result: MatchResult, played: bool) -> MatchResult:
        """An entry makes a member: of me if I only watched, and of a stranger's table."""
        leagues = self.leagues
        if played and result.league and not leagues.has(result.league):
            leagues.share(result.league)
        belongs = leagues.shares(result.league) if played else folded(result.league) in self._met
        return result if belongs else replace(result, league="")

    async def _even_out(self) -> None:
        league, theirs = self._league, self._ledger
        if not (league and self.leagues.shares(league) and (theirs or self._is_withheld)):
            return
        if (compared := (league, theirs, book_stamp())) == self._compared:
            return
        if await _in_thread(partial(exchange.ledger, league)) != theirs:
            async with self._sync(league=league, entry=self._entry_in_common) as link:
                inventory = await receive_parcels(link, exchange.MAX_INVENTORY)
                differences = await _in_thread(partial(exchange.Differences, league, inventory))
                while swap := await _in_thread(differences.next_swap):
                    await send_parcels(link, swap)
                    answer = await receive_parcels(link, exchange.MAX_SWAP)
                    await _in_thread(partial(exchange.answer, league, answer))
        self._compared = compared

    async def _fetch_copies(self) -> None:
        """One that fails is tried again later, and holds up no other."""
        for result in self._uncopied:
            await _trying(partial(self._fetch_copy, result))

    async def _fetch_copy(self, result: MatchResult) -> None:
        packed = b""
        try:
            async with self._sync(match=result.match) as link:
                packed = await receive_parcels(link, MAX_PACKED)
        except Refused as refused:
            if refused.code != "nothing_to_fetch":  # it ended on an earlier host
                raise
        self._uncopied = [one for one in self._uncopied if one is not result]
        if packed:
            await _in_thread(partial(keep_copy, result.match, result.at, packed))

    @asynccontextmanager
    async def _sync(self, **wanted: Any) -> AsyncIterator[Link]:
        assert self._greeting
        table, ticket = self._greeting.table, self._ticket
        greeting = await knock(self._greeting.address)
        with closing(greeting.link) as link:
            if greeting.table != table:  # which must not be shown this one's seat key
                raise LinkLost
            link.send(frame(Sync(ticket.keys.seat_key(table, ticket.name), **wanted)))
            yield link


async def _trying(job: Callable[[], Awaitable[None]]) -> None:
    with suppress(Refused, LinkLost, ProtocolError, trio.TooSlowError):
        await job()


async def _in_thread(job: Callable[[], Done]) -> Done:
    return await trio.to_thread.run_sync(job, abandon_on_cancel=True)
