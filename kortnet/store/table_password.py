"""The password that was set on the host's page. It holds for every table until it is removed."""

from pathlib import Path
from typing import Literal

import msgspec

from kortnet.engine.refusals import Refused
from kortnet.store.files import change_file, data_folder

_MAX_FILE = 4096


class _PasswordFile(msgspec.Struct):
    version: Literal[1]
    password: str  # as typed, since each table's secret is salted with its own certificate


def kept_password() -> str | None:
    """Raises `Refused` for a file that cannot be read: no table must then open without one."""
    try:
        with _path().open("rb") as file:
            return msgspec.json.decode(file.read(_MAX_FILE), type=_PasswordFile).password or None
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, RecursionError):
        raise Refused("password_unreadable", path=str(_path())) from None


def keep_password(password: str) -> None:
    """An empty one takes it away."""
    try:
        if password or _path().exists():
            change_file(_path(), lambda: msgspec.json.encode(_PasswordFile(1, password)))
    except OSError as error:
        raise Refused("not_saved", text=error.strerror or "") from None


def _path() -> Path:
    return data_folder() / "table-password.json"
