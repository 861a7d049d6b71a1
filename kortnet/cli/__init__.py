"""The `kortnet` command. Each subcommand imports only what it needs, for a fast start."""

import sys
from collections.abc import Sequence
from importlib import import_module

from kortnet import heap
from kortnet.cli.arguments import language_asked_for, parse_arguments
from kortnet.cli.console import (
    abandon_output,
    as_text,
    is_closed_pipe,
    keep_window_open,
    note,
    prepare_streams,
    warn,
)
from kortnet.engine.refusals import Refused
from kortnet.games import GAMES
from kortnet.present.explain import settings_notes
from kortnet.store.settings import load_settings
from kortnet.text.language import language_named, system_language

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    heap.begin_start()
    typed = sys.argv[1:] if argv is None else argv
    line = list(map(as_text, typed))
    prepare_streams()
    settings, problem = load_settings()
    remembered = language_named(settings.language or "")
    words = GAMES.words(language_asked_for(line) or remembered or system_language())
    try:
        arguments = parse_arguments(line, words)
    except SystemExit as stop:
        return int(stop.code or 0)
    for remark in settings_notes(problem, words):
        note(remark)

    status = 0
    try:
        import_module(f"kortnet.cli.{arguments.module}").run(arguments, settings, words)
        sys.stdout.flush()
    except* Refused as group:
        failure = group.exceptions[0]
        assert isinstance(failure, Refused)
        if not (isinstance(problem, Refused) and problem.code == failure.code == "no_home"):
            warn(failure, words)
        status = 0 if failure.code in ("table_closed", "table_suspended", "table_unsaved") else 1
    except* (KeyboardInterrupt, EOFError):
        print(file=sys.stderr)
    except* OSError as group:
        if failures := group.split(is_closed_pipe)[1]:
            warn(Refused("system_error", text=str(failures.exceptions[0])), words)
            status = 1
        abandon_output()
    except* Exception as group:
        from kortnet.store.crash_log import crashed

        warn(crashed(group), words)
        status = 1
    if status and arguments.browser:
        keep_window_open(words)
    return status
