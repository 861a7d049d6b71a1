"""What changed between two screen models, in the wire's form of edits.

Most of what is unchanged is the very same object in both, and is passed over without a look.
"""

from itertools import compress, count
from operator import is_not
from typing import Any

from msgspec.structs import astuple

from kortnet.engine.screen import FrozenPart, Part, Screen, Zone
from kortnet.wire.diff import Edit

Path = tuple[str | int, ...]

_DEEPEST = 4  # below this, a changed part is small and is sent whole
_PARTS = {*Part.__subclasses__(), *FrozenPart.__subclasses__()}
_MOST_KEPT = 32
# By the identity of the new zone. Holding it here keeps any other object from getting that.
_of_zones: dict[int, tuple[Zone, Zone, Path, list[Edit]]] = {}


def model_edits(old: Screen, new: Screen) -> list[Edit]:
    return _of_part(old, new, ())


def _of_part(old: Any, new: Any, path: Path) -> list[Edit]:
    edits: list[Edit] = []
    for field in compress(new.__struct_fields__, map(is_not, astuple(old), astuple(new))):
        before, after = getattr(old, field), getattr(new, field)
        kind = type(after)
        if kind is list and len(before) == len(after):
            edits += _of_list(before, after, (*path, field))
        elif kind in _PARTS and kind is type(before) and len(path) + 1 < _DEEPEST:
            edits += _of_part(before, after, (*path, field))
        elif before != after:
            edits.append([*path, field, after])
    return edits


def _of_list(old: list[Any], new: list[Any], path: Path) -> list[Edit]:
    edits: list[Edit] = []
    for at in compress(count(), map(is_not, old, new)):
        before, after = old[at], new[at]
        kind = type(after)
        if kind is Zone:
            edits += _of_zone(before, after, (*path, at))
        elif before != after:
            if kind in _PARTS and len(path) + 1 < _DEEPEST:
                edits += _of_part(before, after, (*path, at))
            else:
                edits.append([*path, at, after])
    return edits


def _of_zone(old: Zone, new: Zone, path: Path) -> list[Edit]:
    """The middle of the table changes alike for many viewers, so it is compared once."""
    known = _of_zones.get(id(new))
    if not (known and known[0] is old and known[2] == path):
        if len(_of_zones) == _MOST_KEPT:
            _of_zones.clear()
        known = _of_zones[id(new)] = old, new, path, _of_part(old, new, path)
    return known[3]
