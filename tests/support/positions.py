"""Games with chosen cards."""

from random import Random

import pytest

from kortnet.engine.cards import DECK
from kortnet.engine.refusals import Refused
from kortnet.games.kames.rules import Kames
from kortnet.games.vandatta.rules import Vandatta

VANDATTA_HOUSE_RULES = {
    "free_draw": True,
    "reshuffle": True,
    "plain_finish": True,
    "eight_on_eight": False,
    "last_card": True,
    "turn_limit": 2,
    "hand": 10,
    "stack_specials": False,
    "cover_ace": True,
    "warning": True,
    "twos": True,
    "queens": True,
    "jacks": True,
}


def vandatta(*hands, pile="7h", stock="Kc Kd Ks Qc Qd Qs", **rules):
    """Seat 0 is to play. The pile ends with its top card, and the stock is drawn from its start."""
    game = Vandatta.begin(len(hands), rules, Random(1))
    game.deal()
    state = game.state
    state.hands = [hand.split() for hand in hands]
    state.pile, state.stock = pile.split(), stock.split()[::-1]
    state.suit = state.pile[-1][-1]
    game.take_events()
    return game


def games(*hands, table="2c 3c 4c 5c", stock=None, size=4, **rules):
    """After "grip". Seats without a given hand get cards of four different ranks."""
    game = Kames.begin(size, rules, Random(1))
    game.deal()
    state = game.state
    rest = [card for card in DECK if card not in " ".join([*hands, table]).split()]
    state.hands = [hand.split() for hand in hands]
    state.hands += [[rest.pop() for _ in range(4)] for _ in range(size - len(hands))]
    state.table = table.split()
    state.stock = rest if stock is None else stock.split()
    state.grip, state.agreeing = True, False
    game.take_events()
    return game


def refusal(game, seat, move):
    """The code that a move is refused with, having checked that it changed nothing."""
    game.take_events()
    before = repr(game.state)
    with pytest.raises(Refused) as raised:
        game.play(seat, move)
    assert repr(game.state) == before
    assert not game.take_events()
    return raised.value.code


def expire(game, name):
    game.expire(next(timer for timer in game.timers() if timer.name == name))
