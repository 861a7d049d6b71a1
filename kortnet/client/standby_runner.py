"""Gives a `Standby` its sockets, its disk, its clock and a place to open the table."""

import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

import trio
from trio.socket import SocketType

from kortnet.client import terms
from kortnet.client.joining import Greeting
from kortnet.client.mirror import Mirror
from kortnet.engine.refusals import Refused
from kortnet.failover.messages import MAX_DATAGRAM
from kortnet.failover.standby import (
    TICK_SECONDS,
    Close,
    Dial,
    Open,
    Post,
    Sighting,
    Standby,
    Store,
    Tell,
)
from kortnet.net import discovery
from kortnet.net.address import Address, is_loopback
from kortnet.net.allowance import Allowance
from kortnet.store.document import FORMAT
from kortnet.wire.messages import Message

MAX_BALLOTS_PER_SECOND = 500
_CLAIM = 2 if sys.platform == "linux" else 1  # it has the kernel's stamps


class TableOpener(Protocol):
    """Runs a table on this machine."""

    async def open(self, order: Open, at: Greeting, bind: str | None) -> Address:
        """`at` is the table that this laptop was last at. Raises `Refused` or ValueError."""

    def abandon(self, keep_file: bool) -> None: ...


class StandbyRunner:
    def __init__(
        self,
        greeting: Greeting,
        opener: TableOpener | None,
        tell: Callable[[Message], None],
        dial: Callable[[Address], None],
    ) -> None:
        """Without an `opener`, this laptop only follows."""
        claim = _CLAIM if opener else 0
        self.standby = Standby(terms.recall(greeting.table), claim=claim, copy_format=FORMAT)
        self._greeting, self._opener, self._tell, self._dial = greeting, opener, tell, dial
        self._sockets: dict[socket.AddressFamily, SocketType] = {}
        self._bind: str | None = None
        self._work = trio.Event()
        self._is_storing = False

    async def run(self, task_status: trio.TaskStatus[None]) -> None:
        try:
            async with trio.open_nursery() as self._nursery:
                task_status.started()
                next_tick = 0.0
                while True:
                    if trio.current_time() >= next_tick:
                        next_tick = trio.current_time() + TICK_SECONDS
                        self.standby.tick(trio.current_time())
                    await self._carry_out()
                    self._work = trio.Event()
                    with trio.move_on_at(next_tick) if self.standby.is_busy else trio.CancelScope():
                        await self._work.wait()
        finally:
            self._close_sockets()

    def seated(self, greeting: Greeting, mirror: Mirror) -> None:
        port = 0
        if self._opener and not mirror.hosts:  # its own table, on loopback, may yet be withdrawn
            with suppress(OSError):
                port = self._ballot_port(greeting.link.socket.getsockname()[0])
        self._greeting = self._greeting if mirror.hosts else greeting
        self.standby.seated(self._sighting(mirror), port)
        self.act()

    def sees(self, mirror: Mirror) -> None:
        self.standby.sees(self._sighting(mirror))
        self.act()

    def act(self) -> None:
        """After anything that the standby was told. What needs no waiting is done at once."""
        effects = self.standby.effects
        while effects and isinstance(first := effects[0], Tell) and not self._is_storing:
            effects.popleft()
            self._tell(first.message)
        if effects or self.standby.is_busy:
            self._work.set()

    async def _carry_out(self) -> None:
        while self.standby.effects:
            match self.standby.effects.popleft():
                case Store(memory):
                    self._is_storing = True
                    await trio.to_thread.run_sync(terms.memorise, self._greeting.table, memory)
                    self._is_storing = False
                case Tell(message):
                    self._tell(message)
                case Post() as post:
                    await self._post(post)
                case Open() as order:
                    self._nursery.start_soon(self._open, order)
                case Close(keep_file) if self._opener:
                    await trio.to_thread.run_sync(self._opener.abandon, keep_file)
                case Dial(address):
                    self._dial(address)

    async def _open(self, order: Open) -> None:
        assert self._opener
        try:
            address = await self._opener.open(order, self._greeting, self._bind)
        except (Refused, ValueError):
            self.standby.failed(trio.current_time())
        else:
            self.standby.opened(address, trio.current_time())
        self.act()

    def _sighting(self, mirror: Mirror) -> Sighting:
        table = mirror.table
        return Sighting(
            table.term,
            table.host or "",
            is_own=mirror.hosts,
            moving=table.moving,
            in_doubt=table.doubt is not None,
            in_play=table.is_anything_in_play,
            has_standbys=bool(table.standbys),
            went_on=bool(table.doubt and table.doubt.went_on_at),
        )

    def _ballot_port(self, own_host: str) -> int:
        """The same on all addresses, which may all change. A table on loopback stays there."""
        bind = own_host if is_loopback(own_host) else None
        if bind != self._bind or not self._sockets:
            self._close_sockets()
            self._bind, port = bind, 0
            places = socket.getaddrinfo(bind, 0, type=socket.SOCK_DGRAM, flags=socket.AI_PASSIVE)
            for family, *_, place in places:
                with suppress(OSError):  # this machine may have no IPv6
                    self._sockets[family] = sock = _datagram_socket(family, str(place[0]), port)
                    port = sock.getsockname()[1]
                    self._nursery.start_soon(self._read_ballots, sock)
        return next((int(sock.getsockname()[1]) for sock in self._sockets.values()), 0)

    async def _read_ballots(self, sock: SocketType) -> None:
        reading = Allowance(MAX_BALLOTS_PER_SECOND, MAX_BALLOTS_PER_SECOND)
        with suppress(trio.ClosedResourceError):
            while sock.fileno() >= 0:
                await trio.sleep(reading.spend(trio.current_time()))
                with suppress(OSError):  # Windows reports an earlier datagram's failure here
                    datagram, sender = await sock.recvfrom(MAX_DATAGRAM + 1)
                    self.standby.hear(datagram, discovery.host_of(sender), trio.current_time())
                    self.act()

    async def _post(self, post: Post) -> None:
        hosts = [post.host] if post.host else [] if self._bind else discovery.broadcast_hosts()
        for host in hosts:
            with suppress(OSError, UnicodeError, KeyError, trio.ClosedResourceError):
                numeric = trio.socket.AI_NUMERICHOST
                family, *_, place = (await trio.socket.getaddrinfo(host, post.port, flags=numeric))[
                    0
                ]
                await self._sockets[family].sendto(post.datagram, place)

    def _close_sockets(self) -> None:
        while self._sockets:
            self._sockets.popitem()[1].close()


def _datagram_socket(family: socket.AddressFamily, host: str, port: int) -> SocketType:
    sock = socket.socket(family, socket.SOCK_DGRAM)
    try:
        if family == socket.AF_INET6:
            sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
        else:
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        sock.bind((host, port))
    except OSError:
        sock.close()
        raise
    return trio.socket.from_stdlib_socket(sock)
