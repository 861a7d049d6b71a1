"""Writes each step down before anyone hears of it: in the journal, and sealed for the heirs."""

import math
from collections.abc import Collection
from typing import NamedTuple

import msgspec

from kortnet.engine.events import Event
from kortnet.engine.news import NotSaving, Saving
from kortnet.store.journal import Receipt
from kortnet.store.recorder import Recorder
from kortnet.store.room import Room
from kortnet.table.heirs import Heirs
from kortnet.table.match import Match
from kortnet.table.peer import Peer
from kortnet.wire.diff import Plain


class Written(NamedTuple):
    sealed: tuple[Collection[Peer], bytes]  # who must get which frame first
    disk_news: Event | None  # if it has just failed or recovered


class Scribe:
    def __init__(self, room: Room, recorder: Recorder | None, heirs: Heirs) -> None:
        self._room, self._recorder, self._heirs = room, recorder, heirs
        self._plain_room: Plain = {}
        self._moved_at = -math.inf

    @property
    def saving(self) -> bool:
        return not self._recorder or self._recorder.working

    def note_lone_play(self, moved_at: float | None) -> bool:
        """It shows only afterwards that the heirs missed a move. Says whether the room changed."""
        room, heirs = self._room, self._heirs
        self._moved_at = self._moved_at if moved_at is None else moved_at
        turns = self._moved_at > heirs.confirmed and room.played_alone == heirs.have_majority()
        room.played_alone ^= turns
        return turns

    def write(
        self, match: Match | None, events: list[Event], by: Receipt | None, *, room_changed: bool
    ) -> Written:
        if room_changed:
            self._plain_room = msgspec.to_builtins(self._room)
        state = match and msgspec.to_builtins(match.game.state)
        document, was_saving = {"room": self._plain_room, "match": state}, self.saving
        if self._recorder:
            self._recorder.record(document, events, by, over=bool(match and match.over))
        news = None if self.saving == was_saving else NotSaving() if was_saving else Saving()
        return Written(self._heirs.record(document, by), news)
