"""The garbage collector's settings. By default it takes a tenth of a start, and finds nothing."""

import gc

_WHILE_STARTING, _WHILE_RUNNING = 500_000, 20_000  # new objects between two collections


def begin_start() -> None:
    gc.set_threshold(_WHILE_STARTING)


def end_start() -> None:
    """What has been loaded stays for good, so no collection needs to walk it."""
    gc.freeze()
    gc.set_threshold(_WHILE_RUNNING)
