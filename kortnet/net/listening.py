"""Opening the table's TCP port."""

import errno
import socket
import sys
from contextlib import ExitStack

import ifaddr

from kortnet.engine.refusals import Refused
from kortnet.net import stamps
from kortnet.net.address import DEFAULT_PORT

SPARE_PORTS = range(DEFAULT_PORT, DEFAULT_PORT + 10)
ANY_PORT = 0
_WILDCARDS = {socket.AF_INET: "0.0.0.0", socket.AF_INET6: "::"}
_SEND_BUFFER = 64 * 1024  # fixed, so that a sleeping laptop cannot tie up megabytes


def listen(bind: str | None, port: int | None, preferred: int | None = None) -> list[socket.socket]:
    """Sockets on one port. Only a port that the user named is an error when it is busy."""
    spares = [preferred or DEFAULT_PORT, *SPARE_PORTS, ANY_PORT]
    for candidate in spares if port is None else [port]:
        try:
            return _listen_on(bind, candidate)
        except (socket.gaierror, UnicodeError):
            raise Refused("bad_bind", address=bind or "") from None
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                raise Refused("bad_bind", address=bind or "") from None
            failure = error
    if failure.errno == errno.EADDRINUSE:
        raise Refused("port_busy", port=candidate)
    raise Refused("cannot_listen", port=candidate, text=failure.strerror or "")


def _listen_on(bind: str | None, port: int) -> list[socket.socket]:
    found = socket.getaddrinfo(bind, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    places = sorted({(family, address) for family, *_, address in found})
    listeners: list[socket.socket] = []
    with ExitStack() as on_failure:
        for family, (host, _, *scope) in places:
            try:
                sock = on_failure.enter_context(socket.socket(family))
                _prepare(sock)
                _refuse_to_share(family, str(host), port)
                sock.bind((host, port, *scope))
            except OSError as error:
                if listeners and error.errno in (errno.EAFNOSUPPORT, errno.EADDRNOTAVAIL):
                    continue  # this machine has no IPv6
                raise
            sock.listen(256)
            port = sock.getsockname()[1]
            listeners.append(sock)
        on_failure.pop_all()
    return listeners


def _refuse_to_share(family: socket.AddressFamily, host: str, port: int) -> None:
    """Windows and macOS let one address and all addresses be bound to one port at the same time.

    The first would then take the second's guests. They do refuse the very same address twice, so
    each one that overlaps ours is bound for a moment. Nothing listens there, and nothing is sent.
    """
    if sys.platform == "linux" or port == ANY_PORT:
        return
    everywhere = _WILDCARDS[family]
    for other, *scope in _own_addresses(family) if host == everywhere else [(everywhere,)]:
        with socket.socket(family) as probe:
            _prepare(probe)
            try:
                probe.bind((other, port, *scope))
            except OSError as error:  # an idle adapter's address, say, is in nobody's way
                if error.errno == errno.EADDRINUSE:
                    raise


def _own_addresses(family: socket.AddressFamily) -> list[tuple[str | int, ...]]:
    found = [one.ip for adapter in ifaddr.get_adapters() for one in adapter.ips]
    if family == socket.AF_INET:
        return [("127.0.0.1",), *((ip,) for ip in found if isinstance(ip, str))]
    return [("::1",), *(ip for ip in found if isinstance(ip, tuple))]


def _prepare(sock: socket.socket) -> None:
    # A restarted host gets its port back at once, and a second host is kept off it. Windows does
    # so unasked: there SO_REUSEADDR would share the port, and SO_EXCLUSIVEADDRUSE would withhold
    # it for as long as an old connection lingers.
    if sys.platform != "win32":
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    if sock.family == socket.AF_INET6:
        sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
    sock.setblocking(False)
    stamps.enable(sock)
