"""Takes keys and clicks from prompt_toolkit, and passes on those that a person meant.

An escape sequence is one key or none, and never its letters. prompt_toolkit hands over a sequence
that it does not know as Escape and then its characters.
"""

import asyncio
import math
import re
from collections.abc import Callable, Generator, Iterable
from itertools import islice, takewhile
from typing import NamedTuple

from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys

from kortnet.client.clock import fine_time
from kortnet.frontends.terminal.debounce import Debouncer, Target

_MOST_TYPED_AT_ONCE = 4

STRAGGLE_SECONDS = 0.5  # how long the rest of a sequence may take on a slow link
MAX_REPORT = 100
_STRING_OPENERS = ("]", "P", "X", "^", "_")
_NAMES: dict[str, str] = {
    Keys.Enter: "enter",
    Keys.ControlJ: "enter",
    Keys.Tab: "tab",
    Keys.Backspace: "backspace",
    Keys.ControlC: "interrupt",
    Keys.SIGINT: "interrupt",
}
# A number pad in application mode sends Escape, O and one of these.
_KEYPAD = dict(zip("pqrstuvwxyjklmnoX", "0123456789*+,-./=", strict=True)) | {"M": "enter"}
_MOUSE = re.compile(r"\x1b\[(<?)(\d{1,3});(\d{1,4});(\d{1,4})M")


class Report(NamedTuple):
    """The terminal's answer to a question."""

    text: str


class Click(NamedTuple):
    x: int
    y: int


class Paste(NamedTuple):
    text: str


Input = str | Report | Click | Paste
_Reading = Generator[None, KeyPress, Input | None]


class Sequences:
    """Keys are characters, or names such as "enter", "left", "c-a" (Ctrl) and "alt-left"."""

    def __init__(self, deliver: Callable[[Input], None]) -> None:
        self._deliver = deliver
        self._reading: _Reading | None = None
        self._last_at = -math.inf
        self._escaped = False  # the latest key was an Escape with nothing behind it
        self._more = False

    def feed(self, press: KeyPress, now: float, *, more: bool) -> None:
        """`more` is whether other keys came in the same breath."""
        if now - self._last_at > STRAGGLE_SECONDS or press.key in (Keys.ControlC, Keys.SIGINT):
            self._reading, self._escaped = None, False
        if self._escaped and press.key == "[":
            self._begin()
        self._last_at, self._more, self._escaped = now, more, False
        if self._reading:
            try:
                self._reading.send(press)
            except StopIteration as end:
                self._reading = None
                if end.value:
                    self._deliver(end.value)
        elif press.key == Keys.Escape and more:
            self._begin()
        elif whole := _named(press):
            self._escaped = whole == "escape"
            self._deliver(whole)

    def _begin(self) -> None:
        self._reading = self._after_escape()
        next(self._reading)

    def _after_escape(self) -> _Reading:
        press = yield
        while press.key == Keys.Escape and self._more:
            press = yield
        if press.key == "[":
            return (yield from self._control_sequence((yield).key))
        if press.key == "O" and self._more:
            key = (yield).key
            return _KEYPAD.get(key) or (yield from self._control_sequence(key))
        if press.key in _STRING_OPENERS and self._more:
            return (yield from _control_string())
        whole = _named(press)
        return f"alt-{whole}" if isinstance(whole, str) else whole

    def _control_sequence(self, key: str) -> _Reading:
        """Parameters, and then one final character. rxvt ends some with a dollar sign."""
        while len(key) == 1 and (" " <= key <= "?" or key == "["):
            if key == "$" and not self._more:
                break
            key = (yield).key
        return None


def _control_string() -> _Reading:
    text = ""
    while (press := (yield)).key not in (Keys.ControlG, Keys.Escape):
        text = (text + press.data)[:MAX_REPORT]
    if press.key == Keys.Escape:
        yield  # the backslash that ends it
    return Report(text)


def _named(press: KeyPress) -> Input | None:
    if press.key == Keys.BracketedPaste:
        return Paste(press.data)
    if press.key == Keys.Vt100MouseEvent:
        return _mouse(press.data)
    if isinstance(press.key, Keys):
        return _NAMES.get(press.key, press.key.value)
    return press.key


def _mouse(report: str) -> Input | None:
    """A press of a button or a turn of the wheel. Not the release: a grab is a race."""
    if found := _MOUSE.fullmatch(report):
        button, x, y = map(int, found.groups()[1:])
        button -= 0 if found[1] else 32
    elif report.startswith("\x1b[M") and len(report) == 6:
        button, x, y = ((ord(char) & 0xFF) - 32 for char in report[3:])
    else:
        return None
    button &= ~0b11100  # Shift, Alt and Ctrl
    if button in (0, 1, 2):
        return Click(x - 1, y - 1)
    return {64: "scrollup", 65: "scrolldown"}.get(button)


class Keyboard:
    def __init__(self, target: Target, act: Callable[[Input], None]) -> None:
        self._act = act
        self._sequences = Sequences(self.take)
        self._debouncer = Debouncer(target, act)
        self._in_text = False
        self._timer: asyncio.TimerHandle | None = None

    def listen(self, bindings: KeyBindings) -> None:
        # prompt_toolkit's own reading of the mouse fails on a malformed report.
        bindings.add(Keys.Vt100MouseEvent, eager=True)(self._on_press)
        bindings.add(Keys.Any)(self._on_press)

    def take(self, given: Input) -> None:
        debouncer, now = self._debouncer, fine_time()
        if isinstance(given, str):
            debouncer.press(given, now, in_text=self._in_text and len(given) == 1)
        elif not isinstance(given, Click) or debouncer.means_click(given, now):
            debouncer.settle()
            self._act(given)
        if self._timer:
            self._timer.cancel()
        if debouncer.due < math.inf:
            self._timer = asyncio.get_running_loop().call_later(
                debouncer.due - now, debouncer.settle
            )

    def _on_press(self, event: KeyPressEvent) -> object:
        press, waiting = event.key_sequence[0], event.key_processor.input_queue
        self._in_text = _is_text([press, *islice(waiting, 2 * _MOST_TYPED_AT_ONCE)])
        self._sequences.feed(press, fine_time(), more=bool(waiting))
        return NotImplemented  # prompt_toolkit's word for "nothing to paint"


def _is_text(presses: Iterable[KeyPress]) -> bool:
    """Whether they begin with more different letters than anyone can press in one instant."""
    letters = takewhile(lambda press: press.key != Keys.Escape and len(press.data) == 1, presses)
    return len({press.data for press in letters}) > _MOST_TYPED_AT_ONCE
