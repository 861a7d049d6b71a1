"""Build zips of kortnet that run where they are unpacked, with no Python and no network.

python3 scripts/portable.py FOLDER                 one for each system
python3 scripts/portable.py FOLDER --for windows   only that one

It needs the internet and micromamba, and GNU strip for the Linux zip. Notices and Windows'
runtime come from python.org, crates.io and GitHub. With KORTNET_MIRROR=URL, https://HOST/PATH is
fetched from URL/HOST/PATH instead. A zip that lacks any of them says so in INCOMPLETE.txt.
"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

import environment
from portable_zip.systems import SYSTEMS

WHERE_TO_GET = {
    "micromamba": "It fetches each system's Python; mamba.readthedocs.io says how to install it.",
    "strip": "It makes the Linux zip small enough, and comes with binutils.",
}


def why_no_zips(systems: list[str]) -> str | None:
    for program in ["micromamba"] + ["strip"] * ("linux" in systems):
        if not shutil.which(program):
            return f"{program} is not on the PATH. {WHERE_TO_GET[program]}"
    return None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--for", dest="systems", action="append", choices=SYSTEMS, help="may be repeated"
    )
    asked = parser.parse_args()
    systems = list(dict.fromkeys(asked.systems or SYSTEMS))
    if reason := why_no_zips(systems):
        sys.exit(reason)
    environment.prepare(for_development=True)
    if subprocess.call(environment.BUNDLE):
        sys.exit("No zip was written, since nobody could play without the page.")
    build = [str(environment.PYTHON), "-m", "portable_zip.build", str(asked.folder.resolve())]
    sys.exit(subprocess.call([*build, *systems], cwd=Path(__file__).parent))
