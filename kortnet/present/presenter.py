"""All that a front end needs for one viewer. It follows the mirror, and keeps the model current."""

from collections.abc import Callable, Sequence

from kortnet.client.clock import fine_time
from kortnet.engine.actions import Action
from kortnet.engine.cards import Card
from kortnet.engine.events import Event
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import Choice, Cue, Errand, Now, Offer, Screen
from kortnet.engine.table_view import TableView
from kortnet.present.choices import Chooser
from kortnet.present.composer import Composer
from kortnet.present.league import near_misses
from kortnet.present.lobby import LobbyStage
from kortnet.present.look_back import pass_on_recap
from kortnet.present.menus import question_for
from kortnet.present.messages import Remark
from kortnet.present.nudges import Nudges
from kortnet.present.reporter import Reporter
from kortnet.present.results import ResultStage
from kortnet.present.round import RoundStage
from kortnet.present.stage import Stage
from kortnet.present.tables import where_i_am
from kortnet.present.viewer import Channel, Viewer, ViewerSetup
from kortnet.text.words import Words

FIRST_TIME_SECONDS = 10


class Presenter:
    """A session's `Listener`. It calls `on_change` when there is a new model, or cues to take."""

    def __init__(
        self,
        channel: Channel,
        words: Words,
        setup: ViewerSetup,
        *,
        own_offers: Callable[[Words], list[Offer]] = lambda words: [],
        clock: Callable[[], float] = fine_time,
    ) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.viewer = viewer = Viewer(channel, words, setup, clock)
        viewer.on_change = self.refresh
        self._mirror, self._own_offers = channel.mirror, own_offers
        self._reporter, self._nudges = Reporter(viewer), Nudges(viewer)
        self._chooser, self._composer = Chooser(viewer), Composer(viewer, self._nudges, own_offers)
        self._screen: Screen | None = None
        self.scene = ""
        self._table: TableView | None = None  # that the stage was set for
        self._setting: object = None
        self._stage: Stage = LobbyStage(viewer)
        self._where: object = None
        self._arrival_notice = ""
        self._names_asked_about: list[str] = []
        self._pings_shown: list[int | None] = []
        self.changed([], whole=True)
        if setup.page_missing and self.table.phase == "lobby" and not words.spoken:
            viewer.page = "phones"
        if self._mirror.leads and not self._mirror.game and setup.solo:
            viewer.ask("game")
        elif setup.first_time and setup.keyboard:
            offer = words("New to the game? Run kortnet learn for a guided round.")
            viewer.messages.chat.append(Remark(offer, clock() + FIRST_TIME_SECONDS))

    @property
    def words(self) -> Words:
        return self.viewer.words

    @property
    def table(self) -> TableView:
        return self._mirror.table

    def changed(self, events: Sequence[Event], *, whole: bool) -> None:
        viewer, mirror = self.viewer, self._mirror
        events, now = self._reporter.with_missed_chat(events), viewer.clock()
        if mirror.table is not self._table:
            self._set_stage()
        self._reporter.tell_of(events, now)
        if self._arrival_notice:  # after the news, which would take its place
            viewer.messages.give_notice(self._arrival_notice, now, tone="strong", lasts=True)
            self._arrival_notice = ""
        self._nudges.notice(events, now)
        self._chooser.notice(events)
        if viewer.game and mirror.board:
            pass_on_recap(viewer, events)
            viewer.game.notice(mirror.board, events, now)
        if viewer.question and not question_for(viewer, self._own_offers):
            viewer.question = ""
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
            screen = self._screen = self._composer.screen(self.scene, self._stage, Now(now))
        return screen

    def take_cues(self) -> list[Cue]:
        cues, self.viewer.cues = self.viewer.cues, []
        return cues

    def choose(self, action: Action, cards: Sequence[Card] = ()) -> None:
        """Carry out an offer's action. One that only goes to the table changes no model yet."""
        had_question, self._screen = bool(self.viewer.question), None
        self._chooser.choose(action, cards)
        if had_question or isinstance(action, Errand | Choice):
            self.refresh()

    def dismiss(self) -> None:
        """Close the open question or page."""
        self._chooser.dismiss()
        self.refresh()

    def speak(self, language: str) -> None:
        self.viewer.speak(language)
        self.refresh()

    def type_line(self, line: str, *, team: bool = False) -> None:
        """Chat or, after a slash, a command. One that is refused is handed back to be mended."""
        self._chooser.type_line(line, team=team)
        self.refresh()

    def hand_back(self, line: str, *, team: bool) -> None:
        self._chooser.hand_back(line, team=team)

    def report(self, refused: Refused) -> None:
        self.viewer.report(refused)

    def _tell_where(self) -> None:
        """Whenever the viewer is at another table, or in a tournament's next match."""
        viewer, table = self.viewer, self._mirror.table
        tournament = table.tournament
        is_in_prompt = tournament and not tournament.has_begun
        where = (
            table.is_split
            and not is_in_prompt
            and (table.table_number, tournament and tournament.sitting)
        )
        if where and where != self._where and not viewer.setup.television:
            viewer.cue(Cue("told", text := where_i_am(viewer)))
            self._arrival_notice = text
        self._where = where

    def _ask_about_name(self) -> None:
        """Once, and never in the way of someone who is playing."""
        viewer, table = self.viewer, self._mirror.table
        if viewer.question or (table.phase == "playing" and table.seat is not None):
            return
        if (near := near_misses(viewer)) and near != self._names_asked_about:
            viewer.ask("near")
        self._names_asked_about = near

    def _set_stage(self) -> None:
        viewer, mirror = self.viewer, self._mirror
        table, spec, board = mirror.table, mirror.game, mirror.board
        scene, playing = f"{table.match}.{table.round}", table.phase == "playing"
        scene += f".{table.table_number}" * table.is_split
        # No true table changes size in a round, but the host is not trusted.
        setting = scene, table.game, board and len(board.cards)
        if is_new := setting != self._setting:
            viewer.game = spec.load_presenter()(viewer, board) if spec and board else None
        if is_new or playing != isinstance(self._stage, RoundStage):
            self._stage = (RoundStage if playing else ResultStage if board else LobbyStage)(viewer)
            viewer.messages.news.clear()
            viewer.messages.notice = None
            if playing and viewer.answer and viewer.answer.id == "review":
                viewer.answer = None
        self.scene, self._setting, self._table = scene, setting, table
        self._ask_about_name()
        self._tell_where()


def _differs_notably(old: int | None, new: int | None) -> bool:
    if old is None or new is None:
        return old != new
    return abs(old - new) > max(3, old // 4)
