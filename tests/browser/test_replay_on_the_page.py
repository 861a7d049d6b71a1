"""The end of a match on a phone and a television: all hands, the replay and the standings."""

from contextlib import closing

from playwright.sync_api import expect

from rig.showroom import Showroom, games
from support.touch import control

OVERFLOW = "element => element.scrollHeight - element.clientHeight"


def test_ten_players_see_every_hand_the_replay_and_the_standings(new_phone, tmp_path):
    game = games("9c 9d 9h Ks", "7c 7d 7h 7s", size=10, target=1)
    with closing(Showroom(tmp_path, game)) as room:
        page = room.seat(new_phone(reduced_motion="reduce"))
        television = new_phone((1280, 720), is_mobile=False).open(room.port, "tv")
        television.wait_for_selector(".qr")
        room.race([2, 3], "grab", card="Qs")
        room.do(2, "discard", card="Qs")
        room.do(6, "call")
        for screen in (page, television):
            expect(screen.locator(".shown-hands [data-card]")).to_have_count(40)
        expect(page.locator(".standings tr", has_text="Bo")).to_contain_text("+")
        expect(television.locator(".rank").first).to_contain_text("Bo")
        assert television.locator(".stage .scroller").evaluate(OVERFLOW) <= 0

        control(page, "replay").tap()
        page.get_by_role("button", name="previous race").tap()
        for screen in (page, television):
            expect(screen.locator(".replay")).to_contain_text("Cecilia beat Dag")
            expect(screen.locator(".replay [data-card]")).to_have_count(44)
        assert television.locator(".stage .scroller").evaluate(OVERFLOW) <= 0
        page.get_by_role("button", name="close").tap()
        expect(television.locator(".shown-hands")).to_be_visible()
