"""Notices, news and chat, and how long each stays on show."""

import math
from collections import deque
from typing import NamedTuple

from kortnet.engine.events import Event
from kortnet.engine.news import Chat
from kortnet.engine.screen import Feed, Now, Text, Tone

LINES_ON_SHOW = 8
NOTICE_SECONDS = 4
LETTERS_READ_A_SECOND = 15
NEWS_SECONDS = 6
CHAT_SECONDS = 25
FRESH_CHAT_SECONDS = 8
MOST_TO_ME = 3


class Remark(NamedTuple):
    text: str
    until: float
    tone: Tone = "plain"
    times: int = 1

    def gathered(self) -> str:
        return f"{self.text} ×{self.times}" if self.times > 1 else self.text


class Messages:
    def __init__(self) -> None:
        self.notice: Remark | None = None
        self._noticed_under: str | None = None  # the prompt that was first shown with it
        self._lasts = False
        self.news: deque[Remark] = deque(maxlen=LINES_ON_SHOW)
        self.margins: deque[str] = deque(maxlen=3)
        self.chat: deque[Remark] = deque(maxlen=LINES_ON_SHOW)
        self.to_me: deque[Remark] = deque(maxlen=MOST_TO_ME)
        self._since_my_move = 0  # so many of those stay, however long it takes

    def give_notice(
        self,
        text: str,
        now: float,
        seconds: float = NOTICE_SECONDS,
        tone: Tone = "good",
        *,
        lasts: bool = False,
    ) -> None:
        """Unless it `lasts`, it goes when the prompt changes."""
        self.notice = Remark(text, now + max(seconds, len(text) / LETTERS_READ_A_SECOND), tone)
        self._noticed_under, self._lasts = None, lasts

    def tell_me(self, text: str, now: float, tone: Tone) -> None:
        self.to_me.append(Remark(text, now + _time_to_read(text), tone))
        self._since_my_move += 1

    def note_my_move(self) -> None:
        self._since_my_move = 0

    def post(self, event: Event, text: str, now: float, *, lasts: bool) -> None:
        """A line that repeats the one before takes its place."""
        if isinstance(event, Chat):
            self.chat.append(Remark(text, now + CHAT_SECONDS))
            return
        news, times = self.news, 1
        if news and news[-1].text == text and now < news[-1].until:
            times += news.pop().times
        news.append(Remark(text, math.inf if lasts else now + NEWS_SECONDS, times=times))

    def start_afresh(self) -> None:
        self.notice = None
        self.news.clear()
        self.to_me.clear()

    def feed(self, now: Now, prompt: str) -> Feed:
        if self.notice and self._noticed_under not in (None, prompt) and not self._lasts:
            self.notice = None
        self._noticed_under = prompt
        notice = self.notice if self.notice and now.before(self.notice.until) else None
        while len(self.to_me) > self._since_my_move and not now.before(self.to_me[0].until):
            self.to_me.popleft()
        news, said = [one.gathered() for one in _on_show(self.news, now)], _on_show(self.chat, now)
        to_me = " ".join(one.text for one in self.to_me)
        return Feed(
            Text(notice.text, notice.tone) if notice else None,
            Text(to_me, self.to_me[-1].tone) if to_me else None,
            [line for line in news if not (notice and line in notice.text)],
            [one.text for one in said],
            bool(said) and now.before(said[-1].until - CHAT_SECONDS + FRESH_CHAT_SECONDS),
        )


def _time_to_read(text: str) -> float:
    return max(NOTICE_SECONDS, len(text) / LETTERS_READ_A_SECOND)


def _on_show(remarks: deque[Remark], now: Now) -> list[Remark]:
    while remarks and remarks[0].until <= now.time:
        remarks.popleft()
    return [one for one in remarks if now.before(one.until)]
