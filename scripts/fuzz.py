"""Feed mutated input to every reader, under caps on memory and time.

    python scripts/fuzz.py [INPUTS_PER_READER] [SEED]

A reader may accept an input or refuse it in its own way. Anything else is a finding.
"""

import io
import os
import resource
import signal
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from random import Random

from fuzzing.browsers import fuzz_pages, fuzz_requests
from fuzzing.failover import fuzz_ballots, fuzz_records, fuzz_standbys_to_host
from fuzzing.journals import fuzz_journals
from fuzzing.league import fuzz_copies, fuzz_leagues
from fuzzing.terminal import fuzz_screens, fuzz_typed_lines
from fuzzing.wire import fuzz_discovery, fuzz_frames, fuzz_messages_to_client, fuzz_messages_to_host

MEMORY_CAP = 512 * 1024 * 1024
SECONDS_PER_INPUT = 2
READERS: list[Callable[[Random], None]] = [
    fuzz_frames,
    fuzz_messages_to_host,
    fuzz_messages_to_client,
    fuzz_typed_lines,
    fuzz_journals,
    fuzz_discovery,
    fuzz_requests,
]
# Each input to these is a whole sitting.
SLOW_READERS: list[Callable[[Random], None]] = [
    fuzz_screens,
    fuzz_pages,
    fuzz_standbys_to_host,
    fuzz_records,
    fuzz_ballots,
    fuzz_leagues,
    fuzz_copies,
]


def _too_slow(*_: object) -> None:
    raise RuntimeError("one input took too long")


def main(inputs: int = 20_000, seed: int = 1) -> int:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    signal.signal(signal.SIGVTALRM, _too_slow)
    findings = 0
    for reader in READERS + SLOW_READERS:
        start = time.monotonic()
        count = inputs // 10 if reader in SLOW_READERS else inputs
        for number in range(count):
            signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_PER_INPUT)
            try:
                with redirect_stdout(io.StringIO()):
                    reader(Random(f"{seed} {number}"))
            except Exception as error:
                findings += 1
                place = traceback.extract_tb(error.__traceback__)[-1]
                print(
                    f"{reader.__name__}, input {number}: {error!r} in {place.name}:{place.lineno}"
                )
        print(f"{reader.__name__}: {count} inputs in {time.monotonic() - start:.0f} s")
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return 1 if findings else 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["XDG_CONFIG_HOME"] = home  # the screen's menu saves settings
        sys.exit(main(*map(int, sys.argv[1:])))
