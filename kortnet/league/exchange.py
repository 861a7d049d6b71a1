"""What two laptops say to even out one league. It knows no socket: bytes in, bytes out.

An entry's id cannot be guessed, so a laptop that knows one of mine has been given the league. The
host first sends hints, which only someone who has those entries can read, and the guest names one.
Neither has then told a stranger anything.

The host sends the ids of its entries. The guest then offers some that the host lacks and asks for
some that it lacks itself, and the host answers, until nothing is left.
"""

import hashlib
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from kortnet.league.book import MAX_ENTRIES, open_book
from kortnet.league.entries import ID_SIZE, MAX_ENTRY
from kortnet.wire.framing import ProtocolError

BATCH = 200
MAX_INVENTORY = MAX_ENTRIES * ID_SIZE
MAX_SWAP = BATCH * (MAX_ENTRY + 2 * ID_SIZE)
MAX_SWAPS = MAX_ENTRIES // BATCH


class Swap(Struct):
    """Entries as their JSON, and the ids of those that are wanted in return."""

    entries: Annotated[list[bytes], Meta(max_length=BATCH)] = []
    wanted: Annotated[list[bytes], Meta(max_length=BATCH)] = []


def ledger(league: str) -> str:
    with open_book() as book:
        return book.ledger(league)


def own_leagues() -> tuple[list[str], str]:
    """All of them, and the one that this laptop last played in."""
    with open_book() as book:
        return book.leagues(), book.last_league()


def hints(league: str, table: bytes) -> bytes:
    """They are tied to the table's certificate, so no other can pass them off as its own."""
    return b"".join(sorted(_hint(id, table) for id in _ids_in(inventory(league))))


def entry_in_common(league: str, table: bytes, hosts_hints: bytes) -> bytes | None:
    theirs = _ids_in(hosts_hints)
    return next((id for id in _ids_in(inventory(league)) if _hint(id, table) in theirs), None)


def has_any(league: str, id: bytes | None = None) -> bool:
    """Any entry of that league, or the one with that `id`."""
    with open_book() as book:
        return bool(book.bodies(league, [id]) if id else book.has(league))


def inventory(league: str) -> bytes:
    with open_book() as book:
        return b"".join(book.ids(league))[:MAX_INVENTORY]


def answer(league: str, packed: bytes) -> bytes:
    """Take what a swap brings, and make the one that answers it."""
    try:
        swap = msgspec.msgpack.decode(packed, type=Swap)
    except (ValueError, RecursionError) as error:
        raise ProtocolError("a swap is malformed") from error
    with open_book(create=bool(swap.entries)) as book:
        book.take_from_others(league, swap.entries)
        return msgspec.msgpack.encode(Swap(book.bodies(league, swap.wanted)))


class Differences:
    """The guest's side."""

    def __init__(self, league: str, hosts_inventory: bytes) -> None:
        theirs, ours = _ids_in(hosts_inventory), _ids_in(inventory(league))
        self._league = league
        self._to_give, self._to_get = sorted(ours - theirs), sorted(theirs - ours)

    def next_swap(self) -> bytes | None:
        given, wanted = self._to_give[:BATCH], self._to_get[:BATCH]
        del self._to_give[:BATCH], self._to_get[:BATCH]
        if not (given or wanted):
            return None
        with open_book() as book:
            return msgspec.msgpack.encode(Swap(book.bodies(self._league, given), wanted))


def _ids_in(inventory: bytes) -> set[bytes]:
    return {inventory[at : at + ID_SIZE] for at in range(0, len(inventory), ID_SIZE)}


def _hint(id: bytes, table: bytes) -> bytes:
    return hashlib.sha256(table + id).digest()[:ID_SIZE]
