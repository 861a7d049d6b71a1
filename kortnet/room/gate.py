"""Holds back what the room tells until the disk has it, so that a power cut undoes nothing told.

The room itself never waits: it goes on deciding, and each peer gets its frames in their order.
"""

from collections.abc import Callable
from dataclasses import dataclass

from kortnet.table.broadcast import Peer, Public


@dataclass(slots=True)
class Letter:
    peer: Peer
    frames: bytes | None  # None while its place is only reserved
    record: int  # the journal's record that it tells of
    public: Public | None = None


class Gate:
    def __init__(self, synced: Callable[[], int]) -> None:
        """`synced` gives the number of the latest record that need not be waited for."""
        self._synced = synced
        self._held: list[Letter] = []
        self._waiting: set[Peer] = set()

    @property
    def is_holding(self) -> bool:
        return bool(self._held)

    def send(
        self,
        record: int,
        peer: Peer,
        frames: bytes,
        sealed: bytes = b"",
        public: Public | None = None,
    ) -> None:
        """What is `sealed` for a standby shows nobody anything, and never waits."""
        if peer not in self._waiting and record <= self._synced():
            peer.send(sealed + frames if sealed else frames, public)
            return
        if sealed:
            peer.send(sealed)
        if frames:
            self._hold(Letter(peer, frames, record, public))

    def reserve(self, peer: Peer) -> Letter:
        """For an answer that is not known yet. Give it its frames, and `release`."""
        self._hold(letter := Letter(peer, None, 0))
        return letter

    def release(self) -> None:
        letters, synced = self._held, self._synced()
        self._held, self._waiting = [], set()
        for letter in letters:
            if letter.frames is None or letter.peer in self._waiting or letter.record > synced:
                self._hold(letter)
            else:
                letter.peer.send(letter.frames, letter.public)

    def forget(self, peer: Peer) -> None:
        self._held = [letter for letter in self._held if letter.peer is not peer]
        self._waiting.discard(peer)

    def _hold(self, letter: Letter) -> None:
        self._held.append(letter)
        self._waiting.add(letter.peer)
