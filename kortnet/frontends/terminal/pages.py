"""A page of the model: as lines of a given width, or with its QR code."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kortnet.engine.cards import Card
from kortnet.engine.screen import Block, Invitation, LeagueTable, Page
from kortnet.frontends.terminal.canvas import Box, Canvas, clipped, width_of, wrapped
from kortnet.frontends.terminal.people import name_tags
from kortnet.frontends.terminal.qr_cells import LOWER_HALF, colours_wanted, qr_cells, qr_lines
from kortnet.present.records import bars

_GRID_WIDTH, _NARROWEST_LABEL, _WIDEST_LABEL = 76, 8, 36
_HAND_LABEL, _WIDEST_CHIP = 18, 4


class Line(NamedTuple):
    text: str
    style: str = "bar"
    cards: Sequence[Card] = ()


def page_lines(page: Page, width: int, *, ascii_only: bool) -> Iterator[Line]:
    """A page of long paragraphs gets a blank line between them."""
    blocks = page.blocks
    if any(block.cards for block in blocks):
        yield from _moment_lines(blocks, width)
        return
    airy = any(width_of(block.text) > width for block in blocks) and not page.from_end
    if page.id == "record":
        yield Line(page.title, "bar_strong")
    for before, block in zip([None, *blocks], blocks, strict=False):
        if before and (block.heading or before.table or (airy and not before.heading)):
            yield Line("")
        if block.table:
            yield from _standings_lines(block.table, width)
        else:
            yield from _grid_lines(block.grid) if block.grid else _text_lines(block, width)
        if block.chart:
            yield Line(bars(block.chart, ascii_only=ascii_only), "key")


def _text_lines(block: Block, width: int) -> Iterator[Line]:
    style = "key" if block.heading or block.stressed else "bar"
    return (Line(line, style) for line in wrapped(block.text, width))


def _standings_lines(table: LeagueTable, width: int) -> Iterator[Line]:
    yield from _text_lines(Block(table.heading, heading=True), width)
    heading, *lines = _grid_lines(
        [["", *table.columns], *([row.name, *row.cells] for row in table.rows)]
    )
    yield heading
    for line, row in zip(lines, table.rows, strict=True):
        yield Line(line.text + f"  {row.mark.text}" if row.mark else line.text)
    yield from _text_lines(Block(table.note), width) if table.note else ()


def _moment_lines(blocks: list[Block], width: int) -> Iterator[Line]:
    """A heading, hands that may be empty, and what happened."""
    heading, *hands, told = blocks
    yield from _text_lines(heading, width)
    labels = name_tags(*(hand.text for hand in hands), width=_HAND_LABEL - 3)
    in_a_row = (width - _HAND_LABEL) // _WIDEST_CHIP
    for hand, label in zip(hands, labels, strict=True):
        first = _padded(("▶ " if hand.stressed else "  ") + label, _HAND_LABEL)
        for at in range(0, len(hand.cards) or 1, in_a_row):
            text = " " * _HAND_LABEL if at else first
            yield Line(text, "key" if hand.stressed else "bar", hand.cards[at : at + in_a_row])
    yield Line("")
    yield from _text_lines(told, width)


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


def paint_invitation(canvas: Canvas, whole: Box, page: Page, invitation: Invitation) -> None:
    """The code needs every row that the screen can spare."""
    canvas.fill(whole, "room")
    cells = qr_cells(invitation.code)
    area = whole.centred(min(whole.width - 2, 100), min(whole.height, max(20, len(cells) + 1)))
    text = area
    if not canvas.ascii_only and len(cells) < whole.height:
        _paint_code(canvas, area.x, area.y + (area.height - len(cells) - 1) // 2, invitation)
        text = area._replace(x=area.x + len(cells[0]) + 2, width=area.width - len(cells[0]) - 2)
    y, bottom = text.y + 1, area.bottom - 1
    canvas.centre(whole, bottom, f" {invitation.link} ", "shout")
    paragraphs = [wrapped(block.text, text.width) for block in page.blocks]
    is_airy = sum(len(lines) + 1 for lines in paragraphs) - 2 <= bottom - y
    for number, (block, lines) in enumerate(zip(page.blocks, paragraphs, strict=True)):
        for line in lines[: max(0, bottom - y)]:
            canvas.write(
                text.x, y, line, "gold" if block.heading else "strong" if number == 1 else "room"
            )
            y += 1
        y += is_airy and number > 0


def _paint_code(canvas: Canvas, left: int, top: int, invitation: Invitation) -> None:
    if not colours_wanted():
        for y, line in enumerate(qr_lines(invitation.code, colours=False), start=top):
            canvas.write(left, y, line, "room")
        return
    for y, row in enumerate(qr_cells(invitation.code), start=top):
        for x, (upper, lower) in enumerate(row, start=left):
            canvas.write(x, y, LOWER_HALF, f"qr{upper:d}{lower:d}")
