"""Two laptops find out whether they share a league without telling a stranger anything."""

import msgspec
import pytest

from kortnet.league import exchange
from kortnet.league.book import book_path
from kortnet.league.entries import ID_SIZE, filed
from kortnet.league.exchange import Swap
from kortnet.wire.framing import ProtocolError
from support.results import keep, meet, on_laptop, result

TABLE = b"a certificate"
PLAYED = [result(day, "Ada", "Bo", league="Lunch") for day in range(5)]


def test_hints_are_read_only_with_the_entry_and_at_the_table_that_gave_them(tmp_path):
    with on_laptop(tmp_path / "host"):
        keep(*PLAYED[:3], result(1, "Mum", "Dad", league="Home"))
        hints = exchange.hints("lunch", TABLE)
    assert len(hints) == 3 * ID_SIZE
    assert not any(filed(one).id in hints for one in PLAYED)
    keep(PLAYED[3])
    assert exchange.entry_in_common("Lunch", TABLE, hints) is None
    keep(PLAYED[1])
    assert exchange.entry_in_common("Lunch", TABLE, hints) == filed(PLAYED[1]).id
    assert exchange.entry_in_common("Lunch", b"another", hints) is None


def test_a_laptop_has_a_league_or_an_entry_only_under_that_leagues_name():
    keep(PLAYED[0])
    own, other = (filed(one).id for one in PLAYED[:2])
    assert [exchange.has_any("LUNCH", id) for id in (None, own, other)] == [True, True, False]
    assert [exchange.has_any("Home", id) for id in (None, own)] == [False, False]


def test_a_laptop_knows_its_leagues_and_the_last_that_people_played_in():
    assert exchange.own_leagues() == ([], "")
    keep(PLAYED[0], result(1, "Mum", "Dad", league="Home"), result(2, "Ada", "Bot", league="Lunch"))
    assert exchange.own_leagues() == (["Lunch", "Home"], "Home")


def test_two_laptops_even_out_in_batches_and_then_have_one_ledger(tmp_path, monkeypatch):
    monkeypatch.setattr(exchange, "BATCH", 2)
    host, guest = tmp_path / "host", tmp_path / "guest"

    def ledger(home):
        with on_laptop(home):
            return exchange.ledger("Lunch")

    with on_laptop(host):
        keep(*PLAYED[:4])
        inventory = exchange.inventory("Lunch")
    with on_laptop(guest):
        keep(*PLAYED[3:])
        swaps = iter(exchange.Differences("Lunch", inventory).next_swap, None)
        asked = [msgspec.msgpack.decode(one, type=Swap) for one in swaps]
    assert [(len(one.entries), len(one.wanted)) for one in asked] == [(1, 2), (0, 1)]
    assert ledger(host) != ledger(guest)
    meet(host, guest, "Lunch")
    assert ledger(host) == ledger(guest)


def test_a_swap_that_brings_nothing_makes_no_book_and_a_malformed_one_is_refused():
    answer = exchange.answer("Lunch", msgspec.msgpack.encode(Swap(wanted=[bytes(ID_SIZE)])))
    assert (msgspec.msgpack.decode(answer, type=Swap), book_path().exists()) == (Swap(), False)
    with pytest.raises(ProtocolError, match=r"^a swap is malformed$"):
        exchange.answer("Lunch", b"\xc1")
