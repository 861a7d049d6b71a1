"""A moment of the last round, as a page with its own controls."""

from collections.abc import Sequence
from contextlib import suppress

import msgspec

from kortnet.engine.actions import Jump, LookBack
from kortnet.engine.cards import sorted_by_rank
from kortnet.engine.events import Event, Recap
from kortnet.engine.screen import Block, Fact, Offer, Page
from kortnet.engine.table_view import Recollection
from kortnet.games import GAMES
from kortnet.present.narration import narrate_step
from kortnet.present.viewer import Viewer
from kortnet.text.words import Words
from kortnet.wire.diff import Plain, patched


def moment_on_show(viewer: Viewer) -> Recollection | None:
    moment, board = viewer.mirror.table.look_back, viewer.mirror.board
    if not (moment and board and board.phase != "playing" and viewer.channel.online):
        return None
    return moment if moment.own or viewer.setup.television else None


def look_back_page(viewer: Viewer) -> Page | None:
    if not (moment := moment_on_show(viewer)):
        return None
    words, events = viewer.words, _events(viewer, moment.events)
    acting = {seat for event in events for seat in event.seats()[:1]}
    blocks = [
        Block(_position(moment, words), heading=True),
        Block(words("On the table"), cards=[card for card in moment.middle if card]),
        *(
            Block(name, cards=sorted_by_rank(hand), stressed=seat in acting)
            for seat, (name, hand) in enumerate(zip(viewer.names, moment.hands, strict=False))
        ),
        Block(_told(viewer, moment), stressed=True),
    ]
    return Page("replay", blocks, offers=_controls(moment, words) if moment.own else [])


def look_back_facts(viewer: Viewer) -> list[Fact]:
    """A listener is told the step, and the hands that differ from the step before."""
    if not (moment := moment_on_show(viewer)):
        return []
    words = viewer.words
    step = f"{_position(moment, words)}. {_told(viewer, moment)}"
    middle = words("On the table: {cards}.", cards=words.cards(moment.middle))
    facts = [Fact("replay", step), Fact("replay table", middle)]
    for name, hand in zip(viewer.names, moment.hands, strict=False):
        held = words("{who} held {cards}.", who=name, cards=words.cards(sorted_by_rank(hand)))
        facts.append(Fact(f"replay of {name}", held if hand else ""))
    return [
        *facts,
        Fact("replay how", words("Type replay and back, forward, call, race or start.")),
    ]


def pass_on_recap(viewer: Viewer, events: Sequence[Event]) -> None:
    """To the game's presenter. One that does not fit this table is left out."""
    for recap in events:
        if type(recap) is Recap and viewer.game and (now := viewer.mirror.board):
            with suppress(ValueError):
                plain, steps = Plain(), []
                for edits, told, own in recap.steps:
                    board = msgspec.convert(plain := patched(plain, edits), type(now))
                    steps.append((_events(viewer, told), board, own))
                if all(len(board.cards) == len(now.cards) for _, board, _ in steps):
                    viewer.game.recall(steps, moved_in=recap.moved_in)


def _position(moment: Recollection, words: Words) -> str:
    return words(
        "Step {step} of {steps}, at {seconds} s",
        step=moment.step,
        steps=moment.steps,
        seconds=words.decimal(moment.seconds),
    )


def _events(viewer: Viewer, told: list[Plain]) -> list[Event]:
    with suppress(ValueError):
        events, size = GAMES.read_events(told), len(viewer.names)
        return [event for event in events if all(seat < size for seat in event.seats())]
    return []


def _told(viewer: Viewer, moment: Recollection) -> str:
    spec, board = viewer.mirror.game, viewer.mirror.board
    assert spec
    assert board
    lines = narrate_step(_events(viewer, moment.events), board, viewer.names, spec, viewer.words)
    if moment.moved_in and moment.step == 1:
        lines.insert(
            0, viewer.words("The replay begins where the table came here, after the deal.")
        )
    return " ".join(lines)


def _controls(moment: Recollection, words: Words) -> list[Offer]:
    controls: list[tuple[Jump, str, str, bool]] = [
        ("back", words("earlier"), "left", True),
        ("forward", words("later"), "right", True),
        ("start", words("first") if moment.moved_in else words("the deal"), "d", True),
        ("call", words("previous call"), "c", moment.has_calls),
        ("race", words("previous race"), "r", moment.has_races),
    ]
    return [
        Offer(f"replay {to}", label, LookBack(to), key, repeats=True)
        for to, label, key, there in controls
        if there
    ]
