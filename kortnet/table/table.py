"""The table: the only writer of state. It knows no socket, and its only clock is the timeline's.

Every change ends in `_settle`, which lets the match catch up, writes the journal and only then
tells anyone.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random

from kortnet.engine.actions import AskRecord, Handover, Look, LookBack, Move, Pause, Say
from kortnet.engine.events import Dealt, Event, MatchOver, Told
from kortnet.engine.game import Arrival, SomeGame
from kortnet.engine.news import AddressGone, Pardoned, PassedOver, Won
from kortnet.engine.refusals import Refusal, Refused
from kortnet.failover.host import FromStandby, Takeover
from kortnet.net.address import Address
from kortnet.store.journal import Receipt, Receipts, SavedMatch
from kortnet.store.recorder import Recorder
from kortnet.store.room import Member, Room, Venue
from kortnet.table.bot_seats import BotSeats
from kortnet.table.broadcast import Broadcast, Peer, Subscriber
from kortnet.table.chat import ChatHistories, ChatRules
from kortnet.table.controls import Controls
from kortnet.table.evening import Evening
from kortnet.table.guest_list import GuestList, Rekeying, applicant
from kortnet.table.league_controls import LeagueControls
from kortnet.table.look_back import LookBacks
from kortnet.table.match import Match
from kortnet.table.participants import Participants
from kortnet.table.quicker_hand import QuickerHand
from kortnet.table.replication import Replication
from kortnet.table.timeline import Timeline
from kortnet.table.views import Views
from kortnet.wire.framing import frame
from kortnet.wire.messages import (
    Answer,
    Command,
    Join,
    Moved,
    Reflex,
    Welcome,
)


def _let_it_fail(error: Exception) -> None:
    raise error


class Table:
    def __init__(
        self,
        room: Room,
        timeline: Timeline,
        chance: Random,
        *,
        recorder: Recorder | None = None,
        venue: Venue | None = None,
        stays: bool = False,
        takeover: Takeover | None = None,
        log: Callable[[Event], None] = lambda event: None,
        on_bot_failure: Callable[[Exception], object] = _let_it_fail,
    ) -> None:
        self.room = room
        self.participants = Participants(room, timeline, self.refresh)
        self.evening = Evening(
            room, self.participants, chance, timeline.lots, recorder, self._set_up
        )
        venue = venue or Venue("", None, None, 0, solo=False)
        self.league = LeagueControls(room, self.participants)
        self.views = Views(room, self.participants, self.league, venue)
        self.replication = Replication(
            room,
            self.participants,
            timeline,
            recorder,
            venue,
            self.refresh,
            stays=stays,
            takeover=takeover,
        )
        self.on_offer: Callable[[], None] = lambda: (
            None
        )  # a guest says that it has opened the table
        self.on_room_change: Callable[[], None] = lambda: None
        self._timeline, self._host = timeline, self.replication.host
        self._log, self._on_bot_failure = log, on_bot_failure
        self.guests = GuestList(room, self.participants, timeline.now)
        self._controls = Controls(
            room, self.participants, self.guests, self.evening, self.league, timeline
        )
        self._broadcast = Broadcast(timeline.lots)
        self._look_backs = LookBacks(self._broadcast)
        self._chat_histories = ChatHistories(room)
        self._chat = ChatRules(self._chat_histories, limited=bool(room.pace))
        self._receipts = Receipts()
        self._said: list[Told] = []
        self._owed: dict[str, Event] = {}  # by key: what someone must hear when they are back
        self._quicker_hand = QuickerHand(self._broadcast.slow_trips, timeline.lots)
        self._shown_match: Match | None = None
        # Moves are many and leave the room alone, so what follows from it is worked out rarely.
        self._room_changed = True
        self._people: set[int] = set()
        self._absent: set[int] = set()

    @property
    def match(self) -> Match | None:
        return self.evening.match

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
        earlier = self._subscriber_of(known)
        if join.again and earlier and earlier.session != session:
            raise Refused("replaced")
        try:
            if known:
                self.guests.take_back(known, join, peer.address, owner=owner)
            else:
                self.guests.take_in(newcomer, owner=owner, knows_password=knows_password)
        except Refused:
            if self.participants.news:  # a claim to a seat
                self.refresh()
            raise
        if earlier:
            self._hang_up(earlier, None if earlier.session == session else Refused("replaced"))
        member = known or newcomer
        self.guests.change_key(member, newcomer)  # only now: a standby is known by its key
        if rekeying:
            self.guests.keep_spare(member, rekeying)
        self._welcome(subscriber := Subscriber(peer, member, session))
        self.replication.joined(subscriber, join.later if known else None)
        self.refresh()

    def depart(self, peer: Peer, *, on_purpose: bool) -> None:
        if subscriber := self._broadcast.subscribers.pop(peer, None):
            self.participants.lose(subscriber.member, on_purpose=on_purpose)
            self.replication.lose(subscriber, on_purpose=on_purpose)
            self._look_backs.close(subscriber)
            self.refresh()

    def submit(self, peer: Peer, command: Command, arrival: Arrival) -> None:
        subscriber = self._broadcast.subscribers[peer]
        answer, receipt = Answer(command.n), None
        try:
            self._perform(subscriber, command, arrival)
        except Refused as refused:
            answer.refused = Refusal.of(refused)
        else:
            if not isinstance(command.action, Look | LookBack | AskRecord):
                receipt = Receipt(subscriber.member.name, subscriber.session, command.n)
                self._receipts.add(receipt)
        self._settle(receipt, (peer, answer))

    def hear_standby(self, peer: Peer, message: FromStandby) -> None:
        offered_at = self._host.offered_at
        self.replication.hear(self._broadcast.subscribers[peer].member, message)
        self.refresh()
        if self._host.offered_at not in (None, offered_at):
            self.on_offer()

    def hear_of_league(self, peer: Peer, league: str) -> None:
        suggestion = self.league.suggestion()
        self.league.hear_of(self._broadcast.subscribers[peer].member, league)
        if self.league.suggestion() != suggestion:
            self.refresh()

    def tell_one(self, key: str, event: Event) -> None:
        for subscriber in self._broadcast.subscribers.values():
            if subscriber.member.key == key:
                subscriber.missed = [*subscriber.missed, Told(event)]
        self._settle()

    def point_to(self, address: Address, *, branch: bool) -> None:
        """The table is there now. Clients that do not know this message search for it."""
        for subscriber in self._broadcast.subscribers.values():
            subscriber.peer.send(frame(Moved(*address, branch)))
        self.close(None)

    def refresh(self) -> None:
        """Something about the room has changed."""
        self._room_changed = True
        self._settle()

    def close(self, why: Refused | None) -> None:
        """Those who are told why end their programs, which the journal notes: they elect nobody."""
        for subscriber in list(self._broadcast.subscribers.values()):
            self._hang_up(subscriber, why, for_good=why is not None)
        if why:
            self.replication.write(self.match, [], None, room_changed=True)

    def resume(self, saved: SavedMatch) -> None:
        self._receipts = saved.receipts
        self.replication.carry_on(saved.receipts)
        self.evening.resume(saved)
        if match := self.match:
            self._shown_match = match
            self._look_backs.resume(saved, match.time_in_play())

    def pings(self) -> list[int | None]:
        trips = {
            subscriber.seat: subscriber.peer.round_trip for subscriber in self._broadcast.players()
        }
        return [
            None if trip is None else round(trip * 1000)
            for trip in map(trips.get, range(len(self.room.seats)))
        ]

    def keys_present(self) -> set[str]:
        return {subscriber.member.key for subscriber in self._broadcast.subscribers.values()}

    def race_arrival(self, peer: Peer | None, arrived: float, reflex: Reflex | None) -> Arrival:
        """How a grab or a call counts. A bot has no peer."""
        subscriber = self._broadcast.subscribers.get(peer) if peer else None
        if (peer and not subscriber) or not (self.match and self.match.game.evens_pings()):
            return Arrival(arrived, arrived)
        return self._quicker_hand.arrival(subscriber, arrived, reflex)

    def _welcome(self, subscriber: Subscriber) -> None:
        member = subscriber.member
        self._broadcast.subscribers[subscriber.peer] = subscriber
        subscriber.missed, subscriber.chat = self._look_backs.story, self._chat_histories.of(member)
        if self.match and (seat := self.participants.seating.seat_of(member)) is not None:
            subscriber.missed = self._look_backs.recap(self.match.game, seat) + subscriber.missed
        if owed := self._owed.pop(member.key, None):
            subscriber.missed = [*subscriber.missed, Told(owed)]
        if member.pardoned:
            member.pardoned = False
            subscriber.missed = [*subscriber.missed, Told(Pardoned(member.name))]
        applied = self._receipts.applied(member.name, subscriber.session)
        subscriber.peer.send(frame(Welcome(member.name, applied)))

    def _perform(self, subscriber: Subscriber, command: Command, arrival: Arrival) -> None:
        action, match = command.action, self.match
        if self._host.moving and not isinstance(action, Look):
            raise Refused("table_moving")
        if isinstance(action, Move):
            if subscriber.seat is None:
                raise Refused("only_watching")
            if match is None:
                raise Refused("no_match")
            if command.round not in (None, match.game.state.round):
                raise Refused("late")
            if subscriber.member.on_break:  # the only way back for a client that has no `back`
                self.participants.take_break(subscriber.member, on=False)
                self.refresh()
            match.play(subscriber.seat, action, arrival)
        elif isinstance(action, Look):
            subscriber.needs_snapshot = True
        elif isinstance(action, LookBack):
            if match is None:
                raise Refused("no_match")
            self._look_backs.move(subscriber, match.game, action.to)
        elif isinstance(action, AskRecord):
            self.league.carry_out(subscriber.member, action)
            self.on_room_change()
        elif isinstance(action, Say):
            game = match.game if match else None
            self._said.append(self._chat.hear(subscriber, action, game, arrival.actual))
        elif isinstance(action, Handover) and subscriber.member.name in (
            self.room.leader,
            self.room.host,
        ):
            self.replication.hand_over(self.participants.seating.named(action.name))
            self._room_changed = True
        else:
            self._controls.carry_out(subscriber.member, action)
            if action == Pause(on=False):
                self.replication.go_on()
            self._room_changed = True

    def _play_for_bot(self, seat: int, move: Move, arrival: Arrival) -> None:
        assert self.match
        with suppress(Refused):  # bots lose races too
            self.match.play(seat, move, arrival)
        self._settle()

    def _set_up(self, game: SomeGame) -> tuple[Match, BotSeats]:
        timeline, pace = self._timeline, self.room.pace
        match = Match(game, timeline, pace, self._settle)
        arrival = partial(self.race_arrival, None, reflex=None)
        return match, BotSeats(
            match, timeline, pace, self._play_for_bot, arrival, self._on_bot_failure
        )

    def _settle(self, by: Receipt | None = None, reply: tuple[Peer, Answer] | None = None) -> None:
        news = self._take_in_room_change() if self._room_changed else []
        told, self._said = [*map(Told, news), *self._said], []
        events: list[Event] = []
        if match := self.match:
            paused = self.room.paused or self._host.moving or self._host.in_doubt
            match.advance(self._people, self._absent, paused=paused)
            happened, notes = match.take_events()
            if any(type(event) is Dealt for event, _ in happened) and self.evening.seat_relievers():
                self._room_changed = True
                told += map(Told, self._take_in_room_change())
            events = [event for event, _ in happened] + notes
            happened += [Told(note, note.audience) for note in notes]
            told += happened
            mover = reply and self._broadcast.subscribers.get(reply[0])
            seat = mover.seat if mover else None
            self._look_backs.note(match.game, happened, match.time_in_play(), seat)
            self._room_changed |= self.evening.count(events)
            if match.over and MatchOver() in events:
                winners = [self.room.seats[seat].name for seat in match.game.state.winners]
                self._log(Won(", ".join(winners)))
        self._room_changed |= self._host.note_play(self._timeline.now() if events else None)
        if self._room_changed:
            room, host = self.room, self._host
            is_alone = host.played_alone and room.laptops and not host.handover
            room.alone_since = (room.alone_since or room.match) if is_alone else 0
        sealed, disk_news, is_change = self.replication.write(
            match, events, by, room_changed=self._room_changed
        )
        if disk_news:
            self._log(disk_news)
            told.append(Told(disk_news))
        if self._room_changed or disk_news:
            self.views.rewrite(self.replication)
            self._room_changed = False
            self.on_room_change()
        if reply:
            reply[1].fleeting = bool(by) and not is_change
        answer = reply and (reply[0], frame(reply[1]))
        self._broadcast.publish(self.views.sight(match), told, self._timeline.now(), answer, sealed)
        if self.evening.bots:
            self.evening.bots.show(told)

    def _take_in_room_change(self) -> list[Event]:
        room, participants = self.room, self.participants
        participants.review()
        self.evening.start_if_complete()
        if self.match is not self._shown_match:
            self._shown_match = self.match
            self._broadcast.start_over()
            self._look_backs.forget()
        for subscriber in list(self._broadcast.subscribers.values()):
            subscriber.seat = participants.seating.seat_of(subscriber.member)
            if subscriber.seat is None and subscriber.member not in room.watchers:
                self._hang_up(subscriber, Refused("removed"))
        bots = {
            seat: member.bot or room.level
            for seat, member in enumerate(room.seats)
            if member.bot or participants.is_stood_in_for(member)
        }
        self._people = set(range(len(room.seats))) - bots.keys()
        self._absent = {
            seat for seat in self._people if not participants.is_attending(room.seats[seat])
        }
        if self.evening.bots and self.match:
            self.evening.bots.staff(
                {} if self.match.over else bots,
                [member.name if member.bot else "" for member in room.seats],
            )
        self._receipts.keep_only({member.name for member in participants.seating.everyone})
        removed = [removal.member for removal in room.removals]
        self._chat_histories.keep_only(participants.seating.people + removed)
        self.replication.review(in_play=self.evening.in_play)
        news, participants.news = participants.news, []
        for event in news:
            self._log(event)
            if isinstance(event, PassedOver | AddressGone):  # the latter has cut every link
                told = self.keys_present() if isinstance(event, PassedOver) else set()
                people = {member.key for member in participants.seating.people}
                self._owed = dict.fromkeys(people - told, event)
        return news

    def _subscriber_of(self, member: Member | None) -> Subscriber | None:
        return next(
            (one for one in self._broadcast.subscribers.values() if one.member is member), None
        )

    def _hang_up(
        self, subscriber: Subscriber, why: Refused | None, *, for_good: bool = False
    ) -> None:
        del self._broadcast.subscribers[subscriber.peer]
        self.replication.lose(subscriber, on_purpose=for_good)
        subscriber.peer.close(why)
