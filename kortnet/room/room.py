"""The room: the only writer of state. It knows no socket, and its only clock is the timeline's.

Every change ends in `_settle`, which lets the tables catch up, writes the journal and only then
tells anyone, by way of the gate. A move concerns its own table alone, so it costs the same however
many there are.
"""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from functools import partial
from random import Random

from kortnet.engine import actions
from kortnet.engine.actions import AskRecord, Look, Move, Say, StepReplay
from kortnet.engine.events import Event, Told
from kortnet.engine.game import Arrival
from kortnet.engine.news import AboutSomeone, AddressGone, Pardoned, PassedOver, Won
from kortnet.engine.permission import refusal
from kortnet.engine.refusals import Refusal, Refused
from kortnet.failover.host import FromStandby, Takeover
from kortnet.net.address import Address
from kortnet.room.attendance import Attendance
from kortnet.room.chat import Chats
from kortnet.room.connections import Connections
from kortnet.room.context import Context, News
from kortnet.room.controls import Controls
from kortnet.room.gate import Gate, Letter
from kortnet.room.guest_list import GuestList, Rekeying, applicant
from kortnet.room.league_controls import LeagueControls
from kortnet.room.matches import Effect, Matches
from kortnet.room.people import People
from kortnet.room.presets import Presets, SavedSet
from kortnet.room.profiles import Profiles
from kortnet.room.replication import Replication
from kortnet.room.scorekeeper import Scorekeeper
from kortnet.room.state import RoomState
from kortnet.room.tables import Tables
from kortnet.room.tournament import Organiser
from kortnet.room.views import Views
from kortnet.store.access import Access
from kortnet.store.journal import Receipt
from kortnet.store.recorder import Recorder
from kortnet.table.broadcast import Peer, Subscriber
from kortnet.table.state import TableState
from kortnet.table.table import Table
from kortnet.table.timeline import Timeline
from kortnet.wire.framing import frame
from kortnet.wire.messages import Answer, Command, Join, Moved, Welcome

PROGRESS_SECONDS = 1  # how often the tables hear how the others are getting on


def _let_it_fail(error: Exception) -> None:
    raise error


class Room:
    def __init__(
        self,
        state: RoomState,
        timeline: Timeline,
        chance: Random,
        *,
        recorder: Recorder | None = None,
        access: Access | None = None,
        stays: bool = False,
        takeover: Takeover | None = None,
        log: Callable[[Event], None] = lambda event: None,
        on_failure: Callable[[Exception], object] = _let_it_fail,
    ) -> None:
        access = access or Access("", None, None, 0, solo=False)
        self.state, self.news = state, News(state)
        context = Context(state, self.news, timeline, chance, on_failure)
        self.tables = tables = Tables(context, self._settle_table)
        self.league = league = LeagueControls(state, self.news, is_solo=access.solo)
        attendance = Attendance(tables, context, self.refresh, is_takeover=takeover is not None)
        self.people = people = People(tables, attendance, context)
        self.guests = guests = GuestList(tables, people, attendance, context)
        scorekeeper = Scorekeeper(state, league)
        self._matches = matches = Matches(tables, attendance, scorekeeper, context)
        self._organiser = organiser = Organiser(tables, matches, context)
        self.replication = Replication(
            context, tables.all, recorder, access, self.refresh, stays=stays, takeover=takeover
        )
        self._gate = Gate(self.replication.synced)
        self.connections = Connections(tables, self.replication, self._gate)
        self.presets = presets = Presets(state)
        self.views = Views(
            tables,
            attendance,
            guests,
            league,
            matches,
            organiser,
            self.replication,
            access,
            context,
        )
        profiles = Profiles(guests, scorekeeper, context)
        self._controls = Controls(
            tables,
            attendance,
            people,
            guests,
            profiles,
            league,
            matches,
            organiser,
            presets,
            context,
        )
        self.on_offer: Callable[[], None] = lambda: None  # a guest says that it has opened the room
        self.on_change: Callable[[], None] = lambda: None
        self.on_holding: Callable[[], None] = lambda: None  # someone is waiting for the disk
        self._attendance = attendance
        self._chats = Chats(state, tables)
        self._timeline, self._host, self._log = timeline, self.replication.host, log
        self._receipts = self.replication.applied
        self._owed: dict[str, Event] = {}  # by key: what someone must hear when they are back
        self._owed_answers: deque[tuple[Answer, Letter]] = deque()  # to `presets.unsaved`
        self._changed, self._reports_progress = True, False

    @property
    def in_play(self) -> bool:
        return self.tables.in_play or self.state.is_in_tournament

    def table_of(self, peer: Peer) -> Table | None:
        return place[1] if (place := self.connections.by_peer.get(peer)) else None

    def admit(
        self,
        peer: Peer,
        join: Join,
        *,
        owner: bool,
        knows_password: bool,
        rekeying: Rekeying | None = None,
    ) -> None:
        if self._host.handover:
            raise Refused("table_moving")
        session = join.session.hex()
        newcomer = applicant(join, peer.address)
        known = (rekeying and rekeying.member) or self.guests.recognise(newcomer, owner=owner)
        earlier = self.connections.of(known)
        if join.again and earlier and earlier.session != session:
            raise Refused("replaced")
        try:
            if known:
                self.guests.take_back(known, join, peer.address, owner=owner)
            else:
                self.guests.take_in(newcomer, owner=owner, knows_password=knows_password)
        except Refused:
            if self.news.untold:  # a claim to a seat
                self.refresh()
            raise
        if earlier:
            why = None if earlier.session == session else Refused("replaced")
            self.connections.hang_up(earlier, why)
        member = known or newcomer
        self.guests.change_key(member, newcomer)  # only now: a standby is known by its key
        if rekeying:
            self.guests.keep_spare(member, rekeying)
        self._welcome(subscriber := Subscriber(peer, member, session))
        self.replication.joined(subscriber, join.later if known else None)
        self.refresh()

    def depart(self, peer: Peer, *, on_purpose: bool) -> None:
        if place := self.connections.by_peer.get(peer):
            self.connections.drop(place[0], on_purpose=on_purpose)
            self.people.lose(place[0].member, on_purpose=on_purpose)
            self.refresh()

    def submit(self, peer: Peer, command: Command, arrival: Arrival) -> None:
        subscriber, table = self.connections.by_peer[peer]
        answer, receipt = Answer(command.n), None
        tables: Sequence[Table] = (table,)
        try:
            tables = self._perform(subscriber, table, command, arrival) or tables
        except Refused as refused:
            answer.refused = Refusal.of(refused)
        else:
            if not isinstance(command.action, Look | StepReplay | AskRecord):
                receipt = Receipt(subscriber.member.name, subscriber.session, command.n)
                self._receipts.add(receipt)
        self._settle(tables, receipt, (subscriber, answer))

    def turn_down(self, peer: Peer, number: int) -> None:
        """Answer a command that could not be read, in its turn."""
        self._gate.send(0, peer, frame(Answer(number, Refusal("unreadable"))))

    def note_page(self, peer: Peer, *, is_open: bool) -> None:
        """A laptop whose page is closed is away, though it stays connected to stand by."""
        member = self.connections.by_peer[peer][0].member
        if is_open:
            self._attendance.come_back(member)
        elif member.is_here:
            self.people.lose(member, on_purpose=False)
        self.refresh()

    def note_sync(self) -> None:
        """A sync has ended, failed or stalled."""
        if self.replication.has_disk_news or self.views.lags:
            self.refresh()
        self._gate.release()

    def note_saved(self, saving: SavedSet, problem: Refused | None) -> None:
        """The oldest of `presets.unsaved` is in the host's settings, or could not be put there."""
        self.presets.conclude(saving, is_saved=problem is None)
        answer, letter = self._owed_answers.popleft()
        answer.refused = Refusal.of(problem) if problem else None
        letter.frames = frame(answer)
        self.refresh()
        self._gate.release()

    def hear_standby(self, peer: Peer, message: FromStandby) -> None:
        offered_at = self._host.offered_at
        self.replication.hear(self.connections.by_peer[peer][0].member, message)
        self.refresh()
        if self._host.offered_at not in (None, offered_at):
            self.on_offer()

    def hear_of_league(self, peer: Peer, league: str) -> None:
        suggestion = self.league.suggestion()
        self.league.hear_of(self.connections.by_peer[peer][0].member, league)
        if self.league.suggestion() != suggestion:
            self.refresh()

    def tell_one(self, key: str, event: Event) -> None:
        for subscriber, table in list(self.connections.by_peer.values()):
            if subscriber.member.key == key:
                self.connections.tell_only(subscriber, event)
                self._settle_table(table)

    def point_to(self, address: Address, *, branch: bool) -> None:
        """The room is there now."""
        for subscriber in self.connections:
            subscriber.peer.send(frame(Moved(*address, branch)))
        self.close(None)

    def refresh(self) -> None:
        """Something about the room has changed."""
        self._changed = True
        self._settle(())

    def close(self, why: Refused | None) -> None:
        """Those who are told why end their programs, which the journal notes: they elect nobody."""
        for subscriber in self.connections:
            self.connections.hang_up(subscriber, why, for_good=why is not None)
        if why:
            self.replication.write(self.tables.all, None, room_changed=True)

    def _welcome(self, subscriber: Subscriber) -> None:
        member = subscriber.member
        self.connections.add(subscriber)
        subscriber.chat = self._chats.histories.of(member)
        if owed := self._owed.pop(member.key, None):
            self.connections.tell_only(subscriber, owed)
        if member.pardoned:
            member.pardoned = False
            self.connections.tell_only(subscriber, Pardoned(member.name))
        applied = self._receipts.applied(member.name, subscriber.session)
        subscriber.peer.send(frame(Welcome(member.name, applied)))

    def _perform(
        self, subscriber: Subscriber, table: Table, command: Command, arrival: Arrival
    ) -> Sequence[Table] | None:
        """Returns the tables that have something to tell, if that is not just their own."""
        action, match, member = command.action, table.match, subscriber.member
        if self._host.moving and not isinstance(action, Look):
            raise Refused("table_moving")
        if isinstance(action, Move):
            if subscriber.seat is None:
                raise Refused("only_watching")
            if match is None:
                raise Refused("no_match")
            if command.round not in (None, match.game.state.round):
                raise Refused("late")
            if member.intent == "break":  # the only way back for a client that has no `back`
                self._attendance.take_break(member, on=False)
                self.refresh()
            table.play(subscriber.seat, action, arrival)
        elif isinstance(action, Look):
            subscriber.needs_snapshot = True
            self.views.amend(table, self.views.progress())
        elif isinstance(action, Say):
            return self._chats.hear(subscriber, table, action, arrival.actual)
        else:
            self._control(subscriber, table, action)
        return None

    def _control(self, subscriber: Subscriber, table: Table, action: actions.Action) -> None:
        member = subscriber.member
        view = self.views.of(member, table)
        if refused := refusal(action, view):
            raise refused
        match action:
            case StepReplay(to):
                if table.match:
                    table.replay.move(subscriber, table.match.game, to)
            case AskRecord():
                self.league.carry_out(member, action)
                self.on_change()
            case actions.Handover(name):
                self._changed = True
                self.replication.hand_over(self.people.named(name))
            case _:
                self._changed = True  # even if it is refused: a `sit` then joins the queue
                self._controls.carry_out(member, action, view)
        leader = self.people.leadership.leader
        if action == actions.Pause(on=False) and (
            member is leader or not (leader and leader.attends)
        ):
            self.replication.go_on()

    def _settle_table(self, table: Table) -> None:
        if table in self.tables.all:
            self._settle((table,))

    def _settle(
        self,
        tables: Sequence[Table],
        by: Receipt | None = None,
        reply: tuple[Subscriber, Answer] | None = None,
    ) -> None:
        mover = reply[0].seat if reply else None
        effect = Effect.ROOM if self._changed else self._advance(tables, mover)
        if room_changed := effect is Effect.ROOM:
            self._review()
            while self._advance(tables := self.tables.all, None) is Effect.ROOM:
                self._review()
        if self.replication.note_play(tables) and not room_changed:
            room_changed, tables = True, self.tables.all
        if room_changed:
            playing = (one.state.match for one in tables if one.in_play or one.events)
            self.replication.note_branch(min(playing, default=self.state.matches))
        sealed, disk_news, is_change = self.replication.write(
            tables, by, room_changed=room_changed or effect is Effect.TALLY
        )
        if is_change:
            self._await_disk(tables)
        if disk_news:
            self.news.add(disk_news)
            room_changed, tables = True, self.tables.all
        if room_changed:
            self._changed = False
            self.views.rewrite()
            self.on_change()
        elif effect is Effect.TALLY:
            for table in tables:
                self.views.amend(table, self.views.tally())
        if reply:
            reply[1].fleeting = bool(by) and not is_change
        if reply and len(self.presets.unsaved) > len(self._owed_answers):
            self._publish(tables, None, sealed)
            self._owed_answers.append((reply[1], self._gate.reserve(reply[0].peer)))
        else:
            self._publish(tables, reply and (reply[0].peer, frame(reply[1])), sealed)
        if self._gate.is_holding or self.views.lags:
            self.on_holding()

    def _await_disk(self, tables: Sequence[Table]) -> None:
        for table in tables:
            if not table.may_run_ahead:
                table.record = self.replication.written
                if table.has_scored:
                    self.views.scored_in = table.record

    def _advance(self, tables: Sequence[Table], mover: int | None) -> Effect:
        halted, effect = self._host.moving or self._host.in_doubt, Effect.NONE
        for table in tables:
            effect = max(effect, self._matches.advance(table, halted=halted, mover=mover))
        return effect

    def _review(self) -> None:
        """Draw the conclusions from whatever has changed about the people."""
        state = self.state
        self._organiser.review()
        self.people.forget_those_who_left()
        self.people.leadership.review()
        for table in self.tables.all:
            self._matches.review(table)
        self.connections.follow_members()
        self._receipts.keep_only({member.name for member in state.people})
        self._chats.histories.keep_only(state.people + [one.member for one in state.removals])
        self.replication.review(in_play=self.in_play)
        if self._has_progress() and not self._reports_progress:
            self._reports_progress = True
            self._timeline.after(PROGRESS_SECONDS, self._report_progress)

    def _publish(
        self,
        tables: Sequence[Table],
        reply: tuple[Peer, bytes] | None,
        sealed: tuple[Collection[Peer], bytes],
    ) -> None:
        news = self._take_news() if self.news.untold else []
        for peer in sealed[0]:
            if self.connections.by_peer[peer][1] not in tables:
                peer.send(sealed[1])
        for table in tables:
            own = [Told(event) for event, at in news if at is None or at is table.state]
            table.publish(own, reply, sealed, partial(self._gate.send, table.record))

    def _take_news(self) -> list[tuple[Event, TableState | None]]:
        """The leader also hears of the people at other tables."""
        news, self.news.untold = self.news.untold, []
        leader = self.connections.of(self.people.leadership.leader)
        for event, at in news:
            self._log(event)
            if (
                leader
                and at
                and leader.member not in at.members
                and isinstance(event, AboutSomeone)
            ):
                self.connections.tell_only(leader, event)
            if isinstance(event, PassedOver | AddressGone):  # the latter has cut every link
                told = self.connections.keys() if isinstance(event, PassedOver) else set()
                self._owed = dict.fromkeys({one.key for one in self.state.people} - told, event)
        return [(event, at) for event, at in news if not isinstance(event, Won)]

    def _has_progress(self) -> bool:
        return len(self.tables.all) > 1 and self.tables.in_play

    def _report_progress(self) -> None:
        """One table at a time, so that no move waits for all of them to be told."""
        self._reports_progress = self._has_progress()
        if self._reports_progress:
            self._timeline.after(PROGRESS_SECONDS, self._report_progress)
            progress, tables = self.views.progress(), self.tables.all
            for at, table in enumerate(tables):
                if table.view | progress != table.view:
                    tell = partial(self._tell_progress, table)
                    self._timeline.after(PROGRESS_SECONDS * at / len(tables), tell)

    def _tell_progress(self, table: Table) -> None:
        if self.views.amend(table, self.views.progress()):
            self._settle_table(table)
