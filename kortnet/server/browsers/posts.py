"""The way up for pages that cannot open a WebSocket."""

from collections.abc import Callable

import trio

from kortnet.net.allowance import Allowances
from kortnet.net.pipe import LinkLost
from kortnet.server.arrival_order import ArrivalOrder
from kortnet.server.browsers.carriers import EventStream
from kortnet.server.browsers.connection import BrowserConnection
from kortnet.server.browsers.http import LAST_ANSWER, HttpRequest, HttpSocket
from kortnet.server.callers import HANDSHAKE_SECONDS, Caller
from kortnet.wire.framing import ProtocolError


class Fallback:
    """A page on plain HTTP, as its posts find it."""

    def __init__(self, carrier: EventStream, address: str) -> None:
        self.carrier, self.address = carrier, address
        self.connection: BrowserConnection | None = None
        self.has_posted = trio.Event()


class Posts:
    def __init__(
        self,
        arrivals: ArrivalOrder,
        requests: Allowances,
        is_welcome: Callable[[HttpRequest], bool],
    ) -> None:
        self._arrivals, self._requests, self._is_welcome = arrivals, requests, is_welcome
        self._fallbacks: dict[str, Fallback] = {}  # by the page's key

    def expect(self, name: str, fallback: Fallback) -> Fallback:
        self._fallbacks = {
            key: one for key, one in self._fallbacks.items() if not one.carrier.closed
        }
        if name in self._fallbacks:  # a listener has seen the key, but cannot use it
            raise ProtocolError("a page's key is in use")
        self._fallbacks[name] = fallback
        return fallback

    async def serve(
        self, http: HttpSocket, first: HttpRequest, caller: Caller
    ) -> HttpRequest | None:
        """Posts are read in the table's turns, like any socket, so that their order is true.

        A browser uses the connection for whatever it asks next. Such a request is returned.
        """
        left_over = None
        serving = trio.CancelScope()  # any task's turn may read the last post

        def take(request: HttpRequest, arrived: float) -> None:
            nonlocal left_over
            caller.patience.deadline = arrived + HANDSHAKE_SECONDS
            if (request.method, request.path) != ("POST", "/send") or not self._is_welcome(request):
                left_over = request
                serving.cancel()
            elif not self._post(request, caller.address, arrived):
                http.respond(410, [LAST_ANSWER])
                serving.cancel()
            elif not http.respond(204) or http.next_request():  # a page sends one at a time
                serving.cancel()

        def read() -> None:
            if serving.cancel_called:
                return
            try:
                arrived = self._arrivals.arrival(http.receive())
                if request := http.next_request():
                    take(request, arrived)
            except (LinkLost, ProtocolError):
                serving.cancel()

        with self._arrivals.interlude():
            take(first, self._arrivals.arrival(http.latest_stamp))
        with serving:
            while not serving.cancel_called:
                await self._read_in_a_turn(http, read)
                if wait := self._requests.of(caller.address).spend(trio.current_time()):
                    await trio.sleep(wait)
        return left_over

    async def _read_in_a_turn(self, http: HttpSocket, read: Callable[[], None]) -> None:
        self._arrivals.watch(http.pipe.socket, read)
        try:
            await http.pipe.readable()
            self._arrivals.turn()
        finally:
            self._arrivals.ignore(http.pipe.socket)

    def _post(self, request: HttpRequest, address: str, arrived: float) -> bool:
        fallback = self._fallbacks.get(request.query.get("k", ""))
        if not fallback or fallback.carrier.closed or fallback.address != address:
            return False
        fallback.carrier.take(request.body)
        fallback.has_posted.set()
        if fallback.connection:
            fallback.connection.take_posted(arrived)
        return True
