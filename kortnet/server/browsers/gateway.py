"""Takes a browser from its first request to a place at the table."""

import base64
import socket
from collections.abc import Callable

import trio

from kortnet.engine.refusals import Refused
from kortnet.frontends.web.files import page_files, preferred_language
from kortnet.frontends.web.messages import PageJoin, to_page
from kortnet.games import GAMES
from kortnet.net.address import Address
from kortnet.net.allowance import Allowances
from kortnet.net.certificate import fingerprint
from kortnet.net.pipe import Pipe
from kortnet.present.explain import explain
from kortnet.room.guest_list import Rekeying
from kortnet.room.room import Room
from kortnet.server.arrival_order import ArrivalOrder
from kortnet.server.browsers.carriers import EventStream, PageCarrier, WebSocket
from kortnet.server.browsers.connection import BrowserConnection
from kortnet.server.browsers.http import LAST_ANSWER, HttpRequest, HttpSocket, names_of_machine
from kortnet.server.browsers.posts import Fallback, Posts
from kortnet.server.browsers.proof import Prover
from kortnet.server.browsers.sealing import Seals
from kortnet.server.callers import Caller
from kortnet.server.connection import Connection
from kortnet.store.venue import Venue
from kortnet.wire.framing import ProtocolError
from kortnet.wire.limits import MAX_CLIENT_FRAME

REQUESTS_PER_SECOND = 100  # from one address, after a burst of as many
_TEXT = ("Content-Type", "text/plain; charset=utf-8")
_FOR_ANY_PAGE = [_TEXT, ("Access-Control-Allow-Origin", "*")]


class Gateway:
    """Creating one is slow, so it belongs on a worker thread."""

    def __init__(
        self,
        arrivals: ArrivalOrder,
        room: Room,
        venue: Venue,
        on_failure: Callable[[Exception], None],
    ) -> None:
        self._arrivals, self._room, self._on_failure = arrivals, room, on_failure
        self._fingerprint = fingerprint(venue.identity).hex()
        self._prover = Prover(venue.identity)
        self._files = page_files(self._fingerprint)
        self._words = {code: GAMES.words(code) for code in self._files}
        self._own_names = names_of_machine(socket.gethostname())
        self._requests = Allowances(REQUESTS_PER_SECOND, REQUESTS_PER_SECOND)
        self._posts = Posts(arrivals, self._requests, lambda request: not self._refusal(request))
        for spec in GAMES.values():
            spec.load_presenter()

    async def receive(self, pipe: Pipe, caller: Caller) -> Connection | None:
        """Answers requests until one of them leads to a seat, or the connection is done with."""
        http = HttpSocket(pipe)
        left_over = None
        while True:
            request, left_over = left_over or await http.wait_for_request(), None
            await self._pace(caller.address)
            if refusal := self._refusal(request):
                http.respond(refusal[0], [_TEXT, LAST_ANSWER], refusal[1].encode())
                return None
            language = _language(request)
            files, words = self._files[language], self._words[language]
            match request.method, request.path:
                case "GET", "/ws" | "/events":
                    return await self._connect(pipe, request, caller.address)
                case "POST", "/send":
                    left_over = await self._posts.serve(http, request, caller)
                    more = left_over is not None
                case "GET", path if self._is_unsettled(path):
                    more = http.respond(503, _FOR_ANY_PAGE)
                case "GET", "/proof":
                    page, challenge = (request.query.get(name, "") for name in ("id", "challenge"))
                    here = Address(*caller.socket.getsockname()[:2])
                    proof = self._prover.answer(page, challenge, here)
                    more = http.respond(200, _FOR_ANY_PAGE, proof.encode())
                case "GET" | "HEAD", path if path in files:
                    more = http.respond(200, *files[path].answer(request.host, request.headers))
                case _:
                    text = words("There is no such page at this table.")
                    more = http.respond(404, [_TEXT], text.encode())
            await pipe.drain()
            if not more:
                return None

    async def _pace(self, address: str) -> None:
        await trio.sleep(self._requests.of(address).spend(trio.current_time()))

    def _is_unsettled(self, path: str) -> bool:
        """No page is led to a table that may yet be withdrawn, or is on its way elsewhere."""
        leads_here = path in ("/proof", f"/table/{self._fingerprint}.svg")
        return leads_here and self._room.replication.host.moving

    def _refusal(self, request: HttpRequest) -> tuple[int, str] | None:
        words = self._words[_language(request)]
        may_be_silent = request.method != "POST" and request.path != "/ws"
        if not request.is_for_this_machine(self._own_names):
            return 421, words("Use the address that the host's screen shows.")
        if request.path != "/proof" and not request.is_from_our_page(may_be_silent=may_be_silent):
            return 403, words("Only the table's own page may connect.")
        if why := self._room.views.why_no_phones():
            return 403, explain(why, words)
        return None

    async def _connect(self, pipe: Pipe, request: HttpRequest, address: str) -> Connection | None:
        link_key, name = self._room.state.link_key, request.query.get("k", "")
        keyed = request.query.get("keyed") == "1"
        try:
            seals = Seals(bytes.fromhex(name), base64.urlsafe_b64decode(link_key + "==") * keyed)
        except ValueError as error:
            raise ProtocolError("a page's key is malformed") from error
        fallback = None
        if request.path == "/ws":
            carrier: PageCarrier = WebSocket(pipe, seals, request)
        else:
            carrier = EventStream(pipe, seals)
            fallback = self._posts.expect(name, Fallback(carrier, address))
        room = self._room.state
        keys = bytes.fromhex(name) + seals.public_key
        same = self._prover.vouch_for(request.query.get("id", ""), keys)
        carrier.send(self._hello(same, has_key=keyed or not link_key))
        join = await _wait_for_join(carrier, fallback)
        connection = BrowserConnection(
            carrier, join, address, self._arrivals, self._room, self._on_failure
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


def _language(request: HttpRequest) -> str:
    return preferred_language(request.headers.get("accept-language", ""))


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
