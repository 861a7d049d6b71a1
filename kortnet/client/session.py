"""A place at a table, kept through broken links. Each command gets one answer, in order."""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple, Protocol

import trio

from kortnet.client.clock import fine_time
from kortnet.client.heir import HeirAtTable
from kortnet.client.joining import Admission, Ticket
from kortnet.client.mirror import Mirror
from kortnet.client.reconnect import Leads, come_back
from kortnet.client.result_sync import SyncClient
from kortnet.client.stopwatch import Stopwatch
from kortnet.engine.actions import Action
from kortnet.engine.events import Event
from kortnet.engine.news import Disconnected, OtherTable, Reconnected, TableMoved
from kortnet.engine.refusals import Refused
from kortnet.net.address import Address, is_loopback
from kortnet.net.pipe import LinkLost
from kortnet.wire.framing import ProtocolError, frame
from kortnet.wire.limits import MAX_CLIENT_FRAME, MAX_IN_FLIGHT, SILENCE_SECONDS
from kortnet.wire.messages import (
    Answer,
    Bequest,
    Command,
    Diff,
    Goodbye,
    Leave,
    Message,
    Moved,
    Ping,
    Pong,
    Reflex,
    Sealed,
    Snapshot,
    Will,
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
        heir: HeirAtTable | None = None,
        sync: SyncClient | None = None,
    ) -> None:
        self.online = True
        self.on_rename: Callable[[str, str], None] = lambda old, new: None
        self._heir, self._heard_at = heir, 0.0
        self._sync = sync
        self._moved_to: list[Address] = []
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
            listener.changed(self._first_events, whole=True)
            while True:
                await self._stay_connected(listener)
        except Refused as refused:
            why = refused
        except ProtocolError:
            why = Refused("bad_host")
        finally:
            self.online = False
            if self._sync:
                await self._sync.finish()
            self._greeting.link.send(frame(Leave()))
            self._greeting.link.close()
            self._answer_all(lambda number: why)
            if self._heir:
                self._heir.close()
        return why

    async def _stay_connected(self, listener: Listener) -> None:
        link, self._moved_to = self._greeting.link, []
        search = not is_loopback(link.remote_host)
        if self._heir and (volunteer := self._heir.volunteer(link)):
            self._mention(volunteer)
        async with link.flushing(), trio.open_nursery() as self._errands:
            if self._sync:
                self._sync.see(self.mirror, self._greeting)
                self._errands.start_soon(self._sync.work)
            ended = await self._listen(listener)
            self._errands.cancel_scope.cancel()
        if not isinstance(ended, LinkLost):
            raise ended
        link.close(abandon=True)
        self.online = False
        self._asides.clear()
        listener.changed([] if self._moved_to else [Disconnected()], whole=False)
        former_term, former_host = self._greeting.hello.term, self.mirror.table.host
        self._greeting, welcome, snapshot = await self._come_back(listener, search=search)
        self.mirror.name = welcome.name
        self.mirror.apply(snapshot)
        self._follow_name()
        self._stopwatch = self._new_stopwatch()
        self.online = True
        news: list[Event] = [Reconnected()]
        host = self.mirror.table.host
        if host and host != former_host and self._greeting.hello.term > former_term:
            news += [
                TableMoved(host),
                *([] if self.mirror.hosts else self._ticket.news_of_old_table()),
            ]
        listener.changed([*news, *snapshot.ev], whole=True)
        self._answer_all(lambda n: None if n in welcome.applied else Refused("not_applied"))

    async def _come_back(self, listener: Listener, *, search: bool) -> Admission:
        lost, heir, warned = self._greeting, self._heir, False

        def on_other_table() -> None:
            nonlocal warned
            if not warned:
                warned = True
                listener.changed([OtherTable()], whole=False)

        def addresses() -> list[Address]:
            return self._moved_to + (heir.new_table() if heir else []) + heirs

        heirs = self.mirror.standbys()
        search |= not all(is_loopback(address.host) for address in heirs)
        leads = Leads(addresses, heir.lowest_term if heir else lambda: 0)
        async with trio.open_nursery() as nursery:
            if heir and not self._moved_to:
                nursery.start_soon(heir.hold_election, lost.hello.term, self._heard_at)
            try:
                outcome: Admission | Refused = await come_back(
                    lost, self._ticket, leads, search=search, on_other_table=on_other_table
                )
            except Refused as refused:
                outcome = refused
            nursery.cancel_scope.cancel()
        if isinstance(outcome, Refused):
            raise outcome
        return outcome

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
                if self._sync and self.mirror.table is not table:
                    self._sync.see(self.mirror, self._greeting)
                self._stopwatch.see(self.mirror.board, message.ev, fine_time())
                listener.changed(message.ev, whole=isinstance(message, Snapshot))
            case Answer(n, refused):
                if not self._sent or self._sent[0].command.n != n:
                    raise ProtocolError("an answer is out of order")
                answered = self._sent.popleft()
                self._flush()
                answered.on_answer(refused.error() if refused else None)
            case Ping(n, pings):
                if not self._racing():
                    self._greeting.link.send(frame(Pong(n)))
                self.mirror.take_pings(pings)
                listener.pinged()
            case Will() | Sealed() if self._heir:
                if witness := self._heir.take(message):
                    self._mention(witness)
            case Bequest() if self._heir:
                self._errands.start_soon(self._open_table, self._heir, message)
            case Moved(host, port):
                self._moved_to = [Address(host, port)]
                raise LinkLost
            case Goodbye(why):
                raise why.error()

    def _follow_name(self) -> None:
        if self.mirror.name != (former := self._ticket.present_name):
            self._ticket.renamed_to = self.mirror.name
            self.on_rename(former, self.mirror.name)

    async def _open_table(self, heir: HeirAtTable, bequest: Bequest) -> None:
        self._mention(await heir.accept(bequest))

    def _new_stopwatch(self) -> Stopwatch:
        stopwatch = Stopwatch()
        stopwatch.see(self.mirror.board, (), fine_time())
        return stopwatch

    def _mention(self, message: Message) -> None:
        self._asides.append(message)
        self._flush()

    def _racing(self) -> bool:
        """Whatever followed a grab would lend it its own, later arrival stamp. So nothing may."""
        return bool(self._sent) and self._sent[-1].command.action.is_race

    def _flush(self) -> None:
        while self._asides and not self._racing():
            self._greeting.link.send(frame(self._asides.pop(0)))
        while self._unsent and not self._racing():
            self._sent.append(self._unsent.popleft())
            self._greeting.link.send(frame(self._sent[-1].command))

    def _answer_all(self, outcome: Callable[[int], Refused | None]) -> None:
        pending = [*self._sent, *self._unsent]
        self._sent.clear()
        self._unsent.clear()
        for command, on_answer in pending:
            on_answer(outcome(command.n))
