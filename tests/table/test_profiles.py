"""Changing one's name and face."""

import pytest

from kortnet.engine.actions import ChooseFace, Rename
from kortnet.engine.refusals import Refused
from kortnet.engine.seats import FACES
from kortnet.room.profiles import FACES_AT_ONCE, NAMES_AT_ONCE
from support.tabletop import NAMES, Tabletop


def test_everything_follows_a_new_name():
    top = Tabletop("games", size=4, hosted=True, rules={"target": 1})
    ada = top.join("Ada", owner=True, session="one")
    bo, cy, di = map(top.join, NAMES[1:4])
    top.make_standbys([bo, cy, di])
    assert ada.ask(Rename("Eva")) == "match_in_progress"
    top.state.hands[2] = ["7c", "7d", "7h", "7s"]
    ada.do("games")
    ada.do(Rename("  Eva "))
    bo.do(Rename("BO"))
    table = cy.table
    assert (ada.mirror.name, table.leader, table.host) == ("Eva", "Eva", "Eva")
    assert table.tally["wins"] == {"Eva": 1, "Cy": 1}
    assert [one.name for one in table.results[0].players] == ["Eva", "BO", "Cy", "Di"]
    assert (top.table.state.seats[2].partner, cy.named("renamed")[0].who) == ("Eva", "Ada")
    assert top.room.state.laptops.keys() == {"BO", "Cy", "Di"}
    welcome = top.join("Ada", owner=True, session="one", again=True).welcome
    assert (welcome.name, welcome.applied) == ("Eva", [2, 3])


def test_a_new_name_is_checked_like_a_newcomers():
    top = Tabletop("vandatta", hosted=True)
    host = top.join("Host", owner=True)
    ada, _bo, _cy = map(top.join, NAMES[:3])
    host.do("remove Cy")
    host.vanish(on_purpose=True)
    for name in ("bo", "B\u043e", "cy", "host"):
        assert ada.ask(Rename(name)) == "name_in_use"
    assert ada.ask(Rename(" ")) is not None
    answers = [ada.ask(Rename(f"Ada {number}")) for number in range(NAMES_AT_ONCE + 1)]
    assert answers[-2:] == [None, "too_many_changes"]


def test_their_own_account_gets_the_seat_under_any_of_their_names():
    top, (ada, _bo) = Tabletop.playing("vandatta", 2)
    ada.do("end", Rename("Eva"), Rename("Ida"), "start")
    ada.vanish()
    with pytest.raises(Refused, match="seat_needs_key"):
        top.join("Ida", "a stranger")
    top.wait(31)
    for name in ("Ida", "Ada", "Eva"):
        back = top.join(name, "Ada", knows_password=False)
        assert (back.mirror.name, back.table.seat, back.table.leader) == ("Ida", 0, "Ida")
    assert top.join("Flo", "Ada").table.seat is None


def test_a_removal_holds_under_an_earlier_name_on_a_shared_account():
    top = Tabletop()
    ada, bo = top.join("Ada", "home"), top.join("Bo", "home")
    bo.do(Rename("Cy"))
    ada.do("remove Cy")
    with pytest.raises(Refused, match="removed"):
        top.join("Bo", "home", again=True)


def test_faces_differ_while_they_can_and_follow_the_name_or_a_wish():
    top = Tabletop("vandatta", bots=2)
    ada = top.join("Ada")
    ada.do("bot")
    for number in range(FACES - 4):
        top.join(f"w{number}", watch=True)
    assert {one.face for one in ada.table.seats + ada.table.watchers} == set(range(FACES))
    assert top.join("Bo", watch=True, face=3).table.watchers[-1].face == 3
    assert len({Tabletop().join(name).table.seats[0].face for name in NAMES}) > 3


def test_a_face_can_be_changed_in_a_match_but_not_without_end():
    _top, (ada, bo) = Tabletop.playing("vandatta", 2)
    answers = [ada.ask(ChooseFace(number % FACES)) for number in range(FACES_AT_ONCE + 1)]
    assert (answers[-2:], bo.table.seats[0].face) == ([None, "too_many_changes"], FACES - 1)
