"""Saving a table as it changes. A disk that fails is reported in `working`, and never stops play.

Each match has its own file. Between matches the table is kept in a lobby's file, which is deleted
when the next match is safely on the disk, or when the table is closed. Several tables are kept
together in a room's file, all the time, so that one record has all that a step has changed.
"""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from kortnet.engine.events import Event
from kortnet.engine.refusals import Refused
from kortnet.store import archive
from kortnet.store.document import FIRST_TABLE, format_of, match_alone
from kortnet.store.journal import Receipt, SavedMatch
from kortnet.store.journal_file import Change, JournalFile
from kortnet.store.room import Venue
from kortnet.wire.diff import Plain

MAX_AWAITING_DISK = 24
MAX_ROOM_FILE = 4 * 1024 * 1024  # then it is begun anew, so that resuming stays quick
_PATHS_KEPT = 64


class _OpenMatch(NamedTuple):
    number: int
    file: JournalFile


class Recorder:
    def __init__(self, folder: Path, venue: Venue) -> None:
        self.working = True  # changes only in `record`, whose caller tells the table
        self.paths: dict[int, Path] = {}  # of the latest matches, by number
        self.may_prune = True
        self.receipts: Iterable[Receipt] = ()  # what a room's new file begins with
        self._folder, self._venue = folder, venue
        self._matches: dict[str, _OpenMatch] = {}  # by table
        self._lobby: JournalFile | None = None  # or the room's file
        self._ended: list[JournalFile] = []  # these await their last record or their last sync
        self._replaced: list[JournalFile] = []  # to go when the one after them is on the disk
        self._stopped = self._is_room = False

    @property
    def has_news(self) -> bool:
        """The disk has failed or recovered since the last call of `record`."""
        return self.working != self._is_sound()

    def take_over(self, saved: SavedMatch) -> dict[str, SavedMatch]:
        """Returns the matches' own files by table, as far as this machine has them."""
        own, file = {FIRST_TABLE: saved}, self._reopened(saved)
        self._is_room = saved.room.is_split
        if archive.is_lobby(saved.path):
            self._lobby = file
        else:
            self._keep(FIRST_TABLE, saved.table.match, file)
        if self._is_room:
            own = archive.own_files(self._folder, saved)
            for key, match in own.items():
                self._keep(key, match.table.match, self._reopened(match))
        if self.may_prune:
            archive.prune(self._folder)
        return own

    def record(
        self,
        document: Plain,
        events: Mapping[str, list[Event]],
        by: Receipt | None,
        known: Change | None = None,
    ) -> None:
        """Hand one step to the operating system, which keeps it even if this process is killed.

        `events` has an entry for each table that may have changed.
        """
        if self._stopped:
            return
        for file in self._ended:
            file.catch_up()
        self._is_room = is_room = format_of(document) > 1
        if is_room:  # first, so that no match's own file is ever ahead of it
            self._record_lobby(document, by, known)
        for key, happened in events.items():
            mover = by if happened or not is_room else None
            self._record_match(key, match_alone(document, key), happened, mover, known)
        if not (is_room or self._matches):
            self._record_lobby(document, by, known)
        self.working = self._is_sound()

    def close_table(self) -> None:
        """The table was closed on purpose, so there is no lobby to come back to."""
        self._stopped = True
        self._drop_lobby()

    def moved_away(self, address: str) -> None:
        """The table goes on elsewhere, and what is here is only a copy."""
        if self._matches and not self._is_room:
            self._drop_lobby()
        for file in self._open_files():
            file.mark(moved_to=address)
            self._end(file)
        self._matches, self._lobby, self._stopped = {}, None, True

    def sync_job(self) -> Callable[[], None] | None:
        """The slow part, if there is any, for a worker thread. Run one job at a time."""
        self._ended = [file for file in self._ended if file.is_open or file.is_behind]
        for file in self._files():
            file.catch_up()
        due = [file for file in self._files() if file.unsynced or file.sync_failed]
        complete = [file for file in self._ended if not file.is_behind]
        for file in due:
            file.unsynced = False
        outdated = []
        if not any(file.is_behind for file in self._open_files()):
            if self._lobby and self._matches and not self._is_room:
                self._replace_lobby()
            outdated, self._replaced = self._replaced, []

        def sync() -> None:
            for file in due:
                file.sync()
            for file in complete:
                if not file.sync_failed:
                    file.close()
            for file in outdated:
                file.delete()

        return sync if due or complete or outdated else None

    def close(self) -> None:
        self._stopped = True
        if sync := self.sync_job():
            sync()
        for file in [*self._files(), *self._replaced, *filter(None, [self._lobby])]:
            file.close()
        self._matches, self._lobby, self._ended, self._replaced = {}, None, [], []

    def _reopened(self, saved: SavedMatch) -> JournalFile:
        file = JournalFile(saved.path, self._venue, saved.length)
        try:
            file.open()
        except BlockingIOError:
            raise Refused("match_in_use") from None
        except OSError:
            pass  # the first record tries again, and reports it
        return file

    def _record_match(
        self,
        key: str,
        document: Plain,
        events: list[Event],
        by: Receipt | None,
        known: Change | None,
    ) -> None:
        table, state, match = document["room"], document["match"], self._matches.get(key)
        is_over = state is None or state["phase"] == "match_over"
        if match and (state is None or match.number != table["match"]):
            match.file.mark(over=True)
            self._end_match(key)
            match = None
        if not (match or is_over):
            path = archive.new_path(self._folder, mark=table.get("match_id"))
            match = self._keep(key, table["match"], JournalFile(path, self._venue))
            if self.may_prune:
                archive.prune(self._folder, room_for=1)
        if match:
            match.file.in_room = self._is_room
            match.file.write(document, events, by, is_over, known)
            if is_over:
                self._end_match(key)

    def _record_lobby(self, document: Plain, by: Receipt | None, known: Change | None) -> None:
        if (file := self._lobby) and (
            archive.is_room(file.path) != self._is_room or file.length > MAX_ROOM_FILE
        ):
            self._replace_lobby()
        if self._lobby:
            self._lobby.write(document, [], by, False, known)
        elif self._is_room or archive.is_worth_keeping(document):
            path = archive.new_path(self._folder, archive.ROOM if self._is_room else archive.LOBBY)
            self._lobby = JournalFile(path, self._venue)
            self._lobby.write(document, [], by, over=False)
            if self._is_room:
                self._lobby.add_receipts(self.receipts)

    def _keep(self, key: str, number: int, file: JournalFile) -> _OpenMatch:
        self.paths = dict([*self.paths.items(), (number, file.path)][-_PATHS_KEPT:])
        self._matches[key] = match = _OpenMatch(number, file)
        return match

    def _end_match(self, key: str) -> None:
        self._end(self._matches.pop(key).file)
        if not self._is_room:
            self._drop_lobby()  # if the match was over before its first sync

    def _end(self, file: JournalFile) -> None:
        self._ended.append(file)
        if len(self._ended) > MAX_AWAITING_DISK:
            self._ended.pop(0).close()

    def _replace_lobby(self) -> None:
        self._replaced += filter(None, [self._lobby])
        self._lobby = None

    def _drop_lobby(self) -> None:
        self._replace_lobby()
        while self._replaced:
            self._replaced.pop().delete()

    def _open_files(self) -> list[JournalFile]:
        files = [match.file for match in self._matches.values()]
        return [*files, self._lobby] if self._lobby and (self._is_room or not files) else files

    def _files(self) -> list[JournalFile]:
        return [*self._ended, *self._open_files()]

    def _is_sound(self) -> bool:
        return not any(file.is_behind or file.sync_failed for file in self._files())
