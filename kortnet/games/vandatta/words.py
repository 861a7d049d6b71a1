"""The words of Vändåtta: its events, refusals and typed commands."""

from kortnet.engine.cards import rank_of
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
from kortnet.games.vandatta.rulebook import HOUSE_RULES, rulebook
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
        "← and → pick a card, and Enter lays it. To lay several of a rank, press Space on each, "
        "with the one that should end on top last. Press d to draw and h for a hint."
    ),
    house_rules=HOUSE_RULES,
    rulebook=rulebook,
    refusals=REFUSALS,
    endings=ENDINGS,
    verbs=[
        taking("play 2h 2c", N_("lay cards in this order; after eights, add a suit"), _read_play),
        alone("draw", N_("draw one card"), Draw()),
        alone("hint", N_("what a bot would play"), "hint"),
    ],
    narrate=narrate,
    lasting=(
        Played,
        Drew,
        AceDraw,
        TurnPassed,
        Skipped,
        ForgotLappen,
        ForgotVarning,
        TwosDraw,
        QueenSkip,
        Reversed,
    ),
    sums_up=_sums_up,
)
