"""Reading a Linux process's CPU time and memory, and printing results."""

import re
import socket
import struct
from collections.abc import Sequence
from pathlib import Path

_BYTES_RECEIVED_AT = 128  # in struct tcp_info


def cpu_seconds(pid: int) -> float:
    tasks = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9


def resident_megabytes(pid: int) -> float:
    found = re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    assert found
    return int(found[1]) / 1024


def bytes_received(sock: socket.socket) -> int:
    """As the kernel counts TCP payload, so with TLS."""
    info = sock.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 256)
    count: int = struct.unpack_from("Q", info, _BYTES_RECEIVED_AT)[0]
    return count


def percentile(samples: Sequence[float], share: float) -> float:
    return sorted(samples)[min(len(samples) - 1, int(len(samples) * share))]


def compare(what: str, ours: float, yardstick: float, unit: str) -> None:
    print(f"{what}: {ours:.3g} against {yardstick:.3g} {unit} = {ours / yardstick:.2f}×")
