"""The colours. Every cell has its own background, dark or light as the terminal's own is.

Whatever must stand out is also bold, reversed or underlined, which is what NO_COLOR leaves.
"""

import os
import re
import sys

from kortnet.engine.screen import Tone

_ROOM = "bg:#1c1c1c"
_FELT = "bg:#005f00"
_PANEL = "bg:#303030"
_FACES = {"card": "bg:#ffffff", "dull": "bg:#b2b2b2", "chosen": "bg:#ffffaf bold"}
_INKS = {"black": "#000000", "red": "#d70000", "blue": "#005fd7", "green": "#008700"}
_QR = ("#ffffff", "#000000")
_TEAMS = ("#5fd7ff", "#ffaf5f", "#d7afff", "#afff87", "#ff87af")

DARK = {
    "room": f"{_ROOM} #dadada",
    "dim": f"{_ROOM} #949494",
    "faint": f"{_ROOM} #444444",
    "strong": f"{_ROOM} #ffffff bold",
    "gold": f"{_ROOM} #ffd75f bold",
    "warning": f"{_ROOM} #ff8787 bold",
    "chat": f"{_ROOM} #87d7ff",
    "back": f"{_ROOM} #5f87d7",
    "bar": f"{_PANEL} #dadada",
    "bar_strong": f"{_PANEL} #ffffff bold",
    "bar_dim": f"{_PANEL} #a8a8a8",
    "key": f"{_PANEL} #ffd75f bold",
    "bar_good": f"{_PANEL} #87d787",
    "bar_bad": f"{_PANEL} #ff8787",
    "felt": f"{_FELT} #87d787",
    "felt_strong": f"{_FELT} #ffffff bold",
    "felt_key": f"{_FELT} #ffd75f bold",
    "felt_closed": "bg:#3a3a3a #b2b2b2",
    "card_back": "bg:#005f87 #87afd7",
    "shout": "bg:#000000 #ffd700 reverse bold",
    "signal": "bg:#000000 #ff87ff reverse bold",
    "cursor": "bg:#000000 #dadada reverse",
    "coach": "bg:#005f87 #ffffff bold",
    **{
        f"qr{upper}{lower}": f"bg:{_QR[upper]} {_QR[lower]}" for upper in (0, 1) for lower in (0, 1)
    },
    **{f"team{number}": f"{_ROOM} {colour} bold" for number, colour in enumerate(_TEAMS)},
    **{f"{face}_edge": f"{paper} #585858" for face, paper in _FACES.items()},
    **{
        f"{face}_{name}": f"{paper} {ink} bold"
        for face, paper in _FACES.items()
        for name, ink in _INKS.items()
    },
}

_LIGHT_ROOM = "bg:#eeeeee"
_LIGHT_FELT = "bg:#afd7af"
_LIGHT_PANEL = "bg:#dadada"
_LIGHT_TEAMS = ("#005f87", "#875f00", "#5f00af", "#005f00", "#af005f")

LIGHT = DARK | {
    "room": f"{_LIGHT_ROOM} #262626",
    "dim": f"{_LIGHT_ROOM} #626262",
    "faint": f"{_LIGHT_ROOM} #bcbcbc",
    "strong": f"{_LIGHT_ROOM} #000000 bold",
    "gold": f"{_LIGHT_ROOM} #875f00 bold",
    "warning": f"{_LIGHT_ROOM} #af0000 bold",
    "chat": f"{_LIGHT_ROOM} #005f87",
    "back": f"{_LIGHT_ROOM} #005faf",
    "bar": f"{_LIGHT_PANEL} #262626",
    "bar_strong": f"{_LIGHT_PANEL} #000000 bold",
    "bar_dim": f"{_LIGHT_PANEL} #585858",
    "key": f"{_LIGHT_PANEL} #870000 bold",
    "bar_good": f"{_LIGHT_PANEL} #005f00",
    "bar_bad": f"{_LIGHT_PANEL} #af0000",
    "felt": f"{_LIGHT_FELT} #005f00",
    "felt_strong": f"{_LIGHT_FELT} #000000 bold",
    "felt_key": f"{_LIGHT_FELT} #870000 bold",
    "felt_closed": "bg:#c6c6c6 #444444",
    "cursor": "bg:#ffffff #444444 reverse",
    "coach": "bg:#afd7ff #000000 bold",
    **{f"team{number}": f"{_LIGHT_ROOM} {ink} bold" for number, ink in enumerate(_LIGHT_TEAMS)},
}

TWO_COLOURS = {"c": "black", "s": "black", "h": "red", "d": "red"}
FOUR_COLOURS = {"c": "green", "s": "black", "h": "red", "d": "blue"}

TONES: dict[Tone, str] = {
    "plain": "room",
    "quiet": "dim",
    "strong": "strong",
    "good": "gold",
    "urgent": "shout",
    "signal": "signal",
    "warning": "warning",
    "chat": "chat",
    "glimpse": "cursor",
}
FACES = {"plain": "card", "dull": "dull", "bright": "chosen"}

BACKGROUND_QUESTION = "\x1b]11;?\x1b\\"
_ANSWER = re.compile(r"11;rgba?:" + "/".join(["([0-9a-fA-F]{1,4})"] * 3))
_LUMA = (0.299, 0.587, 0.114)


def can_ask_background() -> bool:
    """The Linux console and the old one of Windows would print the question."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "linux":
        return False
    return sys.platform != "win32" or "WT_SESSION" in os.environ


def light_by_environment() -> bool:
    return os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")


def light_by_answer(report: str) -> bool | None:
    """None if the report is about something else."""
    if not (found := _ANSWER.match(report)):
        return None
    shares = [int(digits, 16) / (16 ** len(digits) - 1) for digits in found.groups()]
    return sum(weight * share for weight, share in zip(_LUMA, shares, strict=True)) > 0.5
