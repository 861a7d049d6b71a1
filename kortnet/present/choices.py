"""Carries out what one viewer chooses from their screen, or types."""

from collections.abc import Sequence
from functools import partial

from kortnet.engine.actions import Action, Break, Handover, Say, StandIn, StepReplay
from kortnet.engine.cards import Card
from kortnet.engine.events import Event
from kortnet.engine.news import HandoverFailed, RecordRead, TableMoved
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import (
    Ask,
    AskWhom,
    Block,
    Choice,
    Confirm,
    Do,
    GameChoice,
    Job,
    LaptopJob,
    LeaveTo,
    Page,
    Read,
    Sort,
)
from kortnet.engine.verbs import Parsed, Query
from kortnet.present.menus import leave_question
from kortnet.present.narration import narrate
from kortnet.present.offers import carefully
from kortnet.present.parsing import name_in, parse_at
from kortnet.present.queries import answer_query
from kortnet.present.replay import step_on_show
from kortnet.present.viewer import Viewer
from kortnet.text.language import languages


class Chooser:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer, self._mirror = viewer, viewer.mirror
        self._leaving = False  # once the table has been handed over

    def notice(self, events: Sequence[Event]) -> None:
        viewer = self._viewer
        for event in events:
            if type(event) is RecordRead:
                viewer.records, viewer.page, viewer.answer = event.records, "record", None
            elif self._leaving and isinstance(event, TableMoved | HandoverFailed):
                self._leaving = False
                if not self._mirror.hosts:
                    viewer.setup.last_word = narrate(event, viewer.words)
                    self._step_out(Job("leave"))

    def choose(self, action: Action, cards: Sequence[Card] = ()) -> None:
        viewer = self._viewer
        viewer.question = None
        try:
            self._carry_out(action, cards)
        except Refused as refused:
            viewer.report(refused)

    def dismiss(self) -> None:
        viewer = self._viewer
        if step_on_show(viewer) and not (viewer.question or viewer.page or viewer.answer):
            viewer.send(StepReplay("close"))
        viewer.question = viewer.page = viewer.answer = None

    def type_line(self, line: str, *, team: bool) -> None:
        viewer = self._viewer
        hand_back = partial(self.hand_back, line, team=team)
        try:
            command: Parsed = Say(line, team)
            if line.startswith("/"):
                command = parse_at(self._mirror, line, viewer.words)
            if isinstance(command, Action):
                command = carefully(command, viewer)
            if isinstance(command, Choice):
                self.choose(command)
            elif isinstance(command, Action):
                viewer.send(command, hand_back)
            elif command in _AS_CHOICES:
                self.choose(_AS_CHOICES[command])
            else:
                blocks = [*map(Block, answer_query(command, viewer))]
                viewer.answer = Page(command, blocks, title=name_in(viewer.words, command))
        except Refused as refused:
            hand_back()
            viewer.report(refused)

    def hand_back(self, line: str, *, team: bool) -> None:
        self._viewer.give_job(Job("team" if team else "type", line))

    def _carry_out(self, action: Action, cards: Sequence[Card]) -> None:
        viewer = self._viewer
        match action:
            case Job():
                viewer.give_job(action)
            case Ask() | AskWhom() | Confirm():
                viewer.question = action
            case Read(page):
                viewer.page, viewer.answer = page, None
            case Sort(by):
                viewer.setup.hand_order = by
                viewer.give_job(Job("sort", by))
            case LeaveTo(name):
                self._leaving = True
                viewer.send(Handover(name))
            case GameChoice() if viewer.game:
                viewer.game.choose(action, cards)
            case Do():
                self._do(action)
            case Choice() | LaptopJob():
                raise Refused("unreadable")
            case _:
                viewer.send(action)

    def _do(self, choice: Do) -> None:
        viewer = self._viewer
        match choice.name:
            case "review":
                title = Block(viewer.words("Coach"), heading=True)
                viewer.answer = Page("review", [title, *map(Block, answer_query("review", viewer))])
            case "leave" if leave_question(viewer):
                viewer.question = Ask("leave")
            case "leave":
                viewer.give_job(Job("leave"))
            case "step out":
                self._step_out(Job("step out"))
            case "language":
                codes = languages()
                viewer.speak(codes[(codes.index(viewer.words.language) + 1) % len(codes)])
                viewer.give_job(Job("language", viewer.words.language))
                viewer.tell(viewer.words("Language: English"))
            case "coach":
                viewer.switch_coach(on=not viewer.coached)
            case "decline":
                viewer.declined = self._mirror.table.league
            case "go on":
                for person in self._mirror.table.seats:
                    if not (person.connected or person.stand_in):
                        viewer.send(StandIn(person.name))

    def _step_out(self, job: Job) -> None:
        """With a bot in the seat at once, so that the others need not wait."""
        if self._mirror.table.in_play and self._mirror.table.seat is not None:
            self._viewer.send(Break())
        self._viewer.give_job(job)


_AS_CHOICES: dict[Query, Choice] = {
    "review": Do("review"),
    "quit": Do("leave"),
    "phones": Read("phones"),
    "standings": Read("standings"),
    "moves": Read("moves"),
}
