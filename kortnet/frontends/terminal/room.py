"""The whole room, for whoever runs it: every table, and the standings."""

from kortnet.engine.screen import Screen
from kortnet.frontends.terminal.canvas import Box
from kortnet.frontends.terminal.deck import Deck
from kortnet.frontends.terminal.layout import side_by_side
from kortnet.frontends.terminal.pages import Line, paint_panel, standings_lines, table_lines

Panel = tuple[str, list[Line]]  # its title, and what it holds


def room_panels(screen: Screen, width: int) -> list[Panel]:
    """For so many columns in all."""
    tables, standings, panels = [] if screen.podium else screen.tables, screen.standings, []
    each = (width // 2 if tables and standings else width) - 4
    if tables:
        panels.append(("", table_lines(tables, each)))
    if standings:
        panels.append((standings.heading, standings_lines(standings, each)))
    return panels


def paint_room(deck: Deck, area: Box, panels: list[Panel]) -> None:
    if panels and area.height > 2:
        for box, (title, lines) in zip(side_by_side(area, len(panels)), panels, strict=True):
            paint_panel(deck, box._replace(height=min(box.height, len(lines) + 2)), title, lines)
