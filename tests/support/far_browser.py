"""The tests' end of webdriver_player.py, which runs on another machine of the LAN."""

import json
import math
import os
import signal
import subprocess
import sys
from contextlib import suppress

from support.autoplay import vandatta_command


class FarBrowser:
    def __init__(self, machine, browser, *wrapper, **environment):
        player = [sys.executable, "-m", "support.webdriver_player", browser]
        self._process = subprocess.Popen(
            [*machine.prefix, *wrapper, *player],
            env=machine.environment(
                PYTHONPATH=os.pathsep.join(sys.path), TMPDIR=str(machine.home), **environment
            ),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )

    def do(self, method, *arguments):
        print(json.dumps([method, *arguments]), file=self._process.stdin, flush=True)
        answer = self._process.stdout.readline()
        assert answer, f"{method}{arguments} failed in the browser; its error output says why"
        return json.loads(answer)

    def close(self):
        with self._process, suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGTERM)


def play_a_round_of_vandatta(browser, rival, most_moves=math.inf):
    """Against a terminal, which leads, and any bots. Returns the width of every card shown."""
    widths, moves = [], 0
    rival.until(lambda state: state["phase"] == "playing")
    while (state := rival.look())["phase"] == "playing":
        if moves >= most_moves:
            rival.do("end")
            continue
        if state["turn"] == state["seat"]:
            rival.do(vandatta_command(state))
            continue
        if not state["players"][state["turn"]]["bot"]:
            browser.do("wait_for", "[data-zone=hand] [data-card]")
            widths += browser.do("card_widths")
            browser.do("move_in_vandatta", state)
            moves += 1
        rival.until(lambda now, before=state: now != before)
    assert state["phase"] == "round_over" or moves == most_moves
    browser.do("wait_for", "[data-do=scores]")
    return widths
