"""Hands pytest's workers whole files, the slowest first, so that none is left to finish alone.

A file's tests share what is dear to set up, such as an installed release. The quick files come last
and fill the gaps.
"""

from collections import Counter

import pytest

SECONDS_BY_FIXTURE = {"world": 2, "lan": 12, "browser": 8}  # roughly what each adds to a test
SECONDS_FOR_A_PROPERTY = 3


def pytest_addoption(parser):
    parser.addoption("--evenings", type=int, default=8, help="how many random evenings to play")
    parser.addoption("--redraw", action="store_true", help="make the terminal's pictures anew")


def pytest_collection_modifyitems(items):
    seconds = Counter()
    for item in items:
        seconds[item.path] += sum(SECONDS_BY_FIXTURE.get(name, 0) for name in item.fixturenames)
        seconds[item.path] += SECONDS_FOR_A_PROPERTY * ("hypothesis" in item.keywords)
    items.sort(key=lambda item: -seconds[item.path])


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    from xdist.scheduler import LoadFileScheduling  # the tests also run without xdist

    config.option.loadscopereorder = False  # it would put the files with the most tests first
    return LoadFileScheduling(config, log)
