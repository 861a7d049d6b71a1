"""What happened, in sentences. Both interfaces and the replay tell it the same way."""

from collections.abc import Sequence

from kortnet.rules.cards import rank_of
from kortnet.rules.outcomes import Event
from kortnet.text.language import N_, _, ngettext
from kortnet.text.names import (
    GAME_TITLES,
    gesture_name,
    gesture_seen,
    listed,
    milliseconds,
    suit_words,
)
from kortnet.text.sentences import SpellCard

_SENTENCES = {
    "joined": N_("{who} joined."),
    "left": N_("{who} left."),
    "away": N_("{who} is away."),
    "back": N_("{who} is back."),
    "removed": N_("{who} was removed from the table."),
    "stand_in": N_("A bot plays for {who} until they return."),
    "kept_waiting": N_("The table keeps waiting for {who}."),
    "claimed": N_("Another computer asks for {who}'s seat. The host can allow it."),
    "allowed": N_("{who} may now join from the other computer."),
    "started": N_("A match of {game} begins."),
    "won": N_("The match was won by {text}."),
    "not_saving": N_("The host cannot save the match (is the disk full?). Play goes on."),
    "saving": N_("The match is being saved again."),
    "disconnected": N_("The connection is lost. Trying to get back…"),
    "reconnected": N_("You are back at the table."),
    "other_table": N_("Another table is at that address now. To sit at it, leave and join again."),
    "chat": N_("{who}: {text}"),
    "team_chat": N_("{who} (team): {text}"),
    "dealt": N_("Round {count} is dealt."),
    "played": N_("{who} laid {cards}."),
    "named": N_("{who} laid {cards} and named {suit}."),
    "drew": N_("{who} drew a card."),
    "turn_passed": N_("{who} laid nothing."),
    "skipped": N_("{who} can neither play nor draw."),
    "timed_out": N_("{who} ran out of time."),
    "lappen": N_("{who} says “lappen”: one card left!"),
    "forgot_lappen": N_("{who} forgot to say “lappen”, and drew {count}."),
    "pile_turned": N_("The pile is turned over as a new stock."),
    "pile_shuffled": N_("The pile is shuffled into a new stock."),
    "out": N_("{who} is out, with {count} points."),
    "grip": N_("Grip!"),
    "took": N_("{who} took {card}."),
    "laid": N_("{who} laid down {card}."),
    "put_back": N_("{who} held five too long, and {card} went back."),
    "passed": N_("{who} passed."),
    "swept": N_("The table is swept."),
    "last_sweep": N_("The table is swept. The stock is empty: last chance to call!"),
    "signal": N_("{who} gives the signal!"),
    "gesture": N_("{who} {does}."),
    "proposed": N_("{who} proposes the sign: {gesture}."),
    "agreed": N_("Your team's sign is now: {gesture}."),
    "right_call": N_("{who} called {text}, and was right."),
    "wrong_call": N_("{who} called {text}, and was wrong: −1."),
    "right_motgames": N_("{who} called motgames on {other}, and was right."),
    "wrong_motgames": N_("{who} called motgames on {other}, and was wrong: −1."),
    "shown": N_("{who} shows {cards}."),
    "race": N_("{who} beat {other} to {prize} by {ms} ms."),
}


def narrate(event: Event, names: Sequence[str], spell_card: SpellCard) -> str:
    """The event as a sentence, or nothing if the view says it better or it is unknown."""
    if event.name == "ace_draw":
        sentence = ngettext(
            "{who} had to draw {count} card.", "{who} had to draw {count} cards.", event.count or 0
        )
    elif template := _SENTENCES.get(_variant(event)):
        sentence = _(template)
    else:
        return ""

    def name_of(seat: int | None) -> str:
        return names[seat] if seat is not None and seat < len(names) else "?"

    text = event.text or ""
    return sentence.format(
        who=event.who or name_of(event.seat),
        other=name_of(event.other),
        text=text,
        count=event.count,
        card=spell_card(event.card) if event.card else "",
        cards=listed([spell_card(card) for card in event.cards or ()]),
        suit=suit_words()[event.suit] if event.suit else "",
        prize=spell_card(event.card) if event.card else text,
        ms=milliseconds(event.ms or 0),
        game=GAME_TITLES.get(text, text),
        gesture=gesture_name(text),
        does=gesture_seen(text),
    )


def _variant(event: Event) -> str:
    if event.name == "played" and event.cards and rank_of(event.cards[0]) == "8":
        return "named"
    if event.name == "swept" and not event.count:
        return "last_sweep"
    if event.name == "called":
        verdict = "wrong" if event.count == -1 else "right"
        return f"{verdict}_motgames" if event.text == "motgames" else f"{verdict}_call"
    return event.name
