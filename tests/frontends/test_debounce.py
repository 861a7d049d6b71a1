"""Which presses count, on a clock of our own, and what the terminal's sequences are called."""

import pytest
from prompt_toolkit.input.vt100_parser import Vt100Parser

from kortnet.frontends.terminal.debounce import Debouncer
from kortnet.frontends.terminal.keyboard import Click, Report, Sequences

MANNERS = {"g": "call", "1": "race", "left": "repeats"}


class Keys:
    """A screen on which Enter opens something else."""

    place, is_typing = 0, False

    def __init__(self):
        self.taken = []

    def manner(self, key):
        return MANNERS.get(key, "once")

    def act(self, key):
        self.taken.append(key)
        self.place += key == "enter"


def counted(key, times):
    keys = Keys()
    debouncer = Debouncer(keys, keys.act)
    for time in times:
        debouncer.press(key, time)
    debouncer.settle()
    return len(keys.taken)


@pytest.mark.parametrize("delay", [0.25, 0.5, 0.66])
@pytest.mark.parametrize("gap", [0.02, 0.1])
def test_a_held_key_is_one_press(delay, gap):
    held = [0, *(delay + gap * number for number in range(20))]
    assert [counted(key, held) for key in ("g", "d", "enter", "1", "left")] == [1, 1, 1, 2, 21]
    assert counted("d", [*held, held[-1] + 0.3]) == 2


@pytest.mark.parametrize("gap", [0.15, 0.3, 0.7])
def test_deliberate_presses_count_but_a_call_is_not_doubled(gap):
    assert [counted(key, [0, gap, 2 * gap]) for key in "d1g"] == [3, 3, 1]


def test_a_press_too_many_does_not_act_on_what_the_first_one_opened():
    assert [counted("enter", [0, gap]) for gap in (0.3, 0.6)] == [1, 2]


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        ("\x1bg", ["alt-g"]),
        ("\x1b[1;3D", ["alt-left"]),
        ("\x1b\x1b[D", ["alt-left"]),
        ("\x1b[103;5u", []),
        ("\x1b[?62;4c", []),
        ("\x1bOg", []),
        ("\x1bO5q", []),
        ("\x1bOp\x1bOq\x1bOy\x1bOM", ["0", "1", "9", "enter"]),
        ("\x1b[I\x1b[O", []),
        ("\x1b[1m\x1b[<35;2;2M", []),
        ("\x1b[<0;3;4M\x1b[<0;3;4m", [Click(2, 3)]),
        ("\x1b]11;rgb:b/b/b\x07", [Report("11;rgb:b/b/b")]),
        ("\x1bP>|big\x1b\\", [Report(">|big")]),
    ],
)
def test_a_sequence_is_never_its_letters(sent, meant):
    presses, named = [], []
    Vt100Parser(presses.append).feed_and_flush(sent + "x")
    sequences = Sequences(named.append)
    for press in presses:
        sequences.feed(press, 0, more=press is not presses[-1])
    assert named == [*meant, "x"]
