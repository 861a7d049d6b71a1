"""What real phones and real hands do, and a trial in a browser would not by itself."""

from playwright.sync_api import expect

from rig.showroom import games, vandatta
from support.touch import card, control, until_settled

PART_THE_CLOCKS = """
const real = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
Object.defineProperty(Event.prototype, "timeStamp", { get() { return real.call(this) - 300000 } })
"""


def test_a_press_counts_on_another_clock_and_a_long_one_picks_all_of_a_rank(seated):
    _room, page = seated(vandatta("7c 7s 7h Kd", "3c 4c", size=2, pile="6h"))
    expect(page).to_have_title("● Your turn.")
    page.evaluate(PART_THE_CLOCKS)
    card(page, "hand", "7s").click(delay=500)
    expect(page.locator(".fan [aria-pressed=true]")).to_have_count(3)
    control(page, "play").tap()
    expect(card(page, "pile", "7s")).to_be_visible()
    expect(page).to_have_title("kortnet")
    control(page, "moves").tap()
    expect(page.locator("dialog")).to_contain_text("Ada laid 7")


def test_the_screen_is_kept_on_after_the_clip_has_run_out(seated):
    _room, page = seated(games(), keeps_screen_on=True)
    control(page, "pass").tap()
    page.wait_for_function("() => !document.querySelector('video').paused")
    page.evaluate("document.querySelector('video').pause()")
    page.wait_for_function("() => !document.querySelector('video').paused")


def test_a_sentence_lands_in_the_chat_and_makes_no_call(seated):
    _room, page = seated(games(), is_mobile=False)
    until_settled(page)
    page.keyboard.type("jag ringer dig", delay=40)
    expect(page.locator("dialog input")).to_have_value("jag ringer dig")
    expect(page.locator(".score")).to_have_count(0)


def test_the_first_tap_seats_me_at_a_table_that_was_opened_anew_meanwhile(world, new_phone):
    host, phone = world.headless(), new_phone()
    expect(phone.open(host.port).locator("input[name=name]")).to_be_visible()
    host.kill()
    world.headless("--port", host.port)
    phone.give_name("Ada")
    expect(phone.page.locator(".person.me")).to_contain_text("Ada")
