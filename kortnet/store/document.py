"""A room and its games as plain data, which is what journals and standbys get the edits to.

A document has `room`, and `tables` and `matches` by table number. A table's match is its game's
state: null in the lobby, and kept after the end until the table goes on.
"""

from collections.abc import Mapping

import msgspec
from msgspec import Struct

from kortnet.wire.diff import Plain

FORMAT = 3
FIRST_TABLE = "1"


def updated(document: Plain, room: Struct | None, games: Mapping[str, Plain | None]) -> Plain:
    """With these tables' games, and the room if it has changed. The rest is shared."""
    if room is None:
        return document | {"matches": document["matches"] | games}
    plain = msgspec.to_builtins(room)
    tables = {str(number): table for number, table in enumerate(plain.pop("tables"), start=1)}
    known = document.get("matches", {}) | games
    return {"room": plain, "tables": tables, "matches": {key: known[key] for key in tables}}


def of_one_table(room: Plain, table: Plain, state: Plain | None) -> Plain:
    return {"room": room, "tables": {FIRST_TABLE: table}, "matches": {FIRST_TABLE: state}}


def matches_in_play(document: Plain) -> list[int]:
    """Their numbers."""
    return [
        document["tables"][key]["match"]
        for key, state in document["matches"].items()
        if state and state["phase"] != "match_over"
    ]
