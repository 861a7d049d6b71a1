"""A replay as lines: all steps one after the other, or one at a time at a terminal."""

from contextlib import suppress

import msgspec

from kortnet.engine.actions import Jump
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import Fact
from kortnet.frontends.lines.json_lines import print_json
from kortnet.present.saved_replay import Replay, SavedMoment
from kortnet.text.words import Words

_TYPED: dict[str, Jump] = {
    "": "forward", "b": "back", "c": "call", "r": "race", "n": "next", "e": "end"
}  # fmt: skip


def print_replay(replay: Replay, words: Words, *, as_json: bool) -> None:
    told: list[Fact] = []
    for at in range(len(replay)):
        replay.at = at
        if as_json:
            _print_as_json(replay.moment())
        else:
            told = _tell(replay, told, words)


def step_through(replay: Replay, words: Words) -> None:
    how = words(
        "Enter goes on. Type b for back, c for the next call, r for the next race, n for the next "
        "round, e for the end, or q to leave."
    )
    print(how)
    told = _tell(replay, [], words)
    while (typed := input(f"{replay.at + 1}/{len(replay)}> ").strip().lower()[:1]) != "q":
        was_at = replay.at
        with suppress(Refused, KeyError):
            replay.jump(_TYPED[typed])
        if replay.at == was_at:
            print(words("There is no such step. Type q to leave.") if typed in _TYPED else how)
        else:
            told = _tell(replay, told, words)


def _tell(replay: Replay, told: list[Fact], words: Words) -> list[Fact]:
    """Only what differs from that which was last `told`."""
    facts = replay.screen(words).facts
    for fact in facts:
        if fact.text and fact not in told:
            print(fact.text if fact is facts[0] else f"  {fact.text}")
    return facts


def _print_as_json(moment: SavedMoment) -> None:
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
