"""All that is needed to open a table elsewhere, as the records that its standbys are sent."""

import re
import zlib
from typing import Any, Self

import msgspec
from msgspec import Struct

from kortnet.store.journal import Receipt
from kortnet.store.room import Venue
from kortnet.wire.diff import Edit, Plain, patched

COPY_FORMAT = 1  # raise it when an earlier release could not open a copy, or play on from it
_MAX_UNPACKED = 1024 * 1024
# Any card, gesture, number or empty place takes the same room, so a size tells nothing of them.
_VALUE, _ROOM_FOR_ANY = re.compile(rb'"[^"\\]*(?:\\.[^"\\]*)*"|[0-9]+|null|true|false'), 10
_to_json = msgspec.json.Encoder().encode


class TableCopy(Struct):
    venue: Venue
    document: Plain  # as in the journal
    receipts: list[Receipt]

    def packed(self) -> bytes:
        """Only the room is compressed: it holds no card, and it is what can grow large."""
        room = zlib.compress(_to_json([self.venue, self.document["room"]]))
        return msgspec.msgpack.encode([room, _padded([self.document["match"], self.receipts])])

    @classmethod
    def unpacked(cls, whole: bytes, *changes: bytes) -> Self:
        """Raises ValueError for anything else."""
        room, match = msgspec.msgpack.decode(whole, type=tuple[bytes, bytes])
        try:
            room = zlib.decompressobj().decompress(room, _MAX_UNPACKED)
        except zlib.error as error:
            raise ValueError("a copy is not compressed") from error
        venue, plain_room = _from_json(room, tuple[Venue, Plain])
        plain_match, receipts = _from_json(match, tuple[Plain | None, list[Receipt]])
        document: Plain = {"room": plain_room, "match": plain_match}
        for change in changes:
            edits, by = _from_json(change, tuple[list[Edit], Receipt | None])
            document = patched(document, edits)
            receipts += [by] if by else []
        return cls(venue, document, receipts)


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
