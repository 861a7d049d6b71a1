"""A page's client, inside the table's process: it mirrors the view and sends on the model.

Most changes are another player's routine move. Those pass the mirror and the presenter by: the
page is sent the edit that its table's shared screen has made, and the mirror catches up when it is
next needed.
"""

import math
from collections import deque
from collections.abc import Callable

from msgspec.structs import replace

from kortnet.client.clock import Stopwatch, fine_time
from kortnet.client.leagues import OwnLeagues
from kortnet.client.mirror import Mirror
from kortnet.client.session import OnAnswer
from kortnet.engine.actions import Action, Share
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import Cue, Round
from kortnet.engine.table_view import TableView
from kortnet.frontends.web.display import PageDisplay
from kortnet.frontends.web.farewells import farewell
from kortnet.frontends.web.messages import Choose, PageJoin, Tap, to_page
from kortnet.frontends.web.shared_screen import SharedScreen
from kortnet.frontends.web.summary import Histories
from kortnet.games import GAMES
from kortnet.net.address import Address
from kortnet.present.presenter import Presenter
from kortnet.table.broadcast import Public
from kortnet.text.language import language_named
from kortnet.text.words import Words
from kortnet.wire.framing import FrameReader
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
        former: "PageSeat | None" = None,
    ) -> None:
        self.in_a_race = False
        self.leagues = OwnLeagues()
        self._join, self._send_to_page, self._histories = join, send_to_page, histories
        self._words = GAMES.words(language_named(join.language) or "en")
        self._name = ""
        self._former: Presenter | None = former._presenter if former else None
        self._presenter: Presenter | None = None
        self._display: PageDisplay | None = None
        self._public: Public | None = None  # the latest
        self._shared: SharedScreen | None = None
        self._shown: Round | None = None  # of the shared screen, while that alone may change
        self._shown_stale_at = math.inf
        self._is_behind = False  # the mirror is, by routine moves
        self._standbys: list[str] = []  # as the page knows them
        self._stopwatch = Stopwatch()
        self._commands: list[Command] = []
        self._on_answers: deque[OnAnswer] = deque()
        self._tap = self._asked = 0  # the latest tap's number, and the count of commands
        self._taps: deque[tuple[int, int]] = deque()  # likewise, of those that are not yet done
        self._unread: deque[tuple[bytes, Public | None]] = deque()
        self._is_hearing = False

    @property
    def unanswered(self) -> int:
        return len(self._on_answers)

    def send(self, action: Action, on_answer: OnAnswer) -> None:
        if isinstance(action, Share):
            raise Refused("not_a_laptop")
        this_round = None if self._on_answers else self.mirror.table.round or None
        self._commands.append(Command(self._tap, action, this_round))
        self._on_answers.append(on_answer)
        self._asked += 1

    def feed(self, frames: bytes, public: Public | None = None) -> None:
        """Take in what the table would have sent a laptop."""
        if public and not self._unread and self._passes_by(frames, public):
            return
        self._unread.append((frames, public))
        if not (self._is_hearing and public):  # or the others would wait for the mover's screen
            self._read()
        if not self._is_hearing:
            self.finish()

    def hear(self, message: Message) -> list[Command]:
        """What the page's message asks of the table. Call `finish` once that is done."""
        assert self._display
        self._catch_up()
        self._tap = message.n if isinstance(message, Tap) else 0  # closing a replay is no tap
        self._is_hearing = True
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
        self._read()
        presenter, display, self._is_hearing = self._presenter, self._display, False
        if not (presenter and display):
            return
        if not (self._taps or presenter.viewer.cues) and self._shows_public_change([]):
            return
        self._catch_up()
        if self._shown and self._shared and display.shown and display.shown.round:
            hand = display.shown.round.zones[len(self._shown.zones) :]
            shown = replace(self._shown, zones=[*self._shown.zones, *hand])
            display.shown = replace(display.shown, round=shown)
        while self._taps and self._taps[0][1] <= self._asked - self.unanswered:
            display.update(self._taps.popleft()[0])
        display.update()
        screen, viewer = display.shown, presenter.viewer
        assert screen
        playing = None if screen.is_replay else screen.round
        # A coach, and the list of moves, have something to say about every move.
        is_apart = viewer.coached or viewer.page == "moves"
        self._shown = presenter.public_part if playing and not is_apart else None
        self._shown_stale_at = viewer.public.stale_at if playing else math.inf
        self.in_a_race = bool(playing and playing.felt.state != "calm") and screen.me is not None

    def stale_at(self) -> float:
        """When the model changes by itself."""
        own = self._presenter.own_stale_at if self._presenter else math.inf
        return min(own, self._shown_stale_at)

    def _read(self) -> None:
        while self._unread:
            self._take_in(*self._unread.popleft())

    def _take_in(self, frames: bytes, public: Public | None) -> None:
        self._catch_up()
        self._public = public or self._public
        reader = FrameReader.of_host()
        reader.feed(frames)
        for message in reader:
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

    def _passes_by(self, frames: bytes, public: Public) -> bool:
        if frames is not public.frames or not (shared := self._shared):
            return False
        shared.follow(public)
        now = fine_time()
        if not (shared.is_routine_at(public) and self._shows_public_change(shared.cues)):
            return False
        self._stopwatch.see(shared.board, public.update.ev, now)
        self._public, self._is_behind = public, True
        return True

    def _shows_public_change(self, cues: list[Cue]) -> bool:
        """It does so, if that is all that there may be to show."""
        shown, shared, now = self._shown, self._shared, fine_time()
        if not (shown and shared and self._presenter and self._presenter.is_fresh(now)):
            return False
        if (current := shared.round(now)) is not shown:
            self._send_to_page(shared.message(shown, now, cues))
            self._shown, self._shown_stale_at = current, shared.stale_at
        return True

    def _catch_up(self) -> None:
        if self._is_behind and self._public and self._presenter and self.mirror.game:
            fields = self.mirror.game.load_presenter().onlooker.routine_fields
            self.mirror.apply(Diff([[field, self._public.board[field]] for field in fields]))
            if (game := self._presenter.viewer.game) and self.mirror.board:
                game.board = self.mirror.board
        self._is_behind = False

    def _shared_for(self, words: Words) -> SharedScreen:
        assert self._public
        self._shared = SharedScreen.of(self._public, words)
        return self._shared

    def _follow(self, update: Snapshot | Diff) -> None:
        now = fine_time()
        if self._presenter:
            self.mirror.apply(update)
        else:
            assert isinstance(update, Snapshot)
            self.mirror, join = Mirror(self._name, update), self._join
            self._presenter = Presenter(
                self, self._words, join.setup(), shared=self._shared_for, former=self._former
            )
            self._former = None
            self._display = PageDisplay(
                self._presenter, self._send_to_page, self._histories, tv=join.tv
            )
        self._stopwatch.see(self.mirror.board, update.ev, now)
        self._presenter.changed(update.ev, whole=type(update) is Snapshot)
        if (urls := self.mirror.table.standbys) != self._standbys:
            self._standbys = list(urls)
            self._send_to_page(to_page("heirs", urls=urls))
