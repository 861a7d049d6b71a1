"""A saved match as a series of moments with all hands open."""

from pathlib import Path
from typing import NamedTuple

from kortnet.rules.cards import Card
from kortnet.rules.game import AnyGame
from kortnet.rules.games import GamesState
from kortnet.rules.outcomes import Event, Refused
from kortnet.store.journal import Step, open_step, read_steps
from kortnet.text.sentences import SpellCard
from kortnet.ui.narration import narrate
from kortnet.ui.summaries import how_round_ended, who_won

MAX_STEPS = 50_000  # the latest are kept
# While a match goes on, these would give a team's sign away.
_SECRETS = ("signal", "gesture", "proposed", "agreed")


class Moment(NamedTuple):
    names: list[str]
    game: AnyGame
    events: list[Event]


class Replay:
    def __init__(self, path: Path) -> None:
        self.at = 0
        self._path = path
        self._steps: list[Step] = []
        unfinished_round: list[Step] = []
        phase = None
        for step in read_steps(path):
            phase = open_step(path, step)[1].state.phase
            if any(event.name != "reaction" for event in step.record.events):
                unfinished_round.append(step)
                del unfinished_round[:-MAX_STEPS]
            if phase != "playing":
                self._steps += unfinished_round
                del self._steps[:-MAX_STEPS], unfinished_round[:]
        self._hidden = () if phase == "match_over" else _SECRETS
        self._steps = [step for step in self._steps if self._events(step)]
        if not self._steps:
            raise Refused("no_finished_round")

    def __len__(self) -> int:
        return len(self._steps)

    def moment(self) -> Moment:
        step = self._steps[self.at]
        room, game = open_step(self._path, step)
        return Moment([member.name for member in room.seats], game, self._events(step))

    def step(self, count: int) -> None:
        self.at = max(0, min(self.at + count, len(self) - 1))

    def seek(self, event_name: str, direction: int) -> None:
        """Go to the nearest moment with such an event, if there is one that way."""
        for at in range(self.at + direction, len(self) if direction > 0 else -1, direction):
            if any(event.name == event_name for event in self._steps[at].record.events):
                self.at = at
                return

    def _events(self, step: Step) -> list[Event]:
        return [event for event in step.record.events if event.name not in self._hidden]


def open_cards(moment: Moment) -> list[Card | None]:
    state = moment.game.state
    return state.table if isinstance(state, GamesState) else list(state.pile[-1:])


def story(moment: Moment, spell_card: SpellCard) -> list[str]:
    state, lines = moment.game.state, []
    for event in moment.events:
        if event.name == "round_over" and state.result:
            lines.append(how_round_ended(state.result, moment.names))
        elif event.name == "match_over":
            lines.append(who_won(state.winners, moment.names))
        elif sentence := narrate(event, moment.names, spell_card):
            lines.append(sentence)
    return lines
