"""Takes keys and clicks from prompt_toolkit, and passes on those that a person meant."""

import asyncio
import math
from collections.abc import Callable, Iterable
from itertools import islice, takewhile

from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys

from kortnet.client.clock import fine_time
from kortnet.frontends.terminal.fingers import Fingers, Target
from kortnet.frontends.terminal.sequences import Click, Input, Sequences

_MOST_TYPED_AT_ONCE = 4


class Keyboard:
    def __init__(self, target: Target, act: Callable[[Input], None]) -> None:
        self._act = act
        self._sequences = Sequences(self.take)
        self._fingers = Fingers(target, act)
        self._in_text = False
        self._timer: asyncio.TimerHandle | None = None

    def listen(self, bindings: KeyBindings) -> None:
        # prompt_toolkit's own reading of the mouse fails on a malformed report.
        bindings.add(Keys.Vt100MouseEvent, eager=True)(self._on_press)
        bindings.add(Keys.Any)(self._on_press)

    def take(self, given: Input) -> None:
        fingers, now = self._fingers, fine_time()
        if isinstance(given, str):
            fingers.press(given, now, in_text=self._in_text and len(given) == 1)
        elif not isinstance(given, Click) or fingers.means_click(given, now):
            fingers.settle()
            self._act(given)
        if self._timer:
            self._timer.cancel()
        if fingers.due < math.inf:
            self._timer = asyncio.get_running_loop().call_later(fingers.due - now, fingers.settle)

    def _on_press(self, event: KeyPressEvent) -> object:
        press, waiting = event.key_sequence[0], event.key_processor.input_queue
        self._in_text = _is_text([press, *islice(waiting, 2 * _MOST_TYPED_AT_ONCE)])
        self._sequences.feed(press, fine_time(), more=bool(waiting))
        return NotImplemented  # prompt_toolkit's word for "nothing to paint"


def _is_text(presses: Iterable[KeyPress]) -> bool:
    """Whether they begin with more different letters than fingers can press in one instant."""
    letters = takewhile(lambda press: press.key != Keys.Escape and len(press.data) == 1, presses)
    return len({press.data for press in letters}) > _MOST_TYPED_AT_ONCE
