"""Keeps the hosting machine from falling asleep while guests are at its table."""

import ctypes
import subprocess
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import trio

from kortnet.room.room import Room

CHECK_SECONDS = 1
_RELEASE_SECONDS = 0.5


async def stay_awake_for_guests(room: Room) -> None:
    """A system that will not be kept awake is asked again only when guests next arrive."""
    while True:
        await _until(lambda: _has_guests(room))
        async with _sleep_inhibited():
            await _until(lambda: not _has_guests(room))


def _has_guests(room: Room) -> bool:
    return any(one.member.name != room.state.host for one in room.connections)


async def _until(holds: Callable[[], bool]) -> None:
    while not holds():  # noqa: ASYNC110  (sleep is minutes away, and moves should pay nothing)
        await trio.sleep(CHECK_SECONDS)


if sys.platform == "win32":
    _ES_CONTINUOUS, _ES_SYSTEM_REQUIRED, _ES_DISPLAY_REQUIRED = 0x80000000, 0x1, 0x2

    @asynccontextmanager
    async def _sleep_inhibited() -> AsyncIterator[None]:
        """The screen stays on too, since Modern Standby begins when it goes dark."""
        set_state = ctypes.windll.kernel32.SetThreadExecutionState
        set_state(ctypes.c_uint(_ES_CONTINUOUS | _ES_SYSTEM_REQUIRED | _ES_DISPLAY_REQUIRED))
        try:
            yield
        finally:
            set_state(ctypes.c_uint(_ES_CONTINUOUS))

else:
    _CAFFEINATE = ("caffeinate", "-i")
    _SYSTEMD = ("systemd-inhibit", "--what=idle:sleep", "--who=kortnet", "--why=Hosting a table")
    # Before 257, systemd lets a user's own desktop suspend in spite of that user's lock.
    _GNOME = (
        "gnome-session-inhibit",
        *("--inhibit", "suspend", "--app-id", "kortnet", "--reason", "Hosting a table"),
    )
    _INHIBITORS = [_CAFFEINATE] if sys.platform == "darwin" else [_SYSTEMD, _GNOME]

    @asynccontextmanager
    async def _sleep_inhibited() -> AsyncIterator[None]:
        """For as long as `cat` reads our pipe, which closes however this process ends."""
        async with AsyncExitStack() as held:
            for command in _INHIBITORS:
                with suppress(OSError):
                    inhibitor = await trio.lowlevel.open_process(
                        [*command, "cat"],
                        stdin=subprocess.PIPE,
                        stdout=subprocess.DEVNULL,
                        stderr=subprocess.DEVNULL,
                        start_new_session=True,  # with no terminal, it cannot ask for a password
                    )
                    held.push_async_callback(_release, inhibitor)
            yield

    async def _release(inhibitor: trio.Process) -> None:
        assert inhibitor.stdin
        with trio.move_on_after(_RELEASE_SECONDS, shield=True):
            await inhibitor.stdin.aclose()
            await inhibitor.wait()
        with suppress(OSError):
            inhibitor.kill()
