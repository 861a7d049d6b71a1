"""The two ways that a page's sealed frames travel: a WebSocket, or plain HTTP."""

import base64
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator

from wsproto import ConnectionType, WSConnection
from wsproto import events as ws
from wsproto.connection import ConnectionState
from wsproto.frame_protocol import CloseReason
from wsproto.utilities import RemoteProtocolError

from kortnet.frontends.web.messages import read_from_page
from kortnet.net.pipe import Pipe
from kortnet.server.browsers.http import HttpRequest
from kortnet.server.browsers.sealing import Seals
from kortnet.wire.framing import ProtocolError
from kortnet.wire.limits import MAX_CLIENT_FRAME, MAX_IN_FLIGHT
from kortnet.wire.messages import Message

MAX_UNREAD = 2 * MAX_IN_FLIGHT  # frames; a page that keeps to the protocol stays far below it


class PageCarrier(ABC):
    def __init__(self, pipe: Pipe, seals: Seals) -> None:
        self.pipe, self.socket, self.readable = pipe, pipe.socket, pipe.readable
        self._seals, self.both_keys = seals, seals.both_keys
        self._frames: deque[bytes] = deque()
        self._write(seals.public_key)

    @property
    def closed(self) -> bool:
        return self.pipe.closed

    @property
    def bytes_received(self) -> int:
        return self.pipe.bytes_received

    @property
    def messages(self) -> Iterator[Message]:
        while self._frames:
            if message := read_from_page(self._seals.up.unseal(self._frames.popleft())):
                yield message

    def take(self, sealed: bytes) -> None:
        if len(self._frames) == MAX_UNREAD:
            raise ProtocolError("a page sends too much at once")
        self._frames.append(sealed)

    def send(self, plain: bytes) -> None:
        if not self.closed:
            self._write(self._seals.down.seal(plain))

    def close(self) -> None:
        self.pipe.close()

    @abstractmethod
    def receive(self) -> int | None: ...

    @abstractmethod
    def _write(self, frame: bytes) -> None: ...


class WebSocket(PageCarrier):
    def __init__(self, pipe: Pipe, seals: Seals, request: HttpRequest) -> None:
        self._protocol, self._partial = WSConnection(ConnectionType.SERVER), b""
        headers = [
            (name.encode(), value.encode("latin-1")) for name, value in request.headers.items()
        ]
        try:
            self._protocol.initiate_upgrade_connection(headers, request.path)
        except (RemoteProtocolError, ValueError) as error:
            raise ProtocolError("a request is not for a WebSocket") from error
        list(self._protocol.events())
        pipe.write(self._protocol.send(ws.AcceptConnection()))
        super().__init__(pipe, seals)

    def receive(self) -> int | None:
        data, stamp = self.pipe.read()
        if self._protocol.state is not ConnectionState.OPEN:
            return stamp  # nothing counts after a Close
        self._protocol.receive_data(data)
        for event in self._protocol.events():
            if isinstance(event, ws.BytesMessage):
                self._partial += event.data
                if len(self._partial) > MAX_CLIENT_FRAME:
                    raise ProtocolError("a frame is too long")
                if event.message_finished:
                    self.take(self._partial)
                    self._partial = b""
            elif isinstance(event, ws.Ping):
                self._emit(event.response())
            elif not isinstance(event, ws.Pong):
                no_text = ws.CloseConnection(CloseReason.UNSUPPORTED_DATA)
                self._emit(event.response() if isinstance(event, ws.CloseConnection) else no_text)
                self.pipe.break_off()  # what came before it is still read
                break
        return stamp

    def close(self) -> None:
        self._emit(ws.CloseConnection(CloseReason.NORMAL_CLOSURE))
        super().close()

    def _write(self, frame: bytes) -> None:
        """Framed here, since wsproto takes longer over the header than sealing does over it all."""
        if not (self.pipe.broken or self.closed):
            self.pipe.write(_binary_header(len(frame)) + frame)

    def _emit(self, event: ws.Event) -> None:
        if not (self.pipe.broken or self.closed):
            self.pipe.write(self._protocol.send(event))


class EventStream(PageCarrier):
    """Its own socket only carries frames down. Those that come up are handed to `take`."""

    def __init__(self, pipe: Pipe, seals: Seals) -> None:
        pipe.write(
            b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nCache-Control: no-store\r\n"
            b"Connection: close\r\n\r\n"
        )
        super().__init__(pipe, seals)

    def receive(self) -> int | None:
        data, stamp = self.pipe.read()
        if data:
            raise ProtocolError("an event stream was spoken to")
        return stamp

    def _write(self, frame: bytes) -> None:
        self.pipe.write(b"data: %s\n\n" % base64.b64encode(frame))


def _binary_header(size: int) -> bytes:
    """Of a whole, unmasked binary message (RFC 6455, section 5.2)."""
    if size < 126:
        return b"\x82" + size.to_bytes(1)
    return b"\x82\x7e" + size.to_bytes(2) if size < 2**16 else b"\x82\x7f" + size.to_bytes(8)
