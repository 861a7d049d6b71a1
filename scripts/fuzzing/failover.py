"""What hosts and standbys send each other so that a table can move."""

import json
import zlib
from contextlib import suppress
from random import Random

import msgpack
import msgspec
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from fuzzing.mutation import mutated_bytes, mutated_value
from fuzzing.tables import Guest, new_room, parse_action
from kortnet.engine.game import Arrival
from kortnet.failover.election import Election
from kortnet.failover.log import Replica, place_in, unseal
from kortnet.failover.messages import Ballot, unwrap, wrap
from kortnet.failover.shares import combine
from kortnet.room.room import Room
from kortnet.store.document import FORMAT
from kortnet.store.table_copy import TableCopy
from kortnet.wire.framing import FrameReader, ProtocolError, frame
from kortnet.wire.messages import (
    Command,
    Hosting,
    Roster,
    RosterAck,
    Sealed,
    Volunteer,
)
from rig.wire_client import framed


def table_with_standbys(chance: Random) -> tuple[Room, dict[Guest, Replica]]:
    room, guests = new_room(chance)
    standbys = {guest: Replica() for guest in guests[1:]}
    for guest in standbys:
        room.hear_standby(guest, Volunteer(4000, opens=FORMAT))
    for guest, replica in [*standbys.items()] * 4:
        for message in list(guest.received):
            if isinstance(message, Roster):
                replica.take_roster(message)
                room.hear_standby(guest, RosterAck(message.epoch))
            elif isinstance(message, Sealed):
                replica.take_record(message)
    return room, standbys


def fuzz_standbys_to_host(chance: Random) -> None:
    """One guest comes, goes and says what it likes. It gets no copy, and one share of a key."""
    room, standbys = table_with_standbys(chance)
    guest, epoch = next(iter(standbys)), max(one.extent[0] for one in standbys.values())
    shares: dict[int, bytes] = {}
    for _ in range(20):
        number = chance.choice([0, 2, 9999, 2**53, epoch, epoch + 1, epoch + 2])
        handover = Command(1, parse_action("handover Bo"))
        said = chance.choice(
            [Volunteer(1, number, FORMAT), RosterAck(number), Hosting(number, 1), handover]
        )
        message, reader = msgpack.unpackb(frame(said)[2:]), FrameReader.of_client()
        reader.feed(framed(mutated_value(message, chance) if chance.random() < 0.3 else message))
        with suppress(ProtocolError):
            for sent in reader:
                if isinstance(sent, Volunteer | RosterAck | Hosting):
                    room.hear_standby(guest, sent)
                elif isinstance(sent, Command):
                    room.submit(guest, sent, Arrival(0, 0))
        assert not room.replication.host.handover
        for roster in guest.received:
            if isinstance(roster, Roster) and roster.standbys:
                assert len(roster.standbys) > 1
                assert shares.setdefault(roster.epoch, roster.share) == roster.share
        if chance.random() < 0.2:
            if chance.random() < 0.5:
                room.depart(guest, on_purpose=chance.random() < 0.5)
            guest = Guest(room, "Bo")


def fuzz_records(chance: Random) -> None:
    """A host's rosters and records, with any nonsense under a good seal."""
    room, standbys = table_with_standbys(chance)
    replica = next(iter(standbys.values()))
    rosters = [one.roster for one in standbys.values() if one.roster]
    key, roster = combine({place_in(roster) or 0: roster.share for roster in rosters}), rosters[0]
    copy = msgspec.to_builtins(TableCopy.unpacked(room.replication.packed_copy()))
    parts = [
        [copy["access"], copy["document"]["room"], copy["document"]["tables"], {"1": []}],
        [copy["document"]["matches"], [["Bo", "00", [1]]]],
        [[["tables", "1", "paused", True]], ["Bo", "00", 2]],
    ]
    texts, at = [json.dumps(part).encode() for part in parts], chance.randrange(len(parts))
    odd = json.dumps(mutated_value(parts[at], chance)).encode()
    texts[at] = chance.choice([odd, odd, mutated_bytes(texts[at], chance), b"[" * 60_000])
    packed = msgpack.packb([zlib.compress(texts[0]), texts[1], FORMAT])
    with suppress(ValueError):
        TableCopy.unpacked(mutated_bytes(packed, chance))
    sent: list[Roster | Sealed] = [roster]
    for n, plain in enumerate([packed, texts[2]], 1):
        data = ChaCha20Poly1305(key).encrypt(n.to_bytes(12), plain, None)
        sent.append(Sealed(roster.epoch, n, data, n == 1))
    for original in sent:
        message, reader = msgpack.unpackb(frame(original)[2:]), FrameReader.of_host()
        reader.feed(framed(mutated_value(message, chance) if chance.random() < 0.2 else message))
        with suppress(ProtocolError, ValueError):
            for one in reader:
                if isinstance(one, Roster):
                    replica.take_roster(one)
                elif isinstance(one, Sealed):
                    replica.take_record(one)
    Election(replica, 0, 0, claim=1).ballots(10)
    with suppress(ValueError):
        if replica.records:
            TableCopy.unpacked(*unseal(replica.records, key))


def fuzz_ballots(chance: Random) -> None:
    """One standby of three sends another what it likes. That is one vote too few to win by."""
    replica, rogue, _ = table_with_standbys(chance)[1].values()
    assert replica.roster
    assert rogue.roster
    election = Election(replica, 0, 0, claim=1)
    own, to = rogue.roster.standbys[place_in(rogue.roster) or 0].id, rogue.known()[election.own_id]
    for now in range(8, 28):
        term = election.term + chance.choice([0, 0, 2, 10**6])
        vote, port = chance.choice([None, own, to.id]), chance.choice([0, 1])
        ballot = Ballot(*rogue.extent, 1, True, term, vote, rogue.roster.share, port)
        fields = msgpack.unpackb(msgspec.msgpack.encode(ballot))
        datagram = wrap(chance.choice([ballot, mutated_value(fields, chance)]), own, to)
        if chance.random() < 0.2:
            datagram = mutated_bytes(datagram, chance)
        if heard := unwrap(datagram, replica.known()):
            election.hear(*heard, now)
        for standby, answer in election.ballots(now):
            wrap(answer, election.own_id, standby)
        assert not election.victory, "one guest has taken the table"
