"""When a packet reached this machine, by the kernel's clock where it tells us.

Only Linux stamps TCP. Elsewhere `receive` gives no stamp, and the reader uses the time of reading.
"""

import socket
import struct
import sys
import time
from collections.abc import Callable
from contextlib import suppress

_SO_TIMESTAMPNS = getattr(socket, "SO_TIMESTAMPNS", 35)
_TIMESPEC = struct.Struct("ll")
_STEP_NS = 1_000_000


def enable(listener: socket.socket) -> None:
    """Call before listening: accepted sockets inherit it, and it takes a moment to start."""
    if sys.platform == "linux":
        with suppress(OSError):
            listener.setsockopt(socket.SOL_SOCKET, _SO_TIMESTAMPNS, 1)


def receive(sock: socket.socket, size: int) -> tuple[bytes, int | None]:
    """Bytes from the socket, and when the last of them arrived, in wall-clock nanoseconds."""
    if sys.platform == "linux":
        data, notes, _flags, _address = sock.recvmsg(size, socket.CMSG_SPACE(_TIMESPEC.size))
        for _level, kind, note in notes:
            if kind == _SO_TIMESTAMPNS and len(note) == _TIMESPEC.size:
                seconds, nanoseconds = _TIMESPEC.unpack(note)
                return data, seconds * 1_000_000_000 + nanoseconds
        return data, None
    return sock.recv(size), None


class StampClock:
    """Turns wall-clock stamps into times on a steady clock.

    The two tick alike, so one fixed offset keeps stamps exactly in order. It is measured anew only
    when the wall clock has stepped.
    """

    def __init__(self, steady: Callable[[], float]) -> None:
        self._steady = steady
        self._offset_ns = self._measure()

    def read(self) -> float:
        """The steady time now."""
        now = self._steady()
        if self._has_stepped(time.time_ns() - round(now * 1e9)):
            offset = self._measure()  # or were we only interrupted between the two clocks?
            if self._has_stepped(offset):
                self._offset_ns = offset
        return now

    def time_of(self, stamp_ns: int) -> float:
        return (stamp_ns - self._offset_ns) / 1e9

    def _has_stepped(self, offset_ns: int) -> bool:
        return abs(offset_ns - self._offset_ns) > _STEP_NS

    def _measure(self) -> int:
        """The quickest of a few readings is the one least disturbed."""
        readings = [(self._steady(), time.time_ns(), self._steady()) for _ in range(5)]
        before, wall, after = min(readings, key=lambda reading: reading[2] - reading[0])
        return wall - round((before + after) / 2 * 1e9)
