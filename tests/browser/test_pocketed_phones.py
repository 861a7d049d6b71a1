"""What was chosen on a phone is still so after a reload, and the lobby's fields."""

from playwright.sync_api import expect

from rig.showroom import vandatta
from support.touch import Finger, control, reason, say
from support.world import LOOPBACK


def test_the_chat_its_unread_lines_a_draft_and_the_coach_outlast_a_reload(seated):
    room, page = seated(vandatta("5h 9h", size=2))
    say(page, "first")
    control(page, "say").tap()
    page.keyboard.type("half a th")
    page.keyboard.press("Escape")
    for verb in ("menu", "coach"):
        control(page, verb).tap()
    expect(page.locator(".tip")).to_be_visible()

    link = page.url
    page.goto(link + "licences.txt")
    room.do(1, "say", text="while you were away")
    page.goto(link)
    expect(page.locator(".badge")).to_have_text("1")
    expect(page.locator(".tip")).to_be_visible()
    control(page, "say").tap()
    expect(page.locator(".conversation p")).to_have_text(["Bo while you were away", "Ada first"])
    expect(page.locator(".conversation .unread")).to_have_count(1)
    expect(page.locator("input[name=line]")).to_have_value("half a th")
    page.reload()
    expect(control(page, "say")).to_be_visible()
    expect(page.locator(".badge")).to_have_count(0)


def test_a_watcher_books_a_bots_seat_and_keeps_it_through_a_reload(world, new_phone):
    flags = ("--game", "vandatta", "--players", 2, "--bots", 1, "--pace", 100)
    bo = world.player("host", *LOOPBACK, "--name", "Bo", *flags)
    page = new_phone().join(bo.state["link"], "Ada")
    control(page, "relieve").tap()
    page.locator("dialog [data-do=relieve]").tap()
    bo.event("relieves")
    page.reload()
    expect(page.locator(".prompt")).to_have_text("You take over from Hugin at the next deal.")

    bo.do("remove Ada")
    expect(reason(page, "removed")).to_be_visible()
    bo.do("allow Ada")
    page.evaluate("dispatchEvent(new Event('focus'))")  # or it would try again in a few seconds
    expect(page.locator(".notice")).to_have_text("The host has let you back in.")


def test_names_numbers_and_leagues_have_fields_and_a_face_is_remembered(world, new_phone):
    host, phone = world.headless("--game", "vandatta"), new_phone(locale="sv")
    page = phone.join(host.port, "Adda")
    bo = world.join(host.address, "Bo")

    def enter(field, text):
        page.fill(f"input[name={field}]", text)
        page.keyboard.press("Enter")

    control(page, "name").tap()
    enter("name", "bo")
    expect(page.locator("dialog [role=alert]")).to_have_text(
        "Namnet Bo är upptaget vid det här bordet."
    )
    enter("name", "Aa")
    expect(page.locator("dialog")).to_have_count(0)
    control(page, "name").tap()
    page.fill("input[name=name]", "Ada")  # which is kept, though she goes straight on
    control(page, "face").tap()
    page.locator("dialog [data-do=face]", has_text="flätor").tap()

    control(page, "rule").tap()
    page.locator("dialog .entered").first.evaluate("value => value.scrollIntoView()")
    scrolled = page.locator(".settings").evaluate("sheet => sheet.scrollTop")
    Finger(page).tap("dialog .entered")  # Playwright's own tap may scroll first
    enter("target", "många")
    expect(page.locator("dialog [role=alert]")).to_contain_text("heltal")
    enter("target", " 50")
    expect(page.locator("input[name=target]")).to_be_hidden()
    assert page.locator(".settings").evaluate("sheet => sheet.scrollTop") == scrolled > 0
    page.keyboard.press("Escape")
    control(page, "league").tap()
    enter("league", "Fredag")
    state = bo.until(lambda state: state["league"] == "Fredag")
    assert (state["rules"]["target"], state["leader"]) == (50, "Ada")

    page.reload()
    expect(page.locator(".person.me strong")).to_have_text("Ada")
    page.goto("about:blank")
    host.kill()
    phone.open(world.headless("--port", host.port).port)
    expect(page.locator("input[name=name]")).to_have_value("Ada")
    page.keyboard.press("Enter")
    control(page, "name").tap()
    control(page, "face").tap()
    expect(page.locator("dialog [aria-pressed=true]")).to_have_text("flätor")
