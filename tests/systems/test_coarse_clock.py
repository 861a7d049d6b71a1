"""On Windows before Python 3.13, `time.monotonic` ticks only every 15.6 ms."""

import json
import time

from kortnet.frontends.web.messages import Choose, PageJoin
from kortnet.frontends.web.seat import PageSeat
from kortnet.games.kames.moves import Grab
from support.tabletop import Tabletop


def test_a_tap_is_timed_from_its_own_cue_although_more_came_in_the_same_tick(monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: 1000.0)
    top, (ada, bo, *_) = Tabletop.playing("games", 4, pace=1)
    sent, told = [], []
    real, ada.send = ada.send, lambda *given: (told.append(given), real(*given))
    top.table.broadcast.start_over()
    top.room.refresh()
    seat = PageSeat(PageJoin("Ada", bytes(32), bytes(32)), lambda m: sent.append(json.loads(m)))

    def catch_up():
        """Returns the time by which the page knows its latest message."""
        while told:
            seat.feed(*told.pop(0))
        return sent[-1]["now"]

    before = catch_up()
    top.wait_until(lambda: ada.board.grip)
    cue = catch_up()
    bo.do(f"grab {top.state.table[1]}")
    after = catch_up()
    shown = [(after, 0.195), (cue, 0.2), (before, 0.205)]
    tap = Choose(1, "", after, Grab(ada.board.table[0]), shown=shown)
    making_the_message = seat.reflex(tap).us / 1e6 - 0.2
    assert 0 <= making_the_message <= cue - before
