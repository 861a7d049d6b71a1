"""The names that this account has used at its latest tables, as several people may share it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from kortnet.engine.plaintext import folded, tidy_name
from kortnet.engine.refusals import Refused
from kortnet.store.files import change_file, data_folder

MAX_TABLES = 20
MAX_NAMES = 12  # at one table
_MAX_FILE = 64 * 1024


class _Names(msgspec.Struct):
    names: list[str] = []
    unasked: str | None = None  # the one that was used without `--name`


class _NameFile(msgspec.Struct):
    version: Literal[1]
    tables: dict[str, _Names] = {}  # by fingerprint, the latest last


def likely_names(table: bytes) -> list[str]:
    """Who it may be that comes to this table and gives no name."""
    with suppress(OSError, ValueError, RecursionError, Refused):
        used = _read().tables.get(table.hex(), _Names())
        return [*map(tidy_name, [used.unasked] if used.unasked else used.names)]
    return []


def note_name(table: bytes, name: str, *, chosen: bool) -> None:
    def edit(used: _Names) -> _Names:
        others = [one for one in used.names if folded(one) != folded(name)]
        return _Names([*others, name][-MAX_NAMES:], used.unasked if chosen else name)

    _change(table, edit)


def note_rename(table: bytes, old: str, new: str) -> None:
    """Or one person would later be asked which of the two they are."""

    def edit(used: _Names) -> _Names:
        others = [one for one in used.names if folded(one) not in (folded(old), folded(new))]
        was_unasked = used.unasked and folded(used.unasked) == folded(old)
        return _Names([*others, new][-MAX_NAMES:], new if was_unasked else used.unasked)

    if old != new:
        _change(table, edit)


def _change(table: bytes, edit: Callable[[_Names], _Names]) -> None:
    """A file that cannot be read, perhaps a later version's, is left as it is."""

    def changed() -> bytes:
        tables = _read().tables
        tables[table.hex()] = edit(tables.pop(table.hex(), _Names()))
        return msgspec.json.encode(_NameFile(1, dict(list(tables.items())[-MAX_TABLES:])))

    with suppress(OSError, ValueError, RecursionError):
        change_file(_path(), changed)


def _path() -> Path:
    return data_folder() / "table-names.json"


def _read() -> _NameFile:
    try:
        with _path().open("rb") as file:
            return msgspec.json.decode(file.read(_MAX_FILE), type=_NameFile)
    except FileNotFoundError:
        return _NameFile(1)
