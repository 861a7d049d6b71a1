"""Make the README's picture from the real program: python scripts/picture.py"""

import tempfile
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path

import pyte

from rig.processes import Machine
from rig.pseudo_terminal import PseudoTerminal

TARGET = Path(__file__).resolve().parent.parent / "docs" / "table.svg"
CELL_WIDTH, CELL_HEIGHT = 10, 20
_NAMED = {"default": "1c1c1c", "black": "000000", "white": "ffffff"}


def svg_of(screen: pyte.Screen) -> str:
    width, height = screen.columns * CELL_WIDTH, screen.lines * CELL_HEIGHT
    rows = [list(_runs(screen, y)) for y in range(screen.lines)]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width}" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" '
            'font-size="16.6" shape-rendering="crispEdges">',
            *("".join(paper for paper, _ in row) for row in rows),
            *("".join(ink for _, ink in row) for row in rows),
            "</svg>\n",
        ]
    )


def _runs(screen: pyte.Screen, y: int) -> Iterator[tuple[str, str]]:
    """The background and the text of each stretch of one style."""
    cells = [(x, screen.buffer[y][x]) for x in range(screen.columns)]
    for style, group in groupby(cells, key=lambda cell: cell[1]._replace(data="")):
        run = list(group)
        ink, paper = (style.bg, style.fg) if style.reverse else (style.fg, style.bg)
        background = (
            f'<rect x="{run[0][0] * CELL_WIDTH}" y="{y * CELL_HEIGHT}" height="{CELL_HEIGHT}" '
            f'width="{len(run) * CELL_WIDTH}" fill="#{_NAMED.get(paper, paper)}"/>'
        )
        letters = "".join(
            f'<tspan x="{x * CELL_WIDTH}">{escape(cell.data)}</tspan>'
            for x, cell in run
            if cell.data.strip()
        )
        weight = ' font-weight="bold"' * style.bold
        text = f'<text y="{y * CELL_HEIGHT + 15}" fill="#{_NAMED.get(ink, ink)}"{weight}>'
        yield background, f"{text}{letters}</text>" * bool(letters)


def _is_lively(terminal: PseudoTerminal) -> bool:
    table_is_full = terminal.lines[5].count("╭") == 4
    return table_is_full and "laid" in terminal.text and "kortnet learn" not in terminal.text


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        machine = Machine(Path(home))
        command = machine.command("play", "--game", "games", "--players", 6, "--name", "Ada")
        terminal = PseudoTerminal(command, machine.environment())
        terminal.wait_until(lambda: _is_lively(terminal))
        TARGET.write_text(svg_of(terminal.screen), encoding="utf-8")
        terminal.close()
