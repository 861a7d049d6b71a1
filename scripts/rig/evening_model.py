"""Laptops on a virtual clock and network, each driving the product's `Host` and `Standby`.

Nothing is decided here. A room's matches are one list of numbered moves, and a disk is a few
attributes.
"""

import heapq
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from random import Random
from typing import NamedTuple, Protocol

from kortnet.failover.election import SILENCE_BEFORE_VOTING
from kortnet.failover.host import HANDOVER_SECONDS, FromStandby, Host, HostState, Takeover
from kortnet.failover.standby import (
    TICK_SECONDS,
    Close,
    Dial,
    FromHost,
    Memory,
    Open,
    Post,
    Sighting,
    Standby,
    Store,
    Tell,
)
from kortnet.net.address import Address
from kortnet.wire.limits import SILENCE_SECONDS
from kortnet.wire.messages import Hello, Hosting, LaterTerm, Moved, RosterAck, Volunteer

LONGEST_DELAY = 0.25
MOST_LOST_IN_A_ROW = 2
LOOK_SECONDS = 0.5
COPY_FORMAT = 2
PORT = 1


class Clock:
    def __init__(self) -> None:
        self.now, self._order = 0.0, count()
        self._due: list[tuple[float, int, Callable[[], object]]] = []

    def after(self, seconds: float, action: Callable[[], object]) -> None:
        heapq.heappush(self._due, (self.now + seconds, next(self._order), action))

    def run_until(self, end: float) -> None:
        while self._due and self._due[0][0] <= end:
            self.now, _, action = heapq.heappop(self._due)
            action()
        self.now = end


@dataclass
class Journal:
    state: HostState
    moves: list[int]
    stays: bool = False
    has_moved: bool = False


@dataclass(eq=False)
class Laptop:
    """A machine: what outlasts its programs."""

    name: str
    address: str
    claim: int
    latency: float
    opens: int  # the latest format that its release knows
    memory: Memory = field(default_factory=Memory)
    journals: list[Journal] = field(default_factory=list)
    lets_in: bool = True
    can_open: bool = True
    program: "Program | None" = None


class Shown(NamedTuple):
    sighting: Sighting
    moves: list[int]
    is_held: bool  # a standby that has just come back gets its records a moment later


class Observer(Protocol):
    def won(self, program: "Program", order: Open) -> None: ...
    def shown(self, program: "Program", table: "Table", moves: list[int]) -> None: ...
    def abandoned(self, program: "Program") -> None: ...


class Link:
    """A connection. What is on its way when it is cut is lost."""

    def __init__(self, program: "Program", table: "Table") -> None:
        self.program, self.table, self.is_open = program, table, True
        self._clock, self._latency = program.evening.clock, program.laptop.latency

    def down(self, message: FromHost | Shown | Moved) -> None:
        self._carry(partial(self.program.receive, self, message))

    def up(self, message: FromStandby) -> None:
        self._carry(partial(self.table.hear, self, message))

    def cut(self, *, noticed: bool = False) -> None:
        """Each end finds out by a reset, or by the silence."""
        if self.is_open:
            self.is_open, delay = False, 0.01 if noticed else SILENCE_SECONDS
            self._clock.after(delay, partial(self.program.lose, self, self._clock.now))
            self._clock.after(delay, partial(self.table.lose, self))

    def _carry(self, arrive: Callable[[], None]) -> None:
        self._clock.after(self._latency, lambda: arrive() if self.is_open else None)


class Table:
    def __init__(
        self, program: "Program", journal: Journal, takeover: Takeover | None = None
    ) -> None:
        self.program, self.journal, self._evening = program, journal, program.evening
        self.host = Host(
            journal.state, self._evening.chance, copy_format=COPY_FORMAT, takeover=takeover
        )
        self.is_running, self.came_with = True, journal.state
        self.links: dict[str, Link] = {}
        self._seated: dict[str, None] = {}
        self._evening.tables.append(self)
        self.refresh()
        self._look_for_successor()

    @property
    def hello(self) -> Hello:
        return Hello(1, 1, False, self.host.term, self.host.run, self.host.tentative)

    @property
    def is_settled(self) -> bool:
        return self.is_running and not (self.host.moving or self.host.in_doubt)

    def admit(self, link: Link, later: LaterTerm | None) -> None:
        if earlier := self.links.get(name := link.program.laptop.name):
            self.lose(earlier)
        self.links[name], self._seated[name] = link, None
        self.host.joined(name, later, is_own=link.program is self.program)
        self.refresh()

    def hear(self, link: Link, message: FromStandby) -> None:
        if self._has(link):
            if link.program is not self.program:
                self.host.hear(link.program.laptop.name, link.program.laptop.address, message)
            elif isinstance(message, Hosting):
                self.host.confirm()
            self.refresh()

    def lose(self, link: Link, *, on_purpose: bool = False) -> None:
        if self._has(link):
            del self.links[name := link.program.laptop.name]
            self.host.lost(name, confirmed=self._evening.clock.now, on_purpose=on_purpose)
            if on_purpose:
                del self._seated[name]
            self.refresh()

    def give_up_on(self, name: str) -> None:
        if name not in self.links:
            self._seated.pop(name, None)
            self.refresh()

    def hand_over(self, name: str) -> None:
        self.host.hand_over(name, self._evening.clock.now)
        self._evening.clock.after(HANDOVER_SECONDS, self.refresh)
        self.refresh()

    def refresh(self, move: int | None = None) -> None:
        if not self.is_running:
            return
        host, journal = self.host, self.journal
        host.tick(self._evening.clock.now)
        able = (one for one in self._seated if one in host.volunteers or one in host.standbys)
        host.review([] if journal.stays else list(able), in_play=True)
        is_change, journal.state = bool(move) or journal.state != host.state, host.state
        journal.moves = [*journal.moves, move] if move else journal.moves
        for name, message in host.drain(self._packed):
            self.links[name].down(message)
        sealed = host.seal(self._packed() if is_change else None, self._packed)
        about = host.moving, host.in_doubt, True, bool(host.standbys), bool(host.later)
        for name, link in self.links.items():
            if sealed and name in host.standbys and name in host.volunteers:
                link.down(sealed)
            is_own = link.program is self.program
            sighting = Sighting(host.term, self.program.laptop.name, is_own, *about)
            link.down(
                Shown(sighting, journal.moves, name in host.volunteers or name not in host.standbys)
            )

    def stop(self, *, noticed: bool) -> None:
        if self.is_running:
            self.is_running = False
            self._evening.tables.remove(self)
            for link in self.links.values():
                link.cut(noticed=noticed or link.program is self.program)

    def _has(self, link: Link) -> bool:
        return self.is_running and self.links.get(link.program.laptop.name) is link

    def _packed(self) -> bytes:
        state = self.journal.state
        return json.dumps([*state[:3], self.journal.moves]).encode()

    def _look_for_successor(self) -> None:
        if not self.is_running:
            return
        for other in self._evening.reachable_tables(self.program.laptop):
            if self.host.is_outranked_by(other.hello):
                self.is_running, self.journal.has_moved = False, True
                self._evening.tables.remove(self)
                for link in self.links.values():
                    link.down(Moved(other.program.laptop.address, PORT))
                    self._evening.clock.after(LONGEST_DELAY, partial(link.cut, noticed=True))
                return
        self._evening.clock.after(LOOK_SECONDS * 2, self._look_for_successor)


class Program:
    """One run of kortnet on a laptop."""

    def __init__(self, evening: "Evening", laptop: Laptop) -> None:
        self.evening, self.laptop, laptop.program = evening, laptop, self
        self.standby = Standby(laptop.memory, claim=laptop.claim, copy_format=laptop.opens)
        self.link: Link | None = None
        self.table: Table | None = None
        self._clock, self._is_seated, self._is_ticking = evening.clock, False, False
        self._inherited: Journal | None = None
        self._ready_at = 0.0

    @property
    def is_running(self) -> bool:
        return self.laptop.program is self

    def host(self, journal: Journal, takeover: Takeover | None = None) -> None:
        if self.table:
            self.table.stop(noticed=True)
        if not any(one is journal for one in self.laptop.journals):
            self.laptop.journals.append(journal)
        self.table = Table(self, journal, takeover=takeover)

    def end(self, *, on_purpose: bool, noticed: bool) -> None:
        self.laptop.program = None
        if self.table:
            self.table.stop(noticed=noticed)
        if self.link:
            if on_purpose and self.link.is_open:
                self.link.table.lose(self.link, on_purpose=True)
            self.link.cut(noticed=noticed)

    def look_for_table(self) -> None:
        if not self.is_running or self.link:
            return
        lowest = self.standby.lowest_term(self._clock.now)
        tables = self.evening.reachable_tables(self.laptop)
        if tables := [one for one in tables if one.host.term >= lowest and not one.host.handover]:
            table = self.evening.chance.choice(tables)
            self.link, self._is_seated = Link(self, table), False
            table.admit(self.link, self.laptop.memory.later_than(table.host.term))
        else:
            self._clock.after(LOOK_SECONDS, self.look_for_table)

    def receive(self, link: Link, message: FromHost | Shown | Moved) -> None:
        if link is not self.link or not self.is_running:
            return
        if isinstance(message, Moved):
            self.lose(link, self._clock.now, Address(message.host, message.port))
        elif not isinstance(message, Shown):
            self.standby.receive(message)
        else:
            if self._is_seated:
                self.standby.sees(message.sighting)
            else:
                self.standby.seated(message.sighting, PORT)
            self._is_seated = True
            if message.is_held:
                self.evening.observer.shown(self, link.table, message.moves)
        self._act()
        if self.evening.cuts_anywhere and self.evening.chance.random() < 0.001:
            link.cut(noticed=True)

    def lose(self, link: Link, silent_since: float, moved_to: Address | None = None) -> None:
        if link is self.link and self.is_running:
            self.link = None
            if not self.standby.is_busy:
                self._ready_at = silent_since + SILENCE_BEFORE_VOTING
            link.cut(noticed=True)
            if self._is_seated:
                self.standby.lost(silent_since, moved_to)
            self._act()
            self._clock.after(self.evening.chance.random() * LOOK_SECONDS, self.look_for_table)

    def hear(self, datagram: bytes, source: str) -> None:
        if self.is_running:
            self.standby.hear(datagram, source, self._clock.now)
            if self.standby.effects:
                self._act()

    def _tick(self) -> None:
        self._is_ticking = False
        if self.is_running:
            self.standby.tick(self._clock.now)
            self._act()

    def _act(self) -> None:
        effects = self.standby.effects
        while effects:
            match effects.popleft():
                case Post() as post:
                    self.evening.post(self, post)
                case Store(memory):
                    self.laptop.memory = memory
                case Tell(Volunteer() | RosterAck() | Hosting() as message) if self.link:
                    self.link.up(message)
                case Open() as order:
                    self.evening.observer.won(self, order)
                    self._clock.after(
                        self.evening.chance.uniform(0.1, 1), partial(self._open, order)
                    )
                case Close(keep_file) if self.table:
                    self.table.stop(noticed=True)
                    self.laptop.journals = [
                        one
                        for one in self.laptop.journals
                        if keep_file or one is not self._inherited
                    ]
                    self.evening.observer.abandoned(self)
                case Dial(address) if self.link:
                    self.lose(self.link, self._clock.now, address)
        if self.standby.is_busy and not self._is_ticking:
            # Ballots are most of a run's cost, so a laptop is slow while none can lead to a vote.
            is_early = self._clock.now + 1.5 < self._ready_at and not self.link
            self._is_ticking = True
            self._clock.after(1 if is_early else TICK_SECONDS, self._tick)

    def _open(self, order: Open) -> None:
        if not self.is_running:
            return
        journal = None
        if order.records:
            *state, moves = json.loads(order.records[-1])
            journal = self._inherited = Journal(HostState(*state), moves)
        elif not (self.table and self.table.is_running):
            saved = (one for one in reversed(self.laptop.journals) if not one.has_moved)
            journal = next((one for one in saved if one.state.term >= order.term), None)
        if journal and self.laptop.can_open:
            self.host(journal, Takeover(order.term, order.votes) if order.records else None)
            self.standby.opened(Address(self.laptop.address, PORT), self._clock.now)
        else:
            self.standby.failed(self._clock.now)
            if order.records:
                self.evening.observer.abandoned(self)
        self._act()


class Evening:
    """The network."""

    def __init__(self, chance: Random, size: int, observer: Observer) -> None:
        self.chance, self.observer, self.clock = chance, observer, Clock()
        self.laptops = [
            Laptop(
                f"L{at}",
                f"10.0.0.{at}",
                chance.choice([1, 2]),
                chance.uniform(0.001, 0.1),
                opens=chance.choice([1, 2, 2, 2]),
            )
            for at in range(size)
        ]
        self.tables: list[Table] = []
        self.blocked: set[tuple[Laptop, Laptop]] = set()  # from the one to the other
        self.cuts_anywhere = True  # between any two messages
        self._loss = chance.choice([0, 0.1, 0.4])
        self._lost_in_a_row: dict[tuple[Laptop, Laptop], int] = {}
        self._networks = count(1)

    @property
    def programs(self) -> list[Program]:
        return [laptop.program for laptop in self.laptops if laptop.program]

    def connects(self, one: Laptop, other: Laptop) -> bool:
        return (one, other) not in self.blocked and (other, one) not in self.blocked

    def reachable_tables(self, laptop: Laptop) -> list[Table]:
        return [
            table
            for table in self.tables
            if (at := table.program.laptop) is laptop or (at.lets_in and self.connects(laptop, at))
        ]

    def block(self, ways: set[tuple[Laptop, Laptop]]) -> None:
        self.blocked = ways
        self._cut(lambda guest, host: not self.connects(guest, host))

    def change_network(self) -> None:
        network = next(self._networks)
        for at, laptop in enumerate(self.laptops):
            laptop.address = f"10.0.{network}.{at}"
        self._cut(lambda guest, host: guest is not host)

    def post(self, sender: Program, post: Post) -> None:
        source, random = sender.laptop, self.chance.random
        for laptop in self.laptops:
            if post.host not in (None, laptop.address) or laptop is source or not laptop.program:
                continue
            if (way := (source, laptop)) in self.blocked or not laptop.program.standby.is_busy:
                continue
            lost = self._lost_in_a_row.pop(way, 0)
            if lost < MOST_LOST_IN_A_ROW and post.host and random() < self._loss:
                self._lost_in_a_row[way] = lost + 1
                continue
            deliver = partial(laptop.program.hear, post.datagram, source.address)
            self.clock.after(random() * LONGEST_DELAY, deliver)
            if random() < 0.05:
                self.clock.after(random() * LONGEST_DELAY * 4, deliver)

    def _cut(self, is_broken: Callable[[Laptop, Laptop], bool]) -> None:
        for program in self.programs:
            if program.link and is_broken(program.laptop, program.link.table.program.laptop):
                program.link.cut()
