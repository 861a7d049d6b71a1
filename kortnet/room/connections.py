"""Who is connected, and to which table they are subscribed."""

from collections.abc import Iterator

from kortnet.engine.events import Event, Told
from kortnet.engine.refusals import Refused
from kortnet.room.gate import Gate
from kortnet.room.replication import Replication
from kortnet.room.tables import Tables
from kortnet.table.broadcast import Peer, Subscriber
from kortnet.table.state import Member
from kortnet.table.table import Table


class Connections:
    def __init__(self, tables: Tables, replication: Replication, gate: Gate) -> None:
        self.by_peer: dict[Peer, tuple[Subscriber, Table]] = {}
        self._tables, self._replication, self._gate = tables, replication, gate

    def __iter__(self) -> Iterator[Subscriber]:
        return iter([subscriber for subscriber, _ in self.by_peer.values()])

    def of(self, member: Member | None) -> Subscriber | None:
        return next((subscriber for subscriber in self if subscriber.member is member), None)

    def keys(self) -> set[str]:
        return {subscriber.member.key for subscriber in self}

    def add(self, subscriber: Subscriber) -> None:
        table = self._tables.of(subscriber.member)
        self.by_peer[subscriber.peer] = subscriber, table
        table.receive(subscriber)

    def drop(self, subscriber: Subscriber, *, on_purpose: bool) -> None:
        self.by_peer.pop(subscriber.peer)[1].release(subscriber)
        self._gate.forget(subscriber.peer)
        self._replication.lose(subscriber, on_purpose=on_purpose)

    def hang_up(
        self, subscriber: Subscriber, why: Refused | None, *, for_good: bool = False
    ) -> None:
        self.drop(subscriber, on_purpose=for_good)
        subscriber.peer.close(why)

    def tell_only(self, subscriber: Subscriber, event: Event) -> None:
        subscriber.missed = [*subscriber.missed, Told(event)]

    def follow_members(self) -> None:
        """Each to where its person is now. One whose person is nowhere has been removed."""
        tables = {member: table for table in self._tables.all for member in table.state.members}
        for subscriber, table in list(self.by_peer.values()):
            if (now := tables.get(subscriber.member)) is None:
                self.hang_up(subscriber, Refused("removed"))
            elif now is table:
                subscriber.seat = table.seat_of(subscriber.member)
            else:
                table.release(subscriber)
                subscriber.missed = [one for one in subscriber.missed if not one.event.seats()]
                self.add(subscriber)
