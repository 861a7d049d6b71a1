"""Drawing cards."""

from collections.abc import Iterable
from typing import NamedTuple

from kortnet.engine.cards import Card, rank_of, suit_of
from kortnet.frontends.terminal.canvas import Box, Canvas, width_of
from kortnet.frontends.terminal.theme import FOUR_COLOURS, TWO_COLOURS
from kortnet.text.words import SUIT_SYMBOLS, Words

HEAVY_LINES = "┏┓┗┛━┃"
_PIPS_FROM = 9  # rows
_PIPS = {
    "2": ".x. ... ... ... .x.",
    "3": ".x. ... .x. ... .x.",
    "4": "x.x ... ... ... x.x",
    "5": "x.x ... .x. ... x.x",
    "6": "x.x ... x.x ... x.x",
    "7": "x.x .x. x.x ... x.x",
    "8": "x.x .x. x.x .x. x.x",
    "9": "x.x x.x .x. x.x x.x",
    "10": "x.x xxx ... xxx x.x",
}


class Deck(NamedTuple):
    """A face is "card", "dull" or "chosen"."""

    canvas: Canvas
    four_colours: bool
    words: Words

    def corner(self, card: Card) -> tuple[str, str]:
        rank = rank_of(card)
        return self.words.rank_letters.get(rank, rank), SUIT_SYMBOLS[suit_of(card)]

    def ink(self, suit: str, face: str = "card") -> str:
        return f"{face}_{(FOUR_COLOURS if self.four_colours else TWO_COLOURS)[suit]}"

    def card(self, box: Box, card: Card, face: str = "card", *, overlapped: bool = False) -> None:
        """The rank and suit stand at the left edge, where the next card leaves them in sight."""
        canvas, ink = self.canvas, self.ink(suit_of(card), face)
        rank, suit = self.corner(card)
        if face == "chosen":
            canvas.frame(box, "chosen_edge", HEAVY_LINES)
        else:
            canvas.frame(box, f"{face}_edge")
        canvas.write(box.x + 1, box.y + 1, rank, ink)
        canvas.write(box.x + 1, box.y + 2, suit, ink)
        if overlapped:  # half of a 10 would read as a 1
            return
        canvas.align_right(box.right - 1, box.bottom - 2, rank, ink)
        canvas.align_right(box.right - 1, box.bottom - 3, suit, ink)
        middle_x, middle_y = box.x + box.width // 2, box.y + box.height // 2
        if box.height >= _PIPS_FROM and (pips := _PIPS.get(rank_of(card))):
            across, down = (box.width - 3) // 4, (box.height - 5) // 4
            for row, marks in enumerate(pips.split(), start=-2):
                for column in (at - 1 for at, mark in enumerate(marks) if mark == "x"):
                    canvas.write(middle_x + column * across, middle_y + row * down, suit, ink)
        elif box.height > 5:
            if box.height >= _PIPS_FROM and rank_of(card) != "A":
                canvas.frame(box.centred(box.width - 6, box.height - 4), ink)
            canvas.write(middle_x, middle_y, suit, ink)

    def sliver(self, x: int, y: int, card: Card, face: str) -> None:
        """Three columns and two rows, for hands too big for whole cards."""
        edge = "┃" if face == "chosen" else "│"
        for row, text in enumerate(self.corner(card)):
            self.canvas.write(x, y + row, edge, f"{face}_edge")
            self.canvas.write(x + 1, y + row, text.ljust(2), self.ink(suit_of(card), face))

    def back(self, box: Box) -> None:
        self.canvas.frame(box, "card_back")
        self.canvas.fill(Box(box.x + 1, box.y + 1, box.width - 2, box.height - 2), "card_back", "▒")

    def chips(self, box: Box, cards: Iterable[Card]) -> int:
        """Cards as small labels, on as many of the box's rows as needed. Returns how many."""
        x, y = box.x, box.y
        for card in cards:
            label = self.words.card(card)
            if x + width_of(label) >= box.right:
                if y + 1 >= box.bottom:
                    self.canvas.write(x - 1, y, "…", "room")
                    break
                x, y = box.x, y + 1
            x = self.canvas.write(x, y, label, self.ink(suit_of(card))) + 1
        return y - box.y + 1
