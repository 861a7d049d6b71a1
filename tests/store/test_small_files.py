"""Settings and the like: shared by several windows, and perhaps set up by their owner."""

import json
import os
import stat
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from kortnet.engine.refusals import Refused
from kortnet.store.files import config_folder
from kortnet.store.settings import load_settings, remember, save_preset
from kortnet.store.table_names import likely_names, note_name
from support.world import LOOPBACK

on_unix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such links or modes")


def test_writers_at_the_same_time_lose_none_of_each_others_changes():
    names = [f"P{number}" for number in range(8)]

    def write(name):
        note_name(b"table", name, chosen=True)
        save_preset("vandatta", name, {"twos": True}, {})

    with ThreadPoolExecutor(len(names)) as windows:
        list(windows.map(write, names))
    assert sorted(likely_names(b"table")) == names
    assert sorted(load_settings()[0].presets["vandatta"]) == names


@on_unix
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_linked_file_stays_linked_with_its_mode_and_its_unknown_keys(tmp_path, link):
    own = tmp_path / "dotfile.json"
    own.write_text('{"later": 1}')
    own.chmod(0o644)
    config_folder().mkdir(parents=True)
    link(own, config_folder() / "settings.json")
    remember(name="Ada")
    assert json.loads(own.read_text()) == {"version": 1, "later": 1, "name": "Ada"}
    assert own.samefile(config_folder() / "settings.json")
    assert stat.S_IMODE(own.stat().st_mode) == 0o644

    own.chmod(0o444)
    remember(name="Bo")
    with pytest.raises(Refused, match="not_saved"):
        save_preset("games", "Ours", {}, {})
    assert load_settings()[0].name == "Ada"


@on_unix
def test_two_tables_on_one_account_keep_each_others_rules_and_ok_means_saved(world):
    tables = {
        game: world.player("host", *LOOPBACK, "--game", game, "--name", "Ada", "--bots", 3)
        for game in ("vandatta", "games")
    }
    for game, table in tables.items():
        table.do("rule target=3")
        table.do(f"save My {game}")
        assert f"My {game}" in load_settings()[0].presets[game]
    while len(load_settings()[0].rules) < len(tables):  # they are remembered a moment later
        table.look()
    (settings := config_folder() / "settings.json").chmod(0o400)
    assert table.ask("save Another")["code"] == "not_saved"
    assert table.ask("preset Another")["code"] == "unknown_preset"
    settings.chmod(0o600)
    for command in ("rule rounds=2", "start", "quit"):
        table.do(command)
    table.finish()

    resumed = world.player("host", "--resume")
    for command in ("end", "lobby", "rule rounds=4", "quit"):
        resumed.do(command)
    tables["vandatta"].do("quit")
    assert [one.finish()[0] for one in (resumed, tables["vandatta"])] == [0, 0]
    stored = load_settings()[0]
    assert stored.rules == {"vandatta": {"target": 3}, "games": {"target": 3, "rounds": 4}}
    assert [[*one] for one in stored.presets.values()] == [["My vandatta"], ["My games"]]
