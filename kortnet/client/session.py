"""A place at a table, kept through broken links. Each command gets one answer, in order."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple, Protocol

import trio

from kortnet.client.clock import Stopwatch, fine_time
from kortnet.client.joining import Admission, Greeting, Ticket, come_back
from kortnet.client.locating import locate
from kortnet.client.mirror import Mirror
from kortnet.client.result_sync import SyncClient
from kortnet.client.standby_runner import StandbyRunner, TableOpener
from kortnet.engine.actions import Action, Move
from kortnet.engine.events import Event
from kortnet.engine.news import Disconnected, OtherTable, Reconnected, TableMoved, TakenBack, WentOn
from kortnet.engine.refusals import Refused
from kortnet.net.address import Address, is_loopback
from kortnet.net.pipe import LinkLost
from kortnet.wire.framing import ProtocolError, frame
from kortnet.wire.limits import MAX_CLIENT_FRAME, MAX_IN_FLIGHT, SILENCE_SECONDS
from kortnet.wire.messages import (
    Answer,
    Command,
    Diff,
    Goodbye,
    Hello,
    Leave,
    Message,
    Moved,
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


class _Left(NamedTuple):
    """The table as it was when the link was lost."""

    term: int
    host: str | None
    is_branch: bool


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
        self._runner = StandbyRunner(admission.greeting, opener, self._mention, self._dial)
        self._standby, self._heard_at = self._runner.standby, 0.0
        self._sync = sync
        self._moved: Moved | None = None
        self._left: _Left | None = None  # until the table that was found again is settled
        self._applied: list[int] = []
        self._last_move = 0, 0  # my latest that was answered and changed something: match, number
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
        self._follow_name()
        self._stopwatch = self._new_stopwatch()

    @property
    def unanswered(self) -> int:
        return len(self._sent) + len(self._unsent)

    def send(self, action: Action, on_answer: OnAnswer) -> None:
        """Raises `Refused` at once if it cannot be sent. Nothing is ever sent twice."""
        if not self.online:
            raise Refused("offline")
        if self.unanswered >= MAX_IN_FLIGHT:
            raise Refused("too_fast")
        # Behind another command, the round that this one will meet is not known yet.
        this_round = None if self.unanswered else self.mirror.table.round or None
        command = Command(next(self._numbers), action, this_round)
        if cue := self._stopwatch.cue_for(action, now := fine_time()):
            command.after = Reflex(cue.update, round((now - cue.time) * 1e6))
        if len(frame(command)) > MAX_CLIENT_FRAME:
            raise Refused("long_line")
        self._unsent.append(_Pending(command, on_answer))
        self._flush()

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
            listener.changed([*self._first_events, *self._staleness()], whole=True)
            search = False
            while True:
                search |= not is_loopback(self._greeting.link.remote_host)
                await self._stay_connected(listener)
                await self._come_back(listener, search=search)
        except Refused as refused:
            return refused
        except ProtocolError:
            return Refused("bad_host")

    def _staleness(self) -> list[Event]:
        """A released host does not know that it has an old state of the match."""
        table, later = self.mirror.table, self._standby.memory.later_than(self._greeting.hello.term)
        return [WentOn(later.host)] if later and table.term is None and self.mirror.board else []

    async def _stay_connected(self, listener: Listener) -> None:
        link, self._moved, ended = self._greeting.link, None, Exception()
        self._runner.seated(self._greeting, self.mirror)
        async with link.flushing(), trio.open_nursery() as self._connected:
            if self._sync:
                self._sync.see(self.mirror, self._greeting)
                self._connected.start_soon(self._sync.work)
            ended = await self._listen(listener)
            self._connected.cancel_scope.cancel()
        if not (self._moved or isinstance(ended, LinkLost)):
            raise ended
        link.close(abandon=True)
        self.online = False
        self._asides.clear()

    async def _come_back(self, listener: Listener, *, search: bool) -> None:
        lost, moved, standby, warned = self._greeting, self._moved, self._standby, False
        table, standbys = self.mirror.table, self.mirror.standbys()
        self._left = self._left or _Left(lost.hello.term, table.host, bool(moved and moved.branch))
        standby.lost(self._heard_at, Address(moved.host, moved.port) if moved else None)
        self._runner.act()
        listener.changed([] if moved else [Disconnected()], whole=False)

        def is_current(hello: Hello) -> bool:
            return hello.term >= standby.lowest_term(trio.current_time())

        def places() -> list[Address]:
            return [lost.address, *standby.leads(), *standbys, *self._ticket.own_addresses()]

        def on_other(other: Greeting) -> None:
            nonlocal warned
            is_other = other.table != lost.table or other.hello.term < lost.hello.term
            if is_other and other.address == lost.address and not warned:
                warned = True
                listener.changed([OtherTable()], whole=False)

        search |= not all(is_loopback(address.host) for address in standbys)
        lives = self._ticket.table_lives
        find = partial(
            locate, lost.table, is_current, places, search=search, again=lives, on_other=on_other
        )
        self._greeting, welcome, snapshot = await come_back(find, self._ticket)
        self.mirror.name, self._applied = welcome.name, welcome.applied
        self.mirror.apply(snapshot)
        self._follow_name()
        self._stopwatch = self._new_stopwatch()
        self._show(snapshot, listener)

    def _show(self, update: Snapshot | Diff, listener: Listener) -> None:
        """An inherited table may yet be withdrawn, so the news of it waits."""
        left, table, whole = self._left, self.mirror.table, isinstance(update, Snapshot)
        if not left or table.moving:
            listener.changed(update.ev, whole=whole)
            return
        self.online, self._left, applied = True, None, self._applied
        news: list[Event] = [Reconnected()]
        if table.host and table.host != left.host and self._greeting.hello.term > left.term:
            news.append(TableMoved(table.host))
            news += [] if self.mirror.hosts else self._ticket.news_of_old_table()
        if left.is_branch or self._lacks_my_move():
            news.append(TakenBack())
        self._last_move = min(self._last_move, (table.match, max(applied, default=0)))
        listener.changed([*news, *update.ev], whole=True)
        self._answer_all(lambda n: None if n in applied else Refused("not_applied"))

    def _lacks_my_move(self) -> bool:
        """A lobby's file, and a later match's, have no word of the moves before them."""
        table = self.mirror.table
        is_known = table.match < self._last_move[0] or table.phase in ("playing", "round_over")
        return is_known and (table.match, max(self._applied, default=0)) < self._last_move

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
                    self._runner.sees(self.mirror)
                    if self._sync:
                        self._sync.see(self.mirror, self._greeting)
                self._stopwatch.see(self.mirror.board, message.ev, fine_time())
                self._show(message, listener)
            case Answer(n, refused, fleeting):
                if not self._sent or self._sent[0].command.n != n:
                    raise ProtocolError("an answer is out of order")
                answered, table = self._sent.popleft(), self.mirror.table
                is_kept = not (refused or fleeting or table.term is None)  # a release does not say
                if is_kept and isinstance(answered.command.action, Move):
                    self._last_move = table.match, n
                self._flush()
                answered.on_answer(refused.error() if refused else None)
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
