"""Puts errors into words: a refusal with its details, and what is wrong with the settings."""

from collections import defaultdict
from typing import TYPE_CHECKING

from kortnet import __version__
from kortnet.engine.phrasebook import Names
from kortnet.engine.plaintext import harmless
from kortnet.engine.refusals import Refusal, Refused
from kortnet.engine.spec import SomeSpec
from kortnet.games import GAMES
from kortnet.text.error_messages import CONSOLE_ERRORS, TABLE_ERRORS
from kortnet.text.words import N_, Words

if TYPE_CHECKING:  # a table has no use for the settings
    from kortnet.store.settings import Problem

_LONGEST_QUOTE = 60
_TIMINGS: dict[object, str] = {
    "reaction": N_("By reaction time."),
    "ping": N_("With pings evened out."),
}


def explain(
    refused: Refused | Refusal, words: Words, names: Names = (), game: SomeSpec | None = None
) -> str:
    """Its details may come from a peer, so any may be missing or odd."""
    code, details = refused.code, refused.details
    by_lot = _template(f"{code}_by_lot", game) if details.get("ms") == 0 else None
    if not (template := by_lot or _template(code, game)):
        return words("The table refused that ({code}).", code=code[:_LONGEST_QUOTE])
    values: dict[str, object] = defaultdict(lambda: "?", details, guess="")
    values["version"] = __version__
    values["games"] = words.listed(list(GAMES))
    for key, value in details.items():
        match key, value:
            case "card" | "top", str(card):
                values[key] = words.card(card)
            case "suit", str(suit):
                values[key] = words.suits.get(suit, suit)
            case "game", str(name) if name in GAMES:
                values[key], values["sizes"] = GAMES[name].title, words(GAMES[name].phrases.sizes)
            case "seat", int(seat) if 0 <= seat < len(names):
                values["who"] = names[seat]
            case "ms", int(ms) | float(ms):
                values[key] = words.milliseconds(ms)
            case "count", 1 if code != "no_such_table":
                values[key] = words("one")
            case "nearest", str(nearest) if nearest:
                values["guess"] = " " + words("Did you mean {word}?", word=nearest)
            case "text", str(text) if len(text) > _LONGEST_QUOTE and code != "usage":
                values[key] = text[:_LONGEST_QUOTE] + "…"
    return with_timing(words(template).format_map(values), details.get("by"), words)


def with_timing(margin: str, by: object, words: Words) -> str:
    """A sentence about a race, and which kind of time decided it, unless that was arrival."""
    return f"{margin} {words(_TIMINGS[by])}" if by in _TIMINGS else margin


def _template(code: str, game: SomeSpec | None) -> str | None:
    if common := TABLE_ERRORS.get(code) or CONSOLE_ERRORS.get(code):
        return common
    found = (spec.phrases.refusals.get(code) for spec in this_game_first(game))
    return next(filter(None, found), None)


def this_game_first(game: SomeSpec | None) -> list[SomeSpec]:
    return sorted(GAMES.values(), key=lambda spec: spec is not game)


def settings_notes(problem: "Problem | None", words: Words) -> list[str]:
    if isinstance(problem, Refused):
        return [explain(problem, words)]
    return [
        words(
            "{path}, line {line}: “{text}” is unknown, and is not used. Choose from: {options}.",
            path=unknown.path,
            line=unknown.line,
            text=harmless(unknown.text),
            options=", ".join(unknown.options),
        )
        for unknown in problem or ()
    ]
