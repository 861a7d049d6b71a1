"""Saves a chosen position as a match, so that `--resume` opens it."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from kortnet.engine.game import Game
from kortnet.room.state import RoomState
from kortnet.store.access import Access
from kortnet.store.document import FIRST_TABLE, updated
from kortnet.store.recorder import Recorder
from kortnet.table.state import Member, TableState


def save_position(
    folder: Path,
    access: Access,
    game: Game[Any, Any],
    players: Sequence[tuple[str, bytes]],
    pace: float = 0,
) -> None:
    """Each player is a name and a seat key. The first one leads."""
    seats = [Member(name, key=hashlib.sha256(key).hexdigest()) for name, key in players]
    table = TableState(game.name, seats=seats, match=1)
    room = RoomState([table], pace, leader=seats[0].name, hosted=True)
    recorder = Recorder(folder, access)
    document = updated({}, room, {FIRST_TABLE: msgspec.to_builtins(game.state)})
    recorder.record(document, {FIRST_TABLE: []}, None)
    recorder.close()
