"""What a visit can bring: a league's entries, and a match's copy."""

import io
import json
import os
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import cache
from pathlib import Path
from random import Random
from unittest.mock import patch

import msgspec

from environment import ROOT
from fuzzing.mutation import mutated_bytes, mutated_value
from kortnet.cli import main
from kortnet.league import exchange
from kortnet.room.match_files import derive_all
from kortnet.store.archive import new_path, own_path
from kortnet.store.copies import keep_copy, packed_copy
from kortnet.store.journal import Record, decode_line, encode_line
from kortnet.wire.framing import ProtocolError

SAMPLES = ROOT / "tests" / "samples"
REPORTS = ("", "Ada", "Ada --json", "--csv", "--matches", "--matches --csv")


@cache
def _entries() -> list[str]:
    with closing(sqlite3.connect(f"file:{SAMPLES / 'results-1.sqlite'}?mode=ro", uri=True)) as book:
        return [body for (body,) in book.execute("SELECT body FROM entries WHERE league = 'lunch'")]


@cache
def _copy() -> list[bytes]:
    with tempfile.TemporaryDirectory() as name:
        folder, ending = Path(name), encode_line(Record(ends=[1]))
        journal = new_path(folder)
        journal.write_bytes((SAMPLES / "match-1-games.kortnet").read_bytes() + ending)
        derive_all(folder)
        return zlib.decompress(packed_copy(own_path(journal, 1))).splitlines(keepends=True)


@contextmanager
def _new_laptop() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as data, patch.dict(os.environ, XDG_DATA_HOME=data):
        yield


def _must_work(*command: str) -> None:
    """Whatever was let in, its owner can still read the rest."""
    with redirect_stdout(io.TextIOWrapper(io.BytesIO())), redirect_stderr(said := io.StringIO()):
        if main(command):
            raise RuntimeError(f"{' '.join(command)}: {said.getvalue()}")


def fuzz_leagues(chance: Random) -> None:
    entries = [json.loads(body) for body in _entries()]
    entries += [mutated_value(chance.choice(entries), chance) for _ in range(20)]
    bodies = [json.dumps(entry).encode() for entry in chance.sample(entries, 20)]
    swap = msgspec.msgpack.encode(exchange.Swap(bodies, [chance.randbytes(16)]))
    with _new_laptop(), suppress(ProtocolError):
        exchange.answer("Lunch", mutated_bytes(swap, chance) if chance.random() < 0.2 else swap)
        exchange.Differences("Lunch", mutated_bytes(exchange.inventory("Lunch"), chance))
        _must_work("stats", *chance.choice(REPORTS).split())


def fuzz_copies(chance: Random) -> None:
    lines = _copy().copy()
    at = chance.randrange(len(lines))
    lines[at] = encode_line(mutated_value(decode_line(lines[at]), chance))
    packed = zlib.compress(b"".join(lines))
    with _new_laptop():
        keep_copy("0" * 32, 0, mutated_bytes(packed, chance) if chance.random() < 0.2 else packed)
        _must_work("matches")
