"""A fault of kortnet's own leaves a trace, and says how to go on."""

import re
from pathlib import Path

import pytest

from rig.processes import Player
from support.world import LOOPBACK

PLANT = """
from {module} import {kind}

def planted_fault(*_, **__):
    raise ZeroDivisionError

{kind}.{method} = planted_fault
"""


def with_fault(world, module, kind, method):
    (world.folder / "sitecustomize.py").write_text(
        PLANT.format(module=module, kind=kind, method=method)
    )
    return {"PYTHONPATH": str(world.folder)}


@pytest.mark.parametrize(
    "fault",
    [
        ("kortnet.room.chat", "Chats", "hear"),  # in the table's process
        ("kortnet.frontends.lines.json_lines", "JsonLines", "answered"),  # in the player's
    ],
)
def test_a_crash_names_its_log_and_the_match_can_be_resumed(world, fault):
    flags = ("host", *LOOPBACK, "--game", "vandatta", "--players", 2, "--bots", 1)
    ada = world.keep(Player(world.machine(), *flags, **with_fault(world, *fault)))
    hand = ada.until(lambda state: state["hand"])["hand"]
    ada.type("say hej")
    status, said = ada.finish()
    assert status == 1
    assert "Traceback" not in said
    assert "--resume" in said
    assert "in planted_fault" in Path(re.search(r"(\S+crash\.log)", said)[1]).read_text()
    assert world.player("host", "--resume").state["hand"] == hand


def test_a_failing_bot_is_logged_and_the_match_goes_on(world):
    fault = with_fault(world, "kortnet.games.vandatta.bot.player", "VandattaBot", "act")
    flags = ("--game", "vandatta", "--players", 2, "--bots", 2, "--pace", 0, "--rule", "target=1")
    host = world.headless(*flags, **fault)
    host.read_until("won by")
    host.popen.terminate()
    assert host.finish()[0] == 0
    [log] = world.folder.rglob("crash.log")
    assert "in planted_fault" in log.read_text()
