"""Several people join from one account."""

import shutil
from pathlib import Path

from kortnet.store.files import data_folder
from kortnet.store.table_names import MAX_TABLES, likely_names, note_name

SAMPLE = Path(__file__).parents[1] / "samples" / "table-names-1.json"


def test_a_repeated_join_returns_to_its_own_seat(world):
    host = world.headless()
    first = world.player("join", host.address, account="shared")
    world.player("join", host.address, "--name", "Bo", account="shared")
    first.kill()
    again = world.player("join", host.address, account="shared")
    assert again.state["seat"] == first.state["seat"] == 0
    assert again.state["players"][0]["name"] == first.state["players"][0]["name"]


def test_it_asks_who_is_joining_when_it_cannot_know(world):
    host = world.headless()
    ada, bo = (
        world.player("join", host.address, "--name", name, account="shared")
        for name in ("Ada", "Bo")
    )
    status, errors = world.process("join", host.address, "--plain", account="shared").finish()
    assert status == 1
    assert "(Ada, Bo): give yours with --name" in errors
    screen = world.screen("join", host.address, "--plain", account="shared")
    screen.wait_for("1. Ada", "Who are you?")
    screen.press("1\r")
    assert "from another window" in ada.finish()[1]
    assert bo.look()["seat"] == 1


def test_the_sample_opens_and_only_the_latest_tables_are_kept():
    data_folder().mkdir(parents=True)
    shutil.copy(SAMPLE, data_folder() / "table-names.json")
    first, second = b"\xaa" * 32, b"\xbb" * 32
    assert (likely_names(first), likely_names(second)) == (["Ada"], ["Åsa", "Bo"])
    for number in range(MAX_TABLES - 1):
        note_name(bytes([number]) * 32, "Cy", chosen=True)
    assert (likely_names(first), likely_names(second)) == ([], ["Åsa", "Bo"])


def test_a_file_that_cannot_be_read_is_left_alone():
    data_folder().mkdir(parents=True)
    (path := data_folder() / "table-names.json").write_text('{"version": 2}')
    note_name(b"\xaa" * 32, "Ada", chosen=False)
    assert (likely_names(b"\xaa" * 32), path.read_text()) == ([], '{"version": 2}')
