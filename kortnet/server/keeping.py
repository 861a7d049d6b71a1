"""The table's work at the disk, in worker threads: syncing the journal, and the host's settings."""

from collections.abc import Callable
from functools import partial

import trio

from kortnet.engine.refusals import Refused
from kortnet.room.room import Room
from kortnet.server.arrival_order import ArrivalOrder
from kortnet.store.crash_log import log_crash
from kortnet.store.recorder import Recorder
from kortnet.store.settings import remember, save_preset

IDLE_SECONDS = 1  # between two looks, while nobody is waiting
STALL_SECONDS = 2  # after which play goes on without the disk

Choices = dict[str, object]


class Keeper:
    def __init__(
        self,
        room: Room,
        arrivals: ArrivalOrder,
        recorder: Recorder,
        choices: Callable[[], Choices],
        remembered: Choices,
    ) -> None:
        """Only the `choices` that change are stored, so that no window undoes another's."""
        self._room, self._arrivals, self._recorder = room, arrivals, recorder
        self._choices, self._remembered = choices, remembered
        self._failure: Exception | None = None
        self._to_sync, self._to_save = trio.Event(), trio.Event()
        self._one_sync_at_a_time = trio.Lock()
        room.on_holding = self._call

    def note_failure(self, error: Exception) -> None:
        """One traceback a second is enough."""
        self._failure = self._failure or error

    async def keep_synced(self) -> None:
        while True:
            self._to_sync = trio.Event()
            await self._sync()
            with trio.move_on_after(IDLE_SECONDS):
                await self._to_sync.wait()

    async def keep_settings(self) -> None:
        while True:
            self._to_save = trio.Event()
            while self._room.presets.unsaved:
                await self._save_preset()
            for job in self._jobs():
                await trio.to_thread.run_sync(job)
            with trio.move_on_after(IDLE_SECONDS):
                await self._to_save.wait()

    async def has_saved_all(self) -> bool:
        """Waits until the disk has the room as it is now, or has failed or stalled."""
        with trio.move_on_after(STALL_SECONDS):
            await self._sync()
            return self._room.replication.saving
        return False

    def finish(self) -> None:
        for job in self._jobs():
            job()

    def _call(self) -> None:
        self._to_sync.set()
        if self._room.presets.unsaved:
            self._to_save.set()

    async def _sync(self) -> None:
        async with self._one_sync_at_a_time:
            if job := self._recorder.sync_job():
                started = trio.current_time()
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._give_up_waiting)
                    await trio.to_thread.run_sync(job, abandon_on_cancel=True)
                    nursery.cancel_scope.cancel()
                self._recorder.is_stalled = trio.current_time() - started >= STALL_SECONDS
            self._tell_room()

    async def _give_up_waiting(self) -> None:
        await trio.sleep(STALL_SECONDS)
        self._recorder.is_stalled = True
        self._tell_room()

    def _tell_room(self) -> None:
        with self._arrivals.interlude():
            self._room.note_sync()

    async def _save_preset(self) -> None:
        saving, problem = self._room.presets.unsaved[0], None
        try:
            with trio.fail_after(STALL_SECONDS):
                await trio.to_thread.run_sync(partial(save_preset, *saving), abandon_on_cancel=True)
        except trio.TooSlowError:
            problem = Refused("disk_too_slow")
        except Refused as refused:
            problem = refused
        with self._arrivals.interlude():
            self._room.note_saved(saving, problem)

    def _jobs(self) -> list[Callable[[], object]]:
        jobs: list[Callable[[], object]] = []
        before, self._remembered = self._remembered, self._choices()
        if changed := _changes(before, self._remembered):
            jobs.append(partial(remember, **changed))
        if self._failure:
            jobs.append(partial(log_crash, self._failure))
            self._failure = None
        return jobs


def _changes(before: Choices, now: Choices) -> Choices:
    """Of the rules, only the games whose rules have changed."""
    changed = {key: value for key, value in now.items() if value != before.get(key)}
    if isinstance(rules := changed.pop("rules", None), dict):
        known = before.get("rules")
        assert isinstance(known, dict)
        if games := {game: one for game, one in rules.items() if one != known.get(game, {})}:
            changed["rules"] = games
    return changed
