"""A room that is resumed or moved has every table, the queue and the tournament."""

import shutil
from pathlib import Path

import msgspec
import pytest

from kortnet.failover.log import MAX_RECORD, place_in, unseal
from kortnet.failover.shares import combine
from kortnet.present.replay import Replay
from kortnet.store import archive, recorder
from kortnet.store.copies import packed_copy
from kortnet.store.journal import read_match
from kortnet.store.recorder import Recorder
from kortnet.store.room import Venue
from kortnet.store.table_copy import TableCopy
from kortnet.wire.messages import Volunteer
from support.party import finish, party, play_a_little
from support.tabletop import Tabletop

SAMPLE = Path(__file__).parents[1] / "samples" / "room-2.kortnet-room"
VENUE = Venue("identity", None, None, 4000, solo=False)


@pytest.fixture
def new_recorder():
    made = []

    def make():
        made.append(Recorder(archive.matches_folder(), VENUE))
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


def test_a_tournament_is_resumed_in_mid_sitting_and_each_match_replays_whole(
    new_recorder, monkeypatch
):
    monkeypatch.setattr(recorder, "MAX_ROOM_FILE", 20_000)
    top, guests = party("vandatta", 9, recorder=(first := new_recorder()), rules={"target": 500})
    guests[0].do("split 3", "tournament 2", "start")
    finish(top, 2)
    play(guests, 30)
    first.close()
    assert len(list(archive.matches_folder().glob("*room"))) == 1
    assert read_match(to_resume()).receipts.of(["P8"])
    again, back = resumed(to_resume(), guests, new_recorder)
    assert views(back) == views(guests)
    for number in (1, 3):
        finish(again, number)
    files = archive.saved_matches(archive.matches_folder())
    moments = [Replay(path).moment() for path in files]
    assert sorted(one.names for one in moments) == sorted(
        one.players for one in back[0].table.tables
    )
    assert not any(one.moved_in for one in moments)
    assert all(map(packed_copy, files))


def test_a_table_that_was_playing_when_the_room_split_and_a_room_that_gathers(new_recorder):
    top, guests = party("vandatta", 10, recorder=(first := new_recorder()))
    guests[0].do("start", "split")
    first.sync_job()()
    [match] = archive.saved_matches(archive.matches_folder())
    [room] = archive.saved_tables(archive.matches_folder())
    assert (archive.room_file_of(match), len(read_match(room).games)) == (room, 2)
    finish(top, 1)
    guests[0].do("split 1", "start")
    first.close()
    assert not room.exists()
    _, back = resumed(to_resume(), guests, new_recorder)
    assert back[0].table.tables[0].queue == guests[0].table.tables[0].queue != []
    assert views(back) == views(guests)


def test_standbys_at_any_table_hold_every_table_and_a_released_laptop_is_none(new_recorder):
    top, guests = party("games", 12, rules={"target": 0})
    released, *standbys = guests[1], guests[2], guests[7], guests[9]
    top.room.hear_standby(released, Volunteer(4000))
    top.make_standbys([*standbys, released])
    assert released.name in guests[0].table.can_host
    guests[0].do("split", "start")
    top.make_standbys([*standbys, released])
    assert released.name not in guests[0].table.can_host
    play(guests, 3)
    rosters = [one.replica.roster for one in standbys]
    assert len(rosters[0].standbys) == 3
    key = combine({place_in(roster): roster.share for roster in rosters})
    for standby in standbys:
        copy = TableCopy.unpacked(*unseal(standby.replica.records, key))
        assert copy.document["matches"] == {
            table.key: msgspec.json.decode(msgspec.json.encode(table.match.game.state))
            for table in top.room.layout.tables
        }
    _, back = resumed(archive.write_inherited(copy), guests, new_recorder)
    assert views(back) == views(guests)
    with pytest.raises(msgspec.ValidationError):  # as the release reads one
        msgspec.msgpack.decode(top.room.replication.packed_copy(), type=tuple[bytes, bytes])


def test_the_copy_of_a_full_room_late_in_the_evening_fits_in_a_record():
    top, guests = party("games", 64, rules={"target": 0})
    guests[0].do("split 16", "tournament 12")
    for _ in range(11):
        guests[0].do("start", "end all")
    guests[0].do("start")
    play(guests, 10)
    for table in top.room.layout.tables:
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
