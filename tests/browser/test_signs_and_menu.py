"""Signs without a cue, and the groups of the menu, on a phone."""

from playwright.sync_api import expect

from support.positions import games
from support.touch import control


def test_without_a_cue_the_partners_face_is_all_there_is_to_see(seated):
    game = games(signals="signs", cue=False, quiet_sweep=0)
    game.state.pacts[0].sign = "wink"
    room, page = seated(game)
    expect(page.locator("body")).to_contain_text("Your sign: wink. Watch your partner for it!")
    room.do(2, "signal")
    expect(page.locator('[data-seat="2"]')).to_contain_text("winks")
    assert "SIGNAL" not in page.locator("body").inner_text()
    assert "signals!" not in page.locator("body").inner_text()


def test_a_group_of_the_menu_opens_and_leads_back(seated):
    _room, page = seated(games(quiet_sweep=0))
    control(page, "menu").tap()
    expect(control(page, "quit")).to_be_in_viewport()
    control(page, "manage").tap()
    expect(control(page, "lock")).to_be_visible()
    control(page.get_by_role("dialog"), "menu").tap()
    expect(control(page, "end")).to_be_visible()
