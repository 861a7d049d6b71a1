"""Whom the next deal waits for, and what a lesson's next round brings."""

from random import Random

import pytest
from msgspec.structs import replace

from kortnet.games.kames.chapters import CHAPTERS
from kortnet.games.kames.moves import GESTURES
from kortnet.games.kames.rules import Kames
from support.party import party, play_a_little


def one_goes_out():
    """Three play a round, and it is the last for one of them."""
    top, guests = party("vandatta", 3, rules={"target": 100}, pace=1)
    guests[0].do("start")
    assert top.state.last_players() == []
    top.state.scores[2], top.state.hands[2] = 99, top.state.hands[2] + ["8c", "8d"]
    top.state.hands[0] = [f"{top.state.pile[-1]}"]
    top.room.refresh()
    assert play_a_little(guests[0])
    assert (top.state.phase, top.table.match.game.contenders()) == ("round_over", [0, 1])
    for guest in guests[:2]:
        guest.do("ready")
    return top, guests


def test_someone_who_has_just_gone_out_gets_to_read_that_round_and_no_later_one():
    top, guests = one_goes_out()
    assert (top.state.round, guests[2].board.last_players()) == (1, [0, 1, 2])
    guests[2].do("ready")
    assert (top.state.round, top.state.last_players()) == (2, [])
    top.state.hands[top.state.turn] = [top.state.pile[-1]]
    top.room.refresh()
    assert any(map(play_a_little, guests[:2]))
    assert (top.state.phase, guests[2].board.last_players()) == ("round_over", [0, 1])
    for guest in guests[:2]:
        guest.do("ready")
    assert top.state.round == 3


def test_nobody_waits_for_someone_who_is_out_and_away():
    top, guests = one_goes_out()
    guests[2].vanish()
    assert (top.state.round, guests[0].table.waiting) == (2, [])


def test_a_round_can_be_looked_back_at_once_it_is_over():
    _, guests = one_goes_out()
    assert guests[0].table.replayable
    guests[2].do("ready")
    assert not guests[0].table.replayable


@pytest.mark.parametrize("size", [4, 6])
def test_a_lesson_stacks_each_round_and_brings_in_signs_once(size):
    game = Kames.begin(size, {}, Random(1))
    game.begin_lesson()
    state, pacts = game.state, None
    for chapter in [*CHAPTERS, CHAPTERS[0]]:
        game.deal()
        assert [*map(len, state.hands)] == [4] * size
        for seat, cards in chapter.hands.items():
            assert set(cards.split()) <= set(state.hands[seat])
        assert chapter.prize in [*state.table, None]
        assert state.agreeing is (chapter.topic == "sign")
        if state.agreeing:
            pacts, state.agreeing = state.pacts.copy(), False
            assert [one.sign in GESTURES for one in pacts] == [True] * (size // 2)
        assert (state.rules.signals, state.pacts) == (
            ("signs", pacts) if pacts else ("private", [])
        )


def test_the_direction_stops_mattering_once_only_two_are_left():
    _, guests = party("vandatta", 3, rules={"jacks": True})
    guests[0].do("start")
    board = guests[0].board
    assert (
        board.direction_matters,
        replace(board, out=[False, False, True]).direction_matters,
    ) == (True, False)
