"""What is left on the disk after a power cut."""

import os
from contextlib import asynccontextmanager

import pytest
from trio.testing import wait_all_tasks_blocked, wait_all_threads_completed
from trio.to_thread import run_sync as in_thread

from kortnet.room.saved import read_match
from kortnet.server.plan import Plan
from kortnet.server.server import Server
from kortnet.store import archive
from kortnet.store.files import data_folder
from kortnet.store.keys import Keyring
from support.tabletop import NAMES


@pytest.fixture
def unsynced(monkeypatch):
    """Tells how many bytes of a file a power cut could take."""
    synced, fsync = {}, os.fsync

    def note_and_sync(descriptor):
        status = os.fstat(descriptor)
        synced[status.st_ino] = status.st_size
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", note_and_sync)
    return lambda path: path.stat().st_size - synced.get(path.stat().st_ino, 0)


@asynccontextmanager
async def playing(world):
    """The table's leader, and its journal."""
    server = Server(Plan(game="games", players=4, pace=0, bind="127.0.0.1", port=0))
    async with server.running():
        ada, *_ = [await in_thread(world.wire, server.opened.port, name) for name in NAMES[:4]]
        [journal] = archive.saved_matches(archive.matches_folder())
        yield ada, journal


async def test_each_move_is_synced_within_a_second_up_to_the_last(world, unsynced, mock_clock):
    async with playing(world) as (ada, journal):
        for command in ("pass", "pause", "end"):
            assert await in_thread(ada.ask, command) is None
            [journal] = archive.saved_tables(journal.parent)
            assert unsynced(journal)  # nobody has had to wait for the disk
            mock_clock.jump(1)
            await wait_all_tasks_blocked()
            await wait_all_threads_completed()
            await wait_all_tasks_blocked()
            assert not any(map(unsynced, journal.parent.iterdir()))


async def test_a_table_that_closes_syncs_what_is_left(world, unsynced, mock_clock):
    async with playing(world) as (_, journal):
        assert unsynced(journal)
    assert not unsynced(journal)


def test_seat_keys_are_synced_before_they_are_used(unsynced):
    Keyring.load()
    assert not unsynced(data_folder() / "seat-keys.json")


def test_a_torn_record_is_cut_off_even_if_what_follows_is_shorter(world):
    host = world.headless("--game", "vandatta", "--players", 2, "--pace", 0)
    for name in NAMES[:2]:
        world.wire(host.port, name)
    host.kill()
    [journal] = archive.saved_matches(archive.matches_folder())
    whole = journal.read_bytes()
    journal.write_bytes(whole + b'1234 {"set":' + bytes(50_000))

    host = world.headless("--resume")
    assert world.wire(host.port, "Ada").ask("pause") is None
    host.kill()
    assert journal.read_bytes().startswith(whole)
    assert journal.read_bytes().count(0) == 0
    assert read_match(journal).table.paused
