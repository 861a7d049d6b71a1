"""Notices, news and chat, and how long each stays on show."""

import math
from collections import deque
from typing import NamedTuple

from kortnet.engine.events import Event, Race
from kortnet.engine.news import Chat
from kortnet.engine.screen import Feed, Now, Text, Tone
from kortnet.engine.sharing import kept
from kortnet.engine.spec import SomeSpec

LINES_ON_SHOW = 8
NOTICE_SECONDS = 4
LETTERS_READ_A_SECOND = 15
NEWS_SECONDS = 6
CHAT_SECONDS = 25
FRESH_CHAT_SECONDS = 8
_EMPTY = Feed()


class Remark(NamedTuple):
    text: str
    until: float
    tone: Tone = "plain"
    event: Event | None = None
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
        self._feed = kept(_feed)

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

    def post(self, event: Event, text: str, game: SomeSpec | None, now: float) -> None:
        if isinstance(event, Race):
            self.margins.append(text)
        if isinstance(event, Chat):
            self.chat.append(Remark(text, now + CHAT_SECONDS))
        elif game and isinstance(event, game.phrases.lasting):
            self._add_news(event, text, game, now, math.inf)
        else:
            self._add_news(event, text, game, now, NEWS_SECONDS)

    def feed(self, now: Now, prompt: str) -> Feed:
        if self.notice and self._noticed_under not in (None, prompt) and not self._lasts:
            self.notice = None
        self._noticed_under = prompt
        if not (self.notice or self.news or self.chat):
            return _EMPTY
        notice = self.notice if self.notice and now.before(self.notice.until) else None
        news, said = _on_show(self.news, now), _on_show(self.chat, now)
        fresh = bool(said) and now.before(said[-1].until - CHAT_SECONDS + FRESH_CHAT_SECONDS)
        return self._feed(notice, news, said, fresh)

    def _add_news(
        self, event: Event, text: str, game: SomeSpec | None, now: float, seconds: float
    ) -> None:
        """What repeats or sums up an earlier line takes its place."""
        news, times = self.news, 1
        if news and news[-1].text == text and now < news[-1].until:
            times += news.pop().times
        elif game:
            for back, earlier in enumerate(reversed(news), start=1):
                if earlier.event and game.phrases.sums_up(event, earlier.event):
                    del news[-back]
                    break
        news.append(Remark(text, now + seconds, event=event, times=times))


def _on_show(remarks: deque[Remark], now: Now) -> list[Remark]:
    while remarks and remarks[0].until <= now.time:
        remarks.popleft()
    return [one for one in remarks if now.before(one.until)]


def _feed(notice: Remark | None, news: list[Remark], said: list[Remark], fresh: bool) -> Feed:
    lines = [one.gathered() for one in news]
    return Feed(
        Text(notice.text, notice.tone) if notice else None,
        [line for line in lines if line not in notice.text] if notice else lines,
        [one.text for one in said],
        fresh,
    )
