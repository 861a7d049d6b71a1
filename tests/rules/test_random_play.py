"""One harness for every game: random moves, legal or not, at the real table."""

from collections import Counter
from itertools import chain
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kortnet.rules import moves
from kortnet.rules.cards import DECK, SUITS
from kortnet.rules.catalogue import GAMES
from kortnet.rules.house import house_rules
from kortnet.rules.vandatta import VandattaView
from support.tabletop import Tabletop

MAX_STEPS = 10_000


@st.composite
def tables(draw, game):
    rules = {
        key: draw(st.sampled_from(rule.options or (0, 1, rule.default)))
        for key, rule in house_rules(game).items()
    }
    size = draw(st.sampled_from(GAMES[game].sizes))
    return {"game": game, "size": size, "rules": rules, "seed": draw(st.integers(0, 2**32))}


def random_move(guest, chance):
    """Made from the guest's own view alone, and often enough a legal one."""
    board, gesture = guest.board, chance.choice(moves.GESTURES)
    card = chance.choice(board.hand or DECK)
    alike = [held for held in board.hand if held[:-1] == card[:-1]] or [card]
    fitting = board.playable() if isinstance(board, VandattaView) else []
    if fitting and chance.random() < 0.7:  # or `free_draw` would fill the hands for ever
        return moves.Play([chance.choice(fitting)], lappen=chance.random() < 0.9)
    likely = [
        moves.Play(alike[: chance.randint(1, 8)], chance.choice([None, None, *SUITS[:1]])),
        moves.Play([card], lappen=True),
        moves.Draw(),
        moves.Pass(),
        moves.Pass(),
        moves.Discard(card),
    ]
    rare = [
        moves.Grab(chance.choice(getattr(board, "table", DECK)) or card),
        moves.Call(chance.random() < 0.5),
        moves.Motgames(chance.randrange(10)),
        moves.Signal(),
        moves.Gesticulate(gesture),
        moves.Propose(gesture),
        moves.Accept(),
        moves.Ready(),
    ]
    return chance.choice(likely if chance.random() < 0.85 else rare + rare[:1] * 2)


def step(top, guests, chance):
    needed = top.table.match.game.needs()
    if chance.random() < 0.03:
        top.wait(min(10, max(0, top.agenda.next_time() - top.now)))
        return
    guest = guests[chance.choice(needed)] if chance.random() < 0.9 else chance.choice(guests)
    before = msgspec.to_builtins(top.state)
    if guest.ask(random_move(guest, chance)):
        assert msgspec.to_builtins(top.state) == before


def cards_in_play(state):
    laid = getattr(state, "pile", None) or state.table
    return Counter(filter(None, chain(*state.hands, state.stock, laid)))


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=10)
@given(data=st.data())
def test_cards_are_conserved_play_never_sticks_and_diffs_rebuild_each_view(game, data):
    setup = data.draw(tables(game))
    top, guests = Tabletop.playing(**setup)
    watcher, chance = top.join("Watcher", watch=True), Random(setup["seed"])
    unswept = cards_in_play(top.state)
    for _ in range(MAX_STEPS):
        on_table = Counter(getattr(top.state, "table", ()))
        step(top, guests, chance)
        if watcher.named("swept"):
            unswept -= on_table
        watcher.events.clear()
        assert cards_in_play(top.state) == unswept
        if game == "games":
            assert all(len(hand) in (4, 5) for hand in top.state.hands)
        for guest in (chance.choice(guests), watcher):
            assert guest.board == top.table.match.game.view(guest.table.seat)
        if top.state.phase != "playing":
            return
    pytest.fail("the round did not end")


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=10)
@given(data=st.data())
def test_changing_hidden_cards_changes_nobody_elses_messages(game, data):
    """The last seat never moves. In one of two worlds, its hand is swapped into the stock."""
    setup = data.draw(tables(game))
    setup["rules"] |= {"turn_limit": 0} if game == "vandatta" else {"quiet_sweep": 0}
    heard = []
    for swap in (False, True):
        top, guests = Tabletop.playing(**setup)
        state, chance = top.state, Random(setup["seed"])
        if swap:
            state.hands[-1][:4], state.stock[:4] = state.stock[:4], state.hands[-1][:4]
        others = [*guests[:-1], top.join("Watcher", watch=True)]
        for _ in range(150):
            guest = chance.choice(guests[:-1])
            move = random_move(guest, chance)
            lays_hands_open = isinstance(move, moves.Call | moves.Motgames) or (
                isinstance(move, moves.Play) and len(move.cards) == len(guest.board.hand)
            )
            reaches_swapped_stock = game == "vandatta" and guest.board.stock <= 4 + 4 * len(guests)
            if not (lays_hands_open or reaches_swapped_stock):
                guest.ask(move)
        for guest in others:
            guest.do("look")
        heard.append([guest.received for guest in others])
    assert heard[0] == heard[1]
