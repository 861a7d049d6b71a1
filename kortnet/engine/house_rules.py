"""House rules as people type them. Each game's rules struct is the one list of what there is."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Literal, NamedTuple

import msgspec.inspect
from msgspec import Struct
from msgspec.inspect import BoolType, FloatType, IntType, LiteralType

from kortnet.engine.refusals import Refused
from kortnet.text.words import N_

Value = bool | int | float | str
Choices = dict[str, Value]

MAX_SAVED_RULES = 12  # for each game
SavedRules = dict[str, dict[str, Choices]]  # by game, and then by name

SavedHandicaps = dict[str, dict[str, dict[str, int]]]  # likewise, and then by person
SWITCH = {
    **dict.fromkeys(["off", "no", "false", "0", "av", "nej", "nei"], False),
    **dict.fromkeys(["on", "yes", "true", "1", "på", "ja"], True),
}


class HouseRule(NamedTuple):
    key: str
    default: Value
    options: tuple[Value, ...] = ()  # empty for a number
    most: int = 0
    unit: Literal["", "seconds", "minutes"] = ""  # one with a unit may have a fraction
    least: int = 0

    def read(self, typed: str) -> Value:
        text = typed.strip().lower()
        if isinstance(self.default, bool) and text in SWITCH:
            return SWITCH[text]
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
            if self.least <= number <= self.most:
                return int(number) if number == int(number) else number
        if self.unit == "minutes":
            raise Refused("bad_minutes", key=self.key, text=typed, most=self.most)
        if self.unit:
            raise Refused("bad_seconds", key=self.key, text=typed, most=self.most)
        if self.least:
            raise Refused("bad_range", key=self.key, text=typed, least=self.least, most=self.most)
        raise Refused("bad_number", key=self.key, text=typed, most=self.most)

    def _number(self, text: str) -> float:
        if text in ("off", "none", "av"):
            return 0
        if not self.unit:
            return int(text)
        bare = re.sub("min[a-z]*$|m$" if self.unit == "minutes" else "s$", "", text)
        return float(bare.replace(",", "."))


def has_own_end(rules: Choices) -> bool:
    """Otherwise the match goes on until the leader ends it, and the best score then wins."""
    return any(rules.get(limit) for limit in ("target", "rounds", "minutes"))


def spell(value: Value) -> str:
    """A value as `read` takes it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:g}" if isinstance(value, float) else str(value)


def nearest(typed: str, known: Iterable[str]) -> str:
    """What a misspelling most likely meant, or nothing."""
    from difflib import get_close_matches  # only mistakes pay for the import

    return "".join(get_close_matches(typed, list(known), n=1, cutoff=0.5))


def rules_of(rules_type: type[Struct]) -> dict[str, HouseRule]:
    described = msgspec.inspect.type_info(rules_type)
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
            case IntType(ge=least, le=most) if most:
                rule = rule._replace(most=most, least=least or 0)
            case FloatType(le=most) if most:
                rule = rule._replace(
                    most=int(most), unit="minutes" if rule.key == "minutes" else "seconds"
                )
        rules[field.name] = rule
    return rules


class Preset(NamedTuple):
    """A ready-made choice of house rules. Those that it leaves out have their defaults."""

    label: str
    rules: Choices


TRADITIONAL = Preset(N_("the traditional game"), {})
NO_LIMIT = N_("no limit")
COMMON_RULES = {
    "rounds": (N_("Rounds"), N_("The match ends after this many rounds. 0: no limit.")),
    "minutes": (
        N_("Minutes"),
        N_("The round in which this much playing time has passed is the last. 0: no limit."),
    ),
}
