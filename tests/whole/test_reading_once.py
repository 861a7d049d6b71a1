"""`--resume` parses its journal once, in all its processes together."""

import shutil
from pathlib import Path

import pytest

from kortnet.room.salvage import write_inherited
from kortnet.room.saved import read_match, taken_up
from kortnet.store import archive
from kortnet.store.journal import Receipt, Record, encode_line
from kortnet.store.table_copy import TableCopy
from rig.processes import Process
from support.world import LOOPBACK

SAMPLE = Path(__file__).parents[1] / "samples" / "match-1-vandatta.kortnet"
# Whoever parses a record checks its checksum first.
COUNTER = """
import os, zlib
crc32 = zlib.crc32
def counting(body):
    if b"Counted" in body:
        with open(os.environ["COUNT"], "a") as file:
            file.write("x")
    return crc32(body)
zlib.crc32 = counting
"""


@pytest.fixture
def journal():
    saved = read_match(SAMPLE)
    path = write_inherited(TableCopy(saved.access, saved.document, []))
    records = Record(by=Receipt("Counted", "", 1)), Record()
    archive.add(path, path.read_bytes() + b"".join(map(encode_line, records)))
    return path


@pytest.mark.parametrize("headless", [True, False])
def test_a_resume_reads_each_record_once(world, tmp_path, journal, headless):
    (tmp_path / "sitecustomize.py").write_text(COUNTER)
    flags = (
        ["--headless", "--resume", shutil.move(journal, tmp_path)]
        if headless
        else ["--resume", "--name", "Cy"]
    )
    counter = {"PYTHONPATH": str(tmp_path), "COUNT": str(tmp_path / "count")}
    line = "host", *LOOPBACK, "--json", *flags
    host = world.keep(Process(world.machine(), *line, **counter))
    host.read_until('"join"')
    assert (tmp_path / "count").read_text() == "x"


def test_the_table_reads_it_anew_if_another_host_has_played_on_meanwhile(journal):
    packed = read_match(journal).packed()
    with journal.open("ab") as file:
        file.write(encode_line(Record([["room", "league", "Later"]])))
    assert taken_up(journal, packed).room.league == "Later"
