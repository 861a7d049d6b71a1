"""Races by reaction time, with each link's delay chosen."""

from random import Random

import pytest

from kortnet.client.clock import Stopwatch
from kortnet.engine.game import Arrival
from kortnet.games.kames.events import Signalled
from kortnet.games.kames.moves import Call, Grab
from kortnet.table.quicker_hand import MAX_WAIT, QuickerHand, slow_trip
from kortnet.wire.messages import Reflex
from support.tabletop import Tabletop


def far_wins(lead, pings=32, races=1000):
    """The share of races won over a link that delays each packet by 2 to 50 ms."""
    chance, wins = Random(1), 0

    def trip():
        return chance.uniform(0.002, 0.05) + chance.uniform(0.002, 0.05)

    for _ in range(races):
        slow_trips = [slow_trip([trip() for _ in range(pings)])]
        hand = QuickerHand(slow_trips.copy, chance)
        pressed = 0.3 - lead + chance.gauss(0, 0.001)
        near, far = hand.by_reaction(0.301, 0.3), hand.by_reaction(pressed + trip(), pressed)
        wins += max(far.actual, far.counted) < near.counted
    return wins / races


def test_the_quicker_hand_wins_on_a_jittery_link_and_against_it():
    assert far_wins(0.02) >= 0.98
    assert far_wins(-0.02) == 0
    assert 0.45 <= far_wins(0) <= 0.55


@pytest.mark.parametrize(("pings", "least"), [(1, 0.96), (2, 0.98), (3, 0.98), (8, 0.98)])
def test_it_wins_just_after_a_reconnect_too(pings, least):
    assert far_wins(0.02, pings) >= least


def test_a_press_that_is_believed_only_in_part_is_not_called_a_reaction():
    hand = QuickerHand(lambda: [0.1], Random(1))
    assert [hand.by_reaction(10, 10 - trip).timing for trip in (0.14, 0.16)] == ["reaction", "ping"]


def test_a_lie_gains_no_more_than_the_cap():
    hand = QuickerHand(lambda: [5], Random(1))
    honest = hand.by_reaction(10, 10)
    assert honest.counted == 10 + MAX_WAIT
    for lie in (hand.by_reaction(10, 0), hand.by_ping(10, 5)):
        assert honest.counted - lie.counted == pytest.approx(MAX_WAIT)


def test_the_wait_follows_the_link_and_not_its_stalls():
    assert slow_trip([0.001] * 11 + [0.1, 4, 3, 2, 1]) == 0.001
    assert slow_trip([0.03] * 16) == 0.03


def test_the_wait_does_not_change_within_a_race():
    slow_trips = [0.1]
    hand = QuickerHand(lambda: slow_trips, Random(1))
    first = hand.by_reaction(1, 1)
    slow_trips[0] = 0.01
    assert hand.by_reaction(1.05, 1.02).counted > first.counted
    assert hand.by_reaction(2, 2).counted == 2.01


def test_a_move_is_timed_from_what_it_answers():
    top, (ada, bo, *_) = Tabletop.playing("games", 4, pace=1)
    card, stopwatch = top.state.table[0], Stopwatch()
    stopwatch.see(ada.board, [], 1)
    assert stopwatch.cue_for(Grab(card), 1) is None
    top.wait_until(lambda: ada.board.grip)
    stopwatch.see(ada.board, [], 2)
    stopwatch.see(ada.board, [Signalled(2)], 3)
    bo.do(f"grab {card}")
    stopwatch.see(ada.board, [], 4)
    assert [stopwatch.cue_for(move, 5).update for move in (Grab(card), Call())] == [2, 3]
    bo.do(f"discard {card}")
    stopwatch.see(ada.board, [], 9)
    assert [stopwatch.cue_for(move, 9).update for move in (Grab(card), Call())] == [5, 5]
    assert stopwatch.cue_for(Call(), 9, seen_until=8).update == 4
    assert stopwatch.cue_for(Grab(card), 9, seen_until=8) is None


def test_the_lobby_offers_the_rule_when_pings_differ():
    top = Tabletop("games")
    ada, *_ = [top.join(name) for name in ("Ada", "Bo", "Cy", "Di")]
    presenter = ada.presenter()
    for ping, offered in ((10, False), (40, True)):
        ada.mirror.take_pings([1, ping, 1, 1])
        presenter.pinged()
        offers = {offer.key: offer for offer in presenter.screen().offers}
        assert ("e" in offers, "pings differ" in presenter.screen().lobby.notes) == (offered,) * 2
    assert presenter.screen().prompt.offers == ("start", "even")
    ada.do(offers["e"].action)
    assert ada.table.rules["even_ping"]
    assert "pings differ" not in presenter.screen().lobby.notes


def test_a_grab_shows_as_pending_until_it_is_answered():
    top, (ada, *_) = Tabletop.playing("games", 4, rules={"even_ping": True})
    presenter, answers = ada.presenter(), []
    presenter.viewer.channel.send = lambda action, on_answer: answers.append(on_answer)
    presenter.viewer.send(Grab(top.state.table[0]))
    assert presenter.screen().feed.notice.text.startswith("You reach for")
    answers[0](None)
    assert presenter.screen().feed.notice is None


def test_a_press_that_claims_to_be_after_its_arrival_holds_nothing_up():
    slow_trips = [0.1]
    hand = QuickerHand(lambda: slow_trips, Random(1))
    assert hand.by_reaction(10, 70) == Arrival(10, 10.1, "reaction", 0)
    slow_trips[0] = 0.01
    assert hand.by_reaction(11, 11).counted == 11.01


def test_a_time_from_an_update_that_was_never_sent_is_not_believed():
    top, (ada, *_) = Tabletop.playing("games", 4, rules={"even_ping": True})
    assert top.table.race_arrival(ada, top.now, Reflex(1, 0)).timing == "reaction"
    assert top.table.race_arrival(ada, top.now, Reflex(1000, 0)).timing == "ping"


def test_no_race_waits_for_the_slow_link_of_a_spectator_or_of_someone_on_a_break():
    top, (ada, bo, *_) = Tabletop.playing("games", 4, rules={"even_ping": True})
    top.join("TV", watch=True).slow_trip, bo.slow_trip = 0.14, 0.1

    def wait():
        arrival = top.table.race_arrival(None, top.now, None)
        return arrival.counted - arrival.actual

    assert wait() == pytest.approx(0.1)
    bo.do("break")
    ada.slow_trip = 0.02
    top.wait(1)
    assert wait() == pytest.approx(0.02)
