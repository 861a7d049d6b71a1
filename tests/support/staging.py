"""Saves a chosen position as a match, so that `--resume` shows it on a real screen."""

import hashlib

import msgspec

from kortnet.net.certificate import fingerprint, new_identity
from kortnet.store.archive import matches_folder
from kortnet.store.keys import Keyring
from kortnet.store.recorder import Recorder
from kortnet.store.room import Member, Room, Venue
from rig.wire_client import WireClient


def stage(game, names, pace=0):
    """Seat 0 belongs to this test's own account, and the others to `WireClient`s."""
    identity = new_identity()
    keys = [Keyring.load().seat_key(fingerprint(identity), names[0])]
    keys += map(WireClient.key_of, names[1:])
    seats = [
        Member(name, key=hashlib.sha256(key).hexdigest())
        for name, key in zip(names, keys, strict=True)
    ]
    room = Room(game.name, seats=seats, leader=names[0], match=1, pace=pace)
    recorder = Recorder(matches_folder(), Venue(identity, None, "127.0.0.1", 0, solo=False))
    recorder.begin()
    recorder.record(msgspec.to_builtins({"room": room, "match": game.state}), [], None, over=False)
    recorder.close()
