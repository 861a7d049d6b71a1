"""What a bot is handed, and when it is asked to move."""

import dataclasses
from random import Random

import pytest

from kortnet.engine.actions import Pass
from kortnet.engine.events import Dealt, RoundOver, Told
from kortnet.engine.game import Arrival
from kortnet.games import GAMES
from kortnet.games.kames.events import Remarked, Signalled
from kortnet.games.kames.moves import Grab
from kortnet.table.bot_seats import BotSeats
from kortnet.table.match import Match
from support.positions import games
from support.tabletop import Tabletop

FAULT = RuntimeError("a bot's fault")


class Spy:
    """Notes all that it is handed, and does as the test has planned."""

    def __init__(self, level, chance):
        self.level, self.chance, self.name = level, chance, None
        self.seen, self.asked, self.endings = [], [], []
        self.plan = []  # times and moves

    def introduce(self, name):
        self.name = name

    def see(self, view, events, now):
        self.seen.append((view, events, now))

    def due(self):
        return self.plan[0][0] if self.plan else None

    def act(self, now):
        self.asked.append(now)
        return self.plan.pop(0)[1]

    def remark(self, ending):
        self.endings.append(ending)
        return Remarked(0, self.name)


def fail(*_):
    raise FAULT


@pytest.fixture
def spies(monkeypatch):
    """All the bots that have been made."""
    made = []

    def make(level, chance):
        made.append(Spy(level, chance))
        return made[-1]

    for name, spec in list(GAMES.items()):
        monkeypatch.setitem(GAMES, name, dataclasses.replace(spec, load_bot=lambda: make))
    return made


class Bench:
    """Bots at a round of Games, where a move in a race is held for a second."""

    def __init__(self, clock, pace=1):
        self.game, self.moves, self.failures = games(), [], []
        self.match = Match(self.game, clock.timeline, pace, None)
        self.bots = BotSeats(
            self.match,
            clock.timeline,
            pace,
            lambda *move: self.moves.append((clock.now, *move)),
            lambda now: Arrival(now, now + 1),
            self.failures.append,
        )

    def seat(self, spies, *plan):
        self.bots.staff({1: "hard"}, ["", "Bob"])
        spies[-1].plan += plan
        self.bots.show([])
        return spies[-1]


@pytest.mark.parametrize(("name", "size"), [("vandatta", 3), ("games", 4)])
def test_a_bot_is_handed_its_own_seats_view_and_no_other_hand(spies, name, size):
    top, _ = Tabletop.playing(name, size, bots=size - 1)
    game = top.table.match.game
    seats = [spy.seen[-1][0].seat for spy in spies]
    assert len(set(seats)) == size - 1
    for seat, spy in zip(seats, spies, strict=True):
        assert spy.seen[-1][0] == game.view(seat)
        hidden = [card for other in game.seats if other != seat for card in game.state.hands[other]]
        assert not [card for card in hidden + game.state.stock if repr(card) in repr(spy.seen)]


def test_each_bot_plays_and_is_filed_at_its_own_level(spies):
    top = Tabletop("vandatta")
    ada = top.join("Ada")
    ada.do("bot easy", "bot hard", "start", "end")
    assert [spy.level for spy in spies] == ["easy", "hard"]
    assert [one.bot for one in ada.table.results[0].players] == [None, "easy", "hard"]


def test_a_bots_generator_foretells_neither_the_shuffle_nor_another_bot(clock, spies):
    bench = Bench(clock)
    bench.bots.staff({0: "easy", 1: "easy"})
    draws = []
    for chance in [bench.game.chance, *(spy.chance for spy in spies)]:
        twin = Random()
        twin.setstate(chance.getstate())
        draws += [twin.random() for _ in range(100)]
    assert len(set(draws)) == 300


def test_a_seeded_match_has_seeded_bots(clock, spies):
    for _ in range(2):
        Bench(clock).seat(spies)
    assert spies[0].chance.random() == spies[1].chance.random()


def test_a_bot_hears_only_what_is_for_its_seat_and_is_otherwise_not_woken(clock, spies):
    bench = Bench(clock)
    bench.bots.staff({1: "easy", 2: "easy"})
    bench.bots.show([])
    clock.wait(1)
    bench.bots.show([Told(Signalled(0), (2,))])
    view = bench.game.view
    assert spies[0].seen == [(view(1), [], 100)]
    assert spies[1].seen == [(view(2), [], 100), (view(2), [Signalled(0)], 101)]


def test_a_bot_stays_for_as_long_as_its_seat_and_name_do(clock, spies):
    bench = Bench(clock)
    bench.bots.staff({2: "hard", 1: "easy", 0: "normal"}, ["", "Bob", "Cyd"])
    for spy in spies:
        spy.plan = [(101, Pass())]
    bench.bots.show([])
    bench.bots.staff({1: "easy", 2: "easy"}, ["", "Bob", "Dot"])
    clock.wait(5)
    assert [(spy.level, spy.name, spy.asked) for spy in spies] == [
        ("normal", None, []),
        ("easy", "Bob", [101]),
        ("hard", "Cyd", []),
        ("easy", "Dot", []),
    ]


def test_a_bot_thinks_in_slices_and_sees_the_outcome_of_its_move(clock, spies):
    bench = Bench(clock)
    spy = bench.seat(spies, (90, None), (102, Pass()))
    clock.wait(5)
    assert (spy.asked, bench.moves) == ([100, 102], [(102, 1, Pass(), Arrival(102, 102))])
    bench.bots.show([])
    assert len(spy.seen) == 2


def test_a_bots_clock_follows_the_pace_without_a_jump(clock, spies):
    bench = Bench(clock, pace=2)
    spy = bench.seat(spies, (53, Pass()))
    clock.wait(2)
    bench.bots.change_pace(4)
    bench.bots.show([])
    clock.wait(20)
    assert [now for *_, now in spy.seen] == [50, 51]
    assert (spy.asked, bench.moves[0][0]) == ([53], 110)


def test_a_move_in_a_race_is_held_and_the_bot_makes_no_other_meanwhile(clock, spies):
    bench = Bench(clock)
    spy = bench.seat(spies, (101, Grab("2c")), (101.5, Pass()))
    clock.wait(1)
    bench.bots.show([Told(Dealt(1))])
    clock.wait(5)
    assert (spy.asked, bench.moves) == ([101], [(102, 1, Grab("2c"), Arrival(101, 102))])


def test_a_held_move_is_dropped_with_its_round_or_its_bot(clock, spies):
    bench = Bench(clock)
    spy = bench.seat(spies, (101, Grab("2c")), (103, Grab("3c")))
    clock.wait(1)
    bench.game.deal()
    clock.wait(2)
    bench.bots.staff({})
    clock.wait(5)
    assert (spy.asked, bench.moves) == ([101, 103], [])


def test_a_bot_rests_during_a_halt_and_is_shown_the_table_after_it(clock, spies):
    bench = Bench(clock)
    spy = bench.seat(spies, (101, Pass()))
    bench.match.paused = True
    bench.bots.show([])
    clock.wait(5)
    bench.match.paused = False
    bench.bots.show([])
    clock.wait(0)
    assert spy.asked == [105]


def test_a_bot_waits_out_the_grace_after_a_sleep(clock, spies):
    bench = Bench(clock)
    bench.seat(spies, (101, Pass()))
    clock.timeline.wake(asleep_since=100)
    clock.wait(20)
    assert bench.moves == [(110, 1, Pass(), Arrival(110, 110))]


@pytest.mark.parametrize(("method", "time"), [("introduce", 101), ("see", 101), ("act", 101.25)])
def test_a_failed_bot_makes_a_safe_move_and_is_then_made_anew(clock, spies, method, time):
    bench = Bench(clock)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Spy, method, fail)
        bench.seat(spies, (100.25, Grab("2c")))
        clock.wait(0.5)
    bench.bots.show([Told(Dealt(1))])
    clock.wait(5)
    assert (bench.failures, bench.moves) == ([FAULT], [(time, 1, Pass(), Arrival(time, time))])
    assert (spies[1].level, spies[1].name) == ("hard", "Bob")


def test_one_named_bot_remarks_on_every_other_round_from_what_all_were_told(clock, spies):
    bench, ending = Bench(clock), RoundOver("games")
    bench.bots.staff(dict.fromkeys(range(3), "easy"), ["", "Bob", "Cyd"])
    assert bench.match.comment([Told(Dealt(1))]) == []
    remarks = []
    for bench.game.state.round in range(1, 21):
        remarks.append(bench.match.comment([Told(Signalled(0), (2,)), Told(ending)]))
    assert [len(said) for said in remarks] == [1, 0] * 10
    assert {said[0] for said in remarks[::2]} == {Told(Remarked(0, one)) for one in ("Bob", "Cyd")}
    assert [heard for spy in spies for heard in spy.endings] == [[ending]] * 10


def test_a_failed_remark_is_reported_and_none_follows_the_match(clock, spies):
    bench, told = Bench(clock), [Told(RoundOver("games"))]
    bench.seat(spies).remark = fail
    assert bench.match.comment(told) == []
    bench.game.stop()
    assert bench.match.comment(told) == []
    assert bench.failures == [FAULT]


def test_no_bot_is_asked_to_move_once_the_match_is_over(clock, spies):
    bench = Bench(clock)
    spy = bench.seat(spies, (101, Pass()))
    bench.game.stop()
    bench.bots.show([])
    clock.wait(5)
    assert spy.asked == []
