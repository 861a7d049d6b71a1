"""A player with a phone, who does by touch what the line commands say."""

import time

from playwright.sync_api import expect

from rig.processes import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)


def card(page, zone, name):
    return page.locator(f"[data-zone={zone}] [data-card='{name}']")


def control(page, verb):
    """The one on top, and not a card."""
    return page.locator(f"[data-do={verb}]:not(.card, [aria-hidden] *)").first


def expect_cards(page, zone, names):
    expect(page.locator(f"[data-zone={zone}] [data-card]")).to_have_count(len(names))
    for name in names:
        expect(card(page, zone, name)).to_be_visible()


def reason(page, code):
    return page.locator(f"[data-reason={code}]")


def banner(page):
    return page.locator("[data-link=offline]")


def tap_card(page, zone, name):
    card(page, zone, name).first.tap()


def until_settled(page):
    """The page takes no press on what has only just changed, and notes changes once a frame."""
    page.evaluate("new Promise(requestAnimationFrame)")
    expect(page.locator("[data-settling]")).to_have_count(0)


def say(page, line):
    control(page, "say").tap()
    page.fill("input[name=line]", line)
    page.keyboard.press("Enter")
    expect(page.locator("input[name=line]")).to_have_count(0)


class Finger:
    """Touches with times of their own, so that a slow machine cannot stretch a double tap."""

    def __init__(self, page):
        self._page, self._browser = page, page.context.new_cdp_session(page)
        self._point, self._time = None, 0

    def land(self, selector, **point):
        """On something that has come to rest."""
        target = self._page.locator(selector).first
        expect(target).to_be_visible()
        until_settled(self._page)
        self._point, self._time = self._middle_of(selector) | point, time.time()
        self._touch("touchStart", self._point)

    def slide(self, selector):
        self._touch("touchMove", self._middle_of(selector))

    def lift(self, *, after=0.03):
        self._time += after
        self._touch("touchEnd")

    def cancel(self):
        self._touch("touchCancel")

    def tap(self, selector):
        self.land(selector)
        self.lift()

    def tap_again(self, *, on=None):
        """A sixth of a second after the last tap: in its place, or `on` what lies there now."""
        if on:
            expect(self._page.locator(on).first).to_be_visible()
            self._point = self._middle_of(on)
        until_settled(self._page)  # so that only the time of the tap can stop it
        self._time += 0.15
        self._touch("touchStart", self._point)
        self.lift()

    def _middle_of(self, selector):
        box = self._page.locator(selector).first.bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def _touch(self, kind, *points):
        touch = {"type": kind, "touchPoints": points, "timestamp": self._time}
        self._browser.send("Input.dispatchTouchEvent", touch)
