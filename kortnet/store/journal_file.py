"""One journal, open for writing. What the disk refuses is kept, and written when it can be."""

import errno
import os
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from copy import copy
from pathlib import Path
from typing import NamedTuple

from kortnet.store.access import Access
from kortnet.store.files import make_private_folder, sync_beside_writer, sync_name, try_lock
from kortnet.store.journal import MAX_FILE, Header, Receipt, Record, encode_line
from kortnet.store.recency import note_as_latest, sync_notes
from kortnet.wire.diff import Edit, Plain, diff

MAX_OWED = 64
_BINARY = getattr(os, "O_BINARY", 0)


class Change(NamedTuple):
    """A diff that the caller has made already."""

    before: Plain
    edits: list[Edit]


class JournalFile:
    def __init__(self, path: Path, header: Header, length: int = 0) -> None:
        """`length` is how much to keep of a file that exists."""
        self.path, self.header, self.length = path, header, length
        self.unsynced = self.sync_failed = False
        self._written_access: Access | None = None  # its port and its password can change
        self._descriptor: int | None = None
        self._is_listed = False  # a power cut would leave the file where it can be found
        self._written: Plain = {}
        self._owed = deque[tuple[Plain, Record]](maxlen=MAX_OWED)

    @property
    def is_behind(self) -> bool:
        return bool(self._owed)

    def open(self) -> int:
        """Raises `BlockingIOError` if another host has the file."""
        make_private_folder(self.path.parent)
        note_as_latest(self.path)  # first, or pruning could take it for the oldest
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
        return descriptor

    def write(self, document: Plain, record: Record, known: Change | None = None) -> None:
        """This fills in the record's edits. Of what must wait, only the ends of matches pile up."""
        if self._owed:
            self._owed.append((document, record))
            if len(self._owed) > 1 and not self._owed[-2][1].ends:
                del self._owed[-2]
            self.catch_up()
            return
        is_known = known and known.before is self._written
        record.set = known.edits if known and is_known else diff(self._written, document)
        if not (record.set or record.events or record.by or record.over or record.moved_to):
            self._written = document
        elif not self._write(document, record):
            self._owed.append((document, record))

    def add_receipts(self, receipts: Iterable[Receipt], *, idle: bool) -> None:
        """From before this file. They only spare a warning, so a failure is not made up for."""
        if not self._owed:
            try:
                self._append(b"".join(encode_line(Record(by=one, idle=idle)) for one in receipts))
            except OSError:
                self._owed.append((self._written, Record(idle=idle)))  # so that a torn one goes

    def catch_up(self) -> None:
        while self._owed:
            document, record = self._owed[0]
            record.set = diff(self._written, document)
            if not self._write(document, record):
                return
            self._owed.popleft()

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
            if not self._is_listed:
                self._is_listed = True
                sync_name(self.path)
                sync_notes(self.path.parent)

    def close(self) -> None:
        descriptor, self._descriptor = self._descriptor, None
        if descriptor is not None:
            with suppress(OSError):
                os.close(descriptor)

    def _write(self, document: Plain, record: Record) -> bool:
        access = self.header.access
        is_new = access != self._written_access
        record.access = access if is_new and (self.length or self.header.follows) else None
        header = b"" if self.length else encode_line(self.header)
        try:
            self._append(header + encode_line(record))
        except OSError:
            return False
        self._written = document
        self.unsynced |= bool(record.set)  # a signal changes nothing, and must cause no sync
        if is_new:
            self._written_access = copy(access)
        return True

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
