"""A page's client, inside the table's process: it mirrors the view and sends on the model."""

from collections import deque
from collections.abc import Callable

from kortnet.client.clock import Stopwatch, fine_time
from kortnet.client.leagues import OwnLeagues
from kortnet.client.mirror import Mirror
from kortnet.client.session import OnAnswer
from kortnet.engine.actions import Action, Share
from kortnet.engine.refusals import Refused
from kortnet.engine.table_view import TableView
from kortnet.frontends.web.display import PageDisplay
from kortnet.frontends.web.farewells import farewell
from kortnet.frontends.web.messages import (
    Choose,
    PageJoin,
    Tap,
    to_page,
)
from kortnet.frontends.web.page_mirror import PageMirror, decoded
from kortnet.frontends.web.summary import Histories
from kortnet.games import GAMES
from kortnet.net.address import Address
from kortnet.present.presenter import Presenter
from kortnet.present.viewer import ViewerSetup
from kortnet.text.language import language_named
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


class PageSeat:
    """It is its presenter's `Channel`."""

    online = True
    mirror: Mirror

    def __init__(
        self,
        join: PageJoin,
        send_to_page: Callable[[bytes], None],
        histories: Callable[[TableView], Histories] = lambda table: {},
    ) -> None:
        self.in_a_race = False
        self._join, self._send_to_page, self._histories = join, send_to_page, histories
        self._words = GAMES.words(language_named(join.language) or "en")
        self._name = ""
        self._presenter: Presenter | None = None
        self._display: PageDisplay | None = None
        self._standbys: list[str] = []  # as the page knows them
        self._stopwatch = Stopwatch()
        self._commands: list[Command] = []
        self._on_answers: deque[OnAnswer] = deque()
        self._tap = self._asked = 0  # the latest tap's number, and the count of commands
        self._taps: deque[tuple[int, int]] = deque()  # likewise, of those that are not yet done
        self.leagues = OwnLeagues()

    @property
    def unanswered(self) -> int:
        return len(self._on_answers)

    def send(self, action: Action, on_answer: OnAnswer) -> None:
        if isinstance(action, Share):
            raise Refused("not_a_laptop")
        this_round = None if self._on_answers else self.mirror.table.round or None
        self._commands.append(Command(self._tap, action, this_round))
        self._asked += 1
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
                    words = self._presenter.words if self._presenter else self._words
                    self._send_to_page(to_page("goodbye", code=why.code, text=farewell(why, words)))
        self.finish()

    def hear(self, message: Message) -> list[Command]:
        """What the page's message asks of the table. Call `finish` once that is done."""
        assert self._display
        self._tap = message.n if isinstance(message, Tap) else 0  # closing a replay is no tap
        self._display.hear(message)
        if isinstance(message, Tap):
            self._taps.append((message.n, self._asked))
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
        if self._display:
            while self._taps and self._taps[0][1] <= self._asked - self.unanswered:
                self._display.update(self._taps.popleft()[0])
            self._display.update()
            screen = self._display.shown
            assert screen
            racing = screen.round is not None and screen.round.felt.state != "calm"
            self.in_a_race = racing and screen.me is not None

    def fresh_for(self) -> float | None:
        return self._display.fresh_for() if self._display else None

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
            self._display = PageDisplay(
                self._presenter, self._send_to_page, self._histories, tv=join.tv
            )
        self._stopwatch.see(self.mirror.board, update.ev, fine_time())
        self._presenter.changed(update.ev, whole=type(update) is Snapshot)
        if (urls := self.mirror.table.standbys) != self._standbys:
            self._standbys = list(urls)
            self._send_to_page(to_page("heirs", urls=urls))
