"""The full screen on a Windows Python, in Wine's console."""

from rig.pseudo_terminal import PseudoTerminal
from wine_setup import PYTHON

# Wine's console claims to know escape sequences but garbles them, so draw with the older calls.
WITHOUT_ESCAPES = """
import runpy
from prompt_toolkit.output import windows10
windows10.is_win_vt100_enabled = lambda: False
runpy.run_module("kortnet", run_name="__main__")
"""


def test_a_console_of_80_by_24_shows_a_table_and_takes_keys(world, laptops):
    laptop = laptops["windows"]
    play = ["play", "--game", "games", "--name", "Åsa"]  # where q is never a queen
    command = [*laptop.prefix, "wine", str(PYTHON), "-c", WITHOUT_ESCAPES, *play]
    screen = world.keep(PseudoTerminal(command, laptop.environment(), 80, 24))
    assert screen.wait_for("stock", "too small") == "stock"
    screen.wait_for("╰─────╯ ╰─────╯")
    screen.press_anew("q")
    screen.wait_for("Close the table?")
    screen.press_anew("y")
    assert screen.wait_for_exit() == 0
