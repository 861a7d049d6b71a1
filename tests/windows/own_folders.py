"""A plugin for pytest on Windows, where HOME does not decide where kortnet keeps its files."""

import os

import pytest

from rig.processes import Machine

APP_DATA = "WIN_PD_OVERRIDE_LOCAL_APPDATA"


@pytest.fixture(autouse=True)
def own_app_data(tmp_path, monkeypatch):
    """For this process, and for those that a test starts."""
    monkeypatch.setenv(APP_DATA, str(tmp_path / "home"))
    as_on_unix = Machine.environment

    def environment(machine, **extra):
        for_sockets = {"SYSTEMROOT": os.environ["SYSTEMROOT"]}
        return as_on_unix(machine, **extra) | for_sockets | {APP_DATA: str(machine.home)}

    monkeypatch.setattr(Machine, "environment", environment)
