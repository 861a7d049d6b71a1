"""What stays open beside the table on a wide screen."""

from collections.abc import Sequence

from kortnet.engine.screen import Page
from kortnet.frontends.terminal.canvas import Box, width_of
from kortnet.frontends.terminal.deck import Deck
from kortnet.frontends.terminal.layout import stacked
from kortnet.frontends.terminal.pages import (
    Line,
    grid_lines,
    paint_panel,
    standings_lines,
    text_lines,
)
from kortnet.frontends.terminal.people import name_tags

_GROWING = 10  # rows for a list that grows, so that the panes stay put as it does


def paint_panes(deck: Deck, area: Box, panes: Sequence[Page]) -> None:
    contents = [_lines(pane, area.width - 4, area.height) for pane in panes]
    wanted = [
        max(_GROWING, area.height // 3) if pane.from_end else len(lines) + 2
        for pane, lines in zip(panes, contents, strict=True)
    ]
    for pane, lines, box in zip(panes, contents, stacked(area, wanted), strict=True):
        shown = lines[2 - box.height :] if pane.from_end else lines
        paint_panel(deck, box, pane.title, shown)


def _lines(pane: Page, width: int, most: int) -> list[Line]:
    lines: list[Line] = []
    for block in pane.blocks[-most:]:
        if block.table:
            lines += standings_lines(block.table, width)
        elif block.grid:
            lines += grid_lines(_by_player(block.grid, width), width)
        else:
            lines += text_lines(block.text, width)
    return lines


def _by_player(sheet: list[list[str]], width: int) -> list[list[str]]:
    """A row for each, with as many of the latest rounds as leave room for their names."""
    (_, *names), *rounds = sheet
    name_width = min(max(map(width_of, names)), width // 2)
    latest = rounds[-max(1, (width - name_width) // (len(rounds[-1][0]) + 1)) :]
    tags = name_tags(*names, width=name_width)
    return [[*row] for row in zip(["", *tags], *latest, strict=True)]
