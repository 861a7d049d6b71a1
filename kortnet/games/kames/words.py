"""The words of Games: its events, refusals and typed commands."""

from kortnet.engine.actions import Say
from kortnet.engine.events import AtSeat, Event
from kortnet.engine.phrasebook import Names, Phrasebook
from kortnet.engine.verbs import Misuse, Typed, alone, taking
from kortnet.games.kames.characters import REMARKS
from kortnet.games.kames.events import (
    Agreed,
    Called,
    Gestured,
    Grip,
    Laid,
    Passed,
    Proposed,
    PutBack,
    Remarked,
    Shown,
    Signalled,
    Swept,
    Took,
    Whispered,
)
from kortnet.games.kames.moves import (
    GESTURES,
    Accept,
    Call,
    Discard,
    Gesticulate,
    Gesture,
    Grab,
    Motgames,
    Propose,
    Signal,
)
from kortnet.games.kames.rulebook import EXAMPLES, HOUSE_RULES, rulebook
from kortnet.text.words import N_, Words

GESTURE_NAMES = {
    "cough": N_("cough"),
    "wink": N_("wink"),
    "ear": N_("ear"),
    "yawn": N_("yawn"),
    "nose": N_("nose"),
    "stretch": N_("stretch"),
    "hum": N_("hum"),
    "tap": N_("tap"),
}
GESTURES_SEEN = {
    "cough": N_("coughs"),
    "wink": N_("winks"),
    "ear": N_("tugs an ear"),
    "yawn": N_("yawns"),
    "nose": N_("rubs the nose"),
    "stretch": N_("stretches"),
    "hum": N_("hums"),
    "tap": N_("taps the table"),
}
REFUSALS = {
    "before_grip": N_("Wait for “grip”."),
    "false_start": N_("Too early! Wait for “grip”. A false start locks your grabs for a moment."),
    "locked_out": N_("False start: your grabs are locked for {ms} ms more."),
    "discard_first": N_("You hold five cards: lay one down first."),
    "grab_first": N_("Take a card from the table before you lay one down."),
    "not_on_table": N_("{card} is not on the table."),
    "taken": N_("{who} took {card} {ms} ms before you."),
    "taken_by_lot": N_("A dead heat for {card}: the lot fell to {who}."),
    "call_lost": N_("{who} called {text} {ms} ms before you. Your call costs nothing."),
    "call_lost_by_lot": N_("A dead heat: the lot fell to {who}'s {text}. Your call costs nothing."),
    "not_an_opponent": N_("Motgames is called on an opponent, not on your own team."),
    "signals_are_real": N_("At this table you signal in the room: wink for yourself!"),
    "no_signs": N_("This table does not play with signs."),
    "nothing_proposed": N_("Your partner has not proposed a sign."),
    "gesture_too_soon": N_("One gesture at a time."),
}
ENDINGS = {
    "games": N_("{who} called games, and {shown} had four alike: +1."),
    "dobbelgames": N_("{who} called dobbelgames, and both had four alike: +2."),
    "motgames": N_("{who} called motgames, and {shown} had four alike: +1."),
    "empty_stock": N_("The stock ran out before anyone made a right call."),
}
_CALLS = {  # by whether it is motgames, and whether it is right
    (False, True): N_("{who} called {text}, and was right."),
    (False, False): N_("{who} called {text}, and was wrong: −1."),
    (True, True): N_("{who} called motgames on {other}, and was right."),
    (True, False): N_("{who} called motgames on {other}, and was wrong: −1."),
}


def narrate(event: Event, names: Names, words: Words) -> str:
    who = names[event.seat] if isinstance(event, AtSeat) else ""
    match event:
        case Grip():
            return words("Grip!")
        case Took(_, card):
            return words("{who} took {card}.", who=who, card=words.card(card))
        case Laid(_, card):
            return words("{who} laid down {card}.", who=who, card=words.card(card))
        case PutBack(_, card):
            sentence = N_("{who} held five too long, and {card} went back.")
            return words(sentence, who=who, card=words.card(card))
        case Passed():
            return words("{who} passed.", who=who)
        case Swept(0):
            return words("The table is swept. The stock is empty: last chance to call!")
        case Swept():
            return words("The table is swept.")
        case Signalled():
            return words("{who} gives the signal!", who=who)
        case Gestured(_, gesture):
            return words("{who} {does}.", who=who, does=words(GESTURES_SEEN[gesture]))
        case Proposed(_, gesture):
            sentence = N_("{who} proposes the sign: {gesture}.")
            return words(sentence, who=who, gesture=words(GESTURE_NAMES[gesture]))
        case Agreed(_, gesture):
            sentence = N_("Your team's sign is now: {gesture}.")
            return words(sentence, gesture=words(GESTURE_NAMES[gesture]))
        case Whispered():
            return words("{who} whispers to their partner.", who=who)
        case Called(other=other, text=call):
            sentence = _CALLS[call == "motgames", event.right]
            return words(sentence, who=who, other=names[other], text=call)
        case Shown(_, cards):
            return words("{who} shows {cards}.", who=who, cards=words.cards(cards))
        case Remarked(_, key) if key in REMARKS:
            return words("{who}: “{remark}”", who=who, remark=words(REMARKS[key]))
    return ""


def _read_gesture(typed: Typed) -> Gesture:
    for gesture in GESTURES:
        if typed.rest.casefold() in (gesture, typed.words(GESTURE_NAMES[gesture]).casefold()):
            return gesture
    raise Misuse


_VERBS = [
    taking("grab 7s", N_("take that table card"), lambda typed: Grab(typed.card())),
    taking("discard 2h", N_("lay that card down"), lambda typed: Discard(typed.card())),
    alone("signal", N_("give your partner the signal"), Signal()),
    alone("games", N_("call that your partner has four alike"), Call()),
    alone("dobbelgames", N_("call that you both have"), Call(double=True)),
    taking(
        "motgames NAME", N_("call that this opponent has"), lambda typed: Motgames(typed.seat())
    ),
    taking(
        f"gesture {'|'.join(GESTURES)}",
        N_("with signs: make a gesture"),
        lambda typed: Gesticulate(_read_gesture(typed)),
    ),
    taking(
        f"propose {'|'.join(GESTURES)}",
        N_("with signs: suggest your team's sign"),
        lambda typed: Propose(_read_gesture(typed)),
    ),
    alone("accept", N_("with signs: agree to your partner's suggestion"), Accept()),
    taking(
        "team TEXT",
        N_("talk to your partner alone, between rounds"),
        lambda typed: Say(typed.rest, team=True),
    ),
]
PHRASES = Phrasebook(
    in_a_line=N_("All grab at once; partners signal. 4 to 10."),
    sizes=N_("4, 6, 8 or 10"),
    seating=N_("Partners sit opposite each other: change seats to change teams."),
    goal=N_("first to {target}"),
    keys=N_(
        "1–4 grab a table card, 5–9 lay one of yours down, and Space passes. s signals to your "
        "partner. The calls are g for games, b for dobbelgames and m for motgames."
    ),
    house_rules=HOUSE_RULES,
    rulebook=rulebook,
    examples=EXAMPLES,
    emblem=["Qc", "Qd", "Qh", "Qs"],
    refusals=REFUSALS,
    endings=ENDINGS,
    verbs=_VERBS,
    narrate=narrate,
    # Remembering is the game.
    fleeting=(Took, Laid, Passed, Gestured, Signalled, Whispered, Grip),
    lasting=(Remarked,),  # until the next deal
    announced=(Called, Shown),
)
