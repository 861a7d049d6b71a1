"""Slips of the finger, and the terminal's own ways, through a real pseudo-terminal."""

import json
import re
import shlex
import shutil

import pytest

from rig.pseudo_terminal import ENTER, LEFT, TAB, PseudoTerminal
from support.needs import need
from support.positions import games, vandatta
from support.staging import stage, staged
from support.tabletop import NAMES
from support.world import LOOPBACK

ALT_LEFT, HOME, DELETE = "\x1b[1;3D", "\x1b[H", "\x1b[3~"


def says(ada, keys, line):
    ada.press(keys)
    ada.wait_for(f"Ada: {line}")


def test_only_a_meant_key_makes_a_call_and_only_one(world):
    ada, [bo, *_others] = staged(world, games(quiet_sweep=0, hold_limit=0))
    ada.wait_for("G R I P")
    says(ada, f"twhat a hand{ALT_LEFT}big {ENTER}", "what a big hand")
    says(ada, f"tgo\ngames\r\nbig{ENTER}", "go games big")
    says(ada, f"txone two 3\x17{HOME}{DELETE}\x05{LEFT * 2}\x0bin{ENTER}", "one twin")
    ada.press("\x1bg\x1b[1;9b\x1bOg\x1b[1m")
    ada.press_anew("big games\n")
    ada.wait_until(lambda: not ada.unread_input())
    ada.press_anew("g" * 15)  # a held key's real gaps are in test_debounce.py, on a steady clock
    ada.wait_for("was wrong")
    says(ada, f"tdone{ENTER}", "done")
    bo.until(lambda view: any(event.get("text") == "done" for event in bo.events))
    assert [event["name"] for event in bo.events].count("called") == 1


def test_an_enter_too_many_leaves_the_result(world):
    ada, _others = staged(world, vandatta("2h", "Kh", target=5))
    ada.wait_for("Your turn")
    ada.press(ENTER)
    ada.wait_for("wins the match")
    ada.press("l" + ENTER)
    ada.wait_for("Press Enter or l.")
    says(ada, f"tgood game{ENTER}", "good game")
    assert "wins the match" in ada.text


def test_the_suit_menu_closes_with_its_match(world):
    ada, [bo] = staged(world, vandatta("8d 3c", "Kh"))
    ada.wait_for("Your turn")
    ada.press(f"t/lead Bo{ENTER}")
    bo.until(lambda view: any(event["name"] == "leads" for event in bo.events))
    ada.press_anew(ENTER)
    ada.wait_for("Which suit")
    bo.ask("end")
    ada.wait_for("ended early")
    assert "Which suit" not in ada.text


@pytest.mark.parametrize("yes", "jy")
def test_a_question_takes_only_its_answers(world, yes):
    stage(vandatta("2h 3c", "Kh"), NAMES[:2])
    ada = world.screen("host", *LOOPBACK, "--lang", "sv")
    ada.wait_for("Vill du fortsätta")
    ada.press("nja\n")
    ada.wait_until(lambda: ada.text.count("Vill du fortsätta") == 2)
    ada.press(f"{yes}\n")
    ada.wait_for("Tab meny")
    ada.press("q")
    ada.wait_for("j Ja")
    ada.press(yes)
    assert ada.wait_for_exit() == 0


def test_a_small_window_can_be_left(world):
    ada = world.screen("play", size=(60, 20))
    ada.wait_for("--plain")
    ada.press("q")
    assert ada.wait_for_exit() == 0
    assert ada.is_restored()


def test_ctrl_l_repaints_and_ctrl_z_suspends(world):
    def drawn():
        return [line.split() for line in shell.lines]

    need("" if shutil.which("bash") else "bash is not installed")
    machine = world.machine()
    shell = world.keep(PseudoTerminal(["bash", "--norc", "-i"], machine.environment(PS1="$ ")))
    shell.press(shlex.join(machine.command("play")) + "\n")
    shell.wait_for("Which game?")
    whole = drawn()
    shell.screen.reset()
    shell.press("\x0c")
    shell.wait_until(lambda: drawn() == whole)
    shell.press("\x1a")
    shell.wait_for("Stopped")
    assert shell.output.rfind(b"?1049l") > shell.output.rfind(b"?1049h")
    shell.press("fg\n")
    shell.wait_until(lambda: drawn() == whole)
    shell.press("\x03")
    shell.wait_until(lambda: shell.output.rfind(b"?1049l") > shell.output.rfind(b"?1049h"))


def test_the_colours_follow_the_terminal_unless_they_are_chosen(world):
    def background_becomes(colour):
        ada.wait_until(lambda: ada.screen.buffer[2][0].bg == colour)

    ada, _others = staged(world, vandatta("2h 3c", "Kh"), COLORFGBG="0;15")
    background_becomes("eeeeee")
    assert b"\x1b]11;?" in ada.output
    ada.press("\x1b]11;rgb:1d1d/1d1d/1d1d\x1b\\")
    background_becomes("1c1c1c")
    ada.press(TAB)
    ada.click("Coach and settings")
    ada.pause(0.6)  # sooner, it would be the second half of a double click
    ada.click("Colours: as the terminal")
    background_becomes("eeeeee")


def test_unknown_settings_are_reported_with_their_lines(world):
    machine = world.machine()
    path = machine.home / ".config/kortnet/settings.json"
    path.parent.mkdir(parents=True)
    stored = {"name": "Åsa", "language": "fi", "bel": True, "rules": {"poker": {}}}
    path.write_text(json.dumps(stored, indent=2), "utf-8")
    reported = re.findall(r"line (\d): “(\w+)”", machine.run("rules").stderr)
    assert sorted(reported) == [("3", "fi"), ("4", "bel"), ("6", "poker")]
    ada = world.screen("host", *LOOPBACK)
    ada.wait_for("Players")
    assert "Åsa" in ada.text
    assert "“bel”" in ada.text
    path.write_text('{\n"theme": "pink"}', "utf-8")
    assert "line 2" in machine.run("rules").stderr
