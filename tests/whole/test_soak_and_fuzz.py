"""Short, seeded runs of the long scripts."""

import subprocess
import sys

import pytest

import fuzz
import soak


@pytest.mark.usefixtures("lan")
@pytest.mark.parametrize(("game", "seed"), [("vandatta", 21), ("games", 15)])
def test_faults_lose_nothing(game, seed):
    """Each seed has loss, a partition, a killed client and a killed host; 21 has a new address."""
    assert soak.soak(game, faults=7, seed=seed) == []


def test_the_soak_would_notice_a_lost_or_doubled_move():
    took, laid = ("took", "7h"), ("laid", "2c")
    made = [(took, True), (laid, False)]
    journals = [[took], [took, laid], [laid], [took, took]]
    assert [soak.accounts_for(made, journal) for journal in journals] == [True, True, False, False]


def test_no_reader_chokes():
    done = subprocess.run([sys.executable, fuzz.__file__, "100"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
