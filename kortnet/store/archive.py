"""The folder of rooms' journals and of their matches' own files."""

import secrets
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from kortnet.engine.refusals import Refused
from kortnet.store.files import data_folder, discard, sync_to_disk, try_lock, write_whole
from kortnet.store.journal import (
    Header,
    Record,
    encode_line,
    ended_matches,
    is_whole_file,
    last_mark,
    read_header,
    read_steps,
)
from kortnet.store.recency import latest_first, note_as_latest
from kortnet.wire.diff import Plain

MOST_BYTES = 64 * 1024 * 1024  # in a folder, past which its oldest finished matches are deleted
RECENT_DAYS = 30
RECENT_FILES = 100  # are recent too, whatever the clock says

JOURNAL, MATCH = ".kortnet-journal", ".kortnet"
PART = ".kortnet-part"  # what a match in play had come to when its journal was begun anew
OLD_LOBBY, OLD_ROOM = ".kortnet-lobby", ".kortnet-room"  # journals of formats 1 and 2


def matches_folder() -> Path:
    return data_folder() / "matches"


def new_path(folder: Path, kind: str = JOURNAL) -> Path:
    path = folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(3)}{kind}"
    return new_path(folder, kind) if path.exists() else path


def own_path(journal: Path, number: int, kind: str = MATCH) -> Path:
    """Where the match of that number is kept once it has been taken out of the journal."""
    return journal.with_name(f"{journal.stem}-{number}{kind}")


def without_own_file(journal: Path) -> set[int]:
    """The numbers of the matches that have ended in it, and are nowhere else yet."""
    ended = ended_matches(journal) if journal.suffix == JOURNAL else set()
    return {number for number in ended if not own_path(journal, number).exists()}


def is_lobby(path: Path) -> bool:
    """A journal with no match in play, or an old room's, whose matches have files of their own."""
    return path.suffix in (OLD_LOBBY, OLD_ROOM) or last_mark(path).idle


def all_files(folder: Path) -> list[Path]:
    """The most recently played first."""
    kinds = JOURNAL, MATCH, OLD_LOBBY, OLD_ROOM
    try:
        return latest_first(folder, [path for path in folder.iterdir() if path.suffix in kinds])
    except OSError:
        return []


def successors(files: Collection[Path]) -> dict[Path, Path]:
    """For each of these journals that has been begun anew, the one that has taken its place."""
    headers = {path: header for path in files if (header := header_of(path))}
    found = {}
    for path, header in headers.items():
        former = path.parent / header.follows
        if former != path and former in headers and _has_record(path):
            found[former] = path
    return found


def saved_files(folder: Path) -> list[Path]:
    """The latest first, but no journal that its table has left behind."""
    return _current(all_files(folder))


def _current(files: list[Path]) -> list[Path]:
    found, tables, replaced = [], set(), successors(files)
    for path in files:
        header = header_of(path)
        identity = header and header.access.identity
        if not (path in replaced or (identity in tables and is_lobby(path))):
            found.append(path)
        if header and not last_mark(path).in_room:
            tables.add(identity)
    return found


def saved_matches(folder: Path) -> list[Path]:
    """Matches' own files, and journals with a match in play."""
    return [path for path in saved_files(folder) if not is_lobby(path)]


def saved_tables(folder: Path) -> list[Path]:
    """The files that hold a whole room. In format 1, a match's own file did."""
    return [path for path in saved_files(folder) if not last_mark(path).in_room]


def journal_of(match: Path) -> Path:
    """For a match of a room that can still be resumed from beside it. For any other, its own."""
    if last_mark(match).in_room and (header := header_of(match)):
        for path in saved_tables(match.parent):
            other = header_of(path)
            if other and other.access.identity == header.access.identity:
                return path if is_unfinished(path) else match
    return match


def prune(folder: Path) -> None:
    """Nothing that is unfinished or recent is deleted, however much room it takes."""
    parts, files = list(folder.glob(f"*{PART}")), all_files(folder)
    current, replaced = _current(files), successors(files)  # which `tidy` deletes in their turn
    unwanted = {*files} - {*current} - {*replaced}
    size, long_ago = 0, time.time() - RECENT_DAYS * 24 * 3600
    for place, path in enumerate(current):
        with suppress(OSError):  # another host may be pruning
            status = path.stat()
            size += status.st_size
            is_old = place >= RECENT_FILES and status.st_mtime < long_ago
            if size > MOST_BYTES and is_old and (has_moved(path) or not is_unfinished(path)):
                unwanted.add(path)
    for path in unwanted:
        if not (in_use(path) or without_own_file(path)):
            discard(path)
    headers = filter(None, map(header_of, all_files(folder)))
    followed = {Path(header.follows).stem for header in headers}
    for path in parts:
        if path.stem.rpartition("-")[0] not in followed:
            discard(path)


def is_worth_keeping(document: Plain) -> bool:
    """Has anything happened that the same command would not bring back?"""
    has_played = any(table["match"] for table in document["tables"].values())
    return has_played or _people(document) > (1 if document["room"].get("hosted") else 0)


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
    header = header_of(path)
    return bool(header and header.access.solo)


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


def mark_moved(path: Path, length: int, address: str) -> None:
    """Note that the table of a file that no host has open went on at `address`."""
    last = last_mark(path)
    try:
        with path.open("r+b") as file:
            if not (is_whole_file(path, length) and try_lock(file.fileno())):
                raise Refused("match_in_use")
            file.truncate(length)
            file.seek(length)
            file.write(encode_line(Record(idle=last.idle, over=last.over, moved_to=address)))
            file.flush()
            sync_to_disk(file.fileno())
    except OSError as error:
        raise unwritable(path, error) from None


def add(path: Path, content: bytes) -> None:
    try:
        write_whole(path, content)
    except OSError as error:
        raise unwritable(path, error) from None
    note_as_latest(path)


def unwritable(path: Path, error: OSError) -> Refused:
    return Refused("journal_unwritable", path=str(path), text=error.strerror or "")


def header_of(path: Path) -> Header | None:
    try:
        return read_header(path)
    except Refused:
        return None


def _has_record(path: Path) -> bool:
    try:
        return next(read_steps(path), None) is not None
    except Refused:
        return False


def _people(document: Plain) -> int:
    """Format 1 has its one table's fields among the room's."""
    tables = document["tables"].values() if "tables" in document else [document["room"]]
    members = (one for table in tables for one in table["seats"] + table.get("watchers", []))
    return sum(not member.get("bot") for member in members)
