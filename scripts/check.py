"""Run every check, setting up first: python scripts/check.py [arguments for pytest]"""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from environment import BUNDLE, ROOT, TOOLS, prepare


def tool(name: str, *flags: str) -> list[str]:
    return [str(TOOLS / name), *flags]


def mypy_for(platform: str) -> list[str]:
    """The package alone, since many scripts need Linux. A shared cache would be redone each run."""
    return tool("mypy", f"--platform={platform}", f"--cache-dir=.mypy_cache/{platform}", "kortnet")


LINTERS = {
    "ruff": tool("ruff", "check"),
    "ruff format": tool("ruff", "format", "--check"),
    "mypy": tool("mypy"),
    "mypy for Windows": mypy_for("win32"),
    "mypy for macOS": mypy_for("darwin"),
    "lint-imports": tool("lint-imports"),
}
# Much of the suite waits for real processes, so it gains from more workers than cores.
PYTEST = tool("pytest", "--numprocesses=4", *sys.argv[1:])


def lint(command: list[str]) -> subprocess.CompletedProcess[bytes]:
    """In the time that the tests leave idle. Its output is kept until theirs has ended."""
    politely = ["nice"] if shutil.which("nice") else []
    return subprocess.run(
        [*politely, *command], cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )


def failed_checks() -> list[str]:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # The page is built before the tests open it. Meanwhile they are compiled, once for all workers.
    with subprocess.Popen(tool("pytest", "--collect-only"), cwd=ROOT, stdout=subprocess.DEVNULL):
        statuses = {"the page": subprocess.call([*BUNDLE, "--check"], cwd=ROOT)}
    with ThreadPoolExecutor(len(LINTERS)) as background:
        linted = background.map(lint, LINTERS.values())
        statuses["pytest"] = subprocess.call(PYTEST, cwd=ROOT)
        for name, done in zip(LINTERS, linted, strict=True):
            print(f"{name}: {'failed' if done.returncode else 'passed'}", flush=True)
            if done.returncode:
                sys.stdout.buffer.write(done.stdout)
            statuses[name] = done.returncode
    return [name for name, status in statuses.items() if status]


if __name__ == "__main__":
    prepare(for_development=True)
    failed = failed_checks()
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
