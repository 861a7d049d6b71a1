"""What a finger and a key do to the page, and what they must not do."""

import re

from playwright.sync_api import expect

from rig.showroom import games, vandatta
from support.touch import Finger, until_settled

SEVENS = "7c 7d 7h 7s"


def card(name, zone="hand"):
    return f'[data-zone={zone}] [data-card="{name}"]'


def test_a_grab_fires_as_the_finger_lands_but_not_on_a_card_that_just_came(seated):
    room, page = seated(games("9c 9d 9h Ks", "Jc Jd Qc Kc"))
    room.do(1, "grab", card="Qs")
    until_settled(page)
    # A finger that lands in the very moment that the card does, however slow this machine is.
    page.evaluate(
        """selector => new MutationObserver((_, observer) => {
          const card = document.querySelector(selector);
          if (!card) return;
          observer.disconnect();
          const { x, y } = card.getBoundingClientRect();
          const landing = { bubbles: true, clientX: x + 20, clientY: y + 20 };
          card.dispatchEvent(new PointerEvent("pointerdown", landing));
        }).observe(document.body, { subtree: true, attributes: true })""",
        card("Kc", "table"),
    )
    room.do(1, "discard", card="Kc")
    # It was aimed at the queen, unless that has been gone for long.
    expect(page.locator(".status")).to_contain_text(re.compile("Bo beat Ada|only just landed"))
    expect(page.locator(card("Kc", "table"))).to_be_visible()

    Finger(page).land(card("2c", "table"))
    expect(page.locator(card("2c"))).to_be_visible()
    expect(page.locator(card("Kc"))).to_have_count(0)


def test_a_slip_does_not_call_but_a_tap_does(seated):
    room, page = seated(games("9c 9d 9h Ks", "Jc Jd Qc Kc", SEVENS))
    finger, wrong_call = Finger(page), "[data-do=dobbelgames]"
    for start, end in [(wrong_call, card("9h")), (".prompt", wrong_call)]:
        finger.land(start)
        finger.slide(end)
        finger.lift()
    finger.land("[data-do=games]")
    finger.lift(after=1.5)  # a slow press is a press
    expect(page.locator(".scores .working").first).to_have_text("right call +1 · round +1")
    for seat in (1, 2, 3):
        room.do(seat, "ready")
    finger.tap("[data-do=ready]")
    expect(page.locator("[data-zone=table]")).to_be_visible()


def test_selection_and_focus_survive_the_moves_of_others(seated):
    room, page = seated(vandatta("5h 9h 9s Kd", "Ah 2h 3c 4c", size=2))
    finger = Finger(page)
    finger.land(card("5h"))  # a flick lays it at once
    finger.slide("[data-zone=pile]")
    finger.lift()
    expect(page.locator(card("5h", "pile"))).to_be_visible()

    page.tap(card("9h"))
    page.focus(card("9s"))
    until_settled(page)
    page.keyboard.press("Space")
    room.do(1, "play", cards=["Ah"])  # which deals me a card
    room.do(1, "play", cards=["2h"])
    expect(page.locator(card("2h", "pile"))).to_be_visible()
    expect(page.locator("[data-zone=hand] [data-card]")).to_have_count(4)
    expect(page.locator("[data-zone=hand] [aria-pressed=true]")).to_have_count(2)
    expect(page.locator(card("9s"))).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(card("9s", "pile"))).to_be_visible()
    expect(page.locator(card("9h"))).to_have_count(0)


def test_names_and_chat_stay_text(seated):
    name, line = "<i>{count}", "<img src=x> &amp; {name}"
    room, page = seated(vandatta("5h 9h", size=2), names=["Ada", name])
    room.do(1, "say", text=line)
    expect(page.locator('[data-seat="1"] .name')).to_have_text(name)
    expect(page.get_by_role("log")).to_contain_text(line)
    page.tap("[data-do=say]")
    page.keyboard.type("<b>hi")  # whose h is not the key for a hint
    page.keyboard.press("Enter")
    expect(page.locator(".header .said")).to_have_text("Ada: <b>hi")
    expect(page.locator("i, img, b")).to_have_count(0)


def test_a_phone_and_a_laptop_race_by_their_reaction_times(world, new_phone):
    rules = ("--rule", "even_ping=on", "--rule", "quiet_sweep=0", "--rule", "hold_limit=0")
    host = world.headless("--game", "games", "--players", 4, "--pace", 0, *rules)
    page = new_phone().join(host.port, "Ada")
    bo, *_others = [world.join(host.address, name) for name in ("Bo", "Cy", "Di")]
    prize = bo.until(lambda state: state.get("grip"))["table"][0]

    expect(page.locator(card(prize, "table"))).to_be_visible()
    # The host makes up for only so much delay, and a busy machine may add any amount. So the page's
    # clock is put forward, and it claims a time that the host then cuts to that of the arrival.
    page.evaluate(
        "() => { const now = performance.now.bind(performance); "
        "window.skew = 0; performance.now = () => now() + skew }"
    )
    until_settled(page)
    page.evaluate("addEventListener('pointerdown', () => { skew = 60000 }, true)")
    page.tap(card(prize, "table"))
    bo.event("took")
    assert bo.ask(f"grab {prize}")["details"]["by"] == "reaction"
