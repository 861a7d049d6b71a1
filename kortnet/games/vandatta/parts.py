"""The cards and the seats of a round of Vändåtta, each as a pure function of what it shows."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from kortnet.engine.cards import Card, Suit, rank_of, sorted_by_suit, suit_of
from kortnet.engine.screen import Felt, Offer, SeatCard, Spot, Text, Zone
from kortnet.engine.sharing import shared
from kortnet.text.words import Words

Deed = tuple[Card, ...] | int | Literal["lappen", "varning", "skipped"]  # laid, drawn, or a word
_BARE_FELT = Felt()


@shared
def stock_zone(count: int, draw: Offer | None, words: Words) -> Zone:
    top = Spot(face="back" if count else "plain", offer=draw)
    return Zone("stock", [top], words("stock {count}", count=count))


@shared
def pile_zone(top: Card, lay: Offer | None, words: Words) -> Zone:
    return Zone("pile", [Spot(top, offer=lay)], words("pile"))


@shared
def suit_zone(suit: Suit, top: Card, words: Words) -> Zone:
    named = suit != suit_of(top)
    return Zone("suit", [], words("named suit") if named else words("follow"), suit, named)


@shared
def felt(debtor: str, owed: int, follower: str, direction: int, words: Words) -> Felt:
    """A debt of twos, or else the direction if there is a `follower` to tell of."""
    if owed:
        text = words("{who} owes {count} cards", who=debtor, count=owed)
        return Felt(footer=Text(text, "urgent"))
    text = words("then {who}", who=follower)
    return Felt(footer=Text(f"{'↻' if direction > 0 else '↺'} {text}")) if follower else _BARE_FELT


def hand_zone(hand: Sequence[Card], fitting: Sequence[Card] | None, new: Sequence[Card]) -> Zone:
    """`fitting` is None in someone else's turn."""
    spots, unmarked = [], list(new)
    for card in sorted_by_suit(hand):
        if is_new := card in unmarked:  # with two decks, one of two equal cards may be old
            unmarked.remove(card)
        fits = fitting is not None and card in fitting
        face: Literal["plain", "dull"] = "plain" if fits or fitting is None else "dull"
        spots.append(Spot(card, face, fits=fits, group=rank_of(card), new=is_new))
    first = min(range(len(spots)), key=lambda at: (not spots[at].fits, spots[at].group == "8"))
    return Zone("hand", spots, start_at=first)


@shared
def seated(
    bare: SeatCard, cards: int, turn: bool, out: bool, latest: Deed | None, words: Words
) -> SeatCard:
    doing = None if latest is None else Text(_told(latest, words), "quiet")
    return replace(bare, cards=cards, turn=turn, out=words("out") if out else "", doing=doing)


def _told(deed: Deed, words: Words) -> str:
    if isinstance(deed, tuple):
        return words("laid {cards}", cards=" ".join(map(words.card, deed)))
    if isinstance(deed, int):
        return words("drew {count}", count=deed)
    return words("skipped") if deed == "skipped" else f"“{deed}”"
