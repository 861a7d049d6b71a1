"""Where kortnet's files live, and how they are kept private."""

import os
import sys
import tempfile
from pathlib import Path

import platformdirs

_FAR_PAST_THE_END = 2**30


def data_folder() -> Path:
    return platformdirs.user_data_path("kortnet", appauthor=False)


def config_folder() -> Path:
    return platformdirs.user_config_path("kortnet", appauthor=False)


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
            os.fsync(descriptor)
        if replace:
            Path(draft).replace(path)
        else:
            os.link(draft, path)  # fails if another process got there first
    finally:
        Path(draft).unlink(missing_ok=True)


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
