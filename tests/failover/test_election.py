"""The rules of the vote, one at a time. The simulator tries them together."""

import pytest

from kortnet.failover.election import (
    DEAF_SECONDS,
    PROMISE_SECONDS,
    SILENCE_BEFORE_VOTING,
    Election,
)
from kortnet.failover.messages import Ballot, unwrap, wrap
from kortnet.failover.standby import Memory, Post, Standby, Store, Tell
from kortnet.wire.messages import Volunteer
from support.replicas import SETTLED, replicas_of

READY = SILENCE_BEFORE_VOTING


class Voter:
    """One of four standbys, to whom the test says what the other three would."""

    def __init__(self):
        self.replica, *others = replicas_of("ABCD")
        self.election = Election(self.replica, 0, 0, claim=1)
        self.others = [Election(one, 0, 0, claim=1).own_id for one in others]

    def hears(self, other, now, *, term=0, stands=False, last=1, claim=2, deaf=False):
        sender, epoch = self.others[other], self.replica.extent[0]
        ballot = Ballot(epoch, last, claim, True, term, sender if stands else None, deaf=deaf)
        self.election.hear(sender, ballot, now)

    def vote(self, now):
        shown = [entry.id for entry, ballot in self.election.ballots(now) if ballot.share]
        return self.others.index(*shown) if shown else None


def test_nobody_votes_before_the_host_has_been_silent_for_long():
    voter = Voter()
    voter.hears(0, READY - 0.1, term=2, stands=True)
    assert voter.vote(READY - 0.1) is None
    voter.hears(0, READY, term=2, stands=True)
    assert voter.vote(READY) == 0


def test_a_promise_holds_against_a_later_candidate_and_the_old_host():
    voter, over = Voter(), READY + PROMISE_SECONDS
    voter.hears(0, READY, term=2, stands=True)
    voter.hears(1, over - 0.1, term=4, stands=True)
    assert (voter.vote(over - 0.1), voter.election.lowest_term(over - 0.1)) == (0, 2)
    assert voter.election.lowest_term(over) == 0
    voter.hears(1, over, term=2, stands=True)
    assert voter.vote(over) is None  # it has had its vote in that term
    voter.hears(1, over, term=4, stands=True)
    assert voter.vote(over) == 1


def test_a_candidate_who_gives_up_frees_its_voters():
    voter = Voter()
    voter.hears(0, READY, term=2, stands=True)
    voter.hears(0, READY + 1, term=2, claim=0)
    voter.hears(1, READY + 1, term=4, stands=True)
    assert voter.vote(READY + 1) == 1


@pytest.mark.parametrize(("claim", "vote"), [(1, None), (0, 1)])
def test_the_fullest_log_is_waited_for_unless_its_holder_cannot_host(claim, vote):
    voter = Voter()
    voter.hears(0, READY, last=2, claim=claim)
    voter.hears(1, READY, term=2, stands=True)
    assert voter.vote(READY) == vote


def test_the_fullest_log_is_not_waited_for_long_if_its_holder_hears_nobody():
    voter, votes = Voter(), []
    for now in range(int(READY), int(READY + DEAF_SECONDS) + 1):
        voter.hears(0, now, last=2, deaf=True)
        voter.hears(1, now, term=2, stands=True)
        votes.append(voter.vote(now))
    assert votes == [None, None, None, 1]


def standby_with(replica, memory):
    standby = Standby(memory, claim=1, copy_format=1)
    standby.seated(SETTLED, 1)
    standby.replica = replica
    standby.lost(0)
    return standby


def asked_to_vote(standby, candidate, term, source="10.0.0.2"):
    """Whether it gives its share. What else it does is left in its effects."""
    own = Election(candidate, 0, 0, claim=1).own_id
    to = candidate.known()[Election(standby.replica, 0, 0, claim=1).own_id]
    standby.hear(wrap(Ballot(*candidate.extent, 2, True, term, own), own, to), source, READY)
    standby.effects.clear()
    standby.tick(READY)
    posts = [one for one in standby.effects if isinstance(one, Post)]
    heard = filter(None, (unwrap(post.datagram, candidate.known()) for post in posts))
    return any(ballot.share for _, ballot in heard)


def test_a_vote_is_stored_before_it_is_sent_and_is_not_repeated_after_a_restart():
    replica, first, second = replicas_of("ABC")
    standby = standby_with(replica, Memory())
    assert asked_to_vote(standby, first, 2)
    assert standby.effects[0] == Store(Memory(voted=2))
    restarted = standby_with(replica, standby.memory)
    assert [*restarted.effects] == [Tell(Volunteer(1, 2))]
    assert not asked_to_vote(restarted, second, 2)


def test_an_election_passes_over_the_term_of_a_handover_that_it_saw():
    replica, first, _ = replicas_of("ABC")
    standby = Standby(Memory(), claim=1, copy_format=1)
    standby.replica = replica
    standby.seated(SETTLED, 0)
    standby.sees(SETTLED._replace(moving=True))
    standby.lost(0)
    assert [asked_to_vote(standby, first, term) for term in (2, 4)] == [False, True]


def test_ballots_follow_a_standby_to_its_new_address_and_look_for_the_unheard():
    replica, first, _ = replicas_of("ABC")
    standby = standby_with(replica, Memory())
    asked_to_vote(standby, first, 2, source="172.20.10.3")
    hosts = [one.host for one in standby.effects if isinstance(one, Post)]
    assert hosts == ["172.20.10.3", "C", None]
