"""A standby holds the whole table, and can learn nothing from it alone."""

from contextlib import suppress
from itertools import combinations

import msgspec
import pytest
from msgspec.structs import replace

from kortnet.failover.log import place_in, unseal
from kortnet.failover.shares import combine
from kortnet.store.document import updated
from kortnet.store.table_copy import TableCopy
from kortnet.wire.framing import FrameReader
from kortnet.wire.messages import Roster, Sealed
from support.tabletop import Tabletop


def with_standbys(game, size=4, **options):
    top, guests = Tabletop.playing(game, size, **options)
    top.make_standbys(guests[1:])
    return top, guests


def learned_by(guest):
    """All that it was sent, with random bytes reduced to their sizes and epochs to their order."""
    reader, epochs, learned = FrameReader.of_host(), {}, []
    reader.feed(guest.received)
    for message in reader:
        if isinstance(message, Sealed | Roster):
            message = replace(message, epoch=epochs.setdefault(message.epoch, len(epochs)))
        if isinstance(message, Sealed):
            message.data = len(message.data)
        if isinstance(message, Roster):
            message.share = len(message.share)
            message.standbys = [(standby.host, standby.port) for standby in message.standbys]
        learned.append(message)
    assert any(isinstance(message, Sealed) for message in learned)
    return learned


def test_a_standby_learns_nothing_of_the_hands_or_the_stock_in_vandatta():
    learned = []
    for hand, stock in [("2c 3d", "9c Qd Ks"), ("10s Kd", "10d 4s 10c")]:
        top, (ada, *standbys) = Tabletop.playing("vandatta", 3)
        top.state.hands = [hand.split(), ["4c", "5c"], ["6c", "6d"]]
        top.state.pile, top.state.suit, top.state.stock = ["7h"], "h", stock.split()
        top.make_standbys(standbys)
        ada.do("draw", "draw")
        learned.append(learned_by(standbys[0]))
    assert learned[0] == learned[1]


def test_a_standby_learns_nothing_of_the_hands_in_games():
    learned = []
    for kept in ("7c 7d 7h", "10c 10d Ks"):
        top, (ada, bo, cy, di) = Tabletop.playing("games", 4, pace=1)
        top.state.hands[0] = ["2c", *kept.split()]
        top.state.stock = sorted(top.state.stock, reverse="K" in kept)
        top.make_standbys([bo, cy, di])
        top.wait_until(lambda top=top: top.state.grip)
        ada.do(f"grab {top.state.table[0]}", "discard 2c")
        learned.append(learned_by(bo))
    assert learned[0] == learned[1]


def test_a_standby_learns_nothing_of_the_opponents_sign():
    learned = {}
    for sign in ("wink", "cough", "ear"):
        top, (ada, bo, cy, di) = with_standbys("games", rules={"signals": "signs"})
        ada.do(f"propose {sign}")
        cy.do("accept")
        ada.do("signal" if sign == "wink" else "gesture wink")
        top.make_standbys([top.join(di.name)])  # which brings a whole copy
        learned[sign] = learned_by(bo)
    assert learned["wink"] == learned["cough"] == learned["ear"]


def test_a_signal_sends_a_standby_nothing_and_leaves_no_trace_in_later_records():
    learned = []
    for command in ("signal", "look"):
        top, (ada, bo, cy, di) = with_standbys("games", pace=1)
        top.wait_until(lambda top=top: top.state.grip)
        before = bo.received, di.received
        ada.do(command)
        assert bool(cy.named("signal")) == (command == "signal")
        assert (bo.received, di.received) == before
        ada.do(f"grab {top.state.table[0]}")
        top.make_standbys([top.join(di.name)])
        assert bo.replica.records[-1].whole
        learned.append(learned_by(bo))
    assert learned[0] == learned[1]


@pytest.mark.parametrize(
    ("game", "laptops", "needed"), [("vandatta", 3, 2), ("games", 4, 3), ("vandatta", 7, 4)]
)
def test_it_takes_most_of_the_laptops_to_open_the_log(game, laptops, needed):
    top, (ada, *standbys) = with_standbys(game, laptops)
    ada.do("pause")
    truth = msgspec.json.decode(msgspec.json.encode(updated({}, top.room.state, {"1": top.state})))
    assert [{*hand} for hand in top.state.hands] == [{*one.board.hand} for one in (ada, *standbys)]
    rosters = [standby.replica.roster for standby in standbys]
    for number in range(1, laptops):
        for league in combinations(rosters, number):
            key, opened = combine({place_in(roster): roster.share for roster in league}), None
            with suppress(ValueError):
                opened = TableCopy.unpacked(*unseal(standbys[0].replica.records, key)).document
            assert opened == (truth if number >= needed else None)
