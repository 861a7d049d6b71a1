"""The notices of the Rust crates and the OpenSSL that are compiled into cryptography.

Its wheel has none of them, but names each part and its checksum in a CycloneDX bill of materials.
"""

import json
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

from portable_zip import LICENCES, CannotPack
from portable_zip.notices import NOTICE
from portable_zip.supplements import Supplement

_CRATES = "https://static.crates.io/crates"


def supplements(site: Path) -> list[Supplement]:
    parts = [
        part
        for bill in sorted(site.glob("cryptography-*.dist-info/sboms/*.json"))
        for part in json.loads(bill.read_bytes())["components"]
    ]
    if not parts:
        raise CannotPack("cryptography came without a list of its Rust crates")
    return [_notices(part) for part in parts if _needs_a_notice(part)]


def _needs_a_notice(part: dict[str, Any]) -> bool:
    only_builds_it = part.get("scope") == "excluded"
    is_its_own = _source(part).startswith("file:")
    return not (only_builds_it or is_its_own)


def _notices(part: dict[str, Any]) -> Supplement:
    name, version = part["name"], part["version"]
    checksums = {one["alg"]: one["content"] for one in part.get("hashes", [])}
    return Supplement(
        f"The notices of {name} {version}, which is compiled into cryptography",
        _source(part),
        {f"[^/]+/{NOTICE}": f"{LICENCES}/cryptography-parts/{name}-{version}"},
        checksums.get("SHA-256"),
    )


def _source(part: dict[str, Any]) -> str:
    name, version, package_url = part["name"], part["version"], part["purl"]
    if given := parse_qs(urlsplit(package_url).query).get("download_url"):
        return str(given[0])
    if package_url.startswith("pkg:cargo/"):
        return f"{_CRATES}/{name}/{name}-{version}.crate"
    raise CannotPack(f"cryptography does not say where its part {name} comes from")
