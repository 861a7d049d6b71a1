"""The coach: it fits the situation, never misleads, and takes a learner through the whole game."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kortnet.engine.actions import Ready
from kortnet.games import GAMES
from kortnet.games.kames import lesson as kames_lesson
from kortnet.games.kames.chapters import RIVALS_SIGN
from kortnet.games.kames.moves import Propose
from kortnet.games.vandatta import lesson as vandatta_lesson
from kortnet.text.words import Words
from support.positions import games, vandatta
from support.tabletop import NAMES, Tabletop

SWITCHES = [
    key for key, rule in GAMES["vandatta"].house_rules.items() if type(rule.default) is bool
]
PUNISHMENTS = ("forgot_lappen", "forgot_varning", "put_back")


@pytest.mark.parametrize(
    ("game", "signalled", "words"),
    [
        (games("5h 10s Qh Kc", table="2c 10d 3c 4c"), False, "on the table: 10"),
        (games("Qs Qd Qh Kc"), False, "One more to go: queen"),
        (games("Qs Qd Qh Qc"), False, "Signal to your partner"),
        (games("Qs Qd Qh Kc"), True, "Call games"),
        (games("Qs Qd Qh Qc"), True, "Call dobbelgames"),
        (vandatta("2c", "3c"), False, "draw"),
        (vandatta("2h 2c", "3c", pile="4d 7h"), False, "lay them together"),
        (vandatta("Ah 2c", "3c", pile="4d 7h"), False, "An ace fits"),
        (vandatta("8s 2c", "3c", pile="4d 7h"), False, "An eight goes on anything"),
    ],
)
def test_the_tip_fits_the_situation(game, signalled, words):
    if game.name == "games":
        seen = kames_lesson.Observations()
        seen.signalled = signalled
        assert words in kames_lesson.tip(game.view(0), seen, NAMES, Words()).text
    else:
        assert words in vandatta_lesson.tip(game.view(0), (), Words()).text


def follow_the_coach(presenter):
    """Does what the tip points at, as a tap would. Says whether there was anything."""
    screen = presenter.screen()
    if question := screen.question:
        presenter.choose(question.offers[question.suggested].action)
        return True
    if not (offer := next((one for one in screen.offers if one.id == screen.pointed), None)):
        return False
    if offer.kind == "cards":
        spots = [spot for zone in screen.round.zones for spot in zone.spots]
        offer = next(one.offer for one in spots if one.card in screen.pointed_cards)
    elif offer.asks_whom:
        offer = offer.at_seats[1]
    presenter.choose(offer.action, screen.pointed_cards)
    notice = presenter.screen().feed.notice
    assert not (notice and notice.tone == "warning"), notice
    return True


@settings(max_examples=25)
@given(st.sets(st.sampled_from(SWITCHES)), st.integers(2, 5), st.integers(0, 999))
def test_following_the_coach_in_vandatta_is_never_refused_or_punished(switched, size, seed):
    house_rules = GAMES["vandatta"].house_rules
    rules = {key: not house_rules[key].default for key in switched}
    _top, guests = Tabletop.playing("vandatta", size, rules=rules, seed=seed)
    presenters = [guest.presenter(uncoached={"vandatta"}) for guest in guests]
    for _move in range(80):
        if guests[0].board.phase == "playing":
            assert follow_the_coach(presenters[guests[0].board.turn])
    assert not [event for event in guests[0].events if event.name in PUNISHMENTS]


@pytest.mark.parametrize("rules", [{}, {"signals": "signs"}, {"signals": "signs", "cue": False}])
@pytest.mark.parametrize("seed", range(2))
def test_following_the_coach_in_games_is_never_refused_or_punished(rules, seed):
    top, guests = Tabletop.playing("games", 4, rules=rules, seed=seed, pace=1)
    presenters = [guest.presenter(uncoached={"games"}) for guest in guests]
    for step in range(120):
        top.wait(0.3)
        follow_the_coach(presenters[step % 4])
        if guests[step % 4].board.must_discard:
            follow_the_coach(presenters[step % 4])
    assert guests[0].named("took")
    assert all(event.right for event in guests[0].named("called"))
    assert not [event for event in guests[0].events if event.name in PUNISHMENTS]


def lesson(game, seed):
    spec = GAMES[game]
    size, rules = spec.sizes[0], dict(spec.load_presenter().lesson_rules)
    top = Tabletop(game, size=size, bots=0, seed=seed, pace=1.5, rules=rules)
    top.room.state.lesson = True
    ada = top.join("Ada")
    ada.do(*["bot"] * (size - 1))
    return top, ada, ada.presenter(lesson=True)


def take_the_lesson(top, ada, presenter, seconds_a_step, blunder=lambda: None):
    tips = []
    while ada.board.phase != "match_over":
        assert top.now < 5000, presenter.screen().tip
        blunder()
        top.wait(seconds_a_step)
        tips.append(presenter.screen().tip)
        if not follow_the_coach(presenter) and ada.board.phase == "round_over":
            ada.do(Ready())
    return " ".join(tips)


@pytest.mark.parametrize("seed", range(3))
def test_the_games_lesson_teaches_the_whole_game_in_about_three_minutes(seed):
    top, ada, presenter = lesson("games", seed)
    began, tips = top.now, take_the_lesson(top, ada, presenter, 5)
    calls = [(event.seat, event.text) for event in ada.named("called")]
    assert calls == [
        (2, "games"),
        (0, "games"),
        (0, "dobbelgames"),
        (0, "motgames"),
        (2, "games"),
        (0, "motgames"),
    ]
    assert ada.board.scores == [7, 0, 7, 0]
    assert all(one in tips for one in ("was quicker, and took 7♠", "again and again"))
    assert ada.named("swept")
    assert ada.named("agreed")
    assert 120 < top.now - began < 210


@pytest.mark.parametrize("seed", range(4))
def test_a_clumsy_learner_gets_through_it_too(seed):
    (top, ada, presenter), chance = lesson("games", seed), Random(seed)

    def blunder():
        moves = [move for move in ada.board.legal_moves() if not isinstance(move, Propose)]
        if moves and chance.random() < 0.3:
            ada.ask(chance.choice(moves))

    take_the_lesson(top, ada, presenter, 4, blunder)
    assert ada.board.round == 6


def test_passing_at_once_does_not_keep_the_partners_signal_away():
    top, ada, presenter = lesson("games", 0)
    while ada.board.round < 2:
        top.wait(1)
        if not follow_the_coach(presenter) and ada.board.phase == "round_over":
            ada.do(Ready())
    for _ in range(20):
        top.wait(0.5)
        ada.ask("pass")
    assert presenter.screen().pointed == "games"


def test_the_vandatta_lesson_deals_a_plain_card_a_set_an_ace_and_an_eight():
    top, ada, presenter = lesson("vandatta", 1)
    assert ({"Kh", "9h", "9c", "Ac", "8d"} <= {*ada.board.hand}, ada.board.top) == (True, "4h")
    tips = take_the_lesson(top, ada, presenter, 2)
    assert all(taught in tips for taught in ("suit or rank", "An ace", "An eight"))


@pytest.mark.parametrize("seed", range(3))
def test_the_review_never_blames_what_the_coach_pointed_at(seed):
    top, ada, presenter = lesson("vandatta", seed)
    take_the_lesson(top, ada, presenter, 2)
    assert not [line for line in presenter.viewer.game.review() if "Better was" in line]
    assert "at 100 you are out" in presenter.screen().tip


def test_the_learner_is_not_offered_the_sign_that_the_rivals_use():
    top, ada, presenter = lesson("games", 0)
    while not ada.board.agreeing:
        top.wait(2)
        if not follow_the_coach(presenter) and ada.board.phase == "round_over":
            ada.do(Ready())
    offered = {offer.action for offer in presenter.viewer.game.question().offers}
    assert (len(offered), Propose(RIVALS_SIGN) in offered) == (7, False)
