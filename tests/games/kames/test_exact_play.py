"""What each move tells the table, what a refusal names, and what a view offers."""

from random import Random

import msgspec
import pytest

from kortnet.engine.actions import Pass
from kortnet.engine.events import RoundOver, Told
from kortnet.engine.game import RoundResult, Timer
from kortnet.engine.refusals import Refused
from kortnet.games.kames import events as told
from kortnet.games.kames.moves import (
    GESTURES,
    Accept,
    Call,
    Discard,
    Gesticulate,
    Grab,
    Motgames,
    Propose,
    Signal,
)
from kortnet.games.kames.rules import Kames, KamesRules, KamesView, Pact, least_telling
from support.positions import expire, games, refusal

SEVENS, NINES, MIXED, OTHER = "7c 7d 7h 7s", "9c 9d 9h 9s", "Jc Jd Qc Kc", "Jh Qd Kd Ad"


def heard(game):
    return [event for event, _ in game.take_events()]


def test_every_exchange_is_told():
    game = games(MIXED, OTHER, stock="6c 6d 6h 6s 8c 8d 8h 8s")
    game.play(1, Grab("3c"))
    assert game.timers() == [Timer("hold", 5, 1)]
    game.play(1, Discard("Ad"))
    game.play(0, Grab("Ad"))
    expire(game, "hold")
    game.play(2, Pass())
    game.play(2, Pass())
    expire(game, "sweep")
    expire(game, "grip")
    assert heard(game) == [
        told.Took(1, "3c"),
        told.Laid(1, "Ad"),
        told.Took(0, "Ad"),
        told.PutBack(0, "Ad"),
        told.Passed(2),
        told.Swept(4),
        told.Grip(),
    ]


@pytest.mark.parametrize(
    ("move", "code"), [(Grab("9s"), "not_on_table"), (Discard("9s"), "not_in_hand")]
)
def test_a_refusal_names_the_card(move, code):
    game = games(MIXED, OTHER)
    game.play(1, Grab("2c"))
    with pytest.raises(Refused) as raised:
        game.play(int(isinstance(move, Discard)), move)
    assert raised.value.args == (code, {"card": "9s"})


@pytest.mark.parametrize(
    ("move", "call", "named", "points"),
    [
        (Call(), "games", [2], 1),
        (Call(True), "dobbelgames", [2, 0], 2),
        (Motgames(1), "motgames", [1], 1),
    ],
)
def test_a_right_call_is_told_and_opens_the_hands(move, call, named, points):
    game = games(SEVENS, NINES, "6c 6d 6h 6s")
    game.play(1, Call())
    game.play(1, Call())
    assert heard(game) == [told.Called(1, 3, -1, "games")] * 2
    assert game.view(None).open_hands == []
    game.play(0, move)
    hands = game.state.hands
    assert heard(game) == [told.Called(0, named[0], points, call), RoundOver(call, 0)]
    shown = [hands[seat] if seat in named else None for seat in game.seats]
    assert game.state.result == RoundResult(call, shown, [points, -2, points, -2], 0)
    assert (game.view(None).open_hands, game.view(None).grip, game.timers()) == (hands, False, [])
    assert [*game.view(0).legal_moves()] == []


def test_an_empty_stock_gives_nobody_anything():
    game = games(stock="")
    expire(game, "sweep")
    assert game.state.result == RoundResult("empty_stock", [None] * 4, [0] * 4)


def test_the_two_least_telling_cards_are_shown_in_order_of_rank():
    assert least_telling(["2c", "2d", "Ks", "5h"]) == ["5h", "Ks"]
    assert least_telling(["Ks", "2d", "2h", "2s"])[1] == "Ks"


def test_only_the_matchs_very_first_grip_takes_longer():
    game = Kames.begin(6, {}, Random(1))
    pauses = []
    for _ in range(2):
        game.deal()
        pauses.append(game.timers()[0].seconds)
        expire(game, "grip")
        expire(game, "sweep")
        pauses.append(game.timers()[0].seconds)
    assert pauses == [6, 1.5, 1.5, 1.5]


def test_what_a_view_offers():
    game, calls = games(MIXED, OTHER, size=6), [Call(), Call(double=True)]
    game.play(1, Grab("2c"))
    grabs = [Grab("3c"), Grab("4c"), Grab("5c")]
    others = [Signal(), *calls, *map(Motgames, (1, 2, 4, 5))]
    assert [*game.view(0).legal_moves()] == [Pass(), *grabs, *others]
    assert [*game.view(1).legal_moves()][:5] == [*map(Discard, [*OTHER.split(), "2c"])]
    assert [*game.view(None).legal_moves()] == []
    assert (game.view(4).opponents(), game.view(0).prizes()) == ([5, 0, 2, 3], ["3c", "4c", "5c"])
    game.play(2, Pass())
    assert [game.view(seat).safe_move() for seat in range(3)] == [Pass(), Discard("Jh"), None]
    game.resume()
    assert ([*game.view(0).legal_moves()], game.view(0).prizes()) == (others, ())
    assert Signal() not in games(signals="real").view(0).legal_moves()


@pytest.mark.parametrize(("quiet_sweep", "awaited"), [(0, [0, 2, 3]), (8, [])])
def test_the_table_waits_for_a_discard_or_for_passes_that_nothing_hurries(quiet_sweep, awaited):
    game = games(quiet_sweep=quiet_sweep)
    assert game.view(None).awaited() == []
    game.play(1, Pass())
    assert game.view(None).awaited() == awaited
    game.play(2, Grab("2c"))
    assert game.view(None).awaited() == [2]


def test_a_sign_is_agreed_within_the_team_and_others_see_only_whispers():
    game = games(signals="signs", size=6)
    game.play(4, Propose("wink"))
    game.play(4, Propose("wink"))
    assert (
        game.take_events() == [Told(told.Whispered(4)), Told(told.Proposed(4, "wink"), (4, 1))] * 2
    )
    assert [seat for seat in game.seats if Accept() in game.view(seat).legal_moves()] == [1]
    assert game.view(1).safe_move() == Accept()
    offered = {*game.view(1).legal_moves()}
    assert offered >= {*map(Propose, GESTURES), *map(Gesticulate, GESTURES)}
    game.play(1, Propose("wink"))
    assert game.take_events() == [Told(told.Whispered(1)), Told(told.Agreed(1, "wink"), (1, 4))]
    assert game.view(4).pact == Pact("wink", agreed=True)


def test_teams_confer_unseen_until_time_is_up_and_between_rounds():
    game = Kames.begin(4, {"signals": "signs"}, Random(1))
    game.deal()
    assert game.teams_may_confer()
    expire(game, "agree")
    assert (game.view(0).agreeing, game.teams_may_confer()) == (False, False)
    game = games(SEVENS, signals="signs")
    game.play(2, Call())
    game.take_events()
    game.play(0, Propose("ear"))
    assert heard(game) == [told.Proposed(0, "ear")]


def test_a_match_that_is_stopped_leaves_nothing_open():
    game = games(signals="signs")
    game.state.agreeing = True
    game.stop()
    assert (game.view(0).grip, game.view(0).agreeing) == (False, False)


def test_partners_sit_opposite_each_other():
    assert (Kames.teams(6), Kames.teams(5)) == ([(0, 3), (1, 4), (2, 5)], [])


def test_an_impossible_state_or_view_is_not_believed():
    game = games()
    saved = msgspec.to_builtins(game.state)
    with pytest.raises(msgspec.ValidationError, match=r"^the signs do not match the teams$"):
        Kames.restore(saved | {"pacts": [{"sign": "ear"}]}, Random(1))
    three = dict.fromkeys(("scores", "cards", "wrong_calls"), (0, 0, 0))
    with pytest.raises(msgspec.ValidationError, match=r"^the seats do not make teams$"):
        msgspec.convert(game.public() | three, KamesView)
    with pytest.raises(msgspec.ValidationError, match="one entry a seat"):
        msgspec.convert(game.public() | {"open_hands": [[]]}, KamesView)


def test_nobody_passes_before_the_grip():
    game = games()
    game.resume()
    assert refusal(game, 0, Pass()) == "before_grip"


def test_only_a_sign_without_a_cue_can_be_missed():
    choices = [("signs", False), ("signs", True), ("private", False)]
    rules = [KamesRules(signals=signals, cue=cue) for signals, cue in choices]
    assert [one.signs_can_be_missed for one in rules] == [True, False, False]
