"""Cards as people type them: 7h, H7, 7♥, 10 s, Ts, queen of spades, hjärter dam."""

import re

from kortnet.rules.cards import RANKS, SUITS, Card, Suit
from kortnet.rules.outcomes import Refused
from kortnet.text.names import SUIT_SYMBOLS, rank_letters, rank_words, suit_words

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
_FILLER = ("of", "and", "the")


def words_of(typed: str) -> list[str]:
    without_emoji_marks = re.sub("[\ufe0e\ufe0f]", "", typed.casefold())
    words = re.split(r"[\s,;+]+", without_emoji_marks)
    return [word for word in words if word and word not in _FILLER]


def read_suit(word: str) -> Suit | None:
    return _suits().get(word)


def read_cards(words: list[str]) -> tuple[list[Card], list[str]]:
    """The cards that the words begin with, and the words that are left."""
    cards: list[Card] = []
    while words:
        if card := _in_one_word(words[0]):
            words = words[1:]
        elif len(words) > 1 and (card := _pair(*words[:2]) or _pair(*words[1::-1])):
            words = words[2:]
        else:
            break
        cards.append(card)
    if words and not cards:
        raise Refused("bad_card", text=words[0])
    return cards, words


def _in_one_word(word: str) -> Card | None:
    """Rank first is tried first, so `Kd` is the king of diamonds in every language."""
    splits = [(word[:at], word[at:]) for at in range(1, min(len(word), 20))]
    readings = [*splits, *((rank, suit) for suit, rank in splits)]
    return next(filter(None, (_pair(rank, suit) for rank, suit in readings)), None)


def _pair(rank_word: str, suit_word: str) -> Card | None:
    rank, suit = _ranks().get(rank_word), _suits().get(suit_word)
    return rank + suit if rank and suit else None


def _ranks() -> dict[str, str]:
    local = [*rank_letters().items(), *rank_words().items()]
    return {spelling.casefold(): rank for rank, spelling in local} | _ENGLISH_RANKS


def _suits() -> dict[str, Suit]:
    words = {suit_words()[suit].casefold(): suit for suit in SUITS}
    return words | {word[0]: suit for word, suit in words.items()} | _ENGLISH_SUITS
