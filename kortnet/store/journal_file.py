"""One journal, open for writing. What the disk refuses is kept, and written when it can be."""

import errno
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from copy import copy
from pathlib import Path
from typing import NamedTuple

from kortnet.engine.events import Event
from kortnet.store.document import format_of
from kortnet.store.files import discard, make_private_folder, sync_beside_writer, try_lock
from kortnet.store.journal import MAX_FILE, Header, Receipt, Record, encode_line
from kortnet.store.recency import note_as_latest
from kortnet.store.room import Venue
from kortnet.wire.diff import Edit, Plain, diff

_BINARY = getattr(os, "O_BINARY", 0)


class Change(NamedTuple):
    """A diff that the caller has made already."""

    before: Plain
    edits: list[Edit]


class JournalFile:
    def __init__(self, path: Path, venue: Venue, length: int = 0) -> None:
        """`length` is how much to keep of a file that exists."""
        self.path = path
        self.unsynced = self.sync_failed = self.in_room = False
        self._venue, self.length = venue, length
        self._written_venue: Venue | None = None  # its port and its password can change
        self._descriptor: int | None = None
        self._written: Plain = {}
        self._owed: tuple[Plain, Record] | None = None

    @property
    def is_open(self) -> bool:
        return self._descriptor is not None

    @property
    def is_behind(self) -> bool:
        return self._owed is not None

    def open(self) -> int:
        """Raises `BlockingIOError` if another host has the file."""
        make_private_folder(self.path.parent)
        descriptor = os.open(self.path, os.O_WRONLY | os.O_CREAT | _BINARY, 0o600)
        if not try_lock(descriptor):
            os.close(descriptor)
            raise BlockingIOError
        try:
            self._drop_torn_record(descriptor)
        except OSError:
            os.close(descriptor)
            raise
        self._descriptor = descriptor
        note_as_latest(self.path)
        return descriptor

    def write(
        self,
        document: Plain,
        events: list[Event],
        by: Receipt | None,
        over: bool,
        known: Change | None = None,
    ) -> None:
        edits = (
            known.edits
            if known and known.before is self._written
            else diff(self._written, document)
        )
        if edits or events or by or over or self._owed:
            at = time.time_ns() // 1_000_000 if events else None
            self._write(document, Record(edits, events, by, over=over, at=at))
        else:
            self._written = document

    def mark(self, *, over: bool = False, moved_to: str | None = None) -> None:
        """A last record, which says what became of the match."""
        document = self._owed[0] if self._owed else self._written
        self._write(document, Record(diff(self._written, document), over=over, moved_to=moved_to))

    def add_receipts(self, receipts: Iterable[Receipt]) -> None:
        """From before this file. They only spare a warning, so a failure is not made up for."""
        if not self._owed:
            try:
                self._append(b"".join(encode_line(Record(by=receipt)) for receipt in receipts))
            except OSError:
                self._owed = self._written, Record()  # so that a torn one is dropped

    def catch_up(self) -> None:
        if self._owed:
            self._write(*self._owed)

    def sync(self) -> None:
        """The slow part, which may run in a worker thread while records are written."""
        if (descriptor := self._descriptor) is not None:
            try:
                sync_beside_writer(self.path, descriptor)
            except OSError as error:
                # A file system that cannot sync at all has not failed.
                self.sync_failed = error.errno not in (errno.EINVAL, errno.ENOTSUP)
            else:
                self.sync_failed = False

    def close(self) -> None:
        descriptor, self._descriptor = self._descriptor, None
        if descriptor is not None:
            with suppress(OSError):
                os.close(descriptor)

    def delete(self) -> None:
        self.close()
        discard(self.path)

    def _write(self, document: Plain, record: Record) -> None:
        is_new = self._venue != self._written_venue
        record.venue, record.in_room = self._venue if is_new and self.length else None, self.in_room
        header = b"" if self.length else encode_line(Header(format_of(document), self._venue))
        try:
            self._append(header + encode_line(record))
        except OSError:
            # `_written` stays as it was, so the next record that succeeds makes up for this one.
            self._owed = document, record
        else:
            self._owed, self._written = None, document
            self.unsynced = True
            if is_new:
                self._written_venue = copy(self._venue)

    def _append(self, data: bytes) -> None:
        if self.length + len(data) > MAX_FILE:
            raise OSError(errno.EFBIG, "the journal is at its limit")
        descriptor = self._descriptor
        if descriptor is None:
            descriptor = self.open()
        elif self._owed:
            self._drop_torn_record(descriptor)
        if os.write(descriptor, data) < len(data):
            raise OSError(errno.ENOSPC, "the disk is full")
        self.length += len(data)

    def _drop_torn_record(self, descriptor: int) -> None:
        os.ftruncate(descriptor, self.length)
        os.lseek(descriptor, self.length, os.SEEK_SET)
