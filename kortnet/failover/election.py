"""Choosing a new host when the old one has gone silent, much as in Raft.

Standbys who have lost the table tell each other how they stand, several times a second, so it does
no harm if a ballot is lost, late or repeated. The rules:

1. Nobody stands or votes until the host has been silent to them for `SILENCE_BEFORE_VOTING`.
2. A standby stands if a majority is ready and no contender has a fuller log, or an equal log and a
   better claim. It takes a term above all that it has heard of.
3. A standby has one vote in a term. The vote is its share of the key, and goes only to a candidate
   whose log is as full as that of any contender.
4. Having voted, it neither votes again nor returns to an earlier host until its promise runs out,
   or the candidate gives up.
5. A majority's shares give the key. A campaign that has not got them in time is over.
6. A winner who could not open the table, or who let too few in, is no contender for a while. Nor
   is one who hears too few of the others.

Elections and handovers have even terms. The odd ones are for a host that goes on after all.
"""

import math
from typing import NamedTuple

from msgspec.structs import replace

from kortnet.failover.log import Replica, place_in
from kortnet.failover.messages import Ballot
from kortnet.failover.shares import combine, digest_of, threshold_for
from kortnet.wire.messages import Roster, RosterEntry

SILENCE_BEFORE_VOTING = 9.0
HEARD_LATELY_SECONDS = 1.5
DEAF_SECONDS = 3.0  # any shorter, and it may only be that a link has just come back
CAMPAIGN_SECONDS = 2.0
PROMISE_SECONDS = 4.0  # a winner's ballots renew it while its table opens
FIRST_REST_SECONDS = 20.0  # it doubles with each failure, so that all get their turn
MAX_TERM_STEP = 10_000


def next_term(term: int) -> int:
    return term + 2 - term % 2


def term_to_go_on(above: int) -> int:
    return (above + 1) | 1


class Victory(NamedTuple):
    term: int
    key: bytes
    votes: int  # that it took


class _Heard(NamedTuple):
    ballot: Ballot
    time: float
    deaf_since: float


class Election:
    """One standby's part, from losing the table until it is at a settled one again."""

    def __init__(self, replica: Replica, term: int, silent_since: float, *, claim: int) -> None:
        """`claim` breaks ties between equal logs."""
        self.term = term
        self.victory: Victory | None = None
        self.new_table: tuple[int, int] | None = None  # the winner, and its port
        self._replica, self._claim = replica, claim
        self._ready_at = silent_since + SILENCE_BEFORE_VOTING
        self._rests_until, self._rest = -math.inf, FIRST_REST_SECONDS
        self._vote: int | None = None
        self._bound_until = -math.inf  # by a promise, or by a campaign of its own
        self._heard: dict[int, _Heard] = {}
        self._shares: dict[int, bytes] = {}

    @property
    def own_id(self) -> int:
        roster = self._replica.roster
        assert roster
        return roster.standbys[place_in(roster) or 0].id

    def lowest_term(self, now: float) -> int:
        """That a table must have for this standby to sit down at it."""
        return self.term if self.victory or now < self._bound_until else 0

    def opened(self, port: int) -> None:
        self.new_table = self.own_id, port

    def withdraw(self, now: float) -> None:
        """It won, but has no table to show for it."""
        self.victory, self.new_table, self._vote, self._bound_until = None, None, None, now
        self._rests_until, self._rest = now + self._rest, self._rest * 2

    def keep_promise(self, now: float) -> None:
        """While at the winner's table, whose ballots may get lost."""
        if self._vote is not None and self._vote != self.own_id:
            self._bound_until = now + PROMISE_SECONDS

    def hear(self, sender: int, ballot: Ballot, now: float) -> None:
        if not self.victory:
            self._replica.catch_up(ballot.epoch)
        roster = self._replica.roster
        if not roster or sender not in _ids(roster) or ballot.term > self.term + MAX_TERM_STEP:
            return
        before = self._lately(now).get(sender)
        deaf_since = min(now, before.deaf_since if before else now) if ballot.deaf else math.inf
        self._heard[sender] = _Heard(ballot, now, deaf_since)
        if ballot.vote == sender:
            self._hear_candidate(sender, ballot, now)
        elif sender == self._vote and ballot.term >= self.term:
            self._bound_until = now
        elif ballot.share and ballot.term == self.term and self._is_standing(now):
            self._count_vote(roster, _ids(roster).index(sender), ballot.share)

    def ballots(self, now: float) -> list[tuple[RosterEntry, Ballot]]:
        """What to send now, and to whom."""
        if not (roster := self._replica.roster):
            return []
        me, heard = self.own_id, self._lately(now)
        if not (self.victory or now < self._bound_until):
            self._vote = None
            if self._should_stand(roster, now):
                self.term = next_term(max(self.term, *(one.ballot.term for one in heard.values())))
                self._vote, self._bound_until = me, now + CAMPAIGN_SECONDS
                self._shares = {_ids(roster).index(me): roster.share}
        extent, claim = self._standing(now)
        ballot = Ballot(*extent, claim, now >= self._ready_at, self.term, self._vote)
        ballot.port = self.new_table[1] if self.new_table and self.new_table[0] == me else 0
        ballot.deaf = len(heard) + 1 < threshold_for(len(roster.standbys))
        return [
            (entry, replace(ballot, share=roster.share) if entry.id == self._vote else ballot)
            for entry in roster.standbys
            if entry.id != me
        ]

    def _hear_candidate(self, sender: int, ballot: Ballot, now: float) -> None:
        if ballot.port and ballot.term >= self.term and not self.victory:
            self.new_table = sender, ballot.port
        if ballot.term > self.term and self._is_free(now) and self._is_worthy(ballot, now):
            self.term, self._vote = ballot.term, sender
        if (ballot.term, sender) == (self.term, self._vote):
            self.keep_promise(now)

    def _is_free(self, now: float) -> bool:
        return not self.victory and now >= max(self._bound_until, self._ready_at)

    def _is_worthy(self, candidate: Ballot, now: float) -> bool:
        own, _ = self._standing(now)
        fullest = max([own, *(one.extent for one in self._contenders(now).values())])
        return candidate.epoch == fullest[0] == own[0] and candidate.extent >= fullest

    def _count_vote(self, roster: Roster, place: int, share: bytes) -> None:
        if digest_of(share) == roster.standbys[place].digest:
            self._shares[place] = share
        if len(self._shares) >= threshold_for(len(roster.standbys)):
            self.victory = Victory(self.term, combine(self._shares), len(self._shares))

    def _is_standing(self, now: float) -> bool:
        return self._vote == self.own_id and now < self._bound_until and not self.victory

    def _should_stand(self, roster: Roster, now: float) -> bool:
        extent, claim = self._standing(now)
        if not (claim and self._replica.records and now >= self._ready_at):
            return False
        ballots = (one.ballot for one in self._lately(now).values())
        ready = sum(one.ready and one.vote is None and one.epoch == roster.epoch for one in ballots)
        own = extent, claim, self.own_id
        return ready + 1 >= threshold_for(len(roster.standbys)) and all(
            own > (one.extent, one.claim, other) for other, one in self._contenders(now).items()
        )

    def _standing(self, now: float) -> tuple[tuple[int, int], int]:
        """One who rests says that it has no records, since voters wait for the fullest."""
        extent = self._replica.extent
        return ((extent[0], 0), 0) if now < self._rests_until else (extent, self._claim)

    def _contenders(self, now: float) -> dict[int, Ballot]:
        return {
            other: one.ballot
            for other, one in self._lately(now).items()
            if one.ballot.claim and now - one.deaf_since < DEAF_SECONDS
        }

    def _lately(self, now: float) -> dict[int, _Heard]:
        since = now - HEARD_LATELY_SECONDS
        return {other: one for other, one in self._heard.items() if one.time > since}


def _ids(roster: Roster) -> list[int]:
    return [entry.id for entry in roster.standbys]
