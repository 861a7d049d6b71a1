"""A phone and a television follow their table from laptop to laptop."""

from playwright.sync_api import expect

from rig.browser import ADDRESS, on_the_lan
from support.autoplay import vandatta_command
from support.touch import banner, control, expect_cards
from support.world import LOOPBACK, address_of, hand_over

FOUR_FOR_VANDATTA = ("--game", "vandatta", "--players", 4)
ADA = 3


def expect_at(page, link, path=""):
    """With nothing of the luggage left in the address bar."""
    expect(page).to_have_url(link + path)
    expect(page.locator("[data-zone=pile] [data-card]").first).to_be_visible()
    expect(banner(page)).to_have_count(0)


def test_browsers_follow_an_accident_and_then_a_handover(world, new_phone):
    host = world.player("host", "--name", "Bo", *FOUR_FOR_VANDATTA, *LOOPBACK)
    address = address_of(host)
    port = int(address.rpartition(":")[2])
    laptops = {name: world.join(address, name) for name in ("Cy", "Di")}
    phone, television = new_phone(), new_phone((1280, 720))
    phone.open(port).evaluate("localStorage['kortnet.language'] = 'sv'")
    phone.page.evaluate("localStorage['kortnet.theme'] = 'dark'")
    page, screen = phone.join(port, "Ada"), television.open(port, "tv")
    expect_at(screen, on_the_lan(port), "tv")
    seated = [host, *laptops.values()]
    while (turn := host.look()["turn"]) != ADA:  # then nobody can change her hand
        seated[turn].do(vandatta_command(seated[turn].look()))
    expect(control(page, "draw")).to_be_visible()
    held = page.locator("[data-zone=hand] [data-card]")
    expect(held).to_have_count(host.state["players"][ADA]["cards"])
    hand, secret = phone.cards("hand"), page.evaluate("localStorage['kortnet.secret']")

    for browser in (phone, television):  # on loopback, the standby would answer here too
        browser.context.route(f"http://{ADDRESS}:*/**", lambda route: route.abort())
    host.kill()
    expect_at(page, host.state["link"])
    expect_at(screen, host.state["link"], "tv")
    expect_cards(page, "hand", hand)

    for laptop in laptops.values():
        laptop.until(lambda state: state["host"] != "Bo")
    giver = laptops.pop(laptops["Cy"].state["host"])
    ((name, taker),) = laptops.items()
    hand_over(giver, name)
    taker.until(lambda state: state["host"] == name)
    expect_at(page, taker.state["link"])
    expect_at(screen, taker.state["link"], "tv")
    assert address_of(taker) != address

    page.reload()
    expect_cards(page, "hand", hand)
    expect(page.locator("html")).to_have_attribute("lang", "sv")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert secret not in page.evaluate("JSON.stringify(localStorage)")
    taker.until(lambda state: state["players"][ADA]["connected"] and state["watchers"])
    assert [one["name"] for one in taker.state["players"]] == ["Bo", "Cy", "Di", "Ada"]


def test_luggage_that_is_malformed_is_thrown_away(world, new_phone):
    port = world.headless().port
    page = new_phone().open(port, '#moved={"visit":null}')
    expect(page.locator("input[name=name]")).to_be_visible()
    assert page.url == on_the_lan(port)
