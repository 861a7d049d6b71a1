"""A hand that cards are picked from: a fan, with a cursor and the cards picked so far."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import partial

from kortnet.engine.cards import Card
from kortnet.engine.screen import Spot, Zone
from kortnet.frontends.terminal.canvas import Box, Canvas
from kortnet.frontends.terminal.deck import Deck
from kortnet.frontends.terminal.layout import TablePlan
from kortnet.frontends.terminal.theme import FACES

_SLIVER_WIDTH, _SLIVER_HEIGHT = 3, 3


class PickedHand:
    def __init__(self) -> None:
        self.spots: list[Spot] = []
        self.picked: list[int] = []  # places in the hand, in the order they were picked
        self._cursor = 0
        self._pointed: Sequence[Card] = ()  # by the coach

    def cards(self) -> list[Card]:
        """Those picked or, if none are, the one at the cursor."""
        spots = [self.spots[place] for place in self.picked or [self._cursor] if self.spots]
        return [spot.card for spot in spots if spot.card]

    def follow(self, zone: Zone) -> None:
        """Keep the cursor and the choice on the same cards as the hand changes."""
        if zone.spots == self.spots:
            return
        before, now = [spot.card for spot in self.spots], [spot.card for spot in zone.spots]
        picked, self.spots = self.cards() if self.picked else [], zone.spots
        if now != before:
            pointed = before[self._cursor] if before else None
            self._cursor = now.index(pointed) if pointed in now else min(self._cursor, len(now) - 1)
            self._mark(picked if Counter(picked) <= Counter(now) else [])
        if self.spots[zone.start_at].fits and not (self.spots[self._cursor].fits or self.picked):
            self._cursor = zone.start_at

    def pick(self, cards: Sequence[Card]) -> None:
        self._mark(cards)
        self._cursor = self.picked[-1] if self.picked else self._cursor

    def move(self, step: int) -> None:
        """Past the cards that cannot be played, if any can."""
        places = [
            (self._cursor + step * far) % len(self.spots) for far in range(1, len(self.spots) + 1)
        ]
        playable = (at for at in places if self.spots[at].fits or self._goes_along(at))
        self._cursor = next(playable, places[0]) if self.playable_groups() else places[0]

    def playable_groups(self) -> set[str]:
        return {spot.group for spot in self.spots if spot.fits}

    def fits(self) -> bool:
        """Whether a play can begin with one of the `cards`."""
        return any(self.spots[place].fits for place in self.picked or [self._cursor])

    def pick_group(self, group: str) -> None:
        """All of it, with one that fits first. Doing so again puts another on top."""
        places = [at for at, spot in enumerate(self.spots) if spot.group == group]
        if sorted(self.picked) == places:
            self.picked.append(self.picked.pop(0))
        else:
            self.picked[:] = sorted(places, key=lambda at: not self.spots[at].fits)
        self._cursor = self.picked[-1]

    def toggle(self, place: int | None = None) -> None:
        self._cursor = place = self._cursor if place is None else place
        if place in self.picked:
            self.picked.remove(place)
            return
        if not self._goes_along(place):
            self.picked.clear()
        self.picked.append(place)

    def paint(self, deck: Deck, plan: TablePlan, pointed: Sequence[Card]) -> None:
        self._pointed = pointed
        if (len(self.spots) - 1) * _SLIVER_WIDTH + plan.card_width <= plan.hand.width:
            self._paint_fan(deck, plan)
        else:
            self._paint_slivers(deck, plan.hand)

    def _mark(self, cards: Sequence[Card]) -> None:
        self.picked.clear()
        for card in cards:
            places = (place for place, spot in enumerate(self.spots) if spot.card == card)
            self.picked += [place for place in places if place not in self.picked][:1]

    def _goes_along(self, place: int) -> bool:
        group = self.spots[place].group
        return bool(group and self.picked) and self.spots[self.picked[0]].group == group

    def _face(self, place: int) -> str:
        if place in self.picked:
            return "chosen"
        return "card" if self._goes_along(place) else FACES.get(self.spots[place].face, "card")

    def _paint_fan(self, deck: Deck, plan: TablePlan) -> None:
        area, count = plan.hand, len(self.spots)
        step = min(plan.card_width + 1, (area.width - plan.card_width) // max(1, count - 1))
        left = area.x + (area.width - step * (count - 1) - plan.card_width) // 2
        for place, spot in enumerate(self.spots):
            box = plan.card_at(left + place * step, area.y)
            overlapped = step < box.width - 1 and place < count - 1
            if spot.card:
                deck.card(box, spot.card, self._face(place), overlapped=overlapped)
            self._paint_mark(deck.canvas, box, place, min(step, box.width))

    def _paint_slivers(self, deck: Deck, area: Box) -> None:
        """Two rows. A hand that outgrows even those scrolls with the cursor."""
        canvas = deck.canvas
        per_row = min(area.width // _SLIVER_WIDTH, math.ceil(len(self.spots) / 2))
        first = max(0, self._cursor // per_row - 1) * per_row
        left = area.x + (area.width - per_row * _SLIVER_WIDTH) // 2
        for shown, spot in enumerate(self.spots[first : first + 2 * per_row]):
            row, column = divmod(shown, per_row)
            box = Box(left + column * _SLIVER_WIDTH, area.y + row * _SLIVER_HEIGHT, 3, 2)
            if spot.card:
                deck.sliver(box.x, box.y, spot.card, self._face(first + shown))
            self._paint_mark(canvas, box, first + shown, box.width)
        canvas.write(area.x - 1, area.y, "◀" if first else "", "gold")
        more = first + 2 * per_row < len(self.spots)
        canvas.write(area.right, area.y + _SLIVER_HEIGHT, "▶" if more else "", "gold")

    def _paint_mark(self, canvas: Canvas, card: Box, place: int, width: int) -> None:
        """Below a card: the cursor, and its number among the picked or if it fits or is new."""
        spot = self.spots[place]
        mark = ("▲" if spot.fits else "") + ("+" if spot.new else "") or " "
        if place in self.picked:
            mark = str(self.picked.index(place) + 1)
        here, below = place == self._cursor, Box(card.x, card.bottom, width, 1)
        if here:
            mark = f"[{mark[: max(1, width - 2)]}]"
        style = "coach" if spot.card in self._pointed else "gold"
        canvas.centre(below, below.y, mark, "shout" if here else style)
        canvas.on_click(card._replace(height=card.height + 1), partial(self.toggle, place))
