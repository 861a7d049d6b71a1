"""Mirrors inside the table's process, where most pages are given the very same bytes."""

from collections import deque
from copy import copy
from functools import lru_cache

from msgspec import Struct

from kortnet.client.mirror import Mirror
from kortnet.wire.diff import Plain
from kortnet.wire.framing import FrameReader
from kortnet.wire.messages import Diff, Message, Snapshot

_MOST_KEPT = 4  # one move reaches the mover, a partner and the rest as different bytes


class _Outcome(Struct):
    """What a diff made of the fields that it has edits for, in a board of that `kind`."""

    update: Diff
    kind: type
    before: list[object]
    plain: Plain
    typed: dict[str, object]


_outcomes: deque[_Outcome] = deque(maxlen=_MOST_KEPT)


class PageMirror(Mirror):
    """The first to get a move patches its view and checks it. The others take over the outcome."""

    def _take_view(self, update: Snapshot | Diff) -> None:
        if type(update) is not Diff or not (board := self.board):
            super()._take_view(update)
            return
        table, plain, kind = self.table, self.plain, type(board)
        for known in _outcomes:
            if (
                known.update is update
                and known.kind is kind
                # The same edit of a hand may be given to two who hold different cards.
                and known.before == [*map(plain.get, known.plain)]
            ):
                self.plain, self.board = plain | known.plain, copy(board)
                for key, value in known.typed.items():
                    setattr(self.board, key, value)
                return
        super()._take_view(update)
        if self.table is table:
            edited = {edit[0]: self.plain[edit[0]] for edit in update.set}
            typed = {key: getattr(self.board, key) for key in edited if hasattr(board, key)}
            _outcomes.appendleft(_Outcome(update, kind, [*map(plain.get, edited)], edited, typed))


@lru_cache(maxsize=_MOST_KEPT)
def decoded(frames: bytes) -> tuple[Message, ...]:
    reader = FrameReader.of_host()
    reader.feed(frames)
    return tuple(reader)
