"""Saved matches, damaged and then resumed and replayed."""

import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

from environment import ROOT
from fuzzing.mutation import mutated_bytes, mutated_value
from fuzzing.tables import Guest
from kortnet.engine.actions import End, Start, ToLobby
from kortnet.engine.game import Arrival
from kortnet.engine.refusals import Refused
from kortnet.frontends.lines.replay import print_replay
from kortnet.present.saved_replay import Replay
from kortnet.room.room import Room
from kortnet.room.saved import read_match
from kortnet.store.journal import decode_line, encode_line
from kortnet.table.timeline import Timeline
from kortnet.text.words import Words
from kortnet.wire.messages import Command


def fuzz_journals(chance: Random) -> None:
    sample = chance.choice(sorted((ROOT / "tests" / "samples").glob("*.kortnet*")))
    lines = sample.read_bytes().splitlines(keepends=True)
    at, way = chance.randrange(len(lines)), chance.random()
    if way < 0.5:  # the first record has the whole state
        at, record = 1, decode_line(lines[1])
        edit = chance.choice(record["set"])
        edit[-1] = mutated_value(edit[-1], chance)
        lines[at] = encode_line(record)
    elif way < 0.7:
        lines[at] = mutated_bytes(lines[at], chance)
    else:  # with a good checksum, so that it gets further
        lines[at] = encode_line(mutated_value(decode_line(lines[at]), chance))
    with tempfile.NamedTemporaryFile() as file, suppress(Refused):
        file.write(b"".join(lines[: at + chance.choice([1, 10, len(lines)])]))
        file.flush()
        saved = read_match(Path(file.name))
        room = Room(saved.room, Timeline(lambda: 0, chance), chance)
        room.replication.resume(saved)
        room.refresh()
        for name in ("Ada", "Eve"):
            with suppress(Refused):
                guest = Guest(room, name)
                room.people.leadership.give(room.connections.by_peer[guest][0].member)
                room.refresh()
                for action in (End(), Start(), End(), ToLobby()):
                    room.submit(guest, Command(0, action), Arrival(0, 0))
        print_replay(Replay(Path(file.name)), Words(), as_json=False)
