"""Shows a canvas through prompt_toolkit, and passes on keys and clicks."""

import asyncio
import math
import os
import sys
from collections.abc import Awaitable, Callable
from functools import lru_cache
from typing import Any, Protocol

from prompt_toolkit.application import Application
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.output import create_output

from kortnet.client.clock import fine_time
from kortnet.frontends.terminal.canvas import Box, Canvas, Cell
from kortnet.frontends.terminal.debounce import Target
from kortnet.frontends.terminal.event_loop import Outcome, run_together
from kortnet.frontends.terminal.keyboard import Click, Input, Keyboard, Paste, Report
from kortnet.frontends.terminal.theme import (
    BACKGROUND_QUESTION,
    DARK,
    LIGHT,
    can_ask_background,
    light_by_answer,
    light_by_environment,
)
from kortnet.store.settings import Theme
from kortnet.text.words import Words

MIN_WIDTH, MIN_HEIGHT = 80, 24
_ANSWERS = ("y", "j", "n", "escape")


class NoScreen(Exception):
    """This terminal cannot show a full screen."""


class Content(Target, Protocol):
    @property
    def leave_question(self) -> str:
        """The question whether to leave, while it is open."""

    def paint(self, canvas: Canvas) -> None: ...

    def press(self, key: str) -> bool:
        """Returns whether the screen needs painting."""

    def paste(self, text: str) -> None: ...


def _window_width(drawable: int) -> int:
    """On Windows, prompt_toolkit keeps the last column empty, lest the console wrap there."""
    return drawable + 1 if sys.platform == "win32" else drawable


def _is_big_enough(canvas: Canvas) -> bool:
    return _window_width(canvas.box.width) >= MIN_WIDTH and canvas.box.height >= MIN_HEIGHT


@lru_cache(maxsize=4096)
def _dark_char(cell: Cell) -> Char:
    return Char(cell[0], DARK[cell[1]])


@lru_cache(maxsize=4096)
def _light_char(cell: Cell) -> Char:
    return Char(cell[0], LIGHT[cell[1]])


class Terminal(Window):
    """One window that fills the screen. It repaints on a change and never on a tick."""

    def __init__(self, words: Words, theme: Theme, *, ascii_only: bool) -> None:
        super().__init__(always_hide_cursor=True)
        try:
            output = create_output()
        except Exception as error:  # on Windows, one that cannot be imported elsewhere
            raise NoScreen from error
        self.words, self._ascii_only = words, ascii_only
        self.theme = theme
        self._is_light, self._may_ask = light_by_environment(), can_ask_background()
        self._content: Content
        self._keyboard: Keyboard
        self._bindings = KeyBindings()
        self._canvas = Canvas(MIN_WIDTH, MIN_HEIGHT, 0)
        self._repaint: asyncio.TimerHandle | None = None
        self._app: Application[None] = Application(
            Layout(self),
            key_bindings=self._bindings,
            output=output,
            full_screen=True,
            mouse_support=True,
            include_default_pygments_style=False,
            max_render_postpone_time=None,
        )
        self._app.ttimeoutlen = 0.05  # how long a lone Escape waits to be told from an arrow key
        self.repaint = self._app.invalidate

    def run(self, content: Content, work: Callable[[], Awaitable[Outcome]]) -> Outcome | None:
        self._content, self._keyboard = content, Keyboard(content, self._act)
        self._keyboard.listen(self._bindings)
        return run_together(self._app, work)

    def close(self) -> None:
        if not self._app.is_done:
            self._app.exit()

    def ring(self) -> None:
        self._app.output.bell()

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        *_: Any,
        **__: Any,
    ) -> None:
        width, height = write_position.width, write_position.height
        canvas = self._canvas = self._painted(width, height)
        if self._may_ask and self.theme == "auto":  # not sooner, or the answer would be echoed
            self._may_ask = False
            self._app.output.write_raw(BACKGROUND_QUESTION)
        light = self._is_light if self.theme == "auto" else self.theme == "light"
        char = _light_char if light else _dark_char
        for y, row in enumerate(canvas.rows):
            screen.data_buffer[y].update(enumerate(map(char, row)))
        screen.height, screen.show_cursor = height, False
        mouse_handlers.set_mouse_handler_for_range(0, width, 0, height, self._on_mouse)
        if self._repaint:
            self._repaint.cancel()
        if canvas.stale_at < math.inf:
            delay = canvas.stale_at - canvas.now
            self._repaint = asyncio.get_running_loop().call_later(delay, self.repaint)

    def _painted(self, width: int, height: int) -> Canvas:
        canvas = Canvas(width, height, fine_time(), ascii_only=self._ascii_only)
        if _is_big_enough(canvas):
            self._content.paint(canvas)
        elif width > 1 and height:
            canvas.paragraph(Box(0, 0, width, height), self._too_small(width, height), "warning")
        return canvas

    def _too_small(self, width: int, height: int) -> str:
        words = self.words
        if question := self._content.leave_question:
            return f"{question} {words('q again leaves, and n stays.')}"
        note = words(
            "This window is too small: {size}. Make it at least {needed}.",
            size=f"{_window_width(width)}×{height}",
            needed=f"{MIN_WIDTH}×{MIN_HEIGHT}",
        )
        return f"{note} {words('Or leave with q, and run kortnet with --plain.')}"

    def _on_mouse(self, event: MouseEvent) -> object:
        """For the console of Windows. Other terminals send escape sequences."""
        if event.event_type == MouseEventType.MOUSE_DOWN:
            self._keyboard.take(Click(*event.position))
        elif event.event_type == MouseEventType.SCROLL_UP:
            self._keyboard.take("scrollup")
        elif event.event_type == MouseEventType.SCROLL_DOWN:
            self._keyboard.take("scrolldown")
        return NotImplemented

    def _act(self, given: Input) -> None:
        if not self._app.is_running or self._app.is_done:
            return
        match given:
            case Report(text):
                light = light_by_answer(text)
                if light in (None, self._is_light):
                    return
                self._is_light = bool(light)
            case "c-l":
                self._app.renderer.clear()
            case "c-z":
                self._suspend()
            case _ if not _is_big_enough(self._canvas):  # any other key would act unseen
                if given in ("q", "Q", "interrupt"):
                    self._content.press("interrupt")
                elif given in _ANSWERS and self._content.leave_question:
                    self._content.press(str(given))
            case Click(x, y):
                self._canvas.click(x, y)
            case Paste(text):
                self._content.paste(text)
            case str(key) if not self._content.press(key):
                return
        self.repaint()

    def _suspend(self) -> None:
        """A host's table plays on, unless the shell waits for a launcher that must stop too."""
        if sys.platform != "win32":
            self._app.suspend_to_background(suspend_group=os.getpgrp() != os.getpid())
