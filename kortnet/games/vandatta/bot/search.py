"""The search of `hard`: deal the hidden cards as they may lie, and play the round out.

It works from a view and a memory, like the judge, and plays by the game's own rules.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from kortnet.engine.actions import Move
from kortnet.engine.cards import DECK, SUITS, Card, rank_of, suit_of
from kortnet.games.vandatta.bot.cardsets import COPIES, POINTS
from kortnet.games.vandatta.bot.counting import (
    AGAINST_HABIT,
    HORIZON,
    chance_of_match,
    room_of,
    weight_of,
)
from kortnet.games.vandatta.bot.judge import CHANCE_A_UNIT, Judged
from kortnet.games.vandatta.bot.memory import Memory, Suspects
from kortnet.games.vandatta.bot.options import Plan, plays, without
from kortnet.games.vandatta.moves import Draw, Play
from kortnet.games.vandatta.rules import (
    Vandatta,
    VandattaState,
    VandattaView,
    announced,
    playable,
    why_forbidden,
)

CANDIDATES = 5
HOPELESS = 50  # in the judge's units, below its best
JUDGE_COUNTS_AS = 12  # deals
MOVES_A_SEARCH = 2500  # after which no more deals are begun
MOVES_A_SLICE = 30
MOVES_A_PLAYOUT = 200  # a longer round is scored as it stands
# How often another player lays some other rank than the dearest, since not everyone is greedy.
OFF_HABIT = 0.3


def is_worth_searching(view: VandattaView, memory: Memory) -> bool:
    """While the stock is unknown, its luck drowns what a few playouts can show."""
    if not memory.knows_stock():
        return False
    hidden = view.stock + sum(view.cards) - len(view.hand)
    return len(memory.pile) == view.pile and len(_unseen(view, memory)) == hidden


def search(
    view: VandattaView, memory: Memory, judged: Sequence[Judged], chance: Random
) -> Iterator[Play]:
    """Yields the best play so far after each slice of work. `judged` has the best plan first."""
    candidates = [one for one in judged[:CANDIDATES] if judged[0].worth - one.worth < HOPELESS]
    totals = [one.worth * CHANCE_A_UNIT * JUDGE_COUNTS_AS for one in candidates]
    best, moves = judged[0].plan.first, 0
    while len(candidates) > 1 and moves < MOVES_A_SEARCH:
        deal, luck = possible_deal(view, memory, chance), chance.random()
        yield best
        for at, (_, plan) in enumerate(candidates):
            game = Vandatta(copy_of(deal), Random(luck))
            for _ in _play_out(game, plan):
                moves += 1
                if moves % MOVES_A_SLICE == 0:
                    yield best
            totals[at] += _outcome(game.state, view.turn)
        best = candidates[totals.index(max(totals))].plan.first
    yield best


def possible_deal(view: VandattaView, memory: Memory, chance: Random) -> VandattaState:
    """One that agrees with the memory. Any target is moved to the judge's horizon."""
    unseen = _unseen(view, memory)
    chance.shuffle(unseen)
    hands: list[list[Card]] = [[] for _ in view.cards]
    hands[view.turn] = sorted(view.hand)
    stock = [_pick(unseen, suspects, chance) for suspects in memory.stock]
    others = [seat for seat in view.contenders() if seat != view.turn]
    hidden = [(suspects, seat) for seat in others for suspects in memory.suspects[seat]]
    # The best known first, so that the others do not take what they need.
    for suspects, seat in sorted(hidden, key=lambda one: one[0][0].bit_count()):
        hands[seat].append(_pick(unseen, suspects, chance))
    return VandattaState(
        rules=replace(view.rules, target=HORIZON),
        phase="playing",
        round=view.round,
        hands=hands,
        stock=stock,
        scores=[HORIZON - room_of(seat, view) * (not out) for seat, out in enumerate(view.out)],
        out=view.out,
        dealer=view.turn,
        pile=memory.pile,
        suit=view.suit,
        turn=view.turn,
        drawn=view.drawn,
        direction=view.direction,
        owed=view.owed,
    )


def copy_of(state: VandattaState) -> VandattaState:
    """For playing on to the end of the round."""
    return replace(
        state,
        hands=[hand.copy() for hand in state.hands],
        stock=state.stock.copy(),
        pile=state.pile.copy(),
        scores=state.scores.copy(),
        out=state.out.copy(),
    )


def _unseen(view: VandattaView, memory: Memory) -> list[Card]:
    left = Counter(DECK * memory.decks) - Counter([*memory.pile, *view.hand])
    return list(left.elements())


def _pick(unseen: list[Card], suspects: Suspects, chance: Random) -> Card:
    """Takes it out of the shuffled `unseen`. Any card will do when no suspect is left."""
    possible, likely = suspects
    off_habit = AGAINST_HABIT * possible.bit_count() / weight_of(possible, likely)
    for wanted in (possible,) if chance.random() < off_habit else (likely, possible):
        for at, card in enumerate(unseen):
            if COPIES[card] & wanted:
                return unseen.pop(at)
    return unseen.pop()


def _play_out(game: Vandatta, plan: Plan) -> Iterator[None]:
    """Yields after each move."""
    state, own_seat = game.state, game.state.turn
    planned = [plan.first] if plan.last is plan.first else [plan.last, plan.first]
    for _ in range(MOVES_A_PLAYOUT):
        off_habit = 0 if state.turn == own_seat else OFF_HABIT
        game.play(state.turn, planned.pop() if planned else _usual_move(game, off_habit))
        yield
        if state.phase != "playing":
            return


def _outcome(state: VandattaState, seat: int) -> float:
    if state.phase == "playing":
        for other, hand in enumerate(state.hands):
            state.scores[other] += sum(POINTS[card] for card in hand)
    return chance_of_match(state, seat)


def _usual_move(game: Vandatta, off_habit: float) -> Move:
    """Save eights, lay the whole of the dearest rank, and end on the longest suit."""
    state = game.state
    hand, top, rules = state.hands[state.turn], state.pile[-1], state.rules
    openers = playable(hand, top, state.suit, rules, state.owed)
    if not openers:
        return Draw()
    ranks = list(map(rank_of, hand))
    tame = [card for card in openers if rank_of(card) != "8"]
    if len(tame) < 2:
        first = (tame or openers)[0]
    elif game.chance.random() < off_habit:
        first = game.chance.choice(tame)
    else:
        first = max(tame, key=lambda card: POINTS[card] * ranks.count(rank_of(card)))
    cards, named = [card for card in hand if rank_of(card) == rank_of(first)], None
    if len(cards) > 1 or not tame:
        suits = [suit_of(card) for card in hand if rank_of(card) not in ("8", rank_of(first))]
        if tame:
            cards.sort(key=lambda card: suits.count(suit_of(card)))
            opener = next(card for card in cards if card in openers)
            cards = [opener, *without(cards, [opener])]
        else:
            cards, named = [first] if suits else cards, max(SUITS, key=suits.count)
    if why_forbidden(cards, hand, rules):
        return next(plays(hand, top, state.suit, rules, state.owed))
    return announced(cards, named, len(hand), rules)
