"""A saved match as a series of moments with all hands open."""

from pathlib import Path
from typing import NamedTuple

from kortnet.engine.cards import sorted_by_rank
from kortnet.engine.events import Dealt, Event, MatchOver, Reaction
from kortnet.engine.game import SomeGame
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import Block, Choice, Offer, Page
from kortnet.games import GAMES
from kortnet.league.journals import is_overtaken
from kortnet.present.narration import narrate_step
from kortnet.store.journal import Step, open_step, read_steps
from kortnet.store.room import RoomState
from kortnet.text.words import Words

MAX_STEPS = 50_000  # the latest are kept


class Moment(NamedTuple):
    names: list[str]
    game: SomeGame
    events: list[Event]
    seconds: float | None  # since the deal, or since the table came here
    moved_in: bool = False  # the first moment, if the table came here after the deal
    moved_away: bool = False  # the last, if the match went on elsewhere


class Replay:
    def __init__(self, path: Path) -> None:
        self.at = 0
        self.calls: tuple[type[Event], ...] = ()
        self._path = path
        self._steps: list[Step] = []
        unfinished_round: list[Step] = []
        self._dealt_at: dict[int, int] = {}  # by round
        phase, self._moved_away = None, False
        for step in read_steps(path):
            room, game = self._open(step)
            self._moved_away = step.record.moved_to is not None
            if phase is None:
                self._moved_in = not _has_deal(step)
            phase, self.calls = game.state.phase, GAMES[game.name].calls
            if step.record.at is not None:
                self._dealt_at.setdefault(game.state.round, step.record.at)
            if any(not isinstance(event, Reaction) for event in step.record.events):
                unfinished_round.append(step)
                del unfinished_round[:-MAX_STEPS]
            if phase != "playing":
                self._steps += unfinished_round
                del self._steps[:-MAX_STEPS], unfinished_round[:]
        self._moved_away = bool(self._steps) and (
            self._moved_away or is_overtaken(room, room.tables[0])
        )
        self._is_over = phase == "match_over" and not self._moved_away
        self._steps = [step for step in self._steps if self._events(step)]
        if not self._steps:
            raise Refused("no_finished_round")

    def __len__(self) -> int:
        return len(self._steps)

    def moment(self) -> Moment:
        step = self._steps[self.at]
        room, game = self._open(step)
        at, names = step.record.at, [member.name for member in room.tables[0].seats]
        seconds = None if at is None else max(0, at - self._dealt_at[game.state.round]) / 1000
        moved_in = self._moved_in and self.at == 0 and not _has_deal(step)
        moved_away = self._moved_away and self.at == len(self) - 1
        events = [one for one in self._events(step) if self._is_over or one != MatchOver()]
        return Moment(names, game, events, seconds, moved_in, moved_away)

    def step(self, count: int) -> None:
        self.at = max(0, min(self.at + count, len(self) - 1))

    def seek(self, kind: type[Event] | tuple[type[Event], ...], direction: int) -> None:
        """Go to the nearest moment with such an event, if there is one that way."""
        for at in range(self.at + direction, len(self) if direction > 0 else -1, direction):
            if any(isinstance(event, kind) for event in self._steps[at].record.events):
                self.at = at
                return

    def _open(self, step: Step) -> tuple[RoomState, SomeGame]:
        room, game = open_step(self._path, step)
        if game is None:
            raise Refused("empty_journal", path=str(self._path))
        return room, game

    def _events(self, step: Step) -> list[Event]:
        return [event for event in step.record.events if self._is_over or not event.secret]


def _has_deal(step: Step) -> bool:
    return any(type(event) is Dealt for event in step.record.events)


def replay_page(replay: Replay, words: Words) -> Page:
    """Its controls are choices named "replay", for `steer`."""
    moment = replay.moment()
    state, acting = moment.game.state, {seat for one in moment.events for seat in one.seats()[:1]}
    blocks = [
        Block(position_in(replay, moment, words), heading=True),
        Block(words("On the table"), cards=[card for card in moment.game.open_cards() if card]),
        *(
            Block(name, cards=sorted_by_rank(hand), stressed=seat in acting)
            for seat, (name, hand) in enumerate(zip(moment.names, state.hands, strict=True))
        ),
        Block(" ".join(story(moment, words)), stressed=True),
    ]
    controls = [
        ("back", words("earlier"), "left"),
        ("forward", words("later"), "right"),
        ("previous", words("previous round"), "up"),
        ("next", words("next round"), "down"),
        *[("call", words("next call"), "c")] * bool(replay.calls),
    ]
    offers = [
        Offer(f"replay {to}", label, Choice("replay", to), key, repeats=True)
        for to, label, key in controls
    ]
    return Page("replay", blocks, offers=offers)


def steer(replay: Replay, to: str) -> None:
    direction = -1 if to in ("back", "previous") else 1
    if to in ("back", "forward"):
        replay.step(direction)
    else:
        replay.seek(replay.calls if to == "call" else Dealt, direction)


def position_in(replay: Replay, moment: Moment, words: Words) -> str:
    return words(
        "{game}, round {round}, step {step} of {steps}",
        game=GAMES[moment.game.name].title,
        round=moment.game.state.round,
        step=replay.at + 1,
        steps=len(replay),
    )


def story(moment: Moment, words: Words) -> list[str]:
    game = moment.game
    lines = narrate_step(moment.events, game.state, moment.names, GAMES[game.name], words)
    if moment.moved_in:
        lines.insert(0, words("The replay begins where the table came here, after the deal."))
    if moment.moved_away:
        lines.append(words("The match went on at another laptop, so this is not how it ended."))
    return lines


def time_of(moment: Moment, words: Words) -> str:
    """Nothing for a match that was saved without times."""
    if moment.seconds is None:
        return ""
    return words("{seconds} s", seconds=words.decimal(moment.seconds))
