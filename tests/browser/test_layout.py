"""Every stage on a grid of screens and sizes of text, and as a screen reader meets it."""

import math

import pytest
from playwright.sync_api import expect

from kortnet.engine.cards import DECK
from rig.showroom import NAMES, Showroom, games, vandatta
from support.layout import TIGHTEST, assert_fits, serious_faults
from support.touch import control, tap_card

LONG_NAMES = [f"{name} Margareta Wallenberg-Öhman"[:32].strip() for name in NAMES]

PHONES = [
    *TIGHTEST,
    ((320, 480), 1),
    ((360, 560), 1.5),
    ((390, 720), 2),
    ((640, 280), 1.25),
    ((768, 1024), 1),
    ((1280, 720), 1),
]
ZOOMED = (260, 480), 1  # a phone that zooms the whole page; a larger table scrolls there
TELEVISIONS = [((1280, 720), 1), ((1920, 1080), 1)]


def turns_round_the_table(page):
    """From seat to seat in playing order, clockwise as seen from the middle. 1 is once round."""
    middle, *seats = page.locator(".middle, [data-seat]").evaluate_all(
        """all => all.sort((a, b) => (a.dataset.seat ?? -1) - (b.dataset.seat ?? -1))
            .map(one => one.getBoundingClientRect())
            .map(box => [box.x + box.width / 2, box.y + box.height / 2])"""
    )
    angles = [math.atan2(y - middle[1], x - middle[0]) for x, y in seats]
    steps = [(angle - angles[at - 1]) % math.tau for at, angle in enumerate(angles)]
    return round(sum(steps) / math.tau)


@pytest.mark.parametrize(
    ("game", "sizes", "rules", "locale"),
    [
        ("vandatta", (2, 3, 5, 6, 8), ["last_card=on", "free_draw=on"], "nb"),
        ("games", range(4, 11, 2), [], "en"),
    ],
    ids=["vandatta", "games"],
)
def test_every_size_of_table_fits_and_sits_in_playing_order(
    world, new_phone, game, sizes, rules, locale
):
    flags = [word for rule in rules for word in ("--rule", rule)]
    host = world.headless("--game", game, "--pace", 100, *flags)  # so slow that nothing moves
    bo, phone = world.join(host.address, "Bo"), new_phone(locale=locale)
    page = phone.join(host.port, "Ada")
    for size in sizes:
        while len(bo.look()["players"]) < size:
            bo.do("bot")
        bo.do("start")
        expect(page.locator("[data-seat]")).to_have_count(size)
        assert_fits(phone, [ZOOMED, *TIGHTEST] if size <= 6 else TIGHTEST)
        assert turns_round_the_table(page) == 1
        bo.do("end")
        bo.do("lobby")


THIRTY_CARDS = vandatta(" ".join(DECK[:30]), size=8, last_card=True, free_draw=True)
TEN_WITH_SIGNS = games("9c 9d 9h Ks", size=10, signals="signs")


@pytest.mark.parametrize(
    ("game", "locale", "scheme", "walk"),
    [
        (THIRTY_CARDS, "nb", "light", "menu end yes lobby rule"),
        (
            TEN_WITH_SIGNS,
            "sv",
            "dark",
            "gesture propose propose menu end yes lobby name face face say",
        ),
    ],
    ids=["cards", "players"],
)
def test_the_most_crowded_tables_fit_every_screen(world, new_phone, game, locale, scheme, walk):
    phone = new_phone(locale=locale, color_scheme=scheme)
    page = world.keep(Showroom(world.folder, game, LONG_NAMES)).seat(phone, coach=True)
    assert sorted(phone.cards("hand")) == sorted(game.state.hands[0])
    assert_fits(phone, PHONES)
    assert serious_faults(page) == []
    for verb in walk.split():
        was_open = page.locator("dialog").count()
        control(page, verb).tap()
        if verb not in ("menu", "end"):
            if not was_open and verb != "lobby":
                expect(page.locator("dialog")).to_be_visible()
            assert_fits(phone, TIGHTEST)
        if verb in ("gesture", "menu", "yes", "lobby", "rule", "say"):
            assert serious_faults(page) == [], verb


@pytest.mark.parametrize(
    "game",
    [
        vandatta("2h", " ".join(DECK[:13]), size=8, target=0, rounds=1),
        games("9c 9d 9h Ks", "7c 7d 7h 7s", size=10, target=1),
    ],
    ids=["vandatta", "games"],
)
def test_a_television_shows_every_stage_whole(world, new_phone, seated, game):
    game.state.last_round = True
    room, page = seated(game, names=LONG_NAMES)
    television = new_phone((1280, 720), is_mobile=False, locale="sv")
    screen = television.open(room.port, "tv")

    def assert_whole(stage):
        expect(screen.locator(stage)).to_be_visible()
        assert_fits(television, TELEVISIONS)

    assert_whole(".arena")
    assert (turns_round_the_table(screen), serious_faults(screen)) == (1, [])
    if game.name == "games":
        room.do(6, "call")
    else:
        tap_card(page, "hand", "2h")
        control(page, "play").tap()
    assert_whole(".scores")
    control(page, "replay").tap()
    assert_whole(".replay")
    page.keyboard.press("Escape")
    control(page, "lobby").tap()
    assert_whole(".lobby")
