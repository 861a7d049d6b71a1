"""The house rule `cue`: without it, a partner must see the sign like everyone else."""

import pytest

from kortnet.games import GAMES
from kortnet.games.kames.rulebook import rulebook
from support.tabletop import Tabletop

UNCUED = {"signals": "signs", "cue": False}


def table_with_sign(sign, rules):
    """After "grip". Ada's partner is Cy."""
    top, (ada, bo, cy, di) = Tabletop.playing("games", 4, rules=rules)
    top.make_standbys([bo, cy, di])
    for proposer, partner, gesture in ((ada, cy, "wink"), (bo, di, "hum")):
        proposer.do(f"propose {gesture}")
        partner.do("accept")
    top.state.pacts[0].sign = sign
    ada.do("pass")  # which brings every view up to date
    return top, ada, cy


@pytest.mark.parametrize("command", ["signal", "gesture wink"])
def test_the_partner_gets_the_same_messages_for_the_sign_as_for_a_decoy(command):
    received = []
    for sign, typed in (("wink", command), ("cough", "gesture wink")):
        _top, ada, cy = table_with_sign(sign, UNCUED)
        cy.received = b""
        ada.do(typed)
        assert cy.named("gesture")
        received.append(cy.received)
    assert received[0] == received[1]


@pytest.mark.parametrize("setup", [{"uncoached": {"games"}}, {"spoken": True}, {"keyboard": False}])
def test_the_sign_changes_only_the_face_on_the_partners_screen(setup):
    _top, ada, cy = table_with_sign("wink", UNCUED)
    presenter = cy.presenter(**setup)
    before = presenter.screen()
    presenter.take_cues()
    ada.do("signal")
    after = presenter.screen()
    assert [(cue.kind, cue.text) for cue in presenter.take_cues()] == [("told", "Ada winks.")]
    for part in ("prompt", "tip", "pointed", "facts", "feed", "offers"):
        assert getattr(after, part) == getattr(before, part)
    assert after.aside == before.aside
    assert (after.round.seats[0].face.gesture, after.signal_from) == ("wink", None)


@pytest.mark.parametrize("rules", [{"signals": "signs"}, {"cue": False}])
def test_the_cue_stays_by_default_and_with_private_signals(rules):
    _top, (ada, _bo, cy, _di) = Tabletop.playing("games", 4, rules=rules)
    ada.do("signal")
    assert cy.named("signal")


def test_a_missed_sign_is_told_of_when_the_round_is_over():
    top, ada, cy = table_with_sign("wink", UNCUED)
    presenter = cy.presenter()
    top.state.hands[0] = ["Kc", "Kd", "Kh", "Ks"]
    ada.do("signal")
    top.wait(2)
    cy.do("games")
    assert "Ada signalled to you 2.0 s before your call." in presenter.screen().result.story


def test_the_coach_says_what_to_watch_for():
    _top, ada, _cy = table_with_sign("wink", UNCUED)
    assert "if your partner makes your sign: wink." in ada.presenter(lesson=True).screen().tip


@pytest.mark.parametrize(
    ("rules", "sentence"),
    [
        (GAMES["games"].presets["faces"].rules, "watch their face"),
        ({"signals": "signs"}, "You are told when"),
    ],
)
def test_the_rules_page_follows_the_rule(rules, sentence):
    assert sentence in repr(rulebook(GAMES["games"].with_defaults(rules), GAMES.words("en")))
