"""The story of a round of Games, and stepping through a round when it is over."""

import pytest

from kortnet.games import GAMES
from support.party import replay_steps
from support.tabletop import Tabletop


def caught(signals="private", signal=True, meanwhile=lambda top, guests: None):
    """Bo completes four sevens and signals, and Ada calls motgames before Di has understood."""
    rules = {"signals": signals, "quiet_sweep": 0, "hold_limit": 0}
    top, guests = Tabletop.playing("games", 4, rules=rules)
    ada, bo, cy, _di = guests
    top.watcher = top.join("Tv", watch=True)
    top.state.hands = [
        hand.split() for hand in ("2c 3c 4c 5c", "7c 7d 7h 9s", "2d 3d 4d 5d", "2h 3h 4h 5h")
    ]
    top.state.table = ["7s", "Kc", "Kd", "Kh"]
    top.screens = {guest.name: guest.presenter() for guest in guests}
    top.screens["Tv"] = top.watcher.presenter(television=True)
    top.wait(1)
    bo.do("grab 7s")
    assert cy.ask("grab 7s") == "taken"
    bo.do("discard 9s")
    top.wait(2)
    if signal:
        bo.do("signal")
        top.wait(1)
        bo.do("signal")
    meanwhile(top, guests)
    top.wait(0.6)
    ada.do("motgames Bo")
    return top, guests


def story(top, name):
    return top.screens[name].screen().result.story


def test_every_hand_is_shown_and_each_team_hears_only_of_its_own_signals():
    top, (ada, *_) = caught()
    hands = top.screens["Cy"].screen().result.hands
    assert [(hand.name, hand.decisive) for hand in hands if len(hand.cards) == 4] == [
        ("Ada", False), ("Bo", True), ("Cy", False), ("Di", False)
    ]  # fmt: skip
    held = "Had four alike: Bo for 3.6 s."
    assert story(top, "Bo") == [held, "You signalled 1.6 s before their call."]
    assert story(top, "Di") == [held, "Bo signalled to you 1.6 s before their call."]
    assert story(top, "Ada") == story(top, "Tv") == [held]
    assert b"signalled" not in ada.received + top.watcher.received


def test_the_times_leave_out_pauses_and_waits_for_the_absent():
    def halt_twice(top, guests):
        guests[0].do("pause")
        top.wait(300)
        guests[0].do("resume")
        guests[2].vanish()
        top.wait(8)
        top.join("Cy")

    top, (ada, *_) = caught(meanwhile=halt_twice)
    assert story(top, "Bo") == story(caught()[0], "Bo")
    ada.do("replay")
    assert ada.table.look_back.seconds == 4.6


def test_the_story_is_told_again_after_a_reconnect():
    top, (ada, bo, *_) = caught()
    for guest, expected in ((bo, ["had_games", "had_signalled"]), (ada, ["had_games"])):
        guest.vanish()
        assert [one.name for one in top.join(guest.name).events if one.retold] == expected


def test_whoever_never_signalled_is_told_so():
    top, _guests = caught(signal=False)
    assert story(top, "Bo")[1:] == ["You never signalled."]


def test_the_replay_opens_at_the_end_and_jumps_to_calls_and_races():
    top, (_ada, _bo, cy, _di) = caught()
    screen = top.screens["Cy"]
    screen.choose(next(offer.action for offer in screen.screen().offers if offer.key == "r"))
    moment = cy.table.look_back
    assert (moment.step, moment.seconds) == (moment.steps, 4.6)
    assert "motgames" in " ".join(screen.screen().round.story)
    cy.do("replay race")
    assert "Bo beat Cy to 7♠" in " ".join(screen.screen().round.story)
    assert (cy.table.look_back.seconds, len(cy.table.look_back.hands[1])) == (1, 5)
    cy.do("replay call")
    assert cy.table.look_back == moment
    assert top.screens["Tv"].screen().round == screen.screen().round
    assert top.screens["Ada"].screen().round is None
    screen.dismiss()
    assert screen.screen().round is top.screens["Tv"].screen().round is None
    cy.do("replay")
    cy.vanish()
    assert top.screens["Tv"].screen().round is None


@pytest.mark.parametrize("signals", ["private", "signs"])
def test_the_replay_tells_opponents_nothing_of_signals_or_signs(signals):
    (_, (ada, bo, _, di)), (_, (unaware, *_)) = caught(signals), caught(signals, signal=False)

    def told(guest):
        return [[event["name"] for event in moment.events] for moment in replay_steps(guest)]

    assert told(ada) == told(unaware)
    assert all("signal" in sum(told(guest), []) for guest in (bo, di))  # noqa: RUF017


def test_a_call_that_came_too_late_is_in_the_replay():
    _top, (ada, _bo, _cy, di) = caught()
    ada.do("replay")
    assert di.ask("games") == "call_lost"
    ada.do("replay race")
    ada.do("replay race")
    assert ada.table.look_back.events[0]["text"] == "motgames"


def test_nothing_is_open_while_a_round_is_in_play():
    top, guests = caught()
    ada = guests[0]
    ada.do("replay")
    for guest in guests:
        guest.do("ready")
    assert (ada.table.look_back, top.watcher.table.look_back, ada.board.open_hands) == (
        None,
        None,
        [],
    )
    assert ada.ask("replay") == "round_not_over"
    assert ada.ask("end") is None
    assert [moment.events[0]["name"] for moment in replay_steps(ada)] == ["dealt", "match_over"]


@pytest.mark.parametrize("language", ["en", "sv", "nb"])
def test_a_listener_can_step_through_a_round_of_vandatta(language):
    top, [ada] = Tabletop.playing("vandatta", 3, bots=2)
    listener = ada.presenter(language, spoken=True)
    while ada.board.phase == "playing":
        top.wait_until(lambda: ada.board.phase != "playing" or ada.board.turn == ada.board.seat)
        if move := ada.board.safe_move():
            ada.do(move)
    assert ada.ask("replay call") == "no_calls_to_see"
    assert [len(hand) for hand in replay_steps(ada)[0].hands] == [7, 7, 7]
    ada.do("replay start")
    facts = {fact.topic: fact.text for fact in listener.screen().facts}
    words = GAMES.words(language, spoken=True)
    assert words.card(ada.table.look_back.hands[ada.board.seat][0]) in facts["replay of Ada"]
