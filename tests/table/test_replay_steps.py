"""The steps of a finished round, as each viewer may see them."""

from random import Random

import msgspec
import pytest

from kortnet.engine.events import Dealt, Race, Reaction, RoundOver, RoundSoFar, Told
from kortnet.engine.refusals import Refused
from kortnet.engine.table_view import ReplayStep
from kortnet.games.kames.events import HadGames, HadSignalled, Passed, Signalled
from kortnet.games.kames.moves import Call, Discard, Grab, Signal
from kortnet.games.vandatta.moves import Play
from kortnet.table import round_replay
from kortnet.table.broadcast import Broadcast, Subscriber
from kortnet.table.round_replay import RoundReplay, SavedStep
from support.positions import games, vandatta

HANDS = ["7c 7d 7h 7s", "Jc Jd Qc Kc", "Jh Qd Kd Ad", "9c 9d 6h 6s"]
RACE = Told(Race(1, 3, 5))
STORY = Told(HadGames(0, 5))


class Round:
    def __init__(self, game):
        broadcast = Broadcast(Random(1))
        self.game, self.replay = game, RoundReplay(broadcast)
        self.viewers = [Subscriber(number, None, "") for number in range(4)]
        self.viewers[0].seat, self.viewers[1].seat = 0, 1
        broadcast.subscribers = dict(enumerate(self.viewers))
        self.replay.note(game, [Told(Dealt(1))], 10, None)

    def play(self, now, seat, move, *notes):
        self.game.play(seat, move)
        self.replay.note(self.game, [*self.game.take_events(), *notes], now, seat)

    def go(self, viewer, *jumps):
        """The step that each jump leads to."""
        steps = []
        for jump in jumps:
            self.replay.move(self.viewers[viewer], self.game, jump)
            steps.append(self.shown()[viewer])
        return steps

    def shown(self):
        return [one.look_back and one.look_back.step for one in self.viewers]

    def refusal(self, jump):
        with pytest.raises(Refused) as raised:
            self.go(0, jump)
        return raised.value.code


@pytest.fixture
def played():
    """Six steps for seat 0, and five for seat 1 and for the spectators, 2 and 3."""
    made = Round(games(*HANDS))
    made.play(11, 0, Signal())
    made.play(12.126, 1, Grab("2c"), RACE)
    made.play(13, 1, Discard("Kc"))
    made.play(14, 1, Call())
    made.play(15, 2, Call(), STORY)
    return made


def test_a_step_is_the_table_as_it_was_and_spectators_follow(played):
    played.go(0, "race")
    hands = [hand.split() for hand in HANDS]
    hands[1].append("2c")
    events = [{"name": "took", "seat": 1, "card": "2c"}, msgspec.to_builtins(RACE.event)]
    moment = ReplayStep(3, 6, 2.13, hands, [None, "3c", "4c", "5c"], events, True, True)
    followed = msgspec.structs.replace(moment, step=2, steps=5, own=False)
    assert [one.look_back for one in played.viewers] == [moment, None, followed, followed]
    assert played.viewers[0].extra == {"look_back": msgspec.to_builtins(moment)}


def test_jumps(played):
    assert played.go(0, "back", "back", "forward", "forward") == [6, 5, 6, 6]
    assert played.go(0, "start", "back", "forward", "end") == [1, 1, 2, 6]
    assert played.go(0, "call", "call", "call", "race", "race") == [5, 6, 5, 3, 3]
    assert played.go(1, "call", "start") == [5, 1]
    assert played.shown() == [3, 1, 1, 1]


def test_a_spectator_who_steps_alone_follows_nobody_and_each_closes_only_their_own(played):
    played.go(0, "start")
    assert played.go(2, "back") == [5]
    played.go(0, "forward")
    played.go(3, "close")
    played.go(1, "close")
    assert played.shown() == [2, None, 5, 1]
    played.go(0, "close")
    assert played.shown() == [None, None, 5, None]
    assert played.viewers[0].extra == {"look_back": None}


def test_only_a_late_race_is_added_to_a_finished_round(played):
    assert played.go(0, "end") == [6]
    played.replay.note(played.game, [Told(RoundOver("late"))], 16, None)
    played.replay.note(played.game, [RACE], 17, None)
    assert (played.go(0, "end"), played.replay.story) == ([7], [STORY])


def test_a_deal_begins_anew(played):
    played.go(0, "end")
    played.game.deal()
    played.replay.note(played.game, played.game.take_events(), 20, None)
    assert (played.shown(), played.replay.story) == ([None] * 4, [])
    assert played.refusal("end") == "round_not_over"
    played.game.stop()
    played.replay.note(played.game, played.game.take_events(), 21, None)
    played.go(0, "end")
    last = played.viewers[0].look_back
    assert (last.steps, last.seconds, last.has_calls, last.has_races) == (2, 1, False, False)
    assert played.refusal("call") == "no_calls_to_see"
    assert played.refusal("race") == "no_races_to_see"
    played.replay.forget()
    assert played.refusal("end") == "nothing_to_look_back_at"


def test_a_recap_is_the_seats_own_and_drops_its_oldest_steps_to_fit(monkeypatch):
    made = Round(vandatta("7c 2d 3d", "7d 4s 5s"))
    made.play(11, 0, Play(["7c"]))
    made.play(12, 1, Play(["7d"]))
    assert made.replay.recap(made.game, 0) == []
    made.replay.resume([], 13)
    [(recap, _)] = made.replay.recap(made.game, 0)
    assert (type(recap), recap.moved_in) == (RoundSoFar, False)
    assert [(events[0]["name"], own) for _, events, own in recap.steps] == [
        ("dealt", False),
        ("played", True),
        ("played", False),
    ]
    assert ["hand", ["2d", "3d"]] in recap.steps[1][0]
    assert "4s" not in repr(recap)
    size = len(msgspec.msgpack.encode(recap.steps))
    for limit, steps in ((size, 3), (size - 1, 2)):
        monkeypatch.setattr(round_replay, "MAX_RECAP_SIZE", limit)
        assert len(made.replay.recap(made.game, 0)[0].event.steps) == steps


def test_a_journal_gives_back_the_steps_their_times_and_who_may_see_them():
    game = games(*HANDS)
    steps = [
        SavedStep(game, [Dealt(1)], None, 1000, is_resume=False),
        SavedStep(game, [HadSignalled(0, 2, 5), Reaction(0, 5)], None, 1500, is_resume=False),
        SavedStep(game, [Passed(0)], None, 2000, is_resume=False),
        SavedStep(game, [], None, None, is_resume=True),
        SavedStep(game, [Signalled(3), RACE.event], None, 90_000, is_resume=False),
        SavedStep(game, [Passed(1)], None, 92_000, is_resume=False),
    ]
    made = Round(game)
    made.replay.forget()
    made.replay.resume(steps, 50)
    game.stop()

    def seen_by(viewer):
        moments = []
        for jump in ("start", "forward", "forward", "forward", "forward"):
            made.go(viewer, jump)
            moment = made.viewers[viewer].look_back
            moments.append((moment.seconds, *(event["name"] for event in moment.events)))
        return list(dict.fromkeys(moments))

    dealt, passed, last = (0, "dealt"), (1, "passed"), (3, "passed")
    assert seen_by(0) == [dealt, (0.5, "had_signalled"), passed, (1, "race"), last]
    assert seen_by(1) == [dealt, passed, (1, "signal", "race"), last]
