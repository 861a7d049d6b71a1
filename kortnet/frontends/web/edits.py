"""What changed between two screen models, in the wire's form of edits."""

from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from kortnet.engine.screen import FrozenPart, Part
from kortnet.wire.diff import Edit

Path = tuple[str | int, ...]
_DEEPEST = 4  # below this, a changed part is small and is sent whole


def edits_of(old: Struct, new: Struct, path: Path = ()) -> list[Edit]:
    edits: list[Edit] = []
    for field, before, after in zip(new.__struct_fields__, astuple(old), astuple(new), strict=True):
        if before is not after and before != after:
            edits += _changes(before, after, (*path, field))
    return edits


def _changes(old: Any, new: Any, path: Path) -> list[Edit]:
    if len(path) < _DEEPEST and type(old) is type(new):
        if isinstance(new, Part | FrozenPart):
            return edits_of(old, new, path)
        if type(new) is list and len(old) == len(new):
            changed = [at for at, one in enumerate(new) if one != old[at]]
            return [edit for at in changed for edit in _changes(old[at], new[at], (*path, at))]
    return [[*path, new]]
