"""A round of each game in Safari's engine, at a private address. Screenshots go to build/webkit."""

import shutil

import pytest

from environment import ROOT
from kortnet.engine.cards import RANKS
from support.far_browser import FarBrowser, play_a_round_of_vandatta
from support.needs import need

SCREENSHOTS = ROOT / "build" / "webkit"
SMALLEST_CARD = 44  # px
# Among many bots, someone goes out after a few turns each.
VANDATTA_TABLE = ("--game", "vandatta", "--players", 6, "--bots", 4, "--pace", 0)
NO_TIMERS = ("--rule", "quiet_sweep=0", "--rule", "hold_limit=0")
GAMES_TABLE = ("--game", "games", "--players", 4, "--pace", 0, *NO_TIMERS)


@pytest.fixture
def webkit(world, lan, built_page):
    if not all(map(shutil.which, ("WebKitWebDriver", "xvfb-run", "xauth"))):
        need("WebKit's tests need Debian's webkit2gtk-driver, xvfb and xauth")
    SCREENSHOTS.mkdir(parents=True, exist_ok=True)
    phone = world.machine("Ada", lan.add())
    return world.keep(FarBrowser(phone, "webkit", "xvfb-run", "--auto-servernum"))


def photograph(webkit, name):
    webkit.do("screenshot", str(SCREENSHOTS / f"{name}.png"))


def card(zone, name):
    return f"[data-zone={zone}] [data-card='{name}']"


def test_a_round_of_vandatta(world, lan, webkit):
    laptop = lan.add()
    host = world.headless(*VANDATTA_TABLE, node=laptop)
    bo = world.join(host.address, "Bo", node=laptop)
    webkit.do("join", bo.state["link"], "Ada")
    webkit.do("wait_for", "[data-zone=hand] [data-card]")
    photograph(webkit, "vandatta-dealt")

    assert min(play_a_round_of_vandatta(webkit, bo)) >= SMALLEST_CARD
    photograph(webkit, "vandatta-over")
    assert webkit.do("carrier") == "ws"
    assert webkit.do("errors") == []


def test_a_round_of_games(world, lan, webkit):
    laptop = lan.add()
    host = world.headless(*GAMES_TABLE, node=laptop)
    bo = world.join(host.address, "Bo", node=laptop)
    webkit.do("open", bo.state["link"])
    photograph(webkit, "welcome")
    webkit.do("give_name", "Ada")
    webkit.do("wait_for", "[data-do=name]")
    photograph(webkit, "lobby")
    cy, di = (world.join(host.address, name, node=laptop) for name in ("Cy", "Di"))

    collect_four(webkit, [bo, cy, di])
    photograph(webkit, "games-four-alike")
    assert min(webkit.do("card_widths")) >= SMALLEST_CARD
    webkit.do("press", "signal")
    assert di.event("signal")["seat"] == 1
    assert di.do("games")["phase"] == "round_over"
    assert [one["name"] for one in di.state["players"] if one["score"] > 0] == ["Ada", "Di"]
    webkit.do("wait_for", "[data-do=scores]")
    photograph(webkit, "games-over")
    assert webkit.do("errors") == []


def collect_four(webkit, terminals):
    """Of a rank that no terminal holds, so that all of it comes by if they only pass."""
    witness = terminals[0]
    hands = [one.until(lambda state: state.get("grip"))["hand"] for one in terminals]
    rank = min(set(RANKS) - {name[:-1] for hand in hands for name in hand})
    webkit.do("wait_for", "[data-zone=hand] [data-card]")
    while spare := [name for name in webkit.do("hand") if name[:-1] != rank]:
        witness.look()
        table = witness.until(lambda state: state["grip"])["table"]
        webkit.do("wait_for", card("table", table[0]))
        if wanted := [name for name in table if name[:-1] == rank]:
            webkit.do("grab", wanted[0])
            webkit.do("click", card("hand", spare[0]))
            webkit.do("wait_for", card("table", spare[0]))
        else:
            for terminal in terminals:
                terminal.do("pass")
            webkit.do("press", "pass")
            witness.event("swept")
