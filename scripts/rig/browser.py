"""A real Chromium with touch screens, which finds every table at a private address."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page, expect, sync_playwright

from lan import SUBNET
from rig.processes import PATIENCE

# Browsers trust loopback with more than a phone gets on a LAN. So pages are opened at this
# address, and Chromium sends it, like every other, to loopback.
ADDRESS = f"{SUBNET}.11"
# Chromium would load these for each new window, at a cost above that of the page itself.
_WINDOW_FEATURES = [
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
    "WebUIReloadButton",
]
# Only the last --disable-features counts, so ours must name what Playwright's own turns off.
_PLAYWRIGHTS_FEATURES = [
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "SuppressFullscreenFromUnfocusedView",
    "ThirdPartyStoragePartitioning",
]
FLAGS = [
    f"--disable-features={','.join(_WINDOW_FEATURES + _PLAYWRIGHTS_FEATURES)}",
    "--host-resolver-rules=MAP * 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
# It tells a lost key press from a refusal, and both from a host that does not answer.
_FIRST_PAGE = """field => ({
    name: field.value,
    focused: field === document.activeElement,
    reason: document.querySelector("[data-reason]")?.dataset.reason,
    stored: Object.keys(localStorage),
})"""


def find_chromium() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        try:
            yield browser
        finally:
            browser.close()


def on_the_lan(link: str | int) -> str:
    """A table's link, or its port, as a phone would have it."""
    if isinstance(link, int):
        return f"http://{ADDRESS}:{link}/"
    parts = urlsplit(link)
    return parts._replace(netloc=f"{ADDRESS}:{parts.port}").geturl()


class Phone:
    """A browser with storage of its own. `options` are those of a Playwright context."""

    def __init__(
        self, browser: Browser, size: tuple[int, int] = (360, 640), **options: Any
    ) -> None:
        usual: dict[str, Any] = {"has_touch": True, "is_mobile": True, "locale": "en-GB"}
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]}, **usual | options
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.errors: list[str] = []  # exceptions that a page did not catch
        self.context.on("weberror", lambda error: self.errors.append(str(error.error)))
        self.page = self.context.new_page()
        self._tools = self.context.new_cdp_session(self.page)

    def resize(self, size: tuple[int, int], text: float = 1) -> None:
        """`text` is the reader's size of text, as a share of the usual one."""
        self._tools.send("Page.setFontSizes", {"fontSizes": {"standard": round(16 * text)}})
        self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def open(self, link: str | int, path: str = "") -> Page:
        self.page.goto(on_the_lan(link) + path)
        assert not self.page.evaluate("isSecureContext")
        return self.page

    def join(self, link: str | int, name: str) -> Page:
        self.open(link)
        self.give_name(name)
        field = self.page.locator("input[name=name]")
        try:
            expect(field).to_be_hidden(timeout=PATIENCE * 1000)
        except AssertionError as error:
            error.add_note(f"The first page: {field.evaluate(_FIRST_PAGE)}")
            raise
        return self.page

    def give_name(self, name: str) -> None:
        self.page.fill("input[name=name]", name)
        self.page.keyboard.press("Enter")

    def cards(self, zone: str) -> list[str]:
        found: list[str] = self.page.locator(f"[data-zone={zone}] [data-card]").evaluate_all(
            "cards => cards.map(card => card.dataset.card)"
        )
        return found

    def close(self) -> None:
        self.context.close()
