"""A saved match as a series of moments with all hands open."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from kortnet.client.clock import fine_time
from kortnet.engine.actions import Action, Jump, StepReplay
from kortnet.engine.cards import Card
from kortnet.engine.events import Event, MatchOver, Reaction
from kortnet.engine.game import SomeGame
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import (
    Cue,
    Do,
    Feed,
    Job,
    Prompt,
    Screen,
    Text,
)
from kortnet.engine.spec import SomeSpec
from kortnet.engine.stepping import stepped_to
from kortnet.engine.table_view import Person, ReplayStep
from kortnet.games import GAMES
from kortnet.present.explain import explain
from kortnet.present.narration import narrate_step
from kortnet.present.replay import ShownStep, show_step
from kortnet.room.match_files import TableStep, matches_in
from kortnet.room.saved import open_game, open_room
from kortnet.room.saved_results import is_overtaken
from kortnet.text.words import Words

MAX_STEPS = 50_000  # the latest are kept


class SavedMoment(NamedTuple):
    names: list[str]
    game: SomeGame
    events: list[Event]
    seconds: float | None  # since the deal, or since the table came here
    moved_in: bool = False  # the first moment, if the table came here after the deal
    moved_away: bool = False  # the last, if the match went on elsewhere


class _Shown(NamedTuple):
    """A moment whose game has not been opened yet."""

    step: TableStep
    events: list[Event]
    seconds: float | None
    moved_in: bool = False
    moved_away: bool = False


class Replay:
    """Of a match's own file, or of a journal's matches in play, one after another."""

    def __init__(self, path: Path) -> None:
        self.at = 0
        self._path = path
        matches = [steps for _, steps in sorted(matches_in(path).items())]
        if not matches:
            raise Refused("empty_journal", path=str(path))
        in_play = [steps for steps in matches if steps[-1].in_play]
        self._shown = [one for steps in in_play or matches for one in self._moments_of(steps)]
        del self._shown[:-MAX_STEPS]
        if not self._shown:
            raise Refused("no_finished_round")
        self._events = [one.events for one in self._shown]

    def __len__(self) -> int:
        return len(self._shown)

    def moment(self) -> SavedMoment:
        step, events, seconds, moved_in, moved_away = self._shown[self.at]
        names, game = open_game(self._path, step)
        return SavedMoment(names, game, events, seconds, moved_in, moved_away)

    def jump(self, to: Jump) -> None:
        self.at = stepped_to(to, self.at, self._events, self._spec().calls, direction=1)

    def screen(self, words: Words) -> Screen:
        (names, game, events, seconds, moved_in, moved_away), spec = self.moment(), self._spec()
        state = game.state
        step = ReplayStep(
            self.at + 1, len(self), seconds or 0, state.hands, [*game.open_cards()], []
        )
        step.has_calls, step.has_races, step.moved_in = bool(spec.calls), spec.has_races, moved_in
        story = narrate_step(events, state, names, spec, words)
        if moved_away:
            story.append(words("The match went on at another laptop, so this is not how it ended."))
        jumps: dict[Jump, str] = {
            "previous": words("previous round"),
            "next": words("next round"),
            "call": words("next call"),
            "race": words("next race"),
            "end": words("last"),
        }
        title = [spec.title, words("round {round}", round=state.round)]
        screen = Screen(fine_time(), None, "replay", None, title, [], Prompt(""), [], Feed())
        people = [Person(name) for name in names]
        show_step(screen, ShownStep(step, spec, people, state.scores, events, story), jumps, words)
        return screen

    def _spec(self) -> SomeSpec:
        return GAMES[self._shown[self.at].step.table["game"]]

    def _moments_of(self, steps: list[TableStep]) -> list[_Shown]:
        """Up to the end of the last finished round. Secrets are kept until the match is over."""
        last = steps[-1]
        room = open_room(self._path, last.alone(), last.line)
        moved_away = last.record.moved_to is not None or is_overtaken(room, room.tables[0])
        is_over = last.state.get("phase") == "match_over" and not moved_away
        shown: list[_Shown] = []
        dealt_at: dict[int, int] = {}  # by round
        finished = 0
        for step in steps:
            state, at = open_game(self._path, step)[1].state, step.record.at
            seconds = None
            if at is not None and step.events:
                seconds = max(0, at - dealt_at.setdefault(state.round, at)) / 1000
            events = [event for event in step.events if is_over or not event.secret]
            if events and not all(isinstance(event, Reaction) for event in step.events):
                told = [event for event in events if is_over or event != MatchOver()]
                shown.append(_Shown(step, told, seconds))
            if step.events and state.phase != "playing":
                finished = len(shown)
        del shown[finished:]
        if shown:
            moved_in = not (steps[0].has_deal or shown[0].step.has_deal)
            shown[0] = shown[0]._replace(moved_in=moved_in)
            shown[-1] = shown[-1]._replace(moved_away=moved_away)
        return shown


class ReplayPresenter:
    """A saved match, for a front end that is at no table."""

    scene, table = "replay", None

    def __init__(self, replay: Replay, words: Words) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.replay, self.words, self.is_closed = replay, words, False
        self._notice: Text | None = None

    def screen(self) -> Screen:
        return replace(self.replay.screen(self.words), feed=Feed(self._notice))

    def take_cues(self) -> list[Cue]:
        return [Cue("errand", errand=Job("leave"))] if self.is_closed else []

    def choose(self, action: Action, cards: Sequence[Card] = ()) -> None:
        self._notice = None
        if action in (StepReplay("close"), Do("leave")):
            self.is_closed = True
        elif isinstance(action, StepReplay):
            try:
                self.replay.jump(action.to)
            except Refused as refused:
                self.report(refused)
        self.on_change()

    def dismiss(self) -> None:
        self.choose(StepReplay("close"))

    def speak(self, language: str) -> None:
        self.words = GAMES.words(language)

    def type_line(self, line: str, *, team: bool = False) -> None:
        """There is nobody to talk to."""

    def hand_back(self, line: str, *, team: bool) -> None:
        """Nor any line to mend."""

    def report(self, refused: Refused) -> None:
        self._notice = Text(explain(refused, self.words), "warning")
