"""All that is needed to open a table elsewhere, as the records that its standbys are sent."""

import re
import zlib
from itertools import groupby
from typing import Any, Self

import msgspec
from msgspec import Struct

from kortnet.store.access import Access
from kortnet.store.document import FORMAT
from kortnet.store.journal import Receipt
from kortnet.wire.diff import Edit, Plain, patched

_MAX_UNPACKED = 1024 * 1024
# Any card, gesture, number or empty place takes the same room, so a size tells nothing of them.
_VALUE, _ROOM_FOR_ANY = re.compile(rb'"[^"\\]*(?:\\.[^"\\]*)*"|[0-9]+|null|true|false'), 10
_to_json = msgspec.json.Encoder().encode


class _Packed(Struct, array_like=True):
    room: bytes
    games: bytes
    format: int


class TableCopy(Struct):
    access: Access
    document: Plain  # as in the journal
    receipts: list[Receipt]

    def packed(self) -> bytes:
        """Only what is public is compressed: it holds no card, and it is what can grow large."""
        document = self.document
        games = document["matches"].items()
        sheets = {key: game["sheet"] for key, game in games if game}
        room = zlib.compress(_to_json([self.access, document["room"], document["tables"], sheets]))
        rest = {key: game and game | {"sheet": []} for key, game in games}
        people = groupby(self.receipts, key=lambda receipt: receipt[:2])
        receipts = [(*who, [receipt.n for receipt in theirs]) for who, theirs in people]
        return msgspec.msgpack.encode([room, _padded([rest, receipts]), FORMAT])

    @classmethod
    def unpacked(cls, whole: bytes, *changes: bytes) -> Self:
        """Raises ValueError for anything else."""
        packed = msgspec.msgpack.decode(whole, type=_Packed)
        if packed.format != FORMAT:
            raise ValueError("a copy has another format")
        try:
            room = zlib.decompressobj().decompress(packed.room, _MAX_UNPACKED)
        except zlib.error as error:
            raise ValueError("a copy is not compressed") from error
        copy = cls._of_parts(room, packed.games)
        for change in changes:
            edits, by = _from_json(change, tuple[list[Edit], Receipt | None])
            copy.document = patched(copy.document, edits)
            copy.receipts += [by] if by else []
        return copy

    @classmethod
    def _of_parts(cls, public: bytes, secret: bytes) -> Self:
        access, room, tables, sheets = _from_json(public, tuple[Access, Plain, Plain, Plain])
        kind = tuple[dict[str, Plain | None], list[tuple[str, str, list[int]]]]
        rest, people = _from_json(secret, kind)
        games = {key: game and game | {"sheet": sheets.get(key)} for key, game in rest.items()}
        receipts = [Receipt(name, session, n) for name, session, numbers in people for n in numbers]
        return cls(access, {"room": room, "tables": tables, "matches": games}, receipts)


def packed_change(edits: list[Edit], by: Receipt | None) -> bytes:
    return _padded([edits, by])


def _padded(value: object) -> bytes:
    text = _to_json(value)
    sizes = map(len, _VALUE.findall(text))
    return text + b" " * sum(_ROOM_FOR_ANY - size for size in sizes if size < _ROOM_FOR_ANY)


def _from_json(text: bytes, kind: Any) -> Any:
    try:
        return msgspec.json.decode(text, type=kind)
    except RecursionError:
        raise ValueError("a copy is nested too deeply") from None
