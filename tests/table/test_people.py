"""Breaks, latecomers, pairs, and a room that has emptied."""

from pathlib import Path

import msgspec
import pytest

from kortnet.engine.actions import UsePreset
from kortnet.engine.presence import LONG_SECONDS
from kortnet.engine.refusals import Refused
from kortnet.games import GAMES
from kortnet.room.saved import SavedMatch
from kortnet.store.journal import Receipts
from support.tabletop import Tabletop


def names(guest):
    return guest.mirror.names


def finish_round(top, *guests):
    while top.state.phase == "playing":
        top.wait(0.05)
        for guest in guests:
            if move := guest.board.safe_move():
                guest.ask(move)


def offered(presenter):
    return [offer.id for offer in presenter.screen().offers]


@pytest.mark.parametrize("way_back", ["back", "a move"])
def test_a_bot_plays_during_a_break_until_one_word_or_move(way_back):
    top, (ada, bo) = Tabletop.playing("vandatta", 2, pace=1)
    presenter = ada.presenter()
    ada.do("break")
    assert bo.table.seats[0].stand_in
    assert [offer.id for offer in presenter.screen().offers if offer.key == "enter"] == ["back"]
    top.wait_until(lambda: bo.board.my_turn)
    ada.ask("back" if way_back == "back" else "draw")
    assert not bo.table.seats[0].stand_in
    while bo.board.my_turn:
        bo.do(bo.board.safe_move())
    top.wait(100)
    assert ada.board.my_turn


def test_the_leader_is_offered_a_bot_for_someone_at_dinner_and_then_a_deal_without_them():
    top, (ada, bo) = Tabletop.playing("vandatta", 2, rules={"target": 0})
    presenter = ada.presenter()
    while ada.board.my_turn:
        ada.do(ada.board.safe_move())
    top.wait(29)
    assert "standin Bo" not in offered(presenter)
    top.wait(2)
    assert offered(presenter)[0] == "standin Bo"
    presenter.choose(presenter.screen().offers[0].action)
    finish_round(top, ada)
    bo.do("back")
    top.wait(31)
    assert offered(presenter)[0] == "deal"
    assert bo.ask("deal") == "not_the_host"
    ada.do("deal")
    assert (bo.board.round, ada.ask("deal")) == (2, "round_not_over")


@pytest.mark.parametrize("how", ["vanish", "break"])
def test_bots_do_not_play_on_for_a_spectator(how):
    top, players = Tabletop.playing("vandatta", 3, bots=1)
    top.join("TV", watch=True)
    for player in players:
        player.vanish() if how == "vanish" else player.do("break")
    before = msgspec.to_builtins(top.state)
    top.wait(3600)
    assert msgspec.to_builtins(top.state) == before


def test_after_a_resume_bots_wait_for_the_leaders_word_even_if_the_leader_never_comes():
    first, _ = Tabletop.playing("vandatta", 3)
    top = Tabletop()
    top.resume(SavedMatch(Path(), None, first.room.state, [first.table.match.game], Receipts(), 0))
    bo = top.join("Bo")
    top.wait(3600)
    assert (bo.table.waiting, bo.table.leader) == ([0], "Bo")
    bo.do("standin Ada")
    top.wait_until(lambda: bo.board.my_turn)


def test_anyone_can_ask_for_a_pause_and_gets_it_when_no_leader_is_there():
    _top, (ada, bo) = Tabletop.playing("vandatta", 2)
    presenter = ada.presenter()
    bo.do("pause", "pause")
    assert (len(ada.named("pause_asked")), ada.table.paused) == (1, False)
    assert offered(presenter)[0] == "pause"
    ada.do("break")
    bo.do("pause")
    assert ada.table.paused


def test_the_controls_can_be_given_away_and_come_back_to_the_host():
    top = Tabletop("vandatta", hosted=True)
    ada, bo = top.join("Ada", owner=True), top.join("Bo")
    ada.do("lead bo")
    assert (ada.ask("bot"), bo.ask("bot")) == ("not_the_host", None)
    assert (bo.ask("remove Ada"), bo.ask("lead Hugin")) == ("not_the_table_holder", "cannot_lead")
    bo.vanish(on_purpose=True)
    assert ada.table.leader == "Ada"


def test_an_undone_removal_gives_the_seat_and_the_hand_back():
    top, (ada, bo) = Tabletop.playing("vandatta", 2, pace=1)
    ada.do("remove Bo")
    assert ada.table.removed == ["Bo"]
    ada.do("allow bo")
    assert top.join("Bo").board.hand == bo.board.hand
    assert (names(ada), ada.table.removed) == (["Ada", "Bo"], [])


def test_a_latecomer_relieves_a_bot_at_the_next_deal():
    top, (ada,) = Tabletop.playing("vandatta", 2, bots=1, rules={"target": 0})
    bo = top.join("Bo")
    assert offered(bo.presenter())[0] == "relieve"
    assert bo.ask("relieve Ada") == "not_a_bot_in_play"
    bo.do("relieve bot0")
    assert top.join("Cy").ask("relieve Bot0") == "relieved_already"
    finish_round(top, ada)
    assert (bo.table.seat, bo.board.hand) == (None, [])
    scores = ada.board.scores
    ada.do("ready")
    top.wait(60)
    assert (names(ada), bo.board.scores, len(bo.board.hand)) == (["Ada", "Bo"], scores, 7)


def test_a_latecomer_in_the_last_round_is_promised_no_deal():
    top, _ = Tabletop.playing("vandatta", 2, bots=1, rules={"target": 0})
    bo = top.join("Bo")
    top.table.match.game.announce_last_round()
    top.room.refresh()
    assert bo.ask("relieve bot0") == "no_more_deals"
    assert bo.presenter().screen().prompt.text.endswith("will play in the next match.")


@pytest.mark.parametrize("in_the_lobby", [False, True])
def test_a_rematch_keeps_the_pairs_that_stayed(in_the_lobby):
    top = Tabletop("games", size=4)
    ada, bo, _cia, _dag = map(top.join, ["Ada", "Bo", "Cia", "Dag"])
    ada.do("end", *["lobby"] * in_the_lobby)
    bo.vanish(on_purpose=True)
    top.join("Eva")
    ada.do("start")
    assert sorted(map(set, [names(ada)[::2], names(ada)[1::2]]), key=min) == [
        {"Ada", "Cia"},
        {"Dag", "Eva"},
    ]


def test_partners_are_paired_by_name_or_by_lot():
    top = Tabletop("games")
    ada, *_ = map(top.join, ["Ada", "Bo Berg", "Cy"])
    ada.do("pair ada and bo berg")
    top.join("Di")
    assert names(ada)[::2] == ["Ada", "Bo Berg"]
    partners = set()
    for _ in range(20):
        ada.do("shuffle")
        partners.add(names(ada)[ada.table.seat - 2])
    assert partners == {"Bo Berg", "Cy", "Di"}
    ada.do("game vandatta")
    assert ada.ask("pair Ada Cy") == "no_pairs"


def test_the_first_turn_moves_on_from_match_to_match():
    _top, (ada, *_) = Tabletop.playing("vandatta", 3)
    for first in (1, 2, 0):
        ada.do("end", "start")
        assert ada.board.turn == first


def test_someone_who_is_out_can_speed_the_bots_up_or_skip_to_the_result():
    took = {}
    for command in ("look", "faster", "skip"):
        top, (ada,) = Tabletop.playing("vandatta", 3, bots=2, pace=1, rules={"target": 60})
        assert ada.ask("skip") == "people_still_play"
        top.state.out[0], top.state.turn, start = True, 1, top.now
        ada.do("look", command)
        top.wait_until(lambda ada=ada: ada.board.winners)
        took[command] = top.now - start
    assert took["skip"] * 50 < took["faster"] < took["look"] / 3


def test_the_first_grip_of_a_match_gives_time_to_find_the_keys():
    top, guests = Tabletop.playing("games", 4, pace=1)
    top.wait(5)
    assert not top.state.grip
    top.wait_until(lambda: top.state.grip)
    for guest in guests:
        guest.do("pass")
    top.wait(3)
    assert top.state.grip


def test_a_lock_lets_a_closed_lid_back_in_and_opens_when_all_have_gone():
    top = Tabletop("vandatta")
    ada, bo, cy = top.join("Ada"), top.join("Bo"), top.join("Cy", watch=True)
    ada.do("lock")
    bo.vanish()
    cy.vanish()
    assert ada.table.watchers == []
    top.wait(LONG_SECONDS)
    assert names(ada) == ["Ada"]
    with pytest.raises(Refused, match="table_locked"):
        top.join("Eve")
    for guest in (top.join("Bo", again=True), ada):
        guest.vanish(on_purpose=True)
    assert not top.join("Eve").table.locked


def test_allow_gives_the_seat_to_the_machine_that_the_leader_was_shown():
    top, (ada, bo) = Tabletop.playing("vandatta", 2)
    bo.vanish()

    def ask(machine):
        with pytest.raises(Refused, match="seat_needs_key"):
            top.join("Bo", machine, address=machine)

    for machine in ("10.0.0.1", "10.0.0.2"):
        ask(machine)
    ada.do("deny Bo")
    for machine in ("10.0.0.3", "10.0.0.2"):
        ask(machine)
    assert ada.table.seats[1].claim == "10.0.0.3"
    ada.do("allow Bo")
    ask("10.0.0.2")
    assert top.join("Bo", "10.0.0.3").board.hand == bo.board.hand


@pytest.mark.parametrize("game", GAMES)
def test_rounds_ends_the_match_and_the_last_one_is_announced(game):
    top, _ = Tabletop.playing(game, 4, bots=4, rules={"rounds": 2, "target": 0})
    watcher = top.join("TV", watch=True)
    top.wait_until(lambda: watcher.board.round == 2)
    assert len(watcher.named("last_round")) == 1
    top.wait_until(lambda: watcher.board.winners)
    best = (min if game == "vandatta" else max)(scores := watcher.board.scores)
    assert watcher.board.round == 2
    assert watcher.board.winners == [seat for seat in range(4) if scores[seat] == best]


def test_a_lunch_lasts_twenty_minutes_of_play_and_its_round_is_played_out():
    top = Tabletop()
    ada, bo = top.join("Ada"), top.join("Bo")
    ada.do(UsePreset("lunch", "vandatta"), "start")
    top.wait(19 * 60)
    ada.do("pause")
    top.wait(600)
    ada.do("continue")
    top.wait(59)
    assert not ada.board.last_round
    top.wait(2)
    assert (ada.board.phase, "last round" in ada.presenter().screen().title) == ("playing", True)
    finish_round(top, ada, bo)
    assert (ada.board.phase, ada.board.out) == ("match_over", [False, False])


def test_a_request_for_a_seat_goes_when_the_asker_joins_under_another_name():
    top, (ada, bo) = Tabletop.playing("vandatta", 2)
    bo.vanish()
    with pytest.raises(Refused, match="seat_needs_key"):
        top.join("Bo", "a stranger", address="10.0.0.9")
    assert ada.table.own.claims == {"Bo": "10.0.0.9"}
    top.join("Bosse", "a stranger", address="10.0.0.9")
    assert (ada.table.own.claims, ada.ask("allow Bo")) == ({}, "no_claim")
    assert top.join("Bo").table.seat == 1


def test_a_laptop_whose_page_is_closed_is_away_and_still_stands_by():
    top, guests = Tabletop.playing("vandatta", 3)
    top.make_standbys(guests[1:])
    for is_open in (False, False, True):
        top.room.note_page(guests[1], is_open=is_open)
        table = guests[0].table
        assert (table.seats[1].connected, table.can_host) == (is_open, ["Bo", "Cy"])
    assert len(guests[0].named("away")) == 1
