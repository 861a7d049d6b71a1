"""Differences between two values of plain data, as a list of edits.

An edit is a path followed by the value that now stands there: `["table", 2, "7h"]`. Nothing is
ever deleted, so a list that changes length, or a map that loses a key, is replaced whole.
"""

from typing import Any

from kortnet.wire.limits import MAX_DEPTH

Edit = list[Any]
Plain = dict[str, Any]


def diff(old: Plain, new: Plain, path: tuple[str, ...] = ()) -> list[Edit]:
    edits: list[Edit] = []
    for key, value in new.items():
        if key not in old:
            edits.append([*path, key, value])
        elif (before := old[key]) is not value and before != value:
            edits += _changes(before, value, (*path, key))
    return edits


def _changes(old: Any, new: Any, path: tuple[str, ...]) -> list[Edit]:
    if type(old) is dict and type(new) is dict and old.keys() <= new.keys():
        return diff(old, new, path)
    if type(old) is list and type(new) is list and len(old) == len(new):
        changed = [[*path, index, item] for index, item in enumerate(new) if item != old[index]]
        if len(changed) <= 2:
            return changed
    return [[*path, new]]


def patched(old: Plain, edits: list[Edit]) -> Plain:
    """The value after `edits`. It shares what they left alone with `old`, which is unchanged."""
    new: Plain = old
    for edit in edits:
        if len(edit) < 2:
            raise ValueError("an edit needs a path and a value")
        if len(edit) > MAX_DEPTH:
            raise ValueError("an edit's path is too long")
        new = _replaced(new, edit[:-1], edit[-1])
    return new


def _replaced(container: Any, path: list[Any], value: Any) -> Any:
    step, *rest = path
    in_map = type(container) is dict and type(step) is str and (not rest or step in container)
    in_list = type(container) is list and type(step) is int and 0 <= step < len(container)
    if not (in_map or in_list):
        raise ValueError("an edit's path leads nowhere")
    copy = container.copy()
    copy[step] = _replaced(container[step], rest, value) if rest else value
    return copy
