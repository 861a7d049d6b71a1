"""Record a real match for the README, as a moving picture: python scripts/picture.py"""

import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from html import escape
from itertools import groupby, pairwise
from pathlib import Path

import pyte

from rig.processes import Machine
from rig.pseudo_terminal import ENTER, PseudoTerminal

TARGET = Path(__file__).resolve().parent.parent / "docs" / "table.svg"
COLUMNS, ROWS = 120, 30
CELL_WIDTH, CELL_HEIGHT = 10, 20
THINKING_SECONDS, LAST_FRAME_SECONDS = 1.3, 4
MATCH = ("--game", "vandatta", "--players", 3, "--rule", "rounds=1", "--rule", "hand=5")
_NAMED = {"default": "1c1c1c", "black": "000000", "white": "ffffff"}

Frame = tuple[float, list[str]]  # when it came, and each row as SVG


def record(terminal: PseudoTerminal) -> Iterator[Frame]:
    """It lays the card at the cursor, or draws."""
    terminal.wait_for("stock")
    moved_at = time.monotonic()
    while "★" not in terminal.text:
        terminal.pause(0.25)
        terminal.wait_until(lambda: True)  # for the end of a frame
        yield time.monotonic(), [_row(terminal.screen, y) for y in range(ROWS)]
        if "Your turn" not in terminal.text:
            moved_at = time.monotonic()
        elif time.monotonic() > moved_at + THINKING_SECONDS:
            terminal.press("d" if "nothing fits" in terminal.text else ENTER)
            moved_at = time.monotonic()


def svg_of(frames: list[Frame]) -> str:
    """Each row is drawn once, and shown for as long as it stood. The frames then begin again."""
    times = [at - frames[0][0] for at, _ in frames]
    times.append(length := times[-1] + LAST_FRAME_SECONDS)
    width, height, parts = COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT, []
    for y in range(ROWS):
        shown = [rows[y] for _, rows in frames]
        for row in dict.fromkeys(shown):
            states = ["visible" if one == row else "hidden" for one in shown]
            changes = [0, *(at for at, (a, b) in enumerate(pairwise(states), start=1) if a != b)]
            parts.append(
                f'<g visibility="{states[0]}"><animate attributeName="visibility" '
                f'dur="{length:.1f}s" repeatCount="indefinite" calcMode="discrete" '
                f'values="{";".join(states[at] for at in changes)}" '
                f'keyTimes="{";".join(f"{times[at] / length:.4f}" for at in changes)}"/>{row}</g>'
            )
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width}" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" '
            'font-size="16.6" shape-rendering="crispEdges">',
            *parts,
            "</svg>\n",
        ]
    )


def _row(screen: pyte.Screen, y: int) -> str:
    papers, inks = [], []
    cells = [(x, screen.buffer[y][x]) for x in range(screen.columns)]
    for style, group in groupby(cells, key=lambda cell: cell[1]._replace(data="")):
        run = list(group)
        ink, paper = (style.bg, style.fg) if style.reverse else (style.fg, style.bg)
        papers.append(
            f'<path d="M{run[0][0] * CELL_WIDTH} {y * CELL_HEIGHT}h{len(run) * CELL_WIDTH}'
            f'v{CELL_HEIGHT}H{run[0][0] * CELL_WIDTH}" fill="#{_NAMED.get(paper, paper)}"/>'
        )
        if letters := {x * CELL_WIDTH: cell.data for x, cell in run if cell.data.strip()}:
            weight = ' font-weight="bold"' if style.bold else ""
            inks.append(
                f'<text x="{" ".join(map(str, letters))}" y="{y * CELL_HEIGHT + 15}" '
                f'fill="#{_NAMED.get(ink, ink)}"{weight}>{escape("".join(letters.values()))}</text>'
            )
    return "".join(papers + inks)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        machine = Machine(Path(home))
        command = machine.command("play", *MATCH, "--name", "Ada")
        with closing(PseudoTerminal(command, machine.environment(), COLUMNS, ROWS)) as terminal:
            TARGET.write_text(svg_of([*record(terminal)]), encoding="utf-8")
