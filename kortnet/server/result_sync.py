"""A guest's second connection, on which it evens out the league or copies a finished match."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import trio

from kortnet.engine.plaintext import folded
from kortnet.engine.refusals import Refusal, Refused
from kortnet.league import exchange
from kortnet.net.allowance import Allowances
from kortnet.net.link import Link, receive_parcels, send_parcels
from kortnet.net.pipe import LinkLost
from kortnet.room.match_files import derive_all
from kortnet.room.room import Room
from kortnet.server.arrival_order import ArrivalOrder
from kortnet.server.results import Ending, TableResults
from kortnet.store.access import key_digest
from kortnet.store.copies import packed_copy
from kortnet.table.state import Member
from kortnet.wire.framing import ProtocolError, frame
from kortnet.wire.messages import Goodbye, Sync

SYNC_SECONDS = 120
SYNCS_PER_SECOND, SYNCS_AT_ONCE = 1, 10  # for one person
SWAP_PAUSE_SECONDS = 0.02
COPIES_KEPT = 4
FAREWELL_SECONDS = 3.5  # after a match, for the guests to fetch it before the table closes

SyncJob = Callable[[], Awaitable[None]]


class SyncServer:
    def __init__(
        self, room: Room, arrivals: ArrivalOrder, results: TableResults, fingerprint: bytes
    ) -> None:
        self._room, self._arrivals, self._results = room, arrivals, results
        self._fingerprint = fingerprint
        self._allowances = Allowances(SYNCS_PER_SECOND, SYNCS_AT_ONCE)
        self._running: dict[str, trio.CancelScope] = {}
        self._copies: dict[str, bytes] = {}  # the latest, as a table's guests ask for the same
        self._copying = trio.Lock()  # apart from the book's, so that no copy waits for ratings
        self._served = trio.Event()

    def admit(self, link: Link, sync: Sync) -> SyncJob:
        """Returns the job, or raises `Refused`."""
        key, room = key_digest(sync.key), self._room.state
        ending = self._results.endings.get(sync.match or "")
        if key not in self._room.connections.keys() | (ending.witnesses if ending else set()):
            raise Refused("not_at_the_table")
        if not self._allowances.of(key).permits(trio.current_time()):
            raise Refused("too_fast")
        if ending:
            return partial(self._attend, key, partial(self._send_copy, link, ending, key))
        member = next((one for one in room.people if one.key == key), None)
        if not (member and room.league and folded(sync.league) == folded(room.league)):
            raise Refused("nothing_to_fetch")
        # A leader whose laptop belongs to a league may open it at a host that has it too.
        if not (self._room.league.is_open or member.name == room.leader):
            raise Refused("not_in_league")
        if sync.hints:
            return partial(self._attend, key, partial(self._send_hints, link, room.league))
        job = partial(self._even_out, link, room.league, member, sync.entry)
        return partial(self._attend, key, job)

    async def wait_for_copies(self) -> None:
        """A host who quits at the very end of a match must not cost the others their copies."""
        if not self._results.endings:
            return
        room, latest = self._room.state, [*self._results.endings.values()][-1]
        guests = {one.key for one in room.people if one.name != room.host}
        with trio.move_on_at(latest.time + FAREWELL_SECONDS):
            while (guests & latest.witnesses) - latest.copied_by:
                self._served = trio.Event()
                await self._served.wait()

    async def _attend(self, key: str, job: SyncJob) -> None:
        """One at a time for each person: a new one takes the place of one that has stalled."""
        if earlier := self._running.get(key):
            earlier.cancel()
        self._running[key] = scope = trio.move_on_after(SYNC_SECONDS)
        with scope, suppress(LinkLost, ProtocolError, Refused, trio.TooSlowError):
            await job()
        if self._running.get(key) is scope:
            del self._running[key]

    async def _send_hints(self, link: Link, league: str) -> None:
        hints = await self._results.at_the_book(partial(exchange.hints, league, self._fingerprint))
        await send_parcels(link, hints)
        with suppress(LinkLost):  # the guest hangs up when it has all of it
            await receive_parcels(link, 0)

    async def _lets_in(self, league: str, member: Member, entry: bytes | None) -> bool:
        room, controls, at_the_book = self._room, self._room.league, self._results.at_the_book
        has_shown = bool(entry) and await at_the_book(partial(exchange.has_any, league, entry))
        has_secrets = await at_the_book(partial(exchange.has_any, league))
        if league != room.state.league:
            return False
        is_let_in = has_shown or (
            controls.is_open and (controls.belongs(member) or not has_secrets)
        )
        with self._arrivals.interlude():
            if is_let_in and not controls.is_open:
                controls.open()
                room.refresh()
            elif not is_let_in and controls.note_asking(member):
                room.refresh()
        return is_let_in

    async def _even_out(self, link: Link, league: str, member: Member, entry: bytes | None) -> None:
        if not await self._lets_in(league, member, entry):
            link.send(frame(Goodbye(Refusal("not_in_league"))))
            return
        results = self._results
        try:
            await send_parcels(link, await results.at_the_book(partial(exchange.inventory, league)))
            for _ in range(exchange.MAX_SWAPS):
                swap = await receive_parcels(link, exchange.MAX_SWAP)
                answer = await results.at_the_book(partial(exchange.answer, league, swap))
                await send_parcels(link, answer)
                await trio.sleep(SWAP_PAUSE_SECONDS)
        finally:
            results.call()

    async def _send_copy(self, link: Link, ending: Ending, key: str) -> None:
        async with self._copying:
            copy = await self._results.in_thread(partial(self._copy_of, ending))
        await send_parcels(link, copy)
        with suppress(LinkLost):  # the guest hangs up when it has all of it
            await receive_parcels(link, 0)
        ending.copied_by.add(key)
        self._served.set()

    def _copy_of(self, ending: Ending) -> bytes:
        if (copy := self._copies.get(match := ending.result.match)) is None:
            copy = b""
            if ending.file:
                derive_all(ending.file.parent)
                copy = packed_copy(ending.file)
            self._copies = dict([*self._copies.items(), (match, copy)][-COPIES_KEPT:])
        return copy
