import pytest

from rig.browser import Phone, chromium, find_chromium
from rig.showroom import NAMES, Showroom
from support.needs import need

# The clip that keeps a screen on costs more to play than all else on the page.
NO_CLIP = "try { localStorage['kortnet.wakeful'] = 'false' } catch {}"


@pytest.fixture(scope="session")
def browser(built_page):
    need(None if find_chromium() else "the page's tests need chromium on the PATH")
    with chromium() as started:
        yield started


@pytest.fixture
def new_phone(browser, world):
    """Makes phones, as `new_phone(size=(360, 640), **options)`. None may throw an exception."""
    made = []

    def make(*size, keeps_screen_on=False, **options):
        options.setdefault("reduced_motion", "reduce")  # animations are dear to draw without a GPU
        made.append(world.keep(Phone(browser, *size, **options)))
        if not keeps_screen_on:
            made[-1].context.add_init_script(NO_CLIP)
        return made[-1]

    yield make
    assert [error for phone in made for error in phone.errors] == []


@pytest.fixture
def seated(world, new_phone):
    """Makes a table at a position, and the page of the phone in its first seat."""

    def make(game, *, names=NAMES, coach=False, **options):
        room = world.keep(Showroom(world.folder, game, names))
        return room, room.seat(new_phone(**options), coach=coach)

    return make
