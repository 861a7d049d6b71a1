"""House rules as people type them. Each game's rules struct is the one list of what there is."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import msgspec.inspect
from msgspec.inspect import BoolType, FloatType, IntType, LiteralType

from kortnet.rules.catalogue import GAMES
from kortnet.rules.outcomes import Refused

Value = bool | int | float | str
Choices = dict[str, Value]

_SWITCH = {
    **dict.fromkeys(["off", "no", "false", "0", "av", "nej", "nei"], False),
    **dict.fromkeys(["on", "yes", "true", "1", "på", "ja"], True),
}


class HouseRule(NamedTuple):
    key: str
    default: Value
    options: tuple[Value, ...] = ()  # empty for a number
    most: int = 0
    in_seconds: bool = False

    def read(self, typed: str) -> Value:
        text = typed.strip().lower()
        if isinstance(self.default, bool) and text in _SWITCH:
            return _SWITCH[text]
        if text in self.options:
            return text
        if self.options:
            spelled = [spell(option) for option in self.options]
            raise Refused(
                "bad_option",
                key=self.key,
                text=typed,
                options=", ".join(spelled),
                nearest=nearest(text, spelled),
            )
        with suppress(ValueError):
            number = self._number(text)
            if 0 <= number <= self.most:
                return int(number) if number == int(number) else number
        if self.in_seconds:
            raise Refused("bad_seconds", key=self.key, text=typed, most=self.most)
        raise Refused("bad_number", key=self.key, text=typed, most=self.most)

    def _number(self, text: str) -> float:
        if text in ("off", "none", "av"):
            return 0
        return float(text.removesuffix("s").replace(",", ".")) if self.in_seconds else int(text)


def spell(value: Value) -> str:
    """A value as `read` takes it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:g}" if isinstance(value, float) else str(value)


def nearest(typed: str, known: Iterable[str]) -> str:
    """What a misspelling most likely meant, or nothing."""
    from difflib import get_close_matches  # only mistakes pay for the import

    return "".join(get_close_matches(typed, list(known), n=1, cutoff=0.5))


@cache
def house_rules(game: str) -> dict[str, HouseRule]:
    described = msgspec.inspect.type_info(GAMES[game].rules_type)
    assert isinstance(described, msgspec.inspect.StructType)
    rules = {}
    for field in described.fields:
        rule = HouseRule(field.name, field.default)
        match field.type:
            case BoolType():
                rule = rule._replace(options=(False, True))
            case LiteralType(values=values):
                in_order = sorted(values, key=lambda value: (value == field.default, value))
                rule = rule._replace(options=tuple(map(str, reversed(in_order))))
            case IntType(le=most) | FloatType(le=most) if most:
                rule = rule._replace(most=int(most), in_seconds=isinstance(field.type, FloatType))
        rules[field.name] = rule
    return rules


def with_defaults(game: str, chosen: Choices) -> Choices:
    return {key: chosen.get(key, rule.default) for key, rule in house_rules(game).items()}


def read_rule(games: Iterable[str], typed_key: str, typed_value: str) -> dict[str, Choices]:
    """One typed rule, as a choice for each of `games` that has it."""
    key = typed_key.strip().lower().replace("-", "_").replace(" ", "_")
    known = {game: house_rules(game) for game in games}
    chosen = {
        game: {key: rules[key].read(typed_value)} for game, rules in known.items() if key in rules
    }
    if chosen:
        return chosen
    for game in GAMES:
        if key in house_rules(game):
            raise Refused("rule_of_other_game", key=key, game=game)
    keys = dict.fromkeys(key for rules in known.values() for key in rules)
    raise Refused(
        "unknown_rule", text=typed_key, nearest=nearest(key, keys), options=", ".join(keys)
    )
