"""The figures of docs/engineering/performance.md, on Linux: scripts/benchmark.py [NAME …]"""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from bench import (
    moves,
    neighbours,
    network,
    page,
    phones,
    quicker_hand,
    races,
    results,
    room,
    screens,
    standbys,
)

BENCHMARKS: dict[str, Callable[[Path], None]] = {
    "moves": moves.measure_at_human_pace,
    "flat_out": moves.measure,
    "standbys": standbys.measure,
    "instructions": moves.count_instructions,
    "room": room.measure,
    "room_cost": room.measure_cost,
    "races": races.measure,
    "even_ping": quicker_hand.measure,
    "phone_races": phones.measure_races,
    "phone_moves": phones.measure_moves,
    "page": page.measure,
    "keys": screens.measure_keys,
    "start": screens.measure_start,
    "results": results.measure,
    "idle": screens.measure_idle,
    "neighbours": neighbours.measure,
    "outages": network.measure_outages,
    "finding": network.measure_finding,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - BENCHMARKS.keys():
        sys.exit(f"There is no benchmark {unknown.pop()}: choose from {', '.join(BENCHMARKS)}.")
    for name in sys.argv[1:] or BENCHMARKS:
        with tempfile.TemporaryDirectory() as folder:
            BENCHMARKS[name](Path(folder))
