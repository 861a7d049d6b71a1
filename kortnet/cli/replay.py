"""`kortnet replay`."""

from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from kortnet.cli.console import wants_full_screen
from kortnet.rules.outcomes import Refused
from kortnet.store.archive import matches_folder, saved_matches
from kortnet.store.settings import Settings
from kortnet.text.language import terminal_has_unicode
from kortnet.ui.lines.replay import print_replay
from kortnet.ui.replay import Replay


def run(arguments: Namespace, settings: Settings) -> None:
    replay = Replay(Path(arguments.file)) if arguments.file else _latest()
    if wants_full_screen(arguments):
        from kortnet.ui.screen.replay import ReplayScreen
        from kortnet.ui.screen.terminal import NoScreen

        with suppress(NoScreen):
            ReplayScreen(
                replay,
                four_colours=arguments.four_colours or settings.four_colours,
                ascii_only=arguments.ascii or not terminal_has_unicode(),
            ).run()
            return
    print_replay(replay, as_json=arguments.json)


def _latest() -> Replay:
    """The latest match that has something to show: a dispute often outlasts the next deal."""
    problem = Refused("nothing_to_replay")
    for path in saved_matches(matches_folder()):
        try:
            return Replay(path)
        except Refused as refused:
            if refused.code not in ("no_finished_round", "empty_journal"):
                raise
            problem = refused
    raise problem
