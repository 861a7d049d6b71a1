"""Finding a table wherever it now is. Only its own certificate can say that it is the one."""

from collections.abc import Callable, Iterable
from contextlib import suppress

import trio

from kortnet.client.joining import Greeting, knock
from kortnet.engine.refusals import Refused
from kortnet.net import discovery
from kortnet.net.address import Address
from kortnet.wire.messages import Hello

# Attempts overlap: one begun while the network was down may not resend for seconds.
RETRY_SECONDS = 0.4


async def locate(
    table: bytes,
    accepts: Callable[[Hello], bool],
    places: Callable[[], Iterable[Address]],
    *,
    search: bool,
    again: Callable[[], bool] = lambda: False,
    on_other: Callable[[Greeting], None] = lambda greeting: None,
) -> Greeting | None:
    """Tries the `places` and, with `search`, whatever answers a probe. Close the link after use."""
    found: list[Greeting] = []

    async def attempt(address: Address) -> None:
        with suppress(Refused):
            greeting = await knock(address)
            if greeting.table == table and accepts(greeting.hello) and not found:
                found.append(greeting)
                nursery.cancel_scope.cancel()
            else:
                greeting.link.close()
                on_other(greeting)

    async def probe(tried: set[Address]) -> None:
        for address, beacon in await discovery.search():
            if beacon.table == table and address not in tried:
                nursery.start_soon(attempt, address)

    async with trio.open_nursery() as nursery:
        rounds = 0
        while not rounds or again():
            await trio.sleep(RETRY_SECONDS if rounds else 0)
            for address in (addresses := set(places())):
                nursery.start_soon(attempt, address)
            if search and rounds % 2 == 0:
                nursery.start_soon(probe, addresses)
            rounds += 1
    return found[0] if found else None
