"""Starts kortnet as a fork of a process that has imported it already. Linux only.

The tests start about a thousand processes, and imports are nine tenths of what each costs. A fork
is as real as any: it has its own id, streams, environment and network. Whatever would be imported
differently, from another folder or in another locale, gets a new interpreter as usual.

Each fork keeps a spare child, from which a table's process is forked in the same way.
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
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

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
    if sys.platform == "linux" and (*words[:3],) == KORTNET and read_at_the_start == LOCALE:
        return _Fork(_line_to_the_original(), command, env=env, **options)
    return subprocess.Popen(command, env=env, **options)


class _Order(NamedTuple):
    command: Sequence[str]
    environment: dict[str, str]
    folder: str
    is_new_session: bool


class _Fork(subprocess.Popen[Any]):
    def __init__(self, line: socket.socket, command: Sequence[str], **options: Any) -> None:
        is_new_session = options.get("start_new_session", False)
        self._order = _Order(command, options.get("env", {}), str(Path.cwd()), is_new_session)
        self._line = line
        super().__init__(command, **options)

    def _execute_child(self, *given: Any) -> None:
        """`Popen` has no public way to take over a process, and all else in it is of use."""
        pipes = stdin, _, _, stdout, _, stderr = given[10:16]
        libc = ctypes.CDLL(None)
        libc.prctl(_SET_CHILD_SUBREAPER, 1)  # the fork is orphaned, and so becomes our own child
        socket.send_fds(self._line, [json.dumps(self._order).encode()], [stdin, stdout, stderr])
        self.pid, self._child_created = int(self._line.recv(16)), True
        libc.prctl(_SET_CHILD_SUBREAPER, 0)
        self._close_pipe_fds(*pipes)  # type: ignore[attr-defined]


@cache
def _line_to_the_original() -> socket.socket:
    """It ends when the line is closed, so it never outlives us."""
    near, far = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with far:
        command, as_input = [sys.executable, "-P", __file__], (os.POSIX_SPAWN_DUP2, far.fileno(), 0)
        os.posix_spawn(sys.executable, command, LOCALE, file_actions=[as_input])
    return near


def _import_everything() -> None:
    import kortnet
    from kortnet import heap

    heap.begin_start()
    for module in pkgutil.walk_packages(kortnet.__path__, "kortnet."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    heap.end_start()


def _fork_for_each_order(line: socket.socket) -> None:
    """Returns only in a fork, which then has what its order asked for."""
    while True:
        order, streams, *_ = socket.recv_fds(line, 2**16, 3)
        if not order:
            os._exit(0)
        reading, writing = os.pipe()
        if not (go_between := os.fork()):
            if pid := os.fork():
                os.write(writing, b"%d" % pid)
                os._exit(0)
            for descriptor in (reading, writing, line.detach()):
                os.close(descriptor)
            _take_streams(streams)
            _take_place(_Order(*json.loads(order)))
            return
        os.waitpid(go_between, 0)
        line.send(os.read(reading, 16))
        for descriptor in (reading, writing, *streams):
            os.close(descriptor)


def _take_streams(streams: list[int]) -> None:
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        os.dup2(streams[number], number)
        os.close(streams[number])
        by_line = name == "stderr" or os.isatty(number)
        stream = os.fdopen(number, "w" if number else "r", 1 if by_line else -1, closefd=False)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


def _take_place(order: _Order) -> None:
    command = order.command
    if command[:3] == _IN_A_NAMESPACE:
        with Path("/run/netns", command[3]).open() as namespace:
            if ctypes.CDLL(None).setns(namespace.fileno(), 0):
                sys.exit(f"cannot enter the namespace {command[3]}")
    if order.is_new_session:
        os.setsid()
    os.chdir(order.folder)
    os.environ.update(order.environment)
    sys.argv = [*command[command.index("-m") + 1 :]]


def _keep_a_spare() -> None:
    """Returns here, and also in each table's process that is ordered from here."""
    near, far = socket.socketpair(type=socket.SOCK_SEQPACKET)
    if os.fork():
        far.close()
        forking = SimpleNamespace(**vars(subprocess) | {"Popen": partial(_Fork, near)})
        vars(sys.modules["kortnet.server.process"])["subprocess"] = forking
    else:
        near.close()
        _fork_for_each_order(far)


if __name__ == "__main__":
    _import_everything()
    _fork_for_each_order(socket.socket(fileno=os.dup(0)))
    _keep_a_spare()
    runpy.run_module(sys.argv[0], run_name="__main__")
