"""Run every check, setting up first: python scripts/check.py [arguments for pytest]"""

import subprocess
import sys

from environment import ROOT, TOOLS, prepare

CHECKS = [
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy"],
    ["lint-imports"],
    # Much of the suite waits for real processes, so it gains from more workers than cores.
    ["pytest", "--numprocesses=3", *sys.argv[1:]],
]

if __name__ == "__main__":
    prepare(for_development=True)
    failed = [
        tool for tool, *flags in CHECKS if subprocess.call([str(TOOLS / tool), *flags], cwd=ROOT)
    ]
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
