"""A page of the model, as lines of a given width."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kortnet.engine.cards import Card
from kortnet.engine.screen import Block, Page
from kortnet.frontends.terminal.canvas import clipped, width_of, wrapped
from kortnet.frontends.terminal.name_tags import name_tags

_GRID_WIDTH, _NARROWEST_LABEL, _WIDEST_LABEL = 76, 8, 36
_HAND_LABEL, _WIDEST_CHIP = 18, 4


class Line(NamedTuple):
    text: str
    style: str = "bar"
    cards: Sequence[Card] = ()


def page_lines(page: Page, width: int) -> Iterator[Line]:
    """A page of long paragraphs gets a blank line between them, and so do cards and text."""
    blocks, has_cards = page.blocks, any(block.cards for block in page.blocks)
    airy = any(width_of(block.text) > width for block in blocks) and not (
        page.from_end or has_cards
    )
    for before, block in zip([None, *blocks], blocks, strict=False):
        closes_cards = has_cards and block is blocks[-1]
        if before and (block.heading or closes_cards or (airy and not before.heading)):
            yield Line("")
        if block.grid:
            yield from _grid_lines(block.grid)
        elif block.cards:
            yield from _card_lines(block, width)
        else:
            style = "key" if block.heading or block.stressed else "bar"
            yield from (Line(line, style) for line in wrapped(block.text, width))


def _card_lines(block: Block, width: int) -> Iterator[Line]:
    label = _padded(("▶ " if block.stressed else "  ") + block.text, _HAND_LABEL)
    in_a_row = (width - _HAND_LABEL) // _WIDEST_CHIP
    for at in range(0, len(block.cards), in_a_row):
        text = " " * _HAND_LABEL if at else label
        yield Line(text, "key" if block.stressed else "bar", block.cards[at : at + in_a_row])


def _grid_lines(grid: list[list[str]]) -> Iterator[Line]:
    """A grid with a name in its corner is a score sheet, whose last row is the total."""
    (corner, *names), *rows = grid
    widest = max(width_of(row[0]) + 1 for row in grid)
    label_width = max(_NARROWEST_LABEL, min(widest, _WIDEST_LABEL))
    width = min(22 if corner else 10, (_GRID_WIDTH - label_width) // len(names))
    for number, (label, *cells) in enumerate(
        [[corner, *name_tags(*names, width=width - 1)], *rows]
    ):
        line = _padded(label, label_width) + "".join(
            " " * (width - width_of(one)) + one for one in cells
        )
        yield Line(line, "key" if number == 0 or (corner and number == len(rows)) else "bar")


def _padded(text: str, width: int) -> str:
    text = clipped(text, width - 1)
    return text + " " * (width - width_of(text))
