"""Reads archives on the web, for the files that no package registry has."""

import hashlib
import http.client
import io
import lzma
import re
import tarfile
import urllib.error
import urllib.request
import zipfile
import zlib
from urllib.parse import urlsplit

PATIENCE = 30  # seconds for which a server may be silent
_DAMAGE = (tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError)


class Unavailable(Exception):
    """Its message says why, in a few words."""


class Downloads:
    """Fetches each address once. A mirror serves https://HOST/PATH as MIRROR/HOST/PATH."""

    def __init__(self, mirror: str | None = None) -> None:
        self._mirror = mirror
        self._fetched: dict[str, bytes] = {}
        # Dozens of files come from one host, and each would wait for it in turn.
        self._unreachable: dict[str, str] = {}

    def files_in(self, url: str, pattern: str, sha256: str | None = None) -> dict[str, bytes]:
        """The files of a zip or tar archive whose paths match the regular expression."""
        if url not in self._fetched:
            self._fetched[url] = self._fetch(url)
        archive = self._fetched[url]
        if sha256 and hashlib.sha256(archive).hexdigest() != sha256:
            raise Unavailable("its checksum is wrong")
        read = _read_zip if url.endswith(".zip") else _read_tar
        try:
            return read(io.BytesIO(archive), re.compile(pattern))
        except _DAMAGE:
            raise Unavailable("it is not a whole archive") from None

    def _fetch(self, url: str) -> bytes:
        _, host, path, *_ = urlsplit(url)
        if host in self._unreachable:
            raise Unavailable(self._unreachable[host])
        address = f"{self._mirror.rstrip('/')}/{host}{path}" if self._mirror else url
        try:
            with urllib.request.urlopen(address, timeout=PATIENCE) as answer:
                return bytes(answer.read())
        except urllib.error.HTTPError as error:
            raise Unavailable(f"the server answered {error.code}") from None
        except (OSError, http.client.HTTPException) as error:
            self._unreachable[host] = f"{host} is out of reach ({getattr(error, 'reason', error)})"
            raise Unavailable(self._unreachable[host]) from None


def _read_zip(file: io.BytesIO, wanted: re.Pattern[str]) -> dict[str, bytes]:
    with zipfile.ZipFile(file) as archive:
        return {path: archive.read(path) for path in archive.namelist() if wanted.fullmatch(path)}


def _read_tar(file: io.BytesIO, wanted: re.Pattern[str]) -> dict[str, bytes]:
    with tarfile.open(fileobj=file) as archive:
        return {
            member.name: content.read()
            for member in archive
            if wanted.fullmatch(member.name) and (content := archive.extractfile(member))
        }
