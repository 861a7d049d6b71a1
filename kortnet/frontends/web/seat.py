"""A page's client, inside the table's process: it mirrors the view and sends on the model."""

from collections import deque
from collections.abc import Callable

from kortnet.client.clock import Stopwatch, fine_time
from kortnet.client.mirror import Mirror
from kortnet.client.session import OnAnswer
from kortnet.engine.actions import Action
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import Screen
from kortnet.frontends.web.edits import model_edits
from kortnet.frontends.web.farewells import farewell
from kortnet.frontends.web.messages import (
    Choose,
    Dismiss,
    PageJoin,
    SpeakLanguage,
    Tap,
    TypeLine,
    to_page,
)
from kortnet.frontends.web.page_mirror import PageMirror, decoded
from kortnet.frontends.web.summary import Histories, summary_message
from kortnet.games import GAMES
from kortnet.net.address import Address
from kortnet.present.presenter import Presenter
from kortnet.present.standings import all_standings
from kortnet.present.viewer import ViewerSetup
from kortnet.text.language import language_named
from kortnet.text.words import Words
from kortnet.wire.messages import (
    Answer,
    Command,
    Diff,
    Goodbye,
    Message,
    Moved,
    Ping,
    Reflex,
    Snapshot,
    Welcome,
)

LATEST_TAP_SECONDS = 2.5  # since the last message that the page had seen; pings come every second


class PageSeat:
    """It is its presenter's `Channel`."""

    online = True
    mirror: Mirror

    def __init__(
        self,
        join: PageJoin,
        send_to_page: Callable[[bytes], None],
        histories: Callable[[int], Histories] = lambda table_number: {},
    ) -> None:
        self.in_a_race = False
        self._join, self._send_to_page, self._histories = join, send_to_page, histories
        self._words = GAMES.words(language_named(join.language) or "en")
        self._name = ""
        self._presenter: Presenter | None = None
        self._shown: Screen | None = None
        self._standbys: list[str] = []  # as the page knows them
        self._summary, self._summarised = b"", list[object]()
        self._tap: Tap | None = None  # the one being carried out
        self._stopwatch = Stopwatch()
        self._commands: list[Command] = []
        self._on_answers: deque[OnAnswer] = deque()

    @property
    def unanswered(self) -> int:
        return len(self._on_answers)

    def send(self, action: Action, on_answer: OnAnswer) -> None:
        number = self._tap.n if self._tap else 0  # closing a replay is no tap
        self._commands.append(Command(number, action))
        self._on_answers.append(on_answer)

    def feed(self, frames: bytes) -> None:
        """Take in what the table would have sent a laptop."""
        for message in decoded(frames):
            match message:
                case Diff() | Snapshot():
                    self._follow(message)
                case Answer(_, refused):
                    self._on_answers.popleft()(refused.error() if refused else None)
                case Ping(n, pings) if self._presenter:
                    self.mirror.take_pings(pings)
                    self._presenter.pinged()
                    self._send_to_page(to_page("ping", n=n, now=fine_time()))
                case Welcome(name):
                    self._name = name
                    if self._join.is_rekeyed:
                        self._send_to_page(to_page("rekeyed"))
                case Moved(host, port, branch):
                    self._send_to_page(to_page("moved", url=Address(host, port).url, branch=branch))
                case Goodbye(why):
                    words = self._presenter.viewer.words if self._presenter else self._words
                    self._send_to_page(to_page("goodbye", code=why.code, text=farewell(why, words)))
        if not self._on_answers:
            self.finish()

    def hear(self, message: Message) -> list[Command]:
        """What the page's message asks of the table. Call `finish` once that is done."""
        presenter = self._presenter
        assert presenter
        self._tap = message if isinstance(message, Tap) else None
        match message:
            case SpeakLanguage(code):
                presenter.speak(language_named(code) or "en")
            case _ if self._join.tv:
                pass
            case Dismiss():
                presenter.dismiss()
            case TypeLine(line=line, team=team) if not message.is_command:  # chat is never late
                presenter.type_line(line, team=team)
            case Tap(_, scene, seen) if not (
                scene == presenter.scene and fine_time() - seen < LATEST_TAP_SECONDS
            ):
                presenter.viewer.report(Refused("late_tap"))
                if isinstance(message, TypeLine):
                    presenter.hand_back(message.line, team=message.team)
            case Choose(action=None):
                presenter.viewer.report(Refused("unreadable"))
            case Choose(action=Action() as action, cards=cards):
                presenter.choose(action, cards)
            case TypeLine(line=line, team=team):
                presenter.type_line(line, team=team)
        commands, self._commands = self._commands, []
        return commands

    def reflex(self, tap: Choose) -> Reflex | None:
        """The page times its messages, and it is known here which of them had the cue."""
        if not (tap.action and tap.shown):
            return None
        if not (cue := self._stopwatch.cue_for(tap.action, fine_time(), tap.shown[0][0])):
            return None
        sent, seconds = [reading for reading in tap.shown if reading[0] >= cue.time][-1]
        return Reflex(cue.update, round((sent - cue.time + seconds) * 1e6))

    def finish(self) -> None:
        """Send what has changed. A viewer for whom nothing has is sent nothing."""
        if not self._presenter:
            return
        screen, shown, tap = self._presenter.screen(), self._shown, self._tap
        self._shown, self._tap = screen, None
        fields: dict[str, object] = {"done": tap.n} if tap else {}
        if cues := self._presenter.take_cues():
            fields["cues"] = cues
        if shown is None:
            fields["screen"] = screen
        elif screen is not shown:
            shown.now, shown.stale_at = screen.now, screen.stale_at  # the page has no use for them
            if edits := model_edits(shown, screen):
                fields["set"] = edits
        if fields:
            self._send_to_page(to_page("edit" if shown else "screen", now=fine_time(), **fields))
        if not screen.round:
            self._send_summary(self._presenter.viewer.words)
        racing = screen.round is not None and screen.round.felt.state != "calm"
        self.in_a_race = racing and screen.me is not None

    def fresh_for(self) -> float | None:
        """Seconds until the model changes by itself."""
        stale_at = self._shown.stale_at if self._shown else None
        return None if stale_at is None else max(0, stale_at - fine_time())

    def _send_summary(self, words: Words) -> None:
        table = self.mirror.table
        basis: list[object] = [
            words,
            table.league,
            table.results,
            all_standings(table),
            table.tournament,
        ]
        if basis != self._summarised:
            self._summarised, sent = basis, self._summary
            self._summary = summary_message(table, self._histories(table.table_number), words)
            if self._summary != sent:
                self._send_to_page(self._summary or to_page("summary", blocks=[], html=""))

    def _follow(self, update: Snapshot | Diff) -> None:
        if self._presenter:
            self.mirror.apply(update)
        else:
            assert isinstance(update, Snapshot)
            self.mirror, join = PageMirror(self._name, update), self._join
            setup = ViewerSetup(
                keyboard=False, television=join.tv, coach=join.coach and not join.tv
            )
            self._presenter = Presenter(self, self._words, setup)
        self._stopwatch.see(self.mirror.board, update.ev, fine_time())
        self._presenter.changed(update.ev, whole=type(update) is Snapshot)
        if (urls := self.mirror.table.standbys) != self._standbys:
            self._standbys = list(urls)
            self._send_to_page(to_page("heirs", urls=urls))
