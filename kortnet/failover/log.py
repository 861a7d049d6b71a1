"""The sealed log: a whole copy of the table and the changes after it, which only one key opens."""

from collections.abc import Callable, Sequence

from kortnet.failover.shares import Cipher, digest_of
from kortnet.wire.limits import MAX_HOST_FRAME
from kortnet.wire.messages import Roster, RosterEntry, Sealed

RECORDS_PER_COPY = 1000  # then a whole one is sealed again, and standbys drop what came before
MAX_RECORD = MAX_HOST_FRAME - 100
MAX_LOG_BYTES = 16 * 1024 * 1024
MAX_DRAFTS = 4  # the next roster can come before the first record of the last one


class Sealer:
    """The host's end of one key's log. All standbys are sent the same bytes."""

    def __init__(self, epoch: int, key: bytes) -> None:
        self._epoch, self._cipher = epoch, Cipher(key)
        self._count = self._next_copy = 0

    def start_over(self) -> None:
        """Someone lacks the earlier records."""
        self._next_copy = 0

    def seal(self, change: bytes | None, copy: Callable[[], bytes]) -> Sealed | None:
        """Nothing without a change, since a record would betray a signal."""
        if change is None and self._next_copy:
            return None
        self._count += 1
        if whole := self._count >= self._next_copy or len(change or b"") > MAX_RECORD // 2:
            self._next_copy = self._count + RECORDS_PER_COPY
        data = self._cipher.seal(self._count.to_bytes(12), copy() if whole else change or b"")
        if len(data) > MAX_RECORD:
            self.start_over()
            return None
        return Sealed(self._epoch, self._count, data, whole)


class Replica:
    """What one standby holds: a roster with its share, and a log that it cannot read."""

    def __init__(self) -> None:
        self.roster: Roster | None = None  # the one in force
        self.drafts: dict[int, Roster] = {}  # by epoch; one comes into force with its first record
        self.records: list[Sealed] = []
        self._size = 0

    @property
    def extent(self) -> tuple[int, int]:
        """Of two standbys of one host, the one with more has seen more."""
        return (self.roster.epoch if self.roster else 0, self.records[-1].n if self.records else 0)

    def clear(self) -> None:
        self.roster, self.drafts, self.records = None, {}, []

    def take_roster(self, roster: Roster) -> None:
        """Raises ValueError for one that does not hold together."""
        if not roster.standbys:
            self.clear()
        elif place_in(roster) is None:
            raise ValueError("a roster does not name its reader")
        elif self.roster and self.roster.epoch == roster.epoch:
            self.roster = roster  # someone has a new address
        else:
            self.drafts.pop(roster.epoch, None)
            self.drafts = dict([*self.drafts.items(), (roster.epoch, roster)][-MAX_DRAFTS:])

    def take_record(self, record: Sealed) -> None:
        if record.whole:
            self.catch_up(record.epoch)
        if not (self.roster and self.roster.epoch == record.epoch):
            return
        if record.whole:
            self.records, self._size = [], 0
        follows = record.whole or (self.records and record.n == self.records[-1].n + 1)
        if follows and self._size < MAX_LOG_BYTES:
            self.records.append(record)
            self._size += len(record.data) + 100

    def catch_up(self, epoch: int) -> None:
        """That epoch has begun: a record has come, or another standby has had one."""
        if roster := self.drafts.get(epoch):
            later = [*self.drafts.items()][[*self.drafts].index(epoch) + 1 :]
            self.roster, self.drafts, self.records = roster, dict(later), []

    def known(self) -> dict[int, RosterEntry]:
        rosters = filter(None, (self.roster, *self.drafts.values()))
        return {entry.id: entry for roster in rosters for entry in roster.standbys}


def place_in(roster: Roster) -> int | None:
    """Which of a roster's standbys its reader is."""
    digests = [entry.digest for entry in roster.standbys]
    return digests.index(own) if (own := digest_of(roster.share)) in digests else None


def unseal(records: Sequence[Sealed], key: bytes) -> list[bytes]:
    """Raises ValueError if they do not open."""
    cipher = Cipher(key)
    return [cipher.open(one.n.to_bytes(12), one.data) for one in records]
