"""Carries out what one viewer chooses from their screen, or types."""

from collections.abc import Sequence
from functools import partial

from kortnet.engine.actions import Action, Break, End, Handover, LookBack, SaveRules, Say
from kortnet.engine.cards import Card
from kortnet.engine.events import Event
from kortnet.engine.news import HandoverFailed, RecordRead, TableMoved
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import Block, Choice, Errand, Page
from kortnet.engine.verbs import Parsed
from kortnet.present.commands import name_in, parse_at
from kortnet.present.look_back import moment_on_show
from kortnet.present.menus import leave_question
from kortnet.present.narration import narrate
from kortnet.present.queries import answer_query
from kortnet.present.table_choices import would_replace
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
        if self._leaving and any(isinstance(one, TableMoved | HandoverFailed) for one in events):
            self._leaving = False
            if not self._mirror.hosts:
                viewer.setup.last_word = narrate(
                    TableMoved(self._mirror.table.host or ""), viewer.words
                )
                self._step_out("leave")

    def choose(self, action: Action, cards: Sequence[Card] = ()) -> None:
        viewer = self._viewer
        viewer.question = ""
        try:
            if isinstance(action, Errand):
                viewer.send_on_errand(action.name, action.value)
            elif isinstance(action, Choice):
                self._carry_out(action, cards)
            else:
                viewer.send(action)
        except Refused as refused:
            viewer.report(refused)

    def dismiss(self) -> None:
        viewer = self._viewer
        if moment_on_show(viewer) and not (viewer.question or viewer.page or viewer.answer):
            viewer.send(LookBack("close"))
        viewer.question, viewer.page, viewer.answer = "", "", None

    def type_line(self, line: str, *, team: bool) -> None:
        viewer = self._viewer
        hand_back = partial(self.hand_back, line, team=team)
        try:
            command: Parsed = Say(line, team)
            if line.startswith("/"):
                command = parse_at(self._mirror, line, viewer.words)
            if isinstance(command, End) and viewer.may(command):  # it is first told what that does
                viewer.ask(f"end {'all' if command.everywhere else command.table or ''}".strip())
            elif isinstance(command, SaveRules) and would_replace(viewer, command):
                viewer.ask(f"save {command.name}")
            elif isinstance(command, Action):
                viewer.send(command, hand_back)
            elif command == "review":
                self.choose(Choice(command))
            elif command == "quit":
                self.choose(Choice("leave"))
            elif command in ("phones", "standings"):
                self.choose(Choice("read", command))
            else:
                blocks = [*map(Block, answer_query(command, viewer))]
                viewer.answer = Page(command, blocks, title=name_in(viewer.words, command))
        except Refused as refused:
            hand_back()
            viewer.report(refused)

    def hand_back(self, line: str, *, team: bool) -> None:
        self._viewer.send_on_errand("team" if team else "type", line)

    def _carry_out(self, choice: Choice, cards: Sequence[Card]) -> None:
        viewer = self._viewer
        match choice.name:
            case "ask":
                viewer.ask(choice.value)
            case "read":
                viewer.page, viewer.answer = choice.value, None
            case "review":
                title = Block(viewer.words("Coach"), heading=True)
                lines = answer_query("review", viewer)
                viewer.answer = Page("review", [title, *map(Block, lines)])
            case "leave" if leave_question(viewer):
                viewer.ask("leave")
            case "leave":
                viewer.send_on_errand("leave")
            case "step out":
                self._step_out("step_out")
            case "hand over and leave":
                self._leaving = True
                viewer.send(Handover(choice.value))
            case "language":
                codes = languages()
                viewer.speak(codes[(codes.index(viewer.words.language) + 1) % len(codes)])
                viewer.send_on_errand("language", viewer.words.language)
                viewer.tell(viewer.words("Language: English"))
            case "decline":
                viewer.declined = self._mirror.table.league
            case "coach":
                viewer.switch_coach(on=not viewer.setup.coach)
            case _ if viewer.game:
                viewer.game.choose(choice, cards)

    def _step_out(self, errand: str) -> None:
        """With a bot in the seat at once, so that the others need not wait."""
        if self._mirror.table.in_play and self._mirror.table.seat is not None:
            self._viewer.send(Break())
        self._viewer.send_on_errand(errand)
