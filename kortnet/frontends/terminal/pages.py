"""The model's pages and tables as lines of a given width, in a panel or with a QR code."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kortnet.engine.cards import Card
from kortnet.engine.screen import Invitation, LeagueTable, Page, TableCard, Tone
from kortnet.frontends.terminal.canvas import Box, Canvas, Piece, clipped, width_of, wrapped
from kortnet.frontends.terminal.deck import Deck
from kortnet.frontends.terminal.people import name_tags
from kortnet.frontends.terminal.qr_cells import LOWER_HALF, colours_wanted, qr_cells, qr_lines
from kortnet.present.records import bars
from kortnet.present.tables import at_a_glance

_NARROWEST_NAME, _WIDEST_NAME, _CHART_WIDTH = 8, 32, 12
_FORM = {"W": ("▲", "bar_good"), "L": ("▼", "bar_bad"), "-": ("·", "bar_dim")}
_TONES: dict[Tone, str] = {"good": "bar_good", "warning": "bar_bad", "quiet": "bar_dim"}


class Line(NamedTuple):
    pieces: Sequence[Piece] = ()
    cards: Sequence[Card] = ()  # after them


def paint_panel(deck: Deck, box: Box, title: str, lines: Sequence[Line]) -> None:
    canvas = deck.canvas
    canvas.frame(box, "bar_dim")
    if title:
        canvas.write(box.x + 2, box.y, f" {title[:1].upper()}{title[1:]} ", "key", box.width - 4)
    for y, line in zip(range(box.y + 1, box.bottom - 1), lines, strict=False):
        x = canvas.pieces(box.x + 2, y, line.pieces, box.right - 2)
        deck.chips(Box(x, y, box.right - x - 1, 1), line.cards)
    if (count := len(lines) - (box.height - 2)) > 0:
        more = deck.words("{count} more", count=count)
        canvas.align_right(box.right - 2, box.bottom - 1, f" {more} ", "bar_dim")


def page_lines(page: Page, width: int, *, ascii_only: bool) -> Iterator[Line]:
    """A page of long paragraphs gets a blank line between them."""
    blocks = page.blocks
    airy = any(width_of(block.text) > width for block in blocks) and not page.from_end
    for before, block in zip([None, *blocks], blocks, strict=False):
        if before and (block.heading or before.table or (airy and not before.heading)):
            yield Line()
        if block.table:
            yield from text_lines(block.table.heading, width, "key")
            yield from standings_lines(block.table, width)
            yield from text_lines(block.table.note, width, "bar_dim")
        elif block.grid:
            yield from grid_lines(block.grid, width)
        else:
            yield from text_lines(block.text, width, "key" if block.heading else "bar")
        if block.cards:
            yield Line([("  ", "bar")], block.cards)
        if block.chart:
            yield Line([(bars(block.chart, ascii_only=ascii_only), "key")])


def text_lines(text: str, width: int, style: str = "bar") -> list[Line]:
    return [Line([(line, style)]) for line in wrapped(text, width) if line]


def standings_lines(table: LeagueTable, width: int) -> list[Line]:
    """Where there is room, each row ends in its mark and a bar for its rating or its points."""
    rows, columns = table.rows, range(len(table.columns))
    widths = [
        max(map(width_of, [table.columns[at], *(one.cells[at] for one in rows)])) for at in columns
    ]
    figures = sum(widths) + 2 * len(widths)
    longest = max((width_of(row.placed) for row in rows), default=0)
    room = max(_NARROWEST_NAME, min(longest, _WIDEST_NAME, width - figures))
    marks = max((width_of(row.mark.text) + 2 for row in rows if row.mark), default=0)
    chart = min(_CHART_WIDTH, width - room - figures - marks - 2)
    best = max((row.merit for row in rows), default=0)
    headings = "".join(_right(text, widths[at] + 2) for at, text in enumerate(table.columns))
    lines = [Line([(" " * room + headings, "bar_dim")])]
    for row in rows:
        style = "bar_strong" if row.stressed else "bar"
        pieces = [(_left(row.placed, room), style)]
        for at, cell in enumerate(row.cells):
            if at == table.form_at:
                pieces += [
                    (" " * (widths[at] + 2 - len(row.form)), style),
                    *map(_FORM.__getitem__, row.form),
                ]
            else:
                pieces.append((_right(cell, widths[at] + 2), style))
        if chart > 3 and best > 0:
            pieces.append(
                (_left("  " + "■" * round(chart * row.merit / best), chart + 2), "bar_good")
            )
        if row.mark and room + figures + marks <= width:
            pieces.append((f"  {row.mark.text}", _TONES.get(row.mark.tone, "bar")))
        lines.append(Line(pieces))
    return lines


def table_lines(tables: Sequence[TableCard], width: int) -> list[Line]:
    """Each table's state, and under it who sits there, with their scores."""
    lines = []
    for table in tables:
        status = f"  {table.status.text}", _TONES.get(table.status.tone, "bar_dim")
        lines.append(Line([(table.title, "key" if table.mine else "bar_strong"), status]))
        lines += text_lines(", ".join(map(at_a_glance, table.players)), width)
        lines += text_lines(table.queue, width, "bar_dim")
    return lines


def grid_lines(grid: list[list[str]], width: int) -> list[Line]:
    """A grid with a name in its corner is a score sheet, whose last row is the total."""
    (corner, *names), *rows = grid
    labels = min(max(width_of(row[0]) for row in grid), _WIDEST_NAME)
    widest = max(width_of(cell) for row in grid for cell in row[1:])
    column = min(widest + 2, 22, max(4, (width - labels) // len(names)))
    lines = []
    for at, (label, *cells) in enumerate([[corner, *name_tags(*names, width=column - 1)], *rows]):
        text = _left(label, labels) + "".join(_right(one, column) for one in cells)
        is_total = corner and at == len(rows)
        lines.append(Line([(text, "bar_strong" if is_total else "bar" if at else "bar_dim")]))
    return lines


def _left(text: str, width: int) -> str:
    text = clipped(text, width)
    return text + " " * (width - width_of(text))


def _right(text: str, width: int) -> str:
    return " " * (width - width_of(text)) + text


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
