"""Random evenings, compared with a naive account after every step. `--evenings` says how many."""

import pytest

from support.evening import Evening

STEPS = 1000


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        metafunc.parametrize("seed", range(metafunc.config.option.evenings))


@pytest.mark.timeout(600)
def test_the_room_agrees_with_the_naive_account(seed, disk):
    Evening(seed, disk).play(STEPS)
