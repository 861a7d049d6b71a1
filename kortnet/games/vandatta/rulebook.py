"""The rules of Vändåtta as players read them."""

from kortnet.engine.house_rules import NO_LIMIT, Choices
from kortnet.engine.phrasebook import RuleWords, Sentences
from kortnet.text.words import N_, Words

_COVER_ACE = N_("You may lay an ace only if you then hold a card that follows it.")
_WARNING = N_("Say “varning” as you go from four cards or more to three or two, or draw three.")
_TWOS = N_("For each two, the next player draws two cards, or lays a two and passes them all on.")
_QUEENS = N_("Each queen skips one player.")
_JACKS = N_("Each jack turns the direction of play.")

HOUSE_RULES = {
    "target": RuleWords(
        N_("Out at"),
        N_("Whoever reaches this many points is out. 0: play until the host ends the match."),
        zero=N_("nobody goes out"),
    ),
    "free_draw": RuleWords(
        N_("Free draw"),
        N_("You may draw although you could play, and pass after drawing."),
    ),
    "reshuffle": RuleWords(
        N_("Reshuffle"), N_("The pile is shuffled when it becomes the new stock.")
    ),
    "plain_finish": RuleWords(
        N_("Plain finish"), N_("Your last card may not be an eight or an ace.")
    ),
    "eight_on_eight": RuleWords(
        N_("Eight on eight"),
        N_("An eight may be laid on an eight."),
        matters=lambda rules: bool(rules["stack_specials"]),
    ),
    "last_card": RuleWords(
        N_("Say “lappen”"),
        N_("Say “lappen” as you get down to one card, or draw three."),
    ),
    "turn_limit": RuleWords(
        N_("Turn limit"),
        N_("Seconds for a turn, after which it is played for you. 0: no limit."),
        zero=NO_LIMIT,
    ),
    "hand": RuleWords(N_("Cards each"), N_("How many cards each player is dealt, from 3 to 10.")),
    "stack_specials": RuleWords(
        N_("Aces and eights stack"), N_("An ace or an eight may be laid on an ace or an eight.")
    ),
    "cover_ace": RuleWords(N_("Cover the ace"), _COVER_ACE),
    "warning": RuleWords(N_("Say “varning”"), _WARNING),
    "twos": RuleWords(N_("Twos: draw two"), _TWOS),
    "queens": RuleWords(N_("Queens skip"), _QUEENS),
    "jacks": RuleWords(N_("Jacks reverse"), _JACKS),
}
EXAMPLES = [
    (
        N_("On the first card, either of the others fits: same suit, or same rank."),
        ["6h", "Kh", "6s"],
    ),
    (N_("Cards of one rank go together, if the first one fits."), ["9h", "9c", "9s"]),
    (N_("An eight goes on anything, and you name the suit."), ["8d"]),
    (N_("An ace fits: the others draw, and you go again."), ["Ah"]),
]


def rulebook(rules: Choices, words: Words) -> list[Sentences]:
    aim = [words("Be the first to lay all your cards.")]
    dealing = [
        words("Each round begins with a deal: {hand} cards each, and one face up as the pile."),
        words("The rest is the stock."),
        words("Förhand, the player after the dealer, begins. Five or more play with two decks."),
        words("The deal moves on one seat each round."),
    ]
    laying = [
        words("On your turn, lay a card of the top card's suit or rank."),
        words("More cards of the same rank may go with it, and the last one ends on top."),
        words("If your turn takes {turn_limit} seconds, it is played for you.")
        if rules["turn_limit"]
        else "",
    ]
    drawing = [
        words("If nothing fits, draw from the stock, one card at a time and three at most."),
        words("You may also draw although you could play, and pass once you have drawn.")
        if rules["free_draw"]
        else words("As soon as you can play, you must."),
        words("When the stock runs out, the pile is shuffled into a new one.")
        if rules["reshuffle"]
        else words("When the stock runs out, the pile is turned over as a new one."),
    ]
    specials = [
        words("An eight goes on any card, and you name the suit to follow."),
        words("But no ace or eight may go on an ace or an eight.")
        if not rules["stack_specials"]
        else "",
        words("But it may not be laid on another eight.")
        if rules["stack_specials"] and not rules["eight_on_eight"]
        else "",
        words("For each ace you lay, every opponent draws a card, and then you go again."),
        words(_COVER_ACE) if rules["cover_ace"] else "",
        words("Your last card may not be an eight or an ace.") if rules["plain_finish"] else "",
        words("Say “lappen” as you get down to one card, or draw three.")
        if rules["last_card"]
        else "",
        words(_WARNING) if rules["warning"] else "",
        words(_TWOS) if rules["twos"] else "",
        words(_QUEENS) if rules["queens"] else "",
        words(_JACKS) if rules["jacks"] else "",
    ]
    scoring = [
        words("When someone has no cards left, the others take penalty points for theirs:"),
        words(
            "25 for an eight, 15 for an ace, 10 for a king, queen, jack or ten, and 5 for the rest."
        ),
        words("At {target} points you are out, and the last one left wins.")
        if rules["target"]
        else words("Nobody goes out. When the match ends, the lowest score wins."),
    ]
    return [aim, dealing, laying, drawing, specials, scoring]
