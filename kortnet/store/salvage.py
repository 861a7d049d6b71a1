"""Making a resumable file of one that is elsewhere, or that a power cut has left a hole in."""

from contextlib import suppress
from pathlib import Path

from kortnet.store import archive
from kortnet.store.files import write_whole
from kortnet.store.journal import MAX_FILE, Record, SavedMatch, encode_line, read_match, unreadable

NEAR_THE_END = 256 * 1024


def read_before_hole(path: Path) -> tuple[SavedMatch, bool]:
    """Also says whether a zeroed record follows near the end. Any other damage is refused."""
    saved = read_match(path, up_to_damage=True)
    if saved.is_whole_file():
        return saved, False
    rest = saved.rest(NEAR_THE_END + 1)
    if len(rest) <= NEAR_THE_END and b"\0" in rest.lstrip().partition(b"\n")[0]:
        return saved, True
    return read_match(path), False


def cut_at_hole(path: Path, length: int) -> Path:
    """Returns where the original is kept, under a name that is neither listed nor pruned."""
    content = _content(path)
    original = archive.new_path(path.parent).with_suffix(".damaged")
    try:
        write_whole(original, content)
    except OSError as error:
        raise archive.unwritable(original, error) from None
    archive.add(path, content[:length])
    return original


def own_copy(saved: SavedMatch) -> SavedMatch:
    """What was read of a file from elsewhere, as one of this account's matches.

    If it was copied before and is still unfinished, the moves made since are not thrown away.
    """
    path, length = saved.path, saved.length
    folder, content = archive.matches_folder(), _content(path)[:length]
    for known in archive.saved_tables(folder):
        with suppress(OSError), known.open("rb") as file:
            goes_on = file.read(length) == content
            if goes_on and archive.is_unfinished(known) and not archive.has_moved(known):
                return read_match(known)
    kind = archive.LOBBY if archive.is_lobby(path) else archive.MATCH
    copy = archive.new_path(folder, archive.ROOM if saved.room.is_split else kind)
    # Its host is not whoever resumes it here, who must not be given that name and hand.
    saved.room.hosted = False
    content += encode_line(Record([["room", "hosted", False]], moved_to=saved.moved_to))
    archive.add(copy, content)
    return saved._replace(path=copy, length=len(content))


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE)
    except OSError as error:
        raise unreadable(path, error) from None
