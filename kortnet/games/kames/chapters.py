"""The Games lesson: a stacked round for each thing to learn."""

from collections.abc import Sequence
from random import Random
from typing import Final, Literal, NamedTuple

from kortnet.engine.cards import DECK, Card, rank_of

LEARNER, RIVAL, PARTNER = 0, 1, 2  # the seats
RIVALS_SIGN: Final = "tap"  # which the learner is not offered
Topic = Literal["collect", "call", "double", "catch", "sign", "crack"]


class Chapter(NamedTuple):
    """The hands that matter, by seat, and the card on the first table that does."""

    topic: Topic
    hands: dict[int, str]
    prize: Card | None = None

    @property
    def has_signs(self) -> bool:
        return self.topic in ("sign", "crack")

    @property
    def rank(self) -> str:
        """That is being collected."""
        return rank_of(self.prize) if self.prize else ""


CHAPTERS = (
    Chapter("collect", {LEARNER: "7c 7d 7h"}, "7s"),
    Chapter("call", {PARTNER: "Kc Kd Kh Ks"}),
    Chapter("double", {LEARNER: "Qc Qd Qs", PARTNER: "4c 4d 4h 4s"}, "Qh"),
    Chapter("catch", {RIVAL: "9c 9d 9s"}, "9h"),
    Chapter("sign", {LEARNER: "5c 5h 5s"}, "5d"),
    Chapter("crack", {RIVAL: "Jc Jd Jh Js"}),
)


def chapter_of(number: int) -> Chapter:
    return CHAPTERS[(number - 1) % len(CHAPTERS)]


def stacked_hands(chapter: Chapter, seats: int, size: int, chance: Random) -> list[list[Card]]:
    """The other cards are of different ranks, so that nothing distracts."""
    hands = [chapter.hands.get(seat, "").split() for seat in range(seats)]
    for hand in hands:
        while len(hand) < size:
            held = {rank_of(card) for card in hand}
            loose = _loose(chapter, hands)
            hand.append(chance.choice([card for card in loose if rank_of(card) not in held]))
    return hands


def stacked_stock(chapter: Chapter, hands: Sequence[list[Card]], chance: Random) -> list[Card]:
    """It never runs out, and its top has whatever nobody holds of the rank to collect."""
    held = {card for hand in hands for card in hand}
    wanted = [card for card in DECK if rank_of(card) == chapter.rank and card not in held]
    loose = _loose(chapter, hands)
    chance.shuffle(loose)
    return loose + wanted


def _loose(chapter: Chapter, hands: Sequence[list[Card]]) -> list[Card]:
    reserved = {rank_of(hand.split()[0]) for hand in chapter.hands.values()}
    held = {card for hand in hands for card in hand}
    return [card for card in DECK if rank_of(card) not in reserved and card not in held]
