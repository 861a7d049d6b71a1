"""Accepting connections, telling laptops from browsers, and a laptop's handshake."""

import hmac
import socket
import ssl
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

import trio

from kortnet.engine.refusals import Refusal, Refused
from kortnet.net.allowance import Allowance, Allowances
from kortnet.net.link import Link
from kortnet.net.password import Exchange
from kortnet.net.pipe import LinkLost, Pipe
from kortnet.room.room import Room
from kortnet.server.arrival_order import ArrivalOrder
from kortnet.server.callers import MAX_WAITING, Caller, Callers
from kortnet.server.connection import Connection
from kortnet.server.result_sync import SyncJob, SyncServer
from kortnet.store.access import Access
from kortnet.wire.framing import ProtocolError, frame
from kortnet.wire.messages import Goodbye, Hello, Join, Pake, Proof, Sync, check_versions, our_hello

if TYPE_CHECKING:
    from kortnet.server.browsers.gateway import Gateway

HANDSHAKE_BYTES = 32 * 1024
ACCEPTS_PER_SECOND = 200
FREE_GUESSES = 5
GUESSES_PER_SECOND = 1  # from one address, after the free ones
LONGEST_WAIT = 8  # for a guess to be answered
_TLS_HANDSHAKE = b"\x16"


class Acceptor:
    def __init__(
        self,
        context: ssl.SSLContext,
        arrivals: ArrivalOrder,
        room: Room,
        access: Access,
        sync: SyncServer,
        owner_token: bytes | None,
        on_failure: Callable[[Exception], None],
    ) -> None:
        self._context, self._arrivals, self._room, self._access = context, arrivals, room, access
        self.read_password()
        self._owner_token, self._on_failure = owner_token, on_failure
        self._sync, self._callers = sync, Callers()
        self._accepts = Allowance(ACCEPTS_PER_SECOND, MAX_WAITING)
        self._gateway: Gateway | None = None
        self._one_opens_gateway = trio.Lock()

    def read_password(self) -> None:
        self._password = PasswordCheck(self._access.secret) if self._access.secret else None

    async def serve(self, listener: socket.socket, connections: trio.Nursery) -> None:
        while True:
            await trio.lowlevel.wait_readable(listener)
            with suppress(OSError):  # reset already, or we are out of descriptors for now
                sock, (address, *_) = listener.accept()
                self._callers.add(caller := Caller(sock, address))
                connections.start_soon(self._attend, caller)
            await trio.sleep(self._accepts.spend(trio.current_time()))

    async def _attend(self, caller: Caller) -> None:
        with ExitStack() as cleanup:
            cleanup.enter_context(caller.socket)
            admitted: Connection | SyncJob | None = None
            with self._callers.waiting_for(caller), suppress(LinkLost, ProtocolError):
                if await _first_byte(caller) == _TLS_HANDSHAKE:
                    pipe: Pipe = (link := Link(caller.socket, self._context))
                    cleanup.callback(link.close)
                    admitted = await self._receive_laptop(link, caller.address)
                else:
                    cleanup.callback((pipe := Pipe(caller.socket)).close)
                    admitted = await self._receive_browser(pipe, caller)
            if isinstance(admitted, Connection):
                async with pipe.flushing():
                    await admitted.serve()
            elif admitted:
                await admitted()

    async def _receive_browser(self, pipe: Pipe, caller: Caller) -> Connection | None:
        try:
            async with self._one_opens_gateway:
                if not self._gateway:
                    self._gateway = await trio.to_thread.run_sync(self._open_gateway)
            return await self._gateway.receive(pipe, caller)
        except (LinkLost, ProtocolError):
            return None
        except Exception as error:  # whatever a request does, it must not end the table
            self._on_failure(error)
            return None

    def _open_gateway(self) -> "Gateway":
        """Only now, so that a table without phones loads no presenter and no HTTP."""
        from kortnet.server.browsers.gateway import Gateway

        return Gateway(self._arrivals, self._room, self._access, self._on_failure)

    async def _receive_laptop(self, link: Link, address: str) -> Connection | SyncJob | None:
        try:
            join, knows_password = await self._handshake(link, address)
            if isinstance(join, Sync):
                return self._sync.admit(link, join)
            token = self._owner_token
            owner = token is not None and hmac.compare_digest(token, join.owner or b"")
            connection = Connection(link, link.send, address, self._arrivals, self._room)
            connection.enter(join, owner=owner, knows_password=knows_password)
        except Refused as refused:
            link.send(frame(Goodbye(Refusal.of(refused))))
            return None
        return connection

    async def _handshake(self, link: Link, address: str) -> tuple[Join | Sync, bool]:
        link.read_limit = HANDSHAKE_BYTES
        await link.secure()
        theirs, ours, host = await link.expect(Hello), our_hello(), self._room.replication.host
        password = self._password
        ours.password = bool(password)
        ours.term, ours.run, ours.tentative = host.term, host.run, host.tentative
        link.send(frame(ours))
        check_versions(host=ours, client=theirs)
        proved, message = None, await link.next_message()
        if password and isinstance(message, Pake):
            await password.check(link, address, message)
            proved, message = password, await link.next_message()
        if not isinstance(message, Join | Sync):
            raise ProtocolError("a join was expected")
        link.read_limit = None
        return message, self._password in (None, proved)  # it may have changed meanwhile


async def _first_byte(caller: Caller) -> bytes:
    """It stays in the socket, for whoever reads the rest."""
    caller.socket.setblocking(False)
    await trio.lowlevel.wait_readable(caller.socket)
    caller.has_spoken = True
    with suppress(OSError):
        if first := caller.socket.recv(1, socket.MSG_PEEK):
            return first
    raise LinkLost


class PasswordCheck:
    """Wrong guesses slow their address down. They lock nobody out, and right ones cost nothing."""

    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self._guesses = Allowances(GUESSES_PER_SECOND, FREE_GUESSES)
        self._queues: WeakValueDictionary[str, trio.Lock] = WeakValueDictionary()
        self._one_at_a_time = trio.CapacityLimiter(1)

    async def check(self, link: Link, address: str, opening: Pake) -> None:
        exchange = await self._answer(address, opening)
        link.send(frame(Pake(exchange.opening)))
        if not exchange.accepts((await link.expect(Proof)).data):
            raise Refused("wrong_password")
        self._guesses.of(address).refund()
        link.send(frame(Proof(exchange.proof())))

    async def _answer(self, address: str, opening: Pake) -> Exchange:
        with trio.move_on_after(LONGEST_WAIT) as waiting:
            async with self._queues.setdefault(address, trio.Lock()):  # first come, first served
                # Asking again and again lets a refund shorten the wait.
                while not self._guesses.of(address).permits(trio.current_time()):  # noqa: ASYNC110
                    await trio.sleep(0.05)
        if waiting.cancelled_caught:
            raise Refused("too_many_guesses")

        def compute() -> Exchange:
            exchange = Exchange("host", self._secret)
            exchange.finish(opening.data)
            return exchange

        return await trio.to_thread.run_sync(compute, limiter=self._one_at_a_time)
