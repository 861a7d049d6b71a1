"""Where kortnet's files live, and how they are kept private."""

import errno
import os
import stat
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from kortnet.engine.refusals import Refused

_FAR_PAST_THE_END = 2**30
_LOCK_SECONDS = 5
_PAUSES_FOR_READERS = (0.005, 0.02, 0.075, 0.2)  # seconds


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


def write_whole(path: Path, content: bytes, *, mode: int = 0o600) -> None:
    """Write a file so that nobody ever sees half of it, not even after a power cut."""
    make_private_folder(path.parent)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".draft-")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            sync_to_disk(descriptor)
        draft.chmod(mode)
        _outwait_readers(lambda: draft.replace(path))
        sync_name(path)
    finally:
        discard(draft)


def change_file(path: Path, changed: Callable[[], bytes | None]) -> None:
    """For small files that several windows share. `changed` reads it, and gives the new content.

    One writer at a time does so, and so nobody's change is lost. A file that its owner has set up
    keeps its links and its permissions, and one that they have made read-only is not written.
    """
    with _as_only_writer():
        if (content := changed()) is None:
            return
        if not (target := path.resolve()).exists():
            write_whole(target, content)
            return
        status = target.stat()
        if not status.st_mode & stat.S_IWUSR:
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
        if status.st_nlink == 1:
            # If an editor holds it, or its folder is closed, it may yet be written in place.
            with suppress(PermissionError):
                write_whole(target, content, mode=stat.S_IMODE(status.st_mode))
                return
        with target.open("r+b") as file:
            file.write(content)
            file.truncate()
            sync_to_disk(file.fileno())


@contextmanager
def _as_only_writer() -> Iterator[None]:
    """The lock is a file of its own, since the others are replaced when they are written."""
    give_up = time.monotonic() + _LOCK_SECONDS
    make_private_folder(folder := data_folder())
    with (folder / "lock").open("ab") as lock:
        while not try_lock(lock.fileno()):
            if time.monotonic() > give_up:
                raise TimeoutError(errno.ETIMEDOUT, os.strerror(errno.ETIMEDOUT))
            time.sleep(_PAUSES_FOR_READERS[0])
        yield


def discard(path: Path) -> None:
    """Delete a file if it can be done."""
    with suppress(OSError):
        _outwait_readers(path.unlink)


def _outwait_readers(change: Callable[[], object]) -> None:
    """Windows neither replaces nor deletes a file that a reader or a virus scanner has open."""
    for pause in _PAUSES_FOR_READERS if sys.platform == "win32" else ():
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    change()


def sync_to_disk(descriptor: int) -> None:
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's own cache
        import fcntl

        with suppress(OSError):  # not every file system can
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_name(path: Path) -> None:
    """A new file is lost in a power cut unless its folder is synced too. Windows has no way to."""
    with suppress(OSError):
        descriptor = os.open(path.parent, os.O_RDONLY)
        try:
            sync_to_disk(descriptor)
        finally:
            os.close(descriptor)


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
