"""What the bots may say after a round. Each line must hold whatever cards and signs there were."""

from typing import Literal

from kortnet.games.kames.characters import Character
from kortnet.text.language import N_

# A right motgames by the speaker or on the speaker; a wrong one likewise; or just the outcome.
Occasion = Literal["caught", "was_caught", "blundered", "was_wronged", "won", "lost"]

_LINES: dict[Character, dict[Occasion, tuple[str, ...]]] = {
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


def remarks_for(character: Character, occasion: Occasion) -> dict[str, str]:
    """By key. Journals hold the keys, so a new line goes last in its group."""
    lines = _LINES[character][occasion]
    return {f"{character}.{occasion}.{number}": line for number, line in enumerate(lines, start=1)}


REMARKS = {
    key: line
    for character, occasions in _LINES.items()
    for occasion in occasions
    for key, line in remarks_for(character, occasion).items()
}
