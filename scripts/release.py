"""The steps of a release, which the workflows in .github run in this order.

python3 scripts/release.py check v1.2.3          refuse a tag that is not this version's
python3 scripts/release.py build dist            build the wheel and the four zips
python3 scripts/release.py publish v1.2.3 dist   attach them and their checksums to a GitHub release

Building needs what scripts/portable.py needs, and publishing needs GitHub's gh.
"""

import argparse
import hashlib
import re
import runpy
import subprocess
import sys
import zipfile
from pathlib import Path

from environment import PYTHON, ROOT
from portable_zip import INCOMPLETE
from portable_zip.systems import SYSTEMS

CHANGELOG = ROOT / "CHANGELOG.md"
CHECKSUMS = "SHA256SUMS"
PAGE = "kortnet/frontends/web/static/index.html"
VERSION: str = runpy.run_path(str(ROOT / "kortnet" / "__init__.py"))["__version__"]


class Refused(Exception):
    """Its message says why there is no release."""


def notes_for(tag: str) -> str:
    """The changelog's section for the tag, which must be that of this version."""
    if tag != f"v{VERSION}":
        raise Refused(f"the tag is {tag}, but kortnet.__version__ calls for v{VERSION}")
    for section in re.split(r"^## ", CHANGELOG.read_text("utf-8"), flags=re.MULTILINE)[1:]:
        heading, _, notes = section.partition("\n")
        if VERSION in re.findall(r"\d[\w.]*", heading):
            return notes.strip()
    raise Refused(f'{CHANGELOG.name} has no heading "## {VERSION}"')


def build(folder: Path) -> None:
    """The zips come first, since their script sets up .venv and builds the page."""
    subprocess.check_call([sys.executable, ROOT / "scripts" / "portable.py", folder])
    wheel = ["wheel", "--quiet", "--disable-pip-version-check", "--no-deps"]
    subprocess.check_call([PYTHON, "-m", "pip", *wheel, f"--wheel-dir={folder}", ROOT])


def publish(tag: str, folder: Path) -> None:
    notes = notes_for(tag)
    files = [whole_wheel(folder), *(whole_zip(folder, system) for system in SYSTEMS)]
    files.append(write_checksums(folder, files))
    create = ["gh", "release", "create", tag, "--verify-tag", f"--title=kortnet {VERSION}"]
    subprocess.run([*create, "--notes-file=-", *files], input=notes.encode(), check=True)


def whole_wheel(folder: Path) -> Path:
    wheel = folder / f"kortnet-{VERSION}-py3-none-any.whl"
    if not zipfile.Path(wheel, PAGE).exists():
        raise Refused(f"{wheel.name} lacks the page for phones")
    return wheel


def whole_zip(folder: Path, system: str) -> Path:
    name = SYSTEMS[system].folder(VERSION)
    archive = folder / f"{name}.zip"
    if (lacking := zipfile.Path(archive, f"{name}/{INCOMPLETE}")).exists():
        raise Refused(f"{archive.name} says:\n\n{lacking.read_text(encoding='utf-8')}")
    return archive


def write_checksums(folder: Path, files: list[Path]) -> Path:
    """In the form that `sha256sum --check` reads."""
    lines = [f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in files]
    (folder / CHECKSUMS).write_bytes("".join(lines).encode())
    return folder / CHECKSUMS


def main(words: list[str]) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    steps = parser.add_subparsers(dest="step", required=True)
    steps.add_parser("check").add_argument("tag")
    steps.add_parser("build").add_argument("folder", type=Path)
    publishing = steps.add_parser("publish")
    publishing.add_argument("tag")
    publishing.add_argument("folder", type=Path)
    asked = parser.parse_args(words)
    try:
        match asked.step:
            case "check":
                print(notes_for(asked.tag))
            case "build":
                build(asked.folder)
            case "publish":
                publish(asked.tag, asked.folder)
    except subprocess.CalledProcessError:
        sys.exit("No release: the reason is above.")
    except (Refused, OSError, zipfile.BadZipFile) as reason:
        sys.exit(f"No release: {reason}")


if __name__ == "__main__":
    main(sys.argv[1:])
