"""The prompt is true, has its buttons, and nothing hides it or speaks against it."""

import re
from random import Random

import msgspec
import pytest

from catalogues import source_texts
from kortnet.engine.screen import Ask, Read
from kortnet.engine.seats import FACES
from kortnet.games import GAMES
from kortnet.present.nudges import LONG_WAIT_SECONDS
from support.tabletop import Tabletop

PAGE = {"keyboard": False}


def offered(screen):
    return {offer.id for offer in screen.offers}


def an_evening(game, rules, **setup):
    """The screens of a leader, a guest, a latecomer and a watcher, from lobby to lobby."""
    top, chance = Tabletop(game, pace=1, rules=rules | {"rounds": 2, "target": 0}), Random(1)
    guests = [top.join("Ada"), top.join("Bo"), top.join("Wu", watch=True)]
    presenters = [guest.presenter(**setup) for guest in guests]
    for command in ("bot", "bot", "start"):
        yield from presenters
        guests[0].do(command)
    presenters.append(top.join("Late").presenter(**setup))
    while top.state.phase != "match_over":
        top.wait(1)
        for guest in guests[:2]:
            if top.state.phase == "round_over":
                guest.ask("ready")
            elif top.state.phase == "playing" and (moves := list(guest.board.legal_moves())):
                safe = guest.board.safe_move()
                guest.ask(chance.choice(moves) if chance.random() < 0.3 or not safe else safe)
        yield from presenters
    guests[0].do("lobby")
    yield from presenters


EVENINGS = [("vandatta", {"free_draw": True}), ("games", {}), ("games", {"signals": "signs"})]


@pytest.mark.parametrize(("game", "rules"), EVENINGS)
def test_what_a_prompt_offers_is_there_and_the_coach_points_at_nothing_else(game, rules):
    pointed = set()
    for presenter in an_evening(game, rules, uncoached={game}, **PAGE):
        presenter.viewer.setup.uncoached = {game}  # it would stop after a round
        screen = presenter.screen()
        assert set(screen.prompt.offers) <= offered(screen)
        assert screen.pointed in ("", *screen.prompt.offers)
        pointed.add(screen.pointed)
        if "propose" in screen.prompt.offers:
            assert not [one for one in screen.offers if one.kind == "gesture" or one.id == "signal"]
    assert len(pointed) > 2


def texts_in(part, field=""):
    """All that a page shows. The other fields are for programs, or for a terminal."""
    hidden = ("id", "action", "less", "more", "key", "typed", "line", "blank", "join_line")
    if isinstance(part, dict):
        shown = {key: one for key, one in part.items() if key not in hidden}
        if "line" in part:  # a field's name is its input's
            shown.pop("name", None)
        return [text for key, one in shown.items() for text in texts_in(one, key)]
    if isinstance(part, list | tuple):
        return [text for one in part for text in texts_in(one, field)]
    is_code = field in ("kind", "tone", "offers", "state", "face", "gesture", "pointed")
    return [part] if isinstance(part, str) and not is_code else []


@pytest.mark.parametrize(("language", "game"), [("sv", "vandatta"), ("nb", "games")])
def test_a_nordic_page_has_no_english_no_key_and_no_flag(language, game):
    words, texts = GAMES.words(language), set()
    for step, presenter in enumerate(an_evening(game, {}, language=language, **PAGE)):
        texts.update(texts_in(msgspec.to_builtins(presenter.screen())))
        if step > 3:
            continue
        choices = [Read(page) for page in ("help", "scores", "standings", "phones")]
        for act in [*choices, Ask("menu"), "/rules", "/rule rounds=x", "/name Wu"]:
            presenter.type_line(act) if isinstance(act, str) else presenter.choose(act)
            texts.update(texts_in(msgspec.to_builtins(presenter.screen())))
            presenter.dismiss()
    english = {
        text.id for texts in source_texts().values() for text in texts if not text.pluralizable
    }
    assert [text for text in texts if text and text in english and words(text) != text] == []
    keys = "|".join(GAMES[game].house_rules)
    assert [text for text in texts if re.search(rf"--|\b({keys})\b|kortnet [a-z]+", text)] == []


def test_a_notice_goes_with_its_prompt_and_chat_does_not_hide_a_wrong_call():
    _top, (ada, bo, cy, _di) = Tabletop.playing("games", 4)
    presenter = ada.presenter()
    presenter.type_line("/discard 2h")
    assert presenter.screen().feed.notice.tone == "warning"
    cy.do("signal")
    screen = presenter.screen()
    assert (screen.prompt.text, screen.feed.notice) == ("Cy signals! Call games.", None)
    bo.do("motgames Ada", "say look over there")
    assert presenter.screen().feed.notice.text.startswith(
        "Bo called motgames on Ada, and was wrong"
    )


def test_a_watcher_is_offered_a_seat_and_in_the_last_round_is_promised_the_next_match():
    top = Tabletop("vandatta", bots=1, rules={"rounds": 2})
    ada, wu = top.join("Ada"), top.join("Wu", watch=True)
    presenter = wu.presenter()
    assert presenter.screen().prompt.offers == ("sit",)
    ada.do("start")
    assert {"sit", "relieve"} <= offered(presenter.screen())
    wu.do("sit")
    assert presenter.screen().prompt.offers == ("relieve",)
    top.state.last_round = True
    wu.do("look")
    assert presenter.screen().prompt.text == "You are watching, and will play in the next match."
    assert "relieve" not in offered(presenter.screen())


def test_sit_at_a_full_table_says_so():
    top = Tabletop(size=2)
    top.join("Ada"), top.join("Bo")
    presenter = top.join("Wu", watch=True).presenter()
    presenter.type_line("/sit")
    assert (
        presenter.screen().feed.notice.text
        == "All the seats are taken. You are number 1 in the queue."
    )


def test_a_lone_player_on_a_break_is_told_that_the_table_waits():
    _top, (ada,) = Tabletop.playing("vandatta", 2, bots=1)
    ada.do("break")
    assert ada.presenter().screen().prompt.text.endswith("the table waits for you.")


def test_the_leaders_break_keeps_nobody_from_playing_again():
    _top, guests = Tabletop.playing("vandatta", 3)
    guests[0].do("break", "end")
    for guest in guests:
        assert guest.presenter().screen().prompt.offers == ("start", "lobby")
    guests[1].do("start")


def test_nought_gets_words_and_ready_made_rules_are_recognised():
    ada = Tabletop("vandatta").join("Ada")
    presenter = ada.presenter()
    ada.do("preset lunch")
    lobby = presenter.screen().lobby
    values = {row.label: row.value for row in lobby.settings}
    assert (values["Out at"], values["Rounds"]) == ("nobody goes out", "no limit")
    assert lobby.rules_in_brief.startswith("a 20-minute lunch")
    ada.do("rule minutes=2,5")
    assert presenter.screen().lobby.rules_in_brief == "Out at: nobody goes out, Minutes: 2.5"


def test_a_face_does_the_gesture_and_every_face_can_be_chosen():
    top, (ada, bo, *_) = Tabletop.playing("games", 4, rules={"signals": "signs"})
    presenter = ada.presenter()
    bo.do(f"face {FACES}", "gesture yawn")
    face = presenter.screen().round.seats[1].face
    assert (face.look, face.gesture) == (FACES - 1, "yawn")
    top.wait(3)
    assert presenter.screen().round.seats[1].face.gesture == ""
    presenter.choose(Ask("face"))
    assert len(presenter.screen().question.offers) == FACES


def test_whoever_has_given_up_the_controls_is_not_asked_about_an_earlier_table():
    top, (ada, bo, cy) = Tabletop.playing("vandatta", 3)
    top.state.turn = 2
    ada.do("look")
    presenter = ada.presenter()
    ada.do("lead Bo")
    bo.do("end")
    cy.do("watch")
    bo.do("start")
    top.wait(LONG_WAIT_SECONDS)
    assert "stand in" not in presenter.screen().prompt.text
