"""Serves the laptop's own page, on a loopback port that is apart from any table's.

Its frames are sealed with a key that only the link has. A link passes through a browser's command
line, which other accounts on Linux can read, so there the caller's account is checked as well.
"""

import secrets
from contextlib import suppress
from itertools import count
from typing import Protocol

import trio

from kortnet.client.clock import fine_time
from kortnet.engine.refusals import Refusal, Refused
from kortnet.engine.table_view import TableView
from kortnet.frontends.web.display import PageDisplay
from kortnet.frontends.web.farewells import farewell
from kortnet.frontends.web.messages import PageJoin, Tap, to_page
from kortnet.frontends.web.summary import Histories
from kortnet.games import GAMES
from kortnet.league.at_table import histories_of
from kortnet.net.accounts import is_another_accounts
from kortnet.net.address import Address
from kortnet.net.listening import ANY_PORT, listen
from kortnet.net.pipe import LinkLost, Pipe
from kortnet.present.own_page import OwnPresenter
from kortnet.present.standings import all_standings
from kortnet.server.browsers.carriers import PageCarrier
from kortnet.server.browsers.http import HttpRequest, HttpSocket
from kortnet.server.browsers.site import Site, carrier_for, is_keyed, language_of
from kortnet.server.callers import Caller, Callers
from kortnet.store.access import new_link_key
from kortnet.text.language import language_named
from kortnet.text.words import Words
from kortnet.wire.framing import ProtocolError

USUAL_PORT = 28051  # a browser keeps its preferences by port
PING_SECONDS = 1
RELOAD_SECONDS = 3  # a page that is gone for longer has been closed
ANSWER_SECONDS = 2  # after which the page may tap again, though the table is silent


class Owner(Protocol):
    presenter: OwnPresenter
    name: str
    is_named: bool

    @property
    def unanswered(self) -> int: ...
    @property
    def is_at_home(self) -> bool: ...
    async def admit(self, page: PageJoin) -> None: ...
    def note_page(self, *, is_open: bool) -> None: ...


class OwnPage(Site):
    def __init__(self, owner: Owner) -> None:
        try:
            [self._listener] = listen("127.0.0.1", USUAL_PORT)
        except Refused:
            [self._listener] = listen("127.0.0.1", ANY_PORT)
        self._owner, self._key, self._id = owner, new_link_key(), secrets.token_hex(32)
        self.link = f"{Address(*self._listener.getsockname()).url}#{self._key}"
        self.has_opened = False
        super().__init__({"localhost"})
        self._callers = Callers()
        self._streams: dict[str, _Tab] = {}  # by the name that their posts give
        self._tab: _Tab | None = None  # the one that has the seat

    async def serve(self) -> None:
        with self._listener:
            async with trio.open_nursery() as nursery:
                while True:
                    await trio.lowlevel.wait_readable(self._listener)
                    with suppress(OSError):
                        sock, (address, _) = self._listener.accept()
                        nursery.start_soon(self._attend, Caller(sock, address))

    def say_goodbye(self) -> None:
        if self._tab:
            self._tab.send_away(Refusal("program_ended"), self._owner.presenter.words)

    async def _attend(self, caller: Caller) -> None:
        pipe, name, tab = Pipe(caller.socket), "", None
        try:
            with suppress(LinkLost, ProtocolError, OSError):
                if is_another_accounts(caller.socket):
                    return
                self._callers.add(caller)
                with self._callers.waiting_for(caller):
                    request = await self.connection_asked_for(HttpSocket(pipe), caller)
                    tab = request and self._greet(pipe, request)
                    if request and tab:
                        self._streams[name := request.query["k"]] = tab
                        join = await tab.wait_for_join()
                if tab and not caller.patience.cancelled_caught:
                    async with pipe.flushing():
                        await self._seat(tab, join)
        finally:
            self._streams.pop(name, None)
            pipe.close()
        if tab and tab is self._tab:
            await trio.sleep(RELOAD_SECONDS)
            self._owner.note_page(is_open=tab is not self._tab)

    async def answer(
        self, http: HttpSocket, request: HttpRequest, caller: Caller
    ) -> tuple[bool, HttpRequest | None]:
        tab = self._streams.get(request.query.get("k", ""))
        if tab and (request.method, request.path) == ("POST", "/send"):
            tab.take_posted(request.body)
            return http.respond(204), None
        return await super().answer(http, request, caller)

    def _greet(self, pipe: Pipe, request: HttpRequest) -> "_Tab | None":
        tab, owner = _Tab(carrier_for(pipe, request, self._key)), self._owner
        if not is_keyed(request):
            tab.send_away(Refusal("old_link"), GAMES.words(language_of(request)))
            return None
        self.has_opened = True
        own = {"name": owner.name, "is_named": owner.is_named, "is_at_home": owner.is_at_home}
        tab.carrier.send(to_page("hello", table=self._id, own=own))
        return tab

    async def _seat(self, tab: "_Tab", join: PageJoin) -> None:
        presenter, former = self._owner.presenter, self._tab
        words = GAMES.words(language_named(join.language) or "en")
        if join.again and former and not former.carrier.closed:
            tab.send_away(Refusal("replaced"), words)  # nobody is looking at this one
            return
        presenter.speak(words.language)
        try:
            await self._owner.admit(join)
        except Refused as refused:
            tab.send_away(Refusal.of(refused), words)
            return
        if self._tab:
            self._tab.send_away(Refusal("replaced"), words)
        self._tab = tab
        self._owner.note_page(is_open=True)
        await tab.show(self._owner)


class _Tab:
    def __init__(self, carrier: PageCarrier) -> None:
        self.carrier = carrier
        self._stirred = trio.CancelScope()

    def send_away(self, why: Refusal, words: Words) -> None:
        self.carrier.send(to_page("goodbye", code=why.code, text=farewell(why, words)))
        self.carrier.close()

    def take_posted(self, frame: bytes) -> None:
        self.carrier.take(frame)
        self._stir()

    async def wait_for_join(self) -> PageJoin:
        while not (message := next(self.carrier.messages, None)):
            await self._wait(PING_SECONDS)
        if not isinstance(message, PageJoin):
            raise ProtocolError("a join was expected")
        return message

    async def show(self, owner: Owner) -> None:
        """Until the page has gone. It takes one tap at a time, and answers each."""
        display = PageDisplay(owner.presenter, self.carrier.send, _histories)
        owner.presenter.take_cues()  # they were for a page that has gone
        owner.presenter.on_change = self._stir
        pings, ping_at, answer_by = count(1), 0.0, 0.0
        tap: int | None = None  # the one being carried out
        with suppress(LinkLost, ProtocolError):
            while True:
                now = trio.current_time()
                if owner.unanswered and now < answer_by:
                    display.update()
                else:
                    display.update(tap)
                    tap = None
                if now >= ping_at:
                    ping_at = now + PING_SECONDS
                    self.carrier.send(to_page("ping", n=next(pings), now=fine_time()))
                if tap is None and (message := next(self.carrier.messages, None)):
                    tap = message.n if isinstance(message, Tap) else None
                    answer_by = now + ANSWER_SECONDS
                    display.hear(message)
                    continue
                fresh_for = display.fresh_for()
                seconds = ping_at - now
                await self._wait(seconds if fresh_for is None else min(seconds, fresh_for))

    def _stir(self) -> None:
        self._stirred.cancel()

    async def _wait(self, seconds: float) -> None:
        """For the page, or for a change."""
        with trio.move_on_after(seconds) as self._stirred:
            await self.carrier.readable()
            self.carrier.receive()


def _histories(table: TableView) -> Histories:
    """From this laptop's own results, which include the league's."""
    with suppress(Refused):
        return histories_of(table.league, all_standings(table), (table.ledger, len(table.results)))
    return {}
