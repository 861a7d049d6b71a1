"""Windows and macOS let one address and the wildcard be bound to one port. Acted out here."""

import errno
import socket
from unittest.mock import Mock

import ifaddr
import pytest

from kortnet.engine.refusals import Refused
from kortnet.net import listening
from kortnet.net.address import DEFAULT_PORT

WIFI, IDLE = "192.168.1.5", "169.254.7.7"


@pytest.fixture(autouse=True, params=["win32", "darwin"])
def bound(request, pretend, monkeypatch):
    """The places that are taken, on a system that refuses only the very same one twice."""
    places = set()

    class Socket:
        setsockopt = setblocking = listen = Mock()

        def __init__(self, family):
            self.family, self.place = family, None

        def bind(self, place):
            if place[0] == IDLE:
                raise OSError(errno.EADDRNOTAVAIL, "Not available")
            if place[:2] in places:
                raise OSError(errno.EADDRINUSE, "In use")
            self.place = place[:2]
            places.add(self.place)

        def getsockname(self):
            return self.place

        def __enter__(self):
            return self

        def __exit__(self, *_):
            places.discard(self.place)

    ips = [ifaddr.IP(ip, 24, "Wi-Fi") for ip in (IDLE, WIFI, ("fd00::5", 0, 0))]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("Wi-Fi", "Wi-Fi", ips)])
    monkeypatch.setattr(socket, "socket", Socket)
    pretend(request.param, listening)
    return places


@pytest.mark.parametrize("address", ["127.0.0.1", WIFI, "fd00::5"])
@pytest.mark.parametrize("order", [1, -1])
def test_one_address_and_all_addresses_do_not_share_a_port(bound, address, order):
    first, second = [address, None][::order]
    listening.listen(first, DEFAULT_PORT)
    before = set(bound)
    with pytest.raises(Refused) as failure:
        listening.listen(second, DEFAULT_PORT)
    assert (failure.value.code, bound) == ("port_busy", before)
    assert listening.listen(second, None)[0].getsockname()[1] == DEFAULT_PORT + 1


def test_two_single_addresses_may(bound):
    listening.listen("127.0.0.1", DEFAULT_PORT)
    listening.listen(WIFI, DEFAULT_PORT)
    assert bound == {("127.0.0.1", DEFAULT_PORT), (WIFI, DEFAULT_PORT)}
