"""A Vändåtta bot at the table: when it moves, and what."""

from collections.abc import Sequence
from random import Random

from kortnet.bots.vandatta.options import plays
from kortnet.rules.cards import rank_of, suit_of
from kortnet.rules.game import Level
from kortnet.rules.moves import Draw, Move, Play
from kortnet.rules.outcomes import Event
from kortnet.rules.vandatta import VandattaView


def hint(view: VandattaView) -> Move:
    """What `normal` would do with this view on its turn."""

    def worth(play: Play) -> tuple[bool, int, int]:
        suit = play.suit or suit_of(play.cards[-1])
        length = sum(suit_of(card) == suit for card in view.hand)
        return rank_of(play.cards[0]) != "8", len(play.cards), length

    options = plays(view)
    return max(options, key=worth) if options else Draw()


class VandattaBot:
    def __init__(self, level: Level, chance: Random) -> None:
        self._level = level
        self._chance = chance
        self._view: VandattaView | None = None
        self._due: float | None = None

    def see(self, view: VandattaView, events: Sequence[Event], now: float) -> None:
        self._view = view
        if view.phase != "playing" or view.turn != view.seat:
            self._due = None
        elif self._due is None:
            self._due = now + self._chance.uniform(0.7, 1.6)

    def due(self) -> float | None:
        return self._due

    def act(self, now: float) -> Move | None:
        if self._view is None or self._due is None or now < self._due:
            return None
        self._due = None
        return hint(self._view)
