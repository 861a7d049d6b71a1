"""A Games player that collects whichever rank it holds most of."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from kortnet.rules.cards import rank_of
from kortnet.rules.game import Level
from kortnet.rules.games import HAND_SIZE, GamesView, has_games
from kortnet.rules.moves import Accept, Call, Discard, Grab, Move, Pass, Propose, Signal
from kortnet.rules.outcomes import Event


class GamesBot:
    def __init__(self, level: Level, chance: Random) -> None:
        self._chance = chance
        self._move: Move | None = None
        self._due = 0.0
        self._signalled = self._cued = False

    def see(self, view: GamesView, events: Sequence[Event], now: float) -> None:
        for event in events:
            if event.name == "dealt":
                self._signalled = self._cued = False
            self._cued |= event.name == "signal"
        self._move, self._due = self._choose(view), now + self._chance.uniform(0.8, 2)

    def due(self) -> float | None:
        return self._due if self._move else None

    def act(self, now: float) -> Move | None:
        move, self._move = self._move, None
        self._signalled |= isinstance(move, Signal)
        self._cued &= not isinstance(move, Call)
        return move

    def _choose(self, view: GamesView) -> Move | None:
        if pact := view.pact:
            if pact.proposal and pact.proposer != view.seat:
                return Accept()
            if not pact.agreed and not pact.proposal:
                return Propose(pact.sign)
        if view.phase != "playing":
            return None
        held = Counter(map(rank_of, view.hand))
        if len(view.hand) > HAND_SIZE:
            return Discard(min(view.hand, key=lambda card: held[rank_of(card)]))
        if self._cued:
            return Call(has_games(view.hand))
        if has_games(view.hand) and not self._signalled:
            return Signal()
        if not view.grip:
            return None
        for card in view.table:
            if card and held[rank_of(card)] == max(held.values()):
                return Grab(card)
        return None if view.seat in view.passed else Pass()
