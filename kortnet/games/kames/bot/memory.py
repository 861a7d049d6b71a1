"""What a bot has noticed of the cards in one round. It misses things, as people do."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from kortnet.engine.cards import Card, rank_of
from kortnet.engine.events import Event
from kortnet.games.kames.bot.temperament import Temperament
from kortnet.games.kames.events import Laid, PutBack, Swept, Took
from kortnet.games.kames.rules import KamesView, partner_of


class Sighting(NamedTuple):
    seat: int
    rank: str
    sweeps: int  # how many there had been when the card was taken


class Memory:
    def __init__(self, seat: int, size: int, temperament: Temperament, chance: Random) -> None:
        self.seat, self.partner = seat, partner_of(seat, size)
        self.opponents = [other for other in range(size) if other not in (seat, self.partner)]
        self.sweeps = 0
        self.lost_ranks: set[str] = set()  # a card of each is swept away
        self.taken: dict[Card, Sighting] = {}  # and not laid down since; the latest is last
        self._temperament, self._chance = temperament, chance
        self._table: list[Card] = []

    def see(self, view: KamesView, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case Took(seat, card):
                    attention = self._temperament.attention if seat in self.opponents else 1
                    if self._notices(card, view, attention):
                        self.taken[card] = Sighting(seat, rank_of(card), self.sweeps)
                case Laid(card=card) | PutBack(card=card):
                    self.taken.pop(card, None)
                case Swept():
                    self.sweeps += 1
                    for card in self._table:
                        if self._notices(card, view, self._temperament.recall):
                            self.lost_ranks.add(rank_of(card))
        self._table = [card for card in view.table if card]

    def taken_by(self, seat: int) -> list[Sighting]:
        return [seen for seen in self.taken.values() if seen.seat == seat]

    def partners_rank(self) -> str | None:
        """What the partner seems to collect, unless the bot has taken that rank since."""
        latest_first = Counter(seen.rank for seen in reversed(self.taken_by(self.partner)))
        if not latest_first:
            return None
        [(rank, _)] = latest_first.most_common(1)
        takers = [
            seen.seat
            for seen in self.taken.values()
            if seen.rank == rank and seen.seat not in self.opponents
        ]
        return rank if takers[-1] == self.partner else None

    def signs_of_games(self, seat: int, view: KamesView, *, hasty: bool = False) -> list[Sighting]:
        """The cards seen going to `seat`, or none if anything known rules out four alike.

        If `hasty`, it does not think back to what was swept away, and so falls for a bluff.
        """
        taken = self.taken_by(seat)
        if not taken or any(seen.rank != taken[0].rank for seen in taken):
            return []
        elsewhere = {
            *(() if hasty else self.lost_ranks),
            *map(rank_of, view.hand + self._table),
            *(seen.rank for seen in self.taken.values() if seen.seat != seat),
        }
        return [] if taken[0].rank in elsewhere else taken

    def _notices(self, card: Card, view: KamesView, likelihood: float) -> bool:
        """Nobody overlooks a rank that they hold themselves."""
        return rank_of(card) in map(rank_of, view.hand) or self._chance.random() < likelihood
