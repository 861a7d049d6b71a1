"""One TLS 1.3 connection that carries frames. Sending and receiving never wait.

TLS runs over memory buffers because `trio.SSLStream` would hide the arrival stamps.
"""

import hashlib
import socket
import ssl
from typing import TypeVar

import trio

from kortnet.net.pipe import READ_SIZE, LinkLost, Pipe
from kortnet.wire.framing import FrameReader, ProtocolError, frame
from kortnet.wire.limits import MAX_PARCEL
from kortnet.wire.messages import Goodbye, Message, Parcel

Expected = TypeVar("Expected", bound=Message)

STALL_SECONDS = 20  # the other side may be waiting for its disk


def client_context() -> ssl.SSLContext:
    """No authority vouches for a table: it is known by its certificate's fingerprint instead."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


class Link(Pipe):
    def __init__(self, sock: socket.socket, context: ssl.SSLContext) -> None:
        super().__init__(sock)
        hosting = context.protocol == ssl.PROTOCOL_TLS_SERVER
        self.messages = FrameReader.of_client() if hosting else FrameReader.of_host()
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=hosting)

    async def secure(self) -> None:
        """Do the TLS handshake."""
        while True:
            try:
                self._tls.do_handshake()
                return
            except ssl.SSLWantReadError:
                pass
            except ssl.SSLError as error:
                raise ProtocolError("the peer does not speak TLS 1.3") from error
            finally:
                self.write(self._outgoing.read())
            await self.readable()
            self._take_in()

    def peer_fingerprint(self) -> bytes:
        return hashlib.sha256(self._tls.getpeercert(binary_form=True) or b"").digest()

    def send(self, frames: bytes) -> None:
        """A failure is not raised here but by `receive`, so that one place deals with it."""
        if self.closed or self.broken:
            return
        try:
            self._tls.write(frames)
        except ssl.SSLError:
            self.break_off()
        else:
            self.write(self._outgoing.read())

    def receive(self) -> int | None:
        """Move what has arrived into `messages`, and return its arrival stamp if there is one."""
        stamp = self._take_in()
        try:
            # Drain TLS: a second record can wait here while the socket has nothing to read.
            while self._incoming.pending:
                if not (data := self._tls.read(READ_SIZE)):
                    self.break_off()  # an orderly close; what came before it can still be read
                    break
                self.messages.feed(data)
        except ssl.SSLWantReadError:
            pass
        except ssl.SSLError as error:
            raise LinkLost from error
        if self._outgoing.pending:
            self.write(self._outgoing.read())
        return stamp

    async def next_message(self) -> Message:
        await trio.lowlevel.checkpoint()
        while True:
            for message in self.messages:
                return message
            if not self._incoming.pending:
                await self.readable()
            self.receive()

    async def expect(self, kind: type[Expected]) -> Expected:
        message = await self.next_message()
        if isinstance(message, Goodbye):
            raise message.why.error()
        if not isinstance(message, kind):
            raise ProtocolError(f"a {kind.__name__} was expected")
        return message

    def _take_in(self) -> int | None:
        data, stamp = self.read()
        self._incoming.write(data)
        return stamp


async def send_parcels(link: Link, data: bytes) -> None:
    """For data that is too long for a frame, on a connection that carries no game."""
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
