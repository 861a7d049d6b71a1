from random import Random

import pytest

from kortnet.table.timeline import Timeline


class Clock:
    """A timeline with no room around it."""

    def __init__(self):
        self.now = 100.0
        self.timeline = Timeline(lambda: self.now, Random(0))

    def wait(self, seconds):
        end = self.now + seconds
        while self.timeline.next_time() <= end:
            self.now = max(self.now, self.timeline.next_time())
            self.timeline.run_until(self.now)
        self.now = end


@pytest.fixture
def clock():
    return Clock()
