"""Tells the presses that a person meant from a held key, a press too many and pasted text.

A terminal never says that a key went up. A held key comes once, again after 250 to 660 ms, and
then every 20 to 100 ms, so its first repeat looks like a second press until the next one comes.
"""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Protocol

from kortnet.frontends.terminal.keys import Manner

LONGEST_DELAY = 0.75  # seconds before a held key begins to repeat
SHORTEST_DELAY = 0.2
REPEAT_GAP = 0.11
RELEASE_GAP = 0.25  # a key that is known to be held may stutter this long
SLIP_SECONDS = 0.5  # the same press again this soon was meant for the screen that it closed
PASTE_GAP = 0.03
_ENDS_A_LINE = ("enter", "escape", "interrupt")
_BACKS_OUT = ("escape", "tab", "interrupt")


class Target(Protocol):
    @property
    def place(self) -> Hashable:
        """Which screen, menu or page the keys go to."""

    @property
    def is_typing(self) -> bool: ...

    def manner(self, key: str) -> Manner: ...


@dataclass
class _Run:
    """One key, coming again and again."""

    key: Hashable = None
    manner: Manner = "once"
    place: Hashable = None
    last_at: float = -math.inf
    held: bool = False


class Debouncer:
    """Calls `act` for each key that was meant. One in doubt waits until `settle` is `due`."""

    def __init__(self, target: Target, act: Callable[[str], None]) -> None:
        self._target, self._act = target, act
        self._run = _Run()
        self._doubted = ""
        self._pasted_at = -math.inf
        self.due = math.inf

    def press(self, key: str, now: float, *, in_text: bool = False) -> None:
        """`in_text` is whether more letters came with it than anyone can type at once."""
        if now >= self.due:
            self.settle()
        if self._is_pasted(key, now, in_text=in_text):
            return
        if key != self._run.key:
            self.settle()
        run, manner = self._run, self._target.manner(key)
        gap, run.last_at = now - run.last_at, now
        if key != run.key or gap > (RELEASE_GAP if run.held else LONGEST_DELAY):
            self._take(key, now)
        elif run.held or self._doubted:
            run.held = True
            self._forget_doubt()
        elif run.manner == manner == "repeats" or (
            gap < SHORTEST_DELAY and (manner == "repeats" or key == "interrupt")
        ):
            self._take(key, now)
        elif gap < REPEAT_GAP:
            run.held = True
        elif "call" in (run.manner, manner) or (
            manner != "repeats" and key not in _BACKS_OUT and self._is_slip(gap)
        ):
            return
        elif manner == "race":  # it cannot wait, and the rules refuse a second grab
            self._act(key)
        else:
            self._doubted, self.due = key, now + REPEAT_GAP

    def means_click(self, spot: Hashable, now: float) -> bool:
        """The second half of a double click must not hit what the first half uncovered."""
        self.settle()
        if spot == self._run.key and self._is_slip(now - self._run.last_at):
            return False
        self._run = _Run(spot, "once", self._target.place, now)
        return True

    def settle(self) -> None:
        if key := self._doubted:
            self._forget_doubt()
            self._run.place = self._target.place
            self._act(key)

    def _take(self, key: str, now: float) -> None:
        self._run = _Run(key, self._target.manner(key), self._target.place, now)
        if self._target.is_typing and key in _ENDS_A_LINE:
            self._doubted, self.due = key, now + PASTE_GAP
        else:
            self._act(key)

    def _is_pasted(self, key: str, now: float, *, in_text: bool) -> bool:
        """Not every terminal marks a paste. Only its speed gives it away."""
        if not self._target.is_typing:
            begins = in_text and self._target.manner(key) != "writes"
            if pasted := begins or now - self._pasted_at < PASTE_GAP:
                self._pasted_at = now
            return pasted and key != "interrupt"
        if self._doubted in _ENDS_A_LINE:  # the text goes on, so that was only a line break
            self._forget_doubt()
            self._run = _Run()
            if key not in _ENDS_A_LINE:
                self._act(" ")
        return False

    def _is_slip(self, gap: float) -> bool:
        return gap < SLIP_SECONDS and self._run.place != self._target.place

    def _forget_doubt(self) -> None:
        self._doubted, self.due = "", math.inf
