"""HTTP requests on one connection, read without waiting and within limits."""

import ipaddress
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qsl

import h11
import trio

from kortnet.net.pipe import Pipe
from kortnet.wire.framing import ProtocolError
from kortnet.wire.limits import MAX_CLIENT_FRAME

MAX_HEAD = 16 * 1024  # other programs on the same address may have left cookies
_HOST = re.compile(r"(?:\[(?P<six>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(:[0-9]{1,5})?")
# What routers and mDNS add to a machine's name. Nobody can register a name under any of them.
_LOCAL_DOMAINS = ("local", "lan", "home", "home.arpa", "localdomain", "internal")

Headers = Sequence[tuple[str, str]]
LAST_ANSWER = ("Connection", "close")


def names_of_machine(hostname: str) -> set[str]:
    full = hostname.lower().removesuffix(".")
    short = full.partition(".")[0]
    names = {"localhost", full, short, *(f"{short}.{domain}" for domain in _LOCAL_DOMAINS)}
    # A bare name with a dot after it would be a top-level domain, which is somebody else's.
    return names | {f"{name}." for name in names if "." in name}


class HttpRequest(NamedTuple):
    method: str
    path: str
    query: dict[str, str]
    headers: dict[str, str]
    body: bytes

    @property
    def host(self) -> str:
        return self.headers.get("host", "").lower()

    def is_for_this_machine(self, own_names: Collection[str]) -> bool:
        """Any other name may be a stranger's, pointed here to get round the same-origin rule."""
        if not (found := _HOST.fullmatch(self.host)):
            return False
        with suppress(ValueError):
            return bool(ipaddress.ip_address(found["six"] or found["name"]))
        return found["name"] in own_names

    def is_from_our_page(self, *, may_be_silent: bool) -> bool:
        if (origin := self.headers.get("origin")) is None:
            return may_be_silent
        return origin.lower() == f"http://{self.host}"


class HttpSocket:
    def __init__(self, pipe: Pipe) -> None:
        self.pipe = pipe
        self._protocol = h11.Connection(h11.SERVER, max_incomplete_event_size=MAX_HEAD)
        self._head: h11.Request | None = None
        self._body = b""
        self.latest_stamp: int | None = None

    def receive(self) -> int | None:
        data, self.latest_stamp = self.pipe.read()
        if data:
            self._protocol.receive_data(data)
        return self.latest_stamp

    def next_request(self) -> HttpRequest | None:
        """One that has arrived whole. It must be answered before the next is asked for."""
        while True:
            try:
                event = self._protocol.next_event()
            except h11.RemoteProtocolError as error:
                raise ProtocolError("a request is not HTTP") from error
            if isinstance(event, h11.Request):
                self._head, self._body = event, b""
            elif isinstance(event, h11.Data):
                self._body += event.data
                if len(self._body) > MAX_CLIENT_FRAME:
                    raise ProtocolError("a request is too long")
            elif isinstance(event, h11.EndOfMessage) and self._head:
                return _request(self._head, self._body)
            else:
                return None

    async def wait_for_request(self) -> HttpRequest:
        await trio.lowlevel.checkpoint()
        while not (request := self.next_request()):
            await self.pipe.readable()
            self.receive()
        return request

    def respond(self, status: int, headers: Headers = (), body: bytes = b"") -> bool:
        """Says whether the connection may be used for another request."""
        length = [] if status == 204 else [("Content-Length", str(len(body)))]
        # Left to itself, a browser may keep an error for good, as Chromium does with a 410.
        caching = [("Cache-Control", "no-store")] if status >= 400 else []
        head_only = self._head is not None and self._head.method == b"HEAD"
        events = [
            h11.Response(status_code=status, headers=[*headers, *length, *caching]),
            h11.Data(b"" if head_only else body),
            h11.EndOfMessage(),
        ]
        self.pipe.write(b"".join(self._protocol.send(event) or b"" for event in events))
        if self._protocol.states != {h11.CLIENT: h11.DONE, h11.SERVER: h11.DONE}:
            return False
        self._protocol.start_next_cycle()
        return True


def _request(head: h11.Request, body: bytes) -> HttpRequest:
    path, _mark, query = head.target.decode("latin-1").partition("?")
    headers = {name.decode(): value.decode("latin-1") for name, value in head.headers}
    return HttpRequest(head.method.decode(), path, dict(parse_qsl(query[:256])), headers, body)
