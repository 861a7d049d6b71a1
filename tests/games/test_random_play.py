"""One harness for every game in the registry: random moves, legal or not, at the real table."""

from collections import Counter
from contextlib import suppress
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import asdict

from kortnet.engine.actions import Pass, Ready
from kortnet.engine.cards import DECK
from kortnet.engine.events import BetweenSeats
from kortnet.engine.refusals import Refused
from kortnet.games import GAMES
from support.tabletop import Tabletop

MAX_STEPS = 5000
pytestmark = [
    pytest.mark.usefixtures("third_game"),
    pytest.mark.parametrize("game", [*GAMES, "highest"]),
]


@st.composite
def tables(draw, game):
    rules = {
        key: draw(st.sampled_from(rule.options or (rule.least, rule.least + 1, rule.default)))
        for key, rule in GAMES[game].house_rules.items()
    }
    size = draw(st.sampled_from(GAMES[game].sizes))
    return {"game": game, "size": size, "rules": rules, "seed": draw(st.integers(0, 2**32))}


def likely_move(board, chance, daring=0.3):
    """Mostly the safe one, or a round might never end."""
    legal = list(board.legal_moves())
    safe = board.safe_move()
    assert safe is None or safe in legal
    return chance.choice(legal) if legal and chance.random() < daring else safe or Ready()


def cards_in(value):
    if isinstance(value, list):
        for part in value:
            yield from cards_in(part)
    elif value in DECK:
        yield value


def cards_in_play(state):
    """A card that is only noted somewhere, as in a result, is in a struct and is not counted."""
    return Counter(cards_in([one for one in asdict(state).values() if isinstance(one, list)]))


def accepts(game, seat, move):
    """Tried on a copy, and without the table's clocks."""
    copy = game.restore(before := msgspec.to_builtins(game.state), Random(0))
    try:
        copy.play(seat, move)
    except Refused:
        assert msgspec.to_builtins(copy.state) == before
        assert not copy.take_events()
        return False
    return True


@settings(max_examples=10)
@given(data=st.data())
def test_the_legal_moves_are_those_that_the_rules_accept(game, data):
    setup = data.draw(tables(game))
    top, guests = Tabletop.playing(**setup)
    chance, seen = Random(setup["seed"]), [Pass()]
    for _ in range(60):
        played = top.table.match.game
        if played.state.phase != "playing":
            break
        guest = guests[chance.choice(played.needs())]
        legal = list(guest.board.legal_moves())
        seen += legal
        for move in chance.sample(legal, min(3, len(legal))):
            assert accepts(played, guest.table.seat, move)
        other = chance.choice(guests)
        kinds = {type(move) for move in other.board.legal_moves()}
        if type(move := chance.choice(seen)) not in kinds:
            assert not accepts(played, other.table.seat, move)
        guest.ask(likely_move(guest.board, chance))


@settings(max_examples=10)
@given(data=st.data())
def test_cards_are_conserved_play_never_sticks_and_diffs_rebuild_each_view(game, data):
    setup = data.draw(tables(game))
    top, guests = Tabletop.playing(**setup)
    watcher, chance = top.join("Watcher", watch=True), Random(setup["seed"])
    played, unswept, seen = top.table.match.game, cards_in_play(top.state), []
    for step in range(MAX_STEPS):
        lying, before = Counter(played.open_cards()), msgspec.to_builtins(top.state)
        guest = guests[chance.choice(played.needs())]
        seen.append(likely_move(guest.board, chance, daring=50 / (100 + step)))
        if chance.random() < 0.03:
            top.wait(min(10, max(0, top.timeline.next_time() - top.now)))
        elif chance.random() < 0.1:
            if chance.choice(guests).ask(chance.choice(seen[-20:])):
                assert msgspec.to_builtins(top.state) == before
        else:
            guest.ask(seen[-1])
        if any(event.name == "swept" for event in watcher.events):
            unswept -= lying
        watcher.events.clear()
        assert cards_in_play(top.state) == unswept
        for guest in (chance.choice(guests), watcher):
            assert guest.board == played.view(guest.table.seat)
        if top.state.phase != "playing":
            return
    pytest.fail("the round did not end")


@settings(max_examples=10)
@given(data=st.data())
def test_changing_hidden_cards_changes_nobody_elses_messages(game, data):
    """The last seat never moves. In one of two worlds, its hand is swapped into the stock."""
    setup = data.draw(tables(game))
    heard = []
    for swap in (False, True):
        top, guests = Tabletop.playing(**setup)
        state, chance = top.state, Random(setup["seed"])
        if swap:
            state.hands[-1][:3], state.stock[:3] = state.stock[:3], state.hands[-1][:3]
        others = [*guests[:-1], top.join("Watcher", watch=True)]
        for _ in range(150):
            guest = chance.choice(guests[:-1])
            move = likely_move(guest.board, chance)
            if not opens_hidden_cards(top.table.match.game, guest.table.seat, move):
                guest.ask(move)
        for guest in others:
            guest.do("look")
        heard.append([guest.received for guest in others])
    assert heard[0] == heard[1]


def opens_hidden_cards(game, seat, move):
    """By ending the round, by challenging another seat, or by reaching the end of the stock."""
    copy = game.restore(msgspec.to_builtins(game.state), Random(0))
    with suppress(Refused):
        copy.play(seat, move)
    challenges = any(isinstance(event, BetweenSeats) for event, _ in copy.take_events())
    return copy.state.phase != "playing" or challenges or len(copy.state.stock) < 3
