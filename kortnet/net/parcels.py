"""Data that is too long for a frame, on a connection that carries no game."""

import trio

from kortnet.net.link import Link
from kortnet.wire.framing import ProtocolError, frame
from kortnet.wire.limits import MAX_PARCEL
from kortnet.wire.messages import Parcel

STALL_SECONDS = 20  # the other side may be waiting for its disk


async def send_parcels(link: Link, data: bytes) -> None:
    for at in range(0, len(data) or 1, MAX_PARCEL):
        link.send(frame(Parcel(data[at : at + MAX_PARCEL], more=at + MAX_PARCEL < len(data))))
        with trio.fail_after(STALL_SECONDS):
            await link.drain()
            await trio.lowlevel.checkpoint()  # the game shares this loop


async def receive_parcels(link: Link, limit: int) -> bytes:
    data = bytearray()
    while True:
        with trio.fail_after(STALL_SECONDS):
            parcel = await link.expect(Parcel)
        data += parcel.data
        if len(data) > limit or (parcel.more and len(parcel.data) != MAX_PARCEL):
            raise ProtocolError("the parcels are too many, or too small")
        if not parcel.more:
            return bytes(data)
