"""Talking to the user outside the table."""

import errno
import io
import os
import stat
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from kortnet.engine.plaintext import harmless
from kortnet.engine.refusals import Refused
from kortnet.present.explain import explain
from kortnet.text.words import Words

_ANSWERS = {
    **dict.fromkeys(["", "y", "yes", "j", "ja"], True),
    **dict.fromkeys(["n", "no", "nej", "nei"], False),
}


def prepare_streams() -> None:
    """Stand in for closed streams, and let no character be a reason to fail."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115  (open until the exit)
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=_encoding_for(stream), errors="replace")


def _encoding_for(stream: io.TextIOWrapper) -> str:
    """Windows gives pipes and files a legacy code page, which lacks the suits and many names."""
    if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING"):
        return "utf-8"
    return stream.encoding


def is_closed_pipe(error: BaseException) -> bool:
    """Has whoever read our output gone? Windows says so with a bare "invalid argument"."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return not error.filename and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def abandon_output() -> None:
    """Or Python would fail again, noisily, as it flushes at the exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def as_text(word: str) -> str:
    """A word from the shell, where bytes that are not UTF-8 are taken for Latin-1."""
    return "".join(
        chr(ord(char) - 0xDC00) if "\udc80" <= char <= "\udcff" else char for char in word
    )


def note(text: str) -> None:
    print(harmless(text), file=sys.stderr, flush=True)


def warn(refused: Refused, words: Words) -> None:
    note(explain(refused, words))


def agrees(question: str) -> bool:
    """Asks until the answer is a yes or a no, in any of our languages. Enter alone is a yes."""
    while (answer := input(question + " ").strip().lower()) not in _ANSWERS:
        pass
    return _ANSWERS[answer]


def keep_window_open(words: Words) -> None:
    """A window that a double click opened closes with the program, and its message with it."""
    if has_terminal():
        with suppress(EOFError, KeyboardInterrupt):
            input(words("Press Enter to close.") + " ")


def has_terminal() -> bool:
    return all(stream.isatty() for stream in (sys.stdin, sys.stdout))


def wants_full_screen(arguments: Namespace) -> bool:
    dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    return has_terminal() and not (arguments.plain or arguments.json or dumb)
