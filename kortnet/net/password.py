"""Proving a shared password without sending it: SPAKE2, bound to the table's certificate.

A machine in the middle must show its own certificate, so the two ends derive different secrets
and their proofs do not match. All of this is slow enough to belong on a worker thread.
"""

import hashlib
import hmac
import unicodedata
from typing import Literal

from kortnet.wire.framing import ProtocolError

Side = Literal["client", "host"]
_STRETCHING_ROUNDS = 50_000


def table_secret(password: str, fingerprint: bytes) -> bytes:
    """The password as one table knows it. This, and never the password, is what gets saved."""
    typed = unicodedata.normalize("NFKC", password).strip().encode(errors="backslashreplace")
    return hashlib.pbkdf2_hmac("sha256", typed, fingerprint, _STRETCHING_ROUNDS)


class Exchange:
    """One side of one attempt."""

    def __init__(self, side: Side, secret: bytes) -> None:
        import spake2  # a slow import, which tables without a password are spared

        self._side = side
        self._spake = (spake2.SPAKE2_A if side == "client" else spake2.SPAKE2_B)(secret)
        self._key = b""
        self.opening: bytes = self._spake.start()

    def finish(self, peer_opening: bytes) -> None:
        """This succeeds with a wrong password too: only the proofs tell."""
        try:
            self._key = self._spake.finish(peer_opening)
        except Exception as error:  # spake2 has no one exception for a malformed message
            raise ProtocolError("a password message is malformed") from error

    def proof(self) -> bytes:
        return self._proof_by(self._side)

    def accepts(self, peer_proof: bytes) -> bool:
        peer: Side = "host" if self._side == "client" else "client"
        return hmac.compare_digest(peer_proof, self._proof_by(peer))

    def _proof_by(self, side: Side) -> bytes:
        assert self._key, "finish() comes first"
        return hmac.digest(self._key, side.encode(), "sha256")
