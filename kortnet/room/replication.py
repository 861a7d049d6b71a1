"""Writes each step down before anyone hears of it: in the journal, and sealed for the standbys.

What the host may do, and who the standbys are, is decided by `failover.host`. This tells it about
the people at the table, and keeps its state in the room.
"""

from collections.abc import Callable, Collection, Sequence
from random import SystemRandom
from typing import NamedTuple

from kortnet.engine.events import Event
from kortnet.engine.news import HandoverFailed, NotSaving, PassedOver, Saving
from kortnet.engine.refusals import Refused
from kortnet.engine.seats import MAX_SEATS
from kortnet.engine.table_view import Doubt
from kortnet.failover.host import HANDOVER_SECONDS, FromStandby, Host, HostState, Takeover
from kortnet.failover.shares import threshold_for
from kortnet.net.address import Address, is_loopback
from kortnet.room.context import Context
from kortnet.room.saved import SavedMatch
from kortnet.room.state import RoomState
from kortnet.store.access import Access
from kortnet.store.document import FORMAT, updated
from kortnet.store.journal import Receipt, Receipts
from kortnet.store.journal_file import Change
from kortnet.store.recorder import Recorder
from kortnet.store.table_copy import TableCopy, packed_change
from kortnet.table.broadcast import Peer, Subscriber
from kortnet.table.state import Member
from kortnet.table.table import Table
from kortnet.wire.diff import Plain, diff
from kortnet.wire.framing import frame
from kortnet.wire.limits import MAX_IN_FLIGHT
from kortnet.wire.messages import Hosting, LaterTerm

MAX_LAPTOPS = 12
RECEIPTS_IN_A_COPY = 512  # shared among the players, so that it fits in a frame


class Written(NamedTuple):
    sealed: tuple[Collection[Peer], bytes]  # who must get which frame first
    disk_news: Event | None  # if it has just failed or recovered
    is_change: bool


def state_in(room: RoomState) -> HostState:
    standbys, votes = room.standbys, room.votes_needed
    if standbys is None:  # an earlier release kept only their names and addresses
        standbys = [one.key for one in room.tables[0].seats if one.name in room.laptops]
        votes = threshold_for(len(standbys))
    return HostState(room.term, standbys, votes, room.later, room.played_alone, room.offered)


def keep_state(room: RoomState, state: HostState) -> None:
    room.term, room.standbys, room.votes_needed, room.later, room.played_alone, room.offered = state


class Replication:
    def __init__(
        self,
        context: Context,
        tables: Sequence[Table],
        recorder: Recorder | None,
        access: Access,
        on_change: Callable[[], None],
        *,
        stays: bool,
        takeover: Takeover | None,
    ) -> None:
        """With `stays`, the room can still be handed over, but has no standbys."""
        self._room, self._timeline = context.room, context.timeline
        self._news = context.news
        self.host = Host(
            state_in(self._room), SystemRandom(), copy_format=FORMAT, takeover=takeover
        )
        self.synced: Callable[[], int] = recorder.synced if recorder else lambda: 0
        self._recorder, self._access, self._on_change = recorder, access, on_change
        self._tables, self._stays = tables, stays
        self.applied = Receipts()
        self._here: dict[str, Subscriber] = {}  # by their seat keys
        self._standby_peers: set[Peer] = set()
        self._handed_to: Member | None = None
        self._receipts = Receipts()  # only of what changed something: not of signals
        self._document: Plain = {}
        if recorder:
            recorder.receipts = self.applied

    @property
    def saving(self) -> bool:
        return not self._recorder or self._recorder.working

    @property
    def written(self) -> int:
        """The number of the journal's latest record."""
        return self._recorder.written if self._recorder else 0

    @property
    def has_disk_news(self) -> bool:
        return bool(self._recorder and self._recorder.has_news)

    def joined(self, subscriber: Subscriber, later: LaterTerm | None) -> None:
        self._here[subscriber.member.key] = subscriber
        is_own = subscriber.member.name == self._room.host
        self.host.joined(subscriber.member.key, later, is_own=is_own)

    def hear(self, member: Member, message: FromStandby) -> None:
        if member.name == self._room.host:
            if isinstance(message, Hosting):
                self.host.confirm()
        elif not self._access.solo:
            self.host.hear(member.key, member.address, message)

    def lose(self, subscriber: Subscriber, *, on_purpose: bool = False) -> None:
        member = subscriber.member
        del self._here[member.key]
        self._standby_peers.discard(subscriber.peer)
        self.host.lost(member.key, confirmed=subscriber.peer.confirmed, on_purpose=on_purpose)
        if on_purpose:
            self._room.laptops.pop(member.name, None)

    def hand_over(self, member: Member) -> None:
        if member not in self.able():
            raise Refused("cannot_host", who=member.name)
        self._handed_to = member
        self.host.hand_over(member.key, self._timeline.now())
        self._timeline.after(HANDOVER_SECONDS, self._on_change)

    def go_on(self) -> None:
        self._tell_of(self.host.go_on())

    def able(self) -> list[Member]:
        """Those who could be handed the table. A guest on this machine is of no use to others."""
        remote = any(not is_loopback(one.address) for one in self._room.people)
        members = (self._here[key].member for key in self.host.volunteers)
        return [one for one in members if not (remote and is_loopback(one.address))]

    def addresses(self) -> list[Address]:
        """Where the table would be, since a new host takes the same port if it can."""
        hosts = dict.fromkeys(member.address for member in self._standbys())
        return [Address(host, self._access.port) for host in hosts]

    def doubt(self) -> Doubt | None:
        host, people = self.host, self._room.people
        if not host.in_doubt:
            return None
        awaited = [one.name for one in people if one.key in host.awaited]
        return Doubt(awaited, host.later.host if host.later else "")

    def review(self, *, in_play: bool) -> None:
        room, host = self._room, self.host
        host.tick(self._timeline.now())
        if self._handed_to and not host.handover:
            self._news.add(HandoverFailed(self._handed_to.name))
            self._handed_to = None
        self._tell_of(host.review([] if self._stays else self._wanted(), in_play=in_play))
        laptops = room.laptops | {member.name: member.address for member in self._standbys()}
        room.laptops = dict(list(laptops.items())[-MAX_LAPTOPS:])
        connected = host.volunteers.keys() & host.standbys
        self._standby_peers = {self._here[key].peer for key in connected}

    def write(self, tables: Sequence[Table], by: Receipt | None, *, room_changed: bool) -> Written:
        if room_changed:
            keep_state(self._room, self.host.state)
        games = {table.key: table.game_state for table in tables}
        document = updated(self._document, self._room if room_changed else None, games)
        change, self._document = Change(self._document, diff(self._document, document)), document
        was_saving = self.saving
        if self._recorder:
            self._recorder.record(
                document, {table.key: table.events for table in tables}, by, change
            )
        news = None if self.saving == was_saving else NotSaving() if was_saving else Saving()
        if by and change.edits:
            self._receipts.add(by)
        if room_changed:
            for key, message in self.host.drain(self.packed_copy):
                self._here[key].peer.send(frame(message))
        packed = packed_change(change.edits, by) if change.edits and self.host.standbys else None
        sealed = self.host.seal(packed, self.packed_copy)
        frames = (self._standby_peers, frame(sealed)) if sealed else ((), b"")
        return Written(frames, news, bool(change.edits))

    def note_play(self, tables: Sequence[Table]) -> bool:
        """Says whether it has turned out that the standbys missed a move, or have it after all."""
        has_moved = any(table.events for table in tables)
        return self.host.note_play(self._timeline.now() if has_moved else None)

    def note_branch(self, first_match: int) -> None:
        """From this match on, results count only if the room has not gone on elsewhere."""
        room, host = self._room, self.host
        is_alone = host.played_alone and room.laptops and not host.handover
        room.alone_since = (room.alone_since or first_match) if is_alone else 0

    def resume(self, saved: SavedMatch) -> None:
        for receipt in saved.receipts:
            self.applied.add(receipt)
        # For the standbys only each player's latest: their number would betray signals.
        for receipt in saved.receipts.of([member.name for member in self._players()], most=1):
            self._receipts.add(receipt)
        if self._recorder:
            self._recorder.take_over(saved.path, saved.length, saved.document)
        for table, game in zip(self._tables, saved.games, strict=True):
            table.set_game(game)
            if table.match:
                table.replay.resume(saved.round_at(table.key), table.match.time_in_play())

    def packed_copy(self) -> bytes:
        names = [member.name for member in self._players()]
        most = min(MAX_IN_FLIGHT, RECEIPTS_IN_A_COPY // max(1, len(names)))
        return TableCopy(self._access, self._document, self._receipts.of(names, most)).packed()

    def _players(self) -> list[Member]:
        """Those who have a seat, and then those who are between two."""
        seated = [one for table in self._room.tables for one in table.seats]
        people = [one for one in self._room.people if one.wants_seat or one in seated]
        return sorted(people, key=lambda one: one not in seated)

    def _wanted(self) -> list[str]:
        """One share to a machine, which may have several players and several addresses."""
        standbys, able, wanted = self.host.standbys, self.able(), list[Member]()
        for member in sorted(self._players(), key=lambda one: one.key not in standbys):
            is_missed = member.key in standbys and member.presence in ("dropped", "expected")
            if (member in able or is_missed) and not any(
                _share_a_machine(member, one) for one in wanted
            ):
                wanted.append(member)
        return [member.key for member in wanted[:MAX_SEATS]]

    def _standbys(self) -> list[Member]:
        return [member for member in self._players() if member.key in self.host.standbys]

    def _tell_of(self, later: LaterTerm | None) -> None:
        if later:
            self._news.add(PassedOver(later.host))


def _share_a_machine(one: Member, other: Member) -> bool:
    """On loopback, all of them are the host's own anyway."""
    same_account = bool(one.account) and one.account == other.account
    return not is_loopback(one.address) and (same_account or one.address == other.address)
