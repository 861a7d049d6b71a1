"""The oldest browser that can play, those that cannot, and those that are careful with video."""

import pytest
from playwright.sync_api import expect

from kortnet.frontends.web.files import UNFIT
from kortnet.games import GAMES
from rig import firefox
from rig.browser import on_the_lan
from support.far_browser import FarBrowser, play_a_round_of_vandatta
from support.needs import need

SMALLEST_CARD = 44  # px
# Among many bots, someone goes out after a few turns each.
VANDATTA_TABLE = ("--game", "vandatta", "--players", 6, "--bots", 4, "--pace", 0)
GAMES_TABLE = ("--game", "games", "--players", 4, "--rule", "quiet_sweep=0", "--pace", 0)
# Playwright's own calls count as taps, so the page reports by itself.
REPORT_VIDEO = """
    for (const event of ["playing", "pause", "volumechange"]) {
        document.addEventListener(event, ({target}) => {
            const covers = target.offsetWidth * target.offsetHeight >= innerWidth * innerHeight / 2
            if (!target.paused) console.log(target.muted ? `muted, covering: ${covers}` : "aloud")
        }, true)
    }
"""


def test_firefox_78_plays_both_games(world, lan, built_page):
    need(firefox.why_no_firefox())
    laptop, phone = lan.add(), world.machine("Ada", lan.add())
    browser = world.keep(FarBrowser(phone, "firefox", **firefox.ENVIRONMENT))

    host = world.headless(*VANDATTA_TABLE, node=laptop)
    bo = world.join(host.address, "Bo", node=laptop)
    browser.do("join", bo.state["link"], "Ada")
    assert min(play_a_round_of_vandatta(browser, bo, most_moves=6)) >= SMALLEST_CARD
    assert browser.do("carrier") == "ws"

    host = world.headless(*GAMES_TABLE, node=lan.add())
    bo, *_ = [world.join(host.address, name, node=laptop) for name in ("Bo", "Cy", "Di")]
    browser.do("join", bo.state["link"], "Ada")
    card = bo.until(lambda state: state.get("grip"))["table"][0]
    browser.do("click", f"[data-zone=table] [data-card='{card}']")
    browser.do("wait_for", f"[data-zone=hand] [data-card='{card}']")
    assert min(browser.do("card_widths")) >= SMALLEST_CARD


@pytest.mark.parametrize("lack", ["javascript", "the script", "syntax", "a feature"])
def test_a_browser_that_cannot_play_is_told_so_in_its_language(idle_host, new_phone, lack):
    phone = new_phone(locale="sv-SE", java_script_enabled=lack != "javascript")
    page = phone.page
    match lack:
        case "the script":
            page.route("**/app.js", lambda route: route.abort())
        case "syntax":
            broken = {"body": "let ?", "content_type": "text/javascript"}
            page.route("**/app.js", lambda route: route.fulfill(**broken))
        case "a feature":
            page.add_init_script("CSS.supports = () => false")
    page.goto(on_the_lan(idle_host.port))
    expect(page.get_by_text(GAMES.words("sv")(UNFIT))).to_be_in_viewport()
    expect(page.locator("html")).to_have_attribute("lang", "sv")
    expect(page.locator("input")).to_have_count(0)
    phone.errors.clear()


def test_a_good_browser_never_shows_that_sentence_however_slow_the_script(idle_host, new_phone):
    page, held = new_phone().page, []
    page.route("**/app.js", lambda route: held.append(route))
    with page.expect_request("**/app.js"):
        page.goto(on_the_lan(idle_host.port), wait_until="commit")
    expect(page.locator("#app")).to_be_attached()
    expect(page.get_by_text(UNFIT)).to_have_count(0)
    held[0].continue_()
    expect(page.locator("input[name=name]")).to_be_visible()
    expect(page.get_by_text(UNFIT)).to_be_hidden()


def test_a_television_keeps_its_screen_on_though_nobody_taps(idle_host, new_phone):
    page = new_phone((1280, 720), has_touch=False, is_mobile=False, keeps_screen_on=True).page
    page.add_init_script(REPORT_VIDEO)
    with page.expect_console_message(lambda line: line.text == "muted, covering: true"):
        page.goto(on_the_lan(idle_host.port) + "tv")
    with page.expect_console_message(lambda line: line.text == "aloud"):
        page.keyboard.press("ArrowDown")


def test_the_screen_is_kept_on_again_after_a_return(world, new_phone):
    page = new_phone(keeps_screen_on=True).join(world.headless().port, "Ada")
    video = page.locator("video")
    expect(video).to_have_js_property("paused", False)
    video.evaluate("video => video.pause()")  # as a phone does when it is pocketed
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(video).to_have_js_property("paused", False)
