"""What a table's port and a laptop's own have in common: the files, the checks and the keys."""

import base64
from collections.abc import Collection

from kortnet.frontends.web.files import page_files, preferred_language
from kortnet.games import GAMES
from kortnet.net.pipe import Pipe
from kortnet.server.browsers.carriers import EventStream, PageCarrier, WebSocket
from kortnet.server.browsers.http import LAST_ANSWER, HttpRequest, HttpSocket
from kortnet.server.browsers.sealing import Seals
from kortnet.server.callers import Caller
from kortnet.wire.framing import ProtocolError

TEXT = ("Content-Type", "text/plain; charset=utf-8")


class Site:
    def __init__(self, own_names: Collection[str]) -> None:
        self._files, self._own_names = page_files(), own_names

    async def connection_asked_for(self, http: HttpSocket, caller: Caller) -> HttpRequest | None:
        """Answers requests until one asks for a connection, or there will be no more."""
        left_over = None
        while True:
            request, left_over = left_over or await http.wait_for_request(), None
            await self.pace(caller)
            language = language_of(request)
            if refusal := self.refusal(request):
                http.respond(refusal[0], [TEXT, LAST_ANSWER], refusal[1].encode())
                return None
            match request.method, request.path:
                case "GET", "/ws" | "/events":
                    return request
                case "GET" | "HEAD", path if path in self._files[language]:
                    file = self._files[language][path]
                    more = http.respond(200, *file.answer(request.host, request.headers))
                case _:
                    more, left_over = await self.answer(http, request, caller)
            await http.pipe.drain()
            if not more:
                return None

    async def pace(self, caller: Caller) -> None:
        """Before each answer."""

    def refusal(self, request: HttpRequest) -> tuple[int, str] | None:
        words = GAMES.words(language_of(request))
        may_be_silent = request.method != "POST" and request.path != "/ws"
        if not request.is_for_this_machine(self._own_names):
            return 421, words("Use the address that the host's screen shows.")
        if request.path != "/proof" and not request.is_from_our_page(may_be_silent=may_be_silent):
            return 403, words("Only the table's own page may connect.")
        return None

    async def answer(
        self, http: HttpSocket, request: HttpRequest, caller: Caller
    ) -> tuple[bool, HttpRequest | None]:
        """Any other request. Returns whether more may follow, and one that is read already."""
        text = GAMES.words(language_of(request))("There is no such page at this table.")
        return http.respond(404, [TEXT], text.encode()), None


def language_of(request: HttpRequest) -> str:
    return preferred_language(request.headers.get("accept-language", ""))


def is_keyed(request: HttpRequest) -> bool:
    return request.query.get("keyed") == "1"


def carrier_for(pipe: Pipe, request: HttpRequest, link_key: str) -> PageCarrier:
    try:
        salt = base64.urlsafe_b64decode(link_key + "==") if is_keyed(request) else b""
        seals = Seals(bytes.fromhex(request.query.get("k", "")), salt)
    except ValueError as error:
        raise ProtocolError("a page's key is malformed") from error
    return WebSocket(pipe, seals, request) if request.path == "/ws" else EventStream(pipe, seals)
