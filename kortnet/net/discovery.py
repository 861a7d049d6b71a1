"""Finding tables: a guest broadcasts a probe on every interface, and each table answers it."""

import ipaddress
import socket
import struct
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any, NamedTuple

import trio
from trio.socket import SocketType

from kortnet.net.address import DEFAULT_PORT, Address, is_loopback
from kortnet.net.allowance import Allowance, Allowances
from kortnet.net.interfaces import Interface, interfaces
from kortnet.wire.beacon import PACKET_SIZE, PROBE, Beacon, is_probe, read_reply, reply

SEARCH_SECONDS = 0.4
PROBES = 3  # Wi-Fi does not resend a lost broadcast
MAX_TABLES = 32
PACKETS_PER_SECOND = 1000
REPLIES_PER_SECOND = 100  # to one address
_ALL_NODES = "ff02::1"


class Found(NamedTuple):
    address: Address
    beacon: Beacon


async def search() -> list[Found]:
    """The tables that answer within a moment, each once."""
    tables: dict[bytes, Found] = {}
    with trio.move_on_after(SEARCH_SECONDS):
        async with trio.open_nursery() as nursery:
            for interface in interfaces():
                nursery.start_soon(_search_on, interface, tables)
            await trio.sleep_forever()
    return sorted(tables.values(), key=lambda found: found.address)


async def _search_on(interface: Interface, tables: dict[bytes, Found]) -> None:
    own = interface.address
    if own.version == 6 and not own.is_link_local:
        return
    family = socket.AF_INET if own.version == 4 else socket.AF_INET6
    with suppress(OSError), trio.socket.socket(family, socket.SOCK_DGRAM) as sock:
        targets: list[tuple[str, int] | tuple[str, int, int, int]]
        if own.version == 4:
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
            await sock.bind((str(own.ip), 0))  # picks the interface, even with no default route
            hosts = (str(own.network.broadcast_address), "255.255.255.255")
            targets = [(host, DEFAULT_PORT) for host in hosts]
        else:
            targets = [(_ALL_NODES, DEFAULT_PORT, 0, interface.index_number)]
        for _ in range(PROBES):
            for target in targets:
                with suppress(OSError):
                    await sock.sendto(PROBE, target)
            with trio.move_on_after(SEARCH_SECONDS / PROBES):
                await _collect(sock, tables)


async def _collect(sock: SocketType, tables: dict[bytes, Found]) -> None:
    while True:
        with suppress(OSError):  # Windows reports an earlier probe's failure here
            packet, sender = await sock.recvfrom(PACKET_SIZE + 1)
            if not (beacon := read_reply(packet)):
                continue
            found = Found(Address(host_of(sender), beacon.port), beacon)
            if beacon.table in tables:
                tables[beacon.table] = min(tables[beacon.table], found, key=_awkwardness)
            elif len(tables) < MAX_TABLES:
                tables[beacon.table] = found


def host_of(sender: tuple[Any, ...]) -> str:
    """A link-local IPv6 address is of no use without its interface."""
    host, _port, *scope = sender
    return f"{host}%{scope[1]}" if scope and scope[1] and "%" not in host else str(host)


def broadcast_hosts() -> list[str]:
    """What reaches every machine nearby, on whichever networks this one is on now."""
    hosts = (
        str(one.address.network.broadcast_address)
        if one.address.version == 4
        else f"{_ALL_NODES}%{one.index_number}"
        for one in interfaces()
        if not one.address.ip.is_loopback
    )
    return [*dict.fromkeys(hosts)]


def _awkwardness(found: Found) -> tuple[bool, bool]:
    return is_loopback(found.address.host), ":" in found.address.host


async def announce(listener: socket.socket, describe: Callable[[], Beacon]) -> None:
    """Answer probes on behalf of one listening socket. Without discovery, a table still works."""
    host, _, *scope = listener.getsockname()
    if is_loopback(host):
        return
    with suppress(OSError), ExitStack() as sockets:
        ear = mouth = sockets.enter_context(trio.socket.socket(listener.family, socket.SOCK_DGRAM))
        await _listen_for_probes(ear)
        if not ipaddress.ip_address(host).is_unspecified:
            # Guests connect to where the reply came from.
            mouth = sockets.enter_context(trio.socket.socket(listener.family, socket.SOCK_DGRAM))
            await mouth.bind((host, 0, *scope))
        reading = Allowance(PACKETS_PER_SECOND, PACKETS_PER_SECOND / 10)
        replies = Allowances(REPLIES_PER_SECOND, REPLIES_PER_SECOND)
        while True:
            await trio.sleep(reading.spend(trio.current_time()))
            with suppress(OSError):
                packet, sender = await ear.recvfrom(PACKET_SIZE)
                if is_probe(packet) and replies.of(sender[0]).permits(trio.current_time()):
                    await mouth.sendto(reply(describe()), sender)


async def _listen_for_probes(sock: SocketType) -> None:
    """All tables on a machine share the port, and each gets its own copy of a broadcast."""
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    if sys.platform == "darwin":
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
    if sock.family == socket.AF_INET6:
        sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
        group = socket.inet_pton(socket.AF_INET6, _ALL_NODES)
        for index in {interface.index_number for interface in interfaces()}:
            with suppress(OSError):
                membership = group + struct.pack("I", index)
                sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_JOIN_GROUP, membership)
    await sock.bind(("", DEFAULT_PORT))
