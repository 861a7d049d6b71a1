"""A ballot, and the datagram that carries it from one standby to another.

What passes between a host and a standby goes over their connection, and is in `wire.messages`.
"""

import secrets
from collections.abc import Mapping
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from kortnet.failover.shares import Cipher
from kortnet.wire.framing import ProtocolError, unpack
from kortnet.wire.messages import Number, RosterEntry, Share

MAX_DATAGRAM = 512
_ID, _NONCE = 8, 12


class Ballot(Struct, omit_defaults=True):
    """How one standby stands. A candidate votes for itself, and has a `port` once it hosts."""

    epoch: Number
    last: Number
    claim: Annotated[int, Meta(ge=0, le=2)]
    ready: bool
    term: Number
    vote: Number | None = None
    share: Share = b""
    port: Annotated[int, Meta(ge=0, lt=65536)] = 0
    deaf: bool = False  # it hears too few of the others to be elected

    @property
    def extent(self) -> tuple[int, int]:
        return self.epoch, self.last


def wrap(ballot: Ballot, sender: int, to: RosterEntry) -> bytes:
    name, nonce = sender.to_bytes(_ID), secrets.token_bytes(_NONCE)
    return name + nonce + Cipher(to.key).seal(nonce, msgspec.msgpack.encode(ballot), name)


def unwrap(datagram: bytes, known: Mapping[int, RosterEntry]) -> tuple[int, Ballot] | None:
    """The sender and its ballot, if it is from one of these."""
    name, nonce, sealed = datagram[:_ID], datagram[_ID : _ID + _NONCE], datagram[_ID + _NONCE :]
    if not (sender := known.get(int.from_bytes(name))) or len(datagram) > MAX_DATAGRAM:
        return None
    try:
        fields = unpack(Cipher(sender.key).open(nonce, sealed, name))
        return sender.id, msgspec.convert(fields, Ballot, builtin_types=(bytes,))
    except (ProtocolError, ValueError):
        return None
