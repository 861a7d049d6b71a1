"""Firefox 78, the oldest that can play. To install it: python scripts/rig/firefox.py

That needs micromamba. To run, it needs Debian's libgtk-3-0, libdbus-glib-1-2, libxt6 and
libx11-xcb1.
"""

import os
import pwd
import subprocess
from pathlib import Path

# Not under $HOME, since every machine of a test has its own.
FOLDER = Path(pwd.getpwuid(os.getuid()).pw_dir, ".cache", "kortnet", "firefox-78")
FIREFOX = FOLDER / "bin" / "FirefoxApp" / "firefox"
GECKODRIVER = FOLDER / "bin" / "geckodriver"
PACKAGES = ["firefox=78.15.0esr", "geckodriver=0.27"]
# Its sandbox predates the system calls of today's C library, and kills every tab. So it is only
# ever run in a network namespace, with no way out.
ENVIRONMENT = {"MOZ_HEADLESS": "1", "MOZ_DISABLE_CONTENT_SANDBOX": "1"}


def why_no_firefox() -> str | None:
    if FIREFOX.exists() and GECKODRIVER.exists():
        return None
    return "Firefox 78 is not installed: run python scripts/rig/firefox.py"


if __name__ == "__main__" and why_no_firefox():
    create = ["micromamba", "create", "--yes", "--quiet", "--channel", "conda-forge"]
    subprocess.run([*create, "--prefix", FOLDER, *PACKAGES], check=True)
