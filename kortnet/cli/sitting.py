"""Sitting at a table, on the full screen or through the line interface."""

import getpass
from argparse import Namespace
from contextlib import suppress

import trio

from kortnet.cli.console import note, wants_full_screen, warn
from kortnet.client.joining import Admission, Ticket
from kortnet.client.session import Session
from kortnet.rules.outcomes import Refused
from kortnet.store.keys import Keyring
from kortnet.store.settings import Settings, remember
from kortnet.text.language import _, terminal_has_unicode
from kortnet.ui.occasion import Occasion
from kortnet.wire.limits import MAX_NAME
from kortnet.wire.plaintext import tidy_name


def make_ticket(arguments: Namespace, settings: Settings, name: str | None = None) -> Ticket:
    keys = Keyring.load()
    if keys.problem:
        warn(keys.problem)
    if arguments.name:
        remember(name=arguments.name)
    return Ticket(arguments.name or name or _usual_name(settings), keys)


def sit(
    admission: Admission,
    ticket: Ticket,
    arguments: Namespace,
    settings: Settings,
    occasion: Occasion,
) -> None:
    """Returns when the player leaves; raises `Refused` if it is the table that ends it."""
    session = Session(admission, ticket)
    settings.bell |= arguments.bell
    settings.four_colours |= arguments.four_colours
    occasion.ascii_only = arguments.ascii or not terminal_has_unicode()
    if wants_full_screen(arguments):
        from kortnet.ui.screen.desk import Desk
        from kortnet.ui.screen.screen import Screen
        from kortnet.ui.screen.terminal import NoScreen

        with suppress(NoScreen):
            if ending := Screen(Desk(session, settings, occasion)).run():
                raise ending
            return

    from kortnet.ui.lines.interface import LineInterface, Printer
    from kortnet.ui.lines.json_lines import JsonLines
    from kortnet.ui.lines.plain_lines import PlainLines

    if not (arguments.plain or arguments.json):
        note(_("The full screen cannot start here, so kortnet speaks in lines. Type help."))
    printer: Printer = JsonLines(session.mirror)
    if not arguments.json:
        printer = PlainLines(session.mirror, occasion, bell=settings.bell)
    if ending := trio.run(LineInterface(session, printer).run):
        raise ending


def _usual_name(settings: Settings) -> str:
    with suppress(Refused, OSError, KeyError, ImportError):  # some accounts have no login name
        return tidy_name((settings.name or getpass.getuser())[:MAX_NAME])
    return _("Player")
