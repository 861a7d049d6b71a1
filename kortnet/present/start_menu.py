"""The screen of a laptop's own page: the table that it is at, if any, and what else it can do."""

from collections import deque
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from kortnet.client.clock import fine_time
from kortnet.engine.actions import Action
from kortnet.engine.cards import Card
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import Choice, Cue, Errand, Feed, Field, Offer, Prompt, Question, Screen
from kortnet.engine.table_view import TableView
from kortnet.games import GAMES
from kortnet.present.explain import explain
from kortnet.present.menus import leave_question
from kortnet.present.phones import invitation, no_network
from kortnet.present.presenter import Presenter
from kortnet.present.replay import Replay, replay_page, steer
from kortnet.text.words import Words

LONGEST_ENTRY = 200
_MOST_CUES = 64  # kept while no page takes them
_TYPED = "/laptop "  # begins the lines of this menu's fields
_FROM_THE_TABLE = ("leave", "lesson")
_LEAVING = ("host", "play", "lesson", "resume", "join", "quit")
_OPEN, _CLOSE = Choice("laptop"), Choice("laptop", "close")


def entry(errand: str, label: str, hint: str = "") -> Offer:
    """An offer whose errand gets what is typed into a field."""
    field = Field(errand, label, f"{_TYPED}{errand} ", hint=hint, longest=LONGEST_ENTRY)
    return Offer(errand, label, field.opener, field=field)


class StartMenu:
    """It hands errands to `on_errand`, whose owner sets the attributes and calls `refresh`."""

    def __init__(
        self, words: Words, on_errand: Callable[[Errand], None], *, is_for_solo: bool
    ) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.words = words
        self.busy = ""  # with what, if no other errand is taken just now
        self.news = ""  # why the laptop is at no table
        self.unfinished: dict[str, Callable[[Words], str]] = {}  # by the errand that resumes it
        self.question: Question | None = None
        self.replay: Replay | None = None
        self._on_errand, self._is_for_solo = on_errand, is_for_solo
        self._presenter: Presenter | None = None
        self._tables, self._cues = 0, deque[Cue](maxlen=_MOST_CUES)

    @property
    def scene(self) -> str:
        return f"{self._tables}/{self._presenter.scene}" if self._presenter else ""

    @property
    def table(self) -> TableView | None:
        return self._presenter.table if self._presenter else None

    def sit(self, presenter: Presenter | None) -> None:
        self._presenter, self._tables = presenter, self._tables + 1
        if presenter:
            presenter.on_change, self.news = self.refresh, ""
        self.refresh()

    def confirm_password(self, *, is_set: bool) -> None:
        if self._presenter:
            words = self.words
            text = words("The password is set.") if is_set else words("The password is gone.")
            self._presenter.viewer.tell(text)

    def own_offers(self, words: Words) -> list[Offer]:
        """For the table's menu."""
        return [Offer("laptop", words("More on this laptop"), _OPEN)]

    def refresh(self) -> None:
        self._gather_cues()
        self.on_change()

    def screen(self) -> Screen:
        screen = self._at_table(self._presenter) if self._presenter else self._at_no_table()
        if self.busy:
            screen.prompt = Prompt(self.busy, "plain")
        if self.replay:
            screen.question, screen.page = None, replay_page(self.replay, self.words)
        screen.question = self.question or screen.question
        return screen

    def take_cues(self) -> list[Cue]:
        self._gather_cues()
        cues = list(self._cues)
        self._cues.clear()
        return cues

    def choose(self, action: Action, cards: Sequence[Card] = ()) -> None:
        self.question = None
        match action:
            case Choice("laptop", value):
                if self._presenter:
                    self._presenter.dismiss()
                if not value:
                    title = self.words("More on this laptop")
                    self.question = Question("laptop", title, self._offers())
            case Choice("replay", to) if self.replay:
                steer(self.replay, to)
            case Choice("surely", typed):
                name, _equals, value = typed.partition("=")
                self._on_errand(Errand(name, value))
            case Errand(name) if name in _LEAVING or name in ("search", "matches", "replay"):
                self._set_out(action)
            case _ if self._presenter:
                self._presenter.choose(action, cards)
        self.refresh()

    def dismiss(self) -> None:
        if self._presenter and not (self.question or self.replay):
            self._presenter.dismiss()
        self.question = self.replay = None
        self.refresh()

    def speak(self, language: str) -> None:
        self.words = GAMES.words(language)
        if self._presenter:
            self._presenter.speak(language)
        self.refresh()

    def type_line(self, line: str, *, team: bool = False) -> None:
        if line.startswith(_TYPED):
            name, _space, value = line.removeprefix(_TYPED).partition(" ")
            self._set_out(Errand(name, value.strip()[:LONGEST_ENTRY]))
            self.refresh()
        elif self._presenter:
            self._presenter.type_line(line, team=team)

    def hand_back(self, line: str, *, team: bool) -> None:
        self._cues.append(Cue("errand", errand=Errand("team" if team else "type", line)))

    def report(self, refused: Refused) -> None:
        if self._presenter:
            self._presenter.report(refused)
        elif refused.code != "late_tap":  # it was meant for a table that has just been left
            self.news = explain(refused, self.words)

    def _set_out(self, errand: Errand) -> None:
        """After a question, if it would break something off."""
        words, viewer = self.words, self._presenter and self._presenter.viewer
        if viewer and errand.name in _LEAVING and (title := leave_question(viewer)):
            yes = Offer("yes", words("Yes"), Choice("surely", f"{errand.name}={errand.value}"))
            self.question = Question("surely", title, [Offer("no", words("No"), _CLOSE), yes])
        else:
            self._on_errand(errand)

    def _gather_cues(self) -> None:
        for cue in self._presenter.take_cues() if self._presenter else ():
            if cue.errand and cue.errand.name in _FROM_THE_TABLE:
                self._on_errand(cue.errand)
                continue
            if cue.errand and cue.errand.name == "language":
                self.words = GAMES.words(cue.errand.value)
            self._cues.append(cue)

    def _at_table(self, presenter: Presenter) -> Screen:
        screen, table = replace(presenter.screen(), scene=self.scene), presenter.table
        if screen.lobby:
            screen.offers = [*screen.offers, *self.own_offers(self.words)]
            if presenter.viewer.mirror.hosts and table.link:
                text = no_network(presenter.viewer) or self.words(
                    "To join, point a phone's camera at the code. It must be on the same Wi-Fi."
                )
                screen.invitation = invitation(table.link)
                screen.lobby = replace(screen.lobby, invitation=text)
        return screen

    def _at_no_table(self) -> Screen:
        words, unfinished = self.words, self.unfinished.get("resume")
        text = self.news or (
            unfinished(words) if unfinished else words("What would you like to do?")
        )
        offers = [] if self.busy else self._offers()
        prompt = Prompt(
            text, "warning" if self.news else "strong", tuple(one.id for one in offers[:1])
        )
        return Screen(fine_time(), None, self.scene, None, ["kortnet"], [], prompt, offers, Feed())

    def _offers(self) -> list[Offer]:
        words, viewer = self.words, self._presenter and self._presenter.viewer
        hosts = viewer and viewer.mirror.hosts and not viewer.setup.solo
        labels = {
            "resume": words("Go on where the table stopped") * ("resume" in self.unfinished),
            "host": words("Open a new table") * (not hosts and not self._is_for_solo),
            "play": words("Play alone against bots"),
            "search": words("Sit down at someone else's table") * (not self._is_for_solo),
            "matches": words("Replay a saved match"),
        }
        offers = [Offer(name, label, Errand(name)) for name, label in labels.items() if label]
        offers += [
            Offer(id, f"{facts(words)} {words('Go on')}", Errand(*id.split(" ", 1)))
            for id, facts in self.unfinished.items()
            if id != "resume"
        ]
        offers += [
            Offer(
                f"learn {name}",
                words("Learn to play “{game}”", game=game.title),
                Errand("lesson", name),
            )
            for name, game in GAMES.items()
        ]
        if viewer and hosts:
            hint = words("Other laptops must type it. Phones need only the new QR code.")
            has_one = viewer.mirror.table.password
            label = words("Change the password") if has_one else words("Set a password")
            offers.insert(0, entry("password", label, hint))
            if has_one:
                label = words("Take the password away")
                offers.insert(1, Offer("no_password", label, Choice("surely", "password=")))
        return [*offers, Offer("quit", words("Close kortnet"), Errand("quit"))]
