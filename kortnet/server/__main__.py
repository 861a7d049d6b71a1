"""The table's own process, as `kortnet host` starts it. A screen would delay its reading.

It reads a plan from standard input and answers on standard output, a JSON line each. Any later line
is a new password. It stops when its input ends, so it never outlives its parent; an empty line
first means "on purpose".
"""

import io
import signal
import sys
from functools import partial

import msgspec
import trio

from kortnet.engine.refusals import Refusal, Refused
from kortnet.server.plan import Plan
from kortnet.server.server import Server, tune_process
from kortnet.store.crash_log import crashed


def _answer(**content: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(content) + b"\n")
    sys.stdout.buffer.flush()


async def _obey(server: Server) -> bool:
    orders = io.FileIO(sys.stdin.fileno(), closefd=False)  # a buffer's lock would hang the exit
    while (line := await trio.to_thread.run_sync(orders.readline, abandon_on_cancel=True)).strip():
        await server.set_password(msgspec.json.decode(line, type=str))
    return bool(line)


async def _serve(plan: Plan) -> None:
    try:
        server = Server(plan)
    except Refused as refused:
        _answer(refused=Refusal.of(refused))
        return
    async with server.running():
        tune_process()
        _answer(opened=server.opened)
        if departure := await server.serve_until(partial(_obey, server)):
            _answer(departure=departure)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    if sys.platform != "win32":
        signal.signal(signal.SIGTSTP, signal.SIG_IGN)  # the host's Ctrl-Z must not stop the others
    if line := sys.stdin.buffer.readline():
        try:
            trio.run(_serve, msgspec.json.decode(line, type=Plan))
        except Exception as error:
            _answer(refused=Refusal.of(crashed(error)))
