"""What a zip's launcher runs: the ordinary kortnet, or with no arguments `host --browser`."""

import os
import shutil
import stat
import sys
from contextlib import suppress

from kortnet.cli import main

# Each with the words that come before a command. The first two are the desktop's own choice.
TERMINALS = [
    ["xdg-terminal-exec"],
    ["x-terminal-emulator", "-e"],
    ["ptyxis", "--"],
    ["gnome-terminal", "--"],
    ["kgx", "--"],
    ["konsole", "-e"],
    ["xfce4-terminal", "-x"],
    ["mate-terminal", "-x"],
    ["alacritty", "-e"],
    ["kitty"],
    ["foot"],
    ["xterm", "-e"],
]


def is_unseen() -> bool:
    """A Linux file manager starts a program with no window to read it in, or to stop it from."""
    on_a_desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.platform != "linux" or not on_a_desktop or any(map(os.isatty, (0, 1, 2))):
        return False
    return not stat.S_ISFIFO(os.fstat(1).st_mode)  # a script reads it


def move_to_a_terminal() -> None:
    """Returns only if there is none. The page can still close the table then."""
    for name, *words in TERMINALS:
        if program := shutil.which(name):
            with suppress(OSError):
                os.execv(program, [program, *words, sys.executable, __file__])


def host_from_the_browser() -> int:
    if is_unseen():
        move_to_a_terminal()
    return main(["host", "--browser"])


if __name__ == "__main__":
    sys.exit(main() if sys.argv[1:] else host_from_the_browser())
