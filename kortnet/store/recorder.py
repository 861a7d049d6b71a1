"""Saving a table as it changes. A disk that fails is reported in `working`, and never stops play.

Each match has its own file. Between matches the table is kept in a lobby's file, which is deleted
when the next match is safely on the disk, or when the table is closed.
"""

from collections.abc import Callable
from pathlib import Path

from kortnet.engine.events import Event
from kortnet.engine.refusals import Refused
from kortnet.store import archive
from kortnet.store.journal import Receipt, SavedMatch
from kortnet.store.journal_file import Change, JournalFile
from kortnet.store.room import Venue
from kortnet.wire.diff import Plain

MAX_AWAITING_DISK = 8


class Recorder:
    def __init__(self, folder: Path, venue: Venue) -> None:
        self.working = True  # changes only in `record`, whose caller tells the table
        self.latest: Path | None = None  # the file of the match in play, or of the last one
        self.may_prune = True
        self._folder, self._venue = folder, venue
        self._match: JournalFile | None = None
        self._lobby: JournalFile | None = None
        self._ended: list[JournalFile] = []  # these await their last record or their last sync
        self._stopped = False

    @property
    def has_news(self) -> bool:
        """The disk has failed or recovered since the last call of `record`."""
        return self.working != self._is_sound()

    def begin(self) -> None:
        """Start a new match's file."""
        if not self._stopped:
            self._end(self._match)
            self._match = JournalFile(archive.new_path(self._folder), self._venue)
            self.latest = self._match.path
            if self.may_prune:
                archive.prune(self._folder, room_for=1)

    def take_over(self, saved: SavedMatch) -> None:
        file = JournalFile(saved.path, self._venue, saved.length)
        if archive.is_lobby(saved.path):
            self._lobby = file
        else:
            self._match, self.latest = file, file.path
        try:
            file.open()
        except BlockingIOError:
            raise Refused("match_in_use") from None
        except OSError:
            pass  # the first record tries again, and reports it
        if self.may_prune:
            archive.prune(self._folder)

    def record(
        self,
        document: Plain,
        events: list[Event],
        by: Receipt | None,
        over: bool,
        known: Change | None = None,
    ) -> None:
        """Hand one step to the operating system, which keeps it even if this process is killed."""
        if self._stopped:
            return
        for file in self._ended:
            file.catch_up()
        if self._match and document["match"] is None:
            self._match.mark(over=True)
            self._end_match()
        elif self._match:
            self._match.write(document, events, by, over, known)
            if over:
                self._end_match()
        if not self._match:
            self._record_lobby(document, by)
        self.working = self._is_sound()

    def close_table(self) -> None:
        """The table was closed on purpose, so there is no lobby to come back to."""
        self._stopped = True
        self._drop_lobby()

    def moved_away(self, address: str) -> None:
        """The table goes on elsewhere, and what is here is only a copy."""
        if self._match:
            self._drop_lobby()
        if file := self._match or self._lobby:
            file.mark(moved_to=address)
            self._end(file)
        self._match = self._lobby = None
        self._stopped = True

    def sync_job(self) -> Callable[[], None] | None:
        """The slow part, if there is any, for a worker thread. Run one job at a time."""
        self._ended = [file for file in self._ended if file.is_open or file.is_behind]
        for file in self._files():
            file.catch_up()
        due = [file for file in self._files() if file.unsynced or file.sync_failed]
        complete = [file for file in self._ended if not file.is_behind]
        for file in due:
            file.unsynced = False
        match, outdated = self._match, None
        if match and not match.is_behind:
            outdated, self._lobby = self._lobby, None

        def sync() -> None:
            for file in due:
                file.sync()
            for file in complete:
                if not file.sync_failed:
                    file.close()
            if outdated:
                outdated.delete()

        return sync if due or complete or outdated else None

    def close(self) -> None:
        self._stopped = True
        if sync := self.sync_job():
            sync()
        for file in filter(None, [*self._ended, self._match, self._lobby]):
            file.close()
        self._match, self._lobby, self._ended = None, None, []

    def _record_lobby(self, document: Plain, by: Receipt | None) -> None:
        if not self._lobby and archive.is_worth_keeping(document):
            self._lobby = JournalFile(archive.new_path(self._folder, lobby=True), self._venue)
        if self._lobby:
            self._lobby.write(document, [], by, over=False)

    def _end_match(self) -> None:
        self._end(self._match)
        self._match = None
        self._drop_lobby()  # if the match was over before its first sync

    def _end(self, file: JournalFile | None) -> None:
        if file:
            self._ended.append(file)
            if len(self._ended) > MAX_AWAITING_DISK:
                self._ended.pop(0).close()

    def _drop_lobby(self) -> None:
        lobby, self._lobby = self._lobby, None
        if lobby:
            lobby.delete()

    def _files(self) -> list[JournalFile]:
        return [*self._ended, *filter(None, [self._match or self._lobby])]

    def _is_sound(self) -> bool:
        return not any(file.is_behind or file.sync_failed for file in self._files())
