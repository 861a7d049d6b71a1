"""A Vändåtta bot at the table: when it moves, and what."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from kortnet.engine.actions import Move
from kortnet.engine.cards import rank_of, suit_of
from kortnet.engine.events import Dealt, Event
from kortnet.engine.seats import Level
from kortnet.games.vandatta.bot.counting import CountingJudge
from kortnet.games.vandatta.bot.judge import Judge, Judged
from kortnet.games.vandatta.bot.memory import Memory
from kortnet.games.vandatta.bot.options import plans, plays, suit_after, without
from kortnet.games.vandatta.bot.search import is_worth_searching, search
from kortnet.games.vandatta.moves import Draw, Play
from kortnet.games.vandatta.rules import VandattaView

# In seconds: shortest, longest and most usual.
PAUSE = (0.7, 1.6, 1.0)
PAUSE_BETWEEN_DRAWS = (0.35, 0.7, 0.45)
# The longest turn, three draws and a play, fits in this with time to spare.
UNHURRIED_TURN_LIMIT = 7.0
PLANS_A_SLICE = 12
REST = 0.006  # seconds from one slice of thought to the next
REST_FOR_LATENESS = 2

NOTICES_A_SET = 0.5


def hint(view: VandattaView, memory: Memory) -> Move:
    """The best move to the judge of `hard`, which is the coach's too."""
    return best_move(CountingJudge(view, memory))


def best_move(judge: Judge) -> Move:
    best = max(plans(judge.view), key=judge.worth, default=None)
    return best.first if best else Draw()


class VandattaBot:
    """A `Bot` for Vändåtta. It draws only when it has to, even under `free_draw`.

    It thinks during its pause, and then makes the best move that it has found.
    """

    def __init__(self, level: Level, chance: Random) -> None:
        self._level = level
        self._chance = chance
        self._view: VandattaView | None = None
        self._memory: Memory | None = None
        self._thought: Iterator[Move | None] = iter(())
        self._best: Move | None = None
        self._due: float | None = None
        self._pause_ends = 0.0

    def see(self, view: VandattaView, events: Sequence[Event], now: float) -> None:
        before, self._view = self._view, view
        if self._memory is None or before is None or _is_new_round(before, view, events):
            self._memory = Memory(view)
        else:
            self._memory.update(view, events)

        if view.phase != "playing" or view.turn != view.seat:
            self._due = None
        elif view != before or self._due is None:
            self._thought, self._best = self._think(view, self._memory), None
            self._due, self._pause_ends = now, now + self._pause(view)

    def due(self) -> float | None:
        return self._due

    def act(self, now: float) -> Move | None:
        if self._due is None or now < self._due:
            return None
        if self._best and now >= self._pause_ends:
            self._due = None
            return self._best
        try:
            self._best = next(self._thought)
        except StopIteration:
            self._due = self._pause_ends
        else:
            # To be woken late is a sign that the host is busy.
            rest = REST + REST_FOR_LATENESS * (now - self._due)
            self._due = max(now, min(now + rest, self._pause_ends))
        return None

    def _think(self, view: VandattaView, memory: Memory) -> Iterator[Move | None]:
        """Yields the best move so far, if any, after each slice of work."""
        if not view.playable():
            yield Draw()
        elif self._level == "easy":
            yield easy_play(view, self._chance)
        elif len(some := list(islice(plans(view), 2))) == 1:
            yield some[0].first
        else:
            yield from self._compare(view, memory)

    def _compare(self, view: VandattaView, memory: Memory) -> Iterator[Move | None]:
        judge, judged = (CountingJudge if self._level == "hard" else Judge)(view, memory), []
        for plan in plans(view):  # a huge hand has too many even to list in one slice
            judged.append(Judged(judge.worth(plan), plan))
            if len(judged) % PLANS_A_SLICE == 0:
                yield None
        judged.sort(key=lambda one: -one.worth)
        best = judged[0].plan
        yield best.first
        if self._level == "hard" and best.kept and is_worth_searching(view, memory):
            yield from search(view, memory, judged, self._chance)

    def _pause(self, view: VandattaView) -> float:
        drawing_again = view.drawn and not view.playable()
        pause = self._chance.triangular(*(PAUSE_BETWEEN_DRAWS if drawing_again else PAUSE))
        limit = view.rules.turn_limit
        return pause * min(1, limit / UNHURRIED_TURN_LIMIT) if limit else pause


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
