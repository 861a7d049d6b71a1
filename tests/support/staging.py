"""Saves a chosen position as a match, so that `--resume` shows it on a real screen."""

import socket

from kortnet.net.certificate import fingerprint, new_identity
from kortnet.store.access import Access
from kortnet.store.archive import matches_folder
from kortnet.store.keys import Keyring
from rig.saving import save_position
from rig.wire_client import WireClient
from support.tabletop import NAMES


def spare_port():
    """A connection that lingers on it keeps the system from giving it to another test."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        with socket.create_connection(listener.getsockname()):
            listener.accept()[0].close()
        return listener.getsockname()[1]


def stage(game, names, pace=0):
    """Seat 0 is this test's own account's, and the rest are for `WireClient`s. Returns the port."""
    port, identity = spare_port(), new_identity()
    keys = [Keyring.load().seat_key(fingerprint(identity), names[0])]
    keys += map(WireClient.key_of, names[1:])
    access = Access(identity, None, "127.0.0.1", port, solo=False)
    save_position(matches_folder(), access, game, [*zip(names, keys, strict=True)], pace)
    return port


def staged(world, game, *flags, names=NAMES, **environment):
    """Ada's screen at that position, and a bare client for each other seat."""
    names = names[: len(game.seats)]
    port = stage(game, names)
    screen = world.screen("host", "--resume", *flags, **environment)
    screen.wait_for("Tab")  # the line that says what is resumed comes before the port is open
    others = [world.wire(port, name) for name in names[1:]]
    screen.while_waiting += [other.show_life for other in others]
    return screen, others
