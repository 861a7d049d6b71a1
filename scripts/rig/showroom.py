"""A real table at a chosen position, with a browser in the first seat and bare clients around."""

import socket
import threading
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from typing import Any

from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from playwright.sync_api import Page

from kortnet.engine.cards import DECK
from kortnet.games.kames.rules import Kames
from kortnet.games.vandatta.rules import Vandatta
from kortnet.net.certificate import fingerprint, new_identity
from kortnet.store.access import Access
from rig.browser import Phone
from rig.processes import Headless, Machine
from rig.saving import save_position
from rig.warm_start import launch
from rig.wire_client import WireClient

NAMES = ("Ada", "Bo", "Cecilia", "Dag", "Elin", "Frans", "Gunhild-Margit", "Hugo", "Ines", "Jon")
_BROWSERS_SECRET = "showroom"


def vandatta(*hands: str, size: int = 4, pile: str = "7h", **rules: Any) -> Vandatta:
    """The first seat is to play. Seats without a given hand get a few cards each."""
    game = Vandatta.begin(size, rules, Random(1))
    game.deal()
    state, rest = game.state, _rest(*hands, pile)
    state.hands = [hand.split() for hand in hands]
    each = min(5, (len(rest) - 3) // size)
    state.hands += [[rest.pop() for _ in range(each)] for _ in range(size - len(hands))]
    state.pile, state.stock, state.suit = pile.split(), rest, pile[-1]
    return game


def games(*hands: str, size: int = 4, table: str = "2c 10h Qs 5d", **rules: Any) -> Kames:
    """After "grip", and with no timer that moves a card."""
    game = Kames.begin(size, {"quiet_sweep": 0, "hold_limit": 0} | rules, Random(1))
    game.deal()
    state, rest = game.state, _rest(*hands, table)
    state.hands = [hand.split() for hand in hands]
    state.hands += [[rest.pop() for _ in range(4)] for _ in range(size - len(hands))]
    state.table, state.stock = [*table.split()], rest
    state.grip, state.agreeing = True, False
    return game


def _rest(*taken: str) -> list[str]:
    rest = [card for card in DECK if card not in " ".join(taken).split()]
    Random(1).shuffle(rest)
    return rest


class _Company:
    """Bare clients at a host's table, which keep their seats while nothing is asked of them."""

    def __init__(self, host: Headless, names: Sequence[str], first_seat: int) -> None:
        self._cleanup, self._closing = ExitStack(), threading.Event()
        self._speaking = threading.Lock()
        self.port = self._cleanup.enter_context(closing(host)).port
        self._others: dict[int, WireClient] = {}
        for seat, name in enumerate(names, start=first_seat):
            self._others[seat] = self._cleanup.enter_context(closing(WireClient(self.port)))
            self._others[seat].join(name)
        self._pulse = threading.Thread(target=self._keep_alive, daemon=True)
        self._pulse.start()

    def do(self, seat: int, verb: str, **fields: Any) -> None:
        """Another seat's move, which must be allowed."""
        with self._speaking:
            if refused := self._others[seat].ask(verb, **fields):
                raise AssertionError(f"{verb}: {refused}")

    def race(self, seats: Sequence[int], verb: str, **fields: Any) -> None:
        """The same move from several seats, in that order."""
        with self._speaking:
            for seat in seats:
                self._others[seat].start(verb, **fields)
            for seat in seats:
                self._others[seat].answer()

    def close(self) -> None:
        self._closing.set()
        self._pulse.join()
        self._cleanup.close()

    def _keep_alive(self) -> None:
        while not self._closing.wait(1):
            with self._speaking:
                for other in self._others.values():
                    other.show_life()


class Showroom(_Company):
    def __init__(self, home: Path, game: Kames | Vandatta, names: Sequence[str] = NAMES) -> None:
        self._names = names[: len(game.seats)]
        self._save(home / "kortnet" / "matches", game)
        host = Headless(Machine(home, launch=launch), "--resume", XDG_DATA_HOME=str(home))
        super().__init__(host, self._names[1:], 1)

    def seat(self, phone: Phone, *, coach: bool = False) -> Page:
        stored = {"secret": _BROWSERS_SECRET, "coached": "" if coach else "yes"}
        for name, value in stored.items():
            phone.context.add_init_script(f"localStorage['kortnet.{name}'] ??= '{value}'")
        page = phone.join(self.port, self._names[0])
        page.locator("[data-zone=hand] [data-card]").first.wait_for()
        return page

    def _save(self, folder: Path, game: Kames | Vandatta) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        identity = new_identity()
        browsers = HKDF(SHA256(), 32, fingerprint(identity).hex().encode(), b"player")
        keys = [browsers.derive(_BROWSERS_SECRET.encode())]
        keys += map(WireClient.key_of, self._names[1:])
        access = Access(identity, None, "127.0.0.1", port, solo=False)
        save_position(folder, access, game, [*zip(self._names, keys, strict=True)])


class Party(_Company):
    """A tournament of Games, in which a match sweeps itself to its end. The first guest leads."""

    def __init__(self, home: Path, names: Sequence[str], matches: int) -> None:
        where = ("--bind", "127.0.0.1", "--port", 0, "--pace", 0)
        rules = ("--game", "games", "--rule", "rounds=1", "--rule", "quiet_sweep=0.25")
        super().__init__(
            Headless(Machine(home, launch=launch), *where, *rules, "--tournament", matches),
            names,
            0,
        )

    def start(self) -> None:
        """Wrong calls spread the scores."""
        self.do(0, "start")
        with self._speaking:
            for number, guest in self._others.items():
                for _ in range(number * number % 7 // 2):
                    guest.ask("call")

    def finish(self) -> None:
        leader = self._others[0]
        while any(table["phase"] != "match_over" for table in leader.view["tables"]):
            with self._speaking:
                leader.ask("deal" if leader.view["phase"] == "round_over" else "look")
                for guest in self._others.values():
                    guest.show_life()
