"""Who the bots are. A character goes with the name, so that Hugin is the same every evening."""

from string import digits
from typing import Literal

from kortnet.text.language import N_
from kortnet.text.words import Words

Character = Literal["bold", "careful", "bluffing"]

# Bots are seated in this order, so a lone player's partner is the careful one.
_BY_NAME: dict[str, Character] = {
    "Hugin": "bold",
    "Munin": "careful",
    "Tomte": "bluffing",
    "Huldra": "bluffing",
    "Troll": "careful",
    "Fenris": "bold",
    "Mimer": "careful",
    "Ymer": "bold",
    "Kraken": "bluffing",
}
_DESCRIPTIONS: dict[Character, tuple[str, str]] = {
    "bold": (N_("bold"), N_("Calls motgames on a hunch, and holds out for dobbelgames.")),
    "careful": (N_("careful"), N_("Watches closely, wants proof, and takes the sure point.")),
    "bluffing": (N_("bluffing"), N_("Collects cards for show, to keep you guessing.")),
}


def character_of(name: str) -> Character | None:
    """Troll2 takes after Troll. A name that is no bot's has no character."""
    return _BY_NAME.get(name.rstrip(digits))


def describe(name: str, words: Words) -> tuple[str, str]:
    """A word for how the bot of that name plays, and a sentence; or two empty ones."""
    if not (character := character_of(name)):
        return "", ""
    word, sentence = _DESCRIPTIONS[character]
    return words(word), words(sentence)
