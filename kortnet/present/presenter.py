"""All that a front end needs for one viewer. It follows the mirror, and keeps the model current."""

import math
from collections.abc import Callable, Sequence
from typing import Protocol

from kortnet.client.clock import fine_time
from kortnet.engine.actions import Action
from kortnet.engine.cards import Card
from kortnet.engine.events import Event
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import Ask, Choice, Cue, Job, Now, Offer, Page, Round, Screen
from kortnet.engine.table_view import TableView
from kortnet.present.choices import Chooser
from kortnet.present.composer import Composer
from kortnet.present.league import near_misses
from kortnet.present.lobby import LobbyStage
from kortnet.present.menus import question_for
from kortnet.present.messages import Remark
from kortnet.present.nudges import Nudges
from kortnet.present.pages import panes_for
from kortnet.present.public import PublicScreen
from kortnet.present.replay import pass_on_recap
from kortnet.present.reporter import Reporter
from kortnet.present.results import ResultStage
from kortnet.present.stage import RoundStage, Stage
from kortnet.present.tables import where_i_am
from kortnet.present.viewer import Channel, Viewer, ViewerSetup
from kortnet.text.words import Words

FIRST_TIME_SECONDS = 10


class Presenting(Protocol):
    """What a front end draws, and hands the player's choices to."""

    on_change: Callable[[], None]

    @property
    def scene(self) -> str: ...
    @property
    def words(self) -> Words: ...
    @property
    def table(self) -> TableView | None: ...
    def screen(self) -> Screen: ...
    def take_cues(self) -> list[Cue]: ...
    def choose(self, action: Action, cards: Sequence[Card] = ()) -> None: ...
    def dismiss(self) -> None: ...
    def speak(self, language: str) -> None: ...
    def type_line(self, line: str, *, team: bool = False) -> None: ...
    def hand_back(self, line: str, *, team: bool) -> None: ...
    def report(self, refused: Refused) -> None: ...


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
        shared: Callable[[Words], PublicScreen] | None = None,
        former: "Presenter | None" = None,
    ) -> None:
        """A `shared` public screen is kept current by others. `former` is from before a reload."""
        self.on_change: Callable[[], None] = lambda: None
        self.viewer = viewer = Viewer(channel, words, setup, clock)
        viewer.on_change = self.refresh
        self._mirror, self._own_offers, self._shared = channel.mirror, own_offers, shared
        self._former = former
        self._reporter, self._nudges = Reporter(viewer), Nudges(viewer)
        self._chooser, self._composer = Chooser(viewer), Composer(viewer, self._nudges, own_offers)
        self._screen: Screen | None = None
        self.own_stale_at = 0.0
        self.public_part: Round | None = None  # that is in the screen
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
            viewer.question = Ask("game")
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
        self._follow_public(events, now)
        if events:
            viewer.cues += viewer.public.cues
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
            viewer.question = None
        self.refresh()

    def pinged(self) -> None:
        """Only a change that matters is news: an idle table must leave the battery alone."""
        old, new = self._pings_shown, list(self._mirror.pings.values())
        if len(old) != len(new) or any(map(_differs_notably, old, new)):
            self._pings_shown = new
            self.viewer.public.take_pings(self._mirror.pings)
            self.refresh()

    def refresh(self) -> None:
        if self.viewer.public.words is not self.words:
            self._follow_public((), self.viewer.clock())
        self._screen = None
        self.on_change()

    def is_fresh(self, now: float) -> bool:
        """Whether the viewer's own part of the screen is as it was last made."""
        return self._screen is not None and now < self.own_stale_at

    def screen(self) -> Screen:
        now, screen, public = Now(self.viewer.clock()), self._screen, self.viewer.public
        is_playing = screen is not None and screen.round is not None and not screen.is_replay
        if not (screen and self.is_fresh(now.time)) or (is_playing and self._is_behind(now.time)):
            self._screen = screen = self._composer.screen(self.scene, self._stage, now)
            self.own_stale_at = now.stale_at
            if screen.round and not screen.is_replay:
                self.public_part = public.round(now.time)
                now.before(public.stale_at)
            screen.stale_at = now.stale_at if now.stale_at < math.inf else None
        return screen

    def panes(self) -> list[Page]:
        return panes_for(self.viewer)

    def take_cues(self) -> list[Cue]:
        cues, self.viewer.cues = self.viewer.cues, []
        return cues

    def choose(self, action: Action, cards: Sequence[Card] = ()) -> None:
        """Carry out an offer's action. One that only goes to the table changes no model yet."""
        had_question, self._screen = bool(self.viewer.question), None
        self._chooser.choose(action, cards)
        if had_question or isinstance(action, Job | Choice):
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

    def _is_behind(self, now: float) -> bool:
        return self.viewer.public.round(now) is not self.public_part

    def _follow_public(self, events: Sequence[Event], now: float) -> None:
        viewer, mirror, before = self.viewer, self._mirror, self.viewer.public
        if self._shared:
            viewer.public = self._shared(viewer.words)
        else:
            viewer.public = before if before.words is viewer.words else PublicScreen(viewer.words)
            viewer.public.see(mirror.table, mirror.board, mirror.deadlines, events, now)
        if viewer.public is not before:
            viewer.came_at = viewer.public.serial - 1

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
            viewer.question = Ask("near")
        self._names_asked_about = near

    def _carry_over(self, setting: object) -> None:
        """A word that was about to be said, and the order of the hand."""
        former, self._former = self._former, None
        is_same = former and (former._setting, former.table.seat) == (setting, self.table.seat)
        if former and is_same and (game := former.viewer.game):
            self.viewer.game, game.viewer = game, self.viewer
            self.viewer.has_moved = former.viewer.has_moved

    def _set_stage(self) -> None:
        viewer, mirror = self.viewer, self._mirror
        table, spec, board = mirror.table, mirror.game, mirror.board
        scene, playing = (
            f"{table.match}.{table.round}.{table.table_number}",
            table.phase == "playing",
        )
        # No true table changes size in a round, but the host is not trusted.
        setting = scene, table.game, board and len(board.cards)
        if is_new := setting != self._setting:
            viewer.game = spec.load_presenter()(viewer, board) if spec and board else None
            viewer.has_moved = False
            self._carry_over(setting)
        if is_new or playing != isinstance(self._stage, RoundStage):
            self._stage = (RoundStage if playing else ResultStage if board else LobbyStage)(viewer)
            viewer.messages.start_afresh()
            if playing and table.seat is not None and self.scene:  # nothing stays over a deal
                viewer.question = viewer.page = viewer.answer = None
        self.scene, self._setting, self._table = scene, setting, table
        self._ask_about_name()
        self._tell_where()


def _differs_notably(old: int | None, new: int | None) -> bool:
    if old is None or new is None:
        return old != new
    return abs(old - new) > max(3, old // 4)
