"""Finding out whether the table has gone on elsewhere. Only its own certificate can say so."""

from collections.abc import Iterable
from contextlib import suppress

import trio

from kortnet.client.joining import knock
from kortnet.engine.refusals import Refused
from kortnet.net import discovery
from kortnet.net.address import Address, is_loopback
from kortnet.server.arrival_order import ArrivalOrder
from kortnet.table.table import Table

EAGER_SECONDS = 60
_PAUSES = {True: 1.5, False: 10}  # while eager, and afterwards


async def find_table(
    table: bytes, term: int, places: Iterable[Address], *, search: bool
) -> Address | None:
    """Where that table has at least that term: at one of `places` or, with `search`, anywhere."""
    found: list[Address] = []

    async def ask(address: Address) -> None:
        with suppress(Refused):
            greeting = await knock(address)
            greeting.link.close()
            if greeting.table == table and greeting.hello.term >= term:
                found.append(address)
                nursery.cancel_scope.cancel()

    async with trio.open_nursery() as nursery:
        for address in set(places):
            nursery.start_soon(ask, address)
        for address, beacon in await discovery.search() if search else ():
            if beacon.table == table:
                nursery.start_soon(ask, address)
    return found[0] if found else None


class Rivals:
    def __init__(self, table: Table, arrivals: ArrivalOrder, fingerprint: bytes, port: int) -> None:
        self._arrivals = arrivals
        self._table, self._fingerprint, self._port = table, fingerprint, port
        self._stirred = trio.lowlevel.ParkingLot()
        table.handovers.on_opened = self._wake

    async def wait_for_successor(self) -> Address:
        """Looks only while a laptop that could hold the table is missing."""
        missed: dict[str, str] = {}
        eager_until = 0.0
        while True:
            if address := await self._check_handover():
                return address
            room, attendance = self._table.room, self._table.attendance
            here = {
                one.name for one in attendance.seating.people if attendance.absences.is_here(one)
            }
            missing = {name: host for name, host in room.laptops.items() if name not in here}
            if missing != missed:
                missed, eager_until = missing, trio.current_time() + EAGER_SECONDS
            places = [Address(host, self._port) for host in missing.values()]
            search = not all(is_loopback(place.host) for place in places)
            if places and not self._table.handovers.pending:
                with trio.move_on_after(_PAUSES[True]):
                    address = await find_table(
                        self._fingerprint, room.term + 1, places, search=search
                    )
                if address:
                    return address
            if not (self._table.handovers.pending and self._table.handovers.pending.opened_at):
                with trio.move_on_after(_PAUSES[not missing or trio.current_time() < eager_until]):
                    await self._stirred.park()

    def _wake(self) -> None:
        self._stirred.unpark()

    async def _check_handover(self) -> Address | None:
        """A firewall there may let no guest in, and then the table must stay."""
        handovers = self._table.handovers
        if not (pending := handovers.pending) or not pending.opened_at:
            return None
        address = await find_table(
            self._fingerprint, pending.term, [pending.opened_at], search=False
        )
        if handovers.pending is not pending:
            return None
        if not address:
            with self._arrivals.interlude():
                handovers.fail()
        return address
