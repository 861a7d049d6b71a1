"""Parts are shared and pages are sent edits, yet each page must end up with its own true model.

A seeded evening is played twice: once with every cache taken out, to learn what each viewer
should see after each step, and once as it really runs.
"""

import hashlib
import json
import re
import sys
import time
from functools import cache
from random import Random

import msgspec
import pytest

from kortnet.client.mirror import Mirror
from kortnet.engine import sharing
from kortnet.engine.actions import Action
from kortnet.engine.game import Arrival
from kortnet.frontends.web import seat as seat_module
from kortnet.frontends.web.messages import PageJoin, read_from_page
from kortnet.frontends.web.page_mirror import PageMirror
from kortnet.games import GAMES
from kortnet.wire.diff import patched
from kortnet.wire.framing import frame
from kortnet.wire.messages import Diff, Ping, Snapshot
from support.tabletop import NAMES, Tabletop

LANGUAGES = ["en", "sv", "en", "nb"]
CARD = re.compile(r'"((?:10|[2-9JQKA])[cdhs])"')
RARE_MOVES = ("Call", "Motgames", "Signal")
STEPS = 150


class Phone:
    """The table's peer, with a real seat and the model that a page would build."""

    address, round_trip, confirmed, slow_trip = "127.0.0.1", None, 0.0, 0.0

    def __init__(self, top, name, **fields):
        key = hashlib.sha256(name.encode()).digest()
        join = PageJoin(name, key, key, **fields)
        self.top, self.name, self.fields, self.model, self.cues = top, name, fields, {}, []
        self.seat = seat_module.PageSeat(join, self._take_in)
        self.send = self.seat.feed
        top.room.admit(self, join.on_the_wire(), owner=False, knows_password=True)

    def close(self, why=None):
        pass

    def tap(self, kind, **fields):
        tap = {"t": kind, "n": 1, "scene": self.model["scene"], "seen": self.top.now, **fields}
        for command in self.seat.hear(read_from_page(msgspec.json.encode(tap))):
            self.top.room.submit(self, command, Arrival(self.top.now, self.top.now))
        self.seat.finish()

    def _take_in(self, plain):
        message, before = json.loads(plain), self.model
        self.model = patched(message.get("screen", before), message.get("set", []))
        self.cues += message.get("cues", [])
        if message["t"] == "edit":
            assert self.model != before or "cues" in message or "done" in message


def evening(monkeypatch, game, size, rules):
    """The table and its phones, after each step."""
    top, chance = Tabletop(game, size=size, pace=0.2, rules=rules), Random(size)
    monkeypatch.setattr(time, "perf_counter", lambda: top.now)
    phones = [
        Phone(top, name, language=LANGUAGES[at % 4], coach=at == 3)
        for at, name in enumerate(NAMES[:size])
    ]
    phones += [Phone(top, "Onlooker", watch=True), Phone(top, "Television", tv=True)]
    gone = []
    for _ in range(STEPS):
        phone, roll = chance.choice(phones), chance.random()
        if gone and roll < 0.4:
            back = gone.pop()
            phones.append(Phone(top, back.name, **back.fields))
        elif roll < 0.02:
            top.room.depart(phone, on_purpose=roll < 0.01)
            phones.remove(phone)
            gone.append(phone)
        elif roll < 0.2:
            top.wait(chance.choice([0.1, 0.5, 1.5, 3]))
        elif roll < 0.22:
            ping = Ping(1, [chance.choice([5, 200]) for _ in range(size)])
            for one in phones:
                one.send(frame(ping))
        elif roll < 0.235:
            next(one for one in phones if one.seat.mirror.leads).tap("type", line="/end")
        elif roll < 0.36:
            do_something_else(phone, chance)
        else:
            make_a_move(top, phones, chance)
        for one in phones:
            if one.seat.fresh_for() == 0:
                one.seat.finish()
        yield top, phones


def do_something_else(phone, chance):
    offers = (phone.model.get("question") or phone.model)["offers"]
    kind, fields = chance.choice(
        [
            ("type", {"line": "Hello", "team": chance.random() < 0.3}),
            ("type", {"line": chance.choice(["/signal", "/scores", "/look"])}),
            ("language", {"code": chance.choice(LANGUAGES)}),
            ("choose", {"action": {"do": "choice", "name": "coach"}}),
            ("choose", {"action": chance.choice(offers).get("action")}),
            ("dismiss", {}),
        ]
    )
    phone.tap(kind, **fields)


def make_a_move(top, phones, chance):
    """Each kind of move is about as likely as any other, but for the rare ones."""
    moves = {}
    for phone in phones:
        board = phone.seat.mirror.board
        if board.seat is not None and board.phase != "playing":
            phone.tap("type", line="/ready" if board.phase == "round_over" else "/start")
        for move in phone.seat.mirror.board.legal_moves():
            moves.setdefault(type(move), []).append((phone, move))
    if moves:
        weights = [0.08 if kind.__name__ in RARE_MOVES else 1 for kind in moves]
        phone, move = chance.choice(chance.choices([*moves.values()], weights)[0])
        phone.tap("choose", action=move)


def take_out_the_caches(monkeypatch):
    for spec in GAMES.values():
        spec.load_presenter()
    monkeypatch.setattr(seat_module, "PageMirror", Mirror)
    presenting = re.compile(r"kortnet\.(present|games\.\w+\.(presenter|parts|signs)|frontends)")
    for module in [sys.modules[name] for name in filter(presenting.match, sys.modules)]:
        for name, value in vars(module).items():
            if value is sharing.kept:
                monkeypatch.setattr(module, name, lambda make: make)
            elif hasattr(value, "cache_info") and name != "invitation":  # a QR code is slow
                monkeypatch.setattr(module, name, value.__wrapped__)


def made_afresh(phone):
    presenter = phone.seat._presenter
    presenter.refresh()
    return presenter.screen()


@cache
def defaults_of(kind):
    return {
        field.name: [] if field.default_factory is list else field.default
        for field in msgspec.structs.fields(kind)
    }


def without_defaults(sent, part):
    """An edit may set a field to its default, where a whole model leaves it out."""
    if isinstance(part, list) and isinstance(sent, list) and len(part) == len(sent):
        return [*map(without_defaults, sent, part)]
    if isinstance(part, Action) or not (isinstance(part, msgspec.Struct) and sent):
        return sent
    defaults = defaults_of(type(part))
    return {
        field: without_defaults(value, getattr(part, field))
        for field, value in sent.items()
        if value != defaults[field] and not (value == [] and defaults[field] == ())
    }


def timeless(model):
    return {**model, "now": None, "stale_at": None}


def check_secrets(top, phone):
    game, seat, model = top.table.match.game, phone.model["me"], phone.model
    if game.state.phase == "playing":
        visible = {*game.open_cards(), *game.view(seat).hand}
        assert set(CARD.findall(json.dumps(model))) <= visible
        signalling = [at for at, one in enumerate(model["round"]["seats"]) if one.get("signalling")]
        assert all(seat is not None and model["round"]["seats"][at]["partner"] for at in signalling)


@pytest.mark.parametrize(
    ("game", "size", "rules"),
    [
        ("games", 6, {}),
        ("games", 4, {"signals": "signs", "quiet_sweep": 0, "hold_limit": 0}),
        ("vandatta", 3, {"last_card": True, "turn_limit": 2}),
        ("vandatta", 4, {"free_draw": True}),
    ],
)
def test_each_page_builds_the_model_that_is_its_own(monkeypatch, game, size, rules):
    with monkeypatch.context() as uncached:
        take_out_the_caches(uncached)
        expected = [
            [(made_afresh(phone), len(phone.cues), phone.cues[-4:]) for phone in phones]
            for _, phones in evening(uncached, game, size, rules)
        ]
    steps = zip(evening(monkeypatch, game, size, rules), expected, strict=True)
    for (top, phones), screens in steps:
        for phone, (screen, *cues) in zip(phones, screens, strict=True):
            whole = json.loads(msgspec.json.encode(screen))
            assert timeless(without_defaults(phone.model, screen)) == timeless(whole)
            assert [len(phone.cues), phone.cues[-4:]] == cues
            check_secrets(top, phone)


def test_the_same_edit_of_two_hands_leaves_each_its_own_cards():
    _top, (ada, bo) = Tabletop.playing("vandatta", 2)
    edit = Diff([["hand", 0, "7h"]])
    for guest in (ada, bo):
        mirror = PageMirror(guest.name, Snapshot(guest.mirror.plain))
        mirror.apply(edit)
        assert mirror.board.hand == ["7h", *guest.board.hand[1:]]
