"""The latest term that this account knows of at each table that has moved, or has nearly."""

from contextlib import suppress
from pathlib import Path

import msgspec

from kortnet.failover.standby import Memory
from kortnet.store.files import change_file, data_folder, discard

MAX_TABLES = 100
_MAX_FILE = 4096


def recall(table: bytes) -> Memory:
    with suppress(OSError, ValueError, RecursionError), _path(table).open("rb") as file:
        return msgspec.json.decode(file.read(_MAX_FILE), type=Memory)
    return Memory()


def memorise(table: bytes, memory: Memory) -> None:
    """A full disk must not cost the others this laptop's vote, so a failure is passed over."""

    def merged() -> bytes:
        known = recall(table)  # another player on this account may have written it
        latest = max(memory, known, key=lambda one: one.term)
        voted = max(memory.voted, known.voted)
        return msgspec.json.encode(msgspec.structs.replace(latest, voted=voted))

    with suppress(OSError):
        change_file(path := _path(table), merged)
        others = {*path.parent.glob("*.json")} - {path}
        for old in sorted(others, key=lambda one: one.stat().st_mtime)[: 1 - MAX_TABLES]:
            discard(old)


def _path(table: bytes) -> Path:
    return data_folder() / "terms" / f"{table.hex()}.json"
