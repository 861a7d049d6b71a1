"""No slip of a finger costs anything."""

from playwright.sync_api import expect

from rig.showroom import games, vandatta
from support.touch import Finger, card, control, say, tap_card, until_settled


def after_all_taps(page):
    """A line of chat is answered after whatever the page has sent before it."""
    say(page, "hm")


def test_a_double_tap_makes_one_call_and_closing_a_sheet_makes_no_move(seated):
    _room, page = seated(games("9c 9d 9h Ks", signals="signs"))
    finger, my_score = Finger(page), page.locator(".status .score")
    finger.tap("[data-do=games]")
    expect(my_score).to_have_text("−1p")
    finger.tap_again()
    finger.tap_again(on="[data-do=dobbelgames]")

    for uncovered in ("[data-zone=table] [data-card]", "[data-do=games]"):
        control(page, "say").tap()
        finger.tap("dialog [aria-label=Close]")
        expect(page.locator("dialog")).to_have_count(0)
        finger.tap_again(on=uncovered)

    control(page, "gesture").tap()
    control(page, "propose").tap()
    finger.tap("[data-question=sign] [data-do=propose]")
    expect(page.locator("dialog")).to_have_count(0)
    finger.tap_again(on="[data-do=signal]")
    after_all_taps(page)
    expect(my_score).to_have_text("−1p")
    expect(page.locator("[data-zone=hand] [data-card]")).to_have_count(4)
    expect(page.get_by_role("log")).to_have_text(
        "Ada called games, and was wrong: −1.Ada whispers to their partner."
        "Ada proposes the sign: cough.Ada: hm"
    )


def test_a_drumming_finger_calls_once_and_a_new_button_rests_for_a_moment(seated):
    room, page = seated(games("9c 9d 9h Ks", "7c 7d 7h 7s"))
    finger = Finger(page)
    finger.tap("[data-do=games]")
    for _ in range(5):  # for longer than a double tap lasts
        finger.tap_again()
    after_all_taps(page)
    expect(page.locator(".status .score")).to_have_text("−1p")

    # The page's clock stands still, so that the result appears at a known time.
    page.evaluate("() => { const now = performance.now() + 1000; performance.now = () => now }")
    room.do(3, "call")
    counted = control(page, "ready").evaluate(
        """async button => {
          await new Promise(requestAnimationFrame);
          let presses = 0;
          button.addEventListener("click", () => presses++);
          return [290, 310].map(ms => {
            const click = new MouseEvent("click", { bubbles: true, cancelable: true });
            Object.defineProperty(click, "timeStamp", { value: performance.now() + ms });
            button.dispatchEvent(click);
            return presses;
          });
        }"""
    )
    assert counted == [0, 1]


def test_a_back_swipe_grabs_nothing_and_back_closes_a_sheet(seated):
    _room, page = seated(games("9c 9d 9h Ks"))
    finger, first = Finger(page), '[data-zone=table] [data-card="2c"]'
    finger.land(first, x=page.locator(first).bounding_box()["x"] + 2)
    finger.cancel()

    control(page, "help").tap()
    expect(page.locator("dialog")).to_be_visible()
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    page.go_back()
    expect(page.locator(".notice")).to_contain_text("once more")
    after_all_taps(page)
    expect(card(page, "table", "2c")).to_be_visible()

    finger.land(first, x=page.locator(first).bounding_box()["x"] + 2)
    finger.lift()
    expect(card(page, "hand", "2c")).to_be_visible()


def test_a_double_tap_answers_no_question(seated):
    _room, page = seated(vandatta("8s 9h 2c"))
    finger = Finger(page)
    tap_card(page, "hand", "8s")
    finger.tap(".button[data-do=play]")
    finger.tap_again(on="dialog [data-do=play]")
    page.locator("dialog [data-do=play]", has_text="clubs").tap()
    expect(page.get_by_role("log")).to_contain_text("named clubs")

    for verb in ("menu", "manage", "remove"):
        control(page, verb).tap()
    finger.tap("[data-question=remove] [data-do=remove]")
    finger.tap_again(on="[data-do=yes]")
    control(page, "no").tap()
    after_all_taps(page)
    expect(page.locator('[data-seat="1"] .name')).to_have_text("Bo")


def test_a_double_tap_on_the_last_bot_that_is_needed_does_not_start(world, new_phone):
    phone = new_phone()
    page, finger = phone.join(world.headless().port, "Ada"), Finger(phone.page)
    page.locator("[data-do=game]", has_text="Vändåtta").tap()
    finger.tap(".next-step [data-do=bot]")
    finger.tap_again(on="[data-do=start]")
    after_all_taps(page)
    expect(page.locator(".lobby")).to_be_visible()


def test_a_new_result_waits_and_a_question_takes_j_but_no_held_enter(seated):
    _room, page = seated(vandatta("2h", "Kh", size=2))
    # An Enter in the very moment that the result shows, however slow this machine is.
    page.evaluate(
        """() => new MutationObserver((_, observer) => {
          if (!document.querySelector("[data-do=ready]")) return;
          observer.disconnect();
          const enter = new KeyboardEvent("keydown", { key: "Enter", bubbles: true });
          document.body.dispatchEvent(enter);
          document.body.dataset.slipped = "yes";
        }).observe(document.body, { subtree: true, childList: true, attributes: true })"""
    )
    tap_card(page, "hand", "2h")
    control(page, "play").tap()
    expect(page.locator("body")).to_have_attribute("data-slipped", "yes")
    after_all_taps(page)
    expect(control(page, "ready")).to_be_visible()

    control(page, "menu").focus()
    until_settled(page)
    page.keyboard.down("Enter")
    expect(page.locator("dialog")).to_be_visible()
    until_settled(page)
    page.keyboard.down("Enter")  # held, so the menu's first row is not chosen
    page.keyboard.up("Enter")
    control(page, "quit").tap()
    expect(control(page, "yes")).to_be_visible()
    page.keyboard.press("j")
    expect(page.locator(".app")).to_have_count(0)


def test_the_prompt_never_asks_to_lay_a_card_that_does_not_fit(seated):
    _room, page = seated(vandatta("5h 9s Kd"))
    tap_card(page, "hand", "Kd")
    expect(page.locator(".prompt")).to_contain_text("That card does not fit")
    control(page, "play").tap()
    expect(page.locator(".notice")).to_contain_text("hearts")
    tap_card(page, "hand", "5h")
    expect(page.locator(".prompt")).to_contain_text("Now tap Lay")
    expect(page.locator(".notice")).to_have_count(0)
