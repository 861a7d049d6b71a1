"""The line in which chat and commands are typed. It is edited with the keys of a shell."""

from collections.abc import Callable

from prompt_toolkit.document import Document

from kortnet.engine.plaintext import harmless
from kortnet.engine.screen import Field
from kortnet.frontends.terminal.canvas import Box, Canvas, cells_of, width_of
from kortnet.frontends.terminal.keys import Key, paint_keys, press
from kortnet.frontends.terminal.scene import Context
from kortnet.wire.limits import MAX_CHAT

Reach = Callable[[Document], int]  # how far from the cursor


def _left(line: Document) -> int:
    """An accent goes with its letter."""
    before = line.text_before_cursor
    return -next((n for n in range(1, len(before) + 1) if width_of(before[-n])), len(before))


def _right(line: Document) -> int:
    after = line.text_after_cursor
    return next((n for n in range(1, len(after)) if width_of(after[n])), len(after))


def _word_left(line: Document) -> int:
    return line.find_previous_word_beginning(WORD=True) or -line.cursor_position


def _word_right(line: Document) -> int:
    found = line.find_next_word_ending(include_current_position=True, WORD=True)
    return found or line.get_end_of_line_position()


_MOVES: dict[str, Reach] = {
    **dict.fromkeys(["left", "c-b"], _left),
    **dict.fromkeys(["right", "c-f"], _right),
    **dict.fromkeys(["alt-left", "c-left", "alt-b"], _word_left),
    **dict.fromkeys(["alt-right", "c-right", "alt-f"], _word_right),
    **dict.fromkeys(["home", "c-a"], Document.get_start_of_line_position),
    **dict.fromkeys(["end", "c-e"], Document.get_end_of_line_position),
}
_CUTS: dict[str, Reach] = {
    "backspace": _left,
    **dict.fromkeys(["delete", "c-d"], _right),
    **dict.fromkeys(["c-w", "alt-backspace"], _word_left),
    **dict.fromkeys(["alt-d", "c-delete"], _word_right),
    "c-u": Document.get_start_of_line_position,
    "c-k": Document.get_end_of_line_position,
}


class TypingLine:
    """With a `field`, only the entry shows, and not the command that it completes."""

    def __init__(
        self,
        context: Context,
        text: str,
        close: Callable[[], None],
        *,
        team: bool,
        field: Field | None,
    ) -> None:
        self._context, self._close, self.team, self._field = context, close, team, field
        self._line = Document(text.removeprefix(field.line) if field else text)
        self._first_cell = 0

    @property
    def draft(self) -> str:
        """Chat that has not been sent."""
        return "" if self._field or self._line.text.startswith("/") else self._line.text

    def keys(self) -> list[Key]:
        words = self._context.words
        return [
            Key("enter", self._submit, words("send")),
            Key("escape", self._close, words("back"), "Esc"),
        ]

    def press(self, key: str) -> None:
        text, at = self._line.text, self._line.cursor_position
        if len(key) == 1 or key == "tab":
            self.insert(" " if key == "tab" else key)
        elif key in _MOVES:
            self._line = Document(text, at + _MOVES[key](self._line))
        elif key in _CUTS:
            start, end = sorted((at, at + _CUTS[key](self._line)))
            self._line = Document(text[:start] + text[end:], start)
        else:
            press(self.keys(), key)

    def insert(self, text: str) -> None:
        line, room = self._line, max(0, MAX_CHAT - len(self._line.text))
        before = line.text_before_cursor + harmless(text[:MAX_CHAT].replace("\r\n", " "))[:room]
        self._line = Document(before + line.text_after_cursor, len(before))

    def paint(self, canvas: Canvas) -> None:
        row, words = Box(0, canvas.box.bottom - 2, canvas.box.width, 1), self._context.words
        canvas.cover_clicks()
        canvas.fill(row, "bar")
        label = words("To your partner:") if self.team else words("Say:")
        x = canvas.write(1, row.y, f"{self._field.label}:" if self._field else label, "key") + 1
        self._paint_text(canvas, Box(x, row.y, row.width - x - 1, 1))
        paint_keys(canvas, row._replace(y=row.y + 1), self.keys())
        if len(self._line.text) >= MAX_CHAT:
            canvas.align_right(row.right - 1, row.y + 1, words("the line is full"), "key")

    def _paint_text(self, canvas: Canvas, box: Box) -> None:
        """A long line scrolls sideways, just enough to keep the cursor in sight."""
        cells, cursor = cells_of(self._line.text + " "), width_of(self._line.text_before_cursor)
        first = max(min(self._first_cell, cursor), cursor + 2 - box.width)
        first = self._first_cell = first if cells[first] else first + 1
        canvas.write(box.x, box.y, "".join(cells[first:]), "bar_strong", box.width)
        canvas.write(box.x + cursor - first, box.y, cells[cursor], "cursor")

    def _submit(self) -> None:
        text, self._line = self._line.text, Document()
        self._close()
        if text.strip():
            command = self._field.line if self._field else ""
            self._context.presenter.type_line(command + text, team=self.team)
