"""Between one page and its presenter: taps go in, and edits to the model come out."""

from collections.abc import Callable

from kortnet.client.clock import fine_time
from kortnet.engine.actions import Action
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import Screen
from kortnet.engine.table_view import TableView
from kortnet.frontends.web.edits import edits_of
from kortnet.frontends.web.messages import Choose, Dismiss, SpeakLanguage, Tap, TypeLine, to_page
from kortnet.frontends.web.summary import Histories, summary_message
from kortnet.present.presenter import Presenting
from kortnet.present.standings import all_standings
from kortnet.text.language import language_named
from kortnet.text.words import Words
from kortnet.wire.messages import Message

LATEST_TAP_SECONDS = 2.5  # since the last message that the page had seen; pings come every second


class PageDisplay:
    def __init__(
        self,
        presenter: Presenting,
        send_to_page: Callable[[bytes], None],
        histories: Callable[[TableView], Histories],
        *,
        tv: bool = False,
    ) -> None:
        self.shown: Screen | None = None
        self._presenter, self._send_to_page = presenter, send_to_page
        self._histories, self._tv = histories, tv
        self._summary, self._summarised = b"", list[object]()

    def hear(self, message: Message) -> None:
        presenter = self._presenter
        match message:
            case SpeakLanguage(code):
                presenter.speak(language_named(code) or "en")
            case _ if self._tv:
                pass
            case Dismiss():
                presenter.dismiss()
            case TypeLine(line=line, team=team) if not message.is_command:  # chat is never late
                presenter.type_line(line, team=team)
            case Tap(_, scene, seen) if not (
                scene == presenter.scene and fine_time() - seen < LATEST_TAP_SECONDS
            ):
                presenter.report(Refused("late_tap"))
                if isinstance(message, TypeLine):
                    presenter.hand_back(message.line, team=message.team)
            case Choose(action=None):
                presenter.report(Refused("unreadable"))
            case Choose(action=Action() as action, cards=cards):
                presenter.choose(action, cards)
            case TypeLine(line=line, team=team):
                presenter.type_line(line, team=team)

    def update(self, done: int | None = None) -> None:
        """Send what has changed, if anything, and that the tap of that number is `done`."""
        screen, shown = self._presenter.screen(), self.shown
        self.shown = screen
        fields: dict[str, object] = {}
        if done is not None:
            fields["done"] = done
        if cues := self._presenter.take_cues():
            fields["cues"] = cues
        if shown is None:
            fields["screen"] = screen
        elif screen is not shown:
            shown.now, shown.stale_at = screen.now, screen.stale_at  # the page has no use for them
            if edits := edits_of(shown, screen):
                fields["set"] = edits
        if fields:
            self._send_to_page(to_page("edit" if shown else "screen", now=fine_time(), **fields))
        if not screen.round and (table := self._presenter.table):
            self._send_summary(table, self._presenter.words)

    def fresh_for(self) -> float | None:
        """Seconds until the model changes by itself."""
        stale_at = self.shown.stale_at if self.shown else None
        return None if stale_at is None else max(0, stale_at - fine_time())

    def _send_summary(self, table: TableView, words: Words) -> None:
        tournaments = table.tournament, table.league_view.tournaments
        basis = [words, table.league, table.results, all_standings(table), tournaments]
        if basis != self._summarised:
            self._summarised, sent = basis, self._summary
            self._summary = summary_message(table, self._histories(table), words)
            if self._summary != sent:
                self._send_to_page(self._summary or to_page("summary", blocks=[], html=""))
