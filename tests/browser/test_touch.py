"""What a finger and a key do to the page, and what they must not do."""

import re

from playwright.sync_api import expect

from rig.showroom import Showroom, games, vandatta
from support.touch import tap_card

STILL = {"reduced_motion": "reduce"}
SEVENS = "7c 7d 7h 7s"


class Finger:
    def __init__(self, page):
        self._page, self._browser = page, page.context.new_cdp_session(page)

    def land(self, selector):
        self._touch("touchStart", self._middle_of(selector))

    def slide(self, selector):
        self._touch("touchMove", self._middle_of(selector))

    def lift(self):
        self._touch("touchEnd")

    def _middle_of(self, selector):
        box = self._page.locator(selector).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def _touch(self, kind, *points):
        self._browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def card(name, zone="hand"):
    return f'[data-zone={zone}] [data-card="{name}"]'


def seated(world, new_phone, game, **options):
    room = world.keep(Showroom(world.folder, game, **options))
    page = room.seat(new_phone(**STILL))
    expect(page.locator(".settling")).to_have_count(0)
    return room, page


def test_a_grab_fires_as_the_finger_lands_but_not_on_a_card_that_just_came(world, new_phone):
    room, page = seated(world, new_phone, games("9c 9d 9h Ks", "Jc Jd Qc Kc"))
    room.do(1, "grab", card="Qs")
    # A finger that lands in the very moment that the card does, however slow this machine is.
    page.evaluate(
        """selector => {
          const landing = new PointerEvent("pointerdown", { bubbles: true });
          new MutationObserver((_, observer) => {
            if (document.querySelector(selector)?.dispatchEvent(landing)) observer.disconnect();
          }).observe(document.body, { subtree: true, attributes: true });
        }""",
        card("Kc", "table"),
    )
    room.do(1, "discard", card="Kc")
    # It was aimed at the queen, unless that has been gone for long.
    expect(page.locator(".status")).to_contain_text(re.compile("Bo beat Ada|only just landed"))
    expect(page.locator(card("Kc", "table"))).to_be_visible()

    Finger(page).land(card("2c", "table"))
    expect(page.locator(card("2c"))).to_be_visible()
    expect(page.locator(card("Kc"))).to_have_count(0)


def test_a_slip_does_not_call_but_a_tap_does(world, new_phone):
    _room, page = seated(world, new_phone, games("9c 9d 9h Ks", "Jc Jd Qc Kc", SEVENS))
    finger, wrong_call = Finger(page), "[data-do=dobbelgames]"
    for start, end in [(wrong_call, card("9h")), (".prompt", wrong_call)]:
        finger.land(start)
        finger.slide(end)
        finger.lift()
    page.tap("[data-do=games]")
    expect(page.locator(".scores tbody tr").first.locator("td")).to_have_text(
        ["+1", "0", "+1", "1"]
    )


def test_selection_and_focus_survive_the_moves_of_others(world, new_phone):
    room, page = seated(world, new_phone, vandatta("5h 9h 9s Kd", "Ah 2h 3c 4c", size=2))
    finger = Finger(page)
    finger.land(card("5h"))  # a flick lays it at once
    finger.slide("[data-zone=pile]")
    finger.lift()
    expect(page.locator(card("5h", "pile"))).to_be_visible()

    page.tap(card("9h"))
    page.focus(card("9s"))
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


def test_names_and_chat_stay_text(world, new_phone):
    name, line = "<i>{count}", "<img src=x> &amp; {name}"
    room, page = seated(world, new_phone, vandatta("5h 9h", size=2), names=["Ada", name])
    room.do(1, "say", text=line)
    expect(page.locator('[data-seat="1"] .name')).to_have_text(name)
    expect(page.get_by_role("log")).to_contain_text(line)
    page.tap("[data-do=say]")
    page.keyboard.type("<b>hi")  # whose h is not the key for a hint
    page.keyboard.press("Enter")
    expect(page.locator(".latest")).to_have_text("Ada: <b>hi")
    expect(page.locator("i, img, b")).to_have_count(0)


def test_a_phone_and_a_laptop_race_by_their_reaction_times(world, new_phone):
    rules = ("--rule", "even_ping=on", "--rule", "quiet_sweep=0", "--rule", "hold_limit=0")
    host = world.headless("--game", "games", "--players", 4, "--pace", 0, *rules)
    page = new_phone(**STILL).join(host.port, "Ada")
    bo, *_others = [world.join(host.address, name) for name in ("Bo", "Cy", "Di")]
    prize = bo.until(lambda state: state.get("grip"))["table"][0]

    def what_decides():
        expect(page.locator(card(prize, "table"))).to_be_visible()
        expect(page.locator(".settling")).to_have_count(0)
        page.tap(card(prize, "table"))
        bo.event("took")
        return bo.ask(f"grab {prize}")["details"].get("by")

    # On a busy machine a press may take longer to arrive than the host makes up for.
    for _ in range(5):
        if (decided_by := what_decides()) == "reaction":
            break
        tap_card(page, "hand", prize)
    assert decided_by == "reaction"
