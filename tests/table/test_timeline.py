"""The order in which a host does things."""

import math

import pytest


@pytest.fixture
def done():
    return []


@pytest.fixture
def note(clock, done):
    """Makes an action that notes its name and its time."""
    return lambda name: lambda: done.append((name, round(clock.now, 6)))


def test_actions_run_at_their_times_unless_cancelled(clock, note, done):
    timeline = clock.timeline
    assert timeline.next_time() == math.inf
    timeline.at(101, note("cancelled")).cancel()
    timeline.after(3, note("later"))
    timeline.at(102, note("sooner"))
    timeline.countdown(4, note("counted"))
    assert timeline.next_time() == 102
    clock.wait(10)
    assert done == [("sooner", 102), ("later", 103), ("counted", 104)]


def test_equal_times_go_by_lot(clock, note, done):
    for number in range(10):
        clock.timeline.at(101, note(number))
    clock.wait(1)
    assert done != sorted(done) == [(number, 101) for number in range(10)]


def test_what_came_behind_a_held_move_waits_in_line_but_only_in_its_lane(clock, note, done):
    lane = clock.timeline.new_lane()
    lane.hold(100, 102, note("held"))
    lane.hold(100.1, 101, note("quicker"))
    lane.behind_held(100.2, note("first"))
    lane.countdown(0.3, note("second"))
    withdrawn = lane.countdown(0.4, note("withdrawn"))
    lane.behind_held(101.5, note("third"))
    clock.timeline.behind_held(100.5, note("elsewhere"))
    clock.wait(0.45)
    withdrawn.cancel()
    clock.wait(5)
    assert done == [
        ("elsewhere", 100.5),
        ("quicker", 101),
        *((name, 102) for name in ("held", "first", "second", "third")),
    ]


def test_countdowns_stand_still_through_a_sleep_and_its_grace(clock, note, done):
    timeline = clock.timeline
    long = timeline.countdown(5, note("long"))
    timeline.countdown(1, note("overdue"))
    timeline.at(103, note("fixed"))
    clock.now = 200
    timeline.countdown(4, note("begun since"))
    assert not timeline.in_grace
    timeline.wake(asleep_since=102)
    clock.wait(5)
    assert (timeline.new_lane().in_grace, timeline.left_of(long)) == (True, 3)
    timeline.countdown(2, note("begun in the grace"))
    clock.wait(5)
    assert not timeline.in_grace
    clock.wait(1)
    assert timeline.left_of(long) == 2
    clock.wait(10)
    assert done == [
        ("fixed", 200),
        ("overdue", 210),
        ("begun in the grace", 212),
        ("long", 213),
        ("begun since", 214),
    ]


def test_a_second_sleep_within_the_grace_gives_no_extra_time(clock):
    timeline = clock.timeline
    countdown = timeline.countdown(5, print)
    for asleep_since, clock.now in ((102, 200), (201, 300)):
        timeline.wake(asleep_since)
    assert countdown.time == 313


def test_cancelled_actions_do_not_pile_up(clock, note, done):
    clock.timeline.at(101, note("kept"))
    for _ in range(1000):
        clock.timeline.at(500, print).cancel()
    assert len(clock.timeline._heap) <= 257
    clock.wait(1)
    assert done == [("kept", 101)]
