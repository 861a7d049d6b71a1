"""Takes a browser from its first request to a place at the table."""

import socket
from collections.abc import Callable

import trio

from kortnet.engine.refusals import Refused
from kortnet.frontends.web.messages import PageJoin, to_page
from kortnet.frontends.web.seat import PageSeat
from kortnet.games import GAMES
from kortnet.net.address import Address
from kortnet.net.allowance import Allowances
from kortnet.net.certificate import fingerprint
from kortnet.net.pipe import Pipe
from kortnet.present.explain import explain
from kortnet.room.guest_list import Rekeying
from kortnet.room.room import Room
from kortnet.server.arrival_order import ArrivalOrder
from kortnet.server.browsers.carriers import EventStream, PageCarrier
from kortnet.server.browsers.connection import BrowserConnection
from kortnet.server.browsers.http import HttpRequest, HttpSocket, names_of_machine
from kortnet.server.browsers.posts import Fallback, Posts
from kortnet.server.browsers.proof import Prover
from kortnet.server.browsers.site import TEXT, Site, carrier_for, is_keyed, language_of
from kortnet.server.callers import Caller
from kortnet.server.connection import Connection
from kortnet.store.access import Access
from kortnet.wire.framing import ProtocolError
from kortnet.wire.limits import MAX_CLIENT_FRAME

REQUESTS_PER_SECOND = 100  # from one address, after a burst of as many
_FOR_ANY_PAGE = [TEXT, ("Access-Control-Allow-Origin", "*")]


class Gateway(Site):
    """Creating one is slow, so it belongs on a worker thread."""

    def __init__(
        self,
        arrivals: ArrivalOrder,
        room: Room,
        access: Access,
        on_failure: Callable[[Exception], None],
    ) -> None:
        self._arrivals, self._room, self._on_failure = arrivals, room, on_failure
        self._fingerprint = fingerprint(access.identity).hex()
        self._prover = Prover(access.identity)
        super().__init__(names_of_machine(socket.gethostname()))
        self._seats: dict[str, PageSeat] = {}  # by name: the latest, for a page that is reloaded
        self._requests = Allowances(REQUESTS_PER_SECOND, REQUESTS_PER_SECOND)
        self._posts = Posts(arrivals, self._requests, lambda request: not self.refusal(request))
        for spec in GAMES.values():
            spec.load_presenter()

    async def receive(self, pipe: Pipe, caller: Caller) -> Connection | None:
        request = await self.connection_asked_for(HttpSocket(pipe), caller)
        return await self._connect(pipe, request, caller.address) if request else None

    async def pace(self, caller: Caller) -> None:
        await trio.sleep(self._requests.of(caller.address).spend(trio.current_time()))

    def refusal(self, request: HttpRequest) -> tuple[int, str] | None:
        if refused := super().refusal(request):
            return refused
        why = self._room.views.why_no_phones()
        return (403, explain(why, GAMES.words(language_of(request)))) if why else None

    async def answer(
        self, http: HttpSocket, request: HttpRequest, caller: Caller
    ) -> tuple[bool, HttpRequest | None]:
        match request.method, request.path:
            case "POST", "/send":
                left_over = await self._posts.serve(http, request, caller)
                return left_over is not None, left_over
            case "GET", "/proof" if self._room.replication.host.moving:  # it may yet be withdrawn
                return http.respond(503, _FOR_ANY_PAGE), None
            case "GET", "/proof":
                page, challenge = (request.query.get(name, "") for name in ("id", "challenge"))
                here = Address(*caller.socket.getsockname()[:2])
                proof = self._prover.answer(page, challenge, here)
                return http.respond(200, _FOR_ANY_PAGE, proof.encode()), None
        return await super().answer(http, request, caller)

    async def _connect(self, pipe: Pipe, request: HttpRequest, address: str) -> Connection | None:
        room, keyed, fallback = self._room.state, is_keyed(request), None
        carrier = carrier_for(pipe, request, link_key := room.link_key)
        if isinstance(carrier, EventStream):
            fallback = self._posts.expect(request.query["k"], Fallback(carrier, address))
        same = self._prover.vouch_for(request.query.get("id", ""), carrier.both_keys)
        carrier.send(self._hello(same, has_key=keyed or not link_key))
        join = await _wait_for_join(carrier, fallback)
        connection = BrowserConnection(
            carrier,
            join,
            address,
            self._arrivals,
            self._room,
            self._on_failure,
            self._seats.get(join.name),
        )
        knows_password = not link_key or (keyed and link_key == room.link_key)
        try:
            rekeying = self._rekey(join)
            connection.enter(
                join.on_the_wire(), owner=False, knows_password=knows_password, rekeying=rekeying
            )
        except Refused as refused:
            connection.close(refused)
            return None
        if fallback:
            fallback.connection = connection
        self._seats = {name: seat for name, seat in self._seats.items() if room.person(name)}
        self._seats[join.name] = connection.seat
        return connection

    def _hello(self, same: str, *, has_key: bool) -> bytes:
        """A page that only says that it has the key cannot open this."""
        room, league = self._room.state, {}
        if room.league and has_key and not room.locked:
            league = {"league": room.league, "names": self._room.league.at(1).view.unseated}
        chosen = room.tables[0].game
        game, proof = chosen and GAMES[chosen].title, self._prover.issue()
        return to_page(
            "hello",
            table=self._fingerprint,
            host=room.leader,
            game=game,
            proof=proof,
            same=same,
            **league,
        )

    def _rekey(self, join: PageJoin) -> Rekeying | None:
        """Makes it a join with the browser's next key, if that is to replace the member's."""
        if not join.next:
            return None
        rekeying = self._room.guests.rekeying(join.name, join.key, join.next, join.former)
        if rekeying.member:
            join.key = join.account = join.next[0]
        return rekeying


async def _wait_for_join(carrier: PageCarrier, fallback: Fallback | None) -> PageJoin:
    carrier.pipe.read_limit = carrier.bytes_received + 2 * MAX_CLIENT_FRAME
    if fallback:
        await fallback.has_posted.wait()
    while not (message := next(carrier.messages, None)):
        await carrier.readable()
        carrier.receive()
    if not isinstance(message, PageJoin):
        raise ProtocolError("a join was expected")
    carrier.pipe.read_limit = None
    return message
