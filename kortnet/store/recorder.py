"""Saving a room as it changes. A disk that fails is reported in `working`, and never stops play.

A room has one journal, so that one record has all that a step has changed. It is begun anew when
its last match in play has ended, and whenever it has grown long, so that resuming stays quick.
"""

import threading
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from kortnet.engine.events import Event
from kortnet.engine.refusals import Refused
from kortnet.store import archive
from kortnet.store.access import Access
from kortnet.store.document import FORMAT, matches_in_play
from kortnet.store.journal import Header, Receipt, Record, last_mark, read_header
from kortnet.store.journal_file import Change, JournalFile
from kortnet.store.recency import note_as_latest
from kortnet.wire.diff import Plain

MAX_JOURNAL = 4 * 1024 * 1024
MAX_AWAITING_SYNC = 24
_PATHS_KEPT = 64


class Recorder:
    def __init__(self, folder: Path, access: Access) -> None:
        self.working = True  # changes only in `record`, whose caller tells the table
        self.is_stalled = False  # the latest sync took so long that play went on without it
        self.written = 0  # the number of the latest record
        self.paths: dict[int, Path] = {}  # of the latest finished matches' own files, by number
        self.is_untidy = False  # a match awaits its own file, or a journal has been replaced
        self.receipts: Iterable[Receipt] = ()  # what a new journal begins with
        self._folder, self._access = folder, access
        self._file: JournalFile | None = None
        self._replaced: list[JournalFile] = []  # locked until the next one is on the disk
        self._document: Plain = {}
        self._in_play: list[int] = []
        self._synced = 0
        self._one_at_a_time = threading.Lock()  # a stalled sync may outlast whoever began it
        self._stopped = False

    def synced(self) -> int:
        """The number of the latest record that is on the disk, or is not worth waiting for."""
        return self._synced if self.working else self.written

    @property
    def has_news(self) -> bool:
        """The disk has failed or recovered since the last call of `record`."""
        return self.working != self._is_sound()

    def take_over(self, path: Path, length: int, document: Plain) -> None:
        """Go on from a journal that has come to that document, in that many bytes."""
        header = read_header(path)
        header.access = self._access
        self._file = file = JournalFile(path, header, length)
        self._document, self._in_play, self.is_untidy = document, matches_in_play(document), True
        try:
            file.open()
        except BlockingIOError:
            raise Refused("match_in_use") from None
        except OSError:
            pass  # the first record tries again, and reports it
        if header.kortnet_match != FORMAT or path.suffix != archive.JOURNAL:
            self._begin_anew()

    def record(
        self,
        document: Plain,
        events: Mapping[str, list[Event]],
        by: Receipt | None,
        known: Change | None = None,
    ) -> None:
        """Hand one step to the operating system, which keeps it even if this process is killed.

        `events` are by table.
        """
        if self._stopped or not (self._file or archive.is_worth_keeping(document)):
            return
        file = self._file = self._file or self._new_file(Header(FORMAT, self._access))
        in_play = matches_in_play(document)
        record = Record(by=by, idle=not in_play)
        if happened := {key: told for key, told in events.items() if told}:
            record.events, record.at = happened, time.time_ns() // 1_000_000
        if in_play != self._in_play:
            record.ends = [number for number in self._in_play if number not in in_play]
        self._document, self._in_play = document, in_play
        file.write(document, record, known)
        self.written += 1
        if record.ends:
            self._note_ends(file, record.ends)
        if (file.length > MAX_JOURNAL or (record.ends and record.idle)) and not file.is_behind:
            self._begin_anew()
        self.working = self._is_sound()

    def close_table(self) -> None:
        """The table was closed on purpose, so there is no lobby to come back to."""
        self._stop(Record(over=True))

    def moved_away(self, address: str) -> None:
        """The table goes on elsewhere, and what is here is only a copy."""
        self._stop(Record(moved_to=address))

    def sync_job(self) -> Callable[[], None] | None:
        """The slow part, if there is any, for a worker thread."""
        if not (latest := self._file):
            return None
        if latest.is_behind:
            latest.catch_up()
            self.is_untidy |= not latest.is_behind
        written, due = self.written, [*self._replaced, latest]
        if not (self.is_stalled or self._stopped):
            due = [file for file in due if file.unsynced or file.sync_failed]
        for file in due:
            file.unsynced = False
        replaced = [] if latest.is_behind else self._replaced.copy()

        def sync() -> None:
            with self._one_at_a_time:
                for file in due:
                    file.sync()
                if not any(file.sync_failed for file in due):
                    self._synced = written
                    for file in set(replaced).intersection(self._replaced):
                        file.close()
                        self._replaced.remove(file)
                        self.is_untidy = True

        if due or replaced:
            return sync
        self._synced = written
        return None

    def close(self) -> None:
        self._stopped = True
        if sync := self.sync_job():
            sync()
        for file in filter(None, [*self._replaced, self._file]):
            file.close()
        self._file, self._replaced = None, []

    def _new_file(self, header: Header) -> JournalFile:
        return JournalFile(archive.new_path(self._folder), header)

    def _begin_anew(self) -> None:
        former, idle = self._file, not self._in_play
        assert former
        if former.path.suffix == archive.JOURNAL and len(self._replaced) >= MAX_AWAITING_SYNC:
            return
        header = Header(FORMAT, self._access, origin="" if idle else former.header.origin)
        if not (former.path.suffix == archive.MATCH and last_mark(former.path).over):
            header.follows = former.path.name  # a finished match of format 1 stays as it is
        self._replaced.append(former)
        self._file = self._new_file(header)
        self._file.write(self._document, Record(idle=idle))
        self._file.add_receipts(self.receipts, idle=idle)

    def _note_ends(self, file: JournalFile, numbers: list[int]) -> None:
        for number in numbers:
            self.paths[number] = archive.own_path(file.path, number)
            note_as_latest(self.paths[number])
        note_as_latest(file.path)
        self.paths = dict([*self.paths.items()][-_PATHS_KEPT:])
        self.is_untidy = True

    def _stop(self, last: Record) -> None:
        if self._file and not self._stopped:
            last.idle = not self._in_play
            self._file.write(self._document, last)
        self._stopped = True

    def _is_sound(self) -> bool:
        file = self._file
        if self.is_stalled or (file and (file.is_behind or file.sync_failed)):
            return False
        return not any(file.sync_failed for file in self._replaced.copy())
