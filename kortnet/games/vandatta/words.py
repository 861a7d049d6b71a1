"""The words of Vändåtta: its events, refusals and typed commands."""

from collections.abc import Sequence

from kortnet.engine.cards import Card, rank_of
from kortnet.engine.events import AtSeat, Event
from kortnet.engine.phrasebook import Names, Phrasebook
from kortnet.engine.refusals import Refused
from kortnet.engine.verbs import Misuse, Typed, alone, read_cards, read_suit, split_words, taking
from kortnet.games.vandatta.events import (
    AceDraw,
    Drew,
    ForgotLappen,
    ForgotVarning,
    Lappen,
    Out,
    PileShuffled,
    PileTurned,
    Played,
    QueenSkip,
    Reversed,
    Skipped,
    TimedOut,
    TurnPassed,
    TwosDraw,
    Varning,
)
from kortnet.games.vandatta.moves import MAX_PLAY, Draw, Play
from kortnet.games.vandatta.rulebook import EXAMPLES, HOUSE_RULES, rulebook
from kortnet.games.vandatta.rules import VandattaView
from kortnet.text.words import N_, Words

REFUSALS = {
    "not_your_turn": N_("It is {who}'s turn."),
    "you_are_out": N_("You are out of this match."),
    "only_one_copy": N_("You do not have that many of {card}."),
    "mixed_ranks": N_("Cards laid together must have the same rank."),
    "does_not_fit": N_("You cannot lay {card} on {top}: it takes {suit}, that rank or an eight."),
    "eight_on_eight": N_("At this table an eight may not be laid on an eight."),
    "suit_needs_eight": N_("Only an eight lets you name a suit."),
    "plain_finish": N_("At this table your last card may not be an eight or an ace."),
    "stack_specials": N_("At this table no ace or eight may go on an ace or an eight."),
    "cover_ace": N_(
        "At this table you may lay an ace only if you then hold a card that follows it."
    ),
    "twos_owed": N_("Lay a two, or draw the {count} cards."),
    "must_play": N_("You can lay {card}, so you may not draw."),
    "no_more_draws": N_("You have drawn three cards already."),
    "nothing_to_draw": N_("There is nothing left to draw."),
    "no_passing": N_("You cannot pass: lay a card, or draw if none fits."),
    "draw_first": N_("Draw a card before you pass."),
    "no_hint": N_("A hint is given in Vändåtta, when it is your turn."),
}
_SAID = {"lappen": "lappen", **dict.fromkeys(("varning", "warning", "advarsel"), "varning")}
ENDINGS = {
    "went_out": N_("{who} laid the last card and wins the round."),
    "blocked": N_("Nobody could play or draw, so everyone takes penalties."),
}


def narrate(event: Event, names: Names, words: Words) -> str:
    who = names[event.seat] if isinstance(event, AtSeat) else ""
    match event:
        case Played(_, cards, suit) if rank_of(cards[0]) == "8":
            sentence = N_("{who} laid {cards} and named {suit}.")
            return words(sentence, who=who, cards=words.cards(cards), suit=words.suits[suit])
        case Played(_, cards):
            return words("{who} laid {cards}.", who=who, cards=words.cards(cards))
        case Drew(_, 1):
            return words("{who} drew a card.", who=who)
        case Drew(_, count):
            return words("{who} drew {count} in a row.", who=who, count=count)
        case AceDraw(_, count) | TwosDraw(_, count):
            return words.plural(
                "{who} had to draw {count} card.",
                "{who} had to draw {count} cards.",
                count,
                who=who,
            )
        case TurnPassed():
            return words("{who} laid nothing.", who=who)
        case Skipped():
            return words("{who} can neither play nor draw.", who=who)
        case TimedOut():
            return words("{who} ran out of time.", who=who)
        case Lappen():
            return words("{who} says “lappen”: one card left!", who=who)
        case ForgotLappen(_, count):
            return words("{who} forgot to say “lappen”, and drew {count}.", who=who, count=count)
        case Varning():
            return words("{who} says “varning”.", who=who)
        case ForgotVarning(_, count):
            return words("{who} forgot to say “varning”, and drew {count}.", who=who, count=count)
        case QueenSkip():
            return words("{who} is skipped.", who=who)
        case Reversed():
            return words("{who} turned the direction of play.", who=who)
        case PileTurned():
            return words("The pile is turned over as a new stock.")
        case PileShuffled():
            return words("The pile is shuffled into a new stock.")
        case Out(_, count):
            return words("{who} is out, with {count} points.", who=who, count=count)
    return ""


def _tell_move(events: Sequence[Event], names: Names, words: Words) -> str:
    if not isinstance(played := events[0], Played):
        return ""
    drawers = [event for event in events if isinstance(event, AceDraw)]
    skipped = [
        names[one.seat] for one in events if type(one) is QueenSkip and one.seat != played.seat
    ]
    if drawers:
        effect = words.plural(
            "the others drew {count} card each",
            "the others drew {count} cards each",
            drawers[0].count,
        )
        if len(drawers) == 1:
            effect = words("{who} drew {count}", who=names[drawers[0].seat], count=drawers[0].count)
    elif skipped:
        effect = words("no turn for {who}", who=words.listed(skipped))
    elif any(isinstance(event, Reversed) for event in events):
        effect = words("play goes the other way")
    else:
        return ""
    rest = (one for one in events[1:] if not isinstance(one, AceDraw | QueenSkip | Reversed))
    told = [_because(played, effect, names, words), *(narrate(one, names, words) for one in rest)]
    return " ".join(filter(None, told))


def what_befell(
    board: VandattaView, events: Sequence[Event], drawn: list[Card], names: Names, words: Words
) -> str:
    """To the viewer, and why."""
    played = next((event for event in events if isinstance(event, Played)), None)
    cards, told = words.cards(drawn), []
    for event in (one for one in events if isinstance(one, AtSeat) and one.seat == board.seat):
        match event:
            case AceDraw() if played:
                told.append(_because(played, words("you drew {cards}", cards=cards), names, words))
            case QueenSkip(seat) if played and played.seat != seat:
                told.append(_because(played, words("you were skipped"), names, words))
            case TwosDraw():
                told.append(words("You drew {cards} for the twos.", cards=cards))
            case ForgotLappen() | ForgotVarning():
                word = "lappen" if isinstance(event, ForgotLappen) else "varning"
                text = N_("You forgot to say “{word}”, so you drew {cards}.")
                told.append(words(text, word=word, cards=cards))
            case TimedOut():
                told.append(words("You ran out of time, so a move was made for you."))
            case Drew() if not any(cards in one for one in told):
                told.append(words("You drew {cards}.", cards=cards))
            case TurnPassed() if drawn:
                told.append(words("You laid nothing, so your turn ended."))
    return " ".join(told)


def _because(played: Played, effect: str, names: Names, words: Words) -> str:
    cards = words.cards(played.cards)
    return words(
        "{who} laid {cards}: {effect}.", who=names[played.seat], cards=cards, effect=effect
    )


def _sums_up(event: Event, earlier: Event) -> bool:
    return isinstance(event, Drew) and earlier == Drew(event.seat, event.count - 1)


def _read_play(typed: Typed) -> Play:
    parts = split_words(typed.rest)
    said = {_SAID[part] for part in parts if part in _SAID}
    cards, extra = read_cards([part for part in parts if part not in _SAID], typed.words)
    suit = read_suit(extra[0], typed.words) if extra else None
    if extra and not suit:
        raise Refused("bad_card", text=extra[0])
    if not 0 < len(cards) <= MAX_PLAY or len(extra) > 1:
        raise Misuse
    return Play(cards, suit, "lappen" in said, "varning" in said)


PHRASES = Phrasebook(
    in_a_line=N_("In turns, like Crazy Eights. For 2 to 8."),
    sizes=N_("2 to 8"),
    seating=N_("Play goes down this list."),
    goal=N_("out at {target}"),
    keys=N_(
        "← and → pick a card, and Enter lays it. Type a rank, such as 7 or k, to pick all your "
        "cards of it, or press Space on each. Press d to draw and h for a hint."
    ),
    house_rules=HOUSE_RULES,
    rulebook=rulebook,
    examples=EXAMPLES,
    emblem=["Kh", "6s", "8d"],
    refusals=REFUSALS,
    endings=ENDINGS,
    verbs=[
        taking("play 2h 2c", N_("lay cards in this order; after eights, add a suit"), _read_play),
        alone("draw", N_("draw one card"), Draw()),
        alone("hint", N_("what a bot would play"), "hint"),
    ],
    narrate=narrate,
    lasting=(Event,),
    sums_up=_sums_up,
    tell_move=_tell_move,
)
