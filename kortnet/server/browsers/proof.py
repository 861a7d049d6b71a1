"""How a table shows a page that it is the same table as before, at any address."""

import hmac
import secrets

from kortnet.net.address import Address


class Prover:
    """Each page has a secret of its own, which whoever holds the table can work out from its id."""

    def __init__(self, identity: str) -> None:
        self._identity = identity

    def issue(self) -> dict[str, str]:
        page = secrets.token_hex(16)
        return {"id": page, "secret": self._secret_of(page)}

    def answer(self, page: str, challenge: str, reached_at: Address) -> str:
        """The address must be the socket's own: whoever relays a request can choose its `Host`."""
        return _signed(self._secret_of(page), f"{challenge} {reached_at.url}")

    def vouch_for(self, page: str, keys: bytes) -> str:
        """A connection's two public `keys`, which whoever relays it must replace to read it."""
        return _signed(self._secret_of(page), f"connection {keys.hex()}")

    def _secret_of(self, page: str) -> str:
        return _signed(self._identity, f"kortnet proof 1 {page}")


def _signed(key: str, text: str) -> str:
    return hmac.digest(key.encode(), text.encode(), "sha256").hex()
