"""What lies on top of the table for a while: a menu, a page to read, or a line to type."""

from collections.abc import Sequence
from functools import partial

from kortnet.engine.screen import Offer, Page, Question
from kortnet.frontends.terminal.canvas import Box, Canvas, width_of, wrapped
from kortnet.frontends.terminal.keys import Key, paint_keys, press
from kortnet.frontends.terminal.pages import page_lines, paint_invitation, paint_panel
from kortnet.frontends.terminal.people import face_text
from kortnet.frontends.terminal.scene import Context

_YES_KEYS = "yj"  # in any language


def _paint_footer(canvas: Canvas, keys: Sequence[Key]) -> None:
    paint_keys(canvas, Box(0, canvas.box.bottom - 2, canvas.box.width, 2), keys)


def _label(offer: Offer) -> str:
    return f"{offer.label}  {face_text(offer.face)}".rstrip()


class Menu:
    """Shows the model's question. Its cursor stays on one offer as others come and go."""

    def __init__(self, context: Context, question: Question) -> None:
        self._context, self.question = context, question
        self._pointed = question.offers[question.suggested].id

    @property
    def _cursor(self) -> int:
        ids = [offer.id for offer in self.question.offers]
        return ids.index(self._pointed) if self._pointed in ids else 0

    def press(self, key: str) -> None:
        press(self.keys(), key)

    def keys(self) -> list[Key]:
        answers = [self._context.key_for(offer) for offer in self.question.offers]
        for offer in self.question.offers:
            if offer.id == "yes":
                answers += [Key(name, self._context.choosing(offer.action)) for name in _YES_KEYS]
        return [*self._steering(), *answers]

    def paint(self, canvas: Canvas, note: str = "") -> None:
        offers, heading = self.question.offers, f"{self.question.title} {note}"
        widest = max(width_of(_label(offer)) + 3 for offer in offers)
        width = min(max(widest, min(width_of(heading), 56)) + 6, canvas.box.width - 4)
        title = wrapped(heading, width - 4)
        rows = min(len(offers), canvas.box.height - len(title) - 6)
        box = Box(0, 0, canvas.box.width, canvas.box.height - 3).centred(
            width, len(title) + rows + 3
        )
        canvas.cover_clicks()
        canvas.on_click(canvas.box, self._context.presenter.dismiss)
        canvas.frame(box, "bar")
        canvas.paragraph(Box(box.x + 2, box.y + 1, width - 4, len(title)), heading, "bar_strong")
        first = max(0, self._cursor - rows + 1)
        for number in range(first, first + rows):
            offer, here = offers[number], number == self._cursor
            row = Box(box.x + 1, box.y + len(title) + 2 + number - first, width - 2, 1)
            canvas.fill(row, "cursor" if here else "bar")
            canvas.write(row.x, row.y, "▶" if here else "", "cursor")
            canvas.write(row.x + 2, row.y, offer.key, "cursor" if here else "key")
            canvas.write(row.x + 4, row.y, _label(offer), "cursor" if here else "bar", width - 7)
            canvas.on_click(row, self._context.choosing(offer.action))
        _paint_footer(canvas, self._steering())

    def _steering(self) -> list[Key]:
        words, close = self._context.words, self._context.presenter.dismiss
        way_up = next((offer for offer in self.question.offers if offer.id == "menu"), None)
        back = self._context.choosing(way_up.action) if way_up else close
        return [
            Key("down", partial(self._move, 1), words("move"), "↑↓"),
            *(Key(name, partial(self._move, 1)) for name in ("right", "scrolldown")),
            *(Key(name, partial(self._move, -1)) for name in ("up", "left", "scrollup")),
            Key(
                "enter",
                self._context.choosing(self.question.offers[self._cursor].action),
                words("choose"),
            ),
            Key("escape", back, words("back"), "Esc"),
            Key("tab", close),
        ]

    def _move(self, step: int) -> None:
        offers = self.question.offers
        self._pointed = offers[(self._cursor + step) % len(offers)].id


class Reader:
    """Shows the model's page, and keeps the place in it."""

    def __init__(self, context: Context, page: Page) -> None:
        self._context, self.page = context, page
        self._top = 10**9 if page.from_end else 0
        self._rows, self._scrolls = 1, True

    def press(self, key: str) -> None:
        press(self.keys(), key)

    def paint(self, canvas: Canvas) -> None:
        # The line that says what to do now stays in sight below.
        whole = Box(0, 0, canvas.box.width, canvas.box.height - 3)
        if self.page.invitation:
            canvas.cover_clicks()
            paint_invitation(canvas, whole, self.page, self.page.invitation)
            _paint_footer(canvas, self.keys())
            return
        box = whole.centred(min(whole.width, 100), whole.height)
        width, self._rows = box.width - 4, box.height - 2
        lines = list(page_lines(self.page, width, ascii_only=canvas.ascii_only))
        self._top = max(0, min(self._top, len(lines) - self._rows))
        canvas.cover_clicks()
        self._scrolls = len(lines) > self._rows
        paint_panel(self._context.deck(canvas), box, self.page.title, lines[self._top :])
        _paint_footer(canvas, self.keys())

    def keys(self) -> list[Key]:
        words, close = self._context.words, self._context.presenter.dismiss
        next_page = partial(self._scroll, self._rows - 1)
        scrolling = [
            Key("down", partial(self._scroll, 1), words("scroll"), "↑↓"),
            Key("up", partial(self._scroll, -1)),
            Key("scrolldown", partial(self._scroll, 3)),
            Key("scrollup", partial(self._scroll, -3)),
            Key(" ", next_page, words("next page"), words("Space"), manner="repeats"),
            Key("pagedown", next_page),
            Key("pageup", partial(self._scroll, 1 - self._rows)),
        ]
        return [
            *(scrolling if self._scrolls and not self.page.invitation else []),
            *map(self._context.key_for, self.page.offers),
            Key("escape", close, words("back"), "Esc"),
            *(Key(name, close) for name in ("enter", "q", "?", ",", "f1", "tab")),
        ]

    def _scroll(self, rows: int) -> None:
        self._top += rows
