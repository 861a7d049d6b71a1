"""Who the bots are, and what they may say after a round.

A character goes with the name, so that Hugin is the same every evening. Each remark must hold
whatever cards and signs there were.
"""

from string import digits
from typing import Literal

from kortnet.text.words import N_, Words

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

# A right motgames by the speaker or on the speaker; a wrong one likewise; or just who won.
Outcome = Literal["caught", "was_caught", "blundered", "was_wronged", "won", "lost"]

_LINES: dict[Character, dict[Outcome, tuple[str, ...]]] = {
    "bold": {
        "caught": (N_("I felt it in my bones!"), N_("Who needs proof?")),
        "was_caught": (N_("Hey, that is my trick!"),),
        "blundered": (
            N_("That motgames was worth a try."),
            N_("Wrong call. I would do it again."),
            N_("One day that motgames will be right."),
        ),
        "was_wronged": (N_("Motgames on me? I like your nerve."),),
        "won": (N_("Deal again, I am just warming up!"), N_("That is how it is done!")),
        "lost": (N_("Next time I shout first and think later."), N_("Enjoy it while it lasts.")),
    },
    "careful": {
        "caught": (N_("I was counting."), N_("I only call when I have seen enough.")),
        "was_caught": (N_("And I was being so discreet."),),
        "blundered": (N_("A wrong call. I must have miscounted."),),
        "was_wronged": (N_("Count first, call afterwards."), N_("Motgames on me? How hasty.")),
        "won": (N_("No fuss, no risk."), N_("One round at a time.")),
        "lost": (N_("I shall make a note of that."), N_("Patience. The match is long.")),
    },
    "bluffing": {
        "caught": (N_("It takes a trickster to spot one."),),
        "was_caught": (N_("The one time I was honest!"), N_("You were meant to think I bluffed.")),
        "blundered": (N_("That wrong call was part of the plan."),),
        "was_wronged": (
            N_("Did I look like I had four alike?"),
            N_("Thank you for the motgames. Do call again."),
        ),
        "won": (N_("Pure luck. Or was it?"), N_("Never trust what I pick up.")),
        "lost": (N_("We let you have that one."), N_("All according to plan.")),
    },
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


def remarks_for(character: Character, outcome: Outcome) -> dict[str, str]:
    """By key. Journals hold the keys, so a new line goes last in its group."""
    lines = _LINES[character][outcome]
    return {f"{character}.{outcome}.{number}": line for number, line in enumerate(lines, start=1)}


REMARKS = {
    key: line
    for character, outcomes in _LINES.items()
    for outcome in outcomes
    for key, line in remarks_for(character, outcome).items()
}
