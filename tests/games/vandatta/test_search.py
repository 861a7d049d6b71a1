"""The search of `hard`, in rounds that have gone on until the pile was turned."""

from collections import Counter
from copy import deepcopy
from itertools import count, islice
from random import Random

import pytest

from kortnet.games.vandatta.bot import search
from kortnet.games.vandatta.bot.counting import chance_of_match
from kortnet.games.vandatta.bot.memory import Memory
from kortnet.games.vandatta.bot.options import plans
from kortnet.games.vandatta.bot.player import PAUSE, VandattaBot, hint
from kortnet.games.vandatta.rules import Vandatta
from scripts.tournament_vandatta import Tally, ask, greedy
from support.positions import VANDATTA_HOUSE_RULES

# A shuffle or a short pause would leave no search, and the tests choose the hand.
HOUSE_RULES = {
    name: value
    for name, value in VANDATTA_HOUSE_RULES.items()
    if name not in ("reshuffle", "turn_limit", "hand")
}


class Position:
    """A round among greedy players, and what seat 0 has been shown of it."""

    def __init__(self, size, seed, rules):
        self.game = Vandatta.begin(size, rules, Random(seed))
        self.game.deal()
        self.game.take_events()
        self.shown = [(self.game.view(0), [])]
        self.memory = Memory(self.view)

    @property
    def view(self):
        return self.shown[-1][0]

    def play_until_a_search(self):
        """False if the round ends first."""
        game = self.game
        while game.state.phase == "playing":
            if game.state.turnovers and self.view.my_turn and len(list(plans(self.view))) > 2:
                return True
            game.play(game.state.turn, greedy(game.view(game.state.turn), game.chance))
            self.shown.append((game.view(0), [told.event for told in game.take_events()]))
            self.memory.update(*self.shown[-1])
        return False

    def bot(self):
        bot = VandattaBot("hard", Random(0))
        for view, events in self.shown:
            bot.see(view, events, now=0)
        return bot


def positions(size, **rules):
    dealt = (Position(size, seed, rules) for seed in count())
    return (position for position in dealt if position.play_until_a_search())


@pytest.fixture
def moves(monkeypatch):
    """Those made in any game from here on."""
    made, play = [], Vandatta.play
    monkeypatch.setattr(Vandatta, "play", lambda *move: (made.append(move), play(*move)))
    return made


@pytest.mark.parametrize("size", [2, 4, 8])
def test_a_possible_deal_has_the_true_stock_and_as_many_cards_in_each_hand(size):
    for position in islice(positions(size, hand=10), 3):
        state = position.game.state
        deals = [search.possible_deal(position.view, position.memory, Random(n)) for n in range(5)]
        for deal in deals:
            assert (deal.stock, deal.pile) == (state.stock, state.pile)
            assert list(map(len, deal.hands)) == list(map(len, state.hands))
            assert sum(map(Counter, deal.hands), Counter()) == sum(
                map(Counter, state.hands), Counter()
            )
        guesses = {tuple(sorted(deal.hands[1])) for deal in deals}
        assert (len(guesses) == 1) == (size == 2), "one opponent holds all that is unseen"


def test_it_finds_better_moves_than_the_judge_alone():
    def chance_after(position, move):
        game = Vandatta(deepcopy(position.game.state), Random(0))
        game.play(0, move)
        while game.state.phase == "playing":
            game.play(game.state.turn, greedy(game.view(game.state.turn), game.chance))
        return chance_of_match(game.state, 0)

    gains = [
        chance_after(one, ask(one.bot(), Tally())) - chance_after(one, hint(one.view, one.memory))
        for one in islice(positions(2, hand=10), 40)
    ]
    assert sum(gains) > 0.5


@pytest.mark.parametrize("seed", range(6))
def test_playouts_are_legal_under_any_mix_of_rules(seed, moves):
    chance = Random(seed)
    rules = {name: value for name, value in HOUSE_RULES.items() if chance.random() < 0.6}
    position = next(positions(2 + seed, hand=10, target=seed * 50, **rules))
    moves.clear()
    position.game.play(0, ask(position.bot(), Tally()))
    assert len(moves) > search.MOVES_A_SEARCH


def test_it_thinks_in_slices_and_less_when_the_host_is_busy(moves):
    position = next(positions(4))

    def slices(lateness):
        bot, sizes, move = position.bot(), [], None
        while move is None:
            moves.clear()
            move = bot.act(now := bot.due() + lateness)
            sizes.append(len(moves))
        assert PAUSE[0] <= now <= PAUSE[1] + lateness
        return sizes

    idle, busy = slices(0), slices(0.02)
    assert max(idle) == search.MOVES_A_SLICE
    assert 0 < sum(busy) < sum(idle) / 3


def test_there_is_no_search_without_the_order_of_the_stock():
    shuffled = next(one for one in positions(4, reshuffle=True) if one.view.stock)
    turned = next(one for one in positions(4) if one.view.stock)
    assert search.is_worth_searching(turned.view, turned.memory)
    assert not search.is_worth_searching(turned.view, Memory(turned.view)), "newly seated"
    assert not search.is_worth_searching(shuffled.view, shuffled.memory)
