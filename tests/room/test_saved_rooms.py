"""What a journal gives back: its rounds, its matches' own files, and their results."""

import hashlib
import os
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from kortnet.engine.events import MatchOver
from kortnet.engine.refusals import Refused
from kortnet.league.journals import journals_taken_in, results_of_match
from kortnet.room import match_files
from kortnet.room.match_files import derive_all, matches_in, tidy
from kortnet.room.saved import read_match, taken_up
from kortnet.room.saved_results import caught_up, has_gone_on, is_overtaken, take_in_journals
from kortnet.store import archive, recorder
from kortnet.store.access import Access
from kortnet.store.journal import Header, Record, encode_line, last_mark, read_header, read_steps
from kortnet.store.recorder import Recorder
from kortnet.wire.diff import diff
from support.party import at_table, finish, finish_all, party, play_a_little
from support.results import called_off, keep

pytestmark = pytest.mark.usefixtures("disk")

SAMPLES = Path(__file__).parents[1] / "samples"
ACCESS = Access("identity", None, None, 4000, solo=False)


@pytest.fixture
def folder():
    archive.matches_folder().mkdir(parents=True)
    return archive.matches_folder()


@pytest.fixture
def recorded(folder):
    made = Recorder(folder, ACCESS)
    yield lambda game, count, **options: party(game, count, recorder=made, **options)
    made.close()


def latest():
    return read_match(archive.saved_tables(archive.matches_folder())[0])


def kinds(folder):
    return sorted(path.suffix for path in folder.iterdir())


def write(path, header, *records):
    path.write_bytes(b"".join(map(encode_line, [header, *records])))
    return path


def play(guests, moves):
    for _ in range(moves):
        assert any(map(play_a_little, guests))


def test_a_journal_without_a_record_is_empty(folder):
    path = write(archive.new_path(folder), Header(3, ACCESS))
    with pytest.raises(Refused, match="empty_journal") as refused:
        read_match(path, up_to_damage=True)
    assert refused.value.details == {"path": str(path)}


def test_a_saved_room_is_in_play_during_a_match_and_until_a_tournament_is_decided(recorded):
    top, guests = recorded("vandatta", 2)
    seen = []
    for command in ("start", None, "tournament 1", "start", None, "start", None):
        guests[0].do(command) if command else finish_all(top)
        seen.append((latest().in_play, latest().is_evening))
    assert seen == [(True, False), (False, False), *[(True, True)] * 4, (False, True)]


def test_each_table_has_its_own_round_with_who_made_each_move(recorded):
    _, guests = recorded("vandatta", 5)
    guests[0].do("split 2", "start")
    play(at_table(guests, 2), 1)
    saved = latest()
    assert saved.is_evening
    assert [len(step.game.seats) for key in "12" for step in saved.round_at(key)] == [2, 3, 3]
    deal, move = saved.round_at("2")
    assert (deal.events[0].name, deal.by, move.by, move.is_resume) == ("dealt", None, 0, False)
    assert move.at >= deal.at > 0
    assert move.game.state == saved.games[1].state


def test_a_room_that_was_read_once_is_not_read_again_unless_play_has_gone_on(recorded):
    top, guests = recorded("vandatta", 4)
    guests[0].do("split 2", "start here")
    saved = latest()
    saved.room.league = "Only in memory"
    again = taken_up(saved.path, packed := saved.packed())
    assert (again.room.league, again.games[1]) == ("Only in memory", None)
    assert again.game.state == top.state
    again.game.deal()
    assert again.game.state.round == 2
    assert taken_up(saved.path, None).room.league == ""
    play(guests, 1)
    later = taken_up(saved.path, packed)
    assert (later.room.league, later.game.state) == ("", top.state)


def test_a_matchs_own_file_has_its_moves_its_result_and_its_date_and_no_more_of_the_room(
    recorded, folder
):
    top, guests = recorded("vandatta", 2, rules={"target": 500})
    guests[0].do("league Lunch", "start", "end", "start")
    play(guests, 1)
    guests[0].do("lock", "pause", "resume")
    finish(top, 1)
    guests[0].do("lobby")
    derive_all(folder)
    path = top.recorder.paths[2]
    steps, own = [*read_steps(path)], read_match(path)
    assert (own.room.results, own.access) == (top.room.state.results[1:], ACCESS)
    assert (own.room.league, sorted(own.document["room"])) == (
        "Lunch",
        ["league", "results", "term"],
    )
    assert [step.record.by and step.record.by.name for step in steps] == ["P0", "P1", None]
    assert [(step.record.over, step.record.in_room) for step in steps] == [
        (False, False),
        (False, False),
        (True, True),
    ]
    assert steps[-1].record.events == {"1": [MatchOver()]}
    assert path.stat().st_mtime == pytest.approx(steps[-1].record.at / 1000, abs=0.01)


def test_a_journal_is_kept_while_it_is_in_use_or_its_match_has_no_file(
    recorded, folder, monkeypatch
):
    def fail(*_):
        raise OSError("the disk is full")

    top, guests = recorded("vandatta", 2)
    guests[0].do("start")
    [first] = folder.iterdir()
    finish(top, 1)
    with monkeypatch.context() as patch:
        patch.setattr(match_files, "write_whole", fail)
        tidy(folder)
    assert kinds(folder) == [archive.JOURNAL] * 2
    other = Recorder(folder, ACCESS)
    other.take_over(first, first.stat().st_size, read_match(first).document)
    tidy(folder)
    assert kinds(folder) == [archive.MATCH, archive.JOURNAL, archive.JOURNAL]
    other.close()
    tidy(folder)
    assert (kinds(folder), first.exists()) == ([archive.MATCH, archive.JOURNAL], False)


def test_a_match_that_spans_several_journals_is_whole_before_and_after_they_are_tidied(
    recorded, folder, monkeypatch
):
    def events():
        [steps] = matches_in(latest().path).values()
        return [event for step in steps for event in step.events]

    top, guests = recorded("vandatta", 2, rules={"target": 500})
    guests[0].do("start")
    monkeypatch.setattr(recorder, "MAX_JOURNAL", 1)
    play(guests, 3)
    before = events()
    assert (before[0].name, kinds(folder)) == ("dealt", [archive.JOURNAL] * 4)
    tidy(folder)
    assert (events(), kinds(folder)) == (before, [archive.JOURNAL, archive.PART])
    assert [event for step in latest().round_at("1") for event in step.events] == before
    finish(top, 1)
    tidy(folder)
    assert kinds(folder) == [archive.MATCH, archive.JOURNAL]


@pytest.mark.parametrize(
    ("spoil", "left"),
    [
        (lambda content: content + b"nonsense\n", [".damaged", archive.JOURNAL]),
        (lambda content: content, [archive.JOURNAL]),
    ],
    ids=["damaged", "sound"],
)
def test_replaced_journals_are_deleted_but_a_damaged_one_is_put_aside(folder, spoil, left):
    record = next(read_steps(SAMPLES / "lobby-1.kortnet-lobby")).record
    first = write(folder / f"a{archive.JOURNAL}", Header(1, ACCESS), record)
    first.write_bytes(spoil(first.read_bytes()))
    second = write(folder / f"b{archive.JOURNAL}", Header(1, ACCESS, first.name), record)
    third = write(folder / f"c{archive.JOURNAL}", Header(1, ACCESS, second.name), record)
    tidy(folder)
    assert (kinds(folder), third.exists()) == (left, True)


def test_a_journal_that_cannot_be_retired_holds_up_those_after_it(folder):
    record = next(read_steps(SAMPLES / "lobby-1.kortnet-lobby")).record
    first, second, third = (folder / f"{name}{archive.JOURNAL}" for name in "abc")
    for path, former in ((first, ""), (second, first.name), (third, second.name)):
        write(path, Header(3, ACCESS, former), record)
    holder = Recorder(folder, ACCESS)
    holder.take_over(first, first.stat().st_size, {"matches": {}})
    tidy(folder)
    holder.close()
    assert kinds(folder) == [archive.JOURNAL] * 3


def test_a_match_is_resumed_without_its_beginning_if_that_is_lost(folder):
    *_, last = read_steps(SAMPLES / "match-1-games.kortnet")
    header, state = Header(1, ACCESS, f"lost{archive.JOURNAL}"), Record(diff({}, last.document))
    saved = read_match(write(archive.new_path(folder), header, state))
    assert [step.game.state for step in saved.round_at("1")] == [saved.game.state]


def test_journals_that_follow_each_other_in_a_circle_can_be_read(folder):
    *_, last = read_steps(SAMPLES / "match-1-games.kortnet")
    one, other = (folder / f"{name}{archive.JOURNAL}" for name in "ab")
    for path, former in ((one, other), (other, one)):
        write(path, Header(1, ACCESS, former.name), Record(diff({}, last.document)))
    assert read_match(one).game.state.round == 2


@pytest.mark.parametrize(
    ("name", "mark", "is_its_own"),
    [
        ("2026-270994", Record(in_room=True), True),
        ("2026-270995", Record(in_room=True), False),
        ("2026-270994", Record(), False),
        ("2026-270994", Record(in_room=True, over=True), False),
        ("2026-270994", Record(in_room=True, moved_to="192.0.2.2:4000"), False),
    ],
)
def test_a_room_of_format_2_finds_its_round_in_the_file_beside_it(folder, name, mark, is_its_own):
    room = Path(shutil.copy(SAMPLES / "room-2.kortnet-room", folder))
    records = [step.record for step in read_steps(SAMPLES / "match-1-games.kortnet")]
    renumbered = replace(mark, set=[["room", "match", 3]])
    records[0].set.append(renumbered.set[0])
    write(folder / f"{name}{archive.MATCH}", Header(1, ACCESS), *records, renumbered)
    assert read_match(room).rounds[3][0].has_deal is is_its_own


def test_finished_matches_are_taken_into_the_book_once(recorded, folder):
    top, guests = recorded("vandatta", 2)
    guests[0].do("start")
    finish(top, 1)
    guests[0].do("start")
    shutil.copy(SAMPLES / "match-1-games.kortnet", folder)
    broken = write(folder / f"broken{archive.MATCH}", Header(3, ACCESS), Record(over=True))
    take_in_journals()
    [result], own = top.room.state.results, top.recorder.paths[1]
    assert (results_of_match(result.match), last_mark(own).over) == ([result], True)
    assert journals_taken_in() == {own.name, broken.name}
    shutil.copy(SAMPLES / "match-3.kortnet", own)
    take_in_journals()
    assert results_of_match(read_match(own).table.match_id) == []


@pytest.mark.parametrize("is_finished", [True, False])
def test_the_first_release_noted_no_result_so_one_is_worked_out(folder, is_finished):
    sample = SAMPLES / "match-1-games.kortnet"
    steps, header = [*read_steps(sample)], read_header(sample)
    end = Record(
        [["match", "phase", "match_over"], ["match", "winners", [0, 2]]],
        {"1": [MatchOver()] if is_finished else []},
        over=True,
    )
    path = write(folder / sample.name, header, *(step.record for step in steps), end)
    os.utime(path, (1_700_000_000, 1_700_000_000))
    take_in_journals()
    found = results_of_match(hashlib.sha256(f"{header.access.identity}1".encode()).hexdigest()[:32])
    assert len(found) == is_finished
    for result in found:
        assert (result.at, result.early, result.rounds) == (1_700_000_000_000, True, 1)
        assert [one.name for one in result.players] == ["Ada", "Bo", "Cy", "Di"]
        assert [one.figures.get("wrong_calls") for one in result.players] == [None, 1, None, None]


def cut_short(recorded):
    """A room as it was saved in mid-match, and as it was after the match."""
    top, guests = recorded("vandatta", 2)
    guests[0].do("start", "pause")
    before = latest()
    finish(top, 1, best_first=[1])
    return before, latest()


def test_a_result_in_the_book_ends_a_match_whose_journal_stops_short(recorded):
    before, after = cut_short(recorded)
    assert caught_up(before).games == before.games
    keep(*after.room.results)
    for saved, has_game in ((before, False), (after, True)):
        room, game = (up := caught_up(saved)).room, up.game
        assert (room.results, room.tally["wins"]) == (after.room.results[:1], {"P1": 1})
        assert bool(game) is has_game
    assert before.table.paused is False


def test_a_match_that_was_finished_on_a_later_host_is_overtaken(recorded):
    before, after = cut_short(recorded)

    def overtaken():
        return [is_overtaken(saved.room, saved.table) for saved in (before, after)]

    [own] = after.room.results
    assert overtaken() == [False, False]
    keep(own)
    assert overtaken() == [False, False]
    keep(replace(own, term=1, at=own.at + 1))
    assert overtaken() == [True, True]
    assert caught_up(before).game is before.game


def test_a_result_that_was_undone_is_overtaken(recorded):
    _, after = cut_short(recorded)
    keep(replace(after.room.results[0], undone=True))
    assert is_overtaken(after.room, after.table)


@pytest.mark.parametrize("ending", ["final", "called off"])
def test_a_tournament_has_gone_on_once_a_later_host_has_ended_it(recorded, ending):
    top, guests = recorded("vandatta", 2)
    assert not has_gone_on(top.room.state)
    guests[0].do("tournament 1", "start")
    room = latest().room
    finish_all(top)
    guests[0].do("start")
    finish_all(top)
    first, final = top.room.state.results
    last = final if ending == "final" else called_off(first)
    keep(replace(first, term=1), last)
    assert not has_gone_on(room)
    keep(replace(last, term=1))
    assert (has_gone_on(room), has_gone_on(top.room.state)) == (True, False)
