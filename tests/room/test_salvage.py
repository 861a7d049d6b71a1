"""A journal with a hole in it, or from another machine, becomes one that can be resumed."""

import shutil
from pathlib import Path

import pytest

from kortnet.engine.refusals import Refused
from kortnet.room import salvage
from kortnet.room.saved import read_match
from kortnet.store import archive
from kortnet.store.access import Access
from kortnet.store.document import FORMAT
from kortnet.store.journal import Receipt, last_mark, read_header, read_steps
from kortnet.store.recorder import Recorder
from kortnet.store.table_copy import TableCopy
from support.disk import full_disk
from support.party import party, play_a_little

pytestmark = pytest.mark.usefixtures("disk")

SAMPLES = Path(__file__).parents[1] / "samples"
ACCESS = Access("identity", None, None, 4000, solo=False)
HOLE = b"\0" * 20 + b"\n"


@pytest.fixture
def journal(tmp_path):
    """Of a hosted match in play, outside this account's folder."""
    recorder = Recorder(tmp_path / "elsewhere", ACCESS)
    _, guests = party("vandatta", 2, recorder=recorder)
    guests[0].top.room.state.hosted = True
    guests[0].do("start")
    play_a_little(guests[0])
    recorder.close()
    [path] = archive.all_files(tmp_path / "elsewhere")
    return path


def append(path, content):
    path.write_bytes(path.read_bytes() + content)


def copy_of(*, identity="identity", term=0, start=False):
    top, guests = party("vandatta", 2, access=Access(identity, None, None, 4000, solo=False))
    if start:
        guests[0].do("start")
    copy = TableCopy.unpacked(top.room.replication.packed_copy())
    copy.document["room"]["term"] = term
    return copy


@pytest.mark.parametrize(
    ("tail", "has_hole"),
    [
        (b"", False),
        (b"1234 {", False),
        (HOLE, True),
        (b"\n" + HOLE + b"what came after\n", True),
        (HOLE.ljust(salvage.NEAR_THE_END, b"x"), True),
    ],
    ids=["whole", "torn", "hole", "hole and more", "as far back as may be"],
)
def test_a_journal_is_read_up_to_a_hole_near_its_end(journal, tail, has_hole):
    whole = read_match(journal)
    append(journal, tail)
    saved, found = salvage.read_before_hole(journal)
    assert (found, saved.length, saved.document) == (has_hole, whole.length, whole.document)


@pytest.mark.parametrize(
    "tail",
    [b"nonsense\n", b"nonsense\n" + HOLE + HOLE, HOLE.ljust(salvage.NEAR_THE_END + 1, b"x")],
    ids=["no hole", "damage before the hole", "too far back"],
)
def test_other_damage_is_refused_at_its_line(journal, tail):
    line = journal.read_bytes().count(b"\n") + 1
    append(journal, tail)
    with pytest.raises(Refused, match="damaged_journal") as refused:
        salvage.read_before_hole(journal)
    assert refused.value.details == {"path": str(journal), "line": line}


def test_cutting_at_a_hole_keeps_the_original_out_of_sight(journal):
    sound = journal.read_bytes()
    append(journal, HOLE)
    original = salvage.cut_at_hole(journal, len(sound))
    assert (journal.read_bytes(), original.read_bytes()) == (sound, sound + HOLE)
    assert (original.parent, original.suffix) == (journal.parent, ".damaged")
    assert archive.all_files(journal.parent) == [journal]


def test_nothing_is_cut_if_the_original_cannot_be_kept(journal):
    before = journal.read_bytes()
    with full_disk(), pytest.raises(Refused, match="journal_unwritable") as refused:
        salvage.cut_at_hole(journal, 5)
    assert refused.value.details["path"].endswith(".damaged")
    assert journal.read_bytes() == before


def test_a_copy_from_elsewhere_has_every_record_but_not_the_hosts_place(journal):
    append(journal, HOLE)
    original = salvage.read_before_hole(journal)[0]
    assert original.room.hosted
    copy = salvage.own_copy(original)
    again = read_match(copy.path)
    assert archive.saved_matches(archive.matches_folder()) == [copy.path]
    assert (copy.room.hosted, again.room.hosted, again.access) == (False, False, ACCESS)
    assert (copy.length, copy.document) == (again.length, again.document)
    assert copy.path.read_bytes().splitlines()[1:-1] == journal.read_bytes().splitlines()[1:-1]


def test_a_copy_of_an_old_file_has_each_of_its_steps_up_to_a_hole_in_todays_format(tmp_path):
    sample = SAMPLES / "match-1-games.kortnet"
    append(old := Path(shutil.copy(sample, tmp_path)), HOLE)
    copy = salvage.own_copy(salvage.read_before_hole(old)[0])
    assert read_header(copy.path).kortnet_match == FORMAT
    assert [step.record.events for step in read_steps(copy.path)][:-1] == [
        step.record.events for step in read_steps(sample)
    ]
    assert read_match(copy.path).game.state == read_match(sample).game.state


def test_a_copy_of_a_lobby_is_a_lobby():
    assert archive.is_lobby(salvage.own_copy(read_match(SAMPLES / "lobby-1.kortnet-lobby")).path)


def test_a_file_is_copied_once_until_its_table_has_moved_on(journal):
    first = salvage.own_copy(read_match(journal))
    assert salvage.own_copy(read_match(journal)).path == first.path
    archive.mark_moved(first.path, first.length, "192.0.2.2:4000")
    assert salvage.own_copy(read_match(journal)).path != first.path


def test_a_copy_still_says_where_its_table_went(journal):
    archive.mark_moved(journal, read_match(journal).length, "192.0.2.2:4000")
    assert read_match(salvage.own_copy(read_match(journal)).path).moved_to == "192.0.2.2:4000"


def test_a_backup_of_ones_own_journal_leads_to_that_journal(journal):
    archive.add(own := archive.new_path(archive.matches_folder()), journal.read_bytes())
    archive.add(archive.new_path(own.parent), b"not a journal\n")
    assert salvage.own_copy(read_match(journal)).path == own


@pytest.mark.parametrize("start", [True, False])
@pytest.mark.parametrize("receipts", [[], [Receipt("P0", "s", 1), Receipt("P1", "t", 4)]])
def test_an_inherited_table_is_saved_with_its_receipts(start, receipts):
    copy = copy_of(start=start)
    copy.receipts = receipts
    saved = read_match(salvage.write_inherited(copy))
    assert (saved.document, [*saved.receipts], saved.access) == (copy.document, receipts, ACCESS)
    assert last_mark(saved.path).idle is not start


@pytest.mark.parametrize("spoilt", [{"matches": {"1": {"round": 1}}}, {"room": {"pace": "quick"}}])
def test_an_inherited_table_that_makes_no_sense_leaves_no_file(spoilt):
    copy = copy_of()
    copy.document |= spoilt
    with pytest.raises(Refused, match="damaged_journal") as refused:
        salvage.write_inherited(copy)
    path = Path(refused.value.details["path"])
    assert (path.parent, refused.value.details["line"]) == (archive.matches_folder(), 2)
    assert archive.all_files(path.parent) == []


def test_a_table_is_taken_back_only_from_its_own_free_file_of_that_term_or_later():
    def found(term):
        try:
            return salvage.latest_copy(lambda access: access.identity == "identity", term)
        except Refused as refused:
            return refused.code

    own = salvage.write_inherited(copy_of(term=3, start=True))
    salvage.write_inherited(copy_of(identity="another", term=9))
    assert [found(2), found(3), found(4)] == [own, own, "nothing_to_resume"]
    saved, recorder = read_match(own), Recorder(own.parent, ACCESS)
    recorder.take_over(own, saved.length, saved.document)
    assert found(3) == "nothing_to_resume"
    recorder.close()
    archive.mark_moved(own, read_match(own).length, "192.0.2.2:4000")
    assert found(3) == "nothing_to_resume"
