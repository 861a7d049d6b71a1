from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from kortnet.text.language import use_language
from lan import Lan, why_no_lan
from support.world import World

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--require-lan", action="store_true", help="fail where LAN tests would skip")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "KORTNET_PASSWORD"):
        monkeypatch.delenv(name, raising=False)
    yield
    use_language("en")


@pytest.fixture
def world(tmp_path):
    with ExitStack() as cleanup:
        yield World(tmp_path, cleanup)


@pytest.fixture
def lan(request):
    if reason := why_no_lan():
        (pytest.fail if request.config.getoption("--require-lan") else pytest.skip)(reason)
    with Lan() as made:
        yield made
