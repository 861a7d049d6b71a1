"""A replay as lines: all steps one after the other, or one at a time at a terminal."""

from collections.abc import Callable
from functools import partial

import msgspec

from kortnet.engine.events import Dealt, Race
from kortnet.frontends.lines.json_lines import print_json
from kortnet.present.replay import Moment, Replay, story, time_of
from kortnet.text.words import Words


def print_replay(replay: Replay, words: Words, *, as_json: bool) -> None:
    before = None
    for at in range(len(replay)):
        replay.at = at
        moment = replay.moment()
        if as_json:
            _print_as_json(moment)
        else:
            _tell(moment, before, words)
        before = moment


def step_through(replay: Replay, words: Words) -> None:
    moves: dict[str, Callable[[], None]] = {
        "": partial(replay.step, 1),
        "b": partial(replay.step, -1),
        "c": partial(replay.seek, replay.calls, 1),
        "r": partial(replay.seek, Race, 1),
        "n": partial(replay.seek, Dealt, 1),
        "e": partial(replay.step, len(replay)),
    }
    how = words(
        "Enter goes on. Type b for back, c for the next call, r for the next race, n for the next "
        "round, e for the end, or q to leave."
    )
    print(how)
    _tell(shown := replay.moment(), None, words)
    while (typed := input(f"{replay.at + 1}/{len(replay)}> ").strip().lower()[:1]) != "q":
        if typed not in moves:
            print(how)
            continue
        was_at = replay.at
        moves[typed]()
        if replay.at == was_at:
            print(words("There is no such step. Type q to leave."))
            continue
        before, shown = shown if replay.at == was_at + 1 else None, replay.moment()
        _tell(shown, before, words)


def _tell(moment: Moment, before: Moment | None, words: Words) -> None:
    """Of the cards, only what differs from the step `before`."""
    time = time_of(moment, words)
    for sentence in story(moment, words):
        print(f"{sentence} ({time})" if time else sentence)
    if not before or any(event.lays_table for event in moment.events):
        print("  " + words("On the table: {cards}.", cards=words.cards(moment.game.open_cards())))
    for seat, hand in enumerate(moment.game.state.hands):
        if hand and not (before and before.game.state.hands[seat : seat + 1] == [hand]):
            held = words("{who} held {cards}.", who=moment.names[seat], cards=words.cards(hand))
            print("  " + held)


def _print_as_json(moment: Moment) -> None:
    state = moment.game.state
    players = zip(moment.names, state.hands, state.scores, strict=True)
    print_json(
        {
            "type": "step",
            "game": moment.game.name,
            "phase": state.phase,
            "round": state.round,
            "players": [
                {"name": name, "hand": hand, "score": score} for name, hand, score in players
            ],
            "table": moment.game.open_cards(),
            "stock": len(state.stock),
            "events": msgspec.to_builtins(moment.events),
            "seconds": moment.seconds,
            **{mark: True for mark in ("moved_in", "moved_away") if getattr(moment, mark)},
        }
    )
