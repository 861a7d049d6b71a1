"""The rules as players read them, and as a table with given house rules plays them."""

from collections.abc import Mapping
from typing import Any

from kortnet.text.language import N_, _

Rules = Mapping[str, Any]

GAME_IN_A_LINE = {
    "vandatta": N_("In turns, like Crazy Eights. For 2 to 8."),
    "games": N_("All grab at once; partners signal. 4 to 10."),
}
SIZES = {"vandatta": N_("2 to 8"), "games": N_("4, 6, 8 or 10")}

# A short label and a line of explanation.
HOUSE_RULES = {
    "vandatta": {
        "target": (
            N_("Out at"),
            N_("Whoever reaches this many points is out. 0: play until the host ends the match."),
        ),
        "free_draw": (
            N_("Free draw"),
            N_("You may draw although you could play, and pass after drawing."),
        ),
        "reshuffle": (N_("Reshuffle"), N_("The pile is shuffled when it becomes the new stock.")),
        "plain_finish": (N_("Plain finish"), N_("Your last card may not be an eight or an ace.")),
        "eight_on_eight": (N_("Eight on eight"), N_("An eight may be laid on an eight.")),
        "last_card": (
            N_("Say “lappen”"),
            N_("Say “lappen” as you get down to one card, or draw three."),
        ),
        "turn_limit": (
            N_("Turn limit"),
            N_("Seconds for a turn, after which it is played for you. 0: no limit."),
        ),
    },
    "games": {
        "target": (
            N_("Points to win"),
            N_("The first team to this many points wins. 0: play until the host ends the match."),
        ),
        "quiet_sweep": (
            N_("Quiet sweep"),
            N_("Seconds without a move before new cards are laid. 0: only when all have passed."),
        ),
        "hold_limit": (
            N_("Hold limit"),
            N_("Seconds with five cards before the one you took goes back. 0: no limit."),
        ),
        "signals": (N_("Signals"), N_("How partners signal: private, signs or real.")),
        "even_ping": (
            N_("Even out pings"),
            N_("Grabs over fast links are held back, so that the quickest hand wins, not Wi-Fi."),
        ),
    },
}
SIGNAL_MODES = {
    "private": (N_("private"), N_("One key tells your partner, and nobody else can know.")),
    "signs": (N_("signs"), N_("Agree on a secret gesture. All see it, so bluff with decoys.")),
    "real": (N_("real"), N_("For one room: the program carries no signal. Wink for real.")),
}


def rule_value(value: object) -> str:
    if isinstance(value, bool):
        return _("on") if value else _("off")
    if isinstance(value, str):
        return _(SIGNAL_MODES[value][0]) if value in SIGNAL_MODES else value
    return f"{value:g}"


def rule_paragraphs(game: str, rules: Rules) -> list[str]:
    """`rules` has a value for every house rule of the game."""
    paragraphs = _vandatta(rules) if game == "vandatta" else _games(rules)
    values = {key: rule_value(value) for key, value in rules.items()}
    return [" ".join(filter(None, sentences)).format_map(values) for sentences in paragraphs]


def _vandatta(rules: Rules) -> list[list[str]]:
    aim = [
        _("Be the first to lay all your cards."),
        _("Everyone gets seven, and one card is turned up to start the pile."),
        _("Förhand, the player after the dealer, begins. Five or more play with two decks."),
    ]
    laying = [
        _("On your turn, lay a card of the top card's suit or rank."),
        _("More cards of the same rank may go with it, and the last one ends on top."),
        _("If your turn takes {turn_limit} seconds, it is played for you.")
        if rules["turn_limit"]
        else "",
    ]
    drawing = [
        _("If nothing fits, draw from the stock, one card at a time and three at most."),
        _("You may also draw although you could play, and pass once you have drawn.")
        if rules["free_draw"]
        else _("As soon as you can play, you must."),
        _("When the stock runs out, the pile is shuffled into a new one.")
        if rules["reshuffle"]
        else _("When the stock runs out, the pile is turned over as a new one."),
    ]
    specials = [
        _("An eight goes on any card, and you name the suit to follow."),
        "" if rules["eight_on_eight"] else _("But it may not be laid on another eight."),
        _("For each ace you lay, every opponent draws a card, and then you go again."),
        _("Your last card may not be an eight or an ace.") if rules["plain_finish"] else "",
        _("Say “lappen” as you get down to one card, or draw three.") if rules["last_card"] else "",
    ]
    scoring = [
        _("When someone has no cards left, the others take penalty points for theirs:"),
        _("25 for an eight, 15 for an ace, 10 for a king, queen, jack or ten, and 5 for the rest."),
        _("At {target} points you are out, and the last one left wins.")
        if rules["target"]
        else _("Nobody goes out. When the host ends the match, the lowest score wins."),
    ]
    return [aim, laying, drawing, specials, scoring]


def _games(rules: Rules) -> list[list[str]]:
    aim = [
        _("You play in teams of two, with your partner opposite you."),
        _("Collect four cards of one rank: that is called having games."),
        _("Then get your partner to call it before the opponents notice."),
    ]
    grabbing = [
        _("Everyone holds four cards, and four lie on the table. There are no turns."),
        _("After “grip”, take any table card you like, and then lay one down."),
        _("The first to grab a card has it. Grabbing too early locks you out for a moment."),
        _("If you hold five cards for {hold_limit} seconds, the one you took goes back.")
        if rules["hold_limit"]
        else "",
        _("Grabs over fast links are held back to match the slowest.")
        if rules["even_ping"]
        else "",
    ]
    sweeping = [
        _("When all have passed, the table is swept and four new cards are laid."),
        _("That also happens after {quiet_sweep} quiet seconds.") if rules["quiet_sweep"] else "",
        _("When the stock is empty, the next sweep ends the round."),
    ]
    mode = SIGNAL_MODES.get(rules["signals"], SIGNAL_MODES["private"])
    signalling = [_("When you have games, signal to your partner."), _(mode[1])]
    calling = [
        _("Call “games” if you think your partner has games: 1 point."),
        _("Call “dobbelgames” if you both have: 2 points."),
        _("Call “motgames” on an opponent who you think has games: 1 point."),
        _("A right call ends the round. A wrong one costs a point, and play goes on."),
        _("After a wrong motgames, the accused shows two cards of different rank."),
    ]
    winning = [
        _("The first team to reach {target} wins.")
        if rules["target"]
        else _("When the host ends the match, the team with most points wins."),
    ]
    return [aim, grabbing, sweeping, signalling, calling, winning]
