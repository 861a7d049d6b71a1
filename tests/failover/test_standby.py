"""What a standby makes of the tables that it sits at."""

from kortnet.failover.standby import (
    NOTICE_SECONDS,
    TRIAL_SECONDS,
    Close,
    Dial,
    Memory,
    Open,
    Standby,
    Store,
    Tell,
)
from kortnet.net.address import Address
from kortnet.wire.messages import Hosting, Roster, Transfer, Volunteer
from support.replicas import SETTLED, replicas_of

HERE = Address("127.0.0.1", 7)
OWN = SETTLED._replace(term=2, host="Bo", is_own=True, moving=True)


def done_by(standby):
    effects = [*standby.effects]
    standby.effects.clear()
    return effects


def handed_the_table():
    standby = Standby(Memory(), claim=1, copy_format=1)
    standby.seated(SETTLED._replace(moving=True), 0)
    standby.receive(Transfer(2, b"copy"))
    standby.opened(HERE, 0)
    assert done_by(standby) == [Open(2, [b"copy"]), Tell(Hosting(2, 7))]
    return standby


def test_only_a_settled_table_counts_as_the_latest():
    standby, later = Standby(Memory(), claim=0, copy_format=1), SETTLED._replace(term=2, host="Bo")
    standby.seated(later._replace(moving=True), 0)
    assert (done_by(standby), standby.lowest_term(0)) == ([Store(Memory(voted=2))], 0)
    standby.sees(later)
    assert (done_by(standby), standby.lowest_term(0)) == ([Store(Memory(1, 2, "Bo", 2))], 2)


def test_a_roster_ends_the_election_before_the_table_says_that_it_is_settled():
    standby = Standby(Memory(), claim=1, copy_format=1)
    standby.replica, _ = replicas_of("AB")
    standby.lost(0)
    standby.seated(SETTLED._replace(term=2, moving=True), 0)
    assert standby.is_busy
    standby.receive(Roster(0, [], b""))
    assert not standby.is_busy


def test_at_a_stale_table_it_offers_its_own_copy_and_not_its_vote():
    standby = Standby(Memory(term=2, host="Bo", voted=2), claim=1, copy_format=1)
    standby.seated(SETTLED, 1)
    standby.opened(HERE, 0)
    standby.tick(NOTICE_SECONDS)  # a released host does not answer
    assert done_by(standby) == [Open(2), Tell(Hosting(2, 7)), Dial(HERE)]
    assert standby.lowest_term(NOTICE_SECONDS) == 2
    standby.sees(SETTLED._replace(term=3))
    assert done_by(standby)[-1] == Tell(Volunteer(1, 2))


def test_a_table_that_was_handed_over_in_vain_is_closed():
    standby = handed_the_table()
    standby.sees(SETTLED)
    assert done_by(standby) == [Close()]


def test_a_table_that_was_handed_over_needs_the_old_hosts_word_or_a_majority():
    for moved_to, outcome in [(HERE, Tell(Hosting(2, 7))), (None, Close(keep_file=True))]:
        standby = handed_the_table()
        standby.lost(0, moved_to)
        standby.seated(OWN, 0)
        standby.tick(0)
        standby.tick(TRIAL_SECONDS)
        assert done_by(standby)[1] == outcome
