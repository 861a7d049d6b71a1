"""What a typed command is: its form, its meaning, and how the rest of its line is read.

Cards are read as people type them: 7h, H7, 7♥, 10 s, Ts, queen of spades, hjärter dam.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from kortnet.engine.actions import Action
from kortnet.engine.cards import RANKS, Card, Suit
from kortnet.engine.plaintext import MAX_NAME, name_key
from kortnet.engine.refusals import Refused
from kortnet.engine.table_view import Person, TableView
from kortnet.text.words import SUIT_SYMBOLS, Words

Query = Literal[
    "help",
    "help all",
    "rules",
    "hint",
    "scores",
    "standings",
    "tables",
    "review",
    "moves",
    "ping",
    "phones",
    "quit",
]  # answered without the host
Parsed = Action | Query

_ENGLISH_RANKS = {rank.lower(): rank for rank in RANKS} | {
    "t": "10",
    "jack": "J",
    "queen": "Q",
    "king": "K",
    "ace": "A",
}
_ENGLISH_SUITS = {
    spelling: word[0]
    for word, hollow in {"clubs": "♧", "diamonds": "♢", "hearts": "♡", "spades": "♤"}.items()
    for spelling in (word, word[:-1], word[0], hollow, SUIT_SYMBOLS[word[0]])
}
QUOTES = '"“”'
_BETWEEN_NAMES = ("and", "&", "+", "=", "into", "och", "og", "med")
_FILLER = ("of", "and", "the")


class Misuse(Exception):
    """The words after a command do not have the form that it takes."""


class Typed(NamedTuple):
    """The rest of a line, and what is needed to understand it."""

    rest: str
    names: Sequence[str]
    words: Words
    league_names: Sequence[str] = ()

    def seat(self) -> int:
        known = [name_key(name) for name in self.names]
        for name in map(name_key, (self.rest, self.rest.strip("\"'“”"))):
            if name in known:
                return known.index(name)
        raise Refused("no_such_person", text=self.rest)

    def two_names(self) -> tuple[str, str]:
        """Names may have spaces in them, so the line is split where both halves are names."""
        parts = self.rest.replace(",", " ").split()
        known = set(map(name_key, [*self.names, *self.league_names]))
        if not 2 <= len(parts) <= MAX_NAME:
            raise Misuse
        ways = [
            (" ".join(parts[:at]).strip(QUOTES), " ".join(parts[at + gap :]).strip(QUOTES))
            for at in range(1, len(parts))
            for gap in range(1 + (parts[at].casefold() in _BETWEEN_NAMES and at + 1 < len(parts)))
        ]
        return max(ways, key=lambda way: sum(name_key(name) in known for name in way))

    def card(self) -> Card:
        cards, extra = read_cards(split_words(self.rest), self.words)
        if len(cards) != 1 or extra:
            raise Misuse
        return cards[0]


class Button(NamedTuple):
    """How a command is offered on the screens, to whoever may give it."""

    place: Literal["lobby", "menu", "manage", "corrections", "elsewhere"]
    label: str = ""
    key: str = ""
    when: Callable[[TableView, Person], object] = lambda table, me: True  # it is worth offering
    whom: tuple[str, ...] = ()  # a question for each name that it takes
    among: Callable[[TableView], Iterable[str]] | None = None  # if not everyone else who is here
    needs_company: bool = False


class Verb(NamedTuple):
    form: str
    meaning: str
    read: Callable[[Typed], Parsed]
    button: Button | None = None
    make: Callable[..., Action] | None = None  # from the names that it takes

    @property
    def name(self) -> str:
        return self.form.split()[0]

    def synonyms(self, words: Words) -> list[str]:
        """Its names in that language, which a catalogue lists under `/name`."""
        names = [name.removeprefix("/") for name in words(f"/{self.name}").split()]
        return [name for name in names if name != self.name]


def alone(form: str, meaning: str, result: Parsed, button: Button | None = None) -> Verb:
    def read(typed: Typed) -> Parsed:
        if typed.rest:
            raise Misuse
        return result

    return Verb(form, meaning, read, button)


def taking(form: str, meaning: str, make: Callable[[Typed], Parsed]) -> Verb:
    def read(typed: Typed) -> Parsed:
        if not typed.rest:
            raise Misuse
        return make(typed)

    return Verb(form, meaning, read)


def naming(
    form: str, meaning: str, make: Callable[..., Action], button: Button | None = None
) -> Verb:
    """For one that takes a name, or two."""

    def read(typed: Typed) -> Action:
        return make(*typed.two_names()) if form.count("NAME") == 2 else make(typed.rest)

    return taking(form, meaning, read)._replace(button=button, make=make)


def split_words(typed: str) -> list[str]:
    without_emoji_marks = re.sub("[\ufe0e\ufe0f]", "", typed.casefold())
    words = re.split(r"[\s,;+]+", without_emoji_marks)
    return [word for word in words if word and word not in _FILLER]


def read_suit(word: str, words: Words) -> Suit | None:
    return _suits(words).get(word)


def read_cards(typed: list[str], words: Words) -> tuple[list[Card], list[str]]:
    """The cards that the typed words begin with, and the words that are left."""
    cards: list[Card] = []
    ranks, suits = _ranks(words), _suits(words)

    def first_of(readings: Iterable[Sequence[str]]) -> Card | None:
        """Rank first is tried first, so `Kd` is the king of diamonds in every language."""
        pairs = list(readings)
        for rank, suit in [*pairs, *(pair[::-1] for pair in pairs)]:
            if rank in ranks and suit in suits:
                return ranks[rank] + suits[suit]
        return None

    while typed:
        word = typed[0]
        if card := first_of((word[:at], word[at:]) for at in range(1, min(len(word), 20))):
            typed = typed[1:]
        elif len(typed) > 1 and (card := first_of([typed[:2]])):
            typed = typed[2:]
        else:
            break
        cards.append(card)
    if typed and not cards:
        raise Refused("bad_card", text=typed[0])
    return cards, typed


def _ranks(words: Words) -> dict[str, str]:
    local = [*words.rank_letters.items(), *words.ranks.items()]
    return {spelling.casefold(): rank for rank, spelling in local} | _ENGLISH_RANKS


def _suits(words: Words) -> dict[str, Suit]:
    local = {spelling.casefold(): suit for suit, spelling in words.suits.items()}
    return local | {word[0]: suit for word, suit in local.items()} | _ENGLISH_SUITS
