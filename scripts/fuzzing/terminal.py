"""What a player at a terminal presses, clicks and types."""

from contextlib import suppress
from random import Random
from types import SimpleNamespace
from typing import Any

from fuzzing.mutation import mutated_bytes, mutated_value
from fuzzing.tables import Guest, parse_action
from kortnet.client.clock import fine_time
from kortnet.client.leagues import OwnLeagues
from kortnet.client.mirror import Mirror
from kortnet.engine.game import Arrival
from kortnet.engine.refusals import Refused
from kortnet.frontends.terminal.canvas import Canvas
from kortnet.frontends.terminal.screen import FullScreen
from kortnet.games import GAMES
from kortnet.net.address import parse_address
from kortnet.present.parsing import verbs
from kortnet.present.presenter import Presenter
from kortnet.present.viewer import ViewerSetup
from kortnet.room.room import Room
from kortnet.room.state import RoomState
from kortnet.store.settings import Settings
from kortnet.table.state import Member, TableState
from kortnet.table.timeline import Timeline
from kortnet.text.words import Words
from kortnet.wire.framing import ProtocolError
from kortnet.wire.messages import (
    Command,
    Diff,
    Snapshot,
)

KEYS = [
    *"123456789 sgbmzxcyfdhlpet?/",
    "escape",
    "tab",
    "up",
    "down",
    "left",
    "right",
    *["enter"] * 9,
]


def fuzz_screens(chance: Random) -> None:
    """Random keys and clicks at a table with bots, on a view that is sometimes tampered with."""
    game = chance.choice(list(GAMES))
    rules = {
        key: chance.choice(rule.options or (rule.least, rule.least + 1))
        for key, rule in GAMES[game].house_rules.items()
    }
    bots = [
        Member(f"Bot {number}", "easy") for number in range(chance.choice(GAMES[game].sizes) - 1)
    ]
    clock = [0.0]
    timeline = Timeline(lambda: clock[0], chance)
    room = Room(RoomState([TableState(game, {game: rules}, seats=bots)], pace=0), timeline, chance)
    guest = Guest(room, "Ada")
    mirror = Mirror("Ada", next(one for one in guest.received if isinstance(one, Snapshot)))

    def send(action: Any, on_answer: object) -> None:
        room.submit(guest, Command(1, action), Arrival(clock[0], clock[0]))

    session: Any = SimpleNamespace(
        mirror=mirror, leagues=OwnLeagues(), send=send, online=True, unanswered=0
    )
    presenter = Presenter(session, Words(), setup := ViewerSetup(lesson=chance.random() < 0.2))
    screen = FullScreen(presenter, Settings(), setup)
    screen.terminal.close = lambda: None  # type: ignore[method-assign]  # it is not running
    for _ in range(25):
        clock[0] += chance.choice([0, 0.005, 0.05])
        timeline.run_until(clock[0])
        for message in guest.received:
            if isinstance(message, Snapshot | Diff):
                mirror.apply(message)
                presenter.changed(message.ev, whole=False)
        canvas = Canvas(chance.choice([80, 81, 130]), chance.choice([24, 25, 40]), fine_time())
        screen.paint(canvas)
        if chance.random() < 0.2:
            canvas.click(chance.randrange(80), chance.randrange(24))
        else:
            screen.press(chance.choice(KEYS))
    with suppress(ProtocolError, Refused):
        mirror.apply(Snapshot(mutated_value(mirror.plain, chance)))
        presenter.changed([], whole=True)
        for key in ("escape", "right", "?", "escape", "e"):
            screen.press(key)
            screen.paint(Canvas(80, 24, fine_time()))


def fuzz_typed_lines(chance: Random) -> None:
    form = chance.choice([verb.form for verb in verbs()] + ["[fe80::1%eth0]:80", "1.2.3.4"])
    line = mutated_bytes(form.encode(), chance).decode(
        chance.choice(["latin-1", "utf-8"]), "replace"
    )
    for read in (parse_action, parse_address):
        with suppress(Refused):
            read(line)
