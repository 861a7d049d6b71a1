"""What all scenes share: the session, the messages on show, and what lies on top."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from kortnet.client.session import OnAnswer, Session
from kortnet.rules.outcomes import Refused
from kortnet.store.settings import Settings
from kortnet.text.names import short_card
from kortnet.text.sentences import explain
from kortnet.ui.occasion import Occasion
from kortnet.ui.screen.keys import Key
from kortnet.ui.screen.overlays import Menu, Overlay, Page
from kortnet.ui.screen.terminal import Terminal
from kortnet.wire.actions import AnyAction

CHAT_LINES_KEPT = 200
NOTICE_SECONDS = 4


class Remark(NamedTuple):
    text: str
    style: str
    until: float


def remark(text: str, style: str, seconds: float) -> Remark:
    return Remark(text, style, time.monotonic() + seconds)


class Desk:
    def __init__(self, session: Session, settings: Settings, occasion: Occasion) -> None:
        self.session, self.mirror = session, session.mirror
        self.settings, self.occasion = settings, occasion
        self.terminal = Terminal(ascii_only=occasion.ascii_only)
        self.overlay: Overlay | None = None
        self.leave_question: Overlay | None = None
        self.notice = Remark("", "room", 0)
        self.news: deque[Remark] = deque(maxlen=8)
        self.chat: deque[Remark] = deque(maxlen=CHAT_LINES_KEPT)

    def send(self, action: AnyAction, on_answer: OnAnswer | None = None) -> None:
        answered = on_answer or self.report
        self.notice = Remark("", "room", 0)
        try:
            self.session.send(action, answered)
        except Refused as refused:
            answered(refused)

    def sending(self, action: AnyAction) -> Callable[[], None]:
        return lambda: self.send(action)

    def report(self, refused: Refused | None) -> None:
        if refused:
            text = explain(refused.code, refused.details, self.mirror.names, short_card)
            self.tell(text, "warning")

    def tell(self, text: str, style: str = "gold", seconds: float = NOTICE_SECONDS) -> None:
        self.notice = remark(text, style, max(seconds, len(text) / 15))
        self.terminal.repaint()

    def ring(self) -> None:
        if self.settings.bell:
            self.terminal.ring()

    def offer(self, title: str, entries: Sequence[Key], cursor: int = 0) -> None:
        self.overlay = Menu(title, entries, self.close_overlay, cursor)

    def show(self, lines: Sequence[str], *, from_end: bool = False) -> None:
        self.overlay = Page(lines, self.close_overlay, from_end=from_end)

    def close_overlay(self) -> None:
        self.overlay = None
