"""House rules and handicaps that are kept under a name."""

import pytest

from kortnet.engine.actions import Handicap, SaveRules, SetRule, UsePreset
from kortnet.engine.game import Arrival
from kortnet.engine.house_rules import MAX_SAVED_RULES
from kortnet.engine.refusals import Refusal, Refused
from kortnet.games import GAMES
from kortnet.room.presets import MAX_UNSAVED, SavedSet
from kortnet.wire.messages import Command
from support.party import party

VANDATTA, KAMES = GAMES["vandatta"], GAMES["games"]
READY_MADE = next(iter(VANDATTA.presets))


def refusal(guest, action):
    guest.ask(action)
    return guest.answer.refused


def with_saved_rules():
    top, guests = party("vandatta", 2, bots=1, rules={"target": 50})
    guests[0].do(Handicap("P1", 2), Handicap("Bot0", 1), SaveRules(" Ada’s  way "))
    return top, guests[0]


def test_saved_rules_are_shown_with_the_peoples_handicaps_until_they_are_forgotten():
    _, ada = with_saved_rules()
    assert ada.table.presets == {"vandatta": {"Ada’s way": {"target": 50}}}
    assert ada.table.preset_handicaps == {"vandatta": {"Ada’s way": {"P1": 2}}}
    ada.do(SaveRules("ada's way", on=False))
    assert ada.table.presets == ada.table.preset_handicaps == {"vandatta": {}}
    assert refusal(ada, SaveRules("Mine", on=False)) == Refusal("no_saved_rules", {"text": "Mine"})


def test_a_game_without_handicaps_saves_none():
    _, ada = with_saved_rules()
    ada.do("game games", SaveRules("Mine"))
    assert (ada.table.presets["games"], ada.table.preset_handicaps["games"]) == ({"Mine": {}}, {})


@pytest.mark.parametrize(
    ("spec", "typed", "is_known"),
    [
        (VANDATTA, f" {READY_MADE.upper()} ", True),
        (VANDATTA, " ADA'S WAY ", True),
        (VANDATTA, "Ada", False),
        (KAMES, "Ada’s way", False),
    ],
)
def test_a_game_has_its_ready_made_rules_and_its_own_saved_ones(spec, typed, is_known):
    assert with_saved_rules()[0].room.presets.has(spec, typed) is is_known


def test_saved_rules_bring_their_game_and_their_handicaps_also_to_latecomers():
    top, ada = with_saved_rules()
    top.join("P1").vanish(on_purpose=True)
    ada.do(SetRule("target", "9"), Handicap("P0", 1), "game games")
    ada.do(UsePreset(" ada's way ", "vandatta"))
    top.join("p1"), top.join("Cy")
    assert (ada.table.game, ada.table.rules["target"]) == ("vandatta", 50)
    assert [ada.table.person(name).handicap for name in ("P0", "p1", "Cy")] == [1, 2, 0]
    ada.do(SetRule("target", "9"), Handicap("P1", 0), UsePreset(READY_MADE))
    assert top.table.state.rules["vandatta"] == VANDATTA.presets[READY_MADE].rules
    assert ada.table.person("P0").handicap == 1
    ada.do(UsePreset("Ada’s way"))
    assert (ada.table.rules["target"], ada.table.person("p1").handicap) == (50, 2)


def test_an_unknown_name_is_answered_with_those_that_there_are():
    _, ada = with_saved_rules()
    options = ", ".join([*VANDATTA.presets, "Ada’s way"])
    assert refusal(ada, UsePreset("x")) == Refusal(
        "unknown_preset", {"text": "x", "options": options}
    )


@pytest.mark.parametrize("change", [SetRule("target", "9"), Handicap("P1", 0)])
def test_other_rules_of_the_same_name_are_replaced_only_on_request(change):
    _, ada = with_saved_rules()
    assert refusal(ada, SaveRules(READY_MADE)) == Refusal("preset_exists", {"text": READY_MADE})
    ada.do(SaveRules("Ada’s way"), change)
    assert refusal(ada, SaveRules("ada's way")) == Refusal("saved_already", {"text": "Ada’s way"})
    ada.do(SaveRules("ada's way", replaces=True))
    assert [*ada.table.presets["vandatta"]] == ["ada's way"]
    assert "Ada’s way" not in ada.table.preset_handicaps["vandatta"]


def test_a_game_has_room_for_only_so_many_sets():
    _, ada = with_saved_rules()
    ada.do(*(SaveRules(f"Set {number}") for number in range(MAX_SAVED_RULES - 1)))
    too_many = Refusal("too_many_presets", {"most": MAX_SAVED_RULES})
    assert (refusal(ada, SaveRules("More")), ada.ask(SaveRules("Set 0"))) == (too_many, None)


def test_the_answer_waits_for_the_disk_and_what_it_refuses_is_taken_back():
    top, ada = with_saved_rules()
    before, presets = ada.table.presets, top.room.presets
    ada.do(SetRule("target", "9"))
    top.room.on_holding = lambda: None
    top.room.submit(ada, Command(99, SaveRules("ADA’S WAY", replaces=True)), Arrival(0, 0))
    [saving] = presets.unsaved
    assert saving == SavedSet("vandatta", "ADA’S WAY", {"target": 9}, {"P1": 2})
    assert ada.answer.n != 99
    top.room.note_saved(saving, Refused("unwritable", text="full"))
    assert (ada.answer.n, ada.answer.refused) == (99, Refusal("unwritable", {"text": "full"}))
    assert (ada.table.presets, [*presets.unsaved]) == (before, [])


def test_only_so_many_changes_wait_for_the_disk():
    top, _ = with_saved_rules()
    for _ in range(MAX_UNSAVED):
        top.room.presets.save(VANDATTA, top.table.state, "Mine", replaces=True)
    with pytest.raises(Refused) as refused:
        top.room.presets.forget(VANDATTA, "Mine")
    assert (refused.value.code, top.room.presets.has(VANDATTA, "Mine")) == (
        "too_many_changes",
        True,
    )
