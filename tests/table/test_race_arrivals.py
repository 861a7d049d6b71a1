"""The arithmetic of `even_ping`."""

from random import Random
from types import SimpleNamespace

import pytest

from kortnet.table.broadcast import Subscriber
from kortnet.table.quicker_hand import PING_BLUR, QuickerHand, slow_trip
from kortnet.wire.messages import Reflex


def player(round_trip=None, seat=0):
    """Its one update was sent at 10."""
    subscriber = Subscriber(SimpleNamespace(round_trip=round_trip), None, "")
    subscriber.seat, subscriber.updates = seat, 1
    subscriber.update_times.append(10)
    return subscriber


def judge(*slow_trips):
    return QuickerHand(lambda: slow_trips, Random(1))


@pytest.mark.parametrize(
    ("trips", "slow"),
    [
        ([], 0),
        ([0.151], 0),
        ([0.15], 0.6),
        ([0.02, 0.01], 0.05),
        ([0.03, 0.02, 0.01], 0.04),
        ([0.011] * 11, 0.014),
        ([0.01] * 10 + [0.03, 0.1], 0.04),
    ],
)
def test_a_slow_trip(trips, slow):
    assert slow_trip(trips) == pytest.approx(slow)


@pytest.mark.parametrize(
    ("who", "reflex", "arrival"),
    [
        (None, None, (11, 11.1, "reaction", 0)),
        (player(seat=None), Reflex(1, 950_000), (11, 11, "arrival", 0)),
        (player(), Reflex(1, 950_000), (11, 11.05, "reaction", 0.05)),
        (player(), Reflex(1, 2_000_000), (11, 11.1, "reaction", 0)),
        (player(), Reflex(1, 0), (11, 10.95, "ping", 0)),
        (player(5), None, (11, 10.95, "ping", 0)),
        (player(5), Reflex(2, 950_000), (11, 10.95, "ping", 0)),
    ],
)
def test_when_a_move_counts(who, reflex, arrival):
    assert judge(0.02, 0.1).arrival(who, 11, reflex) == pytest.approx(arrival, abs=1e-9)


@pytest.mark.parametrize(("round_trip", "counted"), [(0.04, 10.96), (None, 11)])
def test_a_ping_is_blurred_both_ways(round_trip, counted):
    hand, who = judge(), player(round_trip)
    times = [hand.arrival(who, 11, None).counted for _ in range(200)]
    assert (min(times), max(times)) == pytest.approx(
        (counted - PING_BLUR, counted + PING_BLUR), abs=1e-4
    )


def test_the_wait_is_capped_and_changes_only_between_races():
    trips = [0.125]
    hand = QuickerHand(lambda: trips, Random(1))
    assert hand.by_reaction(11, 11).counted == 11.125
    trips[0] = 5
    assert hand.by_reaction(11.0625, 10.9375).counted == 11.0625
    assert hand.by_reaction(11.125, 11.125).counted == 11.25
    assert hand.by_reaction(12, 12).counted == 12.15
