"""What lies on top of the table for a while: a menu, a page to read, or a line to type."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from kortnet.text.language import _
from kortnet.ui.screen.canvas import Box, Canvas, cells_of, width_of, wrapped
from kortnet.ui.screen.keys import Key, paint_keys, press
from kortnet.wire.limits import MAX_CHAT
from kortnet.wire.plaintext import harmless

Close = Callable[[], None]


class Overlay(Protocol):
    def paint(self, canvas: Canvas) -> None: ...

    def press(self, key: str) -> None: ...


def _paint_footer(canvas: Canvas, keys: Sequence[Key]) -> None:
    paint_keys(canvas, Box(0, canvas.box.bottom - 2, canvas.box.width, 2), keys)


class Menu:
    """Each entry is a key, whose name may be empty. Choosing one closes the menu."""

    def __init__(self, title: str, entries: Sequence[Key], close: Close, cursor: int = 0) -> None:
        self.title = title
        self._entries, self._close, self._cursor = entries, close, cursor

    def press(self, key: str) -> None:
        shortcuts = [
            Key(entry.name, partial(self._choose, number))
            for number, entry in enumerate(self._entries)
        ]
        press([*self._keys(), *shortcuts], key)

    def paint(self, canvas: Canvas) -> None:
        widest = max(width_of(entry.meaning) + 3 for entry in self._entries)
        width = min(max(widest, min(width_of(self.title), 56)) + 6, canvas.box.width - 4)
        title = wrapped(self.title, width - 4)
        rows = min(len(self._entries), canvas.box.height - len(title) - 6)
        box = Box(0, 0, canvas.box.width, canvas.box.height - 3).centred(
            width, len(title) + rows + 3
        )
        canvas.cover_clicks()
        canvas.on_click(canvas.box, self._close)
        canvas.frame(box, "bar")
        canvas.paragraph(Box(box.x + 2, box.y + 1, width - 4, len(title)), self.title, "bar_strong")
        first = max(0, self._cursor - rows + 1)
        for number in range(first, first + rows):
            entry, here = self._entries[number], number == self._cursor
            row = Box(box.x + 1, box.y + len(title) + 2 + number - first, width - 2, 1)
            canvas.fill(row, "cursor" if here else "bar")
            canvas.write(row.x, row.y, "▶" * here, "cursor")
            canvas.write(row.x + 2, row.y, entry.name, "cursor" if here else "key")
            canvas.write(row.x + 4, row.y, entry.meaning, "cursor" if here else "bar", width - 7)
            canvas.on_click(row, partial(self._choose, number))
        _paint_footer(canvas, self._keys())

    def _keys(self) -> list[Key]:
        return [
            Key("down", partial(self._move, 1), _("move"), "↑↓"),
            *(Key(name, partial(self._move, 1)) for name in ("right", "scrolldown")),
            *(Key(name, partial(self._move, -1)) for name in ("up", "left", "scrollup")),
            Key("enter", lambda: self._choose(self._cursor), _("choose")),
            Key("escape", self._close, _("back"), "Esc"),
            Key("tab", self._close),
        ]

    def _move(self, step: int) -> None:
        self._cursor = (self._cursor + step) % len(self._entries)

    def _choose(self, number: int) -> None:
        self._close()
        self._entries[number].action()


class Page:
    """Lines that fit are shown as they are, so that columns stay straight."""

    def __init__(self, lines: Sequence[str], close: Close, *, from_end: bool = False) -> None:
        self._lines, self._close = lines, close
        self._top = 10**9 if from_end else 0
        self._rows = 1

    def press(self, key: str) -> None:
        press(self._keys(), key)

    def paint(self, canvas: Canvas) -> None:
        # The line that says what to do now stays in sight below.
        whole = Box(0, 0, canvas.box.width, canvas.box.height - 3)
        box = whole.centred(min(whole.width, 100), whole.height)
        width, self._rows = box.width - 4, box.height - 2
        lines = [
            part
            for line in self._lines
            for part in ([line] if width_of(line) <= width else wrapped(line, width))
        ]
        self._top = max(0, min(self._top, len(lines) - self._rows))
        canvas.cover_clicks()
        canvas.frame(box, "bar")
        for row, line in enumerate(lines[self._top : self._top + self._rows]):
            heading = isinstance(line, Heading)
            canvas.write(box.x + 2, box.y + 1 + row, line, "key" if heading else "bar")
        if self._top + self._rows < len(lines):
            canvas.align_right(box.right - 2, box.bottom - 1, f" ▼ {_('more')} ", "key")
        _paint_footer(canvas, self._keys())

    def _keys(self) -> list[Key]:
        return [
            Key("down", partial(self._scroll, 1), _("scroll"), "↑↓"),
            Key("up", partial(self._scroll, -1)),
            Key("scrolldown", partial(self._scroll, 3)),
            Key("scrollup", partial(self._scroll, -3)),
            Key(" ", partial(self._scroll, self._rows - 1), _("next page"), _("Space")),
            Key("pagedown", partial(self._scroll, self._rows - 1)),
            Key("pageup", partial(self._scroll, 1 - self._rows)),
            Key("escape", self._close, _("back"), "Esc"),
            *(Key(name, self._close) for name in ("enter", "q", "?", "f1", "tab")),
        ]

    def _scroll(self, rows: int) -> None:
        self._top += rows


class Heading(str):
    """A line of a page that stands out."""


class TypingLine:
    def __init__(self, label: str, text: str, send: Callable[[str], None], close: Close) -> None:
        self._label, self._text, self._send, self._close = label, text, send, close

    def press(self, key: str) -> None:
        if len(key) == 1:
            self.insert(key)
        elif key == "backspace":
            self._text = self._text[:-1]
        elif key == "clear":
            self._text = ""
        else:
            press(self._keys(), key)

    def insert(self, text: str) -> None:
        self._text = (self._text + harmless(text[:MAX_CHAT]))[:MAX_CHAT]

    def paint(self, canvas: Canvas) -> None:
        row = Box(0, canvas.box.bottom - 2, canvas.box.width, 1)
        canvas.cover_clicks()
        canvas.fill(row, "bar")
        x = canvas.write(1, row.y, self._label, "key") + 1
        shown = "".join(cells_of(self._text)[-(row.width - x - 2) :])
        canvas.write(canvas.write(x, row.y, shown, "bar_strong"), row.y, " ", "cursor")
        paint_keys(canvas, row._replace(y=row.y + 1), self._keys())
        if len(self._text) == MAX_CHAT:
            canvas.align_right(row.right - 1, row.y + 1, _("the line is full"), "key")

    def _keys(self) -> list[Key]:
        return [Key("enter", self._submit, _("send")), Key("escape", self._close, _("back"), "Esc")]

    def _submit(self) -> None:
        self._close()
        if self._text.strip():
            self._send(self._text)
