"""A player in a browser that only WebDriver can drive: python -m support.webdriver_player BROWSER

It is run on a machine of the LAN. Each line of its input names a method of `Player` and its
arguments, and is answered by a line with the result. Both are JSON.
"""

import json
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.options import ArgOptions
from selenium.webdriver.common.utils import free_port, is_connectable
from selenium.webdriver.support.wait import WebDriverWait

from rig.firefox import FIREFOX, GECKODRIVER
from rig.processes import PATIENCE
from support.autoplay import vandatta_command

TIME_TO_SEE = 0.2  # seconds; the page takes no grab of a card that has only just come

# Where to press, once the page takes presses there. The page marks what has changed in its next
# frame, so that frame is waited for, after the element has been found.
PRESSABLE_POINT = """
    const element = document.querySelector(arguments[0])
    return element && new Promise(requestAnimationFrame).then(() => {
        if (element.closest("[data-settling]")) return null
        const {left, top, width, height} = element.getBoundingClientRect()
        const middle = [left + width / 2, top + height / 2]
        return element.contains(document.elementFromPoint(...middle)) ? middle : null
    })
"""
CARDS = """
    return [...document.querySelectorAll(arguments[0])].map(card => card.dataset.card)
"""
# Not its bounding box, which grows when it is tilted in a fan.
WIDTHS = """
    return [...document.querySelectorAll("[data-zone] [data-card]")].map(card => card.offsetWidth)
"""
NOTE_ERRORS = """
    window.uncaught = []
    addEventListener("error", event => uncaught.push(event.message))
    addEventListener("unhandledrejection", event => uncaught.push(String(event.reason)))
"""
# Some animations, such as a turn's glow, never end.
AT_REST = """
    return new Promise(requestAnimationFrame).then(() => document.getAnimations().every(
        one => one.playState !== "running" || one.effect.getComputedTiming().endTime === Infinity
    ))
"""


class Player:
    def __init__(self, driver):
        self._driver = driver
        self._wait = WebDriverWait(driver, PATIENCE, poll_frequency=0.02)

    def join(self, link, name):
        self.open(link)
        self.give_name(name)

    def open(self, link):
        self._driver.get(link)
        self._driver.execute_script(NOTE_ERRORS)
        assert not self._driver.execute_script("return isSecureContext")
        self.wait_for("input[name=name]")

    def give_name(self, name):
        field = self._driver.find_element("css selector", "input[name=name]")
        field.clear()
        field.send_keys(name, webdriver.Keys.ENTER)

    def wait_for(self, selector):
        self._until("return document.querySelector(arguments[0]) !== null", selector)

    def click(self, selector, hesitation=0):
        x, y = self._until(PRESSABLE_POINT, selector)
        actions = ActionBuilder(self._driver, duration=0)
        actions.pointer_action.move_to_location(round(x), round(y)).pause(hesitation).click()
        actions.perform()

    def press(self, verb):
        self.click(f"[data-do={verb}]:not([data-card]):not([aria-disabled=true])")

    def grab(self, card):
        self.click(f"[data-zone=table] [data-card='{card}'][data-do=grab]", TIME_TO_SEE)
        self.wait_for(f"[data-zone=hand] [data-card='{card}']")

    def move_in_vandatta(self, state):
        """`state` is another player's, so the hand is read from the page."""
        self.wait_for(f"[data-zone=pile] [data-card='{state['top']}']")
        held = state["players"][state["turn"]]["cards"]
        hand = self._wait.until(lambda _: len(cards := self.hand()) == held and cards)
        verb, *rest = vandatta_command(state | {"hand": hand}).split()
        if rest:
            self.click(f"[data-zone=hand] [data-card='{rest[0]}']")
        self.press(verb)
        if rest[1:]:
            self.click("[data-layer] [data-do=play]")

    def card_widths(self):
        return self._driver.execute_script(WIDTHS)

    def carrier(self):
        return self._driver.execute_script("return localStorage['kortnet.carrier']")

    def errors(self):
        return self._driver.execute_script("return uncaught")

    def screenshot(self, path):
        self._wait.until(lambda _: self._driver.execute_script(AT_REST), "an animation goes on")
        Path(path).write_bytes(self._driver.get_screenshot_as_png())

    def hand(self):
        return self._driver.execute_script(CARDS, "[data-zone=hand] [data-card]")

    def _until(self, script, selector):
        return self._wait.until(lambda _: self._driver.execute_script(script, selector), selector)


@contextmanager
def webkit():
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    options = webdriver.WebKitGTKOptions()
    with webdriver.WebKitGTK(options=options, service=service) as driver:
        driver.set_window_size(450, 720)  # as narrow as it gets
        yield driver


@contextmanager
def firefox():
    """Selenium's own class for Firefox asks for things that this geckodriver does not know."""
    port = free_port()
    command = [GECKODRIVER, "--port", str(port)]
    options = ArgOptions()
    window = ["--width=450", "--height=720"]  # as narrow as it gets
    options.set_capability("moz:firefoxOptions", {"binary": str(FIREFOX), "args": window})
    with subprocess.Popen(command, stdout=sys.stderr) as service:
        try:
            WebDriverWait(port, PATIENCE, poll_frequency=0.02).until(is_connectable)
            with webdriver.Remote(f"http://127.0.0.1:{port}", options=options) as driver:
                yield driver
        finally:
            service.terminate()


if __name__ == "__main__":
    with {"webkit": webkit, "firefox": firefox}[sys.argv[1]]() as browser:
        player = Player(browser)
        for method, *arguments in map(json.loads, sys.stdin):
            print(json.dumps(getattr(player, method)(*arguments)), flush=True)
