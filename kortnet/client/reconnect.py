"""Finding one's table again after the link was lost, at its old address or a new one."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

import trio

from kortnet.client.joining import Admission, Greeting, Ticket, enter, knock
from kortnet.engine.refusals import Refused
from kortnet.net import discovery
from kortnet.net.address import Address

# Attempts overlap: one begun while the network was down may not resend for seconds.
RETRY_SECONDS = 0.4
_PASSING_TROUBLE = ("join_broke_off", "too_many_guesses", "table_moving")


class Leads(NamedTuple):
    """Where else the table may be, and the earliest term that it may have there."""

    addresses: Callable[[], Iterable[Address]]
    lowest_term: Callable[[], int]


async def come_back(
    lost: Greeting,
    ticket: Ticket,
    leads: Leads,
    *,
    search: bool,
    on_other_table: Callable[[], None],
) -> Admission:
    """Keep trying until the table lets us in, or refuses for good."""
    with_password = False  # the table is known by its certificate, and we by our seat key
    while True:
        greeting = await _reach(lost, ticket, leads, search, on_other_table)
        try:
            return await enter(greeting, ticket, again=True, with_password=with_password)
        except Refused as refused:
            if refused.code == "password_needed" and ticket.password and not with_password:
                with_password = True
            elif refused.code not in _PASSING_TROUBLE:
                raise
        await trio.sleep(RETRY_SECONDS)


async def _reach(
    lost: Greeting, ticket: Ticket, leads: Leads, search: bool, on_other_table: Callable[[], None]
) -> Greeting:
    reached: list[Greeting] = []

    async def attempt(address: Address) -> None:
        with suppress(Refused):
            greeting = await knock(address)
            is_stale = greeting.table != lost.table or greeting.hello.term < lost.hello.term
            if not (is_stale or reached or greeting.hello.term < leads.lowest_term()):
                reached.append(greeting)
                nursery.cancel_scope.cancel()
                return
            greeting.link.close()
            if is_stale and address == lost.address:
                on_other_table()

    async def look_elsewhere() -> None:
        while True:
            for address, beacon in await discovery.search():
                if beacon.table == lost.table and address != lost.address:
                    nursery.start_soon(attempt, address)
            await trio.sleep(RETRY_SECONDS)

    async with trio.open_nursery() as nursery:
        if search:
            nursery.start_soon(look_elsewhere)
        while ticket.table_lives():
            for address in {lost.address, *leads.addresses()}:
                nursery.start_soon(attempt, address)
            await trio.sleep(RETRY_SECONDS)
        nursery.cancel_scope.cancel()
    if not reached:
        raise Refused("table_stopped")
    return reached[0]
