"""Making a resumable file of one that is elsewhere, or that a power cut has left a hole in."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from kortnet.engine.refusals import Refused
from kortnet.room.migration import steps_of
from kortnet.room.saved import SavedMatch, read_match
from kortnet.store import archive
from kortnet.store.access import Access
from kortnet.store.document import FORMAT, matches_in_play
from kortnet.store.files import discard, write_whole
from kortnet.store.journal import (
    MAX_FILE,
    Header,
    Record,
    damaged,
    encode_line,
    is_whole_file,
    read_from,
    read_header,
)
from kortnet.store.table_copy import TableCopy
from kortnet.wire.diff import Plain, diff

NEAR_THE_END = 256 * 1024


def read_before_hole(path: Path) -> tuple[SavedMatch, bool]:
    """Also says whether a zeroed record follows near the end. Any other damage is refused."""
    saved = read_match(path, up_to_damage=True)
    if is_whole_file(path, saved.length):
        return saved, False
    rest = read_from(path, saved.length, NEAR_THE_END + 1)
    if len(rest) <= NEAR_THE_END and b"\0" in rest.lstrip().partition(b"\n")[0]:
        return saved, True
    return read_match(path), False


def cut_at_hole(path: Path, length: int) -> Path:
    """Returns where the original is kept, under a name that is neither listed nor pruned."""
    content = read_from(path, 0, MAX_FILE)
    original = archive.new_path(path.parent, ".damaged")
    try:
        write_whole(original, content)
    except OSError as error:
        raise archive.unwritable(original, error) from None
    archive.add(path, content[:length])
    return original


def own_copy(saved: SavedMatch) -> SavedMatch:
    """What was read of a file from elsewhere, as one of this account's journals.

    If it was copied before and is still unfinished, the moves made since are not thrown away.
    """
    folder, content = archive.matches_folder(), read_from(saved.path, 0, saved.length)
    origin = hashlib.sha256(content).hexdigest()
    for known in archive.saved_tables(folder):
        with suppress(Refused):
            goes_on = read_header(known).origin == origin
            goes_on = goes_on or read_from(known, 0, saved.length) == content
            if goes_on and archive.is_unfinished(known) and not archive.has_moved(known):
                return read_match(known)
    # Its host is not whoever resumes it here, who must not be given that name and hand.
    saved.room.hosted = saved.document["room"]["hosted"] = False
    idle = not matches_in_play(saved.document)
    last = Record([["room", "hosted", False]], idle=idle, moved_to=saved.moved_to)
    is_old = read_header(saved.path).kortnet_match < FORMAT
    records = b"".join(_rewritten(saved)) if is_old else content.lstrip().partition(b"\n")[2]
    content = encode_line(Header(FORMAT, saved.access, origin=origin)) + records + encode_line(last)
    archive.add(copy := archive.new_path(folder), content)
    return saved._replace(path=copy, length=len(content))


def _rewritten(saved: SavedMatch) -> Iterator[bytes]:
    written: Plain = {}
    for document, record, _, end in steps_of(saved.path):
        record.set, written = diff(written, document), document
        yield encode_line(record)
        if end == saved.length:  # a hole may follow
            return


def write_inherited(copy: TableCopy) -> Path:
    """Save a table that comes from another machine, for this one to resume."""
    path = archive.new_path(archive.matches_folder())
    try:
        idle = not matches_in_play(copy.document)
    except (LookupError, TypeError, AttributeError):
        raise damaged(path, 2) from None
    records = [Record(diff({}, copy.document), idle=idle)]
    records += [Record(by=receipt, idle=idle) for receipt in copy.receipts]
    archive.add(
        path, encode_line(Header(FORMAT, copy.access)) + b"".join(map(encode_line, records))
    )
    try:
        read_match(path)
    except Refused:
        discard(path)
        raise
    return path


def latest_copy(is_table: Callable[[Access], bool], term: int) -> Path:
    """A file to resume that table from, if this account hosted it in that term or a later one."""
    for path in archive.saved_tables(archive.matches_folder()):
        header = archive.header_of(path)
        is_ours = header and is_table(header.access) and not archive.has_moved(path)
        if is_ours and not archive.in_use(path) and read_match(path).room.term >= term:
            return path
    raise Refused("nothing_to_resume")
