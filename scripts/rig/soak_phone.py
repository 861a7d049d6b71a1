"""A phone for the soak: it plays from the model, comes back by itself, and logs its taps.

    python -m rig.soak_phone LINK NAME SEED

It prints `tap EVENT CARD` before each move and `ok` or `no` after it. A line on its input stops it.
"""

import http.client
import select
import sys
import time
from contextlib import closing, suppress
from random import Random

from rig.page_client import PageClient
from rig.wire_client import Message

SILENCE_SECONDS = 4.5


def next_tap(page: PageClient, chance: Random) -> tuple[Message, str] | None:
    """A tap, and the event that it should lead to, if it moves a card."""
    screen = page.screen
    offers = {offer["id"]: offer for offer in screen["offers"] if offer.get("available", True)}
    if question := screen.get("question"):
        action = question["offers"][0]["action"]
        return page.tap(action=action), f"played {action['cards'][0]}"
    spots = [
        spot
        for zone in (screen.get("round") or {}).get("zones", [])
        for spot in zone.get("spots", [])
    ]
    if fitting := [spot["card"] for spot in spots if spot.get("fits")]:
        card = chance.choice(fitting)
        asks_suit = card[0] == "8" and len(page.cards("hand")) > 1
        outcome = "" if asks_suit else f"played {card}"
        return page.tap(action=offers["play"]["action"], cards=[card]), outcome
    on_cards = [spot["offer"] for spot in spots if (spot.get("offer") or {}).get("kind") == "cards"]
    able = [one["action"] for one in on_cards if one.get("available", True) and one.get("action")]
    if able and ("pass" not in offers or chance.random() < 0.3):
        action = chance.choice(able)
        return page.tap(
            action=action
        ), f"{'took' if action['do'] == 'grab' else 'laid'} {action['card']}"
    for name, event in (("draw", "drew "), ("ready", ""), ("pass", "")):
        if name in offers and not offers[name].get("on"):
            return page.tap(action=offers[name]["action"]), event
    return None


def play(page: PageClient, chance: Random) -> None:
    while not select.select([sys.stdin], [], [], 0)[0]:
        while select.select([page.socket], [], [], chance.uniform(0.005, 0.04))[0]:
            page.read()
        if not (tap := next_tap(page, chance)):
            page.read()
            continue
        if tap[1]:
            print("tap", tap[1], flush=True)
        page.send(tap[0])
        refused = page.answer()
        if tap[1]:
            print("no" if refused else "ok", flush=True)


def main(link: str, name: str, seed: str) -> None:
    chance = Random(seed)
    while True:
        fallback = chance.random() < 0.5
        with (
            suppress(OSError, EOFError, http.client.HTTPException),
            closing(PageClient(link, fallback=fallback, patience=SILENCE_SECONDS)) as page,
        ):
            if page.join(name)["t"] == "screen":
                print("seated", flush=True)
                play(page, chance)
                print("stopped", flush=True)
                page.until(lambda screen: False)
        time.sleep(0.2)


if __name__ == "__main__":
    main(*sys.argv[1:])
