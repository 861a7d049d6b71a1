"""Who the standbys are, and what each of them holds.

A roster names the standbys and gives each a share of a fresh key. It takes effect once enough of
them have acknowledged it, and differs from the one before by one standby. So a majority of the old
roster and one of the new always have a voter in common, and a host that is cut off can change
nothing.
"""

import hmac
from collections.abc import Callable, Sequence
from random import Random

from kortnet.failover.log import Sealer
from kortnet.failover.shares import KEY_SIZE, digest_of, split, threshold_for
from kortnet.net.address import Address
from kortnet.wire.messages import Roster, RosterEntry

FEWEST_STANDBYS = 2  # one could read everything alone
_REVOCATION = Roster(0, [], b"")


class _Draft:
    def __init__(self, epoch: int, standbys: list[str], chance: Random) -> None:
        self.epoch, self.standbys, self.key = epoch, standbys, chance.randbytes(KEY_SIZE)
        self.threshold = threshold_for(len(standbys))
        self.shares = split(self.key, self.threshold, len(standbys), chance)
        self.acknowledged: set[str] = set()


class Membership:
    """Standbys are known by any ids. `send` reaches one who is connected, in order."""

    def __init__(self, send: Callable[[str, Roster], None], chance: Random) -> None:
        self.sealer: Sealer | None = None
        self._send, self._chance, self._secret = send, chance, chance.randbytes(32)
        self._epoch = chance.randrange(1, 2**40)  # so that no earlier host's roster has the same
        self._in_force = _Draft(self._epoch, [], chance)
        self._draft: _Draft | None = None
        self._addresses: dict[str, Address] = {}
        self._connected: set[str] = set()
        self._resigned: set[str] = set()

    @property
    def standbys(self) -> list[str]:
        return self._in_force.standbys

    @property
    def threshold(self) -> int:
        return self._in_force.threshold

    def shareholders(self) -> list[str]:
        return [one for one in self.standbys if one not in self._resigned]

    def has_majority(self) -> bool:
        return len(self._connected & {*self.standbys}) + 1 >= self.threshold

    def connected(self, standby: str, address: Address) -> None:
        """A volunteer is here, perhaps at a new address, with an empty memory or a stale log."""
        self._addresses[standby] = address
        self._connected.add(standby)
        self._resigned.discard(standby)
        if standby not in self.standbys:
            self._send(standby, _REVOCATION)
        elif self.sealer:
            self.sealer.start_over()
        for roster in (self._in_force, self._draft):
            if roster and standby in self._readers_of(roster):
                self._tell(roster)

    def disconnected(self, standby: str, *, on_purpose: bool) -> None:
        self._connected.discard(standby)
        if on_purpose and standby in self.standbys:
            self._resigned.add(standby)  # its program has ended, and its share with it

    def acknowledged(self, standby: str, epoch: int) -> None:
        if self._draft and self._draft.epoch == epoch:
            self._draft.acknowledged.add(standby)

    def review(self, wanted: Sequence[str]) -> None:
        """Take a step towards having these standbys, all of whom have been connected."""
        if self._draft and self._is_agreed(self._draft):
            self._in_force, self._draft = self._draft, None
            self.sealer = Sealer(self._epoch, self._in_force.key) if self.standbys else None
        standbys = _one_step(self.standbys, wanted)
        if standbys == self.standbys:
            self._draft = None
        elif not self._draft or self._draft.standbys != standbys:
            self._epoch += 1
            self._draft = _Draft(self._epoch, standbys, self._chance)
            self._tell(self._draft)
            if self._is_agreed(self._draft):
                self.review(wanted)
        kept = {*wanted, *self.standbys, *self._connected}
        self._addresses = {one: place for one, place in self._addresses.items() if one in kept}

    def _is_agreed(self, draft: _Draft) -> bool:
        of_old = (draft.acknowledged | self._resigned) & {*self.standbys}
        of_new = draft.acknowledged & {*draft.standbys}
        old_agree = len(of_old) + 1 >= self.threshold
        return old_agree and (not draft.standbys or len(of_new) >= draft.threshold)

    def _readers_of(self, roster: _Draft) -> list[str]:
        """An empty roster goes to those whom it dismisses."""
        return roster.standbys or self.standbys

    def _tell(self, roster: _Draft) -> None:
        listed = [
            (one, self._alias(one), *self._addresses[one], digest_of(share))
            for one, share in zip(roster.standbys, roster.shares, strict=True)
        ]
        for reader in filter(self._connected.__contains__, self._readers_of(roster)):
            entries = [
                RosterEntry(alias, host, port, digest, self._key_between(reader, one))
                for one, alias, host, port, digest in listed
            ]
            share = roster.shares[roster.standbys.index(reader)] if entries else b""
            self._send(reader, Roster(roster.epoch, entries, share))

    def _alias(self, standby: str) -> int:
        return int.from_bytes(hmac.digest(self._secret, standby.encode(), "sha256")[:6])

    def _key_between(self, one: str, other: str) -> bytes:
        return hmac.digest(self._secret, repr(sorted([one, other])).encode(), "sha256")


def _one_step(standbys: list[str], wanted: Sequence[str]) -> list[str]:
    """Those who have gone go first, since a roster with absent standbys may not be agreed."""
    gone = [one for one in standbys if one not in wanted]
    new = [one for one in wanted if one not in standbys]
    if gone:
        stepped = [one for one in standbys if one != gone[0]]
    else:
        stepped = standbys + new[: 1 if standbys else FEWEST_STANDBYS]
    return stepped if len(stepped) >= FEWEST_STANDBYS else []
