"""The `kortnet` command. Each subcommand imports only what it needs, for a fast start."""

import gc
import sys
from collections.abc import Sequence
from importlib import import_module

from kortnet.cli.arguments import language_asked_for, parse_arguments
from kortnet.cli.console import abandon_output, as_text, prepare_streams, warn
from kortnet.rules.outcomes import Refused
from kortnet.store.settings import load_settings
from kortnet.text.language import language_named, system_language, use_language

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    gc.set_threshold(20_000)  # the default has the start spend a tenth of its time collecting
    typed = sys.argv[1:] if argv is None else argv
    words = list(map(as_text, typed))
    prepare_streams()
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
        status = 0 if failure.code in ("table_closed", "table_suspended") else 1
    except* (KeyboardInterrupt, EOFError):
        print(file=sys.stderr)
    except* BrokenPipeError:  # whoever read our output has gone
        abandon_output()
    except* OSError as group:
        warn(Refused("system_error", text=str(group.exceptions[0])))
        abandon_output()
        status = 1
    return status
