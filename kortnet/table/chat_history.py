"""The latest lines that each person was addressed, here or away. They are never written down."""

from collections import deque
from collections.abc import Iterable

import msgspec

from kortnet.engine.events import Audience
from kortnet.engine.news import ChatLine
from kortnet.store.room import Member, Room
from kortnet.wire.limits import MAX_CHAT_BYTES, MAX_CHAT_LINES
from kortnet.wire.messages import ChatHistory


class _Lines:
    def __init__(self) -> None:
        self._kept: deque[tuple[ChatLine, int]] = deque()
        self._size = self._count = 0

    def add(self, line: ChatLine, size: int) -> None:
        self._kept.append((line, size))
        self._size, self._count = self._size + size, self._count + 1
        while len(self._kept) > MAX_CHAT_LINES or self._size > MAX_CHAT_BYTES:
            self._size -= self._kept.popleft()[1]

    def history(self) -> ChatHistory:
        return ChatHistory([line for line, _ in self._kept], self._count)


class ChatHistories:
    """Each has their own, so that neither a count nor a gap shows that a team has talked."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._lines: dict[Member, _Lines] = {}

    def add(self, line: ChatLine, to: Audience) -> None:
        room, size = self._room, len(msgspec.msgpack.encode(line))
        addressed = [one for seat, one in enumerate(room.seats) if to is None or seat in to]
        for member in addressed + (room.watchers if to is None else []):
            if not member.bot:
                self._lines.setdefault(member, _Lines()).add(line, size)

    def of(self, member: Member) -> ChatHistory:
        return self._lines.get(member, _Lines()).history()

    def keep_only(self, members: Iterable[Member]) -> None:
        self._lines = {one: self._lines[one] for one in members if one in self._lines}
