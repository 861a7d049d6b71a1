"""What is kept, and what is resumed, when disks, clocks and tables fail."""

import errno
import os
import shutil
from pathlib import Path

import pytest

from kortnet.engine.refusals import Refused
from kortnet.present.saved_replay import Replay
from kortnet.room import salvage
from kortnet.room.match_files import tidy
from kortnet.room.migration import steps_of
from kortnet.room.saved import read_match
from kortnet.room.state import RoomState
from kortnet.store import archive
from kortnet.store.access import Access
from kortnet.store.document import updated
from kortnet.store.files import data_folder
from kortnet.store.journal import Receipt
from kortnet.store.keys import Keyring
from kortnet.store.recorder import Recorder
from kortnet.store.table_copy import TableCopy
from kortnet.table.state import Member, TableState
from support.disk import full_disk
from support.tabletop import Tabletop

SAMPLES = Path(__file__).parents[1] / "samples"
*_, (DOCUMENT, *_) = steps_of(SAMPLES / "match-1-vandatta.kortnet")


def new_recorder(identity="family", solo=False):
    return Recorder(archive.matches_folder(), Access(identity, None, None, 4000, solo))


def abandon(identity, document=DOCUMENT, solo=False):
    recorder = new_recorder(identity, solo)
    recorder.record(document, {"1": []}, None)
    recorder.close()
    return tables()[0]


def tables():
    return archive.saved_tables(archive.matches_folder())


def to_resume():
    return archive.latest_unfinished(archive.matches_folder(), solo=False)


def lobby(*names):
    room = RoomState([TableState(seats=[Member(name) for name in names])], hosted=True)
    return updated({}, room, {"1": None})


@pytest.fixture
def recorder():
    made = new_recorder()
    yield made
    made.close()


def test_only_finished_matches_that_are_old_are_pruned_and_only_for_room(recorder, monkeypatch):
    folder, solo = archive.matches_folder(), abandon("alone", solo=True)
    _, (ada, *_) = Tabletop.playing("games", 4, recorder=recorder)
    for _ in range(56):
        ada.do("end", "start")
    tidy(folder)
    everything, finished = archive.all_files(folder), [*recorder.paths.values()]
    for path in (solo, *finished[:10]):
        os.utime(path, (1, 1))
    for most in (archive.MOST_BYTES, 0):
        monkeypatch.setattr(archive, "MOST_BYTES", most)
        archive.prune(folder)  # the clock may be wrong, so the latest files are recent anyway
        assert archive.all_files(folder) == everything
    monkeypatch.setattr(archive, "RECENT_FILES", 0)
    monkeypatch.setattr(archive, "MOST_BYTES", sum(one.stat().st_size for one in everything[:-4]))
    archive.prune(folder)
    assert {*everything} - {*archive.all_files(folder)} == {*finished[:3]}


def test_the_latest_match_is_found_after_the_clock_was_set_back():
    abandon("earlier")
    later = abandon("later")
    os.utime(later, (1, 1))
    assert to_resume() == later


def test_a_first_lobby_is_saved_once_there_is_company_and_until_it_is_closed(recorder):
    recorder.record(lobby("Ada"), {"1": []}, None)
    assert tables() == []
    recorder.record(lobby("Ada", "Bo"), {"1": []}, None)
    assert [seat.name for seat in read_match(tables()[0]).table.seats] == ["Ada", "Bo"]
    recorder.close_table()
    recorder.record(lobby("Ada", "Cy"), {"1": []}, None)
    with pytest.raises(Refused, match="nothing_to_resume"):
        to_resume()


def test_a_finished_match_gets_a_file_that_stays_as_it_is_beside_the_one_journal(recorder):
    _, (ada, *_) = Tabletop.playing("games", 4, recorder=recorder)
    ada.do("end")
    tidy(folder := archive.matches_folder())
    journal, finished = archive.saved_files(folder)
    content = finished.read_bytes()
    ada.do("lock")
    assert read_match(journal).room.locked
    assert len(Replay(finished))
    ada.do("start")
    tidy(folder)
    assert {*folder.iterdir()} == {journal, finished}
    assert (finished.read_bytes(), archive.is_unfinished(finished)) == (content, False)


def test_matches_that_end_on_a_full_disk_get_their_files_later(recorder):
    _, (ada, *_) = Tabletop.playing("games", 4, recorder=recorder)
    [path] = tables()
    with full_disk():
        ada.do("end", "start", "pass", "end", "start")
    assert (read_match(path).table.match, ada.table.saving) == (1, False)
    recorder.sync_job()()
    assert (read_match(path).table.match, recorder.has_news) == (3, True)
    tidy(path.parent)
    phases = [read_match(recorder.paths[number]).game.state.phase for number in (1, 2)]
    assert phases == ["match_over"] * 2


def test_a_journal_is_not_pruned_while_it_is_all_that_is_left_of_a_match(recorder, monkeypatch):
    _, (ada, *_) = Tabletop.playing("games", 4, recorder=recorder)
    ada.do("end")
    recorder.close()
    to_resume().unlink()
    monkeypatch.setattr(archive, "MOST_BYTES", 0)
    archive.prune(folder := archive.matches_folder())
    tidy(folder)
    archive.prune(folder)
    assert recorder.paths[1] in archive.all_files(folder)


def test_a_failed_sync_is_reported_until_one_succeeds(recorder, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.EIO, "the disk has failed")

    top, (ada, *_) = Tabletop.playing("games", 4, recorder=recorder)
    with monkeypatch.context() as broken:
        broken.setattr(os, "fsync", fail)
        ada.do("pause", "continue")
    assert (ada.table.saving, len(ada.named("not_saving"))) == (False, 1)
    top.sync()
    assert ada.table.saving


def test_blank_lines_after_the_last_record_are_ignored():
    path = abandon("family")
    length = path.stat().st_size
    path.write_bytes(path.read_bytes() + b"\n \r\n")
    assert read_match(path).length == length
    assert salvage.read_before_hole(path)[1] is False


def test_a_moved_copy_is_never_offered_and_is_resumed_only_as_the_latest(recorder):
    older = abandon("older")
    recorder.record(DOCUMENT, {"1": []}, None)
    recorder.moved_away("10.0.0.2")
    recorder.record(lobby("Ada", "Bo"), {"1": []}, None)
    recorder.close()
    assert read_match(to_resume()).moved_to == "10.0.0.2"
    assert archive.worth_offering(archive.matches_folder()) is None
    newer = abandon("newer")
    archive.mark_moved(newer, read_match(newer).length, "10.0.0.3")
    assert read_match(to_resume()).moved_to == "10.0.0.3"
    abandon("newest").write_bytes(b"")
    assert to_resume() == older


@pytest.mark.parametrize("document", [DOCUMENT, lobby("Ada", "Bo")])
def test_an_inherited_table_is_resumable_with_its_receipts(document):
    access = Access("family", b"secret", None, 4000, solo=False)
    path = salvage.write_inherited(
        TableCopy(access, document, [Receipt("Bo", "s", n) for n in (4, 5)])
    )
    saved = read_match(to_resume())
    assert (saved.path, saved.access, saved.receipts.applied("Bo", "s")) == (path, access, [4, 5])
    assert (saved.game is None) == (document["matches"]["1"] is None)
    with pytest.raises(Refused, match="damaged_journal"):
        salvage.write_inherited(TableCopy(access, {"room": 7, "match": None}, []))
    assert tables() == [path]


def test_the_samples_of_a_lobby_and_of_a_moved_match_open():
    between = read_match(SAMPLES / "lobby-1.kortnet-lobby")
    assert ([seat.name for seat in between.table.seats], between.game) == (["Ada", "Bo"], None)
    assert read_match(SAMPLES / "match-1-moved.kortnet").moved_to == "192.168.1.21"
    archive.matches_folder().mkdir(parents=True)
    shutil.copy(SAMPLES / "matches-order-1.txt", data_folder() / "matches-order.txt")
    for name in ("match-1-moved.kortnet", "match-1-games.kortnet"):
        shutil.copy(SAMPLES / name, archive.matches_folder())
    assert tables()[0].name == "match-1-moved.kortnet"


def test_an_empty_key_file_is_repaired():
    data_folder().mkdir(parents=True)
    (data_folder() / "seat-keys.json").touch()
    first, second = Keyring.load(), Keyring.load()
    assert first.problem is None
    assert first.account(b"table") == second.account(b"table")
