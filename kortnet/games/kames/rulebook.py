"""The rules of Games as players read them."""

from kortnet.engine.house_rules import NO_LIMIT, Choices
from kortnet.engine.phrasebook import RuleWords, Sentences
from kortnet.text.words import N_, Words

SIGNAL_MODES = {
    "private": (
        N_("private signal"),
        N_("One press tells your partner, and nobody else can know."),
    ),
    "signs": (
        N_("secret sign"),
        N_("Agree on a secret gesture. All see it, so bluff with decoys."),
    ),
    "real": (N_("real winks"), N_("For one room: the program carries no signal. Wink for real.")),
}


HOUSE_RULES = {
    "target": RuleWords(
        N_("Points to win"),
        N_("The first team to this many points wins. 0: play until the host ends the match."),
        zero=NO_LIMIT,
    ),
    "quiet_sweep": RuleWords(
        N_("Quiet sweep"),
        N_("Seconds without a move before new cards are laid. 0: only when all have passed."),
        zero=N_("never"),
    ),
    "hold_limit": RuleWords(
        N_("Hold limit"),
        N_("Seconds with five cards before the one you took goes back. 0: no limit."),
        zero=NO_LIMIT,
    ),
    "signals": RuleWords(
        N_("Signals"), N_("How partners signal: private, signs or real."), SIGNAL_MODES
    ),
    "cue": RuleWords(
        N_("Cue for signs"),
        N_("Only with signs: you are told when your partner makes yours. Off: watch their face."),
        matters=lambda rules: rules["signals"] == "signs",
    ),
    "even_ping": RuleWords(
        N_("Even out pings"),
        N_("Races go by reaction time, so that the quickest hand wins, not Wi-Fi."),
    ),
}
EXAMPLES = [
    (
        N_("You hold three sevens, so grab the fourth and lay the king down."),
        ["7c", "7d", "7h", "Ks"],
    ),
    (
        N_("Now you have games, and signal. Your partner calls it: 1 point."),
        ["7c", "7d", "7h", "7s"],
    ),
    (
        N_("If your partner has these at the same time, it is dobbelgames: 2."),
        ["Qc", "Qd", "Qh", "Qs"],
    ),
    (N_("An opponent has taken these, and stops? Call motgames first: 1."), ["9d", "9h", "9s"]),
]


def rulebook(rules: Choices, words: Words) -> list[Sentences]:
    aim = [
        words("You play in teams of two, with your partner opposite you."),
        words("Collect four cards of one rank: that is called having games."),
        words("Then get your partner to call it before the opponents notice."),
    ]
    dealing = [
        words("Each round begins with a deal: four cards each, and four face up on the table."),
        words("The rest is the stock."),
    ]
    grabbing = [
        words("There are no turns."),
        words("After “grip”, take any table card you like, and then lay one down."),
        words("The first to grab a card has it. Grabbing too early locks you out for a moment."),
        words("If you hold five cards for {hold_limit} seconds, the one you took goes back.")
        if rules["hold_limit"]
        else "",
        words("A race goes to whoever reacted quickest to their own screen.")
        if rules["even_ping"]
        else "",
    ]
    sweeping = [
        words("When all have passed, the table is swept and four new cards are laid."),
        words("That also happens after {quiet_sweep} quiet seconds.")
        if rules["quiet_sweep"]
        else "",
        words("When the stock is empty, the next sweep ends the round."),
    ]
    mode = SIGNAL_MODES.get(str(rules["signals"]), SIGNAL_MODES["private"])
    signalling = [words("When you have games, signal to your partner."), words(mode[1])]
    signalling += _about_the_cue(rules, words)
    calling = [
        words("Call “games” if you think your partner has games: 1 point."),
        words("Call “dobbelgames” if you both have: 2 points."),
        words("Call “motgames” on an opponent who you think has games: 1 point."),
        words("A right call ends the round. A wrong one costs a point, and play goes on."),
        words("After a wrong motgames, the accused shows two cards of different rank."),
    ]
    winning = [
        words("The first team to reach {target} wins.")
        if rules["target"]
        else words("When the match ends, the team with most points wins."),
    ]
    return [aim, dealing, grabbing, sweeping, signalling, calling, winning]


def _about_the_cue(rules: Choices, words: Words) -> Sentences:
    has_cue = rules["cue"]
    if rules["signals"] != "signs":
        return []
    if has_cue:
        return [words("You are told when your partner makes your team's sign.")]
    return [
        words("Nothing tells you when your partner makes your team's sign: watch their face."),
        words("A busy partner may miss your sign, so make it again if no call comes."),
    ]
