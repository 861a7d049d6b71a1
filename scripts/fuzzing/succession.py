"""What hosts and heirs send each other so that a table can move."""

import json
import zlib
from contextlib import suppress
from random import Random

import msgpack
import msgspec
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from fuzzing.mutation import mutated_bytes, mutated_value
from fuzzing.tables import Guest, new_table, parse_action
from kortnet.engine.races import Arrival
from kortnet.succession.ballots import Ballot, unwrap, wrap
from kortnet.succession.election import Election
from kortnet.succession.estate import Estate, unseal
from kortnet.succession.inheritance import Inheritance, place_in
from kortnet.succession.shares import combine
from kortnet.table.table import Table
from kortnet.wire.framing import FrameReader, ProtocolError, frame
from kortnet.wire.messages import (
    Command,
    Hosting,
    Sealed,
    Volunteer,
    Will,
    Witness,
)
from rig.wire_client import framed


def table_with_heirs(chance: Random) -> tuple[Table, dict[Guest, Inheritance]]:
    table, guests = new_table(chance)
    heirs = {guest: Inheritance() for guest in guests[1:]}
    for guest in heirs:
        table.hear_heir(guest, Volunteer(4000))
    for guest, inheritance in [*heirs.items()] * 4:
        for message in list(guest.received):
            if isinstance(message, Will):
                inheritance.take_will(message)
                table.hear_heir(guest, Witness(message.epoch))
            elif isinstance(message, Sealed):
                inheritance.take_record(message)
    return table, heirs


def fuzz_heirs_to_host(chance: Random) -> None:
    """One guest comes, goes and says what it likes. It gets no estate, and one share of a key."""
    table, heirs = table_with_heirs(chance)
    guest, epoch = next(iter(heirs)), max(one.extent[0] for one in heirs.values())
    shares: dict[int, bytes] = {}
    for _ in range(20):
        number = chance.choice([0, 2, 9999, 2**53, epoch, epoch + 1, epoch + 2])
        handover = Command(1, parse_action("handover Bo"))
        said = chance.choice([Volunteer(1, number), Witness(number), Hosting(number, 1), handover])
        message, reader = msgpack.unpackb(frame(said)[2:]), FrameReader.of_client()
        reader.feed(framed(mutated_value(message, chance) if chance.random() < 0.3 else message))
        with suppress(ProtocolError):
            for sent in reader:
                if isinstance(sent, Volunteer | Witness | Hosting):
                    table.hear_heir(guest, sent)
                elif isinstance(sent, Command):
                    table.submit(guest, sent, Arrival(0, 0))
        assert not table.handovers.pending
        for will in guest.received:
            if isinstance(will, Will) and will.heirs:
                assert len(will.heirs) > 1
                assert shares.setdefault(will.epoch, will.share) == will.share
        if chance.random() < 0.2:
            if chance.random() < 0.5:
                table.depart(guest, on_purpose=chance.random() < 0.5)
            guest = Guest(table, "Bo")


def fuzz_estates(chance: Random) -> None:
    """A host's wills and records, with any nonsense under a good seal."""
    table, heirs = table_with_heirs(chance)
    inheritance = next(iter(heirs.values()))
    wills = [one.will for one in heirs.values() if one.will]
    key, will = combine({place_in(will) or 0: will.share for will in wills}), wills[0]
    estate = msgspec.to_builtins(table.heirs.estate())
    parts = [
        [estate["venue"], estate["document"]["room"]],
        [estate["document"]["match"], [["Bo", "00", 1]]],
        [[["room", "paused", True]], ["Bo", "00", 2]],
    ]
    texts, at = [json.dumps(part).encode() for part in parts], chance.randrange(len(parts))
    odd = json.dumps(mutated_value(parts[at], chance)).encode()
    texts[at] = chance.choice([odd, odd, mutated_bytes(texts[at], chance), b"[" * 60_000])
    packed = msgpack.packb([zlib.compress(texts[0]), texts[1]])
    with suppress(ValueError):
        Estate.unpacked(mutated_bytes(packed, chance))
    sent: list[Will | Sealed] = [will]
    for n, plain in enumerate([packed, texts[2]], 1):
        data = ChaCha20Poly1305(key).encrypt(n.to_bytes(12), plain, None)
        sent.append(Sealed(will.epoch, n, data, n == 1))
    for original in sent:
        message, reader = msgpack.unpackb(frame(original)[2:]), FrameReader.of_host()
        reader.feed(framed(mutated_value(message, chance) if chance.random() < 0.2 else message))
        with suppress(ProtocolError, ValueError):
            for one in reader:
                if isinstance(one, Will):
                    inheritance.take_will(one)
                elif isinstance(one, Sealed):
                    inheritance.take_record(one)
    Election(inheritance, 0, 0, claim=1).ballots(10)
    with suppress(ValueError):
        unseal(inheritance.records, key)


def fuzz_ballots(chance: Random) -> None:
    """One heir of three sends another what it likes. That is one vote too few to win by."""
    inheritance, rogue, _ = table_with_heirs(chance)[1].values()
    assert inheritance.will
    assert rogue.will
    election = Election(inheritance, 0, 0, claim=1)
    own, to = rogue.will.heirs[place_in(rogue.will) or 0].id, rogue.known_heirs()[election.own_id]
    for now in range(8, 28):
        term = election.term + chance.choice([0, 0, 2, 10**6])
        vote, port = chance.choice([None, own, to.id]), chance.choice([0, 1])
        ballot = Ballot(*rogue.extent, 1, True, term, vote, rogue.will.share, port)
        fields = msgpack.unpackb(msgspec.msgpack.encode(ballot))
        datagram = wrap(chance.choice([ballot, mutated_value(fields, chance)]), own, to)
        if chance.random() < 0.2:
            datagram = mutated_bytes(datagram, chance)
        if heard := unwrap(datagram, inheritance.known_heirs()):
            election.hear(*heard, now)
        for heir, answer in election.ballots(now):
            wrap(answer, election.own_id, heir)
        assert not election.victory, "one guest has taken the table"
