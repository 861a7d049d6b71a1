"""Getting from an address to a place at the table. Each way to fail has its own refusal."""

import errno
import secrets
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import trio

from kortnet.client.leagues import OwnLeagues
from kortnet.client.terms import recall
from kortnet.engine.events import Event
from kortnet.engine.refusals import Refused
from kortnet.net.address import Address
from kortnet.net.link import Link, client_context
from kortnet.net.password import Exchange, table_secret
from kortnet.net.pipe import LinkLost
from kortnet.store.keys import Keyring
from kortnet.wire.framing import ProtocolError, frame
from kortnet.wire.limits import SILENCE_SECONDS
from kortnet.wire.messages import (
    Hello,
    Join,
    Pake,
    Proof,
    Snapshot,
    Welcome,
    check_versions,
    our_hello,
)

KNOCK_SECONDS = 3.8  # with the program's start, a failure is reported within five seconds
PASSWORD_SECONDS = 12


@dataclass
class Ticket:
    """Who asks to be let in. It lasts through all reconnects of one run."""

    name: str  # the seat key is made from it, so it stays when the player is renamed
    keys: Keyring
    watch: bool = False
    password: str | None = None
    owner_token: bytes | None = None
    table_lives: Callable[[], bool] = lambda: True  # only the host's own player can know better
    news_of_old_table: Callable[[], list[Event]] = list  # for one whose table has moved away
    own_addresses: Callable[[], list[Address]] = list  # of a table on this machine
    session: bytes = field(default_factory=lambda: secrets.token_bytes(16))
    renamed_to: str | None = None
    leagues: OwnLeagues = field(default_factory=OwnLeagues)
    league: str = ""  # to share, if the table has that league or none

    @property
    def present_name(self) -> str:
        return self.renamed_to or self.name


class Greeting(NamedTuple):
    """A table has answered, and has been told nothing about us yet."""

    address: Address
    link: Link
    table: bytes  # its certificate's fingerprint
    hello: Hello


class Admission(NamedTuple):
    greeting: Greeting
    welcome: Welcome
    snapshot: Snapshot


async def knock(address: Address) -> Greeting:
    deadline = trio.current_time() + KNOCK_SECONDS
    link = Link(await _connect(address, deadline), client_context())
    with _failing_as("not_kortnet", link, address), trio.fail_at(deadline):
        await link.secure()
        link.send(frame(our_hello()))
        hello = await link.expect(Hello)
        check_versions(host=hello, client=our_hello())
    return Greeting(address, link, link.peer_fingerprint(), hello)


async def enter(
    greeting: Greeting, ticket: Ticket, *, again: bool = False, with_password: bool = True
) -> Admission:
    address, link, table, hello = greeting
    with _failing_as("join_broke_off", link, address):
        if ticket.password and with_password:
            with trio.fail_after(PASSWORD_SECONDS):
                await _prove_password(greeting, ticket.password)
        key, account = ticket.keys.seat_key(table, ticket.name), ticket.keys.account(table)
        request = Join(ticket.present_name, key, ticket.session, account, ticket.owner_token)
        request.watch, request.again = ticket.watch, again
        request.later = recall(table).later_than(hello.term)
        link.send(frame(request))
        with trio.fail_after(SILENCE_SECONDS):
            return Admission(greeting, await link.expect(Welcome), await link.expect(Snapshot))


async def _prove_password(greeting: Greeting, password: str) -> None:
    link = greeting.link
    if not greeting.hello.password:
        # Going on would let an impostor skip its proof by claiming to need none.
        raise Refused("no_password_here")
    exchange = await trio.to_thread.run_sync(
        lambda: Exchange("client", table_secret(password, greeting.table))
    )
    link.send(frame(Pake(exchange.opening)))
    await trio.to_thread.run_sync(exchange.finish, (await link.expect(Pake)).data)
    link.send(frame(Proof(exchange.proof())))
    if not exchange.accepts((await link.expect(Proof)).data):
        raise Refused("impostor")


async def _connect(address: Address, deadline: float) -> socket.socket:
    failure = "unknown_host"
    try:
        with trio.fail_at(deadline):
            places = await trio.socket.getaddrinfo(*address, type=socket.SOCK_STREAM)
            failure = "no_answer"
            # One address needs no second look-up; several are tried side by side.
            host = address.host if len(places) > 1 or ":" in address.host else places[0][4][0]
            stream = await trio.open_tcp_stream(str(host), address.port)
            return socket.socket(fileno=stream.socket.detach())
    except (trio.TooSlowError, UnicodeError):
        pass
    except OSError as error:
        causes = getattr(error.__cause__, "exceptions", [error.__cause__])
        numbers = {getattr(cause, "errno", None) for cause in causes}
        if errno.ECONNREFUSED in numbers:
            failure = "nothing_listens"
        elif sys.platform == "darwin" and errno.EHOSTUNREACH in numbers:
            failure = "no_route_from_mac"  # also what a terminal without the permission is told
    raise Refused(failure, address=str(address), host=address.host, port=address.port)


@contextmanager
def _failing_as(code: str, link: Link, address: Address) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        link.close(abandon=True)
        if isinstance(error, LinkLost | ProtocolError | trio.TooSlowError):
            raise Refused(code, address=str(address)) from error
        raise
