"""More people than seats, as a phone, a terminal and a television show them."""

import re

from playwright.sync_api import expect

from rig.showroom import Party
from support.layout import TIGHTEST, assert_fits, serious_faults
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
    assert_fits(television, [((1280, 720), 1), ((1920, 1080), 1)])


def test_a_party_sees_its_places_and_the_podium(world, new_phone):
    names = [f"Gunhild-Margit {number}" for number in range(29)]
    party = world.keep(Party(world.folder, names, 1))
    phone, television = new_phone(), new_phone((1280, 720), is_mobile=False)
    page, shown = phone.join(party.port, "Eva"), television.page
    television.open(party.port, "tv")
    expect(shown.locator(".table-player")).to_have_count(15)
    assert_fits(television, [((1280, 720), 1)])
    party.start()
    party.finish()
    expect(page.locator(".my-standing")).to_contain_text(re.compile(r"of 15, \+.* In the final"))
    expect(shown.locator(".stage .rank")).to_have_count(15)
    assert_fits(television, [((1280, 720), 1)])
    assert serious_faults(shown) == []
    expect(shown.locator(".sidebar h2").last).to_contain_text(" of 2")
    party.start()
    party.finish()
    expect(shown.locator(".podium-1")).to_be_visible()
    assert_fits(television, [((1280, 720), 1)])
    assert_fits(phone, TIGHTEST)
