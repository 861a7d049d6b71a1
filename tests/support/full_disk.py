import signal
from contextlib import contextmanager

import pytest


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
