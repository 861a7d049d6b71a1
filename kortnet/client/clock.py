"""The one clock of the mirror, the presenter and the front ends, which compare their times."""

import time


def fine_time() -> float:
    """Not `time.monotonic`: on Windows before Python 3.13, that ticks only every 15.6 ms."""
    return time.perf_counter()
