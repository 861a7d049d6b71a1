"""Earlier releases, which come from the git history."""

import subprocess
from pathlib import Path

from support.needs import need

ROOT = Path(__file__).parents[2]
RELEASE = "86e1620617178073dfd677668f0c91d65a3cdddc"  # 1.0.0
LATER_RELEASE = "3c2c9a0561645d79e9bbfb8de26410e6cbdb48e1"
ROOMS_RELEASE = "8671bf70d85914905f330d9614cdc84a1bcc7dae"  # the last to write formats 1 and 2


def why_no_release():
    try:
        asked = ["git", "cat-file", "-e", f"{RELEASE}^{{commit}}"]
        done = subprocess.run(asked, cwd=ROOT, capture_output=True, text=True)
    except FileNotFoundError:
        return "the release comes from the history, and git is not installed"
    if done.returncode:
        return f"the history lacks the release, as a shallow clone does: {done.stderr.strip()}"
    return None


def archived(tree, folder):
    need(why_no_release())
    source = folder / "source.zip"
    subprocess.run(["git", "archive", "--output", source, tree], cwd=ROOT, check=True)
    return source
