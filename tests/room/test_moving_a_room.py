"""The room's part in a handover or a takeover: who stands by, who leads, and what is held."""

import pytest

from kortnet.engine.actions import Handover, Look, Pause
from kortnet.engine.news import HandoverFailed, PassedOver
from kortnet.engine.presence import PATIENCE_SECONDS
from kortnet.engine.refusals import Refused
from kortnet.engine.table_view import Doubt
from kortnet.failover.host import CONFIRM_SECONDS, HANDOVER_SECONDS, Takeover
from kortnet.net.address import Address
from kortnet.room import salvage
from kortnet.room.replication import MAX_LAPTOPS
from kortnet.room.saved import read_match
from kortnet.room.scorekeeper import undone_results
from kortnet.store.access import Access
from kortnet.store.table_copy import TableCopy
from kortnet.wire.framing import frame
from kortnet.wire.messages import Hosting, LaterTerm, Moved
from support.party import finish, play_a_little
from support.tabletop import Tabletop

pytestmark = pytest.mark.usefixtures("disk")

ACCESS = Access("identity", None, None, 4000, solo=False)
ADDRESSES = {"Ada": "127.0.0.1", "Bo": "192.0.2.2", "Cy": "192.0.2.3", "Di": "192.0.2.4"}


def join(top, name, **fields):
    return top.join(name, address=ADDRESSES[name], session=name, **fields)


def laptops(**options):
    """Ada hosts, and the other three stand by."""
    top = Tabletop("vandatta", hosted=True, rules={"target": 500}, **{"access": ACCESS} | options)
    guests = [join(top, name, owner=name == "Ada") for name in ADDRESSES]
    top.make_standbys(guests[1:])
    return top, guests


def reopened(top, takeover=None):
    copy = TableCopy.unpacked(top.room.replication.packed_copy())
    again = Tabletop()
    again.resume(read_match(salvage.write_inherited(copy)), access=ACCESS, takeover=takeover)
    return again


def inherited(top, heir, *, handed_over):
    again = reopened(top, Takeover(2, 0 if handed_over else 3))
    again.room.people.inherit(heir, handed_over=handed_over)
    return again


def urls(*hosts):
    return [Address(host, 4000).url for host in hosts]


def test_everyone_is_told_who_can_host_and_where_to_look_for_the_room():
    _, [ada, *_] = laptops()
    assert (ada.table.host, ada.table.can_host) == ("Ada", ["Bo", "Cy", "Di"])
    assert ada.table.standbys == urls("192.0.2.2", "192.0.2.3", "192.0.2.4")


def test_a_room_that_stays_can_be_handed_over_and_a_solo_one_cannot():
    _, [ada, *_] = laptops(stays=True)
    assert (ada.table.can_host, ada.table.standbys) == (["Bo", "Cy", "Di"], [])
    _, [ada, *_] = laptops(access=Access("", None, None, 0, solo=True))
    assert (ada.table.can_host, ada.table.standbys) == ([], [])


def test_a_guest_on_the_hosts_machine_is_of_no_use_once_someone_comes_from_another():
    top = Tabletop("vandatta")
    ada, *others = top.join("Ada", owner=True), top.join("Bo"), top.join("Cy")
    top.make_standbys([ada, *others])
    assert (ada.table.can_host, len(top.room.state.standbys)) == (["Bo", "Cy"], 2)
    join(top, "Di")
    assert ada.table.can_host == []


@pytest.mark.parametrize(
    ("account", "address", "count"),
    [("Bo", "192.0.2.9", 3), ("Ed", "192.0.2.2", 3), ("Ed", "192.0.2.9", 4)],
)
def test_a_machine_holds_one_share_whatever_its_players_and_addresses(account, address, count):
    top, guests = laptops()
    top.make_standbys([top.join("Ed", account, address=address), *guests[1:]])
    assert len(top.room.state.standbys) == count


def test_those_in_the_queue_stand_by_and_those_who_only_watch_do_not():
    top, guests = laptops()
    guests[0].do("start")
    queued = top.join("Ed", address="192.0.2.5")
    watching = top.join("TV", address="192.0.2.6", watch=True)
    top.make_standbys([queued, watching, *guests[1:]])
    assert [*top.room.state.laptops] == ["Bo", "Cy", "Di", "Ed"]


def test_the_latest_laptops_are_remembered_by_name_until_their_people_leave():
    top, [_, bo, cy, di] = laptops()
    cy.vanish()
    di.vanish(on_purpose=True)
    bo.do("name Bosse")
    assert top.room.state.laptops == {"Cy": "192.0.2.3", "Bosse": "192.0.2.2"}
    earlier = {f"Old{number}": "192.0.2.9" for number in range(MAX_LAPTOPS)}
    top.room.state.laptops = earlier | top.room.state.laptops
    top.room.refresh()
    assert [*top.room.state.laptops] == [*[*earlier][2:], "Cy", "Bosse"]


def test_a_room_that_is_being_handed_over_is_held_until_that_has_failed():
    top, [ada, bo, *_] = laptops()
    ada.do("start", Handover("Bo"))
    assert top.table.match.halted
    assert (bo.table.moving, ada.ask("draw"), bo.ask(Look())) == (True, "table_moving", None)
    with pytest.raises(Refused) as refused:
        top.join("Ed")
    assert refused.value.code == "table_moving"
    top.wait(HANDOVER_SECONDS - 0.1)
    assert bo.table.moving
    top.wait(0.2)
    assert (bo.table.moving, play_a_little(ada)) == (False, True)
    ada.do("lock")
    assert bo.named("handover_failed") == [HandoverFailed("Bo")]


@pytest.mark.parametrize("branch", [True, False])
def test_once_the_heir_has_opened_the_room_everyone_is_pointed_there(branch):
    top, guests = laptops()
    offers = []
    top.room.on_offer = lambda: offers.append(top.room.replication.host.offered_at)
    guests[0].do(Handover("Bo"))
    for guest in (guests[2], guests[1], guests[1]):
        top.room.hear_standby(guest, Hosting(top.room.state.offered, 4001))
    assert offers == [Address("192.0.2.2", 4001)]
    top.room.point_to(offers[0], branch=branch)
    for guest in guests:
        assert guest.received.endswith(frame(Moved("192.0.2.2", 4001, branch)))
        assert guest.closed is True
    assert len(top.room.state.laptops) == 3


def test_a_room_that_is_closed_with_a_reason_has_no_standbys_left_to_wait_for():
    top, guests = laptops()
    guests[0].do("start")
    top.room.close(Refused("table_closed"))
    assert [guest.closed for guest in guests] == ["table_closed"] * 4
    again = reopened(top)
    assert (again.room.state.laptops, join(again, "Ada", owner=True).table.doubt) == ({}, None)


@pytest.mark.parametrize(
    ("leader", "handed_over", "has_break", "leads", "leads_once_all_are_back"),
    [
        ("Ada", True, False, "Bo", "Bo"),
        ("Cy", True, False, "Bo", "Bo"),
        ("Ada", False, False, "Bo", "Ada"),
        ("Cy", False, False, "Cy", "Cy"),
        ("Cy", True, True, "Cy", "Cy"),
    ],
)
def test_the_controls_come_along_with_the_room_unless_a_guest_had_them(
    leader, handed_over, has_break, leads, leads_once_all_are_back
):
    top, [ada, bo, *_] = laptops()
    ada.do("start", f"lead {leader}")
    if has_break:
        bo.do("break")
    again = inherited(top, "Bo", handed_over=handed_over)
    assert (again.room.state.host, again.room.state.leader) == ("Bo", leads)
    back = [join(again, name, owner=name == "Bo") for name in ("Bo", "Cy", "Di", "Ada")]
    assert back[0].table.leader == leads_once_all_are_back


@pytest.mark.parametrize(("handed_over", "stood_in"), [(True, []), (False, ["Ada"])])
def test_a_bot_plays_at_once_for_a_host_who_vanished(handed_over, stood_in):
    top, guests = laptops()
    guests[0].do("start")
    bo = join(inherited(top, "Bo", handed_over=handed_over), "Bo", owner=True)
    assert [one.name for one in bo.table.seats if one.stand_in] == stood_in


def test_an_inherited_room_is_held_until_its_own_player_confirms_it():
    top, _ = laptops()
    again = inherited(top, "Bo", handed_over=True)
    bo = join(again, "Bo", owner=True)
    assert (bo.table.moving, bo.ask("start")) == (True, "table_moving")
    again.room.hear_standby(bo, Hosting(2, 4000))
    assert (bo.table.moving, bo.table.term, bo.ask("start")) == (False, 2, None)


def test_a_resumed_match_is_in_doubt_until_too_few_are_missing_to_have_gone_on():
    top, guests = laptops()
    guests[0].do("start")
    again = reopened(top)
    ada = join(again, "Ada", owner=True)
    assert (ada.table.doubt, ada.table.paused) == (Doubt(["Bo", "Cy", "Di"]), True)
    assert (ada.welcome.applied, ada.ask("draw")) == ([1], "paused")
    join(again, "Bo")
    assert (ada.table.doubt, ada.table.paused) == (None, False)


def test_only_the_leader_goes_on_past_a_later_state_and_latecomers_are_told():
    top, guests = laptops()
    guests[0].do("start")
    again = reopened(top)
    ada = join(again, "Ada", owner=True)
    again.join("Stranger", later=LaterTerm(9, "Nobody"))
    bo = join(again, "Bo", later=LaterTerm(2, "Cy"))
    bo.ask(Pause(on=False))
    ada.do("lock")
    assert ada.table.doubt == Doubt(["Cy", "Di"], "Cy")
    ada.do(Pause(on=False))
    assert (ada.table.doubt, ada.table.term > 2) == (None, True)
    for guest in (bo, join(again, "Di"), join(again, "Cy")):
        assert guest.named("passed_over") == [PassedOver("Cy")]
    assert join(again, "Bo").named("passed_over") == []


def test_results_from_when_the_standbys_were_lost_can_be_undone():
    top, [ada, *others] = laptops()
    ada.do("start")
    finish(top, 1)
    ada.do("start")
    assert undone_results(top.room.state) == []
    for guest in others:
        guest.vanish()
    ada.do("end", "start", "end")
    assert [(one.number, one.undone) for one in undone_results(top.room.state)] == [
        (2, True),
        (3, True),
    ]


def test_an_inherited_room_that_is_confirmed_too_late_stays_held():
    again = inherited(laptops()[0], "Bo", handed_over=True)
    bo = join(again, "Bo", owner=True)
    again.wait(CONFIRM_SECONDS)
    again.room.refresh()
    again.room.hear_standby(bo, Hosting(2, 4000))
    assert bo.table.moving


def test_a_bot_that_played_for_someone_goes_on_at_once_after_a_takeover():
    top, guests = laptops(pace=1)
    guests[0].do("start")
    guests[3].vanish()
    top.wait(PATIENCE_SECONDS)
    bo = join(inherited(top, "Bo", handed_over=True), "Bo", owner=True)
    assert [one.name for one in bo.table.seats if one.stand_in] == ["Di"]


def test_a_standby_keeps_its_share_when_a_player_ahead_of_it_is_on_the_same_machine():
    top = Tabletop("vandatta")
    first, second = (top.join(name, address="192.0.2.2") for name in ("Bo", "Cy"))
    other = join(top, "Di")
    top.make_standbys([second, other])
    top.make_standbys([first, second, other])
    assert [*top.room.state.laptops] == ["Cy", "Di"]


def test_a_result_is_undone_in_the_term_that_the_room_has_now():
    top = Tabletop("vandatta", bots=1)
    top.join("Ada").do("start", "end")
    top.room.state.alone_since, top.room.state.term = 1, 3
    assert [(one.number, one.term) for one in undone_results(top.room.state)] == [(1, 3)]
