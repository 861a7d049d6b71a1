"""The cards and the seats of a round of Games, each as a pure function of what it shows."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from kortnet.engine.cards import Card
from kortnet.engine.events import Event
from kortnet.engine.screen import Felt, Offer, SeatCard, Spot, Text, Zone
from kortnet.engine.sharing import shared
from kortnet.games.kames.events import Gestured, Laid, PutBack, Shown, Took, Whispered
from kortnet.games.kames.moves import Discard, Grab, Motgames
from kortnet.games.kames.rules import HAND_SIZE, has_games
from kortnet.games.kames.words import GESTURES_SEEN
from kortnet.text.words import Words

# Digits lie in the same row on every keyboard, and two rows or more from any key that calls.
GRAB_KEYS, DISCARD_KEYS = "1234", "56789"
SUSPECT_KEYS = "zxvnhjkl"  # none of them is a team's letter


@shared
def table_zone(cards: tuple[Card | None, ...], may_grab: bool | None) -> Zone:
    """`may_grab` is None for a spectator, who is offered nothing."""
    if may_grab is None:
        return Zone("table", [*map(Spot, cards)])
    places = zip(cards, GRAB_KEYS, strict=True)
    return Zone("table", [_place(card, key, may_grab) for card, key in places])


@shared
def _place(card: Card | None, key: str, may_grab: bool) -> Spot:
    grab = Offer(f"grab {key}", "", Grab(card) if card else None, key, "cards", may_grab)
    return Spot(card, offer=grab)


def hand_zone(slots: Sequence[Card | None], grip: bool) -> Zone:
    hand, spots = [card for card in slots if card], []
    too_many = len(hand) > HAND_SIZE
    face: Literal["bright", "plain"] = "bright" if has_games(hand) else "plain"
    for card, key in zip(slots, DISCARD_KEYS, strict=True):
        move = Discard(card) if card else None
        offer = Offer(f"discard {key}", "", move, key, "cards", grip and too_many)
        spots.append(Spot(card, face, offer))
    return Zone("hand", spots, stressed=too_many)


def felt(grip: bool, just_opened: bool, stock: int, sweep: float | None, words: Words) -> Felt:
    footer = Text(words("stock {count}", count=stock))
    return Felt(
        "opening" if just_opened else "open" if grip else "closed",
        words("G R I P !") if grip else words("wait…"),
        footer if stock else Text(words("last chance to call!"), "urgent"),
        sweep,
        words("sweep in {seconds}") if sweep else "",
    )


def seated(opponents: Sequence[int], bare: Sequence[SeatCard]) -> list[SeatCard]:
    """As they are between moves. Motgames can be called on each opponent's."""
    seats = [replace(seat, cards=HAND_SIZE) for seat in bare]
    for at, key in zip(opponents, SUSPECT_KEYS, strict=False):
        call = Offer(f"motgames {at}", "motgames", Motgames(at), key, "call")
        seats[at] = replace(seats[at], offer=call)
    return seats


@shared
def holding(seat: SeatCard, count: int) -> SeatCard:
    return replace(seat, cards=count)


@shared
def passing(seat: SeatCard, words: Words) -> SeatCard:
    return replace(seat, doing=Text(words("passes"), "quiet"))


def glimpsed(seat: SeatCard, event: Event, words: Words) -> SeatCard:
    """With what its player has just been seen to do."""
    if type(event) is Shown:  # rare, and its list of cards cannot be a key
        shows = words("shows {cards}", cards=" ".join(map(words.card, event.cards)))
        return replace(seat, doing=Text(shows, "glimpse"))
    return _doing(seat, event, words)


@shared
def _doing(seat: SeatCard, event: Event, words: Words) -> SeatCard:
    text, gesture = _glimpse(event, words)
    face = replace(seat.face, gesture=gesture) if gesture and seat.face else seat.face
    return replace(seat, doing=text, face=face)


@shared
def _glimpse(event: Event, words: Words) -> tuple[Text | None, str]:
    """In words, and as a gesture of the face."""
    match event:
        case Took(_, card):
            return Text(words("took {cards}", cards=words.card(card)), "good"), ""
        case Laid(_, card) | PutBack(_, card):
            return Text(words("laid {cards}", cards=words.card(card))), ""
        case Gestured(_, gesture):
            return Text(words(GESTURES_SEEN[gesture]), "glimpse"), gesture
        case Whispered():
            return Text(words("whispers"), "glimpse"), "whisper"
    return None, ""
