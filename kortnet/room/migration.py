"""Reads a journal of any format as one of today's.

Format 1 is for one table: `room` has that table's fields beside its own, and `match` is its game.
Format 2 is laid out like today's, but has no events: each match had its own file of format 1.
"""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from kortnet.room.draw import has_pairs
from kortnet.store.document import FIRST_TABLE, FORMAT
from kortnet.store.journal import Step, damaged, read_header, read_steps
from kortnet.wire.diff import Plain

# In format 1, these were among the room's.
_FIELDS_OF_A_TABLE = frozenset(
    {"game", "rules", "level", "size", "seats", "watchers", "absent", "paused", "match"}
    | {"played", "match_id", "figures"}
)
_GROUPS = "seats", "watchers"
_Side = tuple[list[str], int]  # its people, and its place


def steps_of(path: Path) -> Iterator[Step]:
    """Each has a `room`, and the same keys in `tables` and `matches`."""
    is_old = read_header(path).kortnet_match < FORMAT
    room: Plain = {}
    tables: dict[str, Plain] = {}
    for step in read_steps(path):
        document = step.document
        try:
            if not room or any(edit[0] not in ("match", "matches") for edit in step.record.set):
                room, tables = _room_and_tables(document, is_old=is_old)
            states = (
                document["matches"] if "tables" in document else {FIRST_TABLE: document["match"]}
            )
            matches = {key: states[key] for key in tables}
            if not all(state is None or isinstance(state, dict) for state in matches.values()):
                raise ValueError("a game is not an object")
        except (LookupError, TypeError, ValueError, AttributeError):
            raise damaged(path, step.line) from None
        yield Step({"room": room, "tables": tables, "matches": matches}, *step[1:])


def _room_and_tables(document: Plain, *, is_old: bool) -> tuple[Plain, dict[str, Plain]]:
    room = msgspec.convert(document["room"], Plain)
    if is_old and "tables" not in document:
        table = {name: value for name, value in room.items() if name in _FIELDS_OF_A_TABLE}
        room = {name: value for name, value in room.items() if name not in _FIELDS_OF_A_TABLE}
        tables = {FIRST_TABLE: table}
    else:
        tables = msgspec.convert(document["tables"], dict[str, Plain])
    if list(tables) != [str(number) for number in range(1, len(tables) + 1)]:
        raise ValueError("the tables are not numbered in order")
    for table in tables.values():
        msgspec.convert(table["match"], int)
    return _with_todays_fields(room, tables) if is_old else (room, tables)


def _with_todays_fields(room: Plain, tables: dict[str, Plain]) -> tuple[Plain, dict[str, Plain]]:
    """Converts a room and its tables from formats 1 and 2, without changing what it is given."""
    removals = [
        one | {"member": _member(one["member"]) | {"presence": "left"}}
        for one in room.get("removals", [])
    ]
    room = room | {"removals": removals}
    if tournament := room.get("tournament"):
        room |= _tournament(tournament, room["results"], tables[FIRST_TABLE]["game"])
    return room, {
        key: table | {group: [*map(_member, table.get(group, []))] for group in _GROUPS}
        for key, table in tables.items()
    }


def _member(old: Plain) -> Plain:
    """Their flags become a presence and an intent."""
    flags = {"elsewhere": "elsewhere", "has_left": "left", "long_away": "gone"}
    presence = next((value for flag, value in flags.items() if old.get(flag)), "here")
    intent = "break" if old.get("on_break") else "play" if old.get("wants_seat", True) else "watch"
    return old | {"presence": presence, "intent": intent}


def _tournament(old: Plain, results: list[Plain], game: str) -> Plain:
    """It had its own list of each match's sides, which now goes into the results."""
    id, sittings = f"{old['seed']:032x}", old["sittings"]
    played = [(number, sides) for number, one in enumerate(sittings, start=1) for sides in one]
    about = {"tournament": id, "matches": old["matches"]}
    about["keeps_pairs"] = has_pairs(game) and not old["draws_pairs"]
    unclaimed, claimed, missing = results.copy(), list[Plain](), list[Plain]()
    for count, (number, sides) in reversed([*enumerate(played, start=1)]):
        sitting = {"sitting": about | {"number": number, "count": count}}
        if unclaimed and (players := _named_as_in(sides, unclaimed[-1]["players"])):
            result = unclaimed.pop()
            anew = {"players": players, "moved": result.get("moved", 0) + 1}
            claimed.insert(0, result | sitting | anew)
        else:
            missing.insert(0, _result_from(sides, f"{id[4:]}{count:04x}", game) | sitting)
    tournament = old | {"id": id, "sitting": len(sittings)}
    return {"tournament": tournament, "results": missing + unclaimed + claimed}


def _named_as_in(sides: list[_Side], players: list[Plain]) -> list[Plain]:
    """Empty, unless it is the same match. Only the sides have followed changes of name."""
    names = [iter(names) for names, _ in sides]
    renamed = []
    for seat, player in enumerate(players):
        side = player.get("team", seat)
        if side >= len(sides) or sides[side][1] != player["place"]:
            return []
        renamed.append(player if player.get("bot") else player | {"name": next(names[side], "")})
    is_whole = all(one["name"] for one in renamed) and not any(map(list, names))
    return renamed if is_whole else []


def _result_from(sides: list[_Side], match: str, game: str) -> Plain:
    """For a match whose result the room had let go. It is `undone`, so no book counts it twice."""
    players = [
        {"name": name, "place": place, "score": 0, "team": team, "bot": None if names else "normal"}
        for team, (names, place) in enumerate(sides)
        for name in names or [f"Bot {team + 1}"]
    ]
    blank = {"kind": "result", "number": 0, "at": 0, "rules": {}, "rounds": 0, "undone": True}
    return blank | {"match": match, "game": game, "players": players}
