"""What may be said, how often and to whom, and the latest lines, which are never written down."""

from collections import deque
from collections.abc import Iterable

import msgspec

from kortnet.engine.actions import Say
from kortnet.engine.events import Told
from kortnet.engine.game import SomeGame
from kortnet.engine.news import Chat, ChatLine, TeamChat
from kortnet.engine.refusals import Refused
from kortnet.net.allowance import Allowances
from kortnet.room.state import RoomState
from kortnet.room.tables import Tables
from kortnet.table.broadcast import Subscriber
from kortnet.table.state import Member
from kortnet.table.table import Table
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

    def __init__(self) -> None:
        self._lines: dict[Member, _Lines] = {}

    def add(self, line: ChatLine, addressed: Iterable[Member]) -> None:
        size = len(msgspec.msgpack.encode(line))
        for member in addressed:
            if not member.bot:
                self._lines.setdefault(member, _Lines()).add(line, size)

    def of(self, member: Member) -> ChatHistory:
        return self._lines.get(member, _Lines()).history()

    def keep_only(self, members: Iterable[Member]) -> None:
        self._lines = {one: self._lines[one] for one in members if one in self._lines}


class Chats:
    """One chat for all the tables, and each team's own."""

    def __init__(self, room: RoomState, tables: Tables) -> None:
        self.histories = ChatHistories()
        self._room, self._tables = room, tables
        self._allowances = Allowances(LINES_PER_SECOND, BURST) if room.pace else None

    def hear(self, speaker: Subscriber, table: Table, say: Say, now: float) -> list[Table]:
        """Returns the tables that have it to tell."""
        text, name = say.text.strip(), speaker.member.name
        if not text:
            raise Refused("empty_chat")
        if len(text) > MAX_CHAT:
            raise Refused("long_chat", most=MAX_CHAT)
        team = _team(speaker.seat, table.match.game if table.match else None) if say.team else None
        if self._allowances and not self._allowances.of(speaker.member.key).permits(now):
            raise Refused("chat_too_fast")
        chat = (TeamChat if team else Chat)(name, text, speaker.seat)
        addressed = [table.state.seats[seat] for seat in team] if team else self._room.people
        self.histories.add(chat.line, addressed)
        tables = [table] if team else self._tables.all
        for one in tables:
            one.told.append(Told(chat if one is table else Chat(name, text), team))
        return tables


def _team(seat: int | None, game: SomeGame | None) -> tuple[int, ...]:
    teams = game.teams(len(game.seats)) if game else ()
    if not game or not (own := [team for team in teams if seat in team]):
        raise Refused("no_partner")
    if not game.teams_may_confer():
        raise Refused("team_chat_closed")
    return own[0]
