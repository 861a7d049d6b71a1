"""Runs the errands of the laptop's own page, one at a time."""

from argparse import Namespace
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import trio

from kortnet.cli.arguments import DEFAULT_SOLO_SIZE
from kortnet.cli.browser.visit import Visit
from kortnet.cli.console import warn
from kortnet.cli.joining import facts_of
from kortnet.cli.matches import all_listings, summary
from kortnet.cli.plans import lesson_plan, table_plan
from kortnet.cli.rejoining import enter_moved, own_name_in, where_it_went
from kortnet.cli.resuming import all_unfinished, cut_short, match_to_resume, what_was_cut_short
from kortnet.cli.sitting import make_ticket
from kortnet.client.joining import Admission, Ticket, enter, join, knock
from kortnet.engine.plaintext import tidy_name
from kortnet.engine.refusals import Refusal, Refused
from kortnet.engine.screen import Errand, Offer, Question
from kortnet.frontends.web.farewells import farewell
from kortnet.frontends.web.messages import PageJoin
from kortnet.games import GAMES
from kortnet.net.address import is_loopback, parse_address
from kortnet.net.discovery import search
from kortnet.present.replay import Replay
from kortnet.present.start_menu import StartMenu, entry
from kortnet.room.saved import SavedMatch
from kortnet.server.plan import Plan
from kortnet.store.settings import Settings, load_settings, remember
from kortnet.store.table_password import keep_password
from kortnet.text.words import Words


class Laptop:
    """It is the `Owner` of the page."""

    def __init__(self, arguments: Namespace, settings: Settings, words: Words) -> None:
        self._arguments, self._is_for_solo = arguments, arguments.command == "play"
        self.menu = StartMenu(words, self._take, is_for_solo=self._is_for_solo)
        ticket = make_ticket(arguments, settings, words)
        self.name, self._keys = arguments.name or settings.name or "", ticket.keys
        self.is_named = False
        self._put, self._errands = trio.open_memory_channel[Errand](1)
        self._one_at_a_time = trio.Lock()
        self._visit: Visit | None = None
        self._waiting: Callable[[], Awaitable[None]] | None = None  # for the player's name
        self._unfinished: dict[str, SavedMatch] = {}
        self._wanted = "", Ticket("", self._keys)  # the address last tried, and as whom
        self._coach = False

    @property
    def unanswered(self) -> int:
        session = self._visit and self._visit.session
        return session.unanswered if session else 0

    async def run(self, on_ready: Callable[[], None]) -> None:
        """Until the player closes kortnet. It is ready once the first table is open, or is not."""
        async with trio.open_nursery() as self._nursery:
            try:
                await self._attempt(self._begin)
                on_ready()
                async for errand in self._errands:
                    is_last = self._is_for_solo or (self._visit and self._visit.hosts_others)
                    if errand.name == "quit" or (errand.name == "leave" and is_last):
                        break
                    await self._attempt(partial(self._carry_out, errand))
            finally:
                if self._visit:
                    await self._visit.leave()

    async def admit(self, page: PageJoin) -> None:
        """The first page names the player. Raises `Refused` if another name is needed."""
        async with self._one_at_a_time:
            if self.is_named:
                return
            self.name, self._coach = tidy_name(page.name), page.coach
            if visit := self._visit:
                visit.ticket.name, visit.ticket.watch = visit.ticket.name or self.name, page.watch
            try:
                if self._waiting:
                    await self._waiting()
            except Refused as refused:
                if refused.code == "name_taken" and visit:
                    visit.ticket.name = ""
                    raise
                self._tell(refused)
            self.is_named = True
            remember(name=self.name)

    def note_page(self, *, is_open: bool) -> None:
        if session := self._visit and self._visit.session:
            session.note_page(is_open=is_open)

    def _take(self, errand: Errand) -> None:
        if not self.menu.busy:
            with suppress(trio.WouldBlock):  # a second tap
                self._put.send_nowait(errand)

    async def _attempt(self, job: Callable[[], Awaitable[None]]) -> None:
        async with self._one_at_a_time:
            self.menu.busy = self.menu.words("One moment…")
            self.menu.refresh()
            try:
                await job()
            except Refused as refused:
                self._tell(refused)
            self.menu.busy = ""
            self.menu.refresh()

    def _tell(self, refused: Refused) -> None:
        warn(refused, self.menu.words)
        if self.menu.table:
            self.menu.report(refused)
        else:
            self.menu.news = farewell(Refusal.of(refused), self.menu.words)

    async def _begin(self) -> None:
        solo = self._is_for_solo
        if not solo and self._arguments.no_password:
            keep_password("")
        await self._look_for_unfinished()
        if self._arguments.resume:
            find = partial(match_to_resume, self._arguments, self.menu.words, solo=solo)
            saved = await trio.to_thread.run_sync(find)
            assert saved
            await self._resume(saved, is_named=self._arguments.resume is not True)
        elif "resume" not in self._unfinished:
            await self._open(self._plan(solo=solo))

    async def _carry_out(self, errand: Errand) -> None:
        match errand.name, errand.value:
            case "leave", _:
                await self._leave()
            case "host" | "play", _:
                await self._open(self._plan(solo=errand.name == "play"))
            case "lesson", game:
                remember(has_played=True)
                await self._open(lesson_plan(GAMES.named(game), self._arguments.pace))
            case "resume", file if saved := self._unfinished.get(f"resume {file}".strip()):
                await self._resume(saved, is_named=False)
            case "password", password if self._visit:
                self._visit.own_table.set_password(password)
                self._arguments.password = password or None
                await trio.to_thread.run_sync(keep_password, password)
                self.menu.confirm_password(is_set=bool(password))
            case "search", _:
                await self._offer_tables()
            case "join", address:
                await self._join(address, Ticket(self.name, self._keys))
            case "enter", password:
                await self._join(
                    self._wanted[0], Ticket(self._wanted[1].name, self._keys, password=password)
                )
            case "as", name:
                await self._join(
                    self._wanted[0],
                    Ticket(tidy_name(name), self._keys, password=self._wanted[1].password),
                )
            case "matches", _:
                await self._offer_matches()
            case "replay", file:
                self.menu.replay = await trio.to_thread.run_sync(Replay, Path(file))

    def _plan(self, saved: SavedMatch | None = None, *, solo: bool) -> Plan:
        arguments = self._arguments
        if solo and not self._is_for_solo:  # the flags were for a table with others
            size = {"players": DEFAULT_SOLO_SIZE, "bots": DEFAULT_SOLO_SIZE - 1, "phones": None}
            arguments = Namespace(**vars(arguments) | size)
        return table_plan(arguments, load_settings()[0], saved, solo=solo)

    async def _open(self, plan: Plan, name: str | None = None) -> None:
        await self._leave()
        visit = Visit(Ticket(name or self.name * self.is_named, self._keys))
        try:
            await visit.open(plan)
        except Refused as refused:
            if refused.code in ("port_busy", "cannot_listen", "bad_bind"):
                self._arguments.port = None  # as the page says, the next try takes any port
            raise
        self._visit = visit
        await self._look_for_unfinished()

        async def sit() -> None:
            assert visit.address
            admission = await join(visit.address, visit.ticket)
            visit.ticket.password = plan.password  # for coming back as a guest
            await self._sit(visit, admission)

        await self._once_named(sit)

    async def _resume(self, saved: SavedMatch, *, is_named: bool) -> None:
        name, solo = own_name_in(saved, self._keys), saved.venue.solo
        if solo or not (address := await where_it_went(saved, is_named, self.menu.words)):
            await self._open(self._plan(saved, solo=solo), name)
            return

        async def sit() -> None:
            ticket = Ticket(name or self.name, self._keys, password=self._arguments.password)
            await self._change_tables(ticket, await enter_moved(address, ticket, saved))

        await self._once_named(sit)

    async def _join(self, typed: str, ticket: Ticket) -> None:
        self._wanted, words = (typed, ticket), self.menu.words
        try:
            greeting = await knock(parse_address(typed))
            if self._visit and greeting.table == self._visit.table:
                greeting.link.close()
                raise Refused("already_here")
            await self._change_tables(ticket, await enter(greeting, ticket))
        except Refused as refused:
            text = farewell(Refusal.of(refused), words)
            if refused.code in ("password_needed", "wrong_password"):
                text = text if ticket.password else words("It has a password.")
                offer = entry("enter", words("Type the password"))
            elif refused.code in ("name_taken", "seat_needs_key"):
                offer = entry("as", words("Choose another name"))
            else:
                offer = Offer("search", words("Look again"), Errand("search"))
            self.menu.question = Question("join", text, [offer])

    async def _change_tables(self, ticket: Ticket, admission: Admission) -> None:
        """Only once the new table has let us in."""
        await self._leave()
        self._visit = Visit(ticket)
        await self._sit(self._visit, admission)

    async def _once_named(self, sit: Callable[[], Awaitable[None]]) -> None:
        """A table opens before its host has a name, so that guests need not wait."""
        self._waiting = sit
        if self.is_named:
            await sit()

    async def _sit(self, visit: Visit, admission: Admission) -> None:
        async def stay(task_status: trio.TaskStatus[None]) -> None:
            if why := await visit.stay(admission, self.menu, self._arguments, task_status):
                async with self._one_at_a_time:
                    if self._visit is visit:
                        await self._leave(on_purpose=False)
                        self._tell(why)
                        self.menu.refresh()

        visit.setup.coach, self._coach = self._coach and not visit.setup.lesson, False
        await self._nursery.start(stay)

    async def _leave(self, *, on_purpose: bool = True) -> None:
        if visit := self._visit:
            await visit.leave(on_purpose=on_purpose)
            self._visit = None
            await self._look_for_unfinished()

    async def _look_for_unfinished(self) -> None:
        found = await trio.to_thread.run_sync(all_unfinished)
        found = [one for one in found if one.venue.solo or not self._is_for_solo]
        self._unfinished = {f"resume {one.path.name}": one for one in found}
        if not self._is_for_solo and (latest := await trio.to_thread.run_sync(cut_short)):
            self._unfinished.pop(f"resume {latest.path.name}", None)
            self._unfinished = {"resume": latest} | self._unfinished
        self.menu.unfinished = {
            name: partial(what_was_cut_short, saved) for name, saved in self._unfinished.items()
        }

    async def _offer_tables(self) -> None:
        words, bind = self.menu.words, getattr(self._arguments, "bind", None)
        here = self._visit and self._visit.table
        offers = [
            Offer(f"join {one.address}", facts_of(one, words), Errand("join", str(one.address)))
            for one in ([] if bind and is_loopback(bind) else await search())
            if one.beacon.table != here
        ]
        title = words("Which table?") if offers else words("No other table was found here.")
        offers += [
            Offer("search", words("Look again"), Errand("search")),
            entry("join", words("Type its address"), words("As the host's screen shows it.")),
        ]
        self.menu.question = Question("join", title, offers)

    async def _offer_matches(self) -> None:
        words = self.menu.words
        offers = [
            Offer(f"replay {number}", summary(one, words), Errand("replay", one.file))
            for number, one in enumerate(await trio.to_thread.run_sync(all_listings))
            if one.round and (one.round > 1 or one.result != "unfinished")
        ]
        title = words("Which match?") if offers else words("There are no saved matches.")
        self.menu.question = Question("matches", title, offers)
