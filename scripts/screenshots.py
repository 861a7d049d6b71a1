"""Make the README's pictures of the page from a real table: python scripts/screenshots.py"""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page

from kortnet.games.kames.rules import Kames
from kortnet.games.vandatta.rules import Vandatta
from rig.browser import Phone, chromium
from rig.processes import Machine, Process
from rig.showroom import NAMES, Party, Showroom, games, vandatta

DOCS = Path(__file__).resolve().parent.parent / "docs"
PHONE, TELEVISION = (390, 760), (1280, 720)


def main() -> None:
    with chromium() as browser:
        picture_vandatta(browser)
        picture_games(browser)
        picture_television(browser)
        picture_home_and_lobby(browser)


def picture_vandatta(browser: Browser) -> None:
    game = vandatta("Jc 9d Kd 8s 9s 4h 9h Qh", "5h 2c 3c 4d", "5s 6c 6d", "7s 2d 3d Ks 10c")
    game.state.turn, game.state.scores = 1, [12, 40, 27, 63]
    with table(game) as room, screen(browser, PHONE, "light") as phone:
        page = room.seat(phone)
        for seat, card in enumerate(["5h", "5s", "7s"], start=1):
            room.do(seat, "play", cards=[card])
        page.wait_for_selector('[data-zone=pile] [data-card="7s"]')
        for card in ("9s", "9h"):
            page.tap(f'[data-card="{card}"]', position={"x": 15, "y": 30})
        save(page, "phone-vandatta")


def picture_games(browser: Browser) -> None:
    game = games("9c 9d 9h Ks", "Jc Jd Qc Kh", "7c 7d 7h 7s", size=6, table="9s Ah Qs 5d")
    with table(game) as room, screen(browser, PHONE, "dark") as phone:
        page = room.seat(phone)
        room.do(1, "grab", card="Qs")
        room.do(1, "discard", card="Kh")
        room.do(4, "pass")
        page.wait_for_selector('[data-zone=table] [data-card="Kh"]')
        save(page, "phone-games")


def picture_television(browser: Browser) -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Party(Path(home), [*NAMES, "Kari", "Lars", "Maja", "Nils"], 3)) as party,
        screen(browser, TELEVISION, "dark", is_mobile=False, device_scale_factor=1) as television,
    ):
        page = television.open(party.port, "tv")
        party.start()
        party.finish()
        page.wait_for_selector(".stage .rank")
        page.wait_for_selector(".stage .table-card")
        save(page, "television")


def picture_home_and_lobby(browser: Browser) -> None:
    flags = ("--browser", "--bind", "127.0.0.1", "--port", 0)
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Process(Machine(Path(home)), "host", *flags, BROWSER="echo")) as host,
        screen(browser, TELEVISION, "light", is_mobile=False, device_scale_factor=1) as laptop,
        screen(browser, PHONE, "light") as phone,
    ):
        laptop.page.goto(host.read_until(r"http://\S+")[0])
        laptop.give_name("Ada")
        laptop.page.wait_for_selector(".doors")
        save(laptop.page, "home")
        laptop.page.click("[data-do=host]")
        page = phone.join(laptop.page.inner_text(".qr figcaption"), "Bo")
        for _ in range(2):
            laptop.page.click(".free [data-do=bot]")
        laptop.page.click("[data-do=game] >> text=Games")
        laptop.page.click("[data-do=menu]")
        for verb in ("manage", "lead", "lead"):
            laptop.page.click(f"dialog [data-do={verb}]")
        page.wait_for_selector("[data-do=start]")
        save(page, "phone-lobby")


@contextmanager
def table(game: Kames | Vandatta) -> Iterator[Showroom]:
    with tempfile.TemporaryDirectory() as home, closing(Showroom(Path(home), game)) as room:
        yield room


def screen(browser: Browser, size: tuple[int, int], scheme: str, **options: Any) -> closing[Phone]:
    usual = {"color_scheme": scheme, "reduced_motion": "reduce", "device_scale_factor": 1.5}
    return closing(Phone(browser, size, **usual | options))


def save(page: Page, name: str) -> None:
    page.screenshot(path=DOCS / f"{name}.jpg", quality=85)


if __name__ == "__main__":
    main()
