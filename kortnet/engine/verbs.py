"""What a typed command is: its form, its meaning, and how the rest of its line is read."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from kortnet.engine.actions import Action
from kortnet.engine.cards import Card
from kortnet.engine.plaintext import folded
from kortnet.engine.refusals import Refused
from kortnet.engine.typed_cards import read_cards, split_words
from kortnet.text.words import Words

Query = Literal[
    "help", "rules", "hint", "scores", "standings", "review", "ping", "phones", "quit"
]  # answered without the host
Parsed = Action | Query


class Misuse(Exception):
    """The words after a command do not have the form that it takes."""


class Typed(NamedTuple):
    """The rest of a line, and what is needed to understand it."""

    rest: str
    names: Sequence[str]
    words: Words

    def seat(self) -> int:
        known = [folded(name) for name in self.names]
        for name in (folded(self.rest), folded(self.rest.strip("\"'“”"))):
            if name in known:
                return known.index(name)
        raise Refused("no_such_person", text=self.rest)

    def card(self) -> Card:
        cards, extra = read_cards(split_words(self.rest), self.words)
        if len(cards) != 1 or extra:
            raise Misuse
        return cards[0]


class Verb(NamedTuple):
    form: str
    meaning: str
    read: Callable[[Typed], Parsed]

    @property
    def name(self) -> str:
        return self.form.split()[0]

    def synonyms(self, words: Words) -> list[str]:
        """Its names in that language, which a catalogue lists under `/name`."""
        names = [name.removeprefix("/") for name in words(f"/{self.name}").split()]
        return [name for name in names if name != self.name]


def alone(form: str, meaning: str, result: Parsed) -> Verb:
    def read(typed: Typed) -> Parsed:
        if typed.rest:
            raise Misuse
        return result

    return Verb(form, meaning, read)


def taking(form: str, meaning: str, make: Callable[[Typed], Parsed]) -> Verb:
    def read(typed: Typed) -> Parsed:
        if not typed.rest:
            raise Misuse
        return make(typed)

    return Verb(form, meaning, read)
