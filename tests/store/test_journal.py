import shutil
import sys
from pathlib import Path

import msgspec
import pytest

from kortnet.engine.refusals import Refused
from kortnet.games import GAMES
from kortnet.present.saved_replay import Replay
from kortnet.room.saved import read_match
from kortnet.store import archive
from kortnet.store.access import Access
from kortnet.store.document import updated
from kortnet.store.journal import encode_line
from kortnet.store.recorder import Recorder
from support.disk import full_disk
from support.tabletop import Guest, Tabletop

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def recorded(tmp_path):
    recorder = Recorder(tmp_path / "matches", Access("identity", None, None, 4000, solo=False))
    top, guests = Tabletop.playing("games", 4, recorder=recorder)
    [path] = archive.saved_matches(tmp_path / "matches")
    yield top, guests, path, recorder
    recorder.close()


def swap(guest):
    guest.do(f"grab {guest.board.table[0]}", f"discard {guest.board.hand[0]}")


def test_a_move_is_in_the_journal_before_anyone_hears_of_it(recorded, monkeypatch):
    top, (ada, *_), path, _ = recorded
    checks, send = [], Guest.send

    def check_and_send(guest, frames, public=None):
        checks.append(read_match(path).game.state == top.state)
        send(guest, frames)

    monkeypatch.setattr(Guest, "send", check_and_send)
    swap(ada)
    assert checks == [True] * 8


def test_a_journal_cut_at_any_byte_opens_at_its_last_whole_record(recorded, tmp_path):
    top, guests, path, _ = recorded
    states = {path.stat().st_size: msgspec.to_builtins(top.state)}
    for command in (f"grab {top.state.table[0]}", f"discard {top.state.hands[0][0]}", "games"):
        guests[0].do(command)
        states[path.stat().st_size] = msgspec.to_builtins(top.state)
    whole, cut = path.read_bytes(), tmp_path / "cut"
    for length in range(min(states), len(whole) + 1):
        cut.write_bytes(whole[:length])
        saved = read_match(cut)
        assert saved.length == max(end for end in states if end <= length)
        assert msgspec.to_builtins(saved.game.state) == states[saved.length]


def test_a_resumed_match_goes_on_after_a_torn_record(recorded):
    top, guests, path, recorder = recorded
    swap(guests[0])
    recorder.close()
    with path.open("ab") as file:
        file.write(b'1234 {"set":' + bytes(500))
    saved = read_match(path)
    again = Recorder(path.parent, saved.access)
    again.take_over(path, saved.length, saved.document)
    again.record(updated({}, saved.room, {"1": msgspec.to_builtins(top.state)}), {"1": []}, None)
    again.close()
    assert read_match(path).length == path.stat().st_size


def test_other_damage_is_reported_and_left_alone(recorded, world):
    _, guests, path, recorder = recorded
    swap(guests[0])
    recorder.close()
    damaged = path.read_bytes().replace(b'"took"', b'"tuck"')
    copy = archive.matches_folder() / path.name
    copy.parent.mkdir(parents=True)
    copy.write_bytes(damaged)
    done = world.machine().run("host", "--resume", "--headless", "--bind", "127.0.0.1")
    assert (done.returncode, copy.read_bytes()) == (1, damaged)
    line = damaged.partition(b'"tuck"')[0].count(b"\n") + 1
    assert f"damaged at line {line}," in done.stderr


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / "new").write_bytes(encode_line({"kortnet_match": 4}))
    with pytest.raises(Refused, match="file_too_new"):
        read_match(tmp_path / "new")


def test_a_full_disk_warns_and_the_journal_catches_up_afterwards(recorded):
    top, (ada, bo, *_), path, _ = recorded
    with full_disk(path.stat().st_size + 10):
        swap(ada)
    assert not bo.table.saving
    assert len(bo.named("not_saving")) == 1
    swap(bo)
    assert bo.table.saving
    assert read_match(path).game.state == top.state


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_files_are_private(recorded):
    _, _, path, _ = recorded
    assert (path.stat().st_mode & 0o777, path.parent.stat().st_mode & 0o777) == (0o600, 0o700)


def test_the_replay_leaves_out_the_round_in_play_and_the_signs(recorded):
    top, guests, path, _ = recorded
    top.state.hands[2] = ["7c", "7d", "7h", "7s"]
    guests[2].do("signal")
    guests[0].do("games")
    for guest in guests:
        guest.do("ready")
    swap(guests[0])
    replay = Replay(path)
    replay.jump("end")
    assert (len(replay), replay.moment().game.state.round) == (2, 1)
    guests[0].do("end")
    assert len(Replay(path)) == 7


@pytest.mark.parametrize("game", ["vandatta", "games"])
def test_saved_matches_of_format_1_resume_and_replay(game, world):
    sample = SAMPLES / f"match-1-{game}.kortnet"
    archive.matches_folder().mkdir(parents=True)
    shutil.copy(sample, archive.matches_folder())
    shutil.copy(SAMPLES / "seat-keys-1.json", archive.matches_folder().parent / "seat-keys.json")
    state = world.player("host", "--resume", "--port", 0).state
    expected = msgspec.json.decode(sample.with_suffix(".json").read_bytes())
    expected["rules"] = GAMES[game].with_defaults(expected["rules"])
    assert {field: state[field] for field in expected} == expected
    assert "Round 1 is dealt." in world.machine().run("replay", sample).stdout
