import json
import shutil
import sys
from pathlib import Path

import pytest

from kortnet.store.files import config_folder, data_folder
from kortnet.store.keys import Keyring
from kortnet.store.settings import Settings, load_settings, remember
from kortnet.store.table_names import likely_names

SAMPLE = (Path(__file__).parents[1] / "samples" / "settings-1.json").read_text("utf-8")


def save(content):
    config_folder().mkdir(parents=True)
    path = config_folder() / "settings.json"
    path.write_bytes(content)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_of_format_1_open_however_they_were_saved(encoding):
    save(SAMPLE.replace("\n", "\r\n").encode(encoding))
    rules = {"games": {"signals": "signs", "hold_limit": 2.5}, "vandatta": {"free_draw": True}}
    assert load_settings() == (Settings(1, "Åsa", "sv", True, True, True, "hard", rules), None)


@pytest.mark.parametrize(
    ("right", "wrong", "line"), [('"sv",', '"sv"', 5), ('"hard"', '"brutal"', 8), ("2.5", "-1", 12)]
)
def test_a_mistake_names_its_line_and_the_file_is_left_alone(right, wrong, line):
    content = SAMPLE.replace(right, wrong).encode()
    path = save(content)
    assert load_settings()[1].details["line"] == line
    remember(name="Bo")
    assert path.read_bytes() == content


def test_remembering_keeps_what_a_later_version_added():
    path = save(b'{"version": 1, "volume": 11}')
    remember(name="Bo")
    assert json.loads(path.read_bytes()) == {"version": 1, "volume": 11, "name": "Bo"}


def test_a_seat_key_belongs_to_an_account_a_table_and_a_name():
    keys = Keyring.load()
    assert keys.seat_key(b"one", "Ada") == Keyring.load().seat_key(b"one", "ADA")
    asked = [(keys, b"one", "Ada"), (keys, b"two", "Ada"), (keys, b"one", "Bo")]
    asked.append((Keyring(bytes(32)), b"one", "Ada"))
    assert len({ring.seat_key(table, name) for ring, table, name in asked}) == 4
    if sys.platform != "win32":  # which has no file modes
        assert (data_folder() / "seat-keys.json").stat().st_mode & 0o777 == 0o600


def test_the_sample_of_table_names_opens():
    data_folder().mkdir(parents=True)
    shutil.copy(
        Path(__file__).parents[1] / "samples" / "table-names-1.json",
        data_folder() / "table-names.json",
    )
    assert likely_names(b"\xaa" * 32) == ["Ada"]
    assert likely_names(b"\xbb" * 32) == ["Åsa", "Bo"]
