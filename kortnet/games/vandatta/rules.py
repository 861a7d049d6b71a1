"""Vändåtta: be the first to lay all your cards, following the top card's suit or rank.

Who cannot play draws, up to three cards. An ace makes every opponent draw and gives another
turn. An eight goes on anything and names the suit. Cards left in hand are penalty points, and
whoever reaches the target is out of the match. Everything in `VandattaRules` is a house rule.

Everyone sees the top card and how many cards each player holds. A player also sees their own
hand, and all hands are shown when the round ends.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from typing import Annotated, Any, Literal, Self

import msgspec
from msgspec import Meta

from kortnet.engine.actions import Move, Pass
from kortnet.engine.cards import DECK, SUITS, Card, Suit, rank_of, suit_of
from kortnet.engine.game import (
    CommonRules,
    Game,
    Hand,
    MatchState,
    MatchView,
    RoundResult,
    Seconds,
    Standing,
    Timer,
)
from kortnet.engine.refusals import Refused
from kortnet.engine.seats import Seat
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
from kortnet.games.vandatta.moves import Draw, Play

MAX_PLAYERS_FOR_ONE_DECK = 4
MAX_DRAWS = 3
FORGOTTEN_WORD_DRAWS = 3
OWED_FOR_A_TWO = 2
SPECIALS = ("8", "A")
# A pile that is only ever turned can bring fixed strategies round in a circle for ever.
SHUFFLE_FROM_TURNOVER = 20
PENALTIES = {"8": 25, "A": 15, "K": 10, "Q": 10, "J": 10, "10": 10}


Direction = Literal[1, -1]
Owed = Annotated[int, Meta(ge=0, le=10_000)]
# A hand with a plain play, a set, an ace and an eight in it; and last, the card that is turned up.
LESSON_CARDS = ["Kh", "9h", "9c", "Ac", "3s", "8d", "Js", "4h"]


class VandattaRules(CommonRules, frozen=True):
    target: Annotated[int, Meta(ge=0, le=100_000)] = 100
    free_draw: bool = False
    reshuffle: bool = False
    plain_finish: bool = False
    eight_on_eight: bool = True
    last_card: bool = False
    turn_limit: Seconds = 0
    hand: Annotated[int, Meta(ge=3, le=10)] = 7
    stack_specials: bool = True
    cover_ace: bool = False
    warning: bool = False
    twos: bool = False
    queens: bool = False
    jacks: bool = False


class VandattaState(MatchState, kw_only=True):
    rules: VandattaRules
    out: list[bool]
    dealer: Seat
    pile: Hand = []  # the top card is last
    suit: Suit = "c"
    turn: Seat = 0
    drawn: int = 0  # in this turn
    turns: int = 0
    turnovers: int = 0
    direction: Direction = 1
    owed: Owed = 0  # by the player in turn, for twos
    handicaps: list[Annotated[int, Meta(ge=0)]] = []  # cards fewer by seat, if anyone has one

    def __post_init__(self) -> None:
        self._check_seats([self.hands, self.out], [self.dealer, self.turn])
        if self.handicaps:
            self._check_seats([self.handicaps], [])
        if self.round and not self.pile:
            raise ValueError("the pile has no top card")
        if self.phase == "playing":
            _check_in_play([len(hand) for hand in self.hands], self.out, self.turn)


class VandattaView(MatchView, kw_only=True):
    """What a viewer sees of Vändåtta. `pile` counts the cards laid, `drawn` this turn's draws.

    With `direction` 1, play goes in rising order. `owed` is what the player in turn must draw
    for twos.
    """

    rules: VandattaRules
    out: list[bool]
    top: Card
    suit: Suit
    turn: Seat
    drawn: int
    pile: int
    direction: Direction = 1
    owed: Owed = 0

    def __post_init__(self) -> None:
        self._check_seats([self.cards, self.out], [self.seat, self.turn])
        if self.phase == "playing":
            _check_in_play(self.cards, self.out, self.turn)

    def playable(self) -> list[Card]:
        return playable(self.hand, self.top, self.suit, self.rules, self.owed)

    def contenders(self) -> list[int]:
        return [seat for seat, out in enumerate(self.out) if not out]

    def awaited(self) -> Sequence[int]:
        return (self.turn,)

    @property
    def follower(self) -> int:
        """Who comes after the player in turn."""
        return in_order_after(self.turn, self.contenders(), len(self.out), self.direction)[0]

    @property
    def direction_matters(self) -> bool:
        return self.rules.jacks and len(self.contenders()) > 2

    @property
    def my_turn(self) -> bool:
        return self.phase == "playing" and self.turn == self.seat

    @property
    def may_draw(self) -> bool:
        allowed = self.rules.free_draw or self.owed > 0 or not self.playable()
        return self.my_turn and allowed and self.drawn < MAX_DRAWS and self.stock + self.pile > 1

    @property
    def may_pass(self) -> bool:
        return self.my_turn and self.rules.free_draw and self.drawn > 0

    def legal_moves(self) -> Iterator[Move]:
        """Plays that differ only in the order of their middle cards are given once."""
        for first in dict.fromkeys(self.playable() if self.my_turn else ()):
            alike = sorted(card for card in self.hand if rank_of(card) == rank_of(first))
            alike.remove(first)
            for cards in _sets_after(first, alike):
                if not why_forbidden(cards, self.hand, self.rules):
                    for suit in SUITS if rank_of(first) == "8" else [None]:
                        yield announced(cards, suit, len(self.hand), self.rules)
        if self.may_draw:
            yield Draw()
        if self.may_pass:
            yield Pass()


def _sets_after(first: Card, alike: list[Card]) -> Iterator[list[Card]]:
    yield [first]
    for size in range(1, len(alike) + 1):
        for more in dict.fromkeys(combinations(alike, size)):
            for at, last in enumerate(more):
                if last not in more[:at]:
                    yield [first, *more[:at], *more[at + 1 :], last]


def _check_in_play(cards: list[int], out: list[bool], turn: int) -> None:
    held = [count for count, is_out in zip(cards, out, strict=True) if not is_out]
    if out[turn] or len(held) < 2 or not all(0 < count <= 2 * len(DECK) for count in held):
        raise ValueError("a round in play needs two players with cards, and one of them to move")


def in_order_after(seat: int, seats: Sequence[int], size: int, direction: int) -> list[int]:
    """In order of play from the next seat; `seat` itself comes last."""
    return sorted(seats, key=lambda other: ((other - seat) * direction - 1) % size)


def penalty(card: Card) -> int:
    return PENALTIES.get(rank_of(card), 5)


def fits(card: Card, top: Card, suit: Suit, rules: VandattaRules) -> bool:
    if not rules.stack_specials and rank_of(card) in SPECIALS and rank_of(top) in SPECIALS:
        return False
    if rank_of(card) == "8":
        return rules.eight_on_eight or rank_of(top) != "8"
    return suit_of(card) == suit or rank_of(card) == rank_of(top)


def may_finish_on(card: Card, rules: VandattaRules) -> bool:
    return not (rules.plain_finish and rank_of(card) in SPECIALS)


def why_forbidden(cards: Sequence[Card], hand: Sequence[Card], rules: VandattaRules) -> str:
    """The house rule, if any, that objects to what a play would leave of the hand."""
    last = cards[-1]
    if len(cards) == len(hand) and not may_finish_on(last, rules):
        return "plain_finish"
    if rules.cover_ace and rank_of(last) == "A":
        left = Counter(hand) - Counter(cards)
        if not any(fits(card, last, suit_of(last), rules) for card in left):
            return "cover_ace"
    return ""


def playable(
    hand: Sequence[Card], top: Card, suit: Suit, rules: VandattaRules, owed: int = 0
) -> list[Card]:
    """The cards that a play may begin with."""
    if owed:
        return [card for card in hand if rank_of(card) == "2"]
    fitting = [card for card in hand if fits(card, top, suit, rules)]
    if rules.cover_ace or (rules.plain_finish and len(hand) == 1):
        return [card for card in fitting if _shortest_play(card, hand, rules)]
    return fitting


def _shortest_play(first: Card, hand: Sequence[Card], rules: VandattaRules) -> list[Card]:
    """An ace that nothing follows may still go under one that something does."""
    alike = [card for card in hand if rank_of(card) == rank_of(first)]
    alike.remove(first)
    plays = [[first], *([first, card] for card in alike)]
    return next((cards for cards in plays if not why_forbidden(cards, hand, rules)), [])


def needs_warning(held: int, left: int, rules: VandattaRules) -> bool:
    return rules.warning and held >= 4 and left in (2, 3)


def announced(cards: list[Card], suit: Suit | None, held: int, rules: VandattaRules) -> Play:
    """A play from a hand of `held` cards, with whatever must be said."""
    left = held - len(cards)
    return Play(cards, suit, rules.last_card and left == 1, needs_warning(held, left, rules))


def decks_for(players: int) -> int:
    return 2 if players > MAX_PLAYERS_FOR_ONE_DECK else 1


def lasting_merit(standing: Standing, out: Sequence[bool], seat: int) -> tuple[int, int]:
    """Lasting longer comes before a lower score. Whoever is out scores no more."""
    scored = [number for number, points in standing.rounds_on_sheet() if points[seat]]
    lasted = max(scored, default=0) if out[seat] else standing.round + 1
    return lasted, -standing.scores[seat]


class Vandatta(Game[VandattaState, VandattaView]):
    name = "vandatta"
    sizes = (2, 3, 4, 5, 6, 7, 8)
    rules_type = VandattaRules
    state_type = VandattaState
    view_type = VandattaView
    _is_lesson = False  # which is never saved
    needs_recap = True

    open_fields = (*Game.open_fields, "out", "suit", "turn", "drawn", "direction", "owed")

    @classmethod
    def begin(cls, size: int, rules: dict[str, Any], chance: Random) -> Self:
        state = VandattaState(
            rules=msgspec.convert(rules, VandattaRules),
            hands=[[] for _ in range(size)],
            scores=[0] * size,
            out=[False] * size,
            dealer=size - 2,  # the deal moves on first, which makes seat 0 förhand
        )
        return cls(state, chance)

    def open_with(self, seat: int) -> None:
        self.state.dealer = (seat - 2) % len(self.seats)

    @classmethod
    def most_handicap(cls, rules: dict[str, Any]) -> int:
        try:
            return msgspec.convert(rules, VandattaRules).hand - 1
        except msgspec.ValidationError:  # a client has the rules from another machine
            return 0

    def give_handicap(self, seat: int, cards: int) -> None:
        state = self.state
        state.handicaps = state.handicaps or [0] * len(self.seats)
        state.handicaps[seat] = min(cards, state.rules.hand - 1)

    def has_handicaps(self) -> bool:
        return bool(self.state.handicaps)

    def public(self) -> dict[str, Any]:
        return super().public() | {"top": self.state.pile[-1], "pile": len(self.state.pile)}

    def begin_lesson(self) -> None:
        self._is_lesson = True

    def contenders(self) -> list[int]:
        return [seat for seat in self.seats if not self.state.out[seat]]

    def open_cards(self) -> list[Card]:
        return self.state.pile[-1:]

    def needs(self) -> Sequence[int]:
        return (self.state.turn,)

    def timers(self) -> list[Timer]:
        state = self.state
        if state.phase == "playing" and state.rules.turn_limit:
            return [Timer("turn", state.rules.turn_limit, serial=state.turns)]
        return []

    def expire(self, timer: Timer) -> None:
        """Time is up: play this turn for the player."""
        state = self.state
        seat = state.turn
        self._tell(TimedOut(seat))
        while state.phase == "playing" and state.turns == timer.serial:
            self._play(seat, self._sensible_move(seat))

    def _deal(self) -> None:
        state = self.state
        fewer = state.handicaps or [0] * len(self.seats)
        sizes = {seat: max(1, state.rules.hand - fewer[seat]) for seat in self.contenders()}
        state.stock = list(DECK) * decks_for(len(sizes))
        self.chance.shuffle(state.stock)
        if self._is_lesson:  # the learner is dealt first
            state.stock = [card for card in state.stock if card not in LESSON_CARDS]
            state.stock += LESSON_CARDS[:-1]
            state.stock.insert(-sum(sizes.values()), LESSON_CARDS[-1])
        state.hands = [
            [state.stock.pop() for _ in range(sizes.get(seat, 0))] for seat in self.seats
        ]
        state.pile = [state.stock.pop()]
        state.suit = suit_of(state.pile[-1])
        state.turnovers, state.direction, state.owed = 0, 1, 0
        state.dealer = self._after(state.dealer)[0]
        self._give_turn(self._after(state.dealer)[0])

    def _play(self, seat: int, move: Move) -> None:
        if not isinstance(move, Play | Draw | Pass):
            raise Refused("other_game")
        self._require_round()
        if self.state.out[seat]:
            raise Refused("you_are_out")
        if seat != self.state.turn:
            raise Refused("not_your_turn", seat=self.state.turn)
        match move:
            case Play():
                self._check_play(seat, move)
                self._lay(seat, move)
            case Draw():
                self._draw(seat)
            case Pass():
                self._pass(seat)

    def _check_play(self, seat: int, play: Play) -> None:
        state = self.state
        hand, first, top = state.hands[seat], play.cards[0], state.pile[-1]
        for card in Counter(play.cards) - Counter(hand):
            raise Refused("only_one_copy" if card in hand else "not_in_hand", card=card)
        if any(rank_of(card) != rank_of(first) for card in play.cards):
            raise Refused("mixed_ranks")
        if state.owed and rank_of(first) != "2":
            raise Refused("twos_owed", count=state.owed)
        if not fits(first, top, state.suit, state.rules):
            if not state.rules.stack_specials and {rank_of(first), rank_of(top)} <= {*SPECIALS}:
                raise Refused("stack_specials")
            if rank_of(first) == "8":
                raise Refused("eight_on_eight")
            raise Refused("does_not_fit", card=first, top=top, suit=state.suit)
        if play.suit and rank_of(first) != "8":
            raise Refused("suit_needs_eight")
        if rule := why_forbidden(play.cards, hand, state.rules):
            raise Refused(rule)

    def _lay(self, seat: int, play: Play) -> None:
        state = self.state
        hand = state.hands[seat]
        for card in play.cards:
            hand.remove(card)
        state.pile += play.cards
        state.suit = play.suit or suit_of(play.cards[-1])
        self._tell(Played(seat, play.cards, state.suit))

        laid, rules = Counter(map(rank_of, play.cards)), state.rules
        for opponent in self._after(seat)[:-1] if laid["A"] else ():
            if count := self._take(opponent, laid["A"]):
                self._tell(AceDraw(opponent, count))
        if rules.twos:
            state.owed += OWED_FOR_A_TWO * laid["2"]
        self._hear(seat, play)

        if not hand:
            self._collect_debt(self._after(seat)[0])
            self._score("went_out", seat)
        elif laid["A"]:
            self._give_turn(seat)
        else:
            if rules.jacks and laid["J"] % 2:
                state.direction = 1 if state.direction < 0 else -1
                self._tell(Reversed(seat))
            for _ in range(laid["Q"] if rules.queens else 0):
                seat = self._after(seat)[0]
                self._tell(QueenSkip(seat))
            self._give_turn(self._after(seat)[0])

    def _hear(self, seat: int, play: Play) -> None:
        """What had to be said with a play that has been laid."""
        left, rules = len(self.state.hands[seat]), self.state.rules
        if rules.last_card and left == 1:
            if play.lappen:
                self._tell(Lappen(seat))
            else:
                self._tell(ForgotLappen(seat, self._take(seat, FORGOTTEN_WORD_DRAWS)))
        elif needs_warning(left + len(play.cards), left, rules):
            if play.varning:
                self._tell(Varning(seat))
            else:
                self._tell(ForgotVarning(seat, self._take(seat, FORGOTTEN_WORD_DRAWS)))

    def _collect_debt(self, seat: int) -> None:
        owed, self.state.owed = self.state.owed, 0
        if count := self._take(seat, owed):
            self._tell(TwosDraw(seat, count))

    def _draw(self, seat: int) -> None:
        state = self.state
        if state.owed and self._can_draw():
            self._collect_debt(seat)
            self._give_turn(self._after(seat)[0])
            return
        if self._playable(seat) and not state.rules.free_draw:
            raise Refused("must_play", card=self._playable(seat)[0])
        if state.drawn == MAX_DRAWS:
            raise Refused("no_more_draws")
        if not self._can_draw():
            raise Refused("nothing_to_draw")
        self._take(seat, 1)
        state.drawn += 1
        self._tell(Drew(seat, state.drawn))
        if not self._playable(seat) and (state.drawn == MAX_DRAWS or not self._can_draw()):
            self._end_turn(seat)

    def _pass(self, seat: int) -> None:
        if not self.state.rules.free_draw:
            raise Refused("no_passing")
        if not self.state.drawn:
            raise Refused("draw_first")
        self._end_turn(seat)

    def _end_turn(self, seat: int) -> None:
        self._tell(TurnPassed(seat))
        self._give_turn(self._after(seat)[0])

    def _give_turn(self, first: int) -> None:
        """Start a fresh turn, skipping those who can neither play nor draw."""
        state = self.state
        others = self._after(first)
        for seat in [first, *(others if state.owed else others[:-1])]:
            if self._can_draw() or self._playable(seat):
                state.turn, state.drawn = seat, 0
                state.turns += 1
                return
            self._tell(Skipped(seat))
            state.owed = 0  # there is nothing to pay it with
        self._score("blocked", None)

    def _take(self, seat: int, wanted: int) -> int:
        """Move up to `wanted` cards from the stock to a hand, and say how many there were."""
        state = self.state
        for taken in range(wanted):
            if not self._can_draw():
                return taken
            if not state.stock:
                self._turn_pile()
            state.hands[seat].append(state.stock.pop())
        return wanted

    def _turn_pile(self) -> None:
        state = self.state
        state.stock, state.pile = state.pile[-2::-1], state.pile[-1:]
        state.turnovers += 1
        if state.rules.reshuffle or state.turnovers >= SHUFFLE_FROM_TURNOVER:
            self.chance.shuffle(state.stock)
            self._tell(PileShuffled())
        else:
            self._tell(PileTurned())

    def _score(self, reason: str, winner: int | None) -> None:
        state = self.state
        players = self.contenders()
        points = [sum(map(penalty, hand)) for hand in state.hands]
        shown = [state.hands[seat].copy() if seat in players else None for seat in self.seats]
        self._end_round(RoundResult(reason, shown, points, winner))
        for seat in players:
            state.scores[seat] += points[seat]
        losers = [seat for seat in players if 0 < state.rules.target <= state.scores[seat]]
        nobody_left = losers == players
        if nobody_left:
            losers = [seat for seat in players if seat not in self._leaders()]
        for seat in losers:
            state.out[seat] = True
            self._tell(Out(seat, state.scores[seat]))
        if nobody_left or len(self.contenders()) == 1:
            self.stop()

    def _leaders(self) -> list[int]:
        scores, players = self.state.scores, self.contenders()
        lowest = min(scores[seat] for seat in players)
        return [seat for seat in players if scores[seat] == lowest]

    def _merit(self, seat: int) -> tuple[int, ...]:
        return lasting_merit(self.state, self.state.out, seat)

    def _sensible_move(self, seat: int) -> Move:
        """Shed the dearest card, and keep eights for when nothing else fits."""
        options = self._playable(seat)
        if not options:
            return Draw()
        card = max(options, key=lambda card: (rank_of(card) != "8", penalty(card)))
        suits = Counter(suit_of(held) for held in self.state.hands[seat] if rank_of(held) != "8")
        named = suits.most_common(1)[0][0] if suits and rank_of(card) == "8" else None
        hand, rules = self.state.hands[seat], self.state.rules
        return announced(_shortest_play(card, hand, rules), named, len(hand), rules)

    def _playable(self, seat: int) -> list[Card]:
        state = self.state
        return playable(state.hands[seat], state.pile[-1], state.suit, state.rules, state.owed)

    def _can_draw(self) -> bool:
        return bool(self.state.stock) or len(self.state.pile) > 1

    def _after(self, seat: int) -> list[int]:
        return in_order_after(seat, self.contenders(), len(self.seats), self.state.direction)
