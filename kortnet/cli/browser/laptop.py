"""Runs the jobs of the laptop's own page, one at a time."""

from argparse import Namespace
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import trio

from kortnet.cli.console import warn
from kortnet.cli.joining import facts_of
from kortnet.cli.matches import Listing, all_listings, listings_of, outcome_of
from kortnet.cli.plans import lesson_plan, table_plan
from kortnet.cli.rejoining import own_name_in
from kortnet.cli.resuming import all_unfinished, cut_short, match_to_resume
from kortnet.cli.seat import LaptopSeat, make_ticket
from kortnet.client.joining import Ticket, knock
from kortnet.client.session import Session
from kortnet.engine.actions import Rename
from kortnet.engine.plaintext import tidy_name
from kortnet.engine.refusals import Refusal, Refused
from kortnet.engine.screen import LaptopJob, Offer, Question
from kortnet.frontends.web.farewells import farewell
from kortnet.frontends.web.messages import PageJoin
from kortnet.games import GAMES
from kortnet.net.address import is_loopback, parse_address
from kortnet.net.discovery import search
from kortnet.present.own_page import OwnPresenter, SavedCard, entry
from kortnet.present.presenter import Presenter
from kortnet.present.saved_replay import Replay, ReplayPresenter
from kortnet.present.viewer import Viewer, ViewerSetup
from kortnet.room.saved import SavedMatch
from kortnet.server.plan import Plan
from kortnet.store.settings import Settings, load_settings, remember
from kortnet.store.table_password import keep_password
from kortnet.text.words import N_, Words


class Laptop:
    """It is the `Owner` of the page."""

    def __init__(self, arguments: Namespace, settings: Settings, words: Words) -> None:
        self._arguments, self._is_for_solo = arguments, arguments.command == "play"
        self.presenter = OwnPresenter(words, self._take, is_for_solo=self._is_for_solo)
        self._keys = make_ticket(arguments, settings, words).keys
        self.name, self.is_named = arguments.name or settings.name or "", False
        self._put, self._jobs = trio.open_memory_channel[LaptopJob](1)
        self._one_at_a_time = trio.Lock()
        self._seat: LaptopSeat | None = None
        self._staying, self._has_left = trio.CancelScope(), trio.Event()
        self._unfinished: dict[str, SavedMatch] = {}  # by file
        self._wanted = "", Ticket("", self._keys)  # the address last tried, and as whom
        self._page: PageJoin | None = None  # the first, which has the player's wishes

    @property
    def unanswered(self) -> int:
        return self._seat.session.unanswered if self._seat and self.presenter.at_table else 0

    @property
    def is_at_home(self) -> bool:
        return self.presenter.begins_at_home or not self._seat

    async def run(self, on_ready: Callable[[], None]) -> None:
        """Until the player closes kortnet. It is ready once the first table is open, or is not."""
        async with trio.open_nursery() as self._nursery:
            try:
                await self._attempt(self._begin)
                on_ready()
                async for job in self._jobs:
                    if job.name == "quit" or (job.name == "leave" and self._is_last_table()):
                        break
                    await self._attempt(partial(self._carry_out, job))
            finally:
                with trio.CancelScope(shield=True):
                    await self._leave()

    async def admit(self, page: PageJoin) -> None:
        """The first page names the player. Raises `Refused` if another name is needed."""
        async with self._one_at_a_time:
            if self.is_named:
                return
            self.name, self._page = tidy_name(page.name), page
            try:
                if seat := self._seat:
                    seat.ticket.name, seat.ticket.watch = seat.ticket.name or self.name, page.watch
                    await self._sit_down(seat)
            except Refused as refused:
                if refused.code == "name_taken" and seat:
                    seat.ticket.name = ""
                    raise
                self._tell(refused)
            self.is_named = True
            remember(name=self.name)

    def note_page(self, *, is_open: bool) -> None:
        if self._seat and self.presenter.at_table:
            self._seat.session.note_page(is_open=is_open)

    def _is_last_table(self) -> bool:
        """Closing the table that kortnet was started for ends kortnet."""
        viewer = self.presenter.at_table.viewer if self.presenter.at_table else None
        return self._is_for_solo or bool(viewer and viewer.mirror.hosts and not viewer.setup.solo)

    def _take(self, job: LaptopJob) -> None:
        if not self.presenter.is_busy:
            with suppress(trio.WouldBlock):  # a second tap
                self._put.send_nowait(job)

    async def _attempt(self, job: Callable[[], Awaitable[None]]) -> None:
        async with self._one_at_a_time:
            self.presenter.is_busy = True
            self.presenter.refresh()
            try:
                await job()
            except Refused as refused:
                if refused.code in ("port_busy", "cannot_listen", "bad_bind"):
                    self._arguments.port = None  # as the page says, the next try takes any port
                self._tell(refused)
            self.presenter.is_busy = False
            self.presenter.refresh()

    def _tell(self, refused: Refused) -> None:
        warn(refused, self.presenter.words)
        self.presenter.tell(farewell(Refusal.of(refused), self.presenter.words), "warning")

    async def _begin(self) -> None:
        arguments, solo = self._arguments, self._is_for_solo
        if not solo and arguments.no_password:
            keep_password("")
        await self._look_for_unfinished()
        if arguments.resume:
            find = partial(match_to_resume, arguments, self.presenter.words, solo=solo)
            saved = await trio.to_thread.run_sync(find)
            assert saved
            await self._resume(saved, is_named=arguments.resume is not True)
        elif solo or not await trio.to_thread.run_sync(cut_short):
            await self._open(table_plan(arguments, load_settings()[0], None, solo=solo))
            self.presenter.begins_at_home = not (solo or arguments.game or arguments.preset)

    async def _carry_out(self, job: LaptopJob) -> None:
        presenter, words, (address, ticket) = self.presenter, self.presenter.words, self._wanted
        match job.name:
            case "leave":
                last_word = self._seat.setup.last_word if self._seat else ""
                await self._leave()
                presenter.news = last_word
            case "host" | "play":
                solo = job.name == "play"
                await self._open(table_plan(self._arguments, load_settings()[0], None, solo=solo))
            case "lesson":
                remember(has_played=True)
                await self._open(lesson_plan(GAMES.named(job.value), self._arguments.pace))
            case "resume" if job.value in self._unfinished:
                await self._resume(self._unfinished[job.value], is_named=False)
            case "password" if self._seat:
                self._seat.own_table.set_password(job.value)
                self._arguments.password = job.value or None
                await trio.to_thread.run_sync(keep_password, job.value)
                presenter.tell(
                    words("The password is set.") if job.value else words("The password is gone.")
                )
            case "search":
                await self._offer_tables()
            case "join":
                await self._join(job.value, Ticket(self.name, self._keys))
            case "enter":
                await self._join(address, Ticket(ticket.name, self._keys, password=job.value))
            case "as":
                await self._join(
                    address, Ticket(tidy_name(job.value), self._keys, password=ticket.password)
                )
            case "matches":
                listings = await trio.to_thread.run_sync(all_listings)
                presenter.history = [self._card(one) for one in listings if self._is_of_use(one)]
            case "replay":
                replay = await trio.to_thread.run_sync(Replay, Path(job.value))
                presenter.replay = ReplayPresenter(replay, words)

    def _new_seat(self, ticket: Ticket) -> LaptopSeat:
        return LaptopSeat(ticket, self._arguments, load_settings()[0])

    async def _open(self, plan: Plan) -> None:
        await self._leave()
        seat = self._new_seat(Ticket(self.name if self.is_named else "", self._keys))
        await seat.open(plan)
        await self._once_named(seat)

    async def _resume(self, saved: SavedMatch, *, is_named: bool) -> None:
        await self._leave()
        name = own_name_in(saved, self._keys) or (self.name if self.is_named else "")
        seat = self._new_seat(Ticket(name, self._keys))
        await seat.resume(saved, self.presenter.words, is_named=is_named, solo=saved.access.solo)
        await self._once_named(seat)

    async def _once_named(self, seat: LaptopSeat) -> None:
        """A table opens before its host has a name, so that guests need not wait."""
        self._seat = seat
        await self._look_for_unfinished()
        if self.is_named:
            await self._sit_down(seat)

    async def _join(self, typed: str, ticket: Ticket) -> None:
        self._wanted, words, seat = (typed, ticket), self.presenter.words, self._new_seat(ticket)
        try:
            greeting = await knock(parse_address(typed))
            if self._seat and greeting.table == self._seat.table:
                greeting.link.close()
                raise Refused("already_here")
            await seat.sit_down(greeting)
        except Refused as refused:
            text = farewell(Refusal.of(refused), words)
            if refused.code in ("password_needed", "wrong_password"):
                text = text if ticket.password else words("It has a password.")
                offers = [entry(LaptopJob("enter"), words("Type the password"))]
            elif refused.code in ("name_taken", "seat_needs_key"):
                offers = [entry(LaptopJob("as"), words("Choose another name"))]
            else:
                offers = self._ways_to_look(LaptopJob("join", typed, sure=True))
            self.presenter.question = Question("join", text, offers)
            return
        await self._leave()  # only once the new table has let us in
        self._seat = seat
        await self._nursery.start(self._stay, seat)

    async def _sit_down(self, seat: LaptopSeat) -> None:
        await seat.sit_down()
        await self._nursery.start(self._stay, seat)
        if seat.session.mirror.name != self.name and self.presenter.at_table:
            self._rename(seat.session, self.presenter.at_table.viewer)

    def _rename(self, session: Session, viewer: Viewer) -> None:
        """A resumed table has the name from last time."""
        if viewer.may(Rename(self.name)):
            viewer.send(Rename(self.name))
        else:
            text = N_("You are {who} in this match. You can change your name when it is over.")
            viewer.tell_me(viewer.words(text, who=session.mirror.name))

    async def _stay(self, seat: LaptopSeat, task_status: trio.TaskStatus[None]) -> None:
        shown, wishes = self.presenter, self._page.setup() if self._page else ViewerSetup()
        seat.setup.keyboard, seat.setup.hand_order = False, wishes.hand_order
        seat.setup.uncoached, self._page = wishes.uncoached, None
        seat.session.on_answered = shown.refresh
        shown.sit(
            at_table := Presenter(
                seat.session, shown.words, seat.setup, own_offers=shown.own_offers
            )
        )
        self._staying, self._has_left, why = trio.CancelScope(), trio.Event(), None
        task_status.started()
        try:
            with self._staying:
                why = await seat.session.run(at_table)
        finally:
            self._has_left.set()
        if why:
            async with self._one_at_a_time:
                if self._seat is seat:
                    why = seat.own_table.failure() or why
                    await self._leave(on_purpose=False)
                    self._tell(why)
                    shown.refresh()

    async def _leave(self, *, on_purpose: bool = True) -> None:
        """That closes its own table."""
        seat, self._seat = self._seat, None
        if self.presenter.at_table:
            self._staying.cancel()
            await self._has_left.wait()
            self.presenter.sit(None)
        if seat:
            await trio.to_thread.run_sync(partial(seat.own_table.stop, on_purpose=on_purpose))
            await self._look_for_unfinished()

    async def _look_for_unfinished(self) -> None:
        found = await trio.to_thread.run_sync(all_unfinished)
        self._unfinished = {
            str(one.path): one for one in found if one.access.solo or not self._is_for_solo
        }
        listed = (listings_of(saved, {})[0] for saved in self._unfinished.values())
        self.presenter.unfinished = [*map(self._card, listed)]

    def _is_of_use(self, listing: Listing) -> bool:
        """A match that has moved is there already, as the copy of how it really went."""
        goes_on = listing.file in self._unfinished and listing.result != "finished"
        return listing.result == "finished" or (goes_on and listing.tables is None)

    def _card(self, one: Listing) -> SavedCard:
        outcome, goes_on = partial(outcome_of, one), one.result != "finished"
        return SavedCard(
            one.file, one.game, one.date, one.players, one.faces, one.winners, outcome, goes_on
        )

    async def _offer_tables(self) -> None:
        words, bind = self.presenter.words, getattr(self._arguments, "bind", None)
        here = self._seat and self._seat.table
        offers = [
            Offer(f"join {one.address}", facts_of(one, words), LaptopJob("join", str(one.address)))
            for one in ([] if bind and is_loopback(bind) else await search())
            if one.beacon.table != here
        ]
        title = words("Which table?") if offers else words("No other table was found here.")
        offers += self._ways_to_look(LaptopJob("join"))
        self.presenter.question = Question("join", title, offers)

    def _ways_to_look(self, join: LaptopJob) -> list[Offer]:
        words = self.presenter.words
        return [
            Offer("search", words("Look again"), LaptopJob("search")),
            entry(join, words("Type its address"), words("As the host's screen shows it.")),
        ]
