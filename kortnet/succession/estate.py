"""All that is needed to open a table elsewhere, and its form as a log that only a key opens."""

import re
import zlib
from collections.abc import Callable, Sequence
from typing import Any, Self

import msgspec
from msgspec import Struct

from kortnet.store.journal import Receipt
from kortnet.store.room import Venue
from kortnet.succession.cipher import Cipher
from kortnet.wire.diff import Edit, Plain, diff, patched
from kortnet.wire.messages import Sealed

RECORDS_PER_COPY = 1000  # then the whole estate is sealed again, and heirs drop what came before
_MAX_UNPACKED = 1024 * 1024
# Any card, gesture, number or empty place takes the same room, so a size tells nothing of them.
_VALUE, _ROOM_FOR_ANY = re.compile(rb'"[^"\\]*(?:\\.[^"\\]*)*"|[0-9]+|null|true|false'), 10
_to_json = msgspec.json.Encoder().encode


class Estate(Struct):
    venue: Venue
    document: Plain  # as in the journal
    receipts: list[Receipt]

    def packed(self) -> bytes:
        """Only the room is compressed: it holds no card, and it is what can grow large."""
        room = zlib.compress(_to_json([self.venue, self.document["room"]]))
        return msgspec.msgpack.encode([room, _padded([self.document["match"], self.receipts])])

    @classmethod
    def unpacked(cls, data: bytes) -> Self:
        """Raises ValueError for anything else."""
        room, match = msgspec.msgpack.decode(data, type=tuple[bytes, bytes])
        try:
            room = zlib.decompressobj().decompress(room, _MAX_UNPACKED)
        except zlib.error as error:
            raise ValueError("an estate is not compressed") from error
        venue, plain_room = _from_json(room, tuple[Venue, Plain])
        plain_match, receipts = _from_json(match, tuple[Plain | None, list[Receipt]])
        return cls(venue, {"room": plain_room, "match": plain_match}, receipts)


class Sealer:
    """The host's end of one key's log. All heirs are sent the same bytes."""

    def __init__(self, epoch: int, key: bytes) -> None:
        self._epoch, self._cipher = epoch, Cipher(key)
        self._count = self._next_copy = 0
        self._document: Plain = {}

    def start_over(self) -> None:
        """Someone lacks the earlier records."""
        self._next_copy = 0

    def seal(
        self, document: Plain, by: Receipt | None, estate: Callable[[], Estate]
    ) -> Sealed | None:
        """Nothing for a command that changed nothing, since a record would betray a signal."""
        edits, self._document = diff(self._document, document), document
        if not edits and self._next_copy:
            return None
        self._count += 1
        if whole := self._count >= self._next_copy:
            self._next_copy = self._count + RECORDS_PER_COPY
        plain = estate().packed() if whole else _padded([edits, by])
        data = self._cipher.seal(self._count.to_bytes(12), plain)
        return Sealed(self._epoch, self._count, data, whole)


def unseal(records: Sequence[Sealed], key: bytes) -> Estate:
    """From a whole copy and the records after it. Raises ValueError if they do not open."""
    cipher = Cipher(key)
    copy, *changes = (cipher.open(one.n.to_bytes(12), one.data) for one in records)
    estate = Estate.unpacked(copy)
    for change in changes:
        edits, by = _from_json(change, tuple[list[Edit], Receipt | None])
        estate.document = patched(estate.document, edits)
        estate.receipts += [by] if by else []
    return estate


def _padded(value: object) -> bytes:
    text = _to_json(value)
    sizes = map(len, _VALUE.findall(text))
    return text + b" " * sum(_ROOM_FOR_ANY - size for size in sizes if size < _ROOM_FOR_ANY)


def _from_json(text: bytes, kind: Any) -> Any:
    try:
        return msgspec.json.decode(text, type=kind)
    except RecursionError:
        raise ValueError("an estate is nested too deeply") from None
