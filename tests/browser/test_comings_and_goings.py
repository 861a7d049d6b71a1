"""Whatever happens to a phone, it ends up in its own seat."""

import signal

import pytest
from playwright.sync_api import expect

from rig.browser import on_the_lan
from rig.processes import Headless
from support.autoplay import vandatta_command
from support.touch import banner, control, expect_cards, reason, say
from support.world import LOOPBACK, address_of

TWO_FOR_VANDATTA = ("--game", "vandatta", "--players", 2, "--pace", 0)


class Match:
    """Bo leads from a terminal. Ada has a phone, and it is her turn."""

    def __init__(self, world, phone):
        self.host, self.phone = world.headless(*TWO_FOR_VANDATTA), phone
        self.bo = world.join(self.host.address, "Bo")
        self.page = phone.join(self.host.port, "Ada")
        self.bo.until(lambda state: state["phase"] == "playing")
        while self.bo.state["turn"] == 0:
            self.bo.do(vandatta_command(self.bo.state))
        expect(control(self.page, "draw")).to_be_visible()
        self.hand = self.settled_hand()

    def settled_hand(self):
        held = self.page.locator("[data-zone=hand] [data-card]")
        expect(held).to_have_count(self.bo.look()["players"][1]["cards"])
        return self.phone.cards("hand")

    def until_ada_is(self, *, connected):
        self.bo.look()
        self.bo.until(lambda state: state["players"][1]["connected"] == connected)

    def expect_seated(self, page):
        expect_cards(page, "hand", self.hand)
        expect(banner(page)).to_have_count(0)
        self.until_ada_is(connected=True)
        assert [one["name"] for one in self.bo.state["players"]] == ["Bo", "Ada"]
        assert self.bo.state["watchers"] == []


@pytest.fixture
def match(world, new_phone):
    return Match(world, new_phone())


def look_at(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_a_reload_back_and_a_second_tab_lead_to_the_same_seat(match):
    first = match.page
    first.reload()
    match.expect_seated(first)

    first.goto("about:blank")
    match.until_ada_is(connected=False)
    first.go_back()
    match.expect_seated(first)

    second = match.phone.context.new_page()
    second.goto(first.url)
    match.expect_seated(second)
    expect(reason(first, "replaced")).to_be_visible()
    first.evaluate("dispatchEvent(new Event('online'))")
    match.bo.do("say still here")
    expect(second.get_by_text("still here").first).to_be_attached()
    expect(reason(first, "replaced")).to_be_visible()

    look_at(first)
    match.expect_seated(first)
    reason(second, "replaced").tap()
    match.expect_seated(second)


def test_a_locked_phone_finds_its_seat_when_it_wakes(match):
    debugger = match.phone.context.new_cdp_session(match.page)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    match.until_ada_is(connected=False)
    debugger.send("Debugger.disable")
    match.expect_seated(match.page)


def test_a_silent_host_is_noticed_and_a_tap_meanwhile_is_dropped(match):
    match.host.freeze()
    expect(banner(match.page)).to_contain_text("Wi-Fi")
    control(match.page, "menu").tap()
    match.bo.event("disconnected")
    match.host.thaw()
    match.bo.event("reconnected")
    match.expect_seated(match.page)
    say(match.page, "in time")
    expect(match.page.get_by_text("in time").first).to_be_attached()
    assert match.page.locator("dialog").count() == 0


def test_a_resumed_host_gets_its_phones_back(world, match):
    match.host.kill()
    expect(banner(match.page)).to_be_visible()
    resumed = world.keep(Headless(world.machine(), "--resume"))
    match.bo.event("reconnected")
    match.expect_seated(match.page)

    resumed.popen.send_signal(signal.SIGINT)
    expect(reason(match.page, "table_suspended")).to_be_visible()
    resumed.finish()
    world.keep(Headless(world.machine(), "--resume"))
    expect_cards(match.page, "hand", match.hand)


def test_with_its_storage_gone_a_phone_gets_its_seat_by_the_hosts_word(match):
    match.page.evaluate("localStorage.clear()")
    match.page.reload()
    match.until_ada_is(connected=False)
    match.phone.give_name("Ada")
    expect(reason(match.page, "seat_needs_key")).to_contain_text("ask the host")
    match.bo.do("allow Ada")
    match.expect_seated(match.page)


def test_http_takes_over_when_a_websocket_will_not_open_even_without_storage(world, new_phone):
    phone = new_phone(reduced_motion="no-preference")  # one phone, at least, is animated
    phone.context.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied') }})"
    )
    # It hangs for the first page, and fails outright for the join.
    phone.context.add_init_script(
        """let opened = 0
        window.WebSocket = class {
            constructor() { if (opened++) setTimeout(() => this.onclose?.()) }
            close() {}
        }"""
    )
    match = Match(world, phone)
    say(match.page, "över http")
    assert match.bo.event("chat")["text"] == "över http"
    match.host.kill()
    expect(banner(match.page)).to_be_visible()
    world.keep(Headless(world.machine(), "--resume"))
    match.bo.event("reconnected")
    match.expect_seated(match.page)


def test_the_first_page_explains_a_refusal_and_televisions_need_no_name(world, new_phone):
    bo = world.player("host", *LOOPBACK, "--game", "games", "--name", "<b>Bo</b>")
    phone = new_phone(locale="sv-SE")
    page = phone.open(bo.state["link"])
    expect(page.locator("h1")).to_have_text("Hos <b>Bo</b>")
    phone.give_name("<b>Bo</b>")
    expect(reason(page, "name_taken")).to_contain_text("Namnet")
    page.fill("input[name=name]", "Ada")
    control(page, "watch").tap()
    bo.event("joined")
    for _ in range(2):
        new_phone().open(bo.state["link"], "tv")
    bo.until(lambda state: len(state["watchers"]) == 3)
    assert sorted(bo.state["watchers"]) == ["Ada", "TV", "TV 2"]

    bo.do("remove Ada")
    expect(reason(page, "removed")).to_be_visible()
    page.evaluate("localStorage.removeItem('kortnet.player.visits')")
    page.reload()
    phone.give_name("Eve")
    expect(reason(page, "removed")).to_be_visible()


def test_a_password_tables_link_lets_phones_in_until_it_is_renewed(world, new_phone):
    bo = world.player("host", *LOOPBACK, "--game", "games", "--name", "Bo", "--password", "hemligt")
    ada, cy = new_phone(), new_phone()
    port = int(address_of(bo).rpartition(":")[2])
    assert ada.page.goto(on_the_lan(port)).status == 403
    old_link = bo.do("phones on")["link"]
    ada.page.goto("about:blank")
    ada.join(old_link, "Ada")

    new_link = bo.do("phones renew")["link"]
    ada.page.reload()
    expect(control(ada.page, "say")).to_be_visible()
    cy.open(old_link)
    cy.give_name("Cy")
    expect(reason(cy.page, "password_needed")).to_be_visible()
    cy.open(new_link)  # only the fragment differs, so the page stays
    expect(control(cy.page, "say")).to_be_visible()
    assert [one["name"] for one in bo.look()["players"]] == ["Bo", "Ada", "Cy"]

    bo.do("phones off")
    expect(reason(cy.page, "phones_off")).to_be_visible()
    bo.do("phones on")
    expect(control(cy.page, "say")).to_be_visible()
