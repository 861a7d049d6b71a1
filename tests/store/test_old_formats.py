"""Journals of formats 1 and 2 are listed, replayed and resumed as today's."""

import shutil
from pathlib import Path

import pytest

from kortnet.cli.matches import all_listings
from kortnet.engine.refusals import Refused
from kortnet.present.saved_replay import Replay
from kortnet.room import salvage
from kortnet.room.match_files import tidy
from kortnet.room.saved import read_match
from kortnet.store import archive
from kortnet.store.document import FORMAT
from kortnet.store.files import data_folder
from kortnet.store.journal import read_header
from kortnet.store.recorder import Recorder
from kortnet.store.table_password import kept_password
from support.party import finish
from support.tabletop import Tabletop

SAMPLES = Path(__file__).parents[1] / "samples"
LISTED = {
    "match-1-vandatta.kortnet": ["unfinished"],
    "match-1-games.kortnet": ["unfinished"],
    "lobby-1.kortnet-lobby": ["lobby"],
    "room-2.kortnet-room": ["lobby"],
}


def brought_in(name):
    archive.matches_folder().mkdir(parents=True)
    return Path(shutil.copy(SAMPLES / name, archive.matches_folder()))


def resumed(saved):
    top, recorder = Tabletop(), Recorder(archive.matches_folder(), saved.access)
    top.resume(saved, recorder=recorder)
    top.room.refresh()
    return top, recorder


def to_resume():
    return archive.latest_unfinished(archive.matches_folder(), solo=False)


@pytest.mark.parametrize("name", LISTED)
def test_a_resumed_file_is_not_written_to_and_gives_way_to_todays_journal(name):
    old = brought_in(name)
    assert [one.result for one in all_listings()] == LISTED[name]
    states = [game and game.state for game in read_match(old).games]
    resumed(read_match(old))[1].close()
    assert old.read_bytes() == (SAMPLES / name).read_bytes()
    [journal] = archive.saved_tables(old.parent)
    assert read_header(journal).kortnet_match == FORMAT
    assert [game and game.state.hands for game in read_match(journal).games] == [
        state and state.hands for state in states
    ]
    tidy(old.parent)
    assert archive.all_files(old.parent) == [journal]


@pytest.mark.parametrize("game", ["vandatta", "games"])
def test_a_match_that_is_finished_today_replays_whole_and_is_offered_no_more(game):
    old = brought_in(f"match-1-{game}.kortnet")
    length, first = len(Replay(old)), Replay(old).moment()
    resumed(read_match(old))[1].close()
    tidy(old.parent)
    archive.prune(old.parent)
    assert len(Replay(to_resume())) == length
    top, recorder = resumed(read_match(to_resume()))
    finish(top, 1)
    recorder.close_table()
    recorder.close()
    tidy(old.parent)
    [match] = all_listings()
    replay = Replay(Path(match.file))
    assert (match.result, replay.moment().game.state) == ("finished", first.game.state)
    assert len(replay) > length
    assert not [*old.parent.glob(f"*{archive.PART}")]
    with pytest.raises(Refused, match="nothing_to_resume"):
        to_resume()


def test_a_file_from_elsewhere_that_is_named_again_goes_on_where_its_copy_has_got_to():
    sample = SAMPLES / "match-1-games.kortnet"
    top, recorder = resumed(salvage.own_copy(read_match(sample)))
    top.room.state.locked = True
    top.room.refresh()
    recorder.close()
    tidy(archive.matches_folder())
    assert salvage.own_copy(read_match(sample)).room.locked


def test_the_samples_of_todays_formats_open():
    saved = read_match(SAMPLES / "journal-3.kortnet-journal")
    assert sorted(one.name for one in saved.room.people) == ["P0", "P1", "P2", "P3"]
    assert [game.state.phase for game in saved.games] == ["match_over", "playing"]
    assert (saved.room.tournament.sitting, len(saved.room.results)) == (1, 1)
    assert Replay(SAMPLES / "match-3.kortnet").moment().names == [
        one.name for one in saved.table.seats
    ]
    data_folder().mkdir(parents=True)
    shutil.copy(SAMPLES / "table-password-1.json", data_folder() / "table-password.json")
    assert kept_password() == "två ord"
