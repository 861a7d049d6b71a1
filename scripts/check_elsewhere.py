"""Run the tests that need no Linux, setting up first: python scripts/check_elsewhere.py

This is for Windows and macOS. The tests are those that scripts/wine.py runs on a Windows Python.
"""

import subprocess
import sys

from environment import BUNDLE, PYTHON, ROOT, prepare
from wine import PORTABLE_TESTS

if __name__ == "__main__":
    prepare(for_development=True)
    plugins = ["-p", "windows.own_folders"] if sys.platform == "win32" else []
    pytest = [str(PYTHON), "-m", "pytest", *plugins, *PORTABLE_TESTS]
    sys.exit(subprocess.call(BUNDLE) or subprocess.call(pytest, cwd=ROOT))
