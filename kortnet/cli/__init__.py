"""The `kortnet` command. Each subcommand imports only what it needs, for a fast start."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from kortnet.cli.arguments import language_asked_for, parse_arguments
from kortnet.cli.console import warn
from kortnet.rules.outcomes import Refused
from kortnet.store.settings import load_settings
from kortnet.text.language import language_named, system_language, use_language

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    gc.set_threshold(20_000)  # the default has the start spend a tenth of its time collecting
    typed = sys.argv[1:] if argv is None else argv
    words = [word.encode(errors="backslashreplace").decode() for word in typed]  # stray bytes
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    settings, problem = load_settings()
    remembered = language_named(settings.language or "")
    use_language(language_asked_for(words) or remembered or system_language())
    try:
        arguments = parse_arguments(words)
    except SystemExit as stop:
        return int(stop.code or 0)
    if problem:
        warn(problem)

    status = 0
    try:
        import_module(f"kortnet.cli.{arguments.module}").run(arguments, settings)
        sys.stdout.flush()
    except* Refused as group:
        failure = group.exceptions[0]
        assert isinstance(failure, Refused)
        warn(failure)
        status = 0 if failure.code == "table_closed" else 1
    except* (KeyboardInterrupt, EOFError):
        print(file=sys.stderr)
    except* BrokenPipeError:
        # Whoever read our output has gone. Python would complain again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return status
