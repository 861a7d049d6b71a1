"""The screen of a laptop's own page: its home, the table that it is at, or a saved match."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from kortnet.client.clock import fine_time
from kortnet.engine.actions import Action
from kortnet.engine.cards import Card
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import (
    Cue,
    Face,
    Feed,
    Field,
    Home,
    Job,
    LaptopJob,
    MatchCard,
    Offer,
    Prompt,
    Question,
    Screen,
    Tone,
)
from kortnet.engine.table_view import TableView
from kortnet.games import GAMES
from kortnet.present.explain import explain
from kortnet.present.menus import leave_question
from kortnet.present.offers import yes_or_no
from kortnet.present.phones import invitation, no_network
from kortnet.present.presenter import Presenter, Presenting
from kortnet.present.saved_replay import ReplayPresenter
from kortnet.present.viewer import Viewer
from kortnet.text.words import N_, Words

LONGEST_ENTRY = 200
_MOST_CUES = 64  # kept while no page takes them
_LEAVING = ("host", "play", "lesson", "resume", "join", "quit")


class SavedCard(NamedTuple):
    """A saved match, as the home shows it."""

    file: str
    game: str | None
    date: str
    names: list[str]
    faces: list[Face]
    winners: list[str]
    outcome: Callable[[Words], str]
    goes_on: bool


def entry(job: LaptopJob, label: str, hint: str = "") -> Offer:
    """An offer whose job gets what is typed into a field."""
    field = Field(job.name, label, "", job.value, hint, longest=LONGEST_ENTRY)
    return Offer(job.name, label, job, field=field)


class OwnPresenter:
    """It hands jobs to `on_job`, whose owner sets the attributes and calls `refresh`."""

    def __init__(
        self, words: Words, on_job: Callable[[LaptopJob], None], *, is_for_solo: bool
    ) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.words = words
        self.is_busy = False  # no other job is taken just now
        self.begins_at_home = False  # with its first table open behind it
        self.news = ""  # why the laptop is at no table
        self.unfinished: list[SavedCard] = []
        self.history: list[SavedCard] | None = None  # while it is open
        self.question: Question | None = None
        self.replay: ReplayPresenter | None = None
        self.at_table: Presenter | None = None
        self._on_job, self._is_for_solo = on_job, is_for_solo
        self._is_home = False  # although it is at a table
        self._tables, self._cues = 0, deque[Cue](maxlen=_MOST_CUES)

    @property
    def scene(self) -> str:
        """The home stays the same while a match goes on behind it."""
        return f"{self._tables}/{shown.scene}" if (shown := self._shown()) else ""

    @property
    def table(self) -> TableView | None:
        return self.at_table.table if self.at_table else None

    def sit(self, presenter: Presenter | None) -> None:
        self.at_table, self._tables = presenter, self._tables + 1
        self._is_home, self.begins_at_home = self.begins_at_home, False
        if presenter:
            presenter.on_change, self.news, self.history = self.refresh, "", None
        self.refresh()

    def tell(self, text: str, tone: Tone = "good") -> None:
        if self.at_table and not self._is_home:
            self.at_table.viewer.tell(text, tone=tone)
        else:
            self.news = text

    def own_offers(self, words: Words) -> list[Offer]:
        """For the table's menu, and its lobby."""
        viewer = self.at_table.viewer if self.at_table else None
        if not (viewer and viewer.mirror.hosts) or viewer.setup.solo:
            return []
        hint = words("Other laptops must type it. Phones need only the new QR code.")
        if not viewer.mirror.table.password:
            return [entry(LaptopJob("password"), words("Set a password"), hint)]
        return [
            entry(LaptopJob("password"), words("Change the password"), hint),
            Offer("no_password", words("Take the password away"), LaptopJob("password")),
        ]

    def refresh(self) -> None:
        for cue in self.at_table.take_cues() if self.at_table else ():
            match cue.errand:
                case Job("leave"):
                    self._on_job(LaptopJob("leave"))
                case Job("lesson", game):
                    self._on_job(LaptopJob("lesson", game))
                case job:
                    self._cues.append(cue)
                    if job and job.name == "language":
                        self.words = GAMES.words(job.value)
        self.on_change()

    def screen(self) -> Screen:
        shown = self._shown()
        screen = replace(shown.screen(), scene=self.scene) if shown else self._home()
        if shown and shown is self.at_table:
            self._add_own_parts(screen, self.at_table.viewer)
        if self.is_busy:
            screen.prompt = Prompt(self.words("One moment…"), "plain")
        screen.question = self.question or screen.question
        return screen

    def take_cues(self) -> list[Cue]:
        cues = list(self._cues)
        self._cues.clear()
        return cues

    def choose(self, action: Action, cards: Sequence[Card] = ()) -> None:
        self.question = None
        if isinstance(action, LaptopJob):
            self._set_out(action)
        elif shown := self._shown():
            shown.choose(action, cards)
        if self.replay and self.replay.is_closed:
            self.replay = None
        self.refresh()

    def dismiss(self) -> None:
        if self.question or self.replay or not self.at_table:
            self.question = self.replay = None
        else:
            self.at_table.dismiss()
        self.refresh()

    def speak(self, language: str) -> None:
        self.words = GAMES.words(language)
        for presenter in (self.at_table, self.replay):
            if presenter:
                presenter.speak(language)
        self.refresh()

    def type_line(self, line: str, *, team: bool = False) -> None:
        if self.at_table:
            self.at_table.type_line(line, team=team)

    def hand_back(self, line: str, *, team: bool) -> None:
        self._cues.append(Cue("errand", errand=Job("team" if team else "type", line)))

    def report(self, refused: Refused) -> None:
        if shown := self._shown():
            shown.report(refused)
        elif refused.code != "late_tap":  # it was meant for a table that has just been left
            self.news = explain(refused, self.words)

    def _shown(self) -> Presenting | None:
        return self.replay or (None if self._is_home else self.at_table)

    def _set_out(self, job: LaptopJob) -> None:
        """After a question, if it would break something off."""
        words, table = self.words, self.at_table
        if table:
            table.dismiss()
        if job.name in ("home", "table"):
            self._is_home, self.history, self.news = job.name == "home", None, ""
        elif job.name == "learn":
            lessons = [
                Offer(f"learn {name}", game.title, LaptopJob("lesson", name))
                for name, game in GAMES.items()
            ]
            self.question = Question("learn", words("Which game?"), lessons)
        elif (
            table
            and job.name in _LEAVING
            and not job.sure
            and (title := leave_question(table.viewer))
        ):
            self.question = yes_or_no("leave", title, replace(job, sure=True), words)
        else:
            self._on_job(replace(job, value=job.value.strip()[:LONGEST_ENTRY]))

    def _add_own_parts(self, screen: Screen, viewer: Viewer) -> None:
        words, table = self.words, viewer.mirror.table
        screen.offers = [
            *screen.offers,
            Offer("home", words("Home"), LaptopJob("home"), kind="table"),
        ]
        if screen.lobby and viewer.mirror.hosts and table.link:
            text = no_network(viewer) or words(
                "To join, point a phone's camera at the code. It must be on the same Wi-Fi."
            )
            screen.invitation = invitation(table.link)
            screen.lobby = replace(screen.lobby, invitation=text)

    def _home(self) -> Screen:
        words = self.words
        home = Home(self._choices(), [*map(self._card, self.unfinished)])
        home.matches_heading = words("Unfinished") if self.unfinished else ""
        if self.history is not None:
            heading = (
                words("Saved matches") if self.history else words("There are no earlier matches.")
            )
            back = Offer("home", words("Home"), LaptopJob("home"))
            home = Home([back], [*map(self._card, self.history)], heading)
        prompt = Prompt(self.news, "warning")
        offers = [Offer("quit", words("Close kortnet"), LaptopJob("quit"))]
        screen = Screen(fine_time(), None, "", None, ["kortnet"], [], prompt, offers, Feed(), home)
        if self.at_table and self.at_table.table.in_play and not self.news:
            screen.my_turn = self.at_table.screen().my_turn
            text = (
                N_("It is your turn at the table.")
                if screen.my_turn
                else N_("The match goes on meanwhile.")
            )
            screen.prompt = Prompt(words(text), "urgent" if screen.my_turn else "plain")
        return screen

    def _choices(self) -> list[Offer]:
        words, offers = self.words, []
        viewer = self.at_table.viewer if self.at_table else None
        is_unused = viewer and viewer.mirror.hosts and not (viewer.setup.solo or viewer.mirror.game)
        if viewer and (not is_unused or len(viewer.mirror.table.everyone) > 1):
            back = words("Back to the table")
            offers.append(Offer("table", back, LaptopJob("table"), kind="main"))
        elif self.unfinished:
            latest = LaptopJob("resume", self.unfinished[0].file)
            offers.append(Offer("resume", words("Go on"), latest, kind="main"))
        if not self._is_for_solo:
            offers.append(
                Offer("host", words("Host a table"), LaptopJob("table" if is_unused else "host"))
            )
            offers.append(Offer("search", words("Join a table"), LaptopJob("search")))
        return [
            *offers,
            Offer("play", words("Play alone"), LaptopJob("play")),
            Offer("learn", words("Learn"), LaptopJob("learn")),
            Offer("matches", words("History"), LaptopJob("matches")),
        ]

    def _card(self, saved: SavedCard) -> MatchCard:
        words = self.words
        offer = Offer("replay", words("Replay"), LaptopJob("replay", saved.file))
        if saved.goes_on:
            offer = Offer("resume", words("Go on"), LaptopJob("resume", saved.file), kind="main")
        title = GAMES.title_of(saved.game) if saved.game else words("game not chosen")
        when = saved.date[:16].replace("T", " ")
        return MatchCard(
            title, when, saved.outcome(words), saved.names, saved.faces, saved.winners, offer
        )
