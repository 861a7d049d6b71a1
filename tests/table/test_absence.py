import pytest

from kortnet.engine.refusals import Refused
from support.tabletop import Tabletop


def test_games_waits_at_once_with_its_timers_stopped_and_starts_from_a_new_grip():
    top, (ada, bo, *_) = Tabletop.playing("games", 4, pace=1)
    top.wait_until(lambda: top.state.grip)
    cards, hand = ada.board.table, bo.board.hand
    bo.vanish()
    assert (ada.table.waiting, ada.ask("pass")) == ([1], "waiting")
    top.wait(25)
    bo = top.join("Bo")
    assert (bo.board.table, bo.board.hand, bo.board.grip) == (cards, hand, False)
    top.wait(7.5)
    assert bo.board.grip


def test_vandatta_waits_only_at_their_turn_and_keeps_the_time_that_was_left():
    top, (ada, bo, cy) = Tabletop.playing("vandatta", 3, rules={"turn_limit": 10})
    cy.vanish()
    assert not bo.table.waiting
    top.wait(6)
    ada.vanish()
    top.wait(20)
    top.join("Ada")
    top.wait(3.9)
    assert not bo.named("timed_out")
    top.wait(0.2)
    assert bo.named("timed_out")


def test_a_bot_stands_in_after_thirty_seconds_and_hands_the_seat_back():
    top, (ada, bo) = Tabletop.playing("vandatta", 2)
    ada.vanish()
    top.wait(29.9)
    assert bo.board.turn == 0
    top.wait(1)
    assert (bo.table.seats[0].stand_in, bo.board.turn, bo.table.leader) == (True, 1, "Bo")
    ada = top.join("Ada")
    assert (ada.board.hand, ada.table.seats[0].stand_in) == (top.state.hands[0], False)


def test_the_host_can_keep_waiting_or_let_the_bot_in_sooner():
    top, (ada, bo, *_) = Tabletop.playing("games", 4)
    assert ada.ask("wait Bo") == "not_away"
    bo.vanish()
    ada.do("wait Bo")
    top.wait(600)
    assert ada.table.waiting == [1]
    ada.do("standin Bo", "pass")


def test_bots_do_not_play_on_when_everyone_is_gone():
    top, (ada,) = Tabletop.playing("games", 4, bots=3, pace=1)
    ada.vanish()
    before = repr(top.state)
    top.wait(3600)
    assert repr(top.state) == before


def test_a_pause_stops_moves_timers_and_bots():
    top, (ada,) = Tabletop.playing("games", 4, bots=3, pace=1)
    top.wait(3)
    ada.do("pause")
    before = repr(top.state)
    top.wait(60)
    assert (ada.ask("pass"), repr(top.state)) == ("paused", before)
    ada.do("continue")
    ada.events.clear()
    top.wait(10)
    assert ada.named("took") or ada.named("passed")


def test_the_key_takes_the_seat_from_a_connection_that_still_looks_open():
    top, (ada, _bo) = Tabletop.playing("vandatta", 2)
    again = top.join("ada", "Ada")
    assert (ada.closed, again.board.hand) == ("replaced", ada.board.hand)
    with pytest.raises(Refused, match="replaced"):
        top.join("Ada", again=True, session="the old window")


def test_a_name_alone_gives_no_seat_but_the_hosts_word_does():
    top, (ada, bo) = Tabletop.playing("vandatta", 2)
    bo.vanish()
    assert ada.ask("allow Bo") == "no_claim"
    with pytest.raises(Refused, match="seat_needs_key"):
        top.join("Bo", "new laptop", address="192.0.2.9")
    assert ada.table.seats[1].claim == "192.0.2.9"
    ada.do("allow Bo")
    with pytest.raises(Refused, match="seat_needs_key"):
        top.join("Bo", "a third machine")
    assert top.join("Bo", "new laptop").board.hand == bo.board.hand


def test_a_returning_session_learns_which_commands_took_effect():
    top = Tabletop("vandatta")
    ada = top.join("Ada", session="one")
    assert [ada.ask(command) for command in ("say a", "start", "bot")] == [
        None,
        "too_few_players",
        None,
    ]
    assert top.join("Ada", session="one", again=True).welcome.applied == [1, 3]
    assert top.join("Ada", session="two").welcome.applied == []


@pytest.mark.parametrize("is_ready", [True, False])
def test_the_round_that_knocks_me_out_waits_for_me_but_not_for_ever(is_ready):
    top, (ada, bo, cy) = Tabletop.playing("vandatta", 3, pace=1)
    top.state.hands[0], top.state.scores[2] = ["8c"], 99
    ada.do("play 8c", "ready")
    assert (cy.board.out[2], bo.board.round) == (True, 1)
    bo.do("ready")
    top.wait(20)
    screen = cy.presenter().screen()
    assert {"ready", "replay", "review"} <= {offer.id for offer in screen.offers}
    assert [(row.place, row.name) for row in screen.result.rows] == [
        (1, "Ada"),
        (2, "Bo"),
        (3, "Cy"),
    ]
    cy.do("ready") if is_ready else top.wait(100)
    assert bo.board.round == 2
    assert bo.ask("draw", round=1) == "late"
