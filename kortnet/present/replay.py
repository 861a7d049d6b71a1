"""One step of a replay, shown on the table with all hands open."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from kortnet.engine.actions import Jump, StepReplay
from kortnet.engine.cards import sorted_by_rank
from kortnet.engine.events import Event, RoundSoFar
from kortnet.engine.screen import Fact, Felt, Offer, Prompt, Round, Screen, Spot, Zone
from kortnet.engine.spec import SomeSpec
from kortnet.engine.table_view import Person, ReplayStep
from kortnet.games import GAMES
from kortnet.present.narration import narrate_step
from kortnet.present.public import seat_cards
from kortnet.present.viewer import Viewer
from kortnet.text.words import N_, Words
from kortnet.wire.diff import Plain, patched

_KEYS: dict[Jump, str] = {
    "back": "left",
    "forward": "right",
    "start": "d",
    "end": "e",
    "previous": "up",
    "next": "down",
    "call": "c",
    "race": "r",
    "close": "escape",
}


class ShownStep(NamedTuple):
    """A step, and what it takes to show it."""

    step: ReplayStep
    spec: SomeSpec
    people: Sequence[Person]
    scores: Sequence[int]
    events: Sequence[Event]
    story: list[str]


def show_step(screen: Screen, shown: ShownStep, jumps: Mapping[Jump, str], words: Words) -> None:
    """`jumps` are the labels of those that it offers beyond earlier and later."""
    step, acting = shown.step, {seat for event in shown.events for seat in event.seats()[:1]}
    story = shown.story
    if step.moved_in and step.step == 1:
        story = [words("The replay begins where the table came here, after the deal."), *story]
    bare = seat_cards(shown.spec, shown.people, shown.scores, {}, words)
    seats = [
        replace(seat, cards=len(hand), hand=sorted_by_rank(hand), turn=at in acting)
        for at, (seat, hand) in enumerate(zip(bare, step.hands, strict=False))
    ]
    screen.round = Round([Zone("table", [*map(Spot, step.middle)])], Felt(), seats, story=story)
    screen.result, screen.is_replay, screen.tip = None, True, ""
    position = N_("Step {step} of {steps}, at {seconds} s")
    seconds = words.decimal(step.seconds)
    screen.prompt = Prompt(words(position, step=step.step, steps=step.steps, seconds=seconds))
    labels: dict[Jump, str] = {
        "back": words("earlier"),
        "forward": words("later"),
        **jumps,
        "close": words("Close"),
    }
    absent = {"call": not step.has_calls, "race": not step.has_races}
    screen.offers = [
        Offer(f"replay {to}", label, StepReplay(to), _KEYS[to], repeats=to != "close")
        for to, label in labels.items()
        if step.own and not absent.get(to)
    ]
    if words.spoken:
        screen.facts = _facts(screen, screen.round, words)


def step_on_show(viewer: Viewer) -> ReplayStep | None:
    """Of the last round."""
    step, board = viewer.mirror.table.look_back, viewer.mirror.board
    if not (step and board and board.phase != "playing" and viewer.channel.online):
        return None
    return step if step.own or viewer.setup.television else None


def show_last_round(screen: Screen, step: ReplayStep, viewer: Viewer) -> None:
    mirror, words, events = viewer.mirror, viewer.words, _events(viewer, step.events)
    assert mirror.game
    assert mirror.board
    story = narrate_step(events, mirror.board, viewer.names, mirror.game, words)
    jumps: dict[Jump, str] = {
        "start": words("first") if step.moved_in else words("the deal"),
        "call": words("previous call"),
        "race": words("previous race"),
    }
    facts, shown = (
        screen.facts,
        ShownStep(step, mirror.game, mirror.table.seats, mirror.board.scores, events, story),
    )
    show_step(screen, shown, jumps, words)
    if words.spoken:
        how = words("Type replay and back, forward, call, race or start.")
        screen.facts = [*facts, *screen.facts, Fact("replay how", how)]


def pass_on_recap(viewer: Viewer, events: Sequence[Event]) -> None:
    """To the game's presenter. One that does not fit this table is left out."""
    for recap in events:
        if type(recap) is RoundSoFar and viewer.game and (now := viewer.mirror.board):
            with suppress(ValueError):
                plain, steps = Plain(), []
                for edits, told, own in recap.steps:
                    board = msgspec.convert(plain := patched(plain, edits), type(now))
                    steps.append((_events(viewer, told), board, own))
                if all(len(board.cards) == len(now.cards) for _, board, _ in steps):
                    viewer.game.recall(steps, moved_in=recap.moved_in)


def _events(viewer: Viewer, told: list[Plain]) -> list[Event]:
    with suppress(ValueError):
        events, size = GAMES.read_events(told), len(viewer.names)
        return [event for event in events if all(seat < size for seat in event.seats())]
    return []


def _facts(screen: Screen, shown: Round, words: Words) -> list[Fact]:
    """A listener is told the step, and the hands that differ from the step before."""
    middle = words.cards(spot.card for spot in shown.zones[0].spots)
    facts = [
        Fact("replay", f"{screen.prompt.text}. {' '.join(shown.story)}"),
        Fact("replay table", words("On the table: {cards}.", cards=middle)),
    ]
    for seat in shown.seats:
        held = words("{who} held {cards}.", who=seat.name, cards=words.cards(seat.hand or ()))
        facts.append(Fact(f"replay of {seat.name}", held if seat.hand else ""))
    return facts
