"""When a moment's delay matters at a table, and what its clocks count."""

import pytest

from kortnet.table.timeline import GRACE_SECONDS
from support.party import party


@pytest.mark.parametrize(("game", "has_races"), [("games", True), ("vandatta", False)])
def test_a_table_races_only_while_a_round_of_such_a_game_is_being_played(game, has_races):
    top, guests = party(game, 4)
    racing = [top.table.is_racing]
    for command in ("start", "pause", "resume", "end"):
        guests[0].do(command)
        racing.append(top.table.is_racing)
    assert racing == [False, has_races, False, has_races, False]


def test_pings_are_by_seat_in_milliseconds_where_they_are_known():
    top, guests = party("vandatta", 3, bots=1)
    top.join("TV", watch=True).round_trip = 0.5
    guests[0].round_trip, guests[2].round_trip = 0.0126, 2
    assert top.table.pings() == [13, None, 2000, None]
    assert (top.room.table_of(guests[0]), top.room.table_of(object())) == (top.table, None)


def test_time_awake_leaves_out_each_sleep_and_its_grace(clock):
    start = clock.timeline.time_awake()
    for _ in range(2):
        clock.wait(5)
        asleep_since, clock.now = clock.now, clock.now + 60
        clock.timeline.wake(asleep_since)
        clock.wait(GRACE_SECONDS)
    clock.wait(1)
    assert clock.timeline.time_awake() - start == 11


def test_the_last_round_is_announced_on_the_dot():
    top, guests = party("vandatta", 2, rules={"minutes": 0.11, "target": 500})
    guests[0].do("start")
    top.wait(6.59)
    assert not guests[0].board.last_round
    top.wait(0.02)
    assert guests[0].board.last_round
