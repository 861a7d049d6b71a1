"""Where kortnet's files live, and how they are kept private."""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs

from kortnet.engine.refusals import Refused

_FAR_PAST_THE_END = 2**30
_PAUSES_FOR_READERS = (0.005, 0.02, 0.075, 0.2)  # seconds


class HeldOpen(PermissionError):
    """Windows neither replaces nor deletes a file that some program has open."""


def data_folder() -> Path:
    return _own_folder(platformdirs.user_data_path)


def config_folder() -> Path:
    return _own_folder(platformdirs.user_config_path)


def _own_folder(find: Callable[..., Path]) -> Path:
    # With no home, platformdirs raises or leaves the tilde in, depending on its release.
    with suppress(RuntimeError):
        if (folder := find("kortnet", appauthor=False)).parts[0] != "~":
            return folder
    raise Refused("no_home")


def make_private_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def write_whole(path: Path, content: bytes, *, replace: bool = True) -> None:
    """Write a file that its owner alone can read, so that nobody ever sees half of it."""
    make_private_folder(path.parent)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".draft-")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            sync_to_disk(descriptor)
        if replace:
            _outwait_readers(lambda: Path(draft).replace(path))
        else:
            os.link(draft, path)  # fails if another process got there first
    finally:
        discard(Path(draft))


def discard(path: Path) -> None:
    """Delete a file if it can be done."""
    with suppress(OSError):
        _outwait_readers(path.unlink)


def _outwait_readers(change: Callable[[], object]) -> None:
    """Another kortnet, or a virus scanner, has a file open for a moment only."""
    if sys.platform != "win32":
        change()
        return
    for pause in _PAUSES_FOR_READERS:
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    try:
        change()
    except PermissionError as error:
        raise HeldOpen(*error.args) from error


def sync_to_disk(descriptor: int) -> None:
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's own cache
        import fcntl

        with suppress(OSError):  # not every file system can
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_beside_writer(path: Path, descriptor: int) -> None:
    """Sync a file that another thread goes on writing through `descriptor`."""
    if sys.platform == "win32":  # where a descriptor is locked for as long as it is synced
        with path.open("r+b") as second:
            sync_to_disk(second.fileno())
    else:
        sync_to_disk(descriptor)


def try_lock(descriptor: int) -> bool:
    """Claim a file until it is closed or this process dies."""
    try:
        if sys.platform == "win32":
            import msvcrt

            # A Windows lock also blocks readers, so it covers a byte that nobody reads.
            os.lseek(descriptor, _FAR_PAST_THE_END, os.SEEK_SET)
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # a file system without locks is no reason not to save
    return True
