from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from kortnet.engine.actions import Pass
from kortnet.engine.cards import DECK
from kortnet.engine.events import AtSeat, heard_by
from kortnet.engine.game import Timer
from kortnet.engine.refusals import Refused
from kortnet.engine.seats import LEVELS
from kortnet.games.kames.bot.player import KamesBot
from kortnet.games.kames.moves import (
    Accept,
    Call,
    Discard,
    Gesticulate,
    Grab,
    Motgames,
    Propose,
    Signal,
)
from kortnet.games.kames.rules import GRIP_PAUSE, Kames
from kortnet.room.room import Room
from kortnet.room.seating import BOT_NAMES
from kortnet.room.state import RoomState
from kortnet.table.match import Match
from kortnet.table.state import Member, TableState
from kortnet.table.timeline import Timeline

BOT, RIVAL, PARTNER = 0, 1, 2
NAMES = (*BOT_NAMES, "Sober")
BOLD, CAREFUL, BLUFFING, SOBER = "Hugin", "Munin", "Tomte", ""
SEEDS = range(30)
FOUR_KINGS = "Kc Kd Ks Kh"
TWO_PAIRS = "Kc Kd Qc Qd"
NOTHING = "2c 3c 4c 5c"


class Scene:
    """A bot at seat 0, just after "grip". The test plays the other three seats."""

    def __init__(
        self, hand, table=NOTHING, *, level="normal", name="", seed=0, others=None, **rules
    ):
        self.game = Kames.begin(4, rules, Random(0))
        self.state = self.game.state
        self.bot, self.now = KamesBot(level, Random(seed)), 0.0
        self.bot.introduce(name)
        self.game.deal()
        self.lay_out(hand, table, others or {})

    def lay_out(self, hand, table, others):
        hands = {seat: cards.split() for seat, cards in {BOT: hand, **others}.items()}
        placed = set(table.split()).union(*hands.values())
        rest = [card for card in DECK if card not in placed]
        self.state.hands = [hands.get(seat) or [rest.pop() for _ in range(4)] for seat in range(4)]
        self.state.table, self.state.stock, self.state.agreeing = table.split(), rest, False
        self.expire(GRIP_PAUSE)

    def show(self):
        events = heard_by(BOT, self.game.take_events())
        self.bot.see(self.game.view(BOT), events, self.now)

    def expire(self, timer):
        self.game.expire(timer)
        self.show()

    def play(self, seat, *moves):
        for move in moves:
            self.game.play(seat, move)
            self.show()

    def collect(self, seat, cards):
        """The seat takes these cards, and lays down its oldest for each."""
        for card in cards.split():
            self.play(seat, Grab(card), Discard(self.state.hands[seat][0]))

    def step(self):
        self.now = max(self.now, self.bot.due())
        move = self.bot.act(self.now)
        self.play(BOT, move)
        return move

    def run(self, seconds=30):
        """The bot's moves, with their times."""
        end, moves = self.now + seconds, []
        while (due := self.bot.due()) is not None and due <= end:
            move = self.step()
            moves.append((self.now, move))
        self.now = end
        return moves

    def moves(self, kind=object, seconds=30):
        return [move for _, move in self.run(seconds) if isinstance(move, kind)]

    def agree(self, gesture):
        self.play(PARTNER, Propose(gesture))
        assert self.moves(Accept, seconds=1.5)


@pytest.fixture
def refusals(monkeypatch):
    """The codes of all the refusals that bots get at a real table."""
    codes, play = Counter(), Match.play

    def counting(*arguments):
        try:
            play(*arguments)
        except Refused as refused:
            codes[refused.code] += 1
            raise

    monkeypatch.setattr(Match, "play", counting)
    return codes


def play_match(levels, *, pace=1, lag=0, **rules):
    """A match at the real table, on a clock that loses `lag` seconds whenever it is read."""
    now = 0.0

    def clock():
        nonlocal now
        now += lag
        return now

    timeline = Timeline(clock, Random(0))
    seats = [Member(name, bot=level) for name, level in zip(NAMES, levels, strict=False)]
    rules = {"games": {"target": 1, **rules}}
    state = RoomState([TableState("games", rules, size=len(seats), seats=seats)], pace)
    room = Room(state, timeline, Random(0))
    room.refresh()
    [table] = room.tables.all
    for _ in range(5000):
        if table.match.over:
            return table.match.game.state
        now = max(now, timeline.next_time())
        timeline.run_until(now)
    pytest.fail("the match does not end")


@pytest.mark.parametrize("signals", ["private", "signs", "real"])
@pytest.mark.parametrize("size", Kames.sizes)
def test_a_match_is_played_to_the_end_without_a_refusal(size, signals, refusals):
    state = play_match((LEVELS * 4)[:size], signals=signals, target=2 if size == 4 else 1)
    assert max(state.scores) >= state.rules.target
    assert not refusals


@pytest.mark.parametrize(
    "conditions",
    [
        {"quiet_sweep": 0, "hold_limit": 0},
        {"quiet_sweep": 0.3, "hold_limit": 0.2},
        {"pace": 20},
        {"pace": 0, "lag": 0.0001, "quiet_sweep": 0},
        {"pace": 0, "lag": 0.0001, "signals": "signs"},
    ],
    ids=str,
)
def test_a_match_ends_under_any_limits_and_pace(conditions, refusals):
    assert play_match(["easy"] * 4, **conditions).winners
    assert not refusals.keys() & {"false_start", "gesture_too_soon"}


@pytest.mark.parametrize(
    ("level", "least", "most"), [("easy", 2, 4), ("normal", 0.9, 2.2), ("hard", 0.55, 1.3)]
)
def test_reactions_vary_within_human_bounds(level, least, most):
    times = {Scene(TWO_PAIRS, "Ks 3c 4c 5c", level=level, seed=seed).bot.due() for seed in SEEDS}
    assert len(times) == len(SEEDS)
    assert least <= min(times) < max(times) <= most


def test_it_does_nothing_early():
    scene = Scene(TWO_PAIRS, "Ks 3c 4c 5c")
    assert scene.bot.act(0.1) is None
    scene.game.resume()
    scene.show()
    assert scene.bot.due() is None


def test_it_collects_a_rank_and_signals_again_and_again():
    moves = Scene("Kc Kd 7c 9d", "Ks Kh 4c 5c").moves()
    assert moves[:4] == [Grab("Ks"), Discard("7c"), Grab("Kh"), Discard("9d")]
    assert 3 <= moves.count(Signal()) <= 5


def test_it_passes_again_when_the_passes_are_cleared():
    scene = Scene(TWO_PAIRS)
    assert scene.moves() == [Pass()]
    scene.play(RIVAL, Grab("2c"), Discard("2c"))
    assert scene.moves() == [Pass()]


def test_it_gives_up_a_rank_that_was_swept_away():
    scene = Scene("Kc Kd 7c 9d", "Ks 3c 4c 5c")
    scene.state.stock[-4:] = ["Kh", "7d", "2d", "6d"]
    scene.expire(Timer("sweep", 8))
    scene.expire(GRIP_PAUSE)
    assert scene.moves()[:2] == [Grab("7d"), Discard("Kc")]


def test_it_leaves_its_partners_rank_and_hands_over_its_own_card_of_it():
    scene = Scene("Kc Qc Qd 9d", "Ks Kh 4c 5c", others={PARTNER: "2d 3d 6d Kd"})
    scene.collect(PARTNER, "Ks")
    moves = scene.moves()
    assert Grab("Kh") not in moves
    assert Discard("Kc") in moves


def test_it_offers_its_spare_card_as_the_stock_runs_out():
    scene = Scene("Kc Kd Ks 9d")
    scene.state.stock = []
    scene.play(RIVAL, Grab("2c"), Discard("2c"))
    assert scene.moves()[1:] == [Discard("9d"), Pass()]


def test_it_calls_once_for_each_signal_even_a_false_one():
    scene = Scene(TWO_PAIRS)
    for _ in range(2):
        scene.play(PARTNER, Signal(), Signal())
        assert scene.moves(Call) == [Call()]


def test_it_waits_for_its_partner_to_discard_before_calling():
    scene = Scene(TWO_PAIRS, "Ah 3c 4c 5c", others={PARTNER: "2d Ac Ad As"})
    scene.play(PARTNER, Grab("Ah"), Signal())
    assert not scene.moves(Call)
    scene.play(PARTNER, Discard("2d"))
    assert scene.moves(Call) == [Call()]


def test_it_completes_its_own_hand_to_call_dobbelgames():
    scene = Scene("Kc Kd Ks 9d", "Kh 3c 4c 5c", others={PARTNER: "Ac Ad As Ah"})
    scene.play(PARTNER, Signal())
    scene.run()
    assert scene.state.result.reason == "dobbelgames"


def test_it_does_not_pass_the_round_away_before_signalling():
    scene = Scene(FOUR_KINGS)
    scene.state.stock = []
    scene.show()
    assert scene.moves()[:4] == [Signal(), Signal(), Signal(), Pass()]


def test_a_call_that_fell_due_during_a_halt_takes_a_new_reaction_time():
    scene = Scene(TWO_PAIRS)
    scene.play(PARTNER, Signal())
    scene.now = 100
    scene.game.resume()
    scene.show()
    assert scene.bot.due() > 100.5


def test_motgames_takes_attention_and_leaves_people_time_to_call():
    caught = Counter()
    for level in LEVELS:
        for seed in SEEDS:
            rival = {RIVAL: "2d 3d 4d Ah"}
            scene = Scene(TWO_PAIRS, "Ac Ad As 5c", level=level, seed=seed, others=rival)
            scene.collect(RIVAL, "Ac Ad As")
            for time, move in scene.run():
                if isinstance(move, Motgames):
                    assert move.seat == RIVAL
                    assert time >= 3
                    caught[level] += 1
    assert caught["easy"] < caught["normal"] < caught["hard"] < len(SEEDS)


@pytest.mark.parametrize("level", LEVELS)
def test_only_hard_blocks(level):
    def blocks(seed):
        rival = {RIVAL: "2d 3d 4d Ah"}
        scene = Scene("Kc Kd Ks 9d", "Ac Ad As 5c", level=level, seed=seed, others=rival)
        scene.collect(RIVAL, "Ac Ad")
        return Grab("As") in scene.moves() and "As" in scene.state.hands[BOT]

    assert (sum(map(blocks, SEEDS)) > len(SEEDS) / 3) == (level == "hard")


def accuses(name, seed, cards, *, signalled=False, swept=NOTHING):
    """Whether it calls motgames on a rival who takes these cards, and has no four alike."""
    rival = {RIVAL: "2d 3d 4d 6d"}
    scene = Scene("Kc Kd Ks 9d", swept, level="hard", name=name, seed=seed, others=rival)
    scene.state.stock[-4:] = [*cards.split(), "7c", "8c"][:4]
    scene.expire(Timer("sweep", 8))
    scene.expire(GRIP_PAUSE)
    scene.collect(RIVAL, cards)
    if signalled:
        scene.play(PARTNER, Signal())
    return bool(scene.moves(Motgames))


def test_only_the_bold_one_calls_on_a_hunch_and_the_careful_one_wants_proof():
    def who_calls(cards, **more):
        names = (BOLD, CAREFUL, BLUFFING, SOBER)
        return {name for name in names if any(accuses(name, seed, cards, **more) for seed in SEEDS)}

    assert who_calls("Ac Ad") == {BOLD}
    assert who_calls("Ac Ad As") == {BOLD, BLUFFING, SOBER}
    assert who_calls("Ac Ad As", swept="Ah 3c 4c 5c") == {BOLD}


def test_even_a_hard_and_bold_one_leaves_people_time_to_call():
    times = []
    for seed in SEEDS:
        rival = {RIVAL: "2d 3d 4d Ah"}
        scene = Scene(TWO_PAIRS, "Ac Ad As 5c", level="hard", name=BOLD, seed=seed, others=rival)
        scene.collect(RIVAL, "Ac Ad As")
        times += [time for time, move in scene.run() if isinstance(move, Motgames)]
    assert 1.5 <= min(times) < 3


def test_the_bold_one_does_not_gamble_when_its_partner_has_signalled():
    assert not any(accuses(BOLD, seed, "Ac Ad", signalled=True) for seed in SEEDS)


def test_the_bold_one_holds_out_longest_for_dobbelgames():
    def calls_at(name):
        scene = Scene("Kc Kd Ks 9d", name=name)
        scene.play(PARTNER, Signal())
        return next(time for time, move in scene.run() if move == Call())

    assert calls_at(CAREFUL) < 2.2 < calls_at(SOBER) < 4.9 < calls_at(BOLD)


@pytest.mark.parametrize(
    ("level", "name", "least", "most"),
    [("hard", SOBER, 1, 14), ("hard", CAREFUL, 0, 0), ("hard", BLUFFING, 15, 29)],
)
def test_who_collects_a_lost_rank_for_show(level, name, least, most):
    def bluffs(seed):
        scene = Scene("Kc Kd 7c 9d", "Ac 3c 4c 5c", level=level, name=name, seed=seed)
        scene.state.stock[-4:] = ["Ad", "As", "3d", "4d"]
        scene.expire(Timer("sweep", 8))
        scene.expire(GRIP_PAUSE)
        return {Grab("Ad"), Grab("As")} <= set(scene.moves())

    assert least <= sum(map(bluffs, SEEDS)) <= most


def test_it_hurries_for_short_limits():
    scene = Scene(TWO_PAIRS, "Ks 3c 4c 5c", level="easy", quiet_sweep=1, hold_limit=0.5)
    (grabbed, _), (discarded, _), *_ = scene.run()
    assert grabbed < 1
    assert discarded - grabbed < 0.5


def test_it_takes_over_a_seat_that_holds_five_cards():
    scene = Scene("Kc Kd 9d Ks", "Kh 3c 4c 5c")
    scene.play(BOT, Grab("Kh"))
    scene.bot = KamesBot("normal", Random(0))
    scene.bot.see(scene.game.view(BOT), [AtSeat(BOT)], scene.now)
    moves = scene.moves()
    assert moves[0] == Discard("9d")
    assert Signal() in moves


@pytest.mark.parametrize("level", LEVELS)
def test_hidden_cards_do_not_change_its_choices(level):
    def choices(seed, shuffle):
        dealt, name = Random(seed).sample(DECK, 8), NAMES[seed % len(NAMES)]
        scene = Scene(" ".join(dealt[:4]), " ".join(dealt[4:]), level=level, name=name, seed=seed)
        state = scene.state
        hidden = [*state.stock, *(card for hand in state.hands[1:] for card in hand)]
        Random(shuffle).shuffle(hidden)
        state.hands[1:], state.stock = [hidden[:4], hidden[4:8], hidden[8:12]], hidden[12:]
        scene.play(RIVAL, Grab(dealt[4]), Discard(dealt[4]))
        return scene.run()

    for seed in SEEDS:
        assert choices(seed, shuffle=1) == choices(seed, shuffle=2)


def test_with_real_signals_it_gives_none_and_calls_from_its_partners_grabs():
    scene = Scene(FOUR_KINGS, "Ac Ad As 5c", others={PARTNER: "2d 3d 4d Ah"}, signals="real")
    assert scene.moves() == [Pass()]
    scene.collect(PARTNER, "Ac Ad As")
    assert scene.moves(Call | Signal) == [Call(double=True)]


def test_it_proposes_a_sign_once_if_its_partner_does_not():
    scene = Scene(TWO_PAIRS, signals="signs")
    assert len(scene.moves(Propose, seconds=4)) == 1
    assert not scene.moves(Propose)


def test_seated_between_rounds_it_accepts_a_sign_promptly():
    scene = Scene(FOUR_KINGS, signals="signs")
    scene.play(PARTNER, Call())
    scene.bot = KamesBot("easy", Random(0))
    scene.agree("wink")
    assert scene.state.pacts[0].sign == "wink"


def test_decoys_are_never_the_sign_and_gestures_keep_their_distance():
    decoys = 0
    for seed in SEEDS:
        scene = Scene(FOUR_KINGS, seed=seed, signals="signs")
        scene.agree("wink")
        scene.expire(GRIP_PAUSE)
        gestures = [made for made in scene.run() if isinstance(made[1], Signal | Gesticulate)]
        assert all(later[0] - sooner[0] > 0.8 for sooner, later in pairwise(gestures))
        assert all(move != Gesticulate("wink") for _, move in gestures)
        decoys += any(isinstance(move, Gesticulate) for _, move in gestures)
    assert decoys


def test_it_sometimes_misses_a_sign():
    def calls(seed):
        scene = Scene(TWO_PAIRS, seed=seed, signals="signs")
        scene.play(PARTNER, Signal())
        return bool(scene.moves(Call))

    assert len(SEEDS) / 2 < sum(map(calls, SEEDS)) < len(SEEDS)


def test_it_cracks_an_overused_sign():
    rival = {RIVAL: "Ac Ad As Ah"}
    scene = Scene(TWO_PAIRS, level="hard", others=rival, signals="signs", target=0)
    for _ in range(8):
        scene.play(RIVAL, Signal())
        if scene.moves(Motgames):
            break
        scene.play(RIVAL + 2, Call())
        scene.game.deal()
        scene.lay_out(TWO_PAIRS, NOTHING, rival)
    assert scene.state.result.reason == "motgames"
    assert scene.state.round > 2


def test_it_wants_a_new_sign_after_being_caught():
    scene = Scene(FOUR_KINGS, signals="signs")
    scene.agree("wink")
    assert scene.moves(Signal)
    scene.play(RIVAL, Motgames(BOT))
    [proposal] = scene.moves(Propose)
    assert proposal.gesture != "wink"


def uncued(hand, table=NOTHING, **options):
    scene = Scene(hand, table, signals="signs", cue=False, **options)
    scene.state.pacts[0].sign, scene.state.pacts[0].agreed = "wink", True
    scene.show()
    return scene


def test_without_a_cue_it_misses_more_signs_while_it_grabs_or_holds_five():
    def answers(table, seed, *, holding=False):
        scene = uncued(TWO_PAIRS, table, seed=seed, others={PARTNER: "Ac Ad Ah As"})
        while holding and not scene.state.taken[BOT]:
            scene.step()
        scene.play(PARTNER, Signal())
        while (due := scene.bot.due()) is not None and due < 30 and not scene.state.result:
            scene.step()
        return bool(scene.state.result)

    tempting, seeds = "Ks 3c 4c 5c", range(100)
    assert 50 < sum(answers(NOTHING, seed) for seed in seeds) < 80
    assert 15 < sum(answers(tempting, seed) for seed in seeds) < 45
    assert 15 < sum(answers(tempting, seed, holding=True) for seed in seeds) < 45


def test_without_a_cue_it_takes_neither_a_decoy_nor_an_opponents_gesture_for_the_sign():
    for seed in SEEDS:
        scene = uncued(TWO_PAIRS, seed=seed)
        scene.play(PARTNER, Gesticulate("cough"))
        scene.play(RIVAL, Gesticulate("wink"))
        assert not scene.moves(Call)


def test_without_a_cue_it_repeats_an_unanswered_sign_steadily_and_then_less_often():
    for seed in SEEDS:
        moves = uncued(FOUR_KINGS, seed=seed).run(60)
        times = [time for time, move in moves if isinstance(move, Signal)]
        waits = [later - time for time, later in pairwise(times)]
        assert max(waits[:3]) < 5.5
        assert waits[3] >= 5
