"""What a table is given by its room."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from kortnet.engine.events import Event
from kortnet.engine.news import AboutSomeone
from kortnet.store.room import Member, RoomState, TableState
from kortnet.table.absences import Absences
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


class Surroundings(NamedTuple):
    room: RoomState
    absences: Absences
    news: News
    timeline: Timeline
    chance: Random
    on_failure: Callable[[Exception], object]
