"""The client's copy of its view. The host is not trusted: each version is checked before use."""

from contextlib import suppress

import msgspec
from msgspec.structs import fields, replace

from kortnet.client.clock import fine_time
from kortnet.engine.game import MatchView
from kortnet.engine.news import Chat, ChatLine, Renamed
from kortnet.engine.refusals import Refused
from kortnet.engine.seats import MAX_SEATS
from kortnet.engine.spec import SomeSpec
from kortnet.engine.table_view import TableView
from kortnet.games import GAMES
from kortnet.net.address import Address, parse_address
from kortnet.wire.diff import Plain, patched
from kortnet.wire.framing import ProtocolError
from kortnet.wire.limits import MAX_CHAT_LINES, MAX_HOST_FRAME
from kortnet.wire.messages import ChatHistory, Diff, Snapshot

_TABLE_FIELDS = {field.encode_name: field for field in fields(TableView)}


class Mirror:
    def __init__(self, name: str, snapshot: Snapshot) -> None:
        self.name = name
        self.plain: Plain = {}
        self.table: TableView
        self.names: list[str] = []  # by seat
        self.game: SomeSpec | None = None
        self.board: MatchView | None = None  # outside the lobby
        self.deadlines: dict[str, float] = {}  # on fine_time()
        self.pings: dict[str, int | None] = {}  # by name, which outlasts a change of seats
        self._chat = ChatLog()
        self.apply(snapshot)

    @property
    def chat(self) -> list[ChatLine]:
        """The latest lines, oldest first. It is the same list until there is a new line."""
        return self._chat.lines

    @property
    def chat_count(self) -> int:
        """How many lines this viewer has been addressed in all."""
        return self._chat.count

    @property
    def leads(self) -> bool:
        return self.table.leader == self.name

    @property
    def hosts(self) -> bool:
        return self.table.host == self.name

    def standbys(self) -> list[Address]:
        with suppress(Refused):
            return [parse_address(url) for url in self.table.standbys[:MAX_SEATS]]
        return []

    def ping(self, seat: int) -> int | None:
        return self.pings.get(self.table.seats[seat].name)

    def take_pings(self, by_seat: list[int | None]) -> None:
        self.pings = dict(zip(self.names, by_seat, strict=False))

    def apply(self, update: Snapshot | Diff) -> None:
        self._take_view(update)
        if isinstance(update, Snapshot) and update.chat:
            self._chat.catch_up(update.chat)
        for event in update.ev:
            if isinstance(event, Chat):
                self._chat.hear(event)
            elif isinstance(event, Renamed) and event.who == self.name:
                self.name = event.text
        if update.due is not None:
            now = fine_time()
            self.deadlines = {name: now + ms / 1000 for name, ms in update.due.items()}

    def _take_view(self, update: Snapshot | Diff) -> None:
        try:
            plain = update.view if isinstance(update, Snapshot) else self._patched(update)
            if isinstance(update, Snapshot):
                table = msgspec.convert(plain, TableView)
            else:
                table = _edited(self.table, plain, update)
            board = _board(plain, table)
        except ValueError as error:
            raise ProtocolError("the view is malformed") from error
        if any(seat >= len(table.seats) for event in update.ev for seat in event.seats()):
            raise ProtocolError("an event is about a seat that is not at the table")
        is_new = isinstance(update, Snapshot) or table is not self.table
        self.plain, self.table, self.board = plain, table, board
        if is_new:
            self.names = [person.name for person in table.seats]
            self.game = GAMES[table.game] if table.game else None

    def _patched(self, update: Diff) -> Plain:
        plain = patched(self.plain, update.set)
        if len(msgspec.msgpack.encode(plain)) > MAX_HOST_FRAME:
            raise ValueError("the view has outgrown a snapshot")
        return plain


def _edited(table: TableView, plain: Plain, update: Diff) -> TableView:
    """Only what has edits is checked anew, since a large room's view is long."""
    edited = [_TABLE_FIELDS[edit[0]] for edit in update.set if edit[0] in _TABLE_FIELDS]
    if edited:
        once = {one.name: one for one in edited}.values()
        changes = {one.name: msgspec.convert(plain[one.encode_name], one.type) for one in once}
        table = replace(table, **changes)
        table.__post_init__()
    return table


def _board(plain: Plain, table: TableView) -> MatchView | None:
    if table.game is not None and table.game not in GAMES:
        raise Refused("game_too_new")
    if table.phase == "lobby":
        return None
    if table.game is None:
        raise ValueError("a match has no game")
    board = msgspec.convert(plain, GAMES[table.game].rules.view_type)
    if len(board.cards) != len(table.seats):
        raise ValueError("the game and the table differ in their seats")
    return board


class ChatLog:
    """The lines that a viewer has been addressed, through reconnects and changes of host."""

    def __init__(self) -> None:
        self.lines: list[ChatLine] = []  # a new list after each change
        self.count = 0
        self._counted_by_host = 0

    def hear(self, chat: Chat) -> None:
        self._counted_by_host += 1
        self._add([chat.line], 1)

    def catch_up(self, history: ChatHistory) -> None:
        missed = history.count - self._counted_by_host
        heard = history.lines[: max(0, len(history.lines) - missed)]
        if missed < 0 or (heard and heard[-1:] != self.lines[-1:]):
            missed = history.count  # a resumed or moved table has begun its count anew
        self._counted_by_host = history.count
        if missed:
            self._add(history.lines[-missed:], missed)

    def _add(self, lines: list[ChatLine], count: int) -> None:
        self.lines = [*self.lines, *lines][-MAX_CHAT_LINES:]
        self.count += count
