"""Sitting at a table, on the full screen or through the line interface."""

import getpass
from argparse import Namespace
from contextlib import suppress
from functools import partial

import trio

from kortnet import heap
from kortnet.cli.console import note, wants_full_screen, warn
from kortnet.cli.own_table import OwnTable
from kortnet.client.joining import Admission, Ticket
from kortnet.client.result_sync import SyncClient
from kortnet.client.session import Session
from kortnet.engine.plaintext import MAX_NAME, tidy_name
from kortnet.engine.refusals import Refused
from kortnet.games import GAMES
from kortnet.present.presenter import Presenter
from kortnet.present.viewer import ViewerSetup
from kortnet.store.keys import Keyring
from kortnet.store.settings import Settings, remember
from kortnet.store.table_names import note_name, note_rename
from kortnet.text.language import terminal_has_unicode
from kortnet.text.words import Words


def make_ticket(arguments: Namespace, settings: Settings, words: Words) -> Ticket:
    keys = Keyring.load()
    if keys.problem:
        warn(keys.problem, words)
    if arguments.name:
        remember(name=arguments.name)
    return Ticket(arguments.name or _usual_name(settings, words), keys)


def new_session(
    admission: Admission,
    ticket: Ticket,
    own_table: OwnTable,
    sync: SyncClient | None,
    arguments: Namespace,
) -> Session:
    """Only a solo game has no `sync`."""
    may_host = sync and not arguments.never_host
    session = Session(admission, ticket, own_table if may_host else None, sync)
    own_table.has_standbys = lambda: bool(session.mirror.table.standbys)
    if sync:
        table = admission.greeting.table
        note_rename(table, ticket.name, ticket.present_name)
        note_name(table, ticket.present_name, chosen=bool(arguments.name))
        session.on_rename = partial(note_rename, table)
    return session


def sit(
    admission: Admission,
    ticket: Ticket,
    own_table: OwnTable,
    arguments: Namespace,
    settings: Settings,
    words: Words,
    setup: ViewerSetup,
) -> None:
    """Returns when the player leaves; raises `Refused` if it is the table that ends it."""
    on_purpose, sync = False, None if setup.solo else SyncClient(ticket)
    try:
        session = new_session(admission, ticket, own_table, sync, arguments)
        try:
            _play(session, arguments, settings, words, setup)
            if setup.last_word:
                note(setup.last_word)
            if setup.left_running:
                note(words("The table runs on while this window is open. Ctrl-C closes it."))
                own_table.wait()
        except* KeyboardInterrupt:
            pass
        except* Refused as group:
            raise own_table.failure() or group.exceptions[0] from None
        on_purpose = True
    finally:
        own_table.stop(on_purpose=on_purpose)
        if sync and sync.problem:
            warn(sync.problem, words)


def _play(
    session: Session, arguments: Namespace, settings: Settings, words: Words, setup: ViewerSetup
) -> None:
    settings.bell |= arguments.bell
    settings.four_colours |= arguments.four_colours
    setup.ascii_only = arguments.ascii or not terminal_has_unicode()
    if wants_full_screen(arguments):
        from kortnet.frontends.terminal.screen import FullScreen
        from kortnet.frontends.terminal.terminal import NoScreen

        with suppress(NoScreen):
            screen = FullScreen(session, words, settings, setup)
            heap.end_start()
            if ending := screen.terminal.run(screen, partial(session.run, screen.presenter)):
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


def _usual_name(settings: Settings, words: Words) -> str:
    with suppress(Refused, OSError, KeyError, ImportError):  # some accounts have no login name
        return tidy_name((settings.name or getpass.getuser())[:MAX_NAME])
    return words("Player")
