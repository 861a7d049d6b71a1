"""One TLS 1.3 connection that carries frames. Sending and receiving never wait.

TLS runs over memory buffers because `trio.SSLStream` would hide the arrival stamps.
"""

import hashlib
import socket
import ssl
import struct
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

import trio

from kortnet.net import stamps
from kortnet.wire.framing import FrameReader, ProtocolError
from kortnet.wire.messages import Goodbye, Message

MAX_BACKLOG = 256 * 1024  # unsent bytes, past which the peer counts as gone
_READ_SIZE = 16 * 1024  # the most that a TLS record holds, so that one read empties it
_LINGER_NOT = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)

Expected = TypeVar("Expected", bound=Message)


class LinkLost(Exception):
    """The connection is closed or broken."""


def client_context() -> ssl.SSLContext:
    """No authority vouches for a table: it is known by its certificate's fingerprint instead."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


class Link:
    def __init__(self, sock: socket.socket, context: ssl.SSLContext) -> None:
        sock.setblocking(False)
        self.remote_host = ""
        with suppress(OSError):  # the peer may have reset already, which reading will show
            self.remote_host = sock.getpeername()[0]
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        hosting = context.protocol == ssl.PROTOCOL_TLS_SERVER
        self.socket = sock
        self.messages = FrameReader.of_client() if hosting else FrameReader.of_host()
        self.closed = False
        self.bytes_received = 0
        self.read_limit: int | None = None
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=hosting)
        self._backlog = bytearray()
        self._backlogged = trio.lowlevel.ParkingLot()
        self._broken = False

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
                self._write(self._outgoing.read())
            await self.readable()
            self._read()

    def peer_fingerprint(self) -> bytes:
        return hashlib.sha256(self._tls.getpeercert(binary_form=True) or b"").digest()

    def send(self, frames: bytes) -> None:
        """A failure is not raised here but by `receive`, so that one place deals with it."""
        if self.closed or self._broken:
            return
        try:
            self._tls.write(frames)
        except ssl.SSLError:
            self._break()
        else:
            self._write(self._outgoing.read())

    def receive(self) -> int | None:
        """Move what has arrived into `messages`, and return its arrival stamp if there is one."""
        stamp = self._read()
        try:
            # Drain TLS: a second record can wait here while the socket has nothing to read.
            while self._incoming.pending:
                if not (data := self._tls.read(_READ_SIZE)):
                    self._break()  # an orderly close; what came before it can still be read
                    break
                self.messages.feed(data)
        except ssl.SSLWantReadError:
            pass
        except ssl.SSLError as error:
            raise LinkLost from error
        if self._outgoing.pending:
            self._write(self._outgoing.read())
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

    async def readable(self) -> None:
        if self.closed:
            raise LinkLost
        try:
            await trio.lowlevel.wait_readable(self.socket)
        except trio.ClosedResourceError:
            raise LinkLost from None

    @asynccontextmanager
    async def flushing(self) -> AsyncIterator[None]:
        """Meanwhile, keep sending what did not fit in the socket at once."""
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._keep_flushing)
            yield
            nursery.cancel_scope.cancel()

    async def _keep_flushing(self) -> None:
        while True:
            if self.closed or not self._backlog:
                await self._backlogged.park()
                continue
            with suppress(trio.ClosedResourceError):
                await trio.lowlevel.wait_writable(self.socket)
                del self._backlog[: self._send_some(self._backlog)]

    def close(self, *, abandon: bool = False) -> None:
        """With `abandon`, bytes still under way are dropped rather than delivered late."""
        if self.closed:
            return
        self.closed = True
        trio.lowlevel.notify_closing(self.socket)
        with suppress(OSError):
            if abandon:
                self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _LINGER_NOT)
            else:
                self.socket.recv(_READ_SIZE)  # unread bytes would turn the close into a reset
        self.socket.close()

    def _read(self) -> int | None:
        try:
            data, stamp = stamps.receive(self.socket, _READ_SIZE)
        except BlockingIOError:
            data, stamp = None, None
        except OSError as error:
            raise LinkLost from error
        if data == b"" or (self._broken and self._backlog):
            raise LinkLost
        if data:
            self.bytes_received += len(data)
            if self.read_limit and self.bytes_received > self.read_limit:
                raise ProtocolError("the handshake is too long")
            self._incoming.write(data)
        return stamp

    def _write(self, data: bytes) -> None:
        if data and not self._backlog:
            data = data[self._send_some(data) :]
        if data:
            self._backlog += data
            self._backlogged.unpark()
            if len(self._backlog) > MAX_BACKLOG:
                self._break()

    def _send_some(self, data: bytes | bytearray) -> int:
        try:
            return self.socket.send(data)
        except BlockingIOError:
            return 0
        except OSError:
            self._break()
            return len(data)

    def _break(self) -> None:
        """Stop sending, and wake the reader so that it finds the link lost."""
        self._broken = True
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)
