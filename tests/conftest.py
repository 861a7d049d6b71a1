import os
import signal
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, Phase, settings

from bundle import why_not_built
from kortnet import heap
from kortnet.games import GAMES
from lan import Lan, why_no_lan
from support.disk import Disk
from support.needs import need
from support.world import World
from third_game import highest

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=HealthCheck,
    phases=[Phase.explicit, Phase.generate],
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would every process that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)

heap.begin_start()


def pytest_collection_finish():
    heap.end_start()


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "KORTNET_PASSWORD"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", (made := Disk()).fsync)
    return made


@pytest.fixture
def world(tmp_path):
    with ExitStack() as cleanup:
        yield World(tmp_path, cleanup)


@pytest.fixture(scope="module")
def idle_host(tmp_path_factory):
    """One empty table for those of a file's tests that take no seat at it."""
    with ExitStack() as cleanup:
        yield World(tmp_path_factory.mktemp("idle"), cleanup).headless()


@pytest.fixture
def lan():
    need(why_no_lan())
    with Lan() as made:
        yield made


@pytest.fixture(scope="session")
def built_page():
    need(why_not_built())


@pytest.fixture
def third_game(monkeypatch):
    """Registers the tests' own game in this process, for one test."""
    for name in ("actions", "events", "statistics"):
        monkeypatch.setattr(GAMES, name, getattr(GAMES, name))
    GAMES.add(highest.SPEC)
    yield
    del GAMES[highest.SPEC.name]
