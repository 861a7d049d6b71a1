"""A grid of styled cells. Text is put on it cell by cell, so it can never act as markup."""

import math
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from wcwidth import wcwidth

Cell = tuple[str, str]  # its text and its style; the right half of a wide character is ""
Piece = tuple[str, str]  # a text and its style
OnClick = Callable[[], None]

_LOOKALIKES = {
    "♣♦♥♠": "cdhs",
    "╭╮╰╯─│": "..''-|",
    "┏┓┗┛━┃┬├┤▄": "####=#---_",
    "▶◀▲▼←→↑↓↻↺": "><^v<>^v><",
    "▒▮·…“”−×★✓»■█▪": ':#-~""-x*+>###',
    "øØæÆðß": "oOaAds",
}
_ASCII = str.maketrans("".join(_LOOKALIKES), "".join(_LOOKALIKES.values()))


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def below(self, rows: int) -> "Box":
        """Without its first rows."""
        return self._replace(y=self.y + rows, height=self.height - rows)

    def centred(self, width: int, height: int) -> "Box":
        return Box(
            self.x + (self.width - width) // 2, self.y + (self.height - height) // 2, width, height
        )


@lru_cache(maxsize=2048)
def cells_of(text: str) -> tuple[str, ...]:
    """One entry for each column that the text takes."""
    cells: list[str] = []
    for char in text:
        width = 1 if " " <= char <= "~" else wcwidth(char)
        if width > 0:
            cells += [char, ""][:width]
        elif cells and unicodedata.category(char)[0] == "M" and not "\ufe00" <= char <= "\ufe0f":
            cells[-1 if cells[-1] else -2] += char
        # Joiners and emoji selectors are left out: terminals disagree on how wide they make things.
    return tuple(cells)


def width_of(text: str) -> int:
    return len(cells_of(text))


def clipped(text: str, width: int) -> str:
    cells = cells_of(text)
    if len(cells) <= width:
        return text
    keep = max(0, width - 1)
    return "".join(cells[: keep if cells[keep] else keep - 1]) + "…"


def wrapped(text: str, width: int) -> list[str]:
    lines = [""]
    for word in text.split():
        if lines[-1] and width_of(lines[-1]) + 1 + width_of(word) <= width:
            lines[-1] += " " + word
            continue
        if lines[-1]:
            lines.append("")
        for cell in filter(None, cells_of(word)):
            if width_of(lines[-1]) + width_of(cell) > width:
                lines.append("")
            lines[-1] += cell
    return lines


@lru_cache(maxsize=512)
def _in_ascii(cell: str) -> str:
    plain = unicodedata.normalize("NFKD", cell.translate(_ASCII))[:1]
    return plain if plain and plain.isascii() else "?"


class Canvas:
    def __init__(self, width: int, height: int, now: float, *, ascii_only: bool = False) -> None:
        self.box = Box(0, 0, width, height)
        self.now = now
        self.stale_at = math.inf  # when the picture changes by the mere passing of time
        self.rows: list[list[Cell]] = [[(" ", "room")] * width for _ in range(height)]
        self.ascii_only = ascii_only
        self._clickable: list[tuple[Box, OnClick]] = []

    def before(self, time: float) -> bool:
        """Whether `time` is still to come. If so, the canvas is painted again when it has."""
        if self.now < time:
            self.stale_at = min(self.stale_at, time)
        return self.now < time

    def seconds_until(self, time: float) -> int:
        seconds = max(0, math.ceil(time - self.now))
        if seconds:
            self.before(time - seconds + 1)
        return seconds

    def write(self, x: int, y: int, text: str, style: str, most: int | None = None) -> int:
        """Returns the column after the text, which is cut to `most` columns or the edge."""
        room = self.box.width - x if most is None else min(most, self.box.width - x)
        if not 0 <= y < self.box.height or x < 0 or room <= 0 or not text:
            return x
        cells = cells_of(clipped(text, room))
        if self.ascii_only:
            cells = tuple(map(_in_ascii, cells))
        row, end = self.rows[y], x + len(cells)
        for edge in (x, end):
            if edge < len(row) and not row[edge][0]:  # half a wide character would be left
                row[edge - 1] = row[edge] = " ", row[edge][1]
        row[x:end] = [(cell, style) for cell in cells]
        return end

    def pieces(self, x: int, y: int, pieces: Iterable[Piece], right: int) -> int:
        for text, style in pieces:
            x = self.write(x, y, text, style, right - x)
        return x

    def centre(self, box: Box, y: int, text: str, style: str) -> None:
        text = clipped(text, box.width)
        self.write(box.x + (box.width - width_of(text)) // 2, y, text, style)

    def align_right(self, right: int, y: int, text: str, style: str) -> int:
        """Returns the column where the text begins."""
        self.write(right - width_of(text), y, text, style)
        return right - width_of(text)

    def paragraph(self, box: Box, text: str, style: str) -> None:
        lines = wrapped(text, box.width)
        lines[box.height - 1 :] = [" ".join(lines[box.height - 1 :])]
        for offset, line in enumerate(lines):
            self.write(box.x, box.y + offset, line, style, box.width)

    def fill(self, box: Box, style: str, char: str = " ") -> None:
        for y in range(box.y, box.bottom):
            self.write(box.x, y, char * box.width, style)

    def frame(self, box: Box, style: str, lines: str = "╭╮╰╯─│") -> None:
        top_left, top_right, bottom_left, bottom_right, across, down = tuple(lines)
        inner = box.width - 2
        self.write(box.x, box.y, top_left + across * inner + top_right, style)
        for y in range(box.y + 1, box.bottom - 1):
            self.write(box.x, y, down + " " * inner + down, style)
        self.write(box.x, box.bottom - 1, bottom_left + across * inner + bottom_right, style)

    def on_click(self, box: Box, action: OnClick) -> None:
        self._clickable.append((box, action))

    def cover_clicks(self) -> None:
        self._clickable.clear()

    def click(self, x: int, y: int) -> None:
        for box, action in reversed(self._clickable):
            if box.holds(x, y):
                action()
                return
