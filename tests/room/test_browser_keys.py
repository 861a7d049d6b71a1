"""A browser's key is replaced when it follows a link, and its place goes along."""

import pytest

from kortnet.engine.refusals import Refused
from kortnet.room.guest_list import MAX_SPARE_KEYS, Rekeying
from kortnet.store.access import key_digest
from kortnet.wire.messages import Join
from support.tabletop import Guest, Tabletop


def key(label):
    return label.encode().ljust(32)


def browse(top, name, own, upcoming, former=()):
    """Joins as the page's server does: with the next key, if the present one is to be replaced."""
    upcoming, former = [*map(key, upcoming)], [*map(key, former)]
    rekeying = top.room.guests.rekeying(name, key(own), upcoming, former)
    guest = Guest(top, name, "127.0.0.1")
    join = Join(name, upcoming[0] if rekeying.member else key(own), key("session"))
    top.room.admit(guest, join, owner=False, knows_password=True, rekeying=rekeying)
    return guest


def keys_of(top, name):
    member = top.room.state.person(name)
    return [member.key, *member.spare_keys]


def digests(labels):
    return [key_digest(key(label)) for label in labels]


def test_a_browser_that_comes_back_with_its_key_keeps_it_and_one_spare():
    top = Tabletop("vandatta")
    for _ in range(2):
        browse(top, "Ada", "a", "bc")
        assert keys_of(top, "Ada") == digests("ab")
    assert top.room.guests.rekeying("Ada", key("a"), [key("b"), key("c")], []) == Rekeying(
        None, key("b"), [key("a")]
    )


def test_a_link_carries_the_place_to_another_browser_and_is_then_spent():
    top = Tabletop("vandatta")
    browse(top, "Ada", "a", "bc")
    moved = browse(top, "Whoever", "x", "yz", former="a")
    assert (moved.welcome.name, keys_of(top, "Ada")) == ("Ada", digests("ybz"))
    with pytest.raises(Refused, match="seat_needs_key") as refused:
        browse(top, "Eve", "e", "fg", former="a")
    assert (refused.value.details, moved.mirror.names) == ({"who": "Eve"}, ["Ada"])


def test_the_first_browser_gets_its_place_back_with_its_spare_key():
    top = Tabletop("vandatta")
    browse(top, "Ada", "a", "bc")
    browse(top, "Ada", "x", "yz", former="a")
    assert browse(top, "Ada", "a", "bc").mirror.names == ["Ada"]
    assert keys_of(top, "Ada") == digests("bzc")


def test_a_browser_that_opens_its_own_link_gets_a_new_key():
    top = Tabletop("vandatta")
    browse(top, "Ada", "a", "bc")
    browse(top, "Ada", "a", "bc", former="a")
    assert keys_of(top, "Ada") == digests("bc")


def test_a_link_does_nothing_for_a_browser_that_has_a_place_of_its_own():
    top = Tabletop("vandatta")
    browse(top, "Ada", "a", "bc")
    browse(top, "Bo", "m", "no")
    with pytest.raises(Refused, match="seat_needs_key"):
        browse(top, "Bo", "m", "no", former="a")
    assert [keys_of(top, "Ada"), keys_of(top, "Bo")] == [digests("ab"), digests("mn")]


def test_the_link_of_someone_who_was_removed_says_so():
    top = Tabletop("vandatta")
    leader = top.join("Bo")
    browse(top, "Ada", "a", "bc")
    leader.do("remove Ada")
    with pytest.raises(Refused) as refused:
        browse(top, "Ada", "x", "yz", former="a")
    assert refused.value.code == "removed"


def test_only_the_latest_spare_keys_are_kept():
    top = Tabletop("vandatta")
    spares = [f"spare {number}" for number in range(MAX_SPARE_KEYS + 2)]
    for spare in spares:
        browse(top, "Ada", "a", [spare, "unused"])
    assert keys_of(top, "Ada") == digests(["a", *spares[2:]])


def test_a_seat_that_is_given_to_another_machine_opens_to_no_former_key():
    top = Tabletop("vandatta")
    leader = top.join("Bo")
    browse(top, "Ada", "a", "bc").vanish()
    with pytest.raises(Refused, match="seat_needs_key"):
        browse(top, "Ada", "x", "yz")
    leader.do("allow Ada")
    assert keys_of(top, "Ada") == digests("x")
