from random import Random

import pytest

from kortnet.table.timeline import Timeline
from support.tabletop import VirtualClock


class Clock(VirtualClock):
    """A timeline with no room around it."""

    def __init__(self):
        self.now = 100.0
        self.timeline = Timeline(lambda: self.now, Random(0))


@pytest.fixture
def clock():
    return Clock()
