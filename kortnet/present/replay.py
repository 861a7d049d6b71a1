"""A saved match as a series of moments with all hands open."""

from pathlib import Path
from typing import NamedTuple

from kortnet.engine.events import Event, Reaction
from kortnet.engine.game import SomeGame
from kortnet.engine.refusals import Refused
from kortnet.games import GAMES
from kortnet.present.narration import narrate_step
from kortnet.store.journal import Step, open_step, read_steps
from kortnet.store.room import Room
from kortnet.text.words import Words

MAX_STEPS = 50_000  # the latest are kept


class Moment(NamedTuple):
    names: list[str]
    game: SomeGame
    events: list[Event]
    seconds: float | None  # since the deal


class Replay:
    def __init__(self, path: Path) -> None:
        self.at = 0
        self.calls: tuple[type[Event], ...] = ()
        self._path = path
        self._steps: list[Step] = []
        unfinished_round: list[Step] = []
        self._dealt_at: dict[int, int] = {}  # by round
        phase = None
        for step in read_steps(path):
            game = self._open(step)[1]
            phase, self.calls = game.state.phase, GAMES[game.name].calls
            if step.record.at is not None:
                self._dealt_at.setdefault(game.state.round, step.record.at)
            if any(not isinstance(event, Reaction) for event in step.record.events):
                unfinished_round.append(step)
                del unfinished_round[:-MAX_STEPS]
            if phase != "playing":
                self._steps += unfinished_round
                del self._steps[:-MAX_STEPS], unfinished_round[:]
        self._is_over = phase == "match_over"
        self._steps = [step for step in self._steps if self._events(step)]
        if not self._steps:
            raise Refused("no_finished_round")

    def __len__(self) -> int:
        return len(self._steps)

    def moment(self) -> Moment:
        step = self._steps[self.at]
        room, game = self._open(step)
        at, names = step.record.at, [member.name for member in room.seats]
        seconds = None if at is None else max(0, at - self._dealt_at[game.state.round]) / 1000
        return Moment(names, game, self._events(step), seconds)

    def step(self, count: int) -> None:
        self.at = max(0, min(self.at + count, len(self) - 1))

    def seek(self, kind: type[Event] | tuple[type[Event], ...], direction: int) -> None:
        """Go to the nearest moment with such an event, if there is one that way."""
        for at in range(self.at + direction, len(self) if direction > 0 else -1, direction):
            if any(isinstance(event, kind) for event in self._steps[at].record.events):
                self.at = at
                return

    def _open(self, step: Step) -> tuple[Room, SomeGame]:
        room, game = open_step(self._path, step)
        if game is None:
            raise Refused("empty_journal", path=str(self._path))
        return room, game

    def _events(self, step: Step) -> list[Event]:
        return [event for event in step.record.events if self._is_over or not event.secret]


def story(moment: Moment, words: Words) -> list[str]:
    game = moment.game
    return narrate_step(moment.events, game.state, moment.names, GAMES[game.name], words)


def time_of(moment: Moment, words: Words) -> str:
    """Nothing for a match that was saved without times."""
    if moment.seconds is None:
        return ""
    return words("{seconds} s", seconds=words.decimal(moment.seconds))
