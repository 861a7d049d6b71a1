"""A disk that fills up, and one that loses all that is unsynced when the power goes."""

import os
import signal
import stat
import sys
from contextlib import contextmanager

import pytest

from kortnet.store.archive import matches_folder


@contextmanager
def full_disk(room=10):
    """No file of this process can grow past `room` bytes."""
    resource = pytest.importorskip("resource", reason="only Unix can limit a file's size")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


class Disk:
    """Its `fsync` stands in for the real one, and notes what a power cut would leave."""

    def __init__(self):
        self.syncs, self._sizes, self._names = 0, {}, set()

    def fsync(self, descriptor):
        self.syncs += 1
        if stat.S_ISDIR((status := os.fstat(descriptor)).st_mode):
            self._names |= {entry.name for entry in os.scandir(descriptor)}
        else:
            self._sizes[status.st_ino] = status.st_size

    def left_of(self, path):
        """None if even its name would be gone. Windows syncs a name with its file."""
        size = self._sizes.get(path.stat().st_ino, 0)
        is_named = path.name in self._names or (sys.platform == "win32" and size)
        return path.read_bytes()[:size] if is_named else None

    def left_after_a_cut(self):
        """The saved matches, by name."""
        left = {path.name: self.left_of(path) for path in matches_folder().iterdir()}
        return {name: content for name, content in left.items() if content is not None}
