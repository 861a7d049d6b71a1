"""A saved match as a series of moments with all hands open."""

from pathlib import Path
from typing import NamedTuple

from kortnet.engine.cards import sorted_by_rank
from kortnet.engine.events import Dealt, Event, MatchOver, Reaction
from kortnet.engine.game import SomeGame
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import Block, Choice, Offer, Page
from kortnet.games import GAMES
from kortnet.present.narration import narrate_step
from kortnet.room.match_files import TableStep, matches_in
from kortnet.room.saved import open_game, open_room
from kortnet.room.saved_results import is_overtaken
from kortnet.text.words import Words

MAX_STEPS = 50_000  # the latest are kept


class Moment(NamedTuple):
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

    @property
    def calls(self) -> tuple[type[Event], ...]:
        return GAMES[self._shown[self.at].step.table["game"]].calls

    def __len__(self) -> int:
        return len(self._shown)

    def moment(self) -> Moment:
        step, events, seconds, moved_in, moved_away = self._shown[self.at]
        names, game = open_game(self._path, step)
        return Moment(names, game, events, seconds, moved_in, moved_away)

    def step(self, count: int) -> None:
        self.at = max(0, min(self.at + count, len(self) - 1))

    def seek(self, kind: type[Event] | tuple[type[Event], ...], direction: int) -> None:
        """Go to the nearest moment with such an event, if there is one that way."""
        for at in range(self.at + direction, len(self) if direction > 0 else -1, direction):
            if any(isinstance(event, kind) for event in self._shown[at].events):
                self.at = at
                return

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
