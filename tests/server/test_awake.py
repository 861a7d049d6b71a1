"""A hosting machine is kept awake for guests, here by a stand-in for systemd-inhibit."""

import os
import socket
import subprocess
import sys

import pytest

from kortnet.server.awake import CHECK_SECONDS
from rig.processes import PATIENCE
from support.world import LOOPBACK, address_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd-inhibit is for Linux")

GNOME = "gnome-session-inhibit"
# Its connection to the test is the inhibition: it lasts until the wrapped command has ended.
STAND_IN = """#!{python}
import socket, subprocess, sys
with socket.create_connection(("127.0.0.1", {port})) as held:
    held.sendall(" ".join(sys.argv[1:]).encode() + b"\\n")
    subprocess.run(sys.argv[-1:])
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    def write(script, name="systemd-inhibit"):
        (tmp_path / name).write_text(script)
        (tmp_path / name).chmod(0o755)

    return write


@pytest.fixture
def logind(install):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        install(STAND_IN.format(python=sys.executable, port=listener.getsockname()[1]))
        yield listener


def inhibition(logind, seconds=PATIENCE):
    logind.settimeout(seconds)
    with logind.accept()[0] as held:
        held.settimeout(PATIENCE)
        return held.makefile()


def test_sleep_is_inhibited_only_while_a_guest_is_connected(world, logind):
    host = world.player("host", "--name", "Bo", "--bots", 1, *LOOPBACK)
    with pytest.raises(TimeoutError):
        inhibition(logind, seconds=1.5 * CHECK_SECONDS)

    guest = world.join(address_of(host), "Ada")
    with inhibition(logind) as held:
        assert "--what=idle:sleep" in held.readline()
        guest.kill()
        assert held.read() == ""


def test_the_inhibition_ends_with_a_table_that_is_killed(world, logind):
    host = world.headless()
    world.wire(host.port, "Ada")
    with inhibition(logind) as held:
        assert held.readline()
        host.kill()
        assert held.read() == ""


def test_gnome_is_asked_as_well_even_if_systemd_refuses(world, install, logind):
    install(STAND_IN.format(python=sys.executable, port=logind.getsockname()[1]), GNOME)
    install("#!/no/such/shell\n")
    guest = world.wire(world.headless().port, "Ada")
    with inhibition(logind) as held:
        assert "--inhibit suspend" in held.readline()
        guest.close()
        assert held.read() == ""


@pytest.mark.parametrize("script", ["#!/bin/sh\nexit 1\n", "#!/no/such/shell\n"])
def test_a_system_that_refuses_costs_the_table_nothing(world, install, script):
    install(script)
    host = world.headless()
    guest = world.join(host.address, "Ada")
    with pytest.raises(subprocess.TimeoutExpired):
        host.popen.wait(1.5 * CHECK_SECONDS)
    assert guest.look()["players"][0]["connected"]
