"""A place at a table, kept through broken links. Each command gets one answer, in order."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import count
from typing import NamedTuple, Protocol

import trio

from kortnet.client.clock import Stopwatch, fine_time
from kortnet.client.joining import Admission, Ticket
from kortnet.client.mirror import Mirror
from kortnet.client.reconnecting import Reconnector
from kortnet.client.result_sync import SyncClient
from kortnet.client.standby_runner import StandbyRunner, TableOpener
from kortnet.engine.actions import Action, Move, SetLeague, Share
from kortnet.engine.events import Event
from kortnet.engine.news import Disconnected, OtherTable
from kortnet.engine.refusals import Refused
from kortnet.net.address import Address
from kortnet.net.pipe import LinkLost
from kortnet.wire.framing import ProtocolError, frame
from kortnet.wire.limits import MAX_CLIENT_FRAME, MAX_IN_FLIGHT, SILENCE_SECONDS
from kortnet.wire.messages import (
    Answer,
    Command,
    Diff,
    Goodbye,
    LastLeague,
    Leave,
    Message,
    Moved,
    Page,
    Ping,
    Pong,
    Reflex,
    Roster,
    Sealed,
    Snapshot,
    Transfer,
)

OnAnswer = Callable[[Refused | None], None]


class Listener(Protocol):
    def changed(self, events: Sequence[Event], *, whole: bool) -> None:
        """The mirror has changed, by a snapshot if `whole`. The link's own news comes here too."""

    def pinged(self) -> None: ...


class _Pending(NamedTuple):
    command: Command
    on_answer: OnAnswer


class Session:
    def __init__(
        self,
        admission: Admission,
        ticket: Ticket,
        opener: TableOpener | None = None,
        sync: SyncClient | None = None,
    ) -> None:
        self.online = True
        self.on_rename: Callable[[str, str], None] = lambda old, new: None
        self.on_answered: Callable[[], None] = lambda: None
        self._runner = StandbyRunner(admission.greeting, opener, self._mention, self._dial)
        self._standby, self._heard_at = self._runner.standby, 0.0
        self._sync, self.leagues = sync, ticket.leagues
        self._moved: Moved | None = None
        self._has_page_closed = False
        self._asides: list[Message] = []  # what must not follow a grab
        self._greeting, self._ticket = admission.greeting, ticket
        self._first_events = admission.snapshot.ev
        self._numbers = count(1)
        self._sent: deque[_Pending] = deque()
        self._unsent: deque[_Pending] = deque()
        try:
            self.mirror = Mirror(admission.welcome.name, admission.snapshot)
        except ProtocolError:
            raise Refused("bad_host") from None
        self._reconnector = Reconnector(ticket, self.mirror, self._standby)
        self._follow_name()
        self._stopwatch = self._new_stopwatch()
        if ticket.league:
            self.leagues.share(ticket.league)
            self._suggest(ticket.league)

    @property
    def unanswered(self) -> int:
        return len(self._sent) + len(self._unsent)

    def send(self, action: Action, on_answer: OnAnswer) -> None:
        """Raises `Refused` at once if it cannot be sent. Nothing is ever sent twice."""
        if not self.online:
            raise Refused("offline")
        if self.unanswered >= MAX_IN_FLIGHT:
            raise Refused("too_fast")
        self._note_consent(action)
        # Behind another command, the round that this one will meet is not known yet.
        this_round = None if self.unanswered else self.mirror.table.round or None
        command = Command(next(self._numbers), action, this_round)
        if cue := self._stopwatch.cue_for(action, now := fine_time()):
            command.after = Reflex(cue.update, round((now - cue.time) * 1e6))
        if len(frame(command)) > MAX_CLIENT_FRAME:
            raise Refused("long_line")
        self._unsent.append(_Pending(command, on_answer))
        self._flush()

    def note_page(self, *, is_open: bool) -> None:
        """While the player's page is closed, the table treats them as away."""
        if is_open == self._has_page_closed:
            self._has_page_closed = not is_open
            self._mention(Page(is_open))

    async def run(self, listener: Listener) -> Refused:
        """Follow the table until it turns us away for good, and return why. Cancel to leave."""
        why = Refused("answer_unknown")
        try:
            async with trio.open_nursery() as nursery:
                await nursery.start(self._runner.run)
                why = await self._follow(listener)
                nursery.cancel_scope.cancel()
        finally:
            self.online = False
            if self._sync:
                await self._sync.finish()
            self._greeting.link.send(frame(Leave()))
            self._greeting.link.close()
            self._answer_all(lambda number: why)
        return why

    async def _follow(self, listener: Listener) -> Refused:
        try:
            listener.changed(self._first_events, whole=True)
            while True:
                await self._stay_connected(listener)
                await self._come_back(listener)
        except Refused as refused:
            return refused
        except ProtocolError:
            return Refused("bad_host")

    async def _stay_connected(self, listener: Listener) -> None:
        link, self._moved, ended = self._greeting.link, None, Exception()
        self._runner.seated(self._greeting, self.mirror)
        if self._has_page_closed:
            self._mention(Page(open=False))
        async with link.flushing(), trio.open_nursery() as self._connected:
            if self._sync:
                self._sync.see(self.mirror, self._greeting)
                self._connected.start_soon(
                    self._sync.work, partial(listener.changed, [], whole=False)
                )
            ended = await self._listen(listener)
            self._connected.cancel_scope.cancel()
        if not (self._moved or isinstance(ended, LinkLost)):
            raise ended
        link.close(abandon=True)
        self.online = False
        self._asides.clear()

    async def _come_back(self, listener: Listener) -> None:
        moved = self._moved
        self._standby.lost(self._heard_at, Address(moved.host, moved.port) if moved else None)
        self._runner.act()
        shown = self.mirror.plain
        self._reconnector.lose(self._greeting, is_branch=bool(moved and moved.branch))
        listener.changed([] if moved else [Disconnected()], whole=self.mirror.plain is not shown)
        warn_once = cache(lambda: listener.changed([OtherTable()], whole=False))
        self._greeting, welcome, snapshot = await self._reconnector.come_back(warn_once)
        self.mirror.name = welcome.name
        self.mirror.apply(snapshot)
        self._follow_name()
        self._stopwatch = self._new_stopwatch()
        self._show(snapshot, listener)

    def _show(self, update: Snapshot | Diff, listener: Listener) -> None:
        if self.online or not (news := self._reconnector.news(self._greeting.hello.term)):
            listener.changed(update.ev, whole=isinstance(update, Snapshot))
            return
        self.online, applied = True, self._reconnector.applied
        listener.changed([*news, *update.ev], whole=True)
        self._answer_all(lambda n: None if n in applied else Refused("not_applied"))

    async def _listen(self, listener: Listener) -> Exception:
        link = self._greeting.link
        try:
            self._heard_at = trio.current_time()
            while True:
                for message in link.messages:
                    self._handle(message, listener)
                    self._heard_at = trio.current_time()
                with trio.move_on_at(self._heard_at + SILENCE_SECONDS) as waiting:
                    await link.readable()
                received = link.bytes_received
                link.receive()  # even after a time-out: it may be we who slept
                if waiting.cancelled_caught and link.bytes_received == received:
                    raise LinkLost
        except (LinkLost, ProtocolError, Refused) as ending:
            return ending

    def _handle(self, message: Message, listener: Listener) -> None:
        match message:
            case Snapshot() | Diff():
                table = self.mirror.table
                self.mirror.apply(message)
                self._follow_name()
                if self.mirror.table is not table:
                    if self.online and self.mirror.table.table_number != table.table_number:
                        self._reconnector.change_table()
                    self._runner.sees(self.mirror)
                    if self._sync:
                        self._sync.see(self.mirror, self._greeting)
                self._stopwatch.see(self.mirror.board, message.ev, fine_time())
                self._show(message, listener)
            case Answer(n, refused, fleeting):
                if not self._sent or self._sent[0].command.n != n:
                    raise ProtocolError("an answer is out of order")
                answered = self._sent.popleft()
                if not (refused or fleeting) and isinstance(answered.command.action, Move):
                    self._reconnector.note_move(n)
                self._flush()
                answered.on_answer(refused.error() if refused else None)
                self.on_answered()
            case Ping(n, pings):
                if not self._racing():
                    self._greeting.link.send(frame(Pong(n)))
                self.mirror.take_pings(pings)
                listener.pinged()
            case Roster() | Sealed() | Transfer():
                try:
                    self._standby.receive(message)
                except ValueError as error:
                    raise ProtocolError(str(error)) from error
                self._runner.act()
            case Moved():
                self._moved = message
                raise LinkLost
            case Goodbye(why):
                raise why.error()

    def _note_consent(self, action: Action) -> None:
        """To choose a league is to share it."""
        if self._sync and isinstance(action, SetLeague) and action.name and self.mirror.leads:
            self._sync.share(action.name)
        elif isinstance(action, Share):
            if self._sync and not self.mirror.table.league:
                self._sync.read_leagues()  # the worker may not have come to that yet
            league = self.leagues.to_share(self.mirror.table)
            if self._sync:
                self._sync.share(league)
            self._suggest(league)

    def _suggest(self, league: str) -> None:
        if not self.mirror.table.league:
            self._mention(LastLeague(league))

    def _follow_name(self) -> None:
        if self.mirror.name != (former := self._ticket.present_name):
            self._ticket.renamed_to = self.mirror.name
            self.on_rename(former, self.mirror.name)

    def _dial(self, address: Address) -> None:
        self._moved = Moved(*address)
        self._connected.cancel_scope.cancel()

    def _new_stopwatch(self) -> Stopwatch:
        stopwatch = Stopwatch()
        stopwatch.see(self.mirror.board, (), fine_time())
        return stopwatch

    def _mention(self, message: Message) -> None:
        if not self._greeting.link.closed:
            self._asides.append(message)
            self._flush()

    def _racing(self) -> bool:
        """Whatever followed a grab would lend it its own, later arrival stamp. So nothing may."""
        return self.online and bool(self._sent) and self._sent[-1].command.action.is_race

    def _flush(self) -> None:
        while self._asides and not self._racing():
            self._greeting.link.send(frame(self._asides.pop(0)))
        while self._unsent and self.online and not self._racing():
            self._sent.append(self._unsent.popleft())
            self._greeting.link.send(frame(self._sent[-1].command))

    def _answer_all(self, outcome: Callable[[int], Refused | None]) -> None:
        pending = [*self._sent, *self._unsent]
        self._sent.clear()
        self._unsent.clear()
        for command, on_answer in pending:
            on_answer(outcome(command.n))
