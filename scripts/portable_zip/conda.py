"""Python for any system, from conda-forge."""

import json
import os
import subprocess
from pathlib import Path
from typing import NamedTuple

from portable_zip.systems import VERSION

OLDEST_SYSTEMS = {"CONDA_OVERRIDE_OSX": "11.0", "CONDA_OVERRIDE_GLIBC": "2.28"}


class Package(NamedTuple):
    name: str
    version: str
    licence: str
    # In micromamba's cache. In a prefix its paths are rewritten, which breaks a Mac's signatures.
    folder: Path


def install_python(prefix: Path, platform: str | None = None) -> dict[str, Package]:
    """Without a platform, it is for this machine."""
    command = ["micromamba", "create", "--yes", "--quiet", f"--prefix={prefix}"]
    command += [f"--platform={platform}"] if platform else []
    subprocess.check_call(
        [*command, "--override-channels", "-c", "conda-forge", f"python={VERSION}"],
        env=os.environ | (OLDEST_SYSTEMS if platform else {}),
    )
    records = [json.loads(path.read_bytes()) for path in sorted(prefix.glob("conda-meta/*.json"))]
    return {
        one["name"]: Package(
            one["name"], one["version"], one["license"], Path(one["link"]["source"])
        )
        for one in records
    }
