"""Seat keys. Each is derived from one secret of this account, the table's fingerprint and the name.

So a key exists before the join that uses it, whatever crashes in between, and the key that one
table is shown is worth nothing at any other.
"""

import hmac
import secrets
from pathlib import Path
from typing import Literal, Self

import msgspec

from kortnet.engine.plaintext import folded
from kortnet.engine.refusals import Refused
from kortnet.store.files import change_file, data_folder
from kortnet.wire.messages import Token

_MAX_FILE = 4096


class _KeyFile(msgspec.Struct):
    version: Literal[1]
    secret: Token


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_MAX_FILE)


class Keyring:
    def __init__(self, secret: bytes, problem: Refused | None = None) -> None:
        self._secret = secret
        self.problem = problem

    @classmethod
    def load(cls) -> Self:
        """The account's keys or, with a `problem`, keys that last until this program ends."""
        path = data_folder() / "seat-keys.json"
        fresh = secrets.token_bytes(32)

        def made_if_missing() -> bytes | None:
            # Anything more than blanks might yet be recovered.
            is_there = path.exists() and _read(path).strip(b"\0 \t\r\n")
            return None if is_there else msgspec.json.encode(_KeyFile(1, fresh))

        try:
            if made_if_missing():  # keys that exist can be read from a disk that takes no lock
                change_file(path, made_if_missing)
            return cls(msgspec.json.decode(_read(path), type=_KeyFile).secret)
        except (OSError, ValueError, RecursionError):
            return cls(fresh, Refused("keys_unusable", path=str(path)))

    def seat_key(self, table: bytes, name: str) -> bytes:
        return hmac.digest(self._secret, b"seat" + table + folded(name).encode(), "sha256")

    def account(self, table: bytes) -> bytes:
        """What lets one table recognise this account under any name."""
        return hmac.digest(self._secret, b"account" + table, "sha256")
