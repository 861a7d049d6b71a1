"""A Vändåtta bot at the table: when it moves, and what."""

from collections.abc import Iterator, Sequence
from math import inf
from random import Random

from kortnet.engine.actions import Move
from kortnet.engine.cards import rank_of, suit_of
from kortnet.engine.events import Dealt, Event
from kortnet.engine.seats import Level
from kortnet.games.vandatta.bot.counting import CountingJudge
from kortnet.games.vandatta.bot.judge import Judge
from kortnet.games.vandatta.bot.memory import Memory
from kortnet.games.vandatta.bot.options import plans, plays, suit_after, without
from kortnet.games.vandatta.moves import Draw, Play
from kortnet.games.vandatta.rules import VandattaView

# In seconds: shortest, longest and most usual.
PAUSE = (0.7, 1.6, 1.0)
PAUSE_BETWEEN_DRAWS = (0.35, 0.7, 0.45)
# The longest turn, three draws and a play, fits in this with time to spare.
UNHURRIED_TURN_LIMIT = 7.0
PLANS_A_SLICE = 12

NOTICES_A_SET = 0.5


def hint(view: VandattaView, memory: Memory) -> Move:
    """What `hard` would do on its turn."""
    return next(move for move in _deliberate(CountingJudge, view, memory) if move is not None)


class VandattaBot:
    """A `Bot` for Vändåtta. It draws only when it has to, even under `free_draw`."""

    def __init__(self, level: Level, chance: Random) -> None:
        self._level = level
        self._chance = chance
        self._view: VandattaView | None = None
        self._memory: Memory | None = None
        self._thought: Iterator[Move | None] | None = None
        self._due: float | None = None

    def see(self, view: VandattaView, events: Sequence[Event], now: float) -> None:
        before, self._view = self._view, view
        if self._memory is None or before is None or _is_new_round(before, view, events):
            self._memory = Memory(view)
        else:
            self._memory.update(view, events)

        if view.phase != "playing" or view.turn != view.seat:
            self._thought = self._due = None
        elif view != before or self._due is None:
            self._thought = self._think(view, self._memory)
            self._due = now + self._pause(view)

    def due(self) -> float | None:
        return self._due

    def act(self, now: float) -> Move | None:
        if self._thought is None or self._due is None or now < self._due:
            return None
        move = next(self._thought)
        if move is not None:
            self._thought = self._due = None
        return move

    def _think(self, view: VandattaView, memory: Memory) -> Iterator[Move | None]:
        if not view.playable():
            yield Draw()
        elif self._level == "easy":
            yield easy_play(view, self._chance)
        else:
            judge = CountingJudge if self._level == "hard" else Judge
            yield from _deliberate(judge, view, memory)

    def _pause(self, view: VandattaView) -> float:
        drawing_again = view.drawn and not view.playable()
        pause = self._chance.triangular(*(PAUSE_BETWEEN_DRAWS if drawing_again else PAUSE))
        limit = view.rules.turn_limit
        return pause * min(1, limit / UNHURRIED_TURN_LIMIT) if limit else pause


def _deliberate(skill: type[Judge], view: VandattaView, memory: Memory) -> Iterator[Move | None]:
    """Yield None after each slice of work, and the best move at the end."""
    options = list(plans(view))
    if len(options) < 2:
        yield options[0].first if options else Draw()
        return
    judge, best, best_worth = skill(view, memory), options[0].first, -inf
    for count, plan in enumerate(options, start=1):
        worth = judge.worth(plan)
        if worth > best_worth:
            best, best_worth = plan.first, worth
        if count % PLANS_A_SLICE == 0:
            yield None
    yield best


def _is_new_round(before: VandattaView, view: VandattaView, events: Sequence[Event]) -> bool:
    # The event tells a new match's first round from an old one's.
    return view.round != before.round or any(isinstance(event, Dealt) for event in events)


def easy_play(view: VandattaView, chance: Random) -> Play:
    """Like a beginner: any rank that fits, often a card at a time, ending on a suit it holds."""
    options = list(plays(view.hand, view.top, view.suit, view.rules, view.owed))
    for play in options:
        if len(play.cards) == len(view.hand):
            return play  # a child would see through being allowed to win
    rank = rank_of(chance.choice(sorted(view.playable())))
    lays_all = chance.random() < NOTICES_A_SET

    def appeal(play: Play) -> tuple[int, int]:
        kept_suits = [suit_of(card) for card in without(view.hand, play.cards)]
        count = len(play.cards)
        return count if lays_all else -count, kept_suits.count(suit_after(play))

    return max((play for play in options if rank_of(play.cards[0]) == rank), key=appeal)
