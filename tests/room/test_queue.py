"""More people than seats: the queue, and taking turns."""

import msgspec
import pytest

from kortnet.engine.screen import Ask
from support.party import finish, party, teams


def queue(guest):
    return guest.table.tables[0].queue


def test_the_ninth_watches_and_sees_their_place_and_the_leader_is_offered_two_ways():
    top, (leader, *_, ninth) = party("vandatta", 9)
    tenth = top.join("Tenth")
    assert (ninth.table.seat, queue(leader)) == (None, ["P8", "Tenth"])
    assert "number 2 in the queue" in tenth.presenter().screen().prompt.text
    assert [event.count for event in leader.named("queued")] == [1, 2]
    presenter = leader.presenter()
    assert presenter.screen().prompt.offers == ("turns", "split")
    leader.do("turns longest")
    assert presenter.screen().prompt.offers == ("start",)
    ninth.do("watch")
    assert (ninth.ask("sit"), queue(leader)) == ("table_full", ["Tenth", "P8"])
    leader.do("watch")
    assert (tenth.table.seat, queue(leader)) == (7, ["P8"])


def test_with_enough_seats_nothing_speaks_of_a_room_or_of_tables():
    _top, (leader, _) = party("vandatta", 2)
    presenter = leader.presenter()
    presenter.viewer.question = Ask("menu")
    shown = msgspec.json.encode(presenter.screen()).decode().lower()
    assert not [
        word for word in ("room", "queue", "table 1", "tournament", "split") if word in shown
    ]


def test_everyone_plays_about_as_often_as_anyone_else():
    top, guests = party("vandatta", 11)
    played = dict.fromkeys(guests, 0)
    for _ in range(11):
        waited = queue(guests[0]) if guests[0].table.match else []
        guests[0].do("start")
        assert set(waited) <= set(guests[0].mirror.names)
        for guest in guests:
            played[guest] += guest.table.seat is not None
        finish(top, 1)
    assert max(played.values()) - min(played.values()) <= 2


@pytest.mark.parametrize(("turns", "out"), [("losers", ["P7"]), ("off", ["P8"])])
def test_the_leader_chooses_who_goes_out(turns, out):
    top, guests = party("vandatta", 9)
    guests[0].do(f"turns {turns}", "start")
    finish(top, 1)
    told = guests[7].presenter().screen().prompt.text
    assert ("sit out" in told) == (turns == "losers")
    leaders = guests[0].presenter().screen().prompt.text
    assert leaders.endswith("In: P8. Out: P7.") == (turns == "losers")
    guests[0].do("start")
    assert queue(guests[0]) == out


def test_a_winner_never_goes_out_for_a_loser():
    top, guests = party("vandatta", 20)
    guests[0].do("turns losers", "start")
    finish(top, 1, best_first=[5])
    guests[0].do("start")
    assert guests[0].mirror.names == ["P5", *(f"P{number}" for number in range(8, 15))]


@pytest.mark.parametrize("people", [11, 12, 15])
def test_pairs_stay_whole(people):
    top, guests = party("games", people)
    pairs, names = set(), {guest.name for guest in guests}
    for _ in range(8):
        guests[0].do("start")
        pairs |= {pair for pair in teams(guests[0]) if pair <= names}
        finish(top, 1)
    assert len(pairs) == len(set().union(*pairs)) // 2 == people // 2
    assert {one.name for result in top.room.state.results for one in result.people} == names


def test_those_who_sat_down_before_a_smaller_game_was_chosen_can_take_turns():
    _top, (leader, *_) = party(None, 12, rules=None)
    leader.do("game vandatta", "turns", "start")
    assert queue(leader) == ["P8", "P9", "P10", "P11"]
