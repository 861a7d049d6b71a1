"""Looking out for the table that this one must give way to."""

import math

import trio

from kortnet.client.locating import locate
from kortnet.net.address import Address, is_loopback
from kortnet.room.room import Room

LOOK_SECONDS = 1.5
EAGER_SECONDS = 60  # after a laptop has gone missing
SLOW_PAUSE_SECONDS = 10


async def wait_for_successor(room: Room, fingerprint: bytes, port: int) -> Address:
    """Looks only while a laptop that could hold the table is missing, or says that it does."""
    host, state = room.replication.host, room.state
    missed: list[Address] = []
    eager_until = -math.inf

    def places() -> list[Address]:
        here = {subscriber.member.name for subscriber in room.connections}
        missing = [Address(at, port) for name, at in state.laptops.items() if name not in here]
        return [*missing, host.offered_at] if host.offered_at else missing

    def is_offered() -> bool:
        return host.offered_at is not None

    while True:
        if (now_missing := places()) != missed:
            missed, eager_until = now_missing, trio.current_time() + EAGER_SECONDS
        search = not all(is_loopback(place.host) for place in missed)
        with trio.move_on_after(LOOK_SECONDS if missed else 0) as looking:
            room.on_offer = looking.cancel
            if greeting := await locate(
                fingerprint, host.is_outranked_by, places, search=search, again=is_offered
            ):
                greeting.link.close()
                return greeting.address
        room.on_offer = (offered := trio.Event()).set
        is_eager = not missed or trio.current_time() < eager_until
        with trio.move_on_after(LOOK_SECONDS if is_eager else SLOW_PAUSE_SECONDS):
            if not (is_eager and is_offered()):
                await offered.wait()
