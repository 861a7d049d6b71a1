"""The folder of saved matches, and of the lobbies and rooms that stopped."""

import secrets
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

import msgspec

from kortnet.engine.refusals import Refused
from kortnet.store.document import FIRST_TABLE, format_of, updated
from kortnet.store.files import data_folder, discard, sync_to_disk, try_lock, write_whole
from kortnet.store.journal import (
    Header,
    Record,
    SavedMatch,
    encode_line,
    last_mark,
    read_match,
    read_steps,
    read_venue,
)
from kortnet.store.recency import latest_first, note_as_latest
from kortnet.store.room import Venue
from kortnet.store.table_copy import TableCopy
from kortnet.wire.diff import Plain, diff

MATCHES_KEPT = 50
OLDER_UNFINISHED_KEPT = 50
LOBBIES_KEPT = 10
MATCH = ".kortnet"
LOBBY, ROOM = ".kortnet-lobby", ".kortnet-room"  # which versions that do not know them pass over
_MARK_LENGTH = 6


def matches_folder() -> Path:
    return data_folder() / "matches"


def new_path(folder: Path, kind: str = MATCH, *, mark: str | None = None) -> Path:
    """A match's file is marked with the start of its id, so that its room can find it."""
    stem = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{(mark or secrets.token_hex())[:_MARK_LENGTH]}"
    path = folder / (stem + kind)
    return new_path(folder, kind) if path.exists() else path


def is_lobby(path: Path) -> bool:
    """A room's file counts as one: it is no single match's."""
    return path.suffix in (LOBBY, ROOM)


def is_room(path: Path) -> bool:
    return path.suffix == ROOM


def saved_matches(folder: Path) -> list[Path]:
    """The most recently played first."""
    return [path for path in _files(folder) if not is_lobby(path)]


def saved_tables(folder: Path, *, with_matches_of_rooms: bool = False) -> list[Path]:
    """Matches and lobbies, the latest first, but no lobby that its table has left behind."""
    found, tables = [], set()
    for path in _files(folder):
        if not is_lobby(path) and last_mark(path).in_room:
            found += [path] * with_matches_of_rooms
            continue
        venue = _venue_of(path)
        if not (is_lobby(path) and venue and venue.identity in tables):
            found.append(path)
        if venue:
            tables.add(venue.identity)
    return found


def room_file_of(match: Path) -> Path:
    """For a match of a room that is still saved beside it. For any other, its own."""
    venue = _venue_of(match) if last_mark(match).in_room else None
    for path in filter(is_room, saved_tables(match.parent)) if venue else ():
        if (other := _venue_of(path)) and venue and other.identity == venue.identity:
            return path
    return match


def own_files(folder: Path, room: SavedMatch) -> dict[str, SavedMatch]:
    """By table, the files of a room's matches in play. One may lack the last move."""
    found = {}
    for number, (table, game) in enumerate(zip(room.room.tables, room.games, strict=True), start=1):
        for path in folder.glob(f"*-{(table.match_id or '')[:_MARK_LENGTH]}{MATCH}"):
            with suppress(Refused):
                if game and is_unfinished(path) and not has_moved(path):
                    saved = read_match(path)
                    if (saved.table.match_id, saved.room.term) == (table.match_id, room.room.term):
                        found[str(number)] = saved
    return found


def prune(folder: Path, *, room_for: int = 0) -> None:
    """An unfinished match between people makes way only for others like it."""
    old = saved_matches(folder)[MATCHES_KEPT - room_for :]
    lobbies = list(filter(is_lobby, _files(folder)))
    spared = list(filter(_is_awaited, old))[:OLDER_UNFINISHED_KEPT]
    if lobbies:
        spared += list(filter(is_lobby, saved_tables(folder)))[:LOBBIES_KEPT]
    for path in old + lobbies:
        if path not in spared and not in_use(path):
            with suppress(OSError):
                path.unlink()


def is_worth_keeping(lobby: Plain) -> bool:
    """Has anything happened that the same command would not bring back?"""
    room = lobby["room"]
    return bool(room.get("match")) or _people(lobby) > (1 if room.get("hosted") else 0)


def in_use(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return not try_lock(file.fileno())
    except OSError:
        return False


def is_unfinished(path: Path) -> bool:
    """A damaged file counts as unfinished, so that resuming reports it instead of skipping it."""
    if last_mark(path).over:
        return False
    try:
        return next(read_steps(path), None) is not None
    except Refused as problem:
        return problem.code != "empty_journal"


def has_moved(path: Path) -> bool:
    return last_mark(path).moved_to is not None


def is_solo(path: Path) -> bool:
    venue = _venue_of(path)
    return bool(venue and venue.solo)


def latest_unfinished(folder: Path, *, solo: bool, without: Collection[Path] = ()) -> Path:
    """What to resume. Games against bots neither hide the family's match nor take it over.

    A copy of a table that has moved counts only if it is the latest, as the way back to that table.
    """
    tables = [path for path in saved_tables(folder) if not solo or is_solo(path)]
    tables.sort(key=is_solo)
    unfinished = [
        path
        for path in tables
        if is_unfinished(path) and (path == tables[0] or not (has_moved(path) or path in without))
    ]
    for path in unfinished:
        if not in_use(path):
            return path
    raise Refused("match_in_use" if unfinished else "nothing_to_resume")


def worth_offering(folder: Path) -> Path | None:
    """The last hosted table, if it was cut short. Older ones were passed over already."""
    hosted = (path for path in saved_tables(folder) if not is_solo(path) and not in_use(path))
    latest = next(hosted, None)
    return latest if latest and is_unfinished(latest) and not has_moved(latest) else None


def mark_moved(saved: SavedMatch, address: str) -> None:
    """Note that the table of a file that no host has open went on at `address`."""
    path, length, over = saved.path, saved.length, last_mark(saved.path).over
    try:
        with path.open("r+b") as file:
            if not (saved.is_whole_file() and try_lock(file.fileno())):
                raise Refused("match_in_use")
            file.truncate(length)
            file.seek(length)
            file.write(encode_line(Record(over=over, moved_to=address)))
            file.flush()
            sync_to_disk(file.fileno())
    except OSError as error:
        raise unwritable(path, error) from None


def latest_copy(is_table: Callable[[Venue], bool], term: int) -> Path:
    """A file to resume that table from, if this account hosted it in that term or a later one."""
    for path in saved_tables(matches_folder()):
        venue = _venue_of(path)
        if venue and is_table(venue) and not (has_moved(path) or in_use(path)):
            saved = read_match(path)
            if saved.room.term >= term:
                return write_inherited(_ended(saved)) if last_mark(path).over else path
    raise Refused("nothing_to_resume")


def _ended(saved: SavedMatch) -> TableCopy:
    match = msgspec.to_builtins(saved.game and saved.game.state)
    return TableCopy(saved.venue, updated({}, saved.room, {FIRST_TABLE: match}), [])


def write_inherited(copy: TableCopy) -> Path:
    """Save a table that comes from another machine, for this one to resume."""
    venue, document, receipts = copy.venue, copy.document, copy.receipts
    match = document.get("match")
    in_play = isinstance(match, dict) and match.get("phase") != "match_over"
    records = [Record(diff({}, document)), *(Record(by=receipt) for receipt in receipts)]
    content = encode_line(Header(format_of(document), venue)) + b"".join(map(encode_line, records))
    path = new_path(
        matches_folder(), ROOM if format_of(document) > 1 else MATCH if in_play else LOBBY
    )
    add(path, content)
    try:
        read_match(path)
    except Refused:
        discard(path)
        raise
    return path


def add(path: Path, content: bytes) -> None:
    try:
        write_whole(path, content)
    except OSError as error:
        raise unwritable(path, error) from None
    note_as_latest(path)


def unwritable(path: Path, error: OSError) -> Refused:
    return Refused("journal_unwritable", path=str(path), text=error.strerror or "")


def _files(folder: Path) -> list[Path]:
    try:
        found = [path for path in folder.iterdir() if path.suffix in (MATCH, LOBBY, ROOM)]
    except OSError:
        return []
    return latest_first(folder, found)


def _venue_of(path: Path) -> Venue | None:
    try:
        return read_venue(path)
    except Refused:
        return None


def _is_awaited(path: Path) -> bool:
    """Is it an unfinished match between people? A damaged one may be."""
    if is_solo(path) or has_moved(path) or not is_unfinished(path):
        return False
    try:
        return any(_people(step.document) > 1 for step in read_steps(path))
    except (Refused, LookupError, TypeError, AttributeError):
        return True


def _people(document: Plain) -> int:
    room = document["room"]
    return sum(not member.get("bot") for member in room["seats"] + room.get("watchers", []))
