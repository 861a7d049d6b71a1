"""The terminal's layout, as pictures. With `--redraw`, those in pictures/ are made anew."""

from pathlib import Path

import pytest

from kortnet.frontends.terminal.canvas import Box, Canvas
from kortnet.frontends.terminal.layout import ScreenPlan, TablePlan
from kortnet.frontends.terminal.screen import FullScreen
from kortnet.games import GAMES
from kortnet.store.settings import Settings
from support.pictures import STAGES, lines_of, painted
from support.tabletop import NAMES, Tabletop

PICTURES = Path(__file__).with_name("pictures")
SIZES = [(80, 24), (100, 30), (120, 32), (160, 48), (240, 60)]


@pytest.mark.parametrize(
    "name",
    [
        "lobby-80x24-en",
        "lobby-160x48-nb",
        "vandatta-80x24-sv",
        "vandatta-160x48-en",
        "games-80x24-nb",
        "games-120x32-en",
        "games-240x60-sv",
        "result-80x24-nb",
        "replay-80x24-en",
        "waiting-80x24-en",
        "draw-120x32-nb",
        "podium-80x24-sv",
    ],
)
def test_it_looks_like_its_picture(name, pytestconfig):
    stage, size, language = name.split("-")
    lines = lines_of(painted(*STAGES[stage](language), *map(int, size.split("x"))))
    picture = PICTURES / f"{name}.txt"
    if pytestconfig.option.redraw:
        picture.write_text("\n".join(lines) + "\n", "utf-8")
    assert lines == picture.read_text("utf-8").splitlines()


@pytest.mark.parametrize("language", ["en", "sv", "nb"])
@pytest.mark.parametrize("stage", [name for name in STAGES if name != "replay"])
def test_the_prompt_and_the_keys_are_whole_at_every_size(stage, language):
    (top, presenter), words = STAGES[stage](language), GAMES.words(language)
    for size in SIZES:
        *_, prompt, keys, more_keys = lines_of(painted(top, presenter, *size))
        assert presenter.screen().prompt.text in prompt
        assert "…" not in prompt + keys + more_keys
        assert more_keys.endswith(f"?/F1 {words('help')}  Tab {words('menu')}  q {words('leave')}")


def test_the_cards_grow_with_the_screen_and_the_prompt_stays_by_the_hand():
    heights = []
    for width, height in SIZES:
        plan = ScreenPlan.on(Box(0, 0, width, height), has_tip=False, has_panes=width >= 120)
        table = TablePlan.on(plan.stage)
        heights.append(table.card_height)
        assert plan.prompt.y - table.hand.bottom <= 3
        assert table.stage.y >= plan.stage.y
    assert heights == [5, 7, 7, 11, 13]


class Keyboard:
    def __init__(self, top, guest):
        presenter = guest.presenter()
        self._top, self.screen = top, FullScreen(presenter, Settings(), presenter.viewer.setup)

    def type(self, keys, size=(80, 24)):
        """Returns what is then on the screen."""
        for key in keys:
            self._top.wait(0.5 if len(key) > 1 else 0.2)
            self.screen.paint(Canvas(*size, self._top.now))
            self.screen.press(key)
        self.screen.paint(canvas := Canvas(*size, self._top.now))
        return "\n".join(lines_of(canvas))


@pytest.mark.parametrize(
    ("typed", "calls", "line"),
    [
        ("jag ringer dig", 0, "jag ringer dig"),
        ("i går", 0, "i går"),
        ("gå nu", 1, "gå nu"),
        ("g", 1, None),
        ("sg", 1, None),
        ("mz", 1, None),
    ],
)
def test_a_sentence_costs_at_most_its_first_letters_call_and_lands_in_the_chat(typed, calls, line):
    top, (ada, *_) = Tabletop.playing("games", 4)
    shown = Keyboard(top, ada).type(typed)
    assert len(ada.named("called")) == calls
    assert f"Say: {line}" in shown if line else "Say:" not in shown


@pytest.fixture
def to_play():
    top, (ada, _bo) = Tabletop.playing("vandatta", 2)
    top.state.hands[0] = ["3d", "7c", "7h", "7s", "Kc", "Qh"]
    top.state.pile, top.state.suit = ["6h"], "h"
    ada.do("look")
    return ada, Keyboard(top, ada)


def test_a_rank_picks_all_its_cards_and_the_arrows_skip_what_cannot_be_played(to_play):
    ada, keyboard = to_play
    assert "Enter lays 7♥." in keyboard.type(["right", "right", " "])
    assert "7♠ cannot go on the pile" in keyboard.type(["left", " ", "right", " "])
    assert "Enter lays Q♥." in keyboard.type("q")
    keyboard.type(["7", "enter"])
    assert ada.named("played")[0].cards == ["7h", "7c", "7s"]


def test_a_rank_that_does_not_fit_is_not_swapped_for_the_card_at_the_cursor(to_play):
    ada, keyboard = to_play
    assert "3♦ cannot go on the pile" in keyboard.type("3")
    keyboard.type(["enter"])
    assert not ada.named("played")


@pytest.mark.parametrize(("game", "size"), [("vandatta", 2), ("games", 4)])
def test_the_last_moves_are_one_key_away(game, size):
    top, (ada, *_) = Tabletop.playing(game, size)
    assert "Last moves" in Keyboard(top, ada).type(",")


def test_one_key_hides_the_panes(to_play):
    _ada, keyboard = to_play
    assert "Last moves" in keyboard.type("", (160, 48))
    assert "Last moves" not in keyboard.type(".", (160, 48))


def test_the_lobbys_cursor_stays_on_its_row_when_the_tables_change():
    top = Tabletop("vandatta")
    ada, *_ = [top.join(name) for name in [*NAMES, "Kari", "Lars"]]
    Keyboard(top, ada).type(["down", "right", "right", "right"])
    assert (ada.table.game, ada.table.tournament.matches) == ("vandatta", 3)


def test_the_lobby_shows_what_differs_and_hides_a_rule_without_effect():
    top = Tabletop("games", rules={"target": 3})
    keyboard = Keyboard(top, top.join("Ada"))
    shown = keyboard.type("")
    assert ["Points to win" in shown, "Signals" in shown, "Hold limit" in shown] == [
        True,
        True,
        False,
    ]
    shown = keyboard.type(["up", "up", "right"], (100, 40))
    assert ["Hold limit" in shown, "Cue for signs" in shown] == [True, False]
