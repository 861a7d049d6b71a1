"""Sitting at a table, on the full screen or through the line interface."""

from argparse import Namespace
from contextlib import suppress
from functools import partial

import trio

from kortnet import heap
from kortnet.cli.console import note, wants_full_screen, warn
from kortnet.cli.seat import LaptopSeat
from kortnet.client.session import Session
from kortnet.engine.refusals import Refused
from kortnet.games import GAMES
from kortnet.present.presenter import Presenter
from kortnet.present.viewer import ViewerSetup
from kortnet.store.settings import Settings
from kortnet.text.language import terminal_has_unicode
from kortnet.text.words import Words


def sit(seat: LaptopSeat, arguments: Namespace, settings: Settings, words: Words) -> None:
    """Returns when the player leaves; raises `Refused` if it is the table that ends it."""
    on_purpose, setup, own_table = False, seat.setup, seat.own_table
    try:
        try:
            _play(seat.session, arguments, settings, words, setup)
            if setup.last_word:
                note(setup.last_word)
            if setup.left_running:
                note(words("The table runs on while this window is open. Ctrl-C closes it."))
                own_table.wait()
            elif arguments.plain and seat.session.mirror.hosts:
                note(words("The table is closed."))
        except* KeyboardInterrupt:
            pass
        except* Refused as group:
            raise own_table.failure() or group.exceptions[0] from None
        on_purpose = True
    finally:
        own_table.stop(on_purpose=on_purpose)
        if seat.sync and seat.sync.problem:
            warn(seat.sync.problem, words)


def _play(
    session: Session, arguments: Namespace, settings: Settings, words: Words, setup: ViewerSetup
) -> None:
    settings.bell |= arguments.bell
    settings.four_colours |= arguments.four_colours
    setup.ascii_only = arguments.ascii or not terminal_has_unicode()
    if wants_full_screen(arguments):
        from kortnet.frontends.terminal.screen import FullScreen, own_offers
        from kortnet.frontends.terminal.terminal import NoScreen

        with suppress(NoScreen):
            presenter = Presenter(session, words, setup, own_offers=partial(own_offers, settings))
            screen = FullScreen(presenter, settings, setup)
            heap.end_start()
            if ending := screen.terminal.run(screen, partial(session.run, presenter)):
                raise ending
            return

    from kortnet.frontends.lines.interface import LineInterface
    from kortnet.frontends.lines.json_lines import JsonLines
    from kortnet.frontends.lines.plain_lines import PlainLines

    if not (arguments.plain or arguments.json):
        note(words("The full screen cannot start here, so kortnet speaks in lines. Type help."))
    words = GAMES.words(words.language, spoken=True)
    presenter = Presenter(session, words, setup)
    printer = JsonLines(presenter) if arguments.json else PlainLines(presenter, bell=settings.bell)
    heap.end_start()
    if ending := trio.run(LineInterface(session, printer, words).run):
        raise ending
