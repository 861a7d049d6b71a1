"""A guest's end: it holds a share, votes if the host goes, and may open the table itself.

    following ── the link is lost ── looking and voting ── a table lets it in ── following
        │                                    │ wins
        │ is handed the table, or            ↓
        └ has a later copy of it ──────── opening ── on trial ── the table is settled ── hosting
                                             │          │ too few come, or the host keeps it
                                             └──────────┴─ back to where it was

Whoever drives it carries out `effects` in order, and calls `tick` while it `is_busy`.
"""

import math
from collections import deque
from dataclasses import dataclass
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from kortnet.failover.election import HEARD_LATELY_SECONDS, Election, next_term
from kortnet.failover.host import CONFIRM_SECONDS
from kortnet.failover.log import Replica, unseal
from kortnet.failover.messages import unwrap, wrap
from kortnet.net.address import Address
from kortnet.wire.messages import (
    Hosting,
    LaterTerm,
    Message,
    Number,
    Roster,
    RosterAck,
    Sealed,
    Transfer,
    Volunteer,
)

TICK_SECONDS = 0.2
BROADCAST_SECONDS = 1.0
TRIAL_SECONDS = CONFIRM_SECONDS + 1  # so that no table is closed just as it is confirmed
START_SECONDS = 15.0  # for a winner to get to its own table
NOTICE_SECONDS = 3.0  # for a stale host to give way to a later copy

FromHost = Roster | Sealed | Transfer


class Memory(Struct, frozen=True):
    """What a laptop must not forget about a table, as it is stored."""

    version: Literal[1] = 1
    term: Number = 0  # of the latest settled table that it was at
    host: str = ""  # of that table
    voted: Number = 0  # the latest term that it voted or stood in

    def later_than(self, term: int) -> LaterTerm | None:
        return LaterTerm(self.term, self.host) if self.term > term else None


class Sighting(NamedTuple):
    """How the table that this laptop is at describes itself."""

    term: int
    host: str
    is_own: bool
    moving: bool
    in_doubt: bool
    in_play: bool
    has_standbys: bool
    went_on: bool  # elsewhere, as a guest has told it


class Store(NamedTuple):
    memory: Memory


class Tell(NamedTuple):
    """Send this to the table."""

    message: Message


class Post(NamedTuple):
    """Send this by UDP: without a `host`, to every machine nearby."""

    datagram: bytes
    host: str | None
    port: int


class Open(NamedTuple):
    """Open the table here, and call `opened` or `failed`. Without `records`, from the saved one."""

    term: int
    records: list[bytes] = []
    votes: int = 0  # that it was won with


class Close(NamedTuple):
    """Stop the table that was opened here. Its file goes too, unless it may be the only one."""

    keep_file: bool = False


class Dial(NamedTuple):
    """Leave the table for the one at this address."""

    address: Address


Effect = Store | Tell | Post | Open | Close | Dial


@dataclass
class _Trial:
    """A table here that is not yet known to be the table."""

    cause: Literal["election", "handover", "later copy"]
    term: int
    address: Address | None = None  # once it is open
    deadline: float = math.inf
    needs_majority: bool = True  # unless the old host lets go, or has no standbys


class Standby:
    def __init__(self, memory: Memory, *, claim: int, copy_format: int) -> None:
        """With no `claim` it only follows. A higher one breaks ties between equal logs."""
        self.effects: deque[Effect] = deque()
        self.memory, self.replica = memory, Replica()
        self._claim, self._copy_format = claim, copy_format
        self._table: Sighting | None = None
        self._term = 0  # of the latest table that it was at, and that was not tentative
        self._spent_term = 0  # on a handover, after which the host may go on in the next
        self._ballot_port = 0  # until it has volunteered at this table
        self._has_looked_for_copy = False
        self._election: Election | None = None
        self._trial: _Trial | None = None
        self._moved_to: Address | None = None
        self._heard_from: dict[int, tuple[str, float]] = {}  # where each other standby was, when
        self._next_broadcast = -math.inf

    @property
    def is_busy(self) -> bool:
        return bool(self._election or self._trial)

    def lowest_term(self, now: float) -> int:
        """That a table must have for this laptop to go back to it."""
        return max(self._term, self._election.lowest_term(now) if self._election else 0)

    def leads(self) -> list[Address]:
        """Where the table is said to be now."""
        leads = [self._moved_to, self._trial.address if self._trial else None]
        if self._election and self._election.new_table and not self._election.victory:
            winner, port = self._election.new_table
            leads.append(Address(self._heard_from[winner][0], port))
        return [*filter(None, leads)]

    def seated(self, table: Sighting, ballot_port: int) -> None:
        self._moved_to, self._ballot_port, self._has_looked_for_copy = None, ballot_port, False
        if table.moving and table.term > self.memory.voted:  # to join a tentative one is a vote
            self._remember(replace(self.memory, voted=table.term))
        if (trial := self._trial) and trial.address and table.is_own and not trial.needs_majority:
            self.effects.append(Tell(Hosting(trial.term, trial.address.port)))
        self._table = None
        self.sees(table)

    def sees(self, table: Sighting) -> None:
        """Whenever the table may have changed."""
        if table == self._table:
            return
        self._table = table
        if table.moving:
            self._spent_term = next_term(table.term)
        else:
            self._election, self._term = None, table.term
        self._judge_trial(table)
        if self._is_stale(table):
            self._offer_later_copy(table)
            return  # its vote must not raise a stale table's term
        if table.term > self.memory.term and not (table.moving or table.in_doubt):
            self._remember(replace(self.memory, term=table.term, host=table.host))
        if self._claim and self._ballot_port:
            volunteer = Volunteer(self._ballot_port, self.memory.voted, self._copy_format)
            self.effects.append(Tell(volunteer))
            self._ballot_port = 0

    def receive(self, message: FromHost) -> None:
        """Raises ValueError for a message that does not hold together."""
        if isinstance(message, Sealed):
            self.replica.take_record(message)
        elif isinstance(message, Roster):
            self._election = None  # only a settled table sends one, ahead of saying that it is
            self.replica.take_roster(message)
            self.effects.append(Tell(RosterAck(message.epoch)))
        elif self._claim and not self._trial:
            has_standbys = bool(self._table and self._table.has_standbys)
            self._open(
                _Trial("handover", message.term, needs_majority=has_standbys), [message.copy]
            )
        else:
            self.effects.append(Tell(Hosting(message.term)))

    def lost(self, silent_since: float, moved_to: Address | None = None) -> None:
        self._table, self._moved_to = None, moved_to
        if moved_to and self._trial and self._trial.cause == "handover":
            self._trial.needs_majority = False
        elif moved_to and not self._trial:
            self._election = None
        elif self.replica.known() and not (self._election or self._trial):
            term = max(self._term, self._spent_term, self.memory.term, self.memory.voted)
            self._election = Election(self.replica, term, silent_since, claim=self._claim)

    def hear(self, datagram: bytes, source: str, now: float) -> None:
        if not (self._election and (heard := unwrap(datagram, self.replica.known()))):
            return
        sender, ballot = heard
        host, time = self._heard_from.get(sender, (source, now))
        if host == source or now - time > HEARD_LATELY_SECONDS:  # of several, keep to one
            self._heard_from[sender] = source, now
        if self._table:
            self._election.keep_promise(now)
        self._election.hear(sender, ballot, now)
        if (victory := self._election.victory) and not self._trial:
            try:
                records = unseal(self.replica.records, victory.key)
            except ValueError:
                self._election.withdraw(now)
            else:
                self._open(_Trial("election", victory.term), records, victory.votes)

    def tick(self, now: float) -> None:
        if (trial := self._trial) and trial.address:
            if self._table and self._table.is_own:
                trial.deadline = min(trial.deadline, now + TRIAL_SECONDS)
            if now >= trial.deadline and trial.cause == "later copy":
                self._trial, self._term = None, trial.term
                self.effects.append(Dial(trial.address))
            elif now >= trial.deadline:
                self.effects.append(Close(keep_file=trial.cause == "handover"))
                self.failed(now)
        if self._election:
            if self._table:
                self._election.keep_promise(now)
            self._post_ballots(self._election, now)

    def opened(self, address: Address, now: float) -> None:
        assert self._trial
        trial, trial.address = self._trial, address
        if trial.cause != "election":
            self.effects.append(Tell(Hosting(trial.term, address.port)))
            trial.deadline = now + NOTICE_SECONDS if trial.cause == "later copy" else math.inf
        elif self._election:
            trial.deadline = now + START_SECONDS
            self._election.opened(address.port)
            self._post_ballots(self._election, now)
        if self._table:
            self._judge_trial(self._table)

    def failed(self, now: float) -> None:
        assert self._trial
        trial, self._trial = self._trial, None
        if trial.cause == "handover" and not trial.address:
            self.effects.append(Tell(Hosting(trial.term)))
        if self._election:
            self._election.withdraw(now)
        elif not self._table:
            self.lost(now, self._moved_to)

    def _open(self, trial: _Trial, records: list[bytes], votes: int = 0) -> None:
        self._trial = trial
        self.effects.append(Open(trial.term, records, votes))

    def _is_stale(self, table: Sighting) -> bool:
        return table.went_on or table.term < self.memory.term

    def _offer_later_copy(self, table: Sighting) -> None:
        if self._claim and table.in_play and not (self._trial or self._has_looked_for_copy):
            self._has_looked_for_copy = True
            self._open(_Trial("later copy", max(self.memory.term, table.term + 1)), [])

    def _judge_trial(self, table: Sighting) -> None:
        if not (trial := self._trial) or not trial.address or table.moving:
            return
        if table.is_own:
            self._trial = None
        elif trial.cause == "later copy":
            if not self._is_stale(table):  # the leader has gone on anyway, and the copy gives way
                self._trial = None
        else:
            self._trial = None
            self.effects.append(Close())

    def _post_ballots(self, election: Election, now: float) -> None:
        ballots = election.ballots(now)
        if election.term > max(self.memory.voted, self.memory.term, self._term, self._spent_term):
            self._remember(replace(self.memory, voted=election.term))
        if broadcasts := now >= self._next_broadcast:
            self._next_broadcast = now + BROADCAST_SECONDS
        for entry, ballot in ballots:
            datagram = wrap(ballot, election.own_id, entry)
            host, time = self._heard_from.get(entry.id, (entry.host, -math.inf))
            self.effects.append(Post(datagram, host, entry.port))
            if broadcasts and now - time > HEARD_LATELY_SECONDS:  # it may have a new address
                self.effects.append(Post(datagram, None, entry.port))

    def _remember(self, memory: Memory) -> None:
        self.memory = memory
        self.effects.append(Store(memory))
