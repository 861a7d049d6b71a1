"""Whose program is at the other end of a connection within this machine."""

import os
import socket
import sys
from contextlib import suppress
from pathlib import Path


def is_another_accounts(connection: socket.socket) -> bool:
    """Only Linux tells. The administrator, who can read everything anyway, is no other."""
    if sys.platform == "linux":
        ends = [f"{end[1]:04X}" for end in (connection.getpeername(), connection.getsockname())]
        for family in ("tcp", "tcp6"):
            with suppress(OSError):
                for line in Path("/proc/net", family).read_text().splitlines()[1:]:
                    _, local, remote, *_, owner = line.split()[:8]
                    if [local[-4:], remote[-4:]] == ends and int(owner) not in (0, os.getuid()):
                        return True
    return False
