"""The real table on a virtual clock, with guests who mirror what they are sent."""

import hashlib
from random import Random
from types import SimpleNamespace

from kortnet.client.leagues import OwnLeagues
from kortnet.client.mirror import Mirror
from kortnet.engine.actions import Action
from kortnet.engine.game import Arrival
from kortnet.failover.log import Replica
from kortnet.games import GAMES
from kortnet.present.parsing import parse
from kortnet.present.presenter import Presenter
from kortnet.present.viewer import ViewerSetup
from kortnet.room.room import Room
from kortnet.room.state import RoomState
from kortnet.store.document import FORMAT
from kortnet.table.state import Member, TableState
from kortnet.table.timeline import Timeline
from kortnet.text.words import Words
from kortnet.wire.framing import FrameReader
from kortnet.wire.messages import (
    Answer,
    Command,
    Diff,
    Join,
    Roster,
    RosterAck,
    Sealed,
    Snapshot,
    Volunteer,
    Welcome,
)

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo"]


class Guest:
    def __init__(self, top, name, address):
        self.top, self.name, self.address = top, name, address
        self.round_trip = self.mirror = self.answer = self.welcome = None
        self.confirmed = self.slow_trip = 0.0
        self.closed, self.received, self.events, self.n = False, b"", [], 0
        self._reader, self._presenters = FrameReader.of_host(), []
        self.replica, self.unacknowledged = Replica(), []
        self.leagues = OwnLeagues()

    def send(self, frames, public=None):
        self.received += frames
        self.top.heard.append(self.name)
        self._reader.feed(frames)
        for message in self._reader:
            if isinstance(message, Welcome):
                self.welcome = message
            elif isinstance(message, Answer):
                self.answer = message
            elif isinstance(message, Roster):
                self.replica.take_roster(message)
                self.unacknowledged.append(message.epoch)
            elif isinstance(message, Sealed):
                self.replica.take_record(message)
            elif isinstance(message, Snapshot | Diff):
                self.events += message.ev
                if self.mirror:
                    self.mirror.apply(message)
                else:
                    self.mirror = Mirror(self.welcome.name, message)
                for presenter in self._presenters:
                    presenter.changed(message.ev, whole=False)

    def close(self, why=None):
        self.closed = why.code if why else True

    @property
    def table(self):
        return self.mirror.table

    @property
    def board(self):
        return self.mirror.board

    def ask(self, command, at=None, round=None):
        """The refusal's code, or None."""
        action = (
            command if isinstance(command, Action) else parse(command, Words(), self.mirror.names)
        )
        self.n += 1
        time = self.top.now if at is None else at
        self.top.room.submit(self, Command(self.n, action, round), Arrival(time, time))
        assert self.answer.n == self.n
        return self.answer.refused and self.answer.refused.code

    def presenter(self, *arguments, **setup):
        self._presenters.append(made := self.passing_presenter(*arguments, **setup))
        return made

    def passing_presenter(self, language="en", *, spoken=False, **setup):
        """One that is told of no later change."""

        def send(action, on_answer):
            on_answer(self.ask(action) and self.answer.refused.error())

        channel = SimpleNamespace(
            mirror=self.mirror, online=True, unanswered=0, send=send, leagues=self.leagues
        )
        words = GAMES.words(language, spoken=spoken)
        return Presenter(channel, words, ViewerSetup(**setup), clock=lambda: self.top.now)

    def do(self, *commands):
        for command in commands:
            assert self.ask(command) is None, self.answer

    def vanish(self, on_purpose=False):
        self.top.room.depart(self, on_purpose=on_purpose)

    def named(self, name):
        return [event for event in self.events if event.name == name]


class VirtualClock:
    """Moves a subclass's `now` on, and runs what falls due on its `timeline`."""

    def wait(self, seconds):
        end = self.now + seconds
        while self.timeline.next_time() <= end:
            self.now = max(self.now, self.timeline.next_time())
            self.timeline.run_until(self.now)
        self.now = end


class Tabletop(VirtualClock):
    def __init__(self, game=None, *, seed=1, pace=0, size=None, bots=0, rules=None, **options):
        self.now, self.heard = 100.0, []
        self.timeline = Timeline(lambda: self.now, Random(0))
        seats = [Member(f"Bot{number}", bot="normal") for number in range(bots)]
        table = TableState(game, {game: rules or {}} if game else {}, size=size, seats=seats)
        state = RoomState([table], pace, hosted=options.pop("hosted", False))
        self._open(Room(state, self.timeline, Random(seed), **options), options.get("recorder"))
        self.room.refresh()

    def _open(self, room, recorder):
        self.room, self.recorder, room.on_holding = room, recorder, self.sync

    def sync(self):
        """What the host's worker threads do, at once. To hold it up, replace `room.on_holding`."""
        if job := self.recorder and self.recorder.sync_job():
            job()
        self.room.note_sync()
        if self.room.presets.unsaved:
            self.room.note_saved(self.room.presets.unsaved[0], None)

    def resume(self, saved, **options):
        """In place of its own room, whose timers end with it."""
        self.timeline = Timeline(lambda: self.now, Random(self.now))
        self._open(Room(saved.room, self.timeline, Random(1), **options), options.get("recorder"))
        self.room.replication.resume(saved)

    @property
    def table(self):
        return self.room.tables.all[0]

    @classmethod
    def playing(cls, game, size, **options):
        top = cls(game, size=size, **options)
        return top, [top.join(name) for name in NAMES[: size - options.get("bots", 0)]]

    @property
    def state(self):
        return self.table.match.game.state

    def join(self, name, account=None, *, address="127.0.0.1", owner=False, **fields):
        def token(*parts):
            return hashlib.sha256(repr(parts).encode()).digest()

        account = account or name
        guest = Guest(self, name, address)
        knows_password = fields.pop("knows_password", True)
        session = token(fields.pop("session", len(self.heard)))
        key = token(account, fields.pop("key_from", name).lower())
        join = Join(name, key, session, token(account), **fields)
        self.room.admit(guest, join, owner=owner, knows_password=knows_password)
        return guest

    def make_standbys(self, guests):
        """They volunteer, and acknowledge rosters until no more come."""
        for guest in guests:
            self.room.hear_standby(guest, Volunteer(4000, opens=FORMAT))
        while reader := next((guest for guest in guests if guest.unacknowledged), None):
            self.room.hear_standby(reader, RosterAck(reader.unacknowledged.pop(0)))

    def wait_until(self, holds):
        for _ in range(200_000):
            if holds():
                return
            self.wait(max(0, self.timeline.next_time() - self.now))
        raise AssertionError("play is stuck")
