"""Turns one viewer's mirror into a screen model, and carries out what they choose from it."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from kortnet.client.clock import fine_time
from kortnet.engine.actions import Action, Break, Handover, LookBack, Say
from kortnet.engine.cards import Card
from kortnet.engine.events import Event, RoundOver
from kortnet.engine.news import (
    Chat,
    Disconnected,
    HandoverFailed,
    OtherTable,
    Pardoned,
    Started,
    TableMoved,
)
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import (
    Block,
    Choice,
    Conversation,
    Cue,
    Errand,
    Fact,
    Now,
    Offer,
    Page,
    Prompt,
    Screen,
    Text,
)
from kortnet.engine.verbs import Parsed
from kortnet.games import GAMES
from kortnet.present.commands import name_in, parse
from kortnet.present.header import coach_tip, header_notes, header_title, show_tip
from kortnet.present.lobby import LobbyStage
from kortnet.present.look_back import moment_on_show
from kortnet.present.menus import asking, leave_question, question_for
from kortnet.present.messages import Remark
from kortnet.present.narration import as_event, narrate
from kortnet.present.nudges import Nudge, Nudges, with_nudge
from kortnet.present.occasion import Occasion
from kortnet.present.pages import page_for
from kortnet.present.phones import invitation
from kortnet.present.queries import answer_query
from kortnet.present.results import ResultStage
from kortnet.present.round import RoundStage
from kortnet.present.stage import Stage
from kortnet.present.summaries import unusual_rules, why_halted
from kortnet.present.viewer import Channel, Viewer
from kortnet.text.language import languages
from kortnet.text.words import Words

FIRST_TIME_SECONDS = 10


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
        self._chat_count = self._mirror.chat_count
        self._follow([])
        if self._mirror.leads and not self._mirror.game and occasion.solo:
            viewer.ask("game")
        elif occasion.first_time:
            offer = words("New to the game? Run kortnet learn for a guided round.")
            viewer.messages.chat.append(Remark(offer, clock() + FIRST_TIME_SECONDS))

    def changed(self, events: Sequence[Event], *, whole: bool) -> None:
        if self._mirror.chat_count != self._chat_count:
            events = [*self._missed_chat(events), *events]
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
        hand_back = partial(self.hand_back, line, team=team)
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
                blocks = [*map(Block, answer_query(command, viewer))]
                self._answer = Page(command, blocks, title=name_in(viewer.words, command))
        except Refused as refused:
            hand_back()
            viewer.report(refused)
        self.refresh()

    def hand_back(self, line: str, *, team: bool) -> None:
        self.viewer.send_on_errand("team" if team else "type", line)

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
                self._switch_coach(on=not viewer.occasion.coach)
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
            viewer.messages.notice = None
            if playing and self._answer and self._answer.id == "review":
                self._answer = None
        self.scene, self._setting = scene, (scene, table.game, board is None)
        self._tell_of(events, now)
        self._nudges.notice(events, now)
        if self._leaving and any(isinstance(one, TableMoved | HandoverFailed) for one in events):
            self._leaving = False
            if not mirror.hosts:
                self._step_out("leave")
        if viewer.game and board:
            viewer.game.notice(board, events, now)

    def _tell_of(self, events: Sequence[Event], now: float) -> None:
        viewer, spec, notices = self.viewer, self._mirror.game, []
        playing = self._mirror.table.phase == "playing"  # a result says it all
        for event in events:
            if isinstance(event, RoundOver) and self._mirror.table.seat is not None:
                self._switch_coach(on=False)
            if not (text := narrate(event, viewer.words, viewer.names, spec)):
                continue
            if event == Pardoned(self._mirror.name):
                notices.append(text := viewer.words("The host has let you back in."))
            viewer.cue(Cue("told", text))
            if isinstance(event, Disconnected | OtherTable):
                self._link_news = event
            else:
                viewer.messages.post(event, text, spec, now)
            if spec and playing and isinstance(event, spec.phrases.announced):
                notices.append(text)
            elif isinstance(event, Started) and (rules := self._house_rules()):
                viewer.cue(Cue("told", rules))
                notices.append(rules)
        if notices:
            viewer.messages.give_notice(" ".join(notices), now, tone="strong")

    def _house_rules(self) -> str:
        """For those who never saw the lobby, because their arrival started the match."""
        spec, words = self._mirror.game, self.viewer.words
        if not spec or self.viewer.occasion.lesson:
            return ""
        rules = unusual_rules(spec, self._mirror.table.rules, words)
        return words("House rules: {rules}.", rules=rules) if rules else ""

    def _missed_chat(self, events: Sequence[Event]) -> list[Event]:
        """What was said while the link was down."""
        mirror, heard = self._mirror, sum(isinstance(event, Chat) for event in events)
        missed, self._chat_count = mirror.chat_count - self._chat_count - heard, mirror.chat_count
        earlier = mirror.chat[: len(mirror.chat) - heard]
        return [*map(as_event, earlier[-missed:])] if missed > 0 else []

    def _switch_coach(self, *, on: bool) -> None:
        if on != self.viewer.occasion.coach:
            self.viewer.occasion.coach = on
            self.viewer.send_on_errand("coach" if on else "coached")

    def _made(self, now: Now) -> Screen:
        viewer, mirror, table = self.viewer, self._mirror, self._mirror.table
        stage, interruption = self._stage, self._interruption()
        offers = [*stage.offers(), *_table_offers(viewer.words)]
        if nudge := self._nudges.nudge(now) if viewer.channel.online else None:
            offers = with_nudge(offers, nudge)
            interruption = nudge.prompt() if nudge.urgent else interruption
        prompt = interruption or stage.prompt(now)
        screen = Screen(
            now.time,
            None,
            self.scene,
            table.seat,
            header_title(viewer),
            header_notes(viewer),
            prompt,
            offers,
            viewer.messages.feed(now, prompt.text),
            question=question_for(viewer, self._own_offers),
            page=self._answer or page_for(viewer),
            name=mirror.name,
            conversation=Conversation(mirror.chat, mirror.chat_count),
        )
        stage.show(screen, now)
        if not interruption:  # the coach would be speaking of another prompt
            show_tip(screen, coach_tip(viewer))
        if nudge and nudge.text and not (nudge.urgent or screen.feed.notice):
            screen.feed.notice = Text(nudge.text, "good")
        if viewer.occasion.television:
            screen.invitation = invitation(table.link) if table.link else None
            screen.margins = list(viewer.messages.margins)
        if viewer.words.spoken:
            screen.facts = self._facts(nudge, screen.tip)
        screen.stale_at = now.stale_at if now.stale_at < math.inf else None
        return screen

    def _facts(self, nudge: Nudge | None, tip: str) -> list[Fact]:
        table, words = self._mirror.table, self.viewer.words
        watching = self.viewer.game is not None and table.seat is None
        suggestion = nudge.text if nudge else ""
        if nudge and nudge.line:
            suggestion += " " + words("Type: {line}", line=nudge.line)
        return [
            *self._stage.facts(),
            Fact("watching", words("You are watching.") * (watching and not suggestion)),
            Fact("halted", why_halted(table, words)),
            Fact("nudge", suggestion),
            Fact("tip", tip),
        ]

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
