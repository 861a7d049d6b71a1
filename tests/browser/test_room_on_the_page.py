"""More people than seats, as a phone, a terminal and a television show them."""

from playwright.sync_api import expect

from support.layout import TIGHTEST, assert_fits
from support.touch import control


def test_the_ninth_is_queued_and_a_split_and_a_tournament_seat_everyone(world, new_phone):
    host = world.headless("--game", "vandatta", "--pace", 100)
    phone = new_phone()
    leader = phone.join(host.port, "Ada")
    screen = world.screen("join", host.address, "--name", "Bo", account="Bo")
    screen.wait_for("Players")
    cy, *_ = (world.join(host.address, name) for name in ("Cy", "Di", "Ed", "Flo", "Gus", "Hal"))
    ninth = new_phone().join(host.port, "Ida")
    expect(ninth.locator("body")).to_contain_text("queue")
    screen.wait_for("queue")
    assert_fits(phone, TIGHTEST)

    control(leader, "split").tap()
    expect(ninth.locator(".tables")).to_contain_text("Table 2")
    assert sorted(len(table["players"]) for table in cy.look()["tables"]) == [4, 5]
    control(leader, "tournament").tap()
    control(leader.get_by_role("dialog"), "tournament").first.tap()
    expect(ninth.locator("body")).to_contain_text(", with ")
    assert_fits(phone, TIGHTEST)

    television = new_phone((1280, 720), is_mobile=False)
    shown = television.open(host.port, "tv")
    control(leader, "start").tap()
    expect(shown.locator(".tables")).to_contain_text("Ida")
    expect(shown.locator(".standings")).to_contain_text("1. Ada")
    assert_fits(television, [((1280, 720), 1), ((1920, 1080), 1)])
