"""Short, seeded runs of the long scripts."""

import subprocess
import sys

import pytest

import fuzz
import soak


@pytest.mark.usefixtures("lan")
@pytest.mark.parametrize("game", ["vandatta", "games"])
def test_faults_lose_nothing(game):
    assert soak.soak(game, faults=15, seed=3) == []


def test_the_soak_would_notice_a_lost_or_doubled_move():
    took, laid = ("took", "7h"), ("laid", "2c")
    made = [(took, True), (laid, False)]
    journals = [[took], [took, laid], [laid], [took, took]]
    assert [soak.accounts_for(made, journal) for journal in journals] == [True, True, False, False]


def test_no_reader_chokes():
    done = subprocess.run([sys.executable, fuzz.__file__, "200"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
