"""Encrypting one browser's connection, where TLS cannot be had."""

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from kortnet.wire.framing import ProtocolError

_PURPOSE = b"kortnet page 1"


class OneWay:
    """Frames are counted, so none can be dropped, repeated or reordered unnoticed."""

    def __init__(self, key: bytes) -> None:
        self._cipher, self._count = ChaCha20Poly1305(key), -1

    def seal(self, plain: bytes) -> bytes:
        return self._cipher.encrypt(self._next_nonce(), plain, None)

    def unseal(self, sealed: bytes) -> bytes:
        try:
            return self._cipher.decrypt(self._next_nonce(), sealed, None)
        except InvalidTag:
            raise ProtocolError("a frame is not sealed with this connection's key") from None

    def _next_nonce(self) -> bytes:
        self._count += 1
        return self._count.to_bytes(12)


class Seals:
    """The host's half. Raises ValueError for a page's key that is none."""

    def __init__(self, pages_key: bytes, link_key: bytes) -> None:
        own = X25519PrivateKey.generate()
        self.public_key = own.public_key().public_bytes_raw()
        self.both_keys = pages_key + self.public_key
        shared = own.exchange(X25519PublicKey.from_public_bytes(pages_key))
        keys = HKDF(SHA256(), 64, link_key, _PURPOSE + self.both_keys).derive(shared)
        self.up, self.down = OneWay(keys[:32]), OneWay(keys[32:])
