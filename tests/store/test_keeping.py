"""What is kept, and what is resumed, when disks, clocks and tables fail."""

import errno
import os
import shutil
from pathlib import Path

import pytest

from kortnet.engine.refusals import Refused
from kortnet.present.replay import Replay
from kortnet.store import archive, salvage
from kortnet.store.document import updated
from kortnet.store.files import data_folder
from kortnet.store.journal import Receipt, read_match, read_steps
from kortnet.store.keys import Keyring
from kortnet.store.recorder import Recorder
from kortnet.store.room import Member, RoomState, TableState, Venue
from kortnet.store.table_copy import TableCopy
from support.full_disk import full_disk
from support.tabletop import Tabletop

SAMPLES = Path(__file__).parents[1] / "samples"
*_, (DOCUMENT, *_) = read_steps(SAMPLES / "match-1-vandatta.kortnet")


def new_recorder(identity="family", solo=False):
    return Recorder(archive.matches_folder(), Venue(identity, None, None, 4000, solo))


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


@pytest.mark.parametrize("solo", [True, False])
def test_matches_against_bots_never_push_out_the_familys(solo):
    family = abandon("family")
    with_bots = DOCUMENT | {"room": DOCUMENT["room"] | {"seats": [{"name": "Ada"}]}}
    for number in range(archive.MATCHES_KEPT + 5):
        abandon(f"bots {number}", with_bots, solo)
    assert tables()[archive.MATCHES_KEPT :] == [family]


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
    assert tables() == []


def test_a_finished_match_stays_as_it_is_and_the_next_replaces_the_lobby(recorder):
    _, (ada, *_) = Tabletop.playing("games", 4, recorder=recorder)
    ada.do("end")
    between, finished = tables()
    content = finished.read_bytes()
    ada.do("lock")
    assert read_match(between).room.locked
    assert (finished.read_bytes(), archive.is_unfinished(finished)) == (content, False)
    assert len(Replay(finished))
    ada.do("start")
    assert list(map(archive.is_lobby, tables())) == [False, False]
    recorder.sync_job()()
    assert not between.exists()


def test_a_match_that_ends_on_a_full_disk_gets_its_last_record_later(recorder):
    _, (ada, *_) = Tabletop.playing("games", 4, recorder=recorder)
    [path] = tables()
    with full_disk():
        ada.do("end")
    assert (archive.is_unfinished(path), ada.table.saving) == (True, False)
    recorder.sync_job()()
    assert (archive.is_unfinished(path), recorder.has_news) == (False, True)
    assert read_match(path).game.state.phase == "match_over"


def test_a_failed_sync_is_reported_until_one_succeeds(recorder, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.EIO, "the disk has failed")

    top, (ada, *_) = Tabletop.playing("games", 4, recorder=recorder)
    with monkeypatch.context() as broken:
        broken.setattr(os, "fsync", fail)
        recorder.sync_job()()
    assert recorder.has_news
    ada.do("pass")
    assert (ada.table.saving, len(ada.named("not_saving"))) == (False, 1)
    recorder.sync_job()()
    top.room.refresh()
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
    archive.mark_moved(read_match(newer), "10.0.0.3")
    assert read_match(to_resume()).moved_to == "10.0.0.3"
    abandon("newest").write_bytes(b"")
    assert to_resume() == older


@pytest.mark.parametrize("document", [DOCUMENT, lobby("Ada", "Bo")])
def test_an_inherited_table_is_resumable_with_its_receipts(document):
    venue = Venue("family", b"secret", None, 4000, solo=False)
    path = archive.write_inherited(
        TableCopy(venue, document, [Receipt("Bo", "s", n) for n in (4, 5)])
    )
    saved = read_match(to_resume())
    assert (saved.path, saved.venue, saved.receipts.applied("Bo", "s")) == (path, venue, [4, 5])
    assert (saved.game is None) == (document["match"] is None)
    with pytest.raises(Refused, match="damaged_journal"):
        archive.write_inherited(TableCopy(venue, {"room": 7, "match": None}, []))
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
