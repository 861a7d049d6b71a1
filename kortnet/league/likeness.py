"""Which known names someone may have meant by one that is new."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher

from kortnet.engine.plaintext import name_key

NEAR_MISSES_SHOWN = 3
_NEAR = 0.75  # by difflib: Bo is near Bob, but Ada is not near Ida


def near_names(name: str, known: Iterable[str]) -> list[str]:
    """Those that someone who gave this name may have meant, the likeliest first."""
    mine = _bare_words(name)
    likeness = {other: _likeness(mine, _bare_words(other)) for other in known}
    near = [other for other, how in likeness.items() if how >= _NEAR]
    return sorted(near, key=lambda other: -likeness[other])[:NEAR_MISSES_SHOWN]


def _bare_words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name_key(name).replace("ø", "o").replace("æ", "a"))
    return re.findall(r"\w+", re.sub("['\u0300-\u036f]", "", letters)) or [name]


def _likeness(one: list[str], other: list[str]) -> float:
    short, long = sorted((one[0], other[0]), key=len)
    same_first_name = short == long or (len(short) > 2 and long.startswith(short))
    return max(SequenceMatcher(None, "".join(one), "".join(other)).ratio(), _NEAR * same_first_name)
