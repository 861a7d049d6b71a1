"""What each move tells the table, what a refusal names, and what a view offers."""

from random import Random

import msgspec
import pytest

from kortnet.engine.actions import Pass
from kortnet.engine.cards import SUITS
from kortnet.engine.events import MatchOver, RoundOver
from kortnet.engine.game import RoundResult, Timer
from kortnet.engine.refusals import Refused
from kortnet.games.kames.moves import Call
from kortnet.games.vandatta import events as told
from kortnet.games.vandatta.moves import Draw, Play
from kortnet.games.vandatta.rules import Vandatta, VandattaView, decks_for
from support.positions import expire, refusal, vandatta


def heard(game, *moves):
    for move in moves:
        game.play(game.state.turn, Play(move.split()) if isinstance(move, str) else move)
    return [event for event, _ in game.take_events()]


@pytest.mark.parametrize("rule", [None, "twos", "queens", "jacks"])
@pytest.mark.parametrize("rank", ["2", "Q", "J"])
def test_each_rule_gives_only_its_own_rank_a_power(rule, rank):
    game = vandatta(f"{rank}h 3d", "4s", "5s", "6s", **{rule: True} if rule else {})
    powers = {
        ("twos", "2"): ([], 1, 1, 2),
        ("queens", "Q"): ([told.QueenSkip(1)], 2, 1, 0),
        ("jacks", "J"): ([told.Reversed(0)], 3, -1, 0),
    }
    after = heard(game, f"{rank}h")[1:], game.state.turn, game.state.direction, game.state.owed
    assert after == powers.get((rule, rank), ([], 1, 1, 0))
    assert game.view(None).follower == {1: 2, 2: 3, 3: 2}[game.state.turn]


def test_a_second_jack_turns_the_direction_back():
    game = vandatta("Jh 3d", "4s", "Jc 5s", jacks=True)
    heard(game, "Jh", "Jc")
    assert (game.state.turn, game.state.direction) == (0, 1)


@pytest.mark.parametrize(
    ("seat", "move", "code", "details"),
    [
        (1, Draw(), "not_your_turn", {"seat": 0}),
        (0, Call(), "other_game", {}),
        (0, Play(["9h"]), "not_in_hand", {"card": "9h"}),
        (0, Play(["7c", "7c"]), "only_one_copy", {"card": "7c"}),
        (0, Play(["3d"]), "does_not_fit", {"card": "3d", "top": "7h", "suit": "h"}),
        (0, Draw(), "must_play", {"card": "7c"}),
    ],
)
def test_a_refusal_names_what_it_is_about(seat, move, code, details):
    with pytest.raises(Refused) as raised:
        vandatta("3d 7c 2h", "4s", pile="5c 6c 7h").play(seat, move)
    assert raised.value.args == (code, details)


def test_a_debt_is_named_and_paid_as_far_as_the_cards_go():
    game = vandatta("2h 2c 3d", "4c", twos=True, stock="Kd")
    heard(game, "2h 2c")
    with pytest.raises(Refused) as raised:
        heard(game, "4c")
    assert raised.value.args == ("twos_owed", {"count": 4})
    assert heard(game, Draw())[:2] == [told.PileTurned(), told.TwosDraw(1, 3)]
    assert game.state.hands[1] == ["4c", "Kd", "7h", "2h"]


def test_draws_are_counted_aloud_and_run_out():
    draws = [told.Drew(0, count) for count in (1, 2, 3)]
    assert heard(vandatta("3d", "4s"), *[Draw()] * 3) == [*draws, told.TurnPassed(0)]
    assert heard(vandatta("3d", "4h", stock="Kc"), Draw()) == [draws[0], told.TurnPassed(0)]
    game = vandatta("3h", "4s", free_draw=True)
    assert heard(game, *[Draw()] * 3) == draws
    assert refusal(game, 0, Draw()) == "no_more_draws"
    assert [*game.view(0).legal_moves()] == [Play(["3h"]), Pass()]
    assert refusal(vandatta("3h", "4s", free_draw=True, stock=""), 0, Draw()) == "nothing_to_draw"


@pytest.mark.parametrize(
    ("pile", "stock", "may"), [("7h", "", False), ("7h", "Kc", True), ("6h 7h", "", True)]
)
def test_a_draw_is_offered_while_there_is_a_card_to_draw(pile, stock, may):
    game = vandatta("3d", "4s", pile=pile, stock=stock)
    assert [game.view(seat).may_draw for seat in (0, 1)] == [may, False]


@pytest.mark.parametrize(
    ("said", "event"), [(True, told.Lappen(0)), (False, told.ForgotLappen(0, 3))]
)
def test_lappen_is_heard_or_missed(said, event):
    game = vandatta("7c 3d", "4s", last_card=True)
    assert heard(game, Play(["7c"], lappen=said)) == [told.Played(0, ["7c"], "c"), event]


def test_aces_tell_what_each_opponent_drew():
    game = vandatta("Ah Ac 3c", "4s", "5s", stock="Kd")
    assert heard(game, "Ah Ac")[1:] == [told.PileTurned(), told.AceDraw(1, 2), told.AceDraw(2, 1)]


def test_the_legal_plays_differ_in_their_first_or_last_card():
    def plays(hand):
        moves = vandatta(hand, "4s").view(0).legal_moves()
        return [" ".join(move.cards) for move in moves]

    assert plays("3h 3c 3d") == ["3h", "3h 3c", "3h 3d", "3h 3d 3c", "3h 3c 3d"]
    assert plays("3h 3c 3c") == ["3h", "3h 3c", "3h 3c 3c"]
    assert [*vandatta("8c 3d", "4s", last_card=True).view(0).legal_moves()] == [
        Play(["8c"], suit, lappen=True) for suit in SUITS
    ]


@pytest.mark.parametrize(
    ("hand", "card", "suit"),
    [
        ("3h Kh 8c", "Kh", "h"),
        ("8c 8s 3d 4d 5c", "8c", "d"),
        ("8c 8s", "8c", "c"),
        ("7c 2d", "7c", "c"),
    ],
)
def test_a_turn_that_runs_out_sheds_the_dearest_card_and_keeps_eights(hand, card, suit):
    game = vandatta(hand, "4s", turn_limit=5)
    assert game.timers() == [Timer("turn", 5, serial=1)]
    expire(game, "turn")
    assert heard(game) == [told.TimedOut(0), told.Played(0, [card], suit)]
    assert game.timers() == [Timer("turn", 5, serial=2)]


def test_the_result_shows_the_hands_of_those_who_were_in():
    game = vandatta("7c", "Ks 2d", "", "8d")
    game.state.out[2], game.state.scores = True, [1, 85, 100, 74]
    assert refusal(game, 2, Draw()) == "you_are_out"
    assert heard(game, "7c")[1:] == [RoundOver("went_out", 0), told.Out(1, 100)]
    hands = [[], ["Ks", "2d"], None, ["8d"]]
    assert game.state.result == RoundResult("went_out", hands, [0, 15, 0, 25], 0)
    assert game.view(None).contenders() == [0, 3]
    assert game.places() == [1, 3, 4, 2]


def test_a_blocked_round_skips_everyone_once():
    game = vandatta("3d", "4s", "5s", stock="Kc", target=1)
    assert heard(game, Draw())[2:] == [
        *map(told.Skipped, (1, 2, 0)),
        RoundOver("blocked"),
        told.Out(0, 15),
        MatchOver(),
    ]


def test_a_handicap_leaves_at_least_one_card():
    most = [Vandatta.most_handicap(rules) for rules in ({}, {"hand": 3}, {"hand": "x"})]
    assert most == [6, 2, 0]
    game = Vandatta.begin(3, {}, Random(1))
    assert not game.has_handicaps()
    game.give_handicap(0, 2)
    game.give_handicap(2, 9)
    game.deal()
    assert (game.has_handicaps(), game.state.handicaps) == (True, [2, 0, 6])
    assert game.view(None).cards == [5, 7, 1]


@pytest.mark.parametrize("seat", range(5))
def test_any_seat_can_open(seat):
    game = Vandatta.begin(5, {}, Random(1))
    game.open_with(seat)
    game.deal()
    assert (game.needs(), game.view(None).awaited()) == ((seat,), (seat,))
    assert (game.state.turnovers, game.state.suit) == (0, game.open_cards()[0][-1])


def test_a_second_deck_keeps_ten_cards_in_the_stock():
    assert [decks_for(players) for players in (4, 5)] == [1, 2]


IN_PLAY = "^a round in play needs two players with cards, and one of them to move$"


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"pile": []}, "^the pile has no top card$"),
        ({"handicaps": [1]}, "one entry a seat"),
        ({"out": [False]}, "one entry a seat"),
        ({"dealer": 3}, "not at the table"),
        ({"out": [True, False, False]}, IN_PLAY),
        ({"out": [False, True, True]}, IN_PLAY),
        ({"hands": [["2c"], [], ["3c"]]}, IN_PLAY),
    ],
)
def test_an_impossible_state_is_not_restored(change, fault):
    saved = msgspec.to_builtins(vandatta("2c", "3c", "4c").state)
    with pytest.raises(msgspec.ValidationError, match=fault):
        Vandatta.restore(saved | change, Random(1))


def test_a_view_may_hold_two_decks_in_a_hand_and_no_more():
    seen = vandatta("2c", "3c").public()
    assert msgspec.convert(seen | {"cards": [1, 104]}, VandattaView).cards == [1, 104]
    with pytest.raises(msgspec.ValidationError, match=IN_PLAY):
        msgspec.convert(seen | {"cards": [1, 105]}, VandattaView)


def test_one_draw_is_enough_to_pass():
    game = vandatta("3h", "4s", free_draw=True)
    assert not game.view(0).may_pass
    heard(game, Draw())
    assert game.view(0).may_pass


def test_one_card_under_the_top_is_enough_to_draw_and_only_the_top_is_open():
    game = vandatta("3d", "4s", pile="6h 7h", stock="")
    assert game.open_cards() == ["7h"]
    assert heard(game, Draw()) == [told.PileTurned(), told.Drew(0, 1)]


def test_a_turn_that_runs_out_pays_its_debt_although_a_card_would_fit():
    game = vandatta("2h 3d", "4h", twos=True, turn_limit=5)
    heard(game, "2h")
    expire(game, "turn")
    assert heard(game) == [told.TimedOut(1), told.TwosDraw(1, 2)]
