"""A key's cipher, and Shamir's sharing of it: fewer than `threshold` shares tell nothing."""

import hashlib
from collections.abc import Mapping
from random import Random

KEY_SIZE = 32
_PRIME = 2**256 + 297
_SHARE_SIZE = 33


class Cipher:
    """ChaCha20-Poly1305."""

    def __init__(self, key: bytes) -> None:
        # Here, since a guest needs it only in an election, and all would wait for it at the start.
        from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

        self._cipher = ChaCha20Poly1305(key)

    def seal(self, nonce: bytes, plain: bytes, label: bytes = b"") -> bytes:
        return self._cipher.encrypt(nonce, plain, label)

    def open(self, nonce: bytes, sealed: bytes, label: bytes = b"") -> bytes:
        """Raises ValueError unless it was sealed with this key, nonce and label."""
        from cryptography.exceptions import InvalidTag

        try:
            return self._cipher.decrypt(nonce, sealed, label)
        except InvalidTag:
            raise ValueError("the key does not open it") from None


def split(key: bytes, threshold: int, count: int, chance: Random) -> list[bytes]:
    polynomial = [int.from_bytes(key), *(chance.randrange(_PRIME) for _ in range(threshold - 1))]
    values = (
        sum(term * x**power for power, term in enumerate(polynomial)) for x in range(1, count + 1)
    )
    return [(value % _PRIME).to_bytes(_SHARE_SIZE) for value in values]


def combine(shares: Mapping[int, bytes]) -> bytes:
    """Given by their places in the list that `split` made."""
    total = 0
    for place, share in shares.items():
        weight = 1
        for other in shares.keys() - {place}:
            weight = weight * (other + 1) * pow(other - place, -1, _PRIME) % _PRIME
        total += weight * int.from_bytes(share)
    return (total % _PRIME).to_bytes(_SHARE_SIZE)[-KEY_SIZE:]


def threshold_for(standbys: int) -> int:
    """More than half of the laptops, of which the silent host is one."""
    return (standbys + 1) // 2 + 1


def digest_of(share: bytes) -> bytes:
    return hashlib.sha256(share).digest()
