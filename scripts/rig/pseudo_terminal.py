"""kortnet in a real pseudo-terminal, with an emulator that shows what a person would see."""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Callable, Sequence

import pyte

from rig.processes import PATIENCE, Launch

ENTER, ESCAPE, TAB, CTRL_C = "\r", "\x1b", "\t", "\x03"
DOWN, RIGHT, LEFT = "\x1b[B", "\x1b[C", "\x1b[D"
_LOOK_SECONDS = 0.6
# prompt_toolkit ends each frame by resetting the style, and perhaps by ringing the bell.
_FRAME_END = re.compile(rb"\x1b\[0m(\x1b\[\?25[hl]|\x07)*$")


class PseudoTerminal:
    def __init__(
        self,
        command: Sequence[str],
        environment: dict[str, str],
        columns: int = 80,
        rows: int = 24,
        launch: Launch = subprocess.Popen,
    ) -> None:
        self.descriptor, self._far_end = os.openpty()
        self.screen = pyte.Screen(columns, rows)
        self.output = b""
        self.while_waiting: list[Callable[[], None]] = []
        self._stream = pyte.ByteStream(self.screen)
        self._set_size(columns, rows)
        self._modes_at_start = termios.tcgetattr(self._far_end)
        self.popen = launch(
            command,
            env=environment,
            stdin=self._far_end,
            stdout=self._far_end,
            stderr=self._far_end,
            start_new_session=True,
        )

    @property
    def lines(self) -> list[str]:
        cells, columns = self.screen.buffer, range(self.screen.columns)
        return ["".join(cells[y][x].data for x in columns) for y in range(self.screen.lines)]

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def press(self, keys: str) -> None:
        os.write(self.descriptor, keys.encode())

    def pause(self, seconds: float) -> None:
        """Do nothing for a while, as a person does between two presses."""
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            for chore in self.while_waiting:
                chore()
            self.pump(min(left, 0.05))

    def press_anew(self, keys: str) -> None:
        """Press after a look at the screen, so that it is taken for no slip and no held key."""
        self.pause(_LOOK_SECONDS)
        self.press(keys)

    def click(self, text: str) -> None:
        """Click where this text stands, lowest first."""
        self.wait_for(text)
        y, line = [(y, line) for y, line in enumerate(self.lines) if text in line][-1]
        self.click_at(line.index(text), y)

    def click_at(self, x: int, y: int) -> None:
        self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def unread_input(self) -> int:
        waiting = fcntl.ioctl(self._far_end, termios.FIONREAD, bytes(4))
        return int.from_bytes(waiting, sys.byteorder)

    def resize(self, columns: int, rows: int) -> None:
        self.screen.resize(rows, columns)
        self._set_size(columns, rows)
        self.popen.send_signal(signal.SIGWINCH)

    def pump(self, seconds: float) -> bool:
        """Take in what the program writes within that time, if anything."""
        if not select.select([self.descriptor], [], [], max(0, seconds))[0]:
            return False
        data = os.read(self.descriptor, 65536)
        self.output += data
        self._stream.feed(data)
        return True

    def wait_until(self, holds: Callable[[], object]) -> None:
        give_up = time.monotonic() + PATIENCE
        while self.pump(0) or not (self._between_frames() and holds()):
            if time.monotonic() > give_up:
                raise TimeoutError(f"the screen stayed like this:\n{self.text}")
            for chore in self.while_waiting:
                chore()
            self.pump(0.05)

    def wait_for(self, *texts: str) -> str:
        """Wait until any of the texts shows, and return which."""
        self.wait_until(lambda: any(text in self.text for text in texts))
        return next(text for text in texts if text in self.text)

    def wait_for_output(self, text: str) -> None:
        """Of a program that prints lines, which the terminal may break anywhere."""
        self.wait_until(lambda: text.encode() in self.output)

    def wait_for_exit(self) -> int:
        self.wait_until(lambda: self.popen.poll() is not None)
        while self.pump(0):
            pass
        return self.popen.returncode

    def is_restored(self) -> bool:
        """Whether the terminal is as it was found: its modes, its screen, the cursor, the mouse."""
        pairs = ((b"?1049h", b"?1049l"), (b"?25l", b"?25h"), (b"?1000h", b"?1000l"))
        undone = all(self.output.rfind(off) >= self.output.rfind(on) for on, off in pairs)
        return undone and termios.tcgetattr(self._far_end) == self._modes_at_start

    def close(self) -> None:
        self.popen.kill()
        self.popen.wait()
        os.close(self.descriptor)
        os.close(self._far_end)

    def _between_frames(self) -> bool:
        on_full_screen = self.output.rfind(b"?1049h") > self.output.rfind(b"?1049l")
        return not on_full_screen or bool(_FRAME_END.search(self.output[-20:]))

    def _set_size(self, columns: int, rows: int) -> None:
        fcntl.ioctl(self._far_end, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
