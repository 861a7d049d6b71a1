"""How a table is reached, and the keys that let people in."""

import hashlib
import secrets
from typing import Annotated

from msgspec import Meta, Struct


class Access(Struct):
    """How the table is reached, which a resumed table must repeat for its guests to find it."""

    identity: str
    secret: bytes | None
    bind: str | None
    port: Annotated[int, Meta(ge=0, lt=65536)]
    solo: bool


def new_link_key() -> str:
    return secrets.token_urlsafe(16)


def key_digest(key: bytes) -> str:
    """How a member's keys are kept, so that a saved match gives away no seat."""
    return hashlib.sha256(key).hexdigest()
