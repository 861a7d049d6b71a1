"""Players' text stays text: it cannot steer a terminal, reverse a line or pass for another name."""

import re
import unicodedata
from functools import lru_cache

from kortnet.engine.refusals import Refused

MAX_NAME = 32
_JOINERS = "\u200c\u200d"  # invisible, but Persian spelling and emoji need them
_STEERING = ("Cc", "Cf", "Cs")

# Unicode's default-ignorable characters, apart from those in the category Cf and the fillers.
_UNSEEN = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180f\u2065\ufe00-\ufe0f\ufff0-\ufff8\U000e0000-\U000e0fff]"
)
# Letters and symbols that take up room and draw nothing: Hangul's fillers, blank Braille and such.
_BLANK = re.compile("[\u115f\u1160\u2800\u3164\uffa0\ufffc\U00013441\U00013442\U0001d159]")

# Only what common typefaces draw the same. Cyrillic д is no d, so Ада may sit beside Ada.
_TWINS = {
    "A": "\u0410\u0391",
    "B": "\u0412\u0392",
    "C": "\u0421\u03f9",
    "E": "\u0415\u0395",
    "F": "\u03dc",
    "H": "\u041d\u0397",
    "J": "\u0408\u037f",
    "K": "\u041a\u039a",
    "M": "\u041c\u039c",
    "N": "\u039d",
    "O": "\u041e\u039f\u0555",
    "P": "\u0420\u03a1",
    "Q": "\u051a",
    "S": "\u0405",
    "T": "\u0422\u03a4",
    "W": "\u051c",
    "X": "\u0425\u03a7",
    "Y": "\u04ae\u03a5",
    "Z": "\u0396",
    "a": "\u0430\u0251",
    "c": "\u0441\u03f2",
    "d": "\u0501",
    "e": "\u0435",
    "g": "\u0261",
    "h": "\u04bb\u0570",
    "i": "\u0456",
    "j": "\u0458\u03f3",
    "l": "I\u0406\u04c0\u04cf\u0399\u01c0",
    "n": "\u0578",
    "o": "\u043e\u03bf\u0585",
    "p": "\u0440",
    "q": "\u051b",
    "s": "\u0455",
    "u": "\u057d",
    "v": "\u03bd",
    "w": "\u051d",
    "x": "\u0445",
    "y": "\u0443",
    "Æ": "\u04d4",
    "æ": "\u04d5",
    "Ð": "\u0110\u0189",
    "Γ": "\u0413",
    "Π": "\u041f",
    "Φ": "\u0424",
    "-": "\u2010\u2012\u2013\u2212",
    "'": "\u2018\u2019\u02bc",
}
# What one keyboard puts in when another would not. NFKC sees to ellipses and spaces.
_TYPED_AS = {"'": "‘’‚ʼ`´′", '"': "“”„«»", "-": "‐‑‒–—−"}
_PLAIN_MARKS = {ord(mark): plain for plain, marks in _TYPED_AS.items() for mark in marks}
_SHAPES = {ord(twin): shape for shape, twins in _TWINS.items() for twin in twins}


def harmless(text: str) -> str:
    """`text` on one line, without control characters and direction overrides."""
    if text.isprintable():
        return text
    return "".join(
        " " if char.isspace() else char
        for char in text
        if char.isspace() or char in _JOINERS or unicodedata.category(char) not in _STEERING
    )


def tidy_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(harmless(typed).split()))
    if all(unicodedata.category(char)[0] in "MCZ" for char in visible(name)):
        raise Refused("empty_name")
    if len(name) > MAX_NAME:
        raise Refused("long_name", most=MAX_NAME)
    return name


def folded(name: str) -> str:
    """The form in which names that read alike are equal. Keys and bans are derived from it."""
    plain = unicodedata.normalize("NFKC", " ".join(name.split())).casefold()
    return "".join(char for char in plain if char not in _JOINERS)


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """The form in which one name is equal on all keyboards: D'Arcy and D’Arcy, not Åsa and Asa."""
    return re.sub("--+", "-", folded(name.translate(_PLAIN_MARKS))).replace("\ufe0f", "")


def looks_like(one: str, other: str) -> bool:
    """Whether people could not tell these two apart at a table."""
    return name_key(visible(one)) == name_key(visible(other)) or outline(one) == outline(other)


@lru_cache(maxsize=1024)
def visible(name: str) -> str:
    """Without what draws nothing, and with single spaces for what draws a gap."""
    drawn = (char for char in _UNSEEN.sub("", name) if unicodedata.category(char) != "Cf")
    return " ".join(_BLANK.sub(" ", "".join(drawn)).split())


@lru_cache(maxsize=1024)
def outline(name: str) -> str:
    """The form in which names that are drawn the same are equal."""
    # Twice, as decomposing both uncovers twins (under an accent) and turns some into other letters.
    return unicodedata.normalize("NFKD", visible(name).translate(_SHAPES)).translate(_SHAPES)
