"""What an attentive player has gathered in this round, from what everyone could see."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from math import ceil
from typing import Self

from kortnet.engine.cards import DECK, Card, Suit, rank_of
from kortnet.engine.events import Event
from kortnet.games.vandatta.bot.cardsets import (
    ACES,
    ANY_CARD,
    COPIES,
    EIGHTS,
    OF_RANK,
    OF_SUIT,
    POINTS,
    TAME,
    TWOS,
    WORTH,
    Cards,
    all_but,
    fitting,
    set_of,
)
from kortnet.games.vandatta.events import (
    AceDraw,
    Drew,
    ForgotLappen,
    ForgotVarning,
    PileShuffled,
    PileTurned,
    Played,
    Skipped,
    TurnPassed,
    TwosDraw,
)
from kortnet.games.vandatta.rules import VandattaView

# What a hidden card may be, and which of those it is if its holder plays as most people do.
Suspects = tuple[Cards, Cards]
UNKNOWN: Suspects = ANY_CARD, ANY_CARD
SHARE_IN_NAMED_SUIT = 1 / 3
MAX_CARDS = 2 * len(DECK)


class Memory:
    """Starts from any view, so a bot seated in mid-round merely knows less."""

    def __init__(self, view: VandattaView) -> None:
        self._rules = view.rules
        self._suit, self._in_debt = view.suit, view.owed > 0
        self.decks = 2 if sum(view.cards) + view.stock + view.pile > 1.5 * len(DECK) else 1
        self.pile = [view.top]
        self._saw_whole_pile = view.pile == 1
        self.stock = _unknown(view.stock)  # the top card is last
        # The suit that each seat last had to draw on.
        self.drew_on: dict[int, Suit] = {}
        # For each card in each hand. A player who draws shows that none of the cards held then
        # fits, which says nothing of the cards that come later.
        self.suspects = [_unknown(count) for count in view.cards]

    def fork(self) -> Self:
        """A memory that can go on without changing this one."""
        twin = copy(self)
        twin.pile, twin.stock = self.pile.copy(), self.stock.copy()
        twin.drew_on, twin.suspects = self.drew_on.copy(), [held.copy() for held in self.suspects]
        return twin

    def unseen(self, hand: Sequence[Card]) -> Cards:
        """The cards in the stock and in other hands than this one."""
        return all_but([*self.pile, *hand], self.decks)

    def knows_stock(self) -> bool:
        """Every card that will be drawn, as after a pile that it saw laid has been turned."""
        return UNKNOWN not in self.stock

    def update(self, view: VandattaView, events: Sequence[Event]) -> None:
        for event in events:
            self.note(event)
        # Should events have been missed, the view is right.
        self._suit, self._in_debt = view.suit, view.owed > 0
        if self.pile[-1] != view.top:
            self.pile.append(view.top)
        self._saw_whole_pile = len(self.pile) == view.pile
        if len(self.stock) != view.stock:
            self.stock = _unknown(view.stock)
        for seat, count in enumerate(view.cards):
            if len(self.suspects[seat]) != count:
                self.suspects[seat] = _unknown(count)

    def note(self, event: Event) -> None:
        match event:
            case Played():
                self._played(event.seat, event.cards, event.suit)
            case Drew():
                self._could_not_play(event.seat)
                self._took(event.seat, 1)
            case TurnPassed() | Skipped():
                self._could_not_play(event.seat)
            case TwosDraw():
                self._doubt(event.seat, TWOS)  # a debt may be paid by choice
                self._took(event.seat, event.count)
                self._in_debt = False
            case AceDraw() | ForgotLappen() | ForgotVarning():
                self._took(event.seat, event.count)
            case PileTurned() | PileShuffled():
                self._pile_became_stock(in_order=isinstance(event, PileTurned))

    def _played(self, seat: int, cards: list[Card], suit: Suit) -> None:
        held = self.suspects[seat]
        for card in cards[: len(held)]:
            held.remove(_likeliest(held, COPIES[card]))
        # Habits, not rules. Nearly everyone saves eights, and lays all they have of a plain rank.
        # Many shed their dearest cards first, and name a suit that they hold.
        rank, could_lay = rank_of(cards[0]), self._fitting() & TAME
        if rank == "8":
            self._rule_out(seat, could_lay)
            self._expect_suit(seat, suit)
        elif rank == "A":
            self._doubt(seat, ACES)
        else:
            shed = POINTS[cards[0]] * len(cards)
            dearer = sum(alike for points, alike in WORTH.items() if points > shed)
            self._rule_out(seat, OF_RANK[rank])
            self._doubt(seat, could_lay & dearer)
        self.pile += cards
        self._suit, self._in_debt = suit, self._rules.twos and rank == "2"

    def _could_not_play(self, seat: int) -> None:
        lacking = self._fitting()
        if not self._in_debt:
            self.drew_on[seat] = self._suit
        self._in_debt = False
        if self._rules.cover_ace:
            lacking &= ~ACES
        if self._rules.free_draw:
            lacking &= TAME  # saving an eight is the usual reason to draw by choice
        if self._rules.plain_finish and len(self.suspects[seat]) == 1:
            lacking &= TAME & ~ACES
        self._rule_out(seat, lacking)

    def _took(self, seat: int, count: int) -> None:
        for _ in range(min(count, MAX_CARDS)):
            self.suspects[seat].append(self.stock.pop() if self.stock else UNKNOWN)

    def _pile_became_stock(self, in_order: bool) -> None:
        """Its cards can be drawn again, but are not among those that are held already."""
        turned = self.pile[-2::-1]
        in_no_hand = set_of(card for card, laid in Counter(turned).items() if laid >= self.decks)
        for seat in range(len(self.suspects)):
            self._rule_out(seat, in_no_hand)
        if in_order and self._saw_whole_pile:
            # A draw of several is told afterwards, and takes the last of the old stock first.
            self.stock[:0] = [(COPIES[card], COPIES[card]) for card in turned]
        self.pile, self._saw_whole_pile = self.pile[-1:], True

    def _rule_out(self, seat: int, cards: Cards) -> None:
        others, held = ~cards, self.suspects[seat]
        for at, (possible, likely) in enumerate(held):
            if left := possible & others:
                held[at] = left, likely & left or left

    def _doubt(self, seat: int, cards: Cards) -> None:
        others = ~cards
        self.suspects[seat] = [
            (possible, likely & others or likely) for possible, likely in self.suspects[seat]
        ]

    def _expect_suit(self, seat: int, suit: Suit) -> None:
        held = self.suspects[seat]
        expected = OF_SUIT[suit] | EIGHTS if len(held) == 1 else OF_SUIT[suit]
        places = [at for at, (_, likely) in enumerate(held) if likely & OF_SUIT[suit] & TAME]
        for at in places[: ceil(len(held) * SHARE_IN_NAMED_SUIT)]:
            possible, likely = held[at]
            held[at] = possible, likely & expected

    def _fitting(self) -> Cards:
        return TWOS if self._in_debt else fitting(self.pile[-1], self._suit, self._rules)


def _unknown(count: int) -> list[Suspects]:
    """For a hint, the count comes from another machine."""
    return [UNKNOWN] * max(0, min(count, MAX_CARDS))


def _likeliest(held: list[Suspects], card: Cards) -> Suspects:
    """Which of the hidden cards this one was: of those that it fits, the one best known."""
    return min(held, key=lambda one: (not one[0] & card, not one[1] & card, one[1].bit_count()))
