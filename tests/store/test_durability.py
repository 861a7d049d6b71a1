"""What is left on the disk after a power cut, and who has to wait for it."""

import os
import threading
from contextlib import asynccontextmanager, closing

import pytest
from trio.to_thread import run_sync as in_thread

from kortnet.engine.actions import End, Look
from kortnet.engine.game import Arrival
from kortnet.games.kames.moves import Discard, Grab
from kortnet.room.saved import read_match
from kortnet.server import keeping
from kortnet.server.plan import Plan
from kortnet.server.server import Server
from kortnet.store import archive
from kortnet.store.access import Access
from kortnet.store.files import data_folder
from kortnet.store.keys import Keyring
from kortnet.store.recorder import Recorder
from kortnet.wire.messages import Command
from support.disk import full_disk
from support.party import at_table, finish, party
from support.tabletop import NAMES, Tabletop


@pytest.fixture
def recorder(disk):
    access = Access("identity", None, None, 4000, solo=False)
    with closing(Recorder(archive.matches_folder(), access)) as made:
        yield made


def send(guest, action):
    """Without waiting for the answer."""
    guest.n += 1
    guest.top.room.submit(guest, Command(guest.n, action), Arrival(guest.top.now, guest.top.now))


def after_a_cut(disk, folder):
    folder.mkdir()
    for name, content in disk.left_after_a_cut().items():
        (folder / name).write_bytes(content)
    return read_match(archive.latest_unfinished(folder, solo=False))


@pytest.mark.parametrize(("game", "size"), [("vandatta", 2), ("games", 4)])
def test_a_power_cut_at_any_step_undoes_nothing_told_but_grabs_and_discards(
    game, size, recorder, disk, tmp_path
):
    rules = {"target": 1} if game == "games" else {"hand": 3, "rounds": 2}
    top, guests = Tabletop.playing(game, size, recorder=recorder, rules=rules)
    top.room.on_holding, chance, ran_ahead = lambda: None, top.timeline.lots, 0
    for step in range(81):
        guest = chance.choice(guests)
        if step == 80:
            send(guests[0], End())
        elif guest.board.phase == "round_over":
            top.table.match.game.deal()
            top.room.refresh()
        elif moves := [*guest.board.legal_moves()]:
            racing = [move for move in moves if isinstance(move, Grab | Discard)]
            send(guest, chance.choice(racing if racing and step % 4 else moves))
        saved = after_a_cut(disk, tmp_path / str(step))
        for one in guests:
            kept, told = saved.game.view(one.board.seat), one.board
            assert (kept.round, kept.scores, kept.stock) == (told.round, told.scores, told.stock)
            assert (kept.phase, saved.room.results) == (told.phase, one.table.results)
            ran_ahead += kept != told
        if top.room._gate.is_holding:
            top.sync()
    assert (guest.board.phase, bool(ran_ahead)) == ("match_over", game == "games")


def test_a_result_that_waits_for_the_disk_holds_up_no_race_and_shows_at_no_table(recorder):
    top, guests = party("games", 8, recorder=recorder, rules={"target": 9})
    guests[0].do("split 2", "start")
    [racer, *_], [finisher, *_] = at_table(guests, 1), at_table(guests, 2)
    top.room.on_holding = lambda: None
    finish(top, 2)
    racer.do(Grab(racer.board.table[0]))
    top.wait(2)
    send(finisher, Look())
    assert finisher.answer is None
    assert (finisher.board.phase, racer.table.tables[1].phase) == ("playing", "playing")
    assert (finisher.table.results, racer.table.results) == ([], [])
    top.sync()
    assert (finisher.board.phase, finisher.answer.n) == ("match_over", finisher.n)
    assert racer.table.results == finisher.table.results != []


def test_a_signal_causes_no_sync(recorder, disk):
    top, (ada, *_) = Tabletop.playing("games", 4, recorder=recorder)
    top.sync()
    before = disk.syncs
    ada.do("signal")
    top.sync()
    assert disk.syncs == before


@asynccontextmanager
async def playing(world):
    """The server, and the table's leader."""
    server = Server(Plan(game="games", players=4, pace=0, bind="127.0.0.1", port=0))
    async with server.running():
        ada, *_ = [await in_thread(world.wire, server.opened.port, name) for name in NAMES[:4]]
        await in_thread(ada.until, lambda view: view.get("grip"))
        yield server, ada


async def test_a_call_is_answered_once_it_is_synced_and_closing_syncs_the_rest(world, disk):
    async with playing(world) as (_, ada):
        [journal] = archive.saved_matches(archive.matches_folder())
        assert await in_thread(lambda: ada.ask("motgames", seat=1)) is None
        assert disk.left_of(journal) == journal.read_bytes()
        assert await in_thread(ada.ask, "signal") is None
        assert disk.left_of(journal) != journal.read_bytes()
    assert disk.left_of(journal) == journal.read_bytes()


async def test_a_disk_that_stalls_is_announced_and_play_goes_on(world, monkeypatch):
    monkeypatch.setattr(keeping, "STALL_SECONDS", 0.3)
    monkeypatch.setattr(keeping, "IDLE_SECONDS", 0.05)
    answers = threading.Event()
    async with playing(world) as (_, ada):
        monkeypatch.setattr(os, "fsync", lambda descriptor: answers.wait(30))
        assert await in_thread(ada.ask, "pause") is None
        assert await in_thread(lambda: ada.ask("pause", on=False)) is None
        assert ada.view["saving"] is False
        answers.set()
        await in_thread(ada.until, lambda view: view["saving"])


@pytest.mark.parametrize(("room", "code"), [(10, "table_unsaved"), (2**30, "table_suspended")])
async def test_guests_are_told_that_the_match_is_saved_only_if_it_is(world, room, code):
    async with playing(world) as (server, ada):
        with full_disk(room):
            await in_thread(ada.ask, "pass")
            await server.say_goodbye(on_purpose=True)
        while (message := await in_thread(ada.read))["t"] != "goodbye":
            pass
    assert message["why"]["code"] == code


def test_seat_keys_are_synced_before_they_are_used(disk):
    Keyring.load()
    path = data_folder() / "seat-keys.json"
    assert disk.left_of(path) == path.read_bytes()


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
