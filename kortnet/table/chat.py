"""What may be said, how often and to whom, and the latest lines, which are never written down."""

from collections import deque
from collections.abc import Iterable

import msgspec

from kortnet.engine.actions import Say
from kortnet.engine.events import Audience, Told
from kortnet.engine.game import SomeGame
from kortnet.engine.news import Chat, ChatLine, TeamChat
from kortnet.engine.refusals import Refused
from kortnet.net.allowance import Allowances
from kortnet.store.room import Member, Room
from kortnet.table.broadcast import Subscriber
from kortnet.wire.limits import MAX_CHAT, MAX_CHAT_BYTES, MAX_CHAT_LINES
from kortnet.wire.messages import ChatHistory

LINES_PER_SECOND = 2
BURST = 20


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
    """The lines that each person was addressed, here or away.

    Each has their own, so that neither a count nor a gap shows that a team has talked.
    """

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


class ChatRules:
    def __init__(self, histories: ChatHistories, *, limited: bool) -> None:
        self._histories = histories
        self._allowances = Allowances(LINES_PER_SECOND, BURST) if limited else None

    def hear(self, speaker: Subscriber, say: Say, game: SomeGame | None, now: float) -> Told:
        text, name = say.text.strip(), speaker.member.name
        if not text:
            raise Refused("empty_chat")
        if len(text) > MAX_CHAT:
            raise Refused("long_chat", most=MAX_CHAT)
        team = _team(speaker.seat, game) if say.team else None
        if self._allowances and not self._allowances.of(speaker.member.key).permits(now):
            raise Refused("chat_too_fast")
        chat = (TeamChat if team else Chat)(name, text, speaker.seat)
        self._histories.add(chat.line, team)
        return Told(chat, team)


def _team(seat: int | None, game: SomeGame | None) -> tuple[int, ...]:
    teams = game.teams(len(game.seats)) if game else ()
    if not game or not (own := [team for team in teams if seat in team]):
        raise Refused("no_partner")
    if not game.teams_may_confer():
        raise Refused("team_chat_closed")
    return own[0]
