"""What all parts of a room are given."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from kortnet.engine.events import Event
from kortnet.engine.news import AboutSomeone
from kortnet.room.state import RoomState
from kortnet.table.state import Member, TableState
from kortnet.table.timeline import Timeline


class News:
    """What is to be told with the next update: at one table, or at all."""

    def __init__(self, room: RoomState) -> None:
        self.untold: list[tuple[Event, TableState | None]] = []
        self._room = room

    def add(self, event: Event, at: TableState | None = None) -> None:
        self.untold.append((event, at))

    def about(self, what: type[AboutSomeone], member: Member) -> None:
        self.add(what(member.name), self._room.table_of(member))


class Context(NamedTuple):
    room: RoomState
    news: News
    timeline: Timeline
    chance: Random
    on_failure: Callable[[Exception], object]
