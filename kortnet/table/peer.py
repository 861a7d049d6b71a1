"""All that the table knows about the far end of a connection."""

from typing import Protocol

from kortnet.engine.refusals import Refused


class Peer(Protocol):
    address: str
    round_trip: float | None  # seconds
    confirmed: float  # all that was sent before this time has arrived

    @property
    def slow_trip(self) -> float:
        """What a round trip may well take."""

    def send(self, frames: bytes) -> None:
        """Never waits and never fails."""

    def close(self, why: Refused | None = None) -> None:
        """Hang up and drop its unhandled commands. Without a reason, the client will come back."""
