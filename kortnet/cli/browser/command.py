"""`kortnet host --browser` and `kortnet play --browser`."""

import os
import subprocess
import sys
import threading
import time
from argparse import Namespace
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

import trio

from kortnet import heap
from kortnet.cli.browser.laptop import Laptop
from kortnet.cli.console import note
from kortnet.frontends.web.built import why_no_page
from kortnet.server.browsers.own_page import OwnPage
from kortnet.store.files import data_folder, make_private_folder, try_lock
from kortnet.store.settings import Settings
from kortnet.text.words import Words

BROWSER_SECONDS = 4  # for a page to open, before its link is printed
_FIRST_COPY_SECONDS = 3  # after a double click too many, for the other kortnet to tell its link


def run(arguments: Namespace, settings: Settings, words: Words) -> None:
    if why := why_no_page():
        raise why.error()
    with _link_file() as file:
        if try_lock(file.fileno()):
            with suppress(OSError):
                file.truncate(0)
            trio.run(_serve, Laptop(arguments, settings, words), file, words)
        else:
            _bring_back(file, words)


def _link_file() -> BinaryIO:
    """Whoever has its lock has the page. A disk that cannot be written is no reason not to play."""
    path = data_folder() / "browser-link"
    try:
        make_private_folder(path.parent)
        path.touch(0o600)
        return path.open("r+b", buffering=0)
    except OSError:
        return Path(os.devnull).open("r+b", buffering=0)


def _bring_back(file: BinaryIO, words: Words) -> None:
    give_up = time.monotonic() + _FIRST_COPY_SECONDS
    file.seek(0)
    while not (link := file.read().decode()) and time.monotonic() < give_up:
        time.sleep(0.05)
    note(words("kortnet is running already, so its page is opened again."))
    if not _open_in_browser(link):
        _print_link(link, words)


async def _serve(laptop: Laptop, file: BinaryIO, words: Words) -> None:
    page = OwnPage(laptop)
    with suppress(OSError):
        file.seek(0)
        file.write(page.link.encode())
    note(words("kortnet runs for as long as this window is open. Ctrl-C stops it."))
    async with trio.open_nursery() as nursery:
        nursery.start_soon(page.serve)
        try:
            await laptop.run(partial(nursery.start_soon, _open_browser, page, words))
        finally:
            page.say_goodbye()
        nursery.cancel_scope.cancel()


async def _open_browser(page: OwnPage, words: Words) -> None:
    """On a thread that nothing waits for: some browsers return only when they are closed."""
    heap.end_start()
    failed = threading.Event()

    def open_page() -> None:
        if not _open_in_browser(page.link):
            failed.set()

    threading.Thread(target=open_page, daemon=True).start()
    await trio.to_thread.run_sync(failed.wait, BROWSER_SECONDS, abandon_on_cancel=True)
    if not page.has_opened:
        _print_link(page.link, words)


def _open_in_browser(link: str) -> bool:
    """In a session of its own, or a Ctrl-C that is meant for kortnet would end the browser too."""
    opening = "import sys, webbrowser; sys.exit(not webbrowser.open(sys.argv[1]))"
    return not subprocess.call([sys.executable, "-Ic", opening, link], start_new_session=True)


def _print_link(link: str, words: Words) -> None:
    print(words("Open this link in a browser on this laptop: {link}", link=link), flush=True)
