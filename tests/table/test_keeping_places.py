"""What is kept for someone who is away, and how seats are found for those who come."""

from pathlib import Path

import msgspec
import pytest

from kortnet.engine.actions import Sit
from kortnet.engine.presence import LONG_SECONDS, PATIENCE_SECONDS
from kortnet.engine.refusals import Refused
from kortnet.failover.host import Takeover
from kortnet.games import GAMES
from kortnet.room.saved import SavedMatch
from kortnet.room.state import RoomState
from kortnet.store.journal import Receipts
from kortnet.wire.limits import MAX_PEOPLE
from support.tabletop import NAMES, Tabletop


def lobby(game, people, **options):
    top = Tabletop(game, **options)
    return top, [top.join(name) for name in NAMES[:people]]


def partner(guest, name):
    names = guest.mirror.names
    return names[names.index(name) - len(names) // 2]


def resumed(first, **options):
    top, room = Tabletop(), msgspec.convert(msgspec.to_builtins(first.room.state), RoomState)
    top.resume(SavedMatch(Path(), None, room, [first.table.match.game], Receipts(), 0), **options)
    return top


def test_a_takeover_keeps_what_the_leader_decided_about_those_who_are_away():
    first, (ada, _bo, cy, di, _ed) = Tabletop.playing("vandatta", 5)
    first.room.state.host = "Ada"
    cy.vanish()
    di.vanish()
    ada.do("wait Cy", "standin Di")
    top = resumed(first, takeover=Takeover(1, 2))
    top.room.people.inherit("Bo", handed_over=False)
    bo = top.join("Bo", owner=True)
    assert [one.name for one in bo.table.seats if one.stand_in] == ["Ada", "Di"]
    top.wait(PATIENCE_SECONDS + 1)
    assert [one.name for one in bo.table.seats if one.stand_in] == ["Ada", "Di", "Ed"]


@pytest.mark.parametrize("away", [0, 40])
def test_a_booked_seat_is_theirs_at_the_deal_with_a_bot_standing_in(away):
    top, (ada,) = Tabletop.playing("vandatta", 2, bots=1)
    top.join("Bo").do("relieve Bot0")
    top.join("Bo").vanish()
    top.wait(away)
    assert [(one.relieves, one.connected) for one in ada.table.watchers] == [("Bot0", False)]
    top.state.hands[0] = ["8c"]
    ada.do("play 8c", "ready")
    assert (ada.table.seats[1].name, ada.table.seats[1].stand_in) == ("Bo", True)
    assert top.join("Bo").board.hand


@pytest.mark.parametrize(("away", "stand_in"), [(10, False), (40, True)])
def test_someone_who_is_offline_at_play_again_is_dealt_in(away, stand_in):
    top, (ada, bo) = Tabletop.playing("vandatta", 2)
    ada.do("end")
    bo.vanish()
    top.wait(away)
    ada.do("start")
    assert ada.table.seats[1].stand_in == stand_in
    top.wait(20.1)
    assert ada.table.seats[1].stand_in
    assert top.join("Bo", again=True).table.seat == 1


def test_the_lobby_keeps_the_controls_the_partner_and_the_name_of_someone_away():
    top, (ada, bo, *_) = lobby("games", 4)
    ada.do("pair Ada Bo")
    ada.vanish()
    assert bo.presenter().screen().prompt.text == "If you start now, a bot plays for Ada."
    top.wait(45)
    assert (bo.table.missing, bo.table.leader) == (None, "Cy")
    with pytest.raises(Refused, match="seat_needs_key"):
        top.join("Ada", "a stranger")
    ada = top.join("Ada", again=True)
    assert (ada.table.leader, partner(ada, "Ada")) == ("Ada", "Bo")


def test_a_table_for_so_many_does_not_start_by_itself_without_them():
    top = Tabletop("vandatta", size=2)
    top.join("Ada").vanish()
    top.wait(60)
    assert top.join("Bo").table.phase == "lobby"
    assert top.join("Ada").table.phase == "playing"


def test_the_long_absent_sit_out_and_get_their_seat_and_partner_back():
    top, (ada, bo, *_) = lobby("games", 4)
    ada.do("pair Ada Bo")
    bo.vanish()
    top.wait(LONG_SECONDS)
    ada.do("bot", "bot", "bot", "start")
    assert ("Bo" in ada.mirror.names, top.table.state.seats[0].partner) == (False, "Bo")
    bo = top.join("Bo", again=True)
    assert bo.table.seat is None
    ada.do("end", "start")
    assert (partner(ada, "Ada"), len(ada.table.seats)) == ("Bo", 6)


def test_the_long_absent_do_not_count_towards_the_next_match():
    top, (ada, bo, *_) = Tabletop.playing("games", 4)
    ada.do("end")
    bo.vanish()
    top.wait(LONG_SECONDS)
    assert ada.table.missing.code == ada.ask("start") == "too_few_players"


def test_a_resume_deals_in_neither_those_who_went_to_bed_nor_those_who_left():
    first, (ada, _bo, cy, di) = Tabletop.playing("vandatta", 4)
    ada.do("end")
    cy.vanish()
    first.wait(LONG_SECONDS)
    di.vanish(on_purpose=True)
    top = resumed(first)
    ada, _bo = top.join("Ada"), top.join("Bo")
    ada.do("start")
    assert ada.mirror.names == ["Ada", "Bo"]
    assert [one.name for one in top.table.state.watchers] == ["Cy"]


def test_the_name_of_someone_long_gone_goes_to_whoever_asks():
    top, (ada,) = lobby("vandatta", 1)
    top.join("Bo", watch=True).vanish()
    top.wait(LONG_SECONDS - 1)
    with pytest.raises(Refused, match="name_taken"):
        top.join("Bo", "new storage")
    top.wait(1)
    top.join("Bo", "new storage")
    assert (ada.mirror.names, top.table.state.watchers) == (["Ada", "Bo"], [])


def test_spectators_who_are_away_make_room_at_the_limit():
    top, (_ada, bo) = lobby("vandatta", 2)
    for number in range(MAX_PEOPLE):
        top.join(f"w{number}", watch=True).vanish()
    bo.vanish()
    top.wait(LONG_SECONDS)
    top.join("TV", watch=True)
    assert len(top.room.state.people) == MAX_PEOPLE


def test_a_restarted_terminal_changes_its_wish_only_with_another_flag():
    top, (ada, _bo) = lobby("vandatta", 2)
    ada.do("bench Bo")
    assert top.join("Bo").table.seat is None
    top.join("Bo", watch=True).do("sit")
    assert top.join("Bo", watch=True).table.seat == 1
    ada.do("bench Bo")
    bo = top.join("Bo")
    assert bo.table.seat == 1
    with pytest.raises(Refused, match="name_taken"):
        top.join("Bo", watch=True)
    bo.vanish()
    assert top.join("Bo", watch=True).table.seat is None


@pytest.mark.parametrize("meanwhile", ["lead", "leaving"])
def test_the_controls_do_not_come_back_once_they_are_given_up(meanwhile):
    top, (ada, bo, _cy) = Tabletop.playing("vandatta", 3)
    ada.vanish(on_purpose=meanwhile == "leaving")
    top.wait(31)
    bo.do(*["lead Cy", "look"][meanwhile == "leaving" :])
    assert top.join("Ada").table.leader != "Ada"


def test_a_lock_outlasts_pocketed_phones_but_not_a_table_that_all_have_left():
    top, (ada,) = lobby("vandatta", 1)
    ada.do("lock")
    ada.vanish()
    top.wait(LONG_SECONDS - 1)
    assert top.room.state.locked
    top.wait(1)
    assert top.join("Bo").table.leader == "Bo"


@pytest.mark.parametrize(
    "change", [["remove Hugin", "remove Munin"], ["bench Cy", "seat Di 1", "remove Cy", "bench Di"]]
)
def test_a_pair_survives_changes_of_the_seats(change):
    _top, (ada, *_) = lobby("games", 4)
    ada.do("bot", "bot", "pair Ada Bo", *change)
    assert (partner(ada, "Ada"), len(ada.table.seats)) == ("Bo", 4)


def test_a_bot_without_a_partner_gives_way_and_the_number_stays_playable():
    top, (ada,) = lobby("games", 1, bots=3)
    ada.do("pair Ada Bot0")
    top.join("Bo")
    top.join("Cy", watch=True).do("sit")
    assert (sorted(ada.mirror.names), partner(ada, "Ada")) == (["Ada", "Bo", "Bot0", "Cy"], "Bot0")


def test_a_bot_gives_way_at_a_table_for_so_many_only_when_that_is_full():
    top, _ = lobby("games", 2, bots=3, size=6)
    assert len(top.table.state.seats) == 5
    top, _ = lobby(None, 2, bots=2, size=3)
    assert [one.name for one in top.table.state.seats] == ["Ada", "Bo", "Bot1"]


@pytest.mark.parametrize("commands", [[], ["start"], ["start", "end"]])
def test_sit_at_a_full_table_says_so(commands):
    top, (ada, bo, *_) = lobby("vandatta", GAMES["vandatta"].sizes[-1])
    late = top.join("Late", watch=True)
    ada.do(*commands)
    assert (late.ask("sit"), bo.ask("sit")) == ("table_full", None)
    bo.do(Sit(on=False))
    late.do("sit")


@pytest.mark.parametrize("command", ["start", "lobby"])
def test_the_leaders_break_does_not_block_the_next_match(command):
    top, (ada, bo, cy, _di) = Tabletop.playing("vandatta", 4, pace=1)
    tv = top.join("TV", watch=True)
    ada.do("end")
    assert bo.ask(command) == "not_the_host"
    ada.do("break")
    cy.do("break")
    assert cy.ask(command) == tv.ask(command) == bo.ask("bot") == "not_the_host"
    bo.do(command)
    assert ada.mirror.names == ["Bo", "Di"]
    ada.do(*["end"] * (command == "start"), "back", "start")
    assert sorted(ada.mirror.names) == ["Ada", "Bo", "Di"]


def test_someone_whose_removal_is_undone_is_told_and_has_their_choices_back():
    top, (ada, bo, *_) = lobby("games", 4)
    face = bo.table.seats[1].face
    ada.do("pair Ada Bo", "remove Bo")
    heard, changes = ada.received, []
    top.table.on_room_change = lambda: changes.append(1)
    with pytest.raises(Refused, match="removed"):
        top.join("Bo", again=True)
    assert (ada.received, changes) == (heard, [])
    ada.do("allow Bo", "lock")
    bo = top.join("Bo", again=True, face=(face + 1) % 2, knows_password=False)
    assert [event.who for event in bo.named("pardoned")] == ["Bo"]
    assert (partner(bo, "Bo"), bo.table.seats[bo.table.seat].face) == ("Ada", face)
    assert not top.join("Bo").named("pardoned")
