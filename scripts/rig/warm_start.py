"""Starts kortnet as a fork of a process that has imported it already. Linux only.

The tests start about a thousand processes, and imports are nine tenths of what each costs. A fork
is as real as any: it has its own id, streams, environment and network. Whatever would be imported
differently, from another folder or in another locale, gets a new interpreter as usual.
"""

import ctypes
import json
import os
import pkgutil
import runpy
import socket
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

KORTNET = (sys.executable, "-m", "kortnet")
LOCALE = {"LANG": "C.UTF-8"}
_IN_A_NAMESPACE = ["ip", "netns", "exec"]
_SET_CHILD_SUBREAPER = 36  # of prctl


def launch(command: Sequence[str], *, env: dict[str, str], **options: Any) -> subprocess.Popen[Any]:
    """As `subprocess.Popen`."""
    words = command[4:] if command[:3] == _IN_A_NAMESPACE else command
    read_at_the_start = {
        name: value for name, value in env.items() if name.startswith(("PYTHON", "LANG", "LC_"))
    }
    can_fork = sys.platform == "linux" and (*words[:3],) == KORTNET and read_at_the_start == LOCALE
    return (_Fork if can_fork else subprocess.Popen)(command, env=env, **options)


class _Fork(subprocess.Popen[Any]):
    def __init__(self, command: Sequence[str], *, env: dict[str, str], **options: Any) -> None:
        self._order = [command, env, str(Path.cwd()), options.get("start_new_session")]
        super().__init__(command, **options)

    def _execute_child(self, *given: Any) -> None:
        """`Popen` has no public way to take over a process, and all else in it is of use."""
        pipes = stdin, _, _, stdout, _, stderr = given[10:16]
        line, libc = _line_to_the_original(), ctypes.CDLL(None)
        libc.prctl(_SET_CHILD_SUBREAPER, 1)  # the fork is orphaned, and so becomes our own child
        socket.send_fds(line, [json.dumps(self._order).encode()], [stdin, stdout, stderr])
        self.pid, self._child_created = int(line.recv(16)), True
        libc.prctl(_SET_CHILD_SUBREAPER, 0)
        self._close_pipe_fds(*pipes)  # type: ignore[attr-defined]


@cache
def _line_to_the_original() -> socket.socket:
    """It ends when the line is closed, so it never outlives us."""
    near, far = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with far:
        streams = [(os.POSIX_SPAWN_DUP2, far.fileno(), 0)]
        os.posix_spawn(
            sys.executable, [sys.executable, "-P", __file__], LOCALE, file_actions=streams
        )
    return near


def _import_everything() -> None:
    import kortnet
    from kortnet import heap

    heap.begin_start()
    for module in pkgutil.walk_packages(kortnet.__path__, "kortnet."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    heap.end_start()


def _fork_for_each_order(line: socket.socket) -> tuple[bytes, list[int]]:
    """Returns only in a fork, with its order and its streams."""
    while True:
        order, streams, *_ = socket.recv_fds(line, 2**16, 3)
        if not order:
            sys.exit()
        reading, writing = os.pipe()
        if not (go_between := os.fork()):
            if not (pid := os.fork()):
                for descriptor in (reading, writing):
                    os.close(descriptor)
                return order, streams
            os.write(writing, b"%d" % pid)
            os._exit(0)
        os.waitpid(go_between, 0)
        line.send(os.read(reading, 16))
        for descriptor in (reading, writing, *streams):
            os.close(descriptor)


def _become_kortnet(order: bytes, streams: list[int]) -> None:
    command, environment, folder, is_new_session = json.loads(order)
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        os.dup2(streams[number], number)
        os.close(streams[number])
        by_line = number == 2 or os.isatty(number)
        stream = os.fdopen(number, "w" if number else "r", 1 if by_line else -1, closefd=False)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    if command[:3] == _IN_A_NAMESPACE:
        with Path("/run/netns", command[3]).open() as namespace:
            if ctypes.CDLL(None).setns(namespace.fileno(), 0):
                sys.exit(f"cannot enter the namespace {command[3]}")
        command = command[4:]
    if is_new_session:
        os.setsid()
    os.chdir(folder)
    os.environ.update(environment)
    sys.argv = command[2:]
    runpy.run_module("kortnet", run_name="__main__")


if __name__ == "__main__":
    _import_everything()
    with socket.socket(fileno=os.dup(0)) as orders:
        fork = _fork_for_each_order(orders)
    _become_kortnet(*fork)
