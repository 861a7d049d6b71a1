from copy import deepcopy
from random import Random

import pytest
from msgspec.structs import replace

from kortnet.engine.cards import DECK, suit_of
from kortnet.engine.seats import LEVELS
from kortnet.games.vandatta.bot.cardsets import COPIES, OF_SUIT, fitting, set_of
from kortnet.games.vandatta.bot.counting import Odds
from kortnet.games.vandatta.bot.judge import Judge
from kortnet.games.vandatta.bot.memory import Memory
from kortnet.games.vandatta.bot.options import plans
from kortnet.games.vandatta.bot.player import VandattaBot, hint
from kortnet.games.vandatta.events import AceDraw
from kortnet.games.vandatta.moves import Draw, Play
from kortnet.games.vandatta.rules import Vandatta, fits
from scripts.tournament_vandatta import Tally, greedy, play_match, wilson_interval
from support.positions import VANDATTA_HOUSE_RULES as HOUSE_RULES

SKILLED = ("normal", "hard")


def dealt(size, seed=0, **rules):
    game = Vandatta.begin(size, rules, Random(seed))
    game.deal()
    return game


def position(top, *hands, **rules):
    """Seat 0 is on turn. The stock is the rest of a deck, with its spades on top."""
    game = dealt(len(hands), **rules)
    game.take_events()
    state = game.state
    state.hands = [hand.split() for hand in hands]
    state.pile, state.suit = [top], suit_of(top)
    used = {top, *" ".join(hands).split()}
    state.stock = sorted((card for card in DECK if card not in used), key=suit_of)
    return game


def show(game, bots):
    events = [told.event for told in game.take_events()]
    for seat, bot in bots.items():
        bot.see(game.view(seat), events, 0)
    return events


def seated(game, level, seat=0):
    bot = VandattaBot(level, Random(seat))
    bot.see(game.view(seat), [], 0)
    return bot


def decide(bot):
    """As on a busy host, where a search is short."""
    while (move := bot.act(bot.due() + 0.05)) is None:
        pass
    return move


def time_of_move(bot):
    while bot.act(now := bot.due()) is None:
        pass
    return now


def step(game, bots):
    """The rules refuse an illegal move, which fails the test."""
    state = game.state
    if state.phase == "round_over":
        game.deal()
    else:
        assert [seat for seat, bot in bots.items() if bot.due() is not None] == [state.turn]
        game.play(state.turn, decide(bots[state.turn]))
    return show(game, bots)


def mixed_table(game, shift=0):
    return {seat: seated(game, LEVELS[(seat + shift) % 3], seat) for seat in game.seats}


@pytest.mark.parametrize("size", Vandatta.sizes)
@pytest.mark.parametrize("mix", range(4))
def test_whole_matches_are_legal(size, mix):
    chance = Random(f"{size} {mix}")
    rules = {name: value for name, value in HOUSE_RULES.items() if chance.random() < mix / 3}
    game = dealt(size, mix, target=50, **rules)
    bots = mixed_table(game, mix)
    while game.state.phase != "match_over":
        assert not any(event.name.startswith("forgot_") for event in step(game, bots))
    assert all(bot.due() is None for bot in bots.values())


def test_plays_on_without_a_target():
    """Move for move as when the target is far away, and past the usual one."""
    endless, distant = dealt(3, target=0), dealt(3, target=100_000)
    bots, twins = mixed_table(endless), mixed_table(distant)
    while endless.state.round < 8:
        assert step(endless, bots) == step(distant, twins)
    assert max(endless.state.scores) > 100
    assert endless.contenders() == [0, 1, 2]


@pytest.mark.parametrize("size", [2, 4, 6])
def test_takes_over_at_any_moment(size):
    game = dealt(size, **HOUSE_RULES)
    bots = mixed_table(game)
    chance, moments = Random(size), set()
    while (state := game.state).phase != "match_over" and state.round < 4:
        seat = chance.choice([state.turn, chance.randrange(size)])
        bots[seat] = seated(game, chance.choice(LEVELS), seat)
        on_turn = state.phase == "playing" and state.turn == seat
        assert (bots[seat].due() is not None) == on_turn
        moments.add((state.phase, on_turn, on_turn and state.drawn > 0))
        could_play = on_turn and bool(game.view(seat).playable())
        events = step(game, bots)
        if on_turn:
            assert any(event.name == "played" for event in events) == could_play
    assert moments == {
        ("round_over", False, False),
        ("playing", False, False),
        ("playing", True, False),
        ("playing", True, True),  # between two draws, or after the last
    }


def test_copes_with_missed_events():
    game = dealt(4)
    bots = {seat: seated(game, "hard", seat) for seat in game.seats}
    memory, chance = Memory(game.view(0)), Random(0)
    while game.state.phase == "playing":
        game.play(game.state.turn, decide(bots[game.state.turn]))
        if chance.random() < 0.5:
            game.take_events()
        view = game.view(0)
        memory.update(view, show(game, bots))
        assert memory.pile[-1] == view.top
        assert [len(hand) for hand in memory.suspects] == view.cards
    assert game.state.result.reason == "went_out"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("size", [2, 5])
def test_hidden_cards_do_not_change_the_choice(level, size):
    game = dealt(size, seed=3)
    bots = mixed_table(game) | {0: seated(game, level)}
    twin = seated(game, level)
    chance = Random(0)
    while game.state.round < 3 and game.state.phase != "match_over":
        if game.state.phase == "playing" and game.state.turn == 0:
            move = decide(bots[0])
            assert decide(twin) == move
            game.play(0, move)
            events = show(game, bots)
        else:
            events = step(game, bots)
        other = Vandatta(deepcopy(game.state), chance)
        places = [other.state.stock, *other.state.hands[1:]]
        hidden = [card for place in places for card in place]
        chance.shuffle(hidden)
        for place in places:
            place[:] = [hidden.pop() for _ in place]
        twin.see(other.view(0), events, 0)


def test_the_hint_is_what_a_newly_seated_hard_plays_whatever_the_order_of_the_hand():
    for seed in range(50):
        game = dealt(3, seed)
        move = decide(seated(game, "hard"))
        game.state.hands[0].reverse()
        view = game.view(0)
        assert hint(view, Memory(view)) == move


def test_the_hint_is_to_draw_when_nothing_fits():
    view = position("7h", "2c 3d", "4c 5c").view(0)
    assert hint(view, Memory(view)) == Draw()


@pytest.mark.parametrize("level", LEVELS)
def test_goes_out_when_it_can(level):
    game = position("7h", "2c 2h 2s", "4c 5c")
    assert len(decide(seated(game, level)).cards) == 3


@pytest.mark.parametrize("level", SKILLED)
@pytest.mark.parametrize(
    ("hand", "other", "rules", "cards"),
    [
        pytest.param("5h Ah", "4c 6c 9d", {}, ["Ah"], id="an ace first, to go out in one turn"),
        pytest.param("8c 5h", "4c 6c 9d Jd", {}, ["5h"], id="saves an eight for last"),
        pytest.param("8c 5h", "4c 6c 9d Jd", {"plain_finish": True}, ["8c"], id="unless barred"),
        pytest.param("3h 3c 9c Jc", "4c 6c 9d Jd", {}, ["3h", "3c"], id="lays a pair"),
        pytest.param("Kh 3h 4c 6d", "9d", {}, ["Kh"], id="sheds points when the end is near"),
    ],
)
def test_sensible_choices(level, hand, other, rules, cards):
    assert decide(seated(position("7h", hand, other, **rules), level)).cards == cards


@pytest.mark.parametrize("level", SKILLED)
def test_names_the_suit_that_it_holds(level):
    game = position("7h", "8c 3d 5d Jd", "4c 6c 9d Js")
    assert decide(seated(game, level)) == Play(["8c"], "d")


@pytest.mark.parametrize("level", SKILLED)
@pytest.mark.parametrize(("lacking", "held"), ["cd", "dc"])
def test_returns_to_the_suit_that_the_opponent_could_not_follow(level, lacking, held):
    game = position(f"7{lacking}", f"6{lacking} 8h 3c 4d", f"10h 9{held}")
    bots = {0: seated(game, level)}
    game.state.stock.sort(key=lambda card: card in ("Js", "Qs", "Ks"))
    for seat, move in [(0, Play([f"6{lacking}"])), (1, Draw()), (1, Draw()), (1, Draw())]:
        game.play(seat, move)
        show(game, bots)
    game.state.suit = "h"
    show(game, bots)
    assert decide(bots[0]) == Play(["8h"], lacking)


def test_a_draw_tells_of_the_cards_held_but_not_of_those_drawn_later():
    game = position("7h", "2c 3d", "4c 5c")
    memory = Memory(game.view(1))
    game.play(0, Draw())
    memory.update(game.view(1), [told.event for told in game.take_events()])
    lacks = Odds(memory, memory.unseen(game.state.hands[1])).lacks(0, OF_SUIT["h"], after_drawing=0)
    assert lacks == pytest.approx(1 - 12 / 49)


def odds_after(game, *moves):
    """For seat 0, after these moves by whoever is on turn."""
    memory = Memory(game.view(0))
    for move in moves:
        game.play(game.state.turn, move)
        memory.update(game.view(0), [told.event for told in game.take_events()])
    return Odds(memory, memory.unseen(game.state.hands[0]))


def test_habits_make_a_card_more_or_less_likely_but_never_certain():
    odds = odds_after(position("7h", "2h 3c", "4h 5c 6d"), Play(["2h"]), Play(["4h"]))
    assert 0 < odds.holds(1, COPIES["Kh"]) < odds.holds(1, COPIES["9h"]) / 2
    odds = odds_after(position("7h", "2h 3c", "8s 5c"), Play(["2h"]), Play(["8s"], "d"))
    assert 0.5 < odds.holds(1, OF_SUIT["d"]) < 1


@pytest.mark.parametrize("reshuffle", [False, True])
def test_knows_what_is_drawn_from_a_pile_that_was_turned_but_not_shuffled(reshuffle):
    game = position("7h", "2h Ac 3d 4d", "2c 5s", reshuffle=reshuffle)
    state = game.state
    state.hands[1] += state.stock
    state.stock = []
    odds = odds_after(game, Play(["2h"]), Play(["2c"]), Play(["Ac"]))
    assert (odds.holds(1, COPIES["7h"]) == 1) is not reshuffle
    assert reshuffle or state.hands[1][-1] == "7h"


def test_hard_sheds_an_eight_to_stay_in_the_match_and_keeps_it_when_any_loss_is_the_end():
    def laid(own_score):
        game = position("7h", "8h Kh Kc 2s", "9d")
        game.state.scores = [own_score, 40]
        return decide(seated(game, "hard")).cards[0]

    assert [laid(70), laid(75)] == ["8h", "Kh"]


def test_memory_takes_no_count_on_trust():
    view = position("7h", "2h 3h", "4c 5c").view(0)
    memory = Memory(view)
    memory.update(replace(view, stock=10**18), [AceDraw(1, 10**18)])
    assert isinstance(hint(view, memory), Play)


def test_a_big_hand_is_thought_over_in_slices():
    bot = seated(position("7h", "Ah Ac Ad As 2h 2c 2d 3h 3s 8c 8d", "4c 5c"), "hard")
    assert bot.act(100) is None, "the pause is over, but not every plan has been judged"
    assert bot.due() == 100
    assert isinstance(decide(bot), Play)


def test_waits_out_a_varied_pause():
    view = position("7h", "2h 3h", "4c 5c").view(0)
    bot = VandattaBot("normal", Random(0))
    pauses = set()
    for now in range(0, 100, 10):
        bot.see(view, [], now)  # as after a refusal
        assert bot.act(now) is None
        pauses.add(time_of_move(bot) - now)
    assert len(pauses) == 10
    assert 0.7 <= min(pauses) <= max(pauses) <= 1.6


@pytest.mark.parametrize("limit", [0.5, 3, 10])
def test_the_longest_turn_fits_in_the_turn_limit(limit):
    game = position("7h", "2c 3d", "4c 5c", turn_limit=limit)
    game.state.stock += ["Kh", "Qs", "Js"]
    bots = {0: seated(game, "normal")}
    pauses = []
    while game.state.turn == 0:
        pauses.append(time_of_move(bots[0]))
        show(game, bots)  # as after a refusal
        step(game, bots)
    assert len(pauses) == 4
    assert sum(pauses) < limit


@pytest.mark.parametrize(
    ("hand", "move"),
    [
        ("8c Kh 2h 2c 2d 5c", Play(["2h", "2d", "2c"])),
        ("8c 8d 3s 4s 5c", Play(["8c"], "s")),
        ("2c", Draw()),
    ],
)
def test_the_yardstick_is_greedy(hand, move):
    assert greedy(position("7h", hand, "4c 6c").view(0), Random(0)) == move


def test_hard_beats_easy():
    tally = Tally()
    for number in range(20):
        play_match(["hard", "easy"], 0, {}, str(number), tally)
    assert wilson_interval(tally.wins, 20)[0] > 0.5


@pytest.mark.parametrize("seed", range(40))
def test_plans_are_legal_and_memory_keeps_count_under_any_mix_of_rules(seed):
    chance = Random(seed)
    rules = {name: value for name, value in HOUSE_RULES.items() if chance.random() < 0.5}
    game = dealt(chance.choice(Vandatta.sizes), seed, **rules)
    state, memory = game.state, Memory(game.view(None))
    cards = sum(map(len, [state.stock, state.pile, *state.hands]))
    assert memory.decks * len(DECK) == cards
    while state.phase == "playing" and state.turns < 100:
        view = game.view(state.turn)
        options = [plan.first for plan in plans(view)]
        assert bool(options) == bool(view.playable())
        assert fitting(view.top, view.suit, view.rules) == set_of(
            card for card in DECK if fits(card, view.top, view.suit, view.rules)
        )
        move = chance.choice(options or [Draw()])
        game.play(state.turn, replace(move, varning=False) if options else move)
        for told in game.take_events():
            memory.note(told.event)
        assert list(map(len, memory.suspects)) == list(map(len, state.hands))
        assert memory.pile == state.pile


def test_paying_for_twos_says_nothing_of_the_suit():
    game = position("7h", "2h 3c", "4h 5c", twos=True)
    odds = odds_after(game, Play(["2h"]), Draw())
    assert odds.holds(1, OF_SUIT["h"]) > 0.8


def test_an_ace_that_cannot_be_covered_may_be_held_by_one_who_draws():
    game = position("7h", "2h 3c", "Ah 5c", cover_ace=True)
    assert odds_after(game, Play(["2h"]), Draw()).holds(1, COPIES["Ah"]) > 2 / 49


def test_the_next_player_follows_the_direction():
    game = position("7h", "2h 3h", "4c", "5c", jacks=True)
    game.state.direction = -1
    view = game.view(0)
    assert Judge(view, Memory(view)).opponents == [2, 1]
