"""A league, as someone with only a phone has it."""

from playwright.sync_api import expect

from support.layout import TIGHTEST, assert_fits, serious_faults
from support.results import keep, on_laptop, result
from support.touch import Finger, control, reason

ODD = "<b>Cy</b>"


def table_of_lunch(world):
    with on_laptop(world.folder / "home"):
        keep(*(result(day, "Åsa", "Dag", ODD, league="Lunch") for day in range(4)))
        keep(result(5, "Åsa", "Dagge", league="Lunch"))
    host = world.headless("--game", "vandatta", "--league", "Lunch", "--pace", 0)
    onlooker = world.wire(host.port, "Onlooker", watch=True)
    onlooker.until(lambda view: view["league_view"])
    onlooker.send({"t": "leave"})
    return host


def choose(page, label):
    page.locator("dialog").get_by_role("button", name=label).first.tap()


def test_a_name_is_offered_or_asked_about_and_the_leader_corrects_the_league(world, new_phone):
    host, phone = table_of_lunch(world), new_phone(locale="sv")
    first = phone.open(host.port)
    expect(first.locator("[data-do=iam]")).to_have_text([ODD, "Dag", "Dagge", "Åsa"])
    first.get_by_role("button", name="Åsa").tap()
    expect(first.locator("[data-do=league]")).to_contain_text("Lunch")
    page = new_phone().join(host.port, "Dag L")
    choose(page, "I am Dag")
    expect(page.locator(".person.me")).to_contain_text("Dag")
    expect(page.locator(".standings")).not_to_contain_text("25.0")

    control(first, "league").tap()
    for label in ("Slå ihop", "Dagge", "Dag", "Ja"):
        choose(first, label)
    expect(page.locator(".standings tbody tr")).to_have_count(3)
    control(first, "league").tap()
    for label in ("Stryk", "Åsa", "Ja"):
        choose(first, label)
    expect(page.locator(".standings .form").first).to_have_accessible_name("WWWW")
    assert_fits(phone, TIGHTEST)
    assert serious_faults(first) == []

    page.locator("[data-do=record]").first.tap()
    expect(page.locator("dialog")).to_contain_text("Won 4 of 4")
    expect(page.locator("dialog .chart")).to_be_visible()


def test_the_results_and_the_leagues_table_outlast_the_table_and_can_be_saved(world, new_phone):
    host = table_of_lunch(world)
    page = new_phone().join(host.port, "Dag")
    for verb in ("bot", "start"):
        control(page, verb).tap()
    expect(page.locator("[data-zone=hand]")).to_be_visible()
    for verb in ("menu", "end", "yes"):
        control(page, verb).tap()
    expect(page.locator(".standings")).to_contain_text("against bots")
    host.popen.terminate()
    expect(reason(page, "table_closed")).to_be_visible()
    expect(page.locator(".entry-summary")).to_contain_text("match 1, ended early")
    expect(page.locator(".standings").last).to_contain_text(f"3 {ODD}")
    with page.expect_download() as saving:
        control(page, "save").tap()
    assert saving.value.path().read_bytes().startswith(b"\x89PNG")


def test_after_a_shut_lid_the_standings_are_a_tap_away(world, new_phone):
    host = table_of_lunch(world)
    page = new_phone().join(host.port, "Dag")
    expect(page.locator(".standings")).to_be_visible()
    host.kill()
    Finger(page).tap("[data-link=offline] [data-do=standings]")
    expect(page.locator(".entry-summary")).to_contain_text("1 Åsa")
