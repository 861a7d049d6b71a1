"""A match's timers, halts and next deals, with no table around it."""

import pytest

from kortnet.engine.actions import Pass, Ready
from kortnet.engine.events import LastRound, Told
from kortnet.engine.game import Arrival
from kortnet.engine.refusals import Refused
from kortnet.games.kames.events import HadGames
from kortnet.games.kames.moves import Call, Discard, Grab
from kortnet.games.vandatta.moves import Play
from kortnet.table.match import Match
from support.positions import games, vandatta


class Driver:
    """Does what a table does: has the match catch up after each change."""

    def __init__(self, clock, game, pace=1, people=None):
        self.clock, self.state = clock, game.state
        self.people = game.seats if people is None else people
        self.absent, self.paused = (), False
        self.match = Match(game, clock.timeline, pace, self.change)
        self.set()

    def change(self, change):
        change()
        self.set()

    def set(self, **facts):
        vars(self).update(facts)
        self.match.advance(self.people, self.absent, paused=self.paused)

    def play(self, seat, move):
        self.match.play(seat, move, Arrival(self.clock.now, self.clock.now))
        self.set()

    def refusal(self, seat, move):
        with pytest.raises(Refused) as raised:
            self.play(seat, move)
        return raised.value.args


def test_a_halt_refuses_moves_and_keeps_what_was_left_of_a_timer(clock):
    driver = Driver(clock, vandatta("7c 2d", "3d", turn_limit=10), pace=2)
    match = driver.match
    clock.wait(3)
    driver.set(absent=[1])
    assert (match.deadlines(), match.time_in_play()) == ({None: {"turn": 110}}, 103)
    driver.set(paused=True)
    clock.wait(20)
    assert driver.refusal(0, Play(["7c"])) == ("paused", {})
    assert driver.refusal(0, Ready()) == ("round_not_over", {})
    assert (match.deadlines(), match.time_in_play()) == ({None: {}}, 103)
    driver.set(paused=False)
    assert match.deadlines() == {None: {"turn": 130}}
    clock.wait(1)
    driver.play(0, Play(["7c"]))
    clock.wait(5)
    assert driver.refusal(0, Pass()) == ("waiting", {"seat": 1})
    driver.set(absent=[])
    assert (match.deadlines(), match.time_in_play()) == ({None: {"turn": 139}}, 104)
    clock.wait(10)
    assert "timed_out" in [event.name for event, _ in match.take_events()[0]]


def test_a_seats_timer_is_its_own_and_a_halt_ends_in_a_new_grip(clock):
    driver = Driver(clock, games())
    driver.play(1, Grab("2c"))
    assert driver.match.deadlines() == {None: {}, 1: {"hold": 105}}
    driver.set(paused=True)
    driver.set(paused=False)
    assert (driver.state.grip, driver.match.deadlines()) == (False, {None: {}})


@pytest.mark.parametrize("pace", [1, 2])
def test_the_pause_before_a_grip_is_drawn_anew_and_scaled_by_the_pace(clock, pace):
    game = games()
    game.state.grip, game.state.round = False, 2
    driver, lengths = Driver(clock, game, pace), []
    for _ in range(100):
        lengths.append((clock.timeline.next_time() - clock.now) / pace)
        driver.set(paused=True)
        driver.set(paused=False)
    assert 1.5 <= min(lengths) < 1.6 < 2.9 < max(lengths) <= 3


def test_at_pace_0_a_pause_takes_no_time_but_a_limit_does(clock):
    game = games()
    game.state.grip = False
    assert Driver(clock, game, pace=0).match.deadlines() == {None: {"sweep": 108}}


def test_the_next_deal_waits_for_the_people_who_are_still_in(clock):
    game = vandatta("7c", "2d", "3d", "4d")
    game.state.scores[3] = 99
    driver = Driver(clock, game, people=[0, 1, 3])
    driver.play(0, Play(["7c"]))
    driver.set(absent=[1, 3])
    assert driver.match.waiting == [1]
    assert driver.refusal(0, Pass()) == ("round_over", {})
    driver.play(0, Ready())
    driver.set(absent=[0])
    clock.wait(60)
    assert (driver.match.waiting, driver.state.round) == ([], 1)
    driver.set(paused=True)
    driver.play(1, Ready())
    assert driver.state.round == 1
    driver.set(paused=False)
    assert driver.state.round == 1
    driver.set(absent=[3])  # who is out, and no longer reads the result
    assert driver.state.round == 2


def test_bots_alone_are_dealt_to_after_a_pause_that_follows_the_pace(clock):
    driver = Driver(clock, vandatta("7c", "2d"), people=[])
    driver.play(0, Play(["7c"]))
    assert driver.match.deadlines() == {None: {"deal": 105}}
    clock.wait(1)
    driver.change(lambda: driver.match.change_pace(2))
    assert driver.match.deadlines() == {None: {"deal": 111}}
    clock.wait(10)
    assert driver.state.round == 2


def test_a_new_pace_leaves_limits_running(clock):
    driver = Driver(clock, games())
    clock.wait(1)
    driver.change(lambda: driver.match.change_pace(2))
    assert driver.match.deadlines() == {None: {"sweep": 108}}


def test_the_minutes_count_only_play_and_end_in_a_last_round(clock):
    driver = Driver(clock, vandatta("7c", "2d", minutes=0.2))
    clock.wait(6.1234)
    assert driver.state.seconds_played == 5
    driver.set(paused=True)
    clock.wait(60)
    assert driver.state.seconds_played == 6.123
    driver.set(paused=False)
    clock.wait(5.87)
    assert not driver.state.last_round
    clock.wait(0.01)
    assert driver.match.take_events() == ([Told(LastRound())], [])
    clock.wait(60)
    assert driver.state.seconds_played == 12
    driver.play(0, Play(["7c"]))
    driver.set(paused=True)
    assert (driver.match.over, driver.match.paused) == (True, False)


@pytest.mark.parametrize("target", [0, 5])
def test_time_that_runs_out_with_the_round_ends_the_match_once(clock, target):
    driver = Driver(clock, vandatta("7c", "2d", minutes=0.05, target=target))
    clock.now += 3
    driver.play(0, Play(["7c"]))
    names = [event.name for event, _ in driver.match.take_events()[0]]
    assert (names.count("last_round"), names.count("match_over")) == (not target, 1)


def test_an_abandoned_match_leaves_nothing_running(clock):
    Driver(clock, games(minutes=1)).match.abandon()
    assert clock.timeline.next_time() == float("inf")


def test_the_referees_notes_go_by_the_time_in_play_and_are_handed_over_once(clock):
    driver = Driver(clock, games("7c 7d 7h Kd", table="7s 2c 3c 4c"))
    driver.play(0, Grab("7s"))
    driver.play(0, Discard("Kd"))
    driver.match.take_events()
    for paused in (False, True, False):
        driver.set(paused=paused)
        clock.wait(0.5)
    driver.play(2, Call())
    assert driver.match.take_events()[1] == [HadGames(0, 1000)]
    assert driver.match.take_events() == ([], [])
