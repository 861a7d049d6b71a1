"""What the releases stored opens today, and a client of the first one's protocol still plays.

The releases come from the git history.
"""

import json
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest

from kortnet.cli import main
from kortnet.store.archive import matches_folder
from rig.processes import Headless
from support.autoplay import play_games, play_vandatta, vandatta_command
from support.releases import LATER_RELEASE, RELEASE, ROOMS_RELEASE, archived
from support.results import on_laptop, standings
from support.world import World

NAMES = {"vandatta": ["Ada", "Bo"], "games": ["Ada", "Bo", "Cy", "Di"]}
RULES = {"vandatta": ["target=30"], "games": ["target=1", "quiet_sweep=0", "hold_limit=0"]}

# Python runs this as it starts, in each process that has the release on its path.
WITNESS = """
import os, sys

def note_origin(event, arguments):
    if event == "exec" and getattr(arguments[0], "co_filename", "").endswith("kortnet/__init__.py"):
        with open(os.path.expanduser(f"~/origin-{os.getpid()}"), "w") as file:
            file.write(sys.modules["kortnet"].__path__[0])

sys.addaudithook(note_origin)
"""


class Release(World):
    """The same accounts with the release installed. Each process must show that it runs it."""

    def __init__(self, folder, cleanup, site):
        super().__init__(folder, cleanup)
        self._site = site

    def machine(self, account="home", node=None):
        return super().machine(account, node)._replace(site=self._site)

    def headless(self, *flags):
        return self._checked(super().headless(*flags))

    def player(self, *arguments, **where):
        return self._checked(super().player(*arguments, **where))

    def _checked(self, process):
        origins = [path.read_text() for path in self.folder.glob(f"*/origin-{process.popen.pid}")]
        assert origins == [str(self._site / "kortnet")]
        return process


@pytest.fixture(scope="session")
def release_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    source, site = archived(RELEASE, folder), folder / "site"
    offline = ["--no-deps", "--no-build-isolation", "--no-index", "--no-cache-dir", "--quiet"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *offline, "--target", site, source], check=True
    )
    (site / "sitecustomize.py").write_text(WITNESS)
    return site


@pytest.fixture
def release(release_site, world):
    with ExitStack() as cleanup:
        yield Release(world.folder, cleanup, release_site)


def unpacked(tree, folder):
    """Installing a release would build its page, which no terminal needs."""
    source, site = archived(tree, folder), folder / "site"
    shutil.unpack_archive(source, site)
    (site / "sitecustomize.py").write_text(WITNESS)
    return site


@pytest.fixture(scope="session")
def later_site(tmp_path_factory):
    return unpacked(LATER_RELEASE, tmp_path_factory.mktemp("later"))


@pytest.fixture
def later(later_site, world):
    with ExitStack() as cleanup:
        yield Release(world.folder, cleanup, later_site)


@pytest.fixture
def with_rooms(tmp_path_factory, world):
    site = unpacked(ROOMS_RELEASE, tmp_path_factory.mktemp("rooms"))
    with ExitStack() as cleanup:
        yield Release(world.folder, cleanup, site)


def listed(world):
    return list(map(json.loads, world.machine().run("matches", "--json").stdout.splitlines()))


def start(game, *, hosts, guests):
    rules = [word for rule in RULES[game] for word in ("--rule", rule)]
    host = hosts.headless("--game", game, "--players", len(NAMES[game]), "--pace", 0, *rules)
    players = [guests.join(host.address, name) for name in NAMES[game]]
    for player in players:
        player.until(lambda state: state["phase"] == "playing")
    return host, players


def play_to_the_end(game, host, players):
    """The host and all its guests must agree on how it ended."""
    end = {"vandatta": play_vandatta, "games": play_games}[game](players)
    winners = ", ".join(NAMES[game][seat] for seat in end["winners"])
    assert host.read_until(r"won by (.+)\.")[1] == winners
    shared = ("phase", "winners", "players", "result")
    for player in players:
        state = player.look()
        assert [state[field] for field in shared] == [end[field] for field in shared]
        assert "disconnected" not in [event["name"] for event in player.events]


@pytest.mark.parametrize("game", NAMES)
def test_the_releases_clients_play_a_match_at_todays_host(world, release, game):
    play_to_the_end(game, *start(game, hosts=world, guests=release))


def resume(world, host, players):
    """Crash the host, and see that today's code gives everyone back all that they could see."""
    before = [player.look() for player in players]
    host.kill()
    resumed = world.keep(Headless(world.machine(), "--resume"))
    for player in players:
        player.event("disconnected")
        player.event("reconnected")
    for player, earlier in zip(players, before, strict=True):
        state = player.look()
        assert state.pop("rules").items() >= earlier.pop("rules").items()  # rules may be added
        assert state == earlier
    return resumed


def test_todays_host_resumes_the_releases_match_of_vandatta(world, release):
    host, players = start("vandatta", hosts=release, guests=release)
    players[0].do(vandatta_command(players[0].state))
    play_to_the_end("vandatta", resume(world, host, players), players)


def test_todays_host_resumes_the_releases_match_of_games(world, release):
    host, players = start("games", hosts=release, guests=release)
    bo = players[1]
    bo.do("motgames Ada")
    bo.do(f"grab {bo.state['table'][0]}")
    host = resume(world, host, players)
    scores_and_cards = [(one["score"], one["cards"]) for one in bo.state["players"]]
    assert scores_and_cards == [(0, 4), (-1, 5), (0, 4), (-1, 4)]
    bo.do(f"discard {bo.state['hand'][0]}")
    play_to_the_end("games", host, players)


def test_todays_host_resumes_the_later_releases_match(world, later):
    host, players = start("vandatta", hosts=later, guests=later)
    players[0].do(vandatta_command(players[0].state))
    players[1].do("say hej")
    host.kill()
    resumed = world.keep(Headless(world.machine(), "--resume"))
    for player in players:
        player.event("reconnected")
        player.events.clear()
    play_to_the_end("vandatta", resumed, players)


def test_todays_host_resumes_a_room_of_format_2_and_its_matches_replay_whole(world, with_rooms):
    host = with_rooms.headless("--game", "vandatta", "--pace", 0, "--rule", "target=1")
    players = [with_rooms.join(host.address, name) for name in NAMES["games"]]
    for command in ("split 2", "start"):
        players[0].do(command)
    tables = players[:2], players[2:]
    for table in tables:
        mover = table[table[0].look()["turn"]]
        mover.do(vandatta_command(mover.look()))
    before = [player.look()["hand"] for player in players]
    host.kill()
    assert [one["result"] for one in listed(world)].count("unfinished") == 2

    resumed = world.keep(Headless(world.machine(), "--resume"))
    for player in players:
        player.event("reconnected")
    assert [player.look()["hand"] for player in players] == before
    for table in tables:
        assert play_vandatta(table)["winners"]
    resumed.popen.send_signal(signal.SIGINT)
    resumed.finish()
    matches = listed(world)
    assert [one["result"] for one in matches] == ["finished"] * 2
    for match in matches:
        first = world.machine().run("replay", "--json", match["file"]).stdout.splitlines()[0]
        assert json.loads(first)["events"][0]["name"] == "dealt"


def test_matches_that_the_release_finished_are_taken_in_once(world, release, capsys):
    _host, players = start("vandatta", hosts=release, guests=release)
    [winner] = play_vandatta(players)["winners"]
    for command in ("lobby", "rule target=1000", "start"):
        players[0].do(command)
    while (state := players[0].look())["phase"] == "playing":
        players[state["turn"]].do(vandatta_command(players[state["turn"]].look()))
    players[0].do("end")
    with on_laptop(world.folder / "home"):
        lines = standings(capsys)
        assert [line["played"] for line in lines] == [2, 2]
        assert sum(line["won"] for line in lines) == 1
        assert next(line for line in lines if line["name"] == NAMES["vandatta"][winner])["won"]
        assert standings(capsys) == lines
        assert main(["matches", "--json"]) == 0
        listed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
        assert [len(one["winners"]) for one in listed if one["result"] == "finished"] == [0, 1]
        for journal in matches_folder().iterdir():
            journal.rename(journal.with_stem(f"copy of {journal.stem}"))
        assert standings(capsys) == lines
        shutil.rmtree(matches_folder())
        assert standings(capsys) == lines
