"""Keys. One list says what they do, what the screen shows of them and what a click does."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from kortnet.frontends.terminal.canvas import Box, Canvas, width_of

# A French keyboard has these where others have 1 to 9, so both work without Shift.
UNSHIFTED_DIGITS = dict(zip("&é\"'(-è_ç", "123456789", strict=True))
_MOVING = ("left", "right", "up", "down", "pageup", "pagedown", "scrollup", "scrolldown")

# What a key does when it comes again. A "race" cannot wait to see whether it is held, a "call" is
# too dear to get the benefit of the doubt, and one that "writes" opens the line for typing.
Manner = Literal["once", "repeats", "race", "call", "writes"]


class Key(NamedTuple):
    name: str  # a character, or "enter", "escape", "tab", "up" and the like
    action: Callable[[], None]
    meaning: str = ""  # a key without one is not listed
    label: str = ""  # when the name will not do
    # It only speaks to the presenter, which asks for any painting. That lets a move leave first.
    only_sends: bool = False
    pinned: bool = False  # it is listed however little room there is
    manner: Manner | None = None  # unless it is given, only keys that move repeat


def press(keys: Sequence[Key], name: str) -> bool:
    """Returns whether the screen needs painting."""
    if key := _find(keys, name):
        key.action()
    return bool(key and not key.only_sends)


def manner_of(keys: Sequence[Key], name: str) -> Manner:
    key = _find(keys, name)
    return (key and key.manner) or ("repeats" if name in _MOVING else "once")


def _find(keys: Sequence[Key], name: str) -> Key | None:
    name = UNSHIFTED_DIGITS.get(name, name.lower())
    return next((key for key in keys if key.name == name), None)


def paint_keys(canvas: Canvas, box: Box, keys: Sequence[Key]) -> None:
    """The pinned ones end the last row. Another that has no room is left out whole."""
    canvas.fill(box, "bar")
    listed = [key for key in keys if key.meaning]
    x = end = box.right + 1 - sum(_width(key) for key in listed if key.pinned)
    for key in (key for key in listed if key.pinned):
        x = _paint_key(canvas, x, box.bottom - 1, key)
    starts = [box.x + 1] * box.height  # of each row's free room
    ends = [box.right + 1] * (box.height - 1) + [end]
    for key in (key for key in listed if not key.pinned):
        fitting = (row for row in range(box.height) if starts[row] + _width(key) <= ends[row])
        if (row := next(fitting, None)) is not None:
            starts[row] = _paint_key(canvas, starts[row], box.y + row, key)


def _label(key: Key) -> str:
    return key.label or (key.name.capitalize() if len(key.name) > 1 else key.name)


def _width(key: Key) -> int:
    """With the space after it."""
    return width_of(f"{_label(key)} {key.meaning}  ")


def _paint_key(canvas: Canvas, x: int, y: int, key: Key) -> int:
    canvas.write(canvas.write(x, y, _label(key), "key") + 1, y, key.meaning, "bar")
    canvas.on_click(Box(x, y, _width(key) - 2, 1), key.action)
    return x + _width(key)


def nothing() -> None:
    """For a label that stands for several keys."""
