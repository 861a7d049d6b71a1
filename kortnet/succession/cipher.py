"""ChaCha20-Poly1305, for ballots and the sealed log."""


class Cipher:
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
