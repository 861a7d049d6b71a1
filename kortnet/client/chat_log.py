"""The lines that a viewer has been addressed, through reconnects and changes of host."""

from kortnet.engine.news import Chat, ChatLine
from kortnet.wire.limits import MAX_CHAT_LINES
from kortnet.wire.messages import ChatHistory


class ChatLog:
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
