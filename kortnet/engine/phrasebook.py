"""A game's words: all that can be said of it without a match in sight. Texts are in English."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kortnet.engine.cards import Card
from kortnet.engine.events import Event
from kortnet.engine.house_rules import Choices, Value
from kortnet.engine.verbs import Verb
from kortnet.text.words import Words

Names = Sequence[str]  # by seat
Sentences = list[str]  # a paragraph; empty ones are left out


class RuleWords(NamedTuple):
    label: str
    meaning: str
    options: Mapping[str, tuple[str, str]] = {}  # a label and a meaning for each
    zero: str = ""  # what 0 means, for a number
    matters: Callable[[Choices], bool] = lambda rules: True  # given the other rules

    def value(self, value: Value, words: Words) -> str:
        if isinstance(value, bool):
            return on_or_off(value, words)
        if isinstance(value, str):
            return words(self.options[value][0]) if value in self.options else value
        if not value and self.zero:
            return words(self.zero)
        return f"{value:g}".replace(".", words.decimal_mark)


@dataclass(frozen=True, kw_only=True)
class Phrasebook:
    in_a_line: str
    emblem: Sequence[Card]  # a few cards that stand for the game
    sizes: str
    seating: str  # what the order of the seats means
    goal: str  # has `{target}` in it, for a game with that house rule
    keys: str  # how it is played on a keyboard
    house_rules: Mapping[str, RuleWords]
    # The aim first. Given a value for every house rule; a sentence may name one in braces.
    rulebook: Callable[[Choices, Words], list[Sentences]]
    examples: Sequence[tuple[str, Sequence[Card]]]  # each a sentence, and its cards
    refusals: Mapping[str, str]
    endings: Mapping[str, str]  # by a round's reason; may name `who` ended it and who is `shown`
    verbs: Sequence[Verb]
    narrate: Callable[[Event, Names, Words], str]
    fleeting: tuple[type[Event], ...] = ()  # shown at the seat, and never in the story
    lasting: tuple[type[Event], ...] = ()  # on show until others push them out
    announced: tuple[type[Event], ...] = ()  # told as a notice too, which no chat can hide
    # Whether an event's sentence includes an earlier one's, and so takes its place in the story.
    sums_up: Callable[[Event, Event], bool] = lambda event, earlier: False
    # One move's events as a cause and its effects, where that is better than a sentence for each.
    tell_move: Callable[[Sequence[Event], Names, Words], str] = lambda events, names, words: ""


def on_or_off(value: bool, words: Words) -> str:
    return words("on") if value else words("off")
