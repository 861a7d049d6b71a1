"""One reader's language. Nothing here is global, so each viewer in a process has their own."""

import gettext
import io
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path

from kortnet.text.language import LOCALE_FOLDER

SUIT_SYMBOLS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
_UNDECOMPOSED = str.maketrans({"æ": "ae", "ø": "o", "ð": "d", "đ": "d", "ł": "l", "þ": "th"})


def N_(message: str) -> str:
    """Marks a text for the catalogues; `Words` translates it when it is used."""
    return message


class Words:
    """Call it with an English text and its values. If `spoken`, 7♥ is "7 of hearts"."""

    def __init__(
        self, language: str = "en", folders: Sequence[Path] = (), *, spoken: bool = False
    ) -> None:
        self.language, self.spoken = language, spoken
        self._catalogue = _catalogue(language, (LOCALE_FOLDER, *folders))
        words = self
        self.rank_letters = {
            "J": words.within("letter for the jack", "J"),
            "Q": words.within("letter for the queen", "Q"),
            "K": words.within("letter for the king", "K"),
            "A": words.within("letter for the ace", "A"),
        }
        self.ranks = {
            "J": words("jack"),
            "Q": words("queen"),
            "K": words("king"),
            "A": words("ace"),
        }
        self.suits = {
            "c": words("clubs"),
            "d": words("diamonds"),
            "h": words("hearts"),
            "s": words("spades"),
        }
        self.decimal_mark = words.within("decimal mark", ".")
        # A catalogue lists the alphabet's last letters, with a slash between those that sort alike.
        last_letters = words.within("the alphabet from y", "y z").split()
        self._letter_places = {
            ord(letter): chr(ord("y") + place)
            for place, alike in enumerate(last_letters)
            for letter in alike.split("/")
        }

    def __call__(self, message: str, /, **values: object) -> str:
        text = self._catalogue.gettext(message)
        return text.format_map(values) if values else text

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        return self._catalogue.ngettext(one, many, count).format(count=count, **values)

    def within(self, context: str, message: str) -> str:
        return self._catalogue.pgettext(context, message)

    def ordinal(self, number: int) -> str:
        """Swedish has its exceptions where English does."""
        endings = {1: N_("{number}st"), 2: N_("{number}nd"), 3: N_("{number}rd")}
        is_teen = 10 < number % 100 < 14
        return self(endings.get(0 if is_teen else number % 10, N_("{number}th")), number=number)

    def listed(self, items: Sequence[str]) -> str:
        if len(items) < 2:
            return "".join(items)
        return self(N_("{first} and {last}"), first=", ".join(items[:-1]), last=items[-1])

    def alphabetical(self, name: str) -> tuple[str, str]:
        """A key to sort by. Other letters go with the plain ones that they are made from."""
        letters = name.casefold().translate(self._letter_places).translate(_UNDECOMPOSED)
        parts = unicodedata.normalize("NFKD", letters)
        return "".join(part for part in parts if not unicodedata.combining(part)), name

    def milliseconds(self, ms: float) -> str:
        """As many decimals as a close race needs."""
        decimals = 0 if ms >= 10 else 1 if ms >= 0.1 else 3
        return f"{ms:.{decimals}f}".replace(".", self.decimal_mark)

    def decimal(self, number: float, *, signed: bool = False) -> str:
        return format(number + 0, "+.1f" if signed else ".1f").replace(".", self.decimal_mark)

    def card(self, card: str) -> str:
        rank, suit = card[:-1], card[-1:]
        if not self.spoken:
            return self.rank_letters.get(rank, rank) + SUIT_SYMBOLS.get(suit, "")
        rank, suit = self.ranks.get(rank, rank), self.suits.get(suit, suit)
        return self(N_("{rank} of {suit}"), rank=rank, suit=suit)

    def cards(self, cards: Iterable[str | None]) -> str:
        """Empty places are left out."""
        return self.listed([self.card(card) for card in cards if card])


@lru_cache(maxsize=16)
def shared_words(language: str, folders: tuple[Path, ...], spoken: bool) -> Words:
    """One object for all who read a language, so that they can share what is made with it."""
    return Words(language, folders, spoken=spoken)


@cache
def _catalogue(language: str, folders: tuple[Path, ...]) -> gettext.NullTranslations:
    paths = [path for folder in folders if (path := folder / f"{language}.po").exists()]
    if not paths:
        return gettext.NullTranslations()
    import polib  # compiled as it is loaded, so that there is no build step to forget

    first, *others = (polib.pofile(str(path)) for path in paths)
    first.extend(entry for other in others for entry in other)
    return gettext.GNUTranslations(io.BytesIO(first.to_binary()))
