"""What hosts and clients send each other: frames, messages and answers to discovery."""

import json
from contextlib import suppress
from random import Random
from types import SimpleNamespace
from typing import Any

import msgpack

from environment import ROOT
from fuzzing.mutation import mutated_bytes, mutated_value
from fuzzing.tables import new_room, parse_action
from kortnet.client.leagues import OwnLeagues
from kortnet.client.mirror import Mirror
from kortnet.engine.game import Arrival
from kortnet.engine.refusals import Refused
from kortnet.frontends.lines.json_lines import JsonLines
from kortnet.frontends.lines.plain_lines import PlainLines
from kortnet.games import GAMES
from kortnet.present.presenter import Presenter
from kortnet.present.viewer import ViewerSetup
from kortnet.text.words import Words
from kortnet.wire.beacon import Beacon, read_reply, reply
from kortnet.wire.framing import FrameReader, ProtocolError
from kortnet.wire.messages import (
    Command,
    Diff,
    Snapshot,
)
from rig.wire_client import framed

VECTORS = json.loads((ROOT / "protocol" / "vectors.json").read_bytes())["frames"]
FRAMES = [bytes.fromhex(vector["hex"]) for vector in VECTORS]
EVENT_FIELDS = {"seat": 1, "other": 0, "who": "Bo", "count": 1, "ms": 1, "text": "wink"}
EVENT_FIELDS |= {"card": "2c", "cards": ["8h"], "suit": "s"}


def fuzz_frames(chance: Random) -> None:
    whole = chance.choice(FRAMES)
    body = mutated_bytes(whole[2:], chance)
    for reader in (FrameReader.of_client(), FrameReader.of_host()):
        with suppress(ProtocolError):
            reader.feed(chance.choice([len(body).to_bytes(2) + body, mutated_bytes(whole, chance)]))
            list(reader)


def fuzz_messages_to_host(chance: Random) -> None:
    room, guests = new_room(chance)
    for _ in range(20):
        message, reader = msgpack.unpackb(chance.choice(FRAMES)[2:]), FrameReader.of_client()
        reader.feed(framed(mutated_value(message, chance) if chance.random() < 0.5 else message))
        guest = chance.choice([guests[0], *guests])
        with suppress(ProtocolError, Refused):
            for sent in reader:
                if isinstance(sent, Command) and not guest.closed:
                    room.submit(guest, sent, Arrival(0, 0))


def fuzz_messages_to_client(chance: Random) -> None:
    room, guests = new_room(chance)
    if chance.random() < 0.3:
        room.submit(guests[0], Command(1, parse_action("end")), Arrival(0, 0))
    room.submit(guests[0], Command(2, parse_action("look")), Arrival(0, 0))
    snapshot = [message for message in guests[0].received if isinstance(message, Snapshot)][-1]
    mirror, reader = Mirror("Ada", snapshot), FrameReader.of_host()
    key = chance.choice(list(snapshot.view))
    event = {"name": chance.choice(list(GAMES.events)), **EVENT_FIELDS}
    update = {"t": "diff", "set": [[key, mutated_value(snapshot.view[key], chance)]], "ev": [event]}
    reader.feed(framed(mutated_value(update, chance) if chance.random() < 0.3 else update))
    with suppress(ProtocolError, Refused):
        for message in reader:
            if isinstance(message, Diff):
                mirror.apply(message)
                channel: Any = SimpleNamespace(mirror=mirror, leagues=OwnLeagues(), online=True)
                presenter = Presenter(channel, Words(spoken=True), ViewerSetup(lesson=True))
                for printer in (JsonLines(presenter), PlainLines(presenter)):
                    printer.changed(message.ev, whole=True)
                    for query in ("scores", "rules", "hint"):
                        printer.query(query)


def fuzz_discovery(chance: Random) -> None:
    packet = reply(Beacon(bytes(32), 4000, "Ada", "games", 1, 4, False, False, False))
    read_reply(mutated_bytes(packet, chance))
    read_reply(packet[:8] + msgpack.packb(mutated_value(msgpack.unpackb(packet[8:]), chance)))
