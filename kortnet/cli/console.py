"""Talking to the user outside the table."""

import os
import sys
from argparse import Namespace

from kortnet.rules.outcomes import Refused
from kortnet.text.sentences import explain
from kortnet.wire.plaintext import harmless


def note(text: str) -> None:
    print(harmless(text), file=sys.stderr, flush=True)


def warn(refused: Refused) -> None:
    note(explain(refused.code, refused.details))


def has_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def wants_full_screen(arguments: Namespace) -> bool:
    dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    return has_terminal() and not (arguments.plain or arguments.json or dumb)
