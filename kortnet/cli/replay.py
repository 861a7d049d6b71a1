"""`kortnet replay`."""

from argparse import Namespace
from contextlib import suppress
from pathlib import Path

import trio

from kortnet.cli.console import has_terminal, wants_full_screen
from kortnet.engine.refusals import Refused
from kortnet.frontends.lines.replay import print_replay, step_through
from kortnet.games import GAMES
from kortnet.present.saved_replay import Replay, ReplayPresenter
from kortnet.present.viewer import ViewerSetup
from kortnet.room.match_files import derive_all
from kortnet.store.archive import matches_folder, saved_matches
from kortnet.store.copies import with_copies
from kortnet.store.settings import Settings
from kortnet.text.language import terminal_has_unicode
from kortnet.text.words import Words


def run(arguments: Namespace, settings: Settings, words: Words) -> None:
    replay = Replay(Path(arguments.file)) if arguments.file else _latest()
    if wants_full_screen(arguments):
        from kortnet.frontends.terminal.screen import FullScreen
        from kortnet.frontends.terminal.terminal import NoScreen

        settings.four_colours |= arguments.four_colours
        setup = ViewerSetup(ascii_only=arguments.ascii or not terminal_has_unicode())
        with suppress(NoScreen):
            screen = FullScreen(ReplayPresenter(replay, words), settings, setup)
            screen.terminal.run(screen, trio.sleep_forever)
            return
    words = GAMES.words(words.language, spoken=True)
    if has_terminal() and not arguments.json:
        step_through(replay, words)
    else:
        print_replay(replay, words, as_json=arguments.json)


def _latest() -> Replay:
    """The latest match that has something to show: a dispute often outlasts the next deal."""
    problem = Refused("nothing_to_replay")
    derive_all(matches_folder())
    for path in with_copies(saved_matches(matches_folder())):
        try:
            return Replay(path)
        except Refused as refused:
            if refused.code not in ("no_finished_round", "empty_journal"):
                raise
            problem = refused
    raise problem
