"""Results made to order, and laptops that keep them."""

import hashlib
import json
from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from kortnet.cli import main
from kortnet.engine.match_result import MatchResult, Placing, Sitting
from kortnet.league import exchange
from kortnet.league.book import open_book

NOON = 1_790_000_000_000  # in September 2026
DAY = 86_400_000


def result(day, *sides, league="", **fields):
    """The best side first. Partners are joined by `+`, and a name that begins with Bot is one."""
    teams = "+" in sides[0]
    players = [
        Placing(
            name,
            place,
            0,
            place - 1 if teams else None,
            "normal" if name.startswith("Bot") else None,
        )
        for place, side in enumerate(sides, start=1)
        for name in (side.split("+") if teams else [side])
    ]
    match = hashlib.sha256(repr((day, sides, league)).encode()).hexdigest()[:32]
    usual = {"game": "games" if teams else "vandatta", "rules": {}, "rounds": 3, "number": 1}
    at = NOON + round(day * DAY)
    return MatchResult(match=match, at=at, league=league, players=players, **usual | fields)


def tournament(day, *sittings, final=(), matches=None, keeps_pairs=False, **fields):
    """Its results. A sitting is a list of matches, each the sides in one string, the best first."""
    id, results = hashlib.sha256(repr(day).encode()).hexdigest()[:32], []
    matches = matches or len(sittings)
    for number, tables in [*enumerate(sittings, start=1), (matches + 1, final)]:
        for sides in tables:
            count = len(results) + 1
            sitting = Sitting(id, number, matches, count, keeps_pairs)
            results.append(result(day + count / 1000, *sides.split(), sitting=sitting, **fields))
    return results


def refiled(one, **changes):
    """As its table corrects it."""
    return replace(one, moved=one.moved + 1, **changes)


def called_off(one):
    return refiled(one, sitting=replace(one.sitting, called_off=True))


def placed(one, *places):
    pairs = zip(one.players, places, strict=True)
    return replace(one, players=[replace(player, place=place) for player, place in pairs])


def meet(host, guest, league):
    """Two laptops even out that league."""
    with on_laptop(host):
        inventory = exchange.inventory(league)
    with on_laptop(guest):
        differences = exchange.Differences(league, inventory)
        while swap := differences.next_swap():
            with on_laptop(host):
                answer = exchange.answer(league, swap)
            exchange.answer(league, answer)


def keep(*entries):
    with open_book(create=True) as book:
        book.add(entries)


@contextmanager
def on_laptop(home):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home))
        patch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home))
        yield


def stats(capsys, *flags):
    """What `kortnet stats` prints, which must succeed."""
    assert main(["stats", "--lang", "en", *flags]) == 0
    return capsys.readouterr().out


def standings(capsys, *flags):
    return [json.loads(line) for line in stats(capsys, "--json", *flags).splitlines()]
