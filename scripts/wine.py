"""Run the Windows checks under Wine, setting up first: python scripts/wine.py

First the tests that can run on a Windows Python, and then tests/windows, where Windows and Linux
play each other. Needs root, and what wine_setup.py and lan.py need.
"""

import os
import subprocess
import sys

import environment
import wine_setup
from environment import ROOT, TOOLS

PORTABLE_TESTS = [
    "tests/engine",
    "tests/games/kames/test_rules.py",
    "tests/games/vandatta/test_rules.py",
    "tests/wire",
    "tests/table",
    "tests/failover/test_secrecy.py",
    "tests/store",
    "tests/league/test_stats.py",
    "tests/net/test_password.py",
    # This one needs a pseudo-terminal.
    "--deselect=tests/net/test_password.py::test_join_asks_for_it_at_a_terminal",
    # These take too long, since Wine is slow to start a process and to open a file.
    "--deselect=tests/net/test_password.py::test_players_and_spectators_alike",
    "--deselect=tests/net/test_password.py::test_an_impostor",
    "--deselect=tests/net/test_password.py::test_a_tables_seat_key",
    "--deselect=tests/store/test_journal.py::test_a_journal_cut_at_any_byte",
    "--deselect=tests/store/test_journal.py::test_saved_matches_of_format_1",
    "--deselect=tests/store/test_keeping.py::test_matches_against_bots",
]


def test_on_windows() -> int:
    pytest = ["-m", "pytest", "-p", "windows.own_folders", "-p", "no:cacheprovider"]
    with wine_setup.running():
        # Under Wine, Python starts only if all three streams are pipes or terminals.
        done = subprocess.run(
            ["wine", wine_setup.PYTHON, *pytest, *PORTABLE_TESTS],
            cwd=ROOT,
            env=os.environ | wine_setup.WINE,
            input=b"",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
    print(done.stdout.decode(errors="replace"), flush=True)
    return done.returncode


def test_against_linux() -> int:
    return subprocess.call([TOOLS / "pytest", "tests/windows"], cwd=ROOT)


if __name__ == "__main__":
    if reason := wine_setup.why_no_wine():
        sys.exit(reason)
    environment.prepare(for_development=True)
    environment.refresh_page()
    wine_setup.prepare()
    sys.exit(any([test_on_windows(), test_against_linux()]))
