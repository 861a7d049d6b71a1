"""Runs trio as a guest on prompt_toolkit's asyncio loop, so that they end together."""

import asyncio
import signal
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import trio
from prompt_toolkit.application import Application

Outcome = TypeVar("Outcome")


def run_together(app: Application[None], work: Callable[[], Awaitable[Outcome]]) -> Outcome | None:
    """The work's result, or None if the screen ended first.

    SIGTERM and SIGHUP restore the terminal and then raise `SystemExit`.
    """
    return asyncio.run(_run(app, work))


async def _run(app: Application[None], work: Callable[[], Awaitable[Outcome]]) -> Outcome | None:
    loop = asyncio.get_running_loop()
    finished: asyncio.Future[Any] = loop.create_future()
    scope = trio.CancelScope()
    failures: list[BaseException] = []

    def leave(failure: BaseException | None = None) -> None:
        if failure:
            failures.append(failure)
        if app.is_running and not app.is_done:
            app.exit()

    async def guest() -> Outcome | None:
        with scope:
            return await work()
        return None

    def on_guest_done(outcome: Any) -> None:
        finished.set_result(outcome)
        leave()

    def start_guest() -> None:
        trio.lowlevel.start_guest_run(
            guest,
            run_sync_soon_threadsafe=loop.call_soon_threadsafe,
            run_sync_soon_not_threadsafe=loop.call_soon,
            done_callback=on_guest_done,
            host_uses_signal_set_wakeup_fd=True,
        )

    loop.set_exception_handler(lambda _, context: leave(context.get("exception")))
    if sys.platform != "win32":
        for number in (signal.SIGTERM, signal.SIGHUP):
            loop.add_signal_handler(number, leave, SystemExit(128 + number))
    try:
        await app.run_async(pre_run=start_guest, set_exception_handler=False)
    except (EOFError, OSError):  # the terminal is gone
        failures.append(SystemExit(1))
    finally:
        scope.cancel()
        outcome = await finished
    if failures:
        raise failures[0]
    result: Outcome | None = outcome.unwrap()
    return result
