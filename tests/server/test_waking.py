"""A host that wakes from sleep lets no timer run out before the guests have had time to return."""

from types import SimpleNamespace

import pytest
import trio
from trio.to_thread import run_sync as in_thread

from kortnet.engine.presence import PATIENCE_SECONDS
from kortnet.server import arrival_order
from kortnet.server.arrival_order import ArrivalOrder
from kortnet.server.plan import Plan
from kortnet.server.server import Server
from kortnet.table.timeline import GRACE_SECONDS
from support.tabletop import NAMES, Tabletop

HOUR = 3600


@pytest.mark.parametrize(
    ("steady", "wall", "runs_out_after"),
    [
        pytest.param(HOUR, HOUR, GRACE_SECONDS + 3, id="asleep on Windows, or frozen"),
        pytest.param(0, HOUR, GRACE_SECONDS + 3, id="asleep on Linux or macOS"),
        pytest.param(1, 1, 2, id="a short freeze"),
        pytest.param(0, -HOUR, 3, id="the clock set back"),
    ],
)
async def test_a_countdown_keeps_what_it_had_left(
    autojump_clock, monkeypatch, steady, wall, runs_out_after
):
    wall_clock = SimpleNamespace(time=lambda: 0)
    monkeypatch.setattr(arrival_order, "time", wall_clock)
    arrivals, ran_out = ArrivalOrder(), trio.Event()
    arrivals.timeline.countdown(63, ran_out.set)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(arrivals.keep_time)
        await trio.sleep(60)  # an idle minute is no sleep
        arrivals.turn()
        autojump_clock.jump(steady)
        wall_clock.time = lambda: wall
        woke = trio.current_time()
        arrivals.turn()
        await ran_out.wait()
        assert trio.current_time() - woke == runs_out_after
        nursery.cancel_scope.cancel()


async def test_no_turn_and_no_minute_is_lost_to_a_sleep(world, mock_clock):
    rules = {"vandatta": {"turn_limit": 20, "minutes": 1}}
    server = Server(Plan(game="vandatta", rules=rules, players=2, pace=0, bind="127.0.0.1", port=0))
    async with server.running():
        ada, _ = [await in_thread(world.wire, server.opened.port, name) for name in NAMES[:2]]
        state = server.room.tables.all[0].match.game.state
        turns = state.turns
        mock_clock.jump(HOUR)
        while not (due := (await in_thread(ada.read)).get("due")) or due["turn"] <= 20_000:
            assert state.turns == turns
        assert due["turn"] == (20 + GRACE_SECONDS) * 1000
        assert await in_thread(ada.ask, "pause") is None
        assert (state.turns, state.seconds_played, state.last_round) == (turns, 0, False)


def test_no_bot_stands_in_for_someone_because_the_host_slept():
    top, (ada, bo) = Tabletop.playing("vandatta", 2)
    bo.vanish()
    top.wait(PATIENCE_SECONDS - 1)
    for _sleep in range(2):
        top.now += HOUR
        top.timeline.wake(asleep_since=top.now - HOUR)
        top.wait(GRACE_SECONDS - 1)
    top.wait(1.5)
    assert not ada.table.seats[1].stand_in
    top.wait(1)
    assert ada.table.seats[1].stand_in


def test_when_all_were_lost_in_a_sleep_the_first_one_back_starts_the_countdowns_again():
    top, guests = Tabletop.playing("vandatta", 3)
    for guest in guests:
        guest.vanish()
    top.wait(PATIENCE_SECONDS - 5)
    ada = top.join("Ada")
    top.wait(PATIENCE_SECONDS - 1)
    assert [one.stand_in for one in ada.table.seats] == [False, False, False]
    top.wait(2)
    assert [one.stand_in for one in ada.table.seats] == [False, True, True]


def test_a_countdown_that_a_sleep_has_put_off_holds_up_nothing_else():
    top, ran = Tabletop(), []
    top.timeline.countdown(1, lambda: ran.append("countdown"))
    top.timeline.after(2, lambda: ran.append("ping"))
    top.now += HOUR
    top.timeline.wake(asleep_since=top.now - HOUR)
    top.wait(0)
    assert ran == ["ping"]
    top.wait(GRACE_SECONDS + 1)
    assert ran == ["ping", "countdown"]


def test_a_countdown_begun_on_waking_is_not_lengthened_by_the_sleep():
    top = Tabletop()
    top.now += HOUR
    countdown = top.timeline.countdown(5, lambda: None)
    top.timeline.wake(asleep_since=top.now - HOUR)
    assert countdown.time == top.now + GRACE_SECONDS + 5


def test_bots_wait_for_the_guests_too():
    top, (ada, _bo) = Tabletop.playing("games", 4, bots=2, pace=1)
    top.wait_until(lambda: ada.board.grip)
    top.now += HOUR
    top.timeline.wake(asleep_since=top.now - HOUR)
    ada.events.clear()
    top.wait(GRACE_SECONDS - 0.1)
    assert ada.events == []
    top.wait(5)
    assert ada.named("took") + ada.named("passed")
