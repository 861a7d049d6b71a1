"""A moment of the last round, as a page with its own controls."""

from contextlib import suppress

from kortnet.engine.actions import Jump, LookBack
from kortnet.engine.cards import sorted_by_rank
from kortnet.engine.events import Event
from kortnet.engine.screen import Block, Fact, Offer, Page
from kortnet.engine.table_view import Recollection
from kortnet.games import GAMES
from kortnet.present.narration import narrate_step
from kortnet.present.viewer import Viewer
from kortnet.text.words import Words


def moment_on_show(viewer: Viewer) -> Recollection | None:
    moment, board = viewer.mirror.table.look_back, viewer.mirror.board
    if not (moment and board and board.phase != "playing" and viewer.channel.online):
        return None
    return moment if moment.own or viewer.setup.television else None


def look_back_page(viewer: Viewer) -> Page | None:
    if not (moment := moment_on_show(viewer)):
        return None
    words, events = viewer.words, _events(viewer, moment)
    acting = {seat for event in events for seat in event.seats()[:1]}
    blocks = [
        Block(_position(moment, words), heading=True),
        Block(words("On the table"), cards=[card for card in moment.middle if card]),
        *(
            Block(name, cards=sorted_by_rank(hand), stressed=seat in acting)
            for seat, (name, hand) in enumerate(zip(viewer.names, moment.hands, strict=False))
        ),
        Block(_told(viewer, events), stressed=True),
    ]
    return Page("replay", blocks, offers=_controls(moment, words) if moment.own else [])


def look_back_facts(viewer: Viewer) -> list[Fact]:
    """A listener is told the step, and the hands that differ from the step before."""
    if not (moment := moment_on_show(viewer)):
        return []
    words = viewer.words
    step = f"{_position(moment, words)}. {_told(viewer, _events(viewer, moment))}"
    middle = words("On the table: {cards}.", cards=words.cards(moment.middle))
    facts = [Fact("replay", step), Fact("replay table", middle)]
    for name, hand in zip(viewer.names, moment.hands, strict=False):
        held = words("{who} held {cards}.", who=name, cards=words.cards(sorted_by_rank(hand)))
        facts.append(Fact(f"replay of {name}", held if hand else ""))
    return [
        *facts,
        Fact("replay how", words("Type replay and back, forward, call, race or start.")),
    ]


def _position(moment: Recollection, words: Words) -> str:
    return words(
        "Step {step} of {steps}, at {seconds} s",
        step=moment.step,
        steps=moment.steps,
        seconds=words.decimal(moment.seconds),
    )


def _events(viewer: Viewer, moment: Recollection) -> list[Event]:
    with suppress(ValueError):
        events, size = GAMES.read_events(moment.events), len(viewer.names)
        return [event for event in events if all(seat < size for seat in event.seats())]
    return []


def _told(viewer: Viewer, events: list[Event]) -> str:
    spec, board = viewer.mirror.game, viewer.mirror.board
    assert spec
    assert board
    return " ".join(narrate_step(events, board, viewer.names, spec, viewer.words))


def _controls(moment: Recollection, words: Words) -> list[Offer]:
    controls: list[tuple[Jump, str, str, bool]] = [
        ("back", words("earlier"), "left", True),
        ("forward", words("later"), "right", True),
        ("start", words("the deal"), "d", True),
        ("call", words("previous call"), "c", moment.has_calls),
        ("race", words("previous race"), "r", moment.has_races),
    ]
    return [
        Offer(f"replay {to}", label, LookBack(to), key, repeats=True)
        for to, label, key, there in controls
        if there
    ]
