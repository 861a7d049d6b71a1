"""A room that is resumed or moved has every table, the queue and the tournament."""

import shutil
from pathlib import Path

import msgspec
import pytest

from kortnet.cli.matches import all_listings
from kortnet.failover.log import MAX_RECORD, place_in, unseal
from kortnet.failover.shares import combine
from kortnet.present.saved_replay import Replay
from kortnet.room import salvage
from kortnet.room.match_files import tidy
from kortnet.room.saved import read_match
from kortnet.store import archive, recorder
from kortnet.store.access import Access
from kortnet.store.copies import packed_copy
from kortnet.store.recorder import Recorder
from kortnet.store.table_copy import TableCopy
from kortnet.wire.messages import Volunteer
from support.party import at_table, finish, party, play_a_little
from support.tabletop import Tabletop

SAMPLE = Path(__file__).parents[1] / "samples" / "room-2.kortnet-room"
ACCESS = Access("identity", None, None, 4000, solo=False)


@pytest.fixture
def new_recorder():
    made = []

    def make():
        made.append(Recorder(archive.matches_folder(), ACCESS))
        return made[-1]

    yield make
    for one in made:
        one.close()


def play(guests, moves):
    for _ in range(moves):
        for guest in guests:
            play_a_little(guest)


def views(guests):
    kept = ("table_number", "seat", "hand", "scores", "top", "match", "tournament", "results")
    return [[guest.mirror.plain.get(key) for key in kept] for guest in guests]


def resumed(path, guests, new_recorder):
    again = Tabletop()
    again.resume(read_match(path), recorder=new_recorder())
    return again, [again.join(guest.name, session=guest.name) for guest in guests]


def to_resume():
    return archive.latest_unfinished(archive.matches_folder(), solo=False)


def listed():
    return [(one.result, one.tables) for one in all_listings()]


@pytest.mark.parametrize("is_tidied", [True, False])
def test_a_tournament_is_resumed_in_mid_sitting_and_each_match_replays_whole(
    new_recorder, monkeypatch, is_tidied
):
    monkeypatch.setattr(recorder, "MAX_JOURNAL", 20_000)
    folder = archive.matches_folder()
    top, guests = party("vandatta", 9, recorder=(first := new_recorder()), rules={"target": 500})
    guests[0].do("split 3", "tournament 2", "start")
    finish(top, 2)
    play(guests, 30)
    first.close()
    assert len(list(folder.glob("*journal"))) > 2
    if is_tidied:
        tidy(folder)
        archive.prune(folder)
        assert len(list(folder.glob("*journal"))) == 1
    assert listed() == [("lobby", 3), *[("unfinished", None)] * 2, ("finished", None)]
    assert read_match(to_resume()).receipts.of(["P8"])
    again, back = resumed(to_resume(), guests, new_recorder)
    assert views(back) == views(guests)
    for number in (1, 3):
        finish(again, number)
    files = [Path(one.file) for one in all_listings() if one.result == "finished"]
    moments = [Replay(path).moment() for path in files]
    assert sorted(one.names for one in moments) == sorted(
        one.players for one in back[0].table.tables
    )
    assert [(one.game.state.round, one.events[0].name) for one in moments] == [(1, "dealt")] * 3
    assert all(map(packed_copy, files))


def test_a_table_that_was_playing_when_the_room_split_and_a_room_that_gathers(new_recorder):
    top, guests = party("vandatta", 10, recorder=(first := new_recorder()))
    guests[0].do("start", "split")
    assert listed() == [("lobby", 2), ("unfinished", None)]
    finish(top, 1)
    finished = Path(all_listings()[-1].file)
    assert Replay(finished).moment().events[0].name == "dealt"
    assert archive.journal_of(finished) == Path(all_listings()[0].file)
    guests[0].do("split 1", "start")
    first.close()
    assert listed() == [("unfinished", None), ("finished", None)]
    _, back = resumed(to_resume(), guests, new_recorder)
    assert back[0].table.tables[0].queue == guests[0].table.tables[0].queue != []
    assert views(back) == views(guests)


def test_a_match_has_its_file_after_a_kill_at_its_very_end(new_recorder):
    folder = archive.matches_folder()
    top, guests = party("vandatta", 2, recorder=(first := new_recorder()))
    guests[0].do("start")
    [journal] = folder.iterdir()
    finish(top, 1)
    first.close()
    to_resume().unlink()  # which the kill came before
    assert [*folder.iterdir()] == [journal]
    between, finished = all_listings()
    assert (between.result, finished.result, finished.winners) == ("lobby", "finished", ["P0"])


def test_a_journal_replays_the_finished_rounds_of_all_its_tables_and_no_more(new_recorder):
    top, guests = party("games", 8, recorder=new_recorder(), rules={"target": 0})
    guests[0].do("split 2", "start")
    tables = [at_table(guests, number) for number in (1, 2)]
    for table in tables:
        top.room.table_of(table[0]).match.game.state.hands[2] = ["7c", "7d", "7h", "7s"]
        table[0].do("games")
        for guest in table:
            guest.do("ready")
    replay, seen = Replay(Path(all_listings()[1].file)), []
    for at in range(len(replay)):
        replay.at = at
        seen.append((replay.moment().names[0], replay.moment().game.state.round))
    assert [*dict.fromkeys(seen)] == [(table[0].name, 1) for table in tables]


def test_standbys_at_any_table_hold_every_table_and_a_released_laptop_is_none(new_recorder):
    top, guests = party("games", 12, rules={"target": 0})
    released, *standbys = guests[1], guests[2], guests[7], guests[9]
    top.room.hear_standby(released, Volunteer(4000, opens=2))
    top.make_standbys(standbys)
    assert released.name not in guests[0].table.can_host
    guests[0].do("split", "start")
    top.make_standbys(standbys)
    play(guests, 3)
    rosters = [one.replica.roster for one in standbys]
    assert len(rosters[0].standbys) == 3
    key = combine({place_in(roster): roster.share for roster in rosters})
    for standby in standbys:
        copy = TableCopy.unpacked(*unseal(standby.replica.records, key))
        assert copy.document["matches"] == {
            table.key: msgspec.json.decode(msgspec.json.encode(table.match.game.state))
            for table in top.room.tables.all
        }
    _, back = resumed(salvage.write_inherited(copy), guests, new_recorder)
    assert views(back) == views(guests)


def test_the_copy_of_a_full_room_late_in_the_evening_fits_in_a_record():
    top, guests = party("games", 64, rules={"target": 0})
    guests[0].do("split 16", "tournament 12")
    for _ in range(11):
        guests[0].do("start", "end all")
    guests[0].do("start")
    play(guests, 10)
    for table in top.room.tables.all:
        table.match.game.state.sheet = [[1, 0, 1, 0]] * 50
    top.room.refresh()
    assert len(top.room.replication.packed_copy()) < MAX_RECORD


def test_the_sample_of_a_room_opens(new_recorder):
    archive.matches_folder().mkdir(parents=True)
    shutil.copy(SAMPLE, archive.matches_folder())
    again = Tabletop()
    again.resume(read_match(to_resume()), recorder=new_recorder())
    shown = again.join("P0").table
    assert [one.phase for one in shown.tables] == ["playing", "match_over"]
    assert (shown.tournament.sitting, len(shown.tournament.standings)) == (2, 8)


def test_a_bot_can_have_a_seat_that_is_kept_for_someone_who_never_came_back(new_recorder):
    top, guests = party("vandatta", 8, recorder=(recorder := new_recorder()))
    guests[0].do("start", "end", "lobby")
    recorder.close()
    top.resume(read_match(to_resume()), recorder=new_recorder())
    leader = top.join("P0")
    leader.do("bot", "start")
    assert leader.mirror.names == ["P0", "Hugin"]


def test_a_split_during_a_match_leaves_its_file_whole(new_recorder):
    top, guests = party("vandatta", 2, recorder=new_recorder(), rules={"target": 500})
    guests[0].do("start")
    play(guests, 2)
    top.join("Cy"), top.join("Di")
    guests[0].do("split")
    play(guests, 2)
    finish(top, 1)
    tidy(archive.matches_folder())
    [match] = [one for one in all_listings() if one.result == "finished"]
    assert (match.players, len(Replay(Path(match.file))) > 4) == (["P0", "P1"], True)
    assert packed_copy(Path(match.file))


@pytest.mark.parametrize("tables", [1, 2])
def test_a_fault_in_a_game_ends_that_match_alone_and_nothing_half_done_is_kept(
    new_recorder, monkeypatch, tables
):
    faults = []
    top, guests = party("vandatta", 4, recorder=new_recorder(), on_failure=faults.append)
    guests[0].do(f"split {tables}", "start")
    game = top.table.match.game

    def half_dealt(*_):
        game.state.hands = game.state.hands[:1]
        raise RuntimeError("a fault")

    monkeypatch.setattr(game, "_play", half_dealt)
    unlucky = at_table(guests, 1)
    unlucky[0].ask("draw")
    assert unlucky[1].ask("draw") == "no_match"
    phases = ["lobby", "playing"][:tables]
    assert [[one.phase for one in guest.table.tables] for guest in guests] == [phases] * 4
    [journal] = archive.saved_tables(archive.matches_folder())
    assert [bool(one) for one in read_match(journal).games] == [False, True][:tables]
    assert (len(faults), len(unlucky[1].named("match_failed"))) == (1, 1)
    guests[0].do("start")
