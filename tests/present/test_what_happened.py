"""It is clear what just happened."""

from kortnet.engine.news import Back
from kortnet.engine.screen import GameChoice, Now
from kortnet.frontends.lines.plain_lines import PlainLines
from kortnet.games.kames.moves import GESTURES
from kortnet.present.messages import Messages
from support.party import finish_all, party
from support.tabletop import Tabletop


def nothing_fits():
    top, (ada, bo) = Tabletop.playing("vandatta", 2)
    state = top.state
    state.hands, state.pile, state.suit = [["2c", "Kd"], ["3h", "4c"]], ["7h"], "h"
    state.stock, state.turn = ["Qs", "9h", "Kd", "5s"], 0
    ada.do("look")
    return ada, bo


def must_warn():
    top, (ada, _bo) = Tabletop.playing("vandatta", 2, rules={"warning": True})
    state = top.state
    state.hands, state.pile, state.suit = [["2h", "Kd", "4c", "5c"], ["3h", "4d"]], ["7h"], "h"
    state.stock, state.turn = ["Qs", "9h", "Ks", "5s"], 0
    ada.do("look")
    return ada, ada.presenter()


def test_cards_drawn_for_a_forgotten_word_come_with_the_reason():
    _ada, presenter = must_warn()
    presenter.choose(GameChoice("varning"))
    presenter.choose(GameChoice("varning"))
    assert presenter.screen().feed.notice.text == "You will not say “varning”."
    presenter.choose(GameChoice("play"), ["2h"])
    notice = presenter.screen().feed.to_me
    assert notice.text.startswith("You forgot to say “varning”, so you drew")
    assert notice.tone == "warning"


def test_who_follows_the_hint_says_the_word():
    ada, presenter = must_warn()
    presenter.choose(GameChoice("hint"))
    presenter.choose(GameChoice("play"), ["2h"])
    assert (len(ada.named("varning")), len(ada.board.hand)) == (1, 3)


def marked(presenter):
    return [spot.card for spot in presenter.screen().round.zones[-1].spots if spot.new]


def test_a_drawn_card_is_named_and_marked_until_the_next_play():
    ada, _bo = nothing_fits()
    presenter = ada.presenter()
    ada.do("draw")
    assert presenter.screen().feed.to_me.text == "You drew 5♠."
    assert "You drew 5♠." in [cue.text for cue in presenter.take_cues()]
    ada.do("draw", "draw")
    assert sorted(marked(presenter)) == ["5s", "9h", "Kd"]  # and not the old king
    ada.do("play 9h")
    assert marked(presenter) == []


def test_the_draws_of_a_turn_are_one_line_of_news():
    ada, bo = nothing_fits()
    presenter = bo.presenter()
    ada.do("draw", "draw", "draw", "play 9h")
    assert presenter.screen().round.story == ["Ada drew 3 in a row.", "Ada laid 9♥."]


def test_a_repeated_line_of_news_is_counted():
    messages = Messages()
    for _ in range(3):
        messages.post(Back("Cy"), "Cy is back.", 0, lasts=False)
    assert messages.feed(Now(1), "").news == ["Cy is back. ×3"]


def test_after_a_wrong_call_nothing_says_to_call_games(capsys):
    _top, (ada, _bo, cy, _di) = Tabletop.playing("games", 4)
    presenter = ada.presenter(spoken=True, lesson=True)
    plain = PlainLines(presenter)
    cy.do("signal")
    plain.changed([], whole=False)
    assert "Call games now" in capsys.readouterr().out
    ada.do("games")
    plain.changed([], whole=True)
    screen = presenter.screen()
    assert "Call games" not in capsys.readouterr().out + screen.tip + screen.prompt.text


def test_a_change_of_sign_is_seen_as_whispering_only_while_cards_are_in_play():
    top, (ada, bo, cy, di) = Tabletop.playing("games", 4, pace=1, rules={"signals": "signs"})
    watcher, presenter = top.join("Onlooker", watch=True), bo.presenter()
    for one, other in ((ada, cy), (bo, di)):
        one.do("propose wink")
        other.do("accept")
    assert not bo.named("whispered")
    ada.do("propose hum")
    cy.do("accept")
    for guest in (bo, watcher):
        assert [event.seat for event in guest.named("whispered")] == [0, 2]
        assert b"hum" not in guest.received
    assert presenter.screen().round.seats[0].doing.text == "whispers"
    top.state.hands[2] = ["7c", "7d", "7h", "7s"]
    ada.do("games", "propose ear")
    assert len(bo.named("whispered")) == 2


def test_a_bot_whispers_back_and_plays_on():
    top, (ada,) = Tabletop.playing("games", 4, bots=3, pace=1, rules={"signals": "signs"})
    top.wait_until(lambda: ada.board.grip)
    new = next(one for one in GESTURES if one not in (ada.board.pact.sign, ada.board.pact.proposal))
    ada.do(f"propose {new}")
    top.wait(2)
    assert ada.board.pact.sign == new
    assert [event.seat for event in ada.named("whispered")] == [0, 2]
    top.wait_until(lambda: ada.board.result)


def test_an_ace_that_wins_a_tournament_comes_behind_the_news_of_that():
    top, (ada, _bo) = party("vandatta", 2)
    ada.do("tournament 1", "start")
    finish_all(top)
    ada.do("start")
    state, presenter = top.state, ada.presenter()
    state.hands[ada.table.seat], state.pile, state.suit = ["Ah"], ["7h"], "h"
    state.turn = ada.table.seat
    ada.do("look", "play Ah")
    assert presenter.screen().prompt.text == "P0 wins the tournament!"
