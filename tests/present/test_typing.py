from collections import defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kortnet.engine.actions import MoveTo, SetRule
from kortnet.engine.cards import DECK
from kortnet.engine.refusals import Refused
from kortnet.frontends.terminal.canvas import Canvas, width_of
from kortnet.frontends.terminal.round import Place
from kortnet.games import GAMES
from kortnet.games.kames.moves import Discard, Gesticulate, Grab, Motgames
from kortnet.games.kames.presenter import in_their_slots
from kortnet.games.vandatta.moves import Draw, Play
from kortnet.present.parsing import parse, verbs
from kortnet.text.language import languages
from kortnet.text.words import Words

NAMES = ["Ada", "Bo Berg", "Åsa"]


@pytest.mark.parametrize(
    ("line", "action"),
    [
        ("  PLAY  2H,2c \r", Play(["2h", "2c"])),
        ("play 8d s", Play(["8d"], "s")),
        ("play 8 d 8♥️ spades", Play(["8d", "8h"], "s")),
        ("play Ts lappen", Play(["10s"], lappen=True)),
        ("grab\th10", Grab("10h")),
        ("grab ♦ Q", Grab("Qd")),
        ("discard the ace of clubs", Discard("Ac")),
        ("Motgames! bo  berg", Motgames(1)),
        ('motgames "A\u030asa"', Motgames(2)),
        ("gesture Wink", Gesticulate("wink")),
        ("seat Bo Berg 3", MoveTo("Bo Berg", 2)),
        ("rule target = 50", SetRule("target", "50")),
    ],
)
def test_commands_as_people_type_them(line, action):
    assert parse(line, Words(), NAMES) == action


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("paly 2h", "unknown_command"),
        ("play", "usage"),
        ("play 2h 11h", "bad_card"),
        ("play 8d s h", "usage"),
        ("grab 2h 3h", "usage"),
        ("games Ada", "usage"),
        ("motgames Cy", "no_such_person"),
    ],
)
def test_mistakes(line, code):
    with pytest.raises(Refused, match=code):
        parse(line, Words(), NAMES)


@pytest.mark.parametrize("language", languages())
def test_every_card_reads_as_specified_and_as_this_language_shows_it(language):
    short, spoken = GAMES.words(language), GAMES.words(language, spoken=True)
    for card in DECK:
        for typed in (card, short.card(card), spoken.card(card)):
            assert parse(f"grab {typed}", short) == Grab(card)


def test_a_key_just_after_a_change_means_the_card_that_was_there():
    place = Place()
    place.show(Grab("7h"), now=0)
    with pytest.raises(Refused, match="just_changed"):
        place.meant(0.1)
    place.show(None, now=5)
    place.show(Grab("2c"), now=5.3)
    assert (place.meant(5.4), place.meant(5.5)) == (Grab("7h"), Grab("2c"))


def test_cards_keep_their_places_in_the_hand():
    slots = in_their_slots([], ["Kc", "2h", "9d", "2c"])
    assert slots == ["2c", "2h", "9d", "Kc", None]
    slots = in_their_slots(slots, ["Kc", "2h", "9d", "2c", "2s"])
    slots = in_their_slots(slots, ["Kc", "2h", "2c", "2s"])
    assert in_their_slots(slots, ["Kc", "2h", "2c", "2s", "Ad"]) == ["2c", "2h", "Ad", "Kc", "2s"]


# Hypothesis takes seconds to set up its own text, and seldom draws the awkward characters.
AWKWARD = st.sampled_from("a å\n\x1b\x7f\x9b\u0301\u200d\u202e\ufe0f李🂡😀")
ANY_CHARACTER = (st.integers(0, 0xD7FF) | st.integers(0xE000, 0x10FFFF)).map(chr)
TEXTS = st.lists(AWKWARD | ANY_CHARACTER).map("".join)


@given(st.lists(st.tuples(st.integers(0, 12), TEXTS)))
def test_any_text_keeps_a_row_its_width_and_free_of_control_characters(writes):
    canvas = Canvas(12, 1, now=0)
    for x, text in writes:
        canvas.write(x, 0, text, "room")
    row = "".join(text for text, _style in canvas.rows[0])
    assert width_of(row) == len(canvas.rows[0]) == 12
    assert not any(char < " " or "\x7f" <= char <= "\x9f" or char == "\u202e" for char in row)


@pytest.mark.parametrize(
    ("language", "game", "line", "action"),
    [
        ("nb", "vandatta", "Trekk", Draw()),
        ("en", "vandatta", "trekk", Draw()),
        ("sv", "vandatta", "la\u0308gg hjärter 2", Play(["2h"])),
        ("sv", "games", "lägg hjärter 2", Discard("2h")),
        ("nb", "games", "ta ruter dame", Grab("Qd")),
    ],
)
def test_commands_in_swedish_and_norwegian(language, game, line, action):
    assert parse(line, GAMES.words(language), NAMES, GAMES[game]) == action


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_name_stands_for_two_commands_of_one_game(game):
    meanings = defaultdict(set)
    for verb in verbs(game):
        if verb in game.phrases.verbs or not any(
            verb in one.phrases.verbs for one in GAMES.values()
        ):
            for language in languages():
                for name in (verb.name, *verb.synonyms(GAMES.words(language))):
                    meanings[name].add(verb.name)
    assert [name for name, meant in meanings.items() if len(meant) > 1] == []
