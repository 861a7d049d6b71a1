"""A table's address, as people type and paste it."""

import ipaddress
import re
import unicodedata
from typing import NamedTuple

from kortnet.engine.refusals import Refused

DEFAULT_PORT = 28052

_AROUND = " \t\r\n\"'`<>()“”‘’,;!"
_LEAD_IN = re.compile(r"^(.*\bkortnet\s+join\s+)?([a-z][a-z0-9+]*://)?", re.IGNORECASE)
_FORMS = (
    re.compile(r"\[(?P<host>[^\]]+)\](:(?P<port>\d+))?"),
    re.compile(r"(?P<host>[^:\s]+)((\s*:\s*|\s+)(?P<port>\d+))?"),
    re.compile(r"(?P<host>\S*:\S*:\S*)(\s+(?P<port>\d+))?"),  # IPv6 without brackets
)
_HOST_NAME = re.compile(r"(?=.{1,253}$)\w[\w-]{0,62}(\.\w[\w-]{0,62})*")


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        """What to type after `kortnet join`."""
        if self.port == DEFAULT_PORT:
            return self.host
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def url(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"http://{host}:{self.port}/"


def parse_address(typed: str) -> Address:
    text = unicodedata.normalize("NFKC", typed)[:1000].strip(_AROUND)
    text = _LEAD_IN.sub("", text).partition("/#")[0].rstrip("/." + _AROUND).strip(_AROUND)
    for form in _FORMS:
        if found := form.fullmatch(text):
            host, port = _host(found["host"]), int(found["port"] or DEFAULT_PORT)
            if host and 0 < port < 65536:
                return Address(host, port)
    raise Refused("bad_address", text=typed)


def _host(text: str) -> str | None:
    if re.fullmatch(r"[\d.,]+", text):
        # A Nordic number pad types commas, and resolvers would read 010 as octal.
        text = ".".join(part.lstrip("0") or part[:1] for part in re.split("[.,]", text))
    elif ":" not in text:
        return text if _HOST_NAME.fullmatch(text) else None
    try:
        return str(ipaddress.ip_address(text))
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
