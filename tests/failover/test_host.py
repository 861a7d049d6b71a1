"""When a host may play, change its standbys and take a later term."""

from random import Random

import pytest

from kortnet.failover.host import CONFIRM_SECONDS, HANDOVER_SECONDS, Host, HostState, Takeover
from kortnet.wire.messages import Hello, LaterTerm, Roster, RosterAck, Volunteer


class Hosted:
    def __init__(self, *state, copy_format=1, **options):
        self.host = Host(HostState(*state), Random(1), copy_format=copy_format, **options)
        self.sent = []
        self.review()

    def join(self, name, later=None, **fields):
        self.host.joined(name, later)
        self.host.hear(name, name, Volunteer(1, **fields))
        return self.review()

    def lose(self, *names):
        for name in names:
            self.host.lost(name, confirmed=0)

    def review(self, *, acknowledging=None):
        """The volunteers are wanted as standbys, and acknowledge what they are sent."""
        passed_over = None
        while True:
            passed_over = self.host.review([*self.host.volunteers], in_play=True) or passed_over
            if not (rosters := self.host.drain(bytes)):
                return passed_over
            self.sent += rosters
            for name, roster in rosters:
                if isinstance(roster, Roster) and name in (acknowledging or self.host.volunteers):
                    self.host.hear(name, name, RosterAck(roster.epoch))


def with_standbys(names):
    hosted = Hosted()
    for name in names:
        hosted.join(name)
    assert hosted.host.standbys == [*names]
    return hosted


@pytest.mark.parametrize(("acknowledging", "standbys"), [("BC", "BCD"), ("BCE", "BCDE")])
def test_a_new_roster_takes_a_majority_of_its_own_standbys(acknowledging, standbys):
    hosted = with_standbys("BCD")
    hosted.host.hear("E", "E", Volunteer(1))
    hosted.review(acknowledging=acknowledging)
    assert hosted.host.standbys == [*standbys]


def test_a_host_that_is_cut_off_from_most_standbys_keeps_its_roster():
    hosted = with_standbys("BC")
    hosted.lose("B", "C")
    hosted.review()
    hosted.join("D")
    hosted.join("E")
    assert hosted.host.state.standbys == ["B", "C"]


def test_a_laptop_that_could_not_open_the_copy_is_no_standby():
    hosted = Hosted(copy_format=2)
    for name, opens in [("B", 2), ("C", 1), ("D", 3)]:
        hosted.join(name, opens=opens)
    assert [*hosted.host.volunteers] == hosted.host.standbys == ["B", "D"]
    assert "C" not in dict(hosted.sent)


def test_a_resumed_match_waits_until_the_missing_cannot_have_elected_anyone():
    hosted = Hosted(0, [*"BCDE"], 3)
    hosted.join("B")
    assert (hosted.host.in_doubt, hosted.host.awaited, hosted.sent) == (True, [*"CDE"], [])
    hosted.join("C")
    assert not hosted.host.in_doubt
    assert hosted.sent[:2] == [(name, Roster(0, [], b"")) for name in "BC"]  # their old logs go


def test_word_of_a_later_term_stops_the_match_until_the_leader_goes_on():
    hosted, later = Hosted(0, [*"BC"], 2), LaterTerm(4, "Bo")
    hosted.join("C", later, term=4)
    assert (hosted.host.in_doubt, hosted.host.state.later, hosted.host.term) == (True, later, 0)
    assert hosted.host.go_on() == later
    assert (hosted.host.in_doubt, hosted.host.term) == (False, 5)


def test_a_later_term_does_not_stop_a_match_that_began_after_the_resume():
    host = Host(HostState(0, [*"BC"], 2), Random(1), copy_format=1)
    for in_play in (False, True):
        host.review([], in_play=in_play)
    host.joined("C", LaterTerm(2, "Bo"))
    assert (host.review([], in_play=True), host.in_doubt, host.term) == (
        LaterTerm(2, "Bo"),
        False,
        3,
    )


def test_an_inherited_table_is_tentative_until_a_majority_has_joined():
    hosted = Hosted(0, [*"BCDE"], 3, takeover=Takeover(2, 3))
    for name in "BCX":
        hosted.join(name)
    hosted.host.go_on()
    assert (hosted.host.tentative, hosted.sent, hosted.host.state.term) == (True, [], 1)
    hosted.join("D")
    assert (hosted.host.tentative, hosted.host.state.term) == (False, 2)


def test_a_majority_that_comes_as_the_table_is_being_withdrawn_confirms_nothing():
    hosted = Hosted(0, [*"BC"], 2, takeover=Takeover(2, 2))
    hosted.host.joined("B", None, is_own=True)
    for now in (100, 100 + CONFIRM_SECONDS):
        hosted.host.tick(now)
    hosted.join("C")
    assert hosted.host.tentative


@pytest.mark.parametrize(("lost", "term"), [("B", 3), ("BC", 0)])
def test_a_failed_handover_raises_the_term_only_with_a_majority(lost, term):
    hosted = with_standbys("BC")
    hosted.host.hand_over("B", 0)
    hosted.lose(*lost)
    hosted.host.tick(HANDOVER_SECONDS)
    hosted.review()
    assert (hosted.host.moving, hosted.host.term) == (False, term)


def test_a_host_gives_way_to_a_later_table_once_that_is_certain_or_was_asked_for():
    host = with_standbys("BC").host
    others = [Hello(1, 1, term=0, run=host.run + step) for step in (0, 1)]
    others += [Hello(1, 1, term=2, tentative=tentative) for tentative in (False, True)]
    assert [*map(host.is_outranked_by, others)] == [False, True, True, False]
    host.hand_over("B", 0)
    assert host.is_outranked_by(others[-1])


@pytest.mark.parametrize(("was_cut_off", "stops"), [(False, False), (True, True)])
def test_going_on_anyway_is_final_unless_the_new_standbys_could_have_left(was_cut_off, stops):
    hosted = Hosted(0, [*"BC"], 2)
    hosted.host.go_on()
    for name in "DE":
        hosted.join(name)
    hosted.lose(*"DE" * was_cut_off)
    passed_over = hosted.join("B", LaterTerm(2, "Bo"))
    assert (hosted.host.in_doubt, passed_over is None) == (stops, stops)
