"""Pages share a public screen and are sent edits, yet each must end up with its own true model.

A seeded evening is played twice: once with no move passing any page's presenter by, to learn what
each viewer should see after each step, and once as it really runs.
"""

import hashlib
import json
import re
import time
from functools import cache
from random import Random

import msgspec
import pytest

from kortnet.engine.actions import Action
from kortnet.engine.game import Arrival
from kortnet.engine.screen import Ask, Do, GameChoice
from kortnet.frontends.web import seat as seat_module
from kortnet.frontends.web.messages import PageJoin, read_from_page
from kortnet.present.composer import Composer
from kortnet.wire.diff import patched
from kortnet.wire.framing import frame
from kortnet.wire.messages import Ping
from support.tabletop import NAMES, Tabletop

LANGUAGES = ["en", "sv", "en", "nb"]
CARD = re.compile(r'"((?:10|[2-9JQKA])[cdhs])"')
RARE_MOVES = ("Call", "Motgames", "Signal")
STEPS = 150


class Phone:
    """The table's peer, with a real seat and the model that a page would build."""

    address, round_trip, confirmed, slow_trip = "127.0.0.1", None, 0.0, 0.0

    def __init__(self, top, name, former=None, **fields):
        key = hashlib.sha256(name.encode()).digest()
        join = PageJoin(name, key, key, **fields)
        self.top, self.name, self.fields, self.model, self.cues = top, name, fields, {}, []
        self.seat = seat_module.PageSeat(join, self._take_in, former=former)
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
        message, before, self.latest = json.loads(plain), self.model, plain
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
            if one.seat.stale_at() <= top.now:
                one.seat.finish()
        yield top, phones


def do_something_else(phone, chance):
    offers = (phone.model.get("question") or phone.model)["offers"]
    kind, fields = chance.choice(
        [
            ("type", {"line": "Hello", "team": chance.random() < 0.3}),
            ("type", {"line": chance.choice(["/signal", "/scores", "/look"])}),
            ("language", {"code": chance.choice(LANGUAGES)}),
            ("choose", {"action": {"do": "do", "name": "coach"}}),
            ("choose", {"action": chance.choice(offers).get("action")}),
            ("dismiss", {}),
        ]
    )
    phone.tap(kind, **fields)


def make_a_move(top, phones, chance):
    """Each kind of move is about as likely as any other, but for the rare ones."""
    moves = {}
    for phone in phones:
        phone.seat._catch_up()
        board = phone.seat.mirror.board
        if board.seat is not None and board.phase != "playing":
            phone.tap("type", line="/ready" if board.phase == "round_over" else "/start")
        for move in phone.seat.mirror.board.legal_moves():
            moves.setdefault(type(move), []).append((phone, move))
    if moves:
        weights = [0.08 if kind.__name__ in RARE_MOVES else 1 for kind in moves]
        phone, move = chance.choice(chance.choices([*moves.values()], weights)[0])
        phone.tap("choose", action=move)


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
        assert set(CARD.findall(json.dumps(model | {"page": None}))) <= visible
        if (signaller := model.get("signal_from")) is not None:
            assert {signaller, seat} in map(set, game.teams(len(game.seats)))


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
        uncached.setattr(seat_module.PageSeat, "_shows_public_change", lambda *_: False)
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


def test_no_hand_signal_or_private_choice_gets_into_the_public_part(monkeypatch):
    """Two tables that differ only in their secrets give all their pages the same public part."""

    def public_parts(*, with_secrets):
        top = Tabletop("games", size=4, rules={"quiet_sweep": 0})
        monkeypatch.setattr(time, "perf_counter", lambda: top.now)
        ada, *others = phones = [Phone(top, name) for name in NAMES[:4]]
        parts = []
        for step in range(6):
            if with_secrets:
                hands, stock = top.state.hands, top.state.stock
                hands[2][0], stock[step] = stock[step], hands[2][0]
                top.room.refresh()
                others[1].tap("type", line="/signal")
                others[0].tap("choose", action=Do("coach"))
                others[2].tap("choose", action=Ask("menu"))
            card = top.state.table[0] or ada.seat.mirror.board.hand[-1]
            ada.tap("type", line=f"/{'discard' if step % 2 else 'grab'} {card}")
            [shared] = {id(phone.seat._shared): phone.seat._shared for phone in phones}.values()
            assert (shared.board.hand, shared.board.seat) == ([], None)
            parts.append((shared.round(top.now), shared.cues, [one.text for one in shared.moves]))
        return parts

    assert public_parts(with_secrets=True) == public_parts(with_secrets=False)


def test_a_routine_move_is_worked_out_once_and_sent_to_the_others_as_the_same_bytes(monkeypatch):
    top = Tabletop("games", size=6)
    monkeypatch.setattr(time, "perf_counter", lambda: top.now)
    ada, *others = [Phone(top, name) for name in NAMES[:6]]
    ada.tap("type", line=f"/grab {top.state.table[0]}")  # the quickest so far, which is news
    ada.tap("type", line=f"/discard {top.state.hands[0][0]}")
    composed, real = [], Composer.screen
    monkeypatch.setattr(Composer, "screen", lambda *given: composed.append(1) or real(*given))
    ada.tap("type", line=f"/grab {top.state.table[0]}")
    assert (len(composed), len({id(phone.latest) for phone in others})) == (1, 1)
    assert others[0].model["round"]["zones"][0]["spots"][0].get("card") is None


def test_a_reload_keeps_a_word_that_is_about_to_be_said(monkeypatch):
    top = Tabletop("vandatta", size=2, rules={"last_card": True})
    monkeypatch.setattr(time, "perf_counter", lambda: top.now)
    ada, _ = (Phone(top, name) for name in NAMES[:2])
    ada.tap("choose", action=GameChoice("lappen"))
    again = Phone(top, "Ada", former=ada.seat)
    assert [one["on"] for one in again.model["offers"] if one["id"] == "lappen"] == [True]
