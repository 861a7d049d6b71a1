from collections import Counter
from random import Random

import pytest

from kortnet.table.timeline import Timeline
from support.tabletop import Tabletop

SEVENS = ["7c", "7d", "7h", "7s"]


def at_grip(**options):
    top, guests = Tabletop.playing("games", 4, pace=1, **options)
    top.wait_until(lambda: guests[0].board.grip)
    return top, guests, f"grab {top.state.table[0]}"


def test_the_loser_of_a_grab_is_told_who_won_and_by_how_much():
    top, (ada, bo, *_), grab = at_grip()
    top.wait(0.4)
    ada.do(grab)
    assert bo.ask(grab, at=top.now + 0.0125) == "taken"
    assert bo.answer.refused.details == {"seat": 0, "card": grab[5:], "ms": 12.5}
    tally = bo.table.tally
    assert (tally["closest_race"]["ms"], tally["quickest_grab"]["ms"]) == (12.5, 400)


def test_motgames_just_behind_games_is_told_the_margin_and_costs_nothing():
    top, (ada, bo, *_), _ = at_grip()
    top.state.hands[2] = SEVENS
    ada.do("games")
    assert bo.ask("motgames Cy", at=top.now + 0.003) == "call_lost"
    assert (bo.answer.refused.details["ms"], bo.board.scores) == (3, [1, 0, 1, 0])


@pytest.mark.parametrize("pace", [1, 2])
def test_hammering_before_grip_does_not_pay(pace):
    top, (ada, *_) = Tabletop.playing("games", 4, pace=pace)
    grab = f"grab {top.state.table[0]}"
    while not ada.board.grip:
        assert ada.ask(grab) == "false_start"
        top.wait(0.05)
    top.wait(0.9 * pace)
    assert ada.ask(grab) == "locked_out"
    top.wait(0.1 * pace)
    ada.do(grab)


def test_a_grab_that_arrived_before_a_late_grip_is_a_false_start():
    top, (ada, *_), grab = at_grip()
    assert ada.ask(grab, at=top.now - 0.001) == "false_start"


def test_no_seat_always_hears_first():
    top, guests = Tabletop.playing("games", 4)
    first = Counter()
    for _ in range(400):
        top.heard.clear()
        guests[0].do("say hi")
        first[top.heard[0]] += 1
    assert all(70 < first[guest.name] < 130 for guest in guests)


def test_spectators_hear_after_every_player():
    top, guests = Tabletop.playing("games", 4)
    top.join("TV", watch=True)
    for _ in range(20):
        top.heard.clear()
        guests[0].do("say hi")
        assert top.heard.index("TV") == 4


def test_ties_go_by_lot():
    order = []
    timeline = Timeline(lambda: 0, Random(0))
    for time in range(400):
        timeline.at(time, lambda: order.append("a"))
        timeline.at(time, lambda: order.append("b"))
    timeline.run_until(400)
    assert 160 < order[::2].count("a") < 240


def test_a_private_signal_leaves_no_trace_for_anyone_else():
    top, (ada, bo, cy, di), _ = at_grip()
    others = [bo, di, top.join("Onlooker", watch=True)]
    before = [guest.received for guest in others]
    ada.do("signal")
    assert cy.named("signal")[0].seat == 0
    assert [guest.received for guest in others] == before


def test_opponents_get_identical_messages_for_a_sign_and_a_decoy():
    heard = {}
    for sign in ("wink", "cough"):
        top, (ada, bo, cy, di) = Tabletop.playing("games", 4, rules={"signals": "signs"})
        others = [bo, di, top.join("Onlooker", watch=True)]
        ada.do(f"propose {sign}")
        cy.do("accept")
        ada.do("signal" if sign == "wink" else "gesture wink")
        bo.do("look")
        assert bo.named("gesture")[0].text == "wink"
        assert bool(cy.named("signal")) == (sign == "wink")
        heard[sign] = [guest.received for guest in others]
    assert heard["wink"] == heard["cough"]


def test_gestures_come_about_one_a_second():
    top, (ada, *_), _ = at_grip(rules={"signals": "signs"})
    ada.do("gesture ear")
    assert ada.ask("signal") == "gesture_too_soon"
    top.wait(1)
    ada.do("signal")


def test_a_bots_held_back_move_does_not_outlive_its_match():
    rules = {"even_ping": True, "target": 1}
    top, (ada,) = Tabletop.playing("games", 4, bots=3, rules=rules)
    ada.slow_trip = 0.1
    top.wait(0.02)  # the bots have reached for cards, and are being held back
    top.state.hands[2] = SEVENS
    ada.do("games", "lobby")
    top.wait(1)
    assert not ada.named("took")
