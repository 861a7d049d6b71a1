"""The table: the only writer of state. It knows no socket, and its only clock is the agenda's.

Every change ends in `_settle`, which lets the match catch up, writes the journal and only then
tells anyone.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random

import msgspec

from kortnet.host.agenda import Agenda
from kortnet.host.audience import Audience, Viewer
from kortnet.host.bot_seats import BotSeats
from kortnet.host.chat import Chat
from kortnet.host.company import Company
from kortnet.host.controls import control
from kortnet.host.match import Match
from kortnet.host.noticeboard import Noticeboard, check_can_start
from kortnet.host.peer import Peer
from kortnet.host.referee import Arrival, handicap
from kortnet.host.roster import applicant
from kortnet.host.tally import count_event
from kortnet.rules.catalogue import GAMES
from kortnet.rules.game import AnyGame
from kortnet.rules.moves import Move
from kortnet.rules.outcomes import Event, Refused, Told
from kortnet.store.journal import Receipt, Receipts, SavedMatch
from kortnet.store.recorder import Recorder
from kortnet.store.room import Member, Room
from kortnet.wire.actions import Control, Look, Say, Sit
from kortnet.wire.diff import Plain
from kortnet.wire.framing import frame
from kortnet.wire.messages import Answer, Command, Join, Refusal, Welcome


class Table:
    def __init__(
        self,
        room: Room,
        agenda: Agenda,
        chance: Random,
        *,
        recorder: Recorder | None = None,
        password: bool = False,
        log: Callable[[Event], None] = lambda event: None,
    ) -> None:
        self.room = room
        self.match: Match | None = None
        self.company = Company(room, agenda, self.refresh)
        self.noticeboard = Noticeboard(room, self.company, password=password)
        self._agenda, self._chance, self._recorder, self._log = agenda, chance, recorder, log
        self._audience = Audience()
        self._bots: BotSeats | None = None
        self._chat = Chat(limited=bool(room.pace))
        self._receipts = Receipts()
        self._said: list[Told] = []
        # Moves are many and leave the room alone, so what follows from it is worked out rarely.
        self._room_changed = True
        self._saved_room: Plain = {}
        self._people: set[int] = set()
        self._absent: set[int] = set()

    def admit(self, peer: Peer, join: Join, *, owner: bool, knows_password: bool) -> None:
        session = join.session.hex()
        newcomer = applicant(join, peer.address)
        earlier = self._viewer_of(self.company.roster.find(newcomer.name))
        if join.again and earlier and earlier.session != session:
            same_person = earlier.member.key == newcomer.key
            raise Refused("replaced") if same_person else Refused("name_taken", who=newcomer.name)
        try:
            member = self.company.admit(
                newcomer, owner=owner, knows_password=knows_password, again=join.again
            )
            if earlier:
                self._hang_up(earlier, None if earlier.session == session else Refused("replaced"))
            self._audience.viewers[peer] = Viewer(peer, member, session)
            peer.send(frame(Welcome(member.name, self._receipts.applied(member.name, session))))
        finally:
            self.refresh()  # a refused claim to a seat is news too

    def depart(self, peer: Peer, *, on_purpose: bool) -> None:
        if viewer := self._audience.viewers.pop(peer, None):
            self.company.lose(viewer.member, on_purpose=on_purpose)
            self.refresh()

    def submit(self, peer: Peer, command: Command, arrival: Arrival) -> None:
        viewer = self._audience.viewers[peer]
        answer, receipt = Answer(command.n), None
        try:
            self._perform(viewer, command, arrival)
        except Refused as refused:
            answer.refused = Refusal.of(refused)
        else:
            if not isinstance(command.action, Look):
                receipt = Receipt(viewer.member.name, viewer.session, command.n)
                self._receipts.add(receipt)
        self._settle(receipt, (peer, frame(answer)))

    def refresh(self) -> None:
        """Something about the room has changed."""
        self._room_changed = True
        self._settle()

    def close(self, why: Refused | None) -> None:
        for viewer in list(self._audience.viewers.values()):
            self._hang_up(viewer, why)

    def resume(self, saved: SavedMatch) -> None:
        self._receipts = saved.receipts
        if self._recorder:
            self._recorder.take_over(saved)
        self._run(saved.game)

    def start_match(self) -> None:
        room = self.room
        game = GAMES[check_can_start(room, self.company)]
        self.return_to_lobby()
        room.match, room.size, room.paused = room.match + 1, None, False
        if self._recorder:
            self._recorder.begin()
        self._run(game.begin(len(room.seats), room.rules.get(game.name, {}), self._chance)).deal()
        self.company.news.append(Event("started", text=game.name))

    def end_match(self) -> None:
        assert self.match
        self.room.paused = False
        self.match.game.stop()

    def return_to_lobby(self) -> None:
        if self._bots:
            self._bots.staff({})  # one may have a move under way
        if self.match:
            self.match = self._bots = None
            self.company.back_to_lobby()
            self._audience.start_over()

    def remove(self, member: Member) -> None:
        self.company.remove(member)
        if viewer := self._viewer_of(member):
            self._hang_up(viewer, Refused("removed"))

    def pings(self) -> list[int | None]:
        trips = self._round_trips()
        return [
            round(trips[seat] * 1000) if seat in trips else None
            for seat in range(len(self.room.seats))
        ]

    def handicap(self, round_trip: float | None) -> float:
        """Seconds to hold back a grab or a call. A link not yet measured counts as the fastest."""
        if not (self.match and getattr(self.match.game.state.rules, "even_ping", False)):
            return 0
        trips = list(self._round_trips().values())
        has_bots = len(self._people) < len(self.room.seats)
        return handicap(round_trip or 0, [*trips, 0] if has_bots or not trips else trips)

    def _perform(self, viewer: Viewer, command: Command, arrival: Arrival) -> None:
        action, match = command.action, self.match
        if isinstance(action, Move):
            if viewer.seat is None:
                raise Refused("only_watching")
            if match is None:
                raise Refused("no_match")
            if command.round not in (None, match.game.state.round):
                raise Refused("late")
            match.play(viewer.seat, action, arrival)
        elif isinstance(action, Look):
            viewer.needs_snapshot = True
        elif isinstance(action, Say):
            game = match.game if match else None
            self._said.append(self._chat.hear(viewer, action, game, arrival.actual))
        else:
            if isinstance(action, Sit):
                self.company.sit(viewer.member, on=action.on)
            elif viewer.member.name == self.room.leader:
                assert isinstance(action, Control)
                control(self, action)
            else:
                raise Refused("not_the_host")
            self._room_changed = True

    def _play_for_bot(self, seat: int, move: Move, arrival: Arrival) -> None:
        assert self.match
        with suppress(Refused):  # bots lose races too
            self.match.play(seat, move, arrival)
        self._settle()

    def _run(self, game: AnyGame) -> AnyGame:
        agenda, pace = self._agenda, self.room.pace
        self.match = Match(game, agenda, pace, self._settle)
        self._bots = BotSeats(
            self.match, agenda, pace, self._play_for_bot, partial(self.handicap, 0)
        )
        self.company.seats_fixed = True
        self._audience.start_over()
        return game

    def _settle(self, by: Receipt | None = None, reply: tuple[Peer, bytes] | None = None) -> None:
        news = self._take_in_room_change() if self._room_changed else []
        told, self._said = [*map(Told, news), *self._said], []
        if match := self.match:
            match.advance(self._people, self._absent, paused=self.room.paused)
            happened, notes = match.take_events()
            told += happened
            self._keep_tally(match, events := [event for event, _ in happened] + notes)
            told += self._record(match, events, by)
        if self._room_changed:
            self.noticeboard.rewrite(saving=not self._recorder or self._recorder.working)
            self._room_changed = False
        self._audience.publish(self.noticeboard.scene(self.match), told, self._agenda.now(), reply)
        if self._bots:
            self._bots.show(told)

    def _take_in_room_change(self) -> list[Event]:
        room, company = self.room, self.company
        if room.size == len(room.seats):
            with suppress(Refused):  # the lobby shows what is missing
                self.start_match()
        for viewer in self._audience.viewers.values():
            viewer.seat = company.roster.seat_of(viewer.member)
        bots = company.played_by_bots()
        self._people = set(range(len(room.seats))) - bots.keys()
        self._absent = {seat for seat in self._people if company.absences.of(room.seats[seat])}
        if self._bots and self.match:
            self._bots.staff({} if self.match.over else bots)
        self._receipts.keep_only({member.name for member in company.roster.everyone})
        news, company.news = company.news, []
        for event in news:
            self._log(event)
        return news

    def _keep_tally(self, match: Match, events: list[Event]) -> None:
        room, winners = self.room, match.game.state.winners
        for event in events:
            self._room_changed |= count_event(room.tally, event, room.seats, winners)
            if event.name == "match_over":
                self._log(Event("won", text=", ".join(room.seats[seat].name for seat in winners)))

    def _record(self, match: Match, events: list[Event], by: Receipt | None) -> list[Told]:
        """Returns the news, if the disk has just failed or recovered."""
        if not (recorder := self._recorder):
            return []
        if self._room_changed:
            self._saved_room = msgspec.to_builtins(self.room)
        was_working = recorder.working
        document = {"room": self._saved_room, "match": msgspec.to_builtins(match.game.state)}
        recorder.record(document, events, by, match.over)
        if recorder.working == was_working:
            return []
        self._room_changed = True
        self._log(news := Event("saving" if recorder.working else "not_saving"))
        return [Told(news)]

    def _round_trips(self) -> dict[int, float]:
        return {
            viewer.seat: viewer.peer.round_trip
            for viewer in self._audience.viewers.values()
            if viewer.seat is not None and viewer.peer.round_trip is not None
        }

    def _viewer_of(self, member: Member | None) -> Viewer | None:
        return next((one for one in self._audience.viewers.values() if one.member is member), None)

    def _hang_up(self, viewer: Viewer, why: Refused | None) -> None:
        del self._audience.viewers[viewer.peer]
        viewer.peer.close(why)
