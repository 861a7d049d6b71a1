"""The host's end: whether it may play, whom it keeps up to date, and when it gives way.

    opened ─┬─ inherited ─────────── tentative ── a majority has joined, or ──┐
            │                                     the old host has let go     │
            ├─ resumed in a match ── in doubt ─── too few are missing to ─────┤
            │                           ↑         have elected anyone         ↓
            │                           └── a guest knows a later term ─── playing ⇄ handing over
            └─ new ───────────────────────────────────────────────────────────┘

The leader can end a doubt by going on anyway. From every state, the host gives way to a table that
outranks it. Whoever drives it stores `state` before sending what `drain` and `seal` return.
"""

import math
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from kortnet.failover.election import MAX_TERM_STEP, next_term, term_to_go_on
from kortnet.failover.log import MAX_RECORD
from kortnet.failover.roster import Membership
from kortnet.net.address import Address
from kortnet.wire.messages import (
    Hello,
    Hosting,
    LaterTerm,
    Roster,
    RosterAck,
    Sealed,
    Transfer,
    Volunteer,
)

HANDOVER_SECONDS = 8
CONFIRM_SECONDS = 5  # from when its own player is here, who withdraws the table a moment later

FromStandby = Volunteer | RosterAck | Hosting


class HostState(NamedTuple):
    """What a host must not forget. Laptops are known by any ids."""

    term: int = 0
    standbys: list[str] = []  # who may hold a share
    votes_needed: int = 0  # for them to take the table over
    later: LaterTerm | None = None  # where a guest says that the table went on
    played_alone: bool = False  # the latest move reached too few for them to know of it
    offered: int = 0  # the term of a handover that may have left a saved table on another laptop


class Takeover(NamedTuple):
    """How a table came to this host: in that term, by that many `votes` or, with none, by hand."""

    term: int
    votes: int


class _Handover(NamedTuple):
    to: str
    term: int
    deadline: float


class Host:
    def __init__(
        self,
        state: HostState,
        chance: Random,
        *,
        copy_format: int,
        takeover: Takeover | None = None,
    ) -> None:
        self.term, self.later, self.played_alone = state.term, state.later, state.played_alone
        self.run = chance.randrange(1, 2**40)
        self.tentative = takeover is not None
        self.handover: _Handover | None = None
        self.offered_at: Address | None = None  # where a guest says that it has opened the table
        self.volunteers: dict[str, Address] = {}  # those connected, and where their ballots go
        self._copy_format = copy_format
        self._former, self._former_votes = state.standbys, state.votes_needed
        if takeover:
            self.term = max(takeover.term, next_term(state.term))  # it may have risen unseen
            self.later, self.played_alone = None, False
            self._former_votes = takeover.votes or state.votes_needed
        self._present: set[str] = set()
        self._unlisted: list[str] = []  # volunteers whom the membership has not been told of
        self._outbox: list[tuple[str, Roster | Transfer]] = []
        self._membership = Membership(lambda to, roster: self._outbox.append((to, roster)), chance)
        self._in_play: bool | None = None
        # The leader has begun this match here or gone on anyway, and the majority has stayed since.
        self._is_chosen = False
        self._has_own_player = self._is_too_late = self._transfer_due = False
        self._confirm_by = math.inf
        self._highest_vote = self._offered = 0 if takeover else state.offered
        self._moved_at = self._replicated_until = -math.inf

    @property
    def state(self) -> HostState:
        standbys, votes = self._membership.shareholders(), self._membership.threshold
        if self._former:
            standbys, votes = self._former, self._former_votes
        # Unconfirmed, its file ranks below whoever else wins this term.
        term = self.term - 1 if self.tentative else self.term
        return HostState(term, standbys, votes, self.later, self.played_alone, self._offered)

    @property
    def standbys(self) -> list[str]:
        return self._membership.standbys

    @property
    def awaited(self) -> list[str]:
        """Those who may know of a later state."""
        return [one for one in self._former if one not in self._present]

    @property
    def in_doubt(self) -> bool:
        return bool(self._in_play and (self._former or self.later)) and not self.tentative

    @property
    def moving(self) -> bool:
        return self.tentative or self.handover is not None

    @property
    def has_branched(self) -> bool:
        """Whether a table that it gives way to lacks moves that were made here."""
        has_played = self._moved_at > -math.inf
        return not self.handover and (self.played_alone or bool(self.later and has_played))

    def joined(self, guest: str, later: LaterTerm | None, *, is_own: bool = False) -> None:
        self._present.add(guest)
        self._has_own_player |= is_own
        known = self.later.term if self.later else self.term
        if later and known < later.term < self.term + MAX_TERM_STEP:
            self.later = later

    def hear(self, guest: str, host: str, message: FromStandby) -> None:
        """From a guest who has joined, and is at the address `host`."""
        match message:
            case Volunteer(_, _, opens) if opens < self._copy_format:
                pass  # it could not open what it would inherit
            case Volunteer(port, term) if guest not in self.volunteers:
                self.volunteers[guest] = Address(host, port)
                self._unlisted.append(guest)
                if term < self.term + MAX_TERM_STEP:
                    self._highest_vote = max(self._highest_vote, term)
            case RosterAck(epoch):
                self._membership.acknowledged(guest, epoch)
            case Hosting(term, port) if self.handover and self.handover[:2] == (guest, term):
                if port:
                    self.offered_at = Address(host, port)
                else:
                    self._keep_table()
            case Hosting(_, int(port)) if self.later:
                self.offered_at = Address(host, port)

    def lost(self, guest: str, *, confirmed: float, on_purpose: bool = False) -> None:
        """It had everything that was sent before the time `confirmed`."""
        self._present.discard(guest)
        if self.volunteers.pop(guest, None):
            self._replicated_until = confirmed
            self._membership.disconnected(guest, on_purpose=on_purpose)
            self._is_chosen &= self._membership.has_majority()
        if on_purpose and self.handover and self.handover.to == guest:
            self._keep_table()

    def review(self, wanted: Sequence[str], *, in_play: bool) -> LaterTerm | None:
        """After any change among the guests. Returns a later state that has been passed over."""
        is_new_match, self._in_play = in_play and self._in_play is False, in_play
        if self.tentative and len(self._former) - len(self.awaited) >= self._former_votes > 1:
            self.confirm()
        outvoted = len(self.awaited) >= self._former_votes or self.later
        if not (self.tentative or (in_play and outvoted)):
            self._former = []
        passed_over = None
        if is_new_match:
            self.go_on()
        elif self.later and in_play and self._is_chosen:
            passed_over = self.go_on()  # it is older than that choice
        if not (self.tentative or self.in_doubt):
            self._renew_roster(wanted)
        return passed_over

    def renew_copy(self) -> None:
        """The next record is a whole copy, since something has changed that no record tells."""
        if self._membership.sealer:
            self._membership.sealer.start_over()

    def confirm(self) -> None:
        """An inherited table is the table."""
        if self.tentative and not self._is_too_late:
            self.tentative, self._former = False, []

    def go_on(self) -> LaterTerm | None:
        """From this state, whatever else there is. Returns the later one, if one is known."""
        if self.tentative:
            return None
        later, self.later, self._former, self.offered_at = self.later, None, [], None
        self._is_chosen = True
        if later:
            self.term = max(self.term, term_to_go_on(later.term))
        return later

    def hand_over(self, to: str, now: float) -> None:
        self.handover = _Handover(to, next_term(self.term), now + HANDOVER_SECONDS)
        self._transfer_due, self._offered = True, self.handover.term

    def tick(self, now: float) -> None:
        if self._has_own_player:
            self._confirm_by = min(self._confirm_by, now + CONFIRM_SECONDS)
        self._is_too_late = now >= self._confirm_by
        if self.handover and now >= self.handover.deadline:
            self._keep_table()

    def note_play(self, moved_at: float | None) -> bool:
        """It shows only afterwards that standbys missed a move. Says whether `state` changed."""
        self._moved_at = self._moved_at if moved_at is None else moved_at
        has_majority = bool(self.volunteers) and self._membership.has_majority()
        turns = self._moved_at > self._replicated_until and self.played_alone == has_majority
        self.played_alone ^= turns
        return turns

    def drain(self, copy: Callable[[], bytes]) -> list[tuple[str, Roster | Transfer]]:
        """What to send to whom, ahead of the next record."""
        if self.handover and self._transfer_due:
            self._transfer_due = False
            if len(whole := copy()) <= MAX_RECORD:  # or else the deadline ends it
                self._outbox.append((self.handover.to, Transfer(self.handover.term, whole)))
        outbox, self._outbox = self._outbox, []
        return [(to, message) for to, message in outbox if to in self.volunteers]

    def seal(self, change: bytes | None, copy: Callable[[], bytes]) -> Sealed | None:
        """What each connected standby must get before it is shown the change."""
        sealer = self._membership.sealer
        return sealer.seal(change, copy) if sealer else None

    def is_outranked_by(self, other: Hello) -> bool:
        """Another table with this one's certificate. Between equal terms, a lot decides."""
        if other.tentative:
            return self.handover is not None and other.term >= self.handover.term
        return (other.term, other.run) > (self.term, self.run)

    def _renew_roster(self, wanted: Sequence[str]) -> None:
        """Not before the table is settled: it makes standbys drop the log that they came with."""
        for guest in dict.fromkeys(self._unlisted):
            if address := self.volunteers.get(guest):
                self._membership.connected(guest, address)
        self._unlisted.clear()
        self._membership.review(wanted)
        has_failed = self._highest_vote > self.term and self._membership.has_majority()
        if has_failed and not (self.later or self.handover):
            self.term = term_to_go_on(self._highest_vote)  # an election or handover came to nothing

    def _keep_table(self) -> None:
        """Only with a majority does it take a later term: they may have gone to the other table."""
        assert self.handover
        self._highest_vote = max(self._highest_vote, self.handover.term)
        self.handover = self.offered_at = None
