"""Turns one viewer's mirror into a screen model, and carries out what they choose from it."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from kortnet.client.clock import fine_time
from kortnet.engine.actions import Action, Break, Handover, LookBack, Say
from kortnet.engine.cards import Card
from kortnet.engine.events import Event, RoundOver
from kortnet.engine.news import Disconnected, HandoverFailed, OtherTable, Started, TableMoved
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import Block, Choice, Cue, Errand, Fact, Now, Offer, Page, Prompt, Screen
from kortnet.engine.verbs import Parsed
from kortnet.games import GAMES
from kortnet.present.commands import parse
from kortnet.present.header import coach_tip, header_notes, header_title
from kortnet.present.lobby import LobbyStage
from kortnet.present.look_back import moment_on_show
from kortnet.present.menus import asking, leave_question, question_for
from kortnet.present.messages import Remark
from kortnet.present.narration import narrate
from kortnet.present.nudges import Nudges, take_in
from kortnet.present.occasion import Occasion
from kortnet.present.pages import page_for
from kortnet.present.phones import invitation
from kortnet.present.queries import answer_query
from kortnet.present.results import ResultStage
from kortnet.present.round import RoundStage
from kortnet.present.stage import Stage
from kortnet.present.summaries import unusual_rules, why_halted
from kortnet.present.viewer import Channel, Viewer
from kortnet.text.language import N_, languages
from kortnet.text.words import Words

FIRST_TIME_SECONDS = 10
TYPE_IT = N_("Type: {line}")


class Presenter:
    """A session's `Listener`. It calls `on_change` when there is a new model, or cues to take."""

    def __init__(
        self,
        channel: Channel,
        words: Words,
        occasion: Occasion,
        *,
        own_offers: Callable[[Words], list[Offer]] = lambda words: [],
        clock: Callable[[], float] = fine_time,
    ) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.viewer = viewer = Viewer(channel, words, occasion, clock)
        viewer.on_change = self.refresh
        self._mirror, self._own_offers = channel.mirror, own_offers
        self._screen: Screen | None = None
        self._answer: Page | None = None  # to a typed question
        self.scene = ""
        self._nudges = Nudges(viewer)
        self._leaving = False  # once the table has been handed over
        self._setting: object = None
        self._stage: Stage = LobbyStage(viewer)
        self._link_news: Event = Disconnected()
        self._pings_shown: list[int | None] = []
        self._follow([])
        if self._mirror.leads and not self._mirror.game and occasion.solo:
            viewer.ask("game")
        elif occasion.first_time:
            offer = words("New to the game? Run kortnet learn for a guided round.")
            viewer.messages.chat.append(Remark(offer, clock() + FIRST_TIME_SECONDS))

    def changed(self, events: Sequence[Event], *, whole: bool) -> None:
        self._follow(events)
        if not question_for(self.viewer, self._own_offers):
            self.viewer.question = ""
        self.refresh()

    def pinged(self) -> None:
        """Only a change that matters is news: an idle table must leave the battery alone."""
        old, new = self._pings_shown, list(self._mirror.pings.values())
        if len(old) != len(new) or any(map(_differs_notably, old, new)):
            self._pings_shown = new
            self.refresh()

    def refresh(self) -> None:
        self._screen = None
        self.on_change()

    def screen(self) -> Screen:
        now, screen = self.viewer.clock(), self._screen
        if screen is None or (screen.stale_at is not None and screen.stale_at <= now):
            screen = self._screen = self._made(Now(now))
        return screen

    def take_cues(self) -> list[Cue]:
        cues, self.viewer.cues = self.viewer.cues, []
        return cues

    def choose(self, action: Action, cards: Sequence[Card] = ()) -> None:
        """Carry out an offer's action. One that only goes to the table changes no model yet."""
        viewer = self.viewer
        had_question, viewer.question, self._screen = bool(viewer.question), "", None
        try:
            if isinstance(action, Errand):
                viewer.send_on_errand(action.name, action.value)
            elif isinstance(action, Choice):
                self._carry_out(action, cards)
            else:
                viewer.send(action)
        except Refused as refused:
            viewer.report(refused)
        if had_question or isinstance(action, Errand | Choice):
            self.refresh()

    def dismiss(self) -> None:
        """Close the open question or page."""
        viewer = self.viewer
        if moment_on_show(viewer) and not (viewer.question or viewer.page or self._answer):
            viewer.send(LookBack("close"))
        self.viewer.question, self.viewer.page, self._answer = "", "", None
        self.refresh()

    def speak(self, language: str) -> None:
        self.viewer.words = GAMES.words(language, spoken=self.viewer.words.spoken)
        self.viewer.messages.news.clear()
        self.refresh()

    def type_line(self, line: str, *, team: bool = False) -> None:
        """Chat or, after a slash, a command. One that is refused is handed back to be mended."""
        viewer = self.viewer
        hand_back = partial(viewer.send_on_errand, "team" if team else "type", line)
        try:
            command: Parsed = Say(line, team)
            if line.startswith("/"):
                command = parse(line, viewer.words, viewer.names, self._mirror.game)
            if isinstance(command, Action):
                viewer.send(command, hand_back)
            elif command == "review":
                self.choose(Choice(command))
            elif command == "quit":
                self.choose(Choice("leave"))
            elif command in ("phones", "standings"):
                self.choose(Choice("read", command))
            else:
                self._answer = Page(command, [*map(Block, answer_query(command, viewer))])
        except Refused as refused:
            hand_back()
            viewer.report(refused)
        self.refresh()

    def _carry_out(self, choice: Choice, cards: Sequence[Card]) -> None:
        viewer = self.viewer
        match choice.name:
            case "ask":
                viewer.ask(choice.value)
            case "read":
                viewer.page, self._answer = choice.value, None
            case "review":
                title = Block(viewer.words("Coach"), heading=True)
                self._answer = Page("review", [title, *map(Block, answer_query("review", viewer))])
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
                self.speak(codes[(codes.index(viewer.words.language) + 1) % len(codes)])
                viewer.send_on_errand("language", viewer.words.language)
                viewer.tell(viewer.words("Language: English"))
            case "coach":
                viewer.occasion.coach = not viewer.occasion.coach
            case _ if viewer.game:
                viewer.game.choose(choice, cards)

    def _step_out(self, errand: str) -> None:
        """With a bot in the seat at once, so that the others need not wait."""
        if self._mirror.board and self._mirror.table.seat is not None:
            self.viewer.send(Break())
        self.viewer.send_on_errand(errand)

    def _follow(self, events: Sequence[Event]) -> None:
        viewer, mirror, now = self.viewer, self._mirror, self.viewer.clock()
        table, spec, board = mirror.table, mirror.game, mirror.board
        scene = f"{table.match}.{table.round}"
        playing = table.phase == "playing"
        is_new = (scene, table.game, board is None) != self._setting
        if is_new:
            viewer.game = spec.load_presenter()(viewer, board) if spec and board else None
        if is_new or playing != isinstance(self._stage, RoundStage):
            self._stage = (RoundStage if playing else ResultStage if board else LobbyStage)(viewer)
            viewer.messages.news.clear()
            if playing and self._answer and self._answer.id == "review":
                self._answer = None
        self.scene, self._setting = scene, (scene, table.game, board is None)
        for event in events:
            self._tell_of(event, now)
        self._nudges.notice(events, now)
        if self._leaving and any(isinstance(one, TableMoved | HandoverFailed) for one in events):
            self._leaving = False
            if not mirror.hosts:
                self._step_out("leave")
        if viewer.game and board:
            viewer.game.notice(board, events, now)

    def _tell_of(self, event: Event, now: float) -> None:
        viewer, spec = self.viewer, self._mirror.game
        if (
            isinstance(event, RoundOver)
            and viewer.occasion.coach
            and self._mirror.table.seat is not None
        ):
            viewer.occasion.coach = False
            viewer.send_on_errand("coached")
        if not (text := narrate(event, viewer.words, viewer.names, spec)):
            return
        viewer.cue(Cue("told", text))
        if isinstance(event, Disconnected | OtherTable):
            self._link_news = event
        else:
            viewer.messages.post(event, text, spec, now)
        starts = isinstance(event, Started) and not viewer.occasion.lesson
        if (
            starts
            and spec
            and (rules := unusual_rules(spec, self._mirror.table.rules, viewer.words))
        ):
            viewer.cue(Cue("told", rules))
            viewer.messages.give_notice(rules, now)

    def _made(self, now: Now) -> Screen:
        viewer, table = self.viewer, self._mirror.table
        stage = self._stage
        screen = Screen(
            now.time,
            None,
            self.scene,
            table.seat,
            header_title(viewer),
            header_notes(viewer),
            self._interruption() or stage.prompt(now),
            [*stage.offers(), *_table_offers(viewer.words)],
            viewer.messages.feed(now),
            question=question_for(viewer, self._own_offers),
            page=self._answer or page_for(viewer),
            tip=coach_tip(viewer),
        )
        stage.show(screen, now)
        if nudge := self._nudges.nudge(now) if viewer.channel.online else None:
            take_in(screen, nudge)
        if viewer.occasion.television:
            screen.invitation = invitation(table.link) if table.link else None
            screen.margins = list(viewer.messages.margins)
        if viewer.words.spoken:
            watching = viewer.game is not None and table.seat is None
            screen.facts = [
                *stage.facts(),
                Fact("watching", viewer.words("You are watching.") * watching),
                Fact("halted", why_halted(table, viewer.words)),
                Fact(
                    "nudge",
                    f"{nudge.text} {viewer.words(TYPE_IT, line=nudge.line)}" if nudge else "",
                ),
                Fact("tip", screen.tip),
            ]
        screen.stale_at = now.stale_at if now.stale_at < math.inf else None
        return screen

    def _interruption(self) -> Prompt | None:
        viewer, table, words = self.viewer, self._mirror.table, self.viewer.words
        if table.moving:
            return Prompt(words("The table is moving to another laptop…"), "urgent")
        if not viewer.channel.online:
            return Prompt(narrate(self._link_news, words), "urgent")
        if not (text := why_halted(table, words)):
            return None
        if deadline := None if table.paused else viewer.deadline("stand_in"):
            text += " " + words("A bot steps in soon.")
        return Prompt(text, "urgent", ("menu",) * self._mirror.leads, deadline)


@lru_cache(maxsize=16)
def _table_offers(words: Words) -> list[Offer]:
    return [
        Offer("say", words("chat"), Errand("type"), "t", "table"),
        Offer("help", words("help"), Choice("read", "help"), "?", "table"),
        Offer("menu", words("menu"), asking("menu"), "tab", "table"),
        Offer("quit", words("leave"), Choice("leave"), "q", "table"),
    ]


def _differs_notably(old: int | None, new: int | None) -> bool:
    if old is None or new is None:
        return old != new
    return abs(old - new) > max(3, old // 4)
