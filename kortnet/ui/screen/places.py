"""Where the cards of Games lie on the screen, and which card a key means."""

import math
from dataclasses import dataclass

from kortnet.rules.cards import Card, sorted_by_rank
from kortnet.rules.games import HAND_SIZE
from kortnet.rules.outcomes import Refused

TIME_TO_SEE = 0.18  # seconds; nobody sees a new card and presses a key faster
TIME_TO_STOP = 1.0  # a hand that was already on its way may land this long after the card went


@dataclass
class Place:
    """One of the table's four places."""

    card: Card | None = None
    since: float = -math.inf
    taken: Card | None = None
    taken_at: float = -math.inf

    def show(self, card: Card | None, now: float) -> None:
        if card != self.card:
            if card is None:
                self.taken, self.taken_at = self.card, now
            self.card, self.since = card, now

    def meant(self, now: float) -> Card:
        """The card that a key pressed now was aimed at, even if it is gone."""
        if self.card and now - self.since >= TIME_TO_SEE:
            return self.card
        if self.taken and now - self.taken_at < TIME_TO_STOP:
            return self.taken  # the host then says who won it, and by how much
        raise Refused("just_changed" if self.card else "empty_place")


def in_their_slots(slots: list[Card | None], hand: list[Card]) -> list[Card | None]:
    """A hand in five slots. Cards stay where they are, and a new one takes the first free slot."""
    new = sorted_by_rank(card for card in hand if card not in slots)
    kept = [card if card in hand else None for card in slots or [None] * (HAND_SIZE + 1)]
    return [card or (new.pop(0) if new else None) for card in kept]
