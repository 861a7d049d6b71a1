"""Tables in this process, with guests that have no socket."""

from collections import deque
from random import Random
from typing import Any

from kortnet.engine.refusals import Refused
from kortnet.present.parsing import parse
from kortnet.room.room import Room
from kortnet.room.state import RoomState
from kortnet.table.broadcast import Public
from kortnet.table.state import TableState
from kortnet.table.timeline import Timeline
from kortnet.text.words import Words
from kortnet.wire.framing import FrameReader
from kortnet.wire.messages import (
    Join,
)


class Guest:
    def __init__(self, room: Room, name: str) -> None:
        self.address, self.received, self.closed = "127.0.0.1", FrameReader.of_host(), False
        self.sent: deque[tuple[bytes, Public | None]] = deque()
        self.round_trip: float | None = None
        self.confirmed = self.slow_trip = 0.0
        token = name.encode() * 16
        room.admit(self, Join(name, token, token), owner=False, knows_password=True)

    def send(self, frames: bytes, public: Public | None = None) -> None:
        self.received.feed(frames)
        self.sent.append((frames, public))

    def close(self, why: Refused | None = None) -> None:
        self.closed = True


def new_room(chance: Random) -> tuple[Room, list[Guest]]:
    table = TableState(chance.choice(["vandatta", "games"]), size=chance.choice([4, 4, None]))
    room = Room(RoomState([table], pace=0), Timeline(lambda: 0, chance), chance)
    return room, [Guest(room, name) for name in ("Ada", "Bo", "Cy", "Di")]


def parse_action(line: str) -> Any:
    return parse(line, Words(), ["Ada", "Bo"])
