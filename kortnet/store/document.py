"""A room and its games as plain data, which is what journals and standbys get the edits to.

Format 1 is for one table, and is what earlier releases read: `room` has that table's fields beside
its own, and `match` is its game. Format 2 has `room`, and `tables` and `matches` by table number.
"""

from collections.abc import Mapping

import msgspec
from msgspec import Struct

from kortnet.store.room import RoomState
from kortnet.wire.diff import Plain

LATEST_FORMAT = 2
FIRST_TABLE = "1"


class _Parts(Struct):
    room: Plain
    match: Plain | None = None
    tables: dict[str, Plain] = {}
    matches: dict[str, Plain | None] = {}


def format_of(document: Plain) -> int:
    return 2 if "tables" in document else 1


def updated(document: Plain, room: RoomState | None, games: Mapping[str, Plain | None]) -> Plain:
    """With these tables' games, and the room if it has changed. The rest is shared."""
    if room is None:
        if "tables" in document:
            return document | {"matches": document["matches"] | games}
        return {"room": document["room"], "match": games[FIRST_TABLE]}
    plain = msgspec.to_builtins(room)
    listed = plain.pop("tables")
    if not room.is_split:
        return {"room": plain | listed[0], "match": games[FIRST_TABLE]}
    tables = {str(number): table for number, table in enumerate(listed, start=1)}
    known = document.get("matches", {}) | games
    return {"room": plain, "tables": tables, "matches": {key: known[key] for key in tables}}


def opened(document: Plain) -> tuple[RoomState, list[Plain | None]]:
    """The room, and each table's game. Raises ValueError for anything else."""
    parts = msgspec.convert(document, _Parts)
    tables, games = [parts.room], [parts.match]
    if "tables" in document:
        tables, games = [*parts.tables.values()], [*map(parts.matches.get, parts.tables)]
    return msgspec.convert(parts.room | {"tables": tables}, RoomState), games


def match_alone(document: Plain, key: str) -> Plain:
    """One table's match, in format 1, with enough of the room to replay it and file its result."""
    if "tables" not in document:
        return document
    room, table, match = document["room"], document["tables"][key], document["matches"][key]
    is_over = match and match["phase"] == "match_over"
    results = [one for one in room["results"] if one["number"] == table["match"]] if is_over else []
    about = {"league": room["league"], "term": room["term"], "results": results}
    return {"room": table | about | {"watchers": []}, "match": match}
