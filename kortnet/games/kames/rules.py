"""Games: teams of two race to collect four alike, and to call it before their opponents do.

There are no turns. After "grip" anyone may take one of the four table cards, and then lays one
down. When nobody wants any, they are swept away for four new ones. With four alike you signal,
and your partner calls "games"; an opponent who suspects it calls "motgames".

Everyone sees the table, and who takes and lays what. A player also sees their own hand, their
team's sign and, unless `cue` is off, their partner's signal. When the round ends, all hands are
shown.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import Annotated, Any, Literal, Self

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from kortnet.engine.actions import Move, Pass
from kortnet.engine.cards import DECK, Card, rank_of, sorted_by_rank
from kortnet.engine.game import (
    CommonRules,
    Game,
    Hand,
    MatchState,
    MatchView,
    RoundResult,
    Seconds,
    Timer,
)
from kortnet.engine.refusals import Refused
from kortnet.engine.seats import Seat
from kortnet.games.kames.chapters import Chapter, chapter_of, stacked_hands, stacked_stock
from kortnet.games.kames.events import (
    Agreed,
    Called,
    Gestured,
    Grip,
    Laid,
    Passed,
    Proposed,
    PutBack,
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

HAND_SIZE = 4
PLACES = 4
GRIP_PAUSE = Timer("grip", 1.5, spread=1.5, paced=True)
FIRST_GRIP_PAUSE = GRIP_PAUSE._replace(seconds=6)  # time to find the keys
TIME_TO_AGREE = Timer("agree", 60, paced=True)

Places = Annotated[list[Card | None], Meta(min_length=PLACES, max_length=PLACES)]


class KamesRules(CommonRules, frozen=True):
    target: Annotated[int, Meta(ge=0, le=100_000)] = 5
    quiet_sweep: Seconds = 8
    hold_limit: Seconds = 5
    signals: Literal["private", "signs", "real"] = "private"
    cue: bool = True
    even_ping: bool = False

    @property
    def signs_can_be_missed(self) -> bool:
        """Only signs have a cue to do without: a private signal is nothing but its cue."""
        return self.signals == "signs" and not self.cue


class Taken(Struct):
    """A player's fifth card, and the place that waits for their discard."""

    card: Card
    place: Annotated[int, Meta(ge=0, lt=PLACES)]


class Pact(Struct):
    """A team's secret sign. It starts as one drawn by lot, which stands if they agree on none."""

    sign: Gesture
    agreed: bool = False
    proposal: Gesture | None = None
    proposer: Seat | None = None

    def awaits(self, seat: int | None) -> bool:
        """Whether this seat's partner has proposed a sign that it can accept."""
        return self.proposal is not None and self.proposer != seat


class KamesState(MatchState, kw_only=True):
    rules: KamesRules
    table: Places
    taken: list[Taken | None]
    wrong_calls: list[int]  # in this round
    grip: bool = False
    passed: list[Seat] = []
    pacts: list[Pact] = []  # one a team, when they play with signs
    agreeing: bool = False
    lesson: bool = False

    def __post_init__(self) -> None:
        self._check_seats([self.hands, self.taken, self.wrong_calls], self.passed)
        if len(self.pacts) != (len(self.hands) // 2 if self.rules.signals == "signs" else 0):
            raise ValueError("the signs do not match the teams")


class KamesView(MatchView, kw_only=True):
    """What a viewer sees of Games. While `agreeing`, teams choose signs before the first grip."""

    rules: KamesRules
    table: Places
    grip: bool
    passed: list[Seat]
    wrong_calls: list[int]
    agreeing: bool
    open_hands: list[Hand] = []  # everyone's, once the round has ended
    pact: Pact | None = None
    lesson: bool = False

    def __post_init__(self) -> None:
        columns: list[Sequence[Any]] = [self.cards, self.wrong_calls, self.open_hands or self.cards]
        self._check_seats(columns, [self.seat, *self.passed])
        if len(self.cards) not in Kames.sizes:
            raise ValueError("the seats do not make teams")

    @property
    def must_discard(self) -> bool:
        return len(self.hand) > HAND_SIZE

    def opponents(self) -> list[int]:
        """Clockwise from the viewer's left."""
        size, mine = len(self.cards), self.seat or 0
        return [(mine + step) % size for step in range(1, size) if step != size // 2]

    def prizes(self) -> Sequence[str]:
        return [card for card in self.table if card] if self.grip else ()

    def awaited(self) -> Sequence[int]:
        if holders := [seat for seat, count in enumerate(self.cards) if count > HAND_SIZE]:
            return holders
        unhurried = self.grip and self.passed and not self.rules.quiet_sweep
        return [seat for seat in self.contenders() if unhurried and seat not in self.passed]

    def safe_move(self) -> Move | None:
        """Never a call, and no signal that would draw one from the partner."""
        safe = Accept | Discard if self.seat in self.passed else Accept | Discard | Pass
        return next((move for move in self.legal_moves() if isinstance(move, safe)), None)

    def legal_moves(self) -> Iterator[Move]:
        if self.seat is None or self.phase != "playing":
            return
        if self.pact and self.pact.awaits(self.seat):
            yield Accept()
        if self.must_discard:
            yield from map(Discard, self.hand)
        elif self.grip:
            yield Pass()
            yield from (Grab(card) for card in self.table if card)
        if self.pact:
            yield from (kind(one) for kind in (Propose, Gesticulate) for one in GESTURES)
        if self.rules.signals != "real":
            yield Signal()
        yield from (Call(), Call(double=True), *map(Motgames, self.opponents()))


def partner_of(seat: int, size: int) -> int:
    return (seat + size // 2) % size


def team_of(seat: int, size: int) -> int:
    return seat % (size // 2)


def has_games(hand: Sequence[Card]) -> bool:
    return len(hand) == HAND_SIZE and len({rank_of(card) for card in hand}) == 1


def least_telling(hand: Sequence[Card]) -> list[Card]:
    """Two cards of different rank, from the ranks that the hand holds fewest of."""
    held = Counter(map(rank_of, hand))
    one_of_each = {rank_of(card): card for card in sorted_by_rank(hand)}
    two = sorted(one_of_each.values(), key=lambda card: held[rank_of(card)])[:2]
    return sorted_by_rank(two)  # their order must not tell which one is being collected


class Kames(Game[KamesState, KamesView]):
    name = "games"
    sizes = (4, 6, 8, 10)
    rules_type = KamesRules
    state_type = KamesState
    view_type = KamesView
    open_fields = (*Game.open_fields, "table", "grip", "passed", "wrong_calls", "agreeing")

    @classmethod
    def begin(cls, size: int, rules: dict[str, Any], chance: Random) -> Self:
        chosen = msgspec.convert(rules, KamesRules)
        signs = chosen.signals == "signs"
        state = KamesState(
            rules=chosen,
            hands=[[] for _ in range(size)],
            scores=[0] * size,
            table=[None] * PLACES,
            taken=[None] * size,
            wrong_calls=[0] * size,
            pacts=[Pact(chance.choice(GESTURES)) for _ in range(size // 2) if signs],
            agreeing=signs,
        )
        return cls(state, chance)

    def public(self) -> dict[str, Any]:
        seen, state = super().public(), self.state
        seen["open_hands"] = [hand.copy() for hand in state.hands] if state.result else []
        return seen

    def private(self, seat: int) -> dict[str, Any]:
        seen = super().private(seat)
        if self.state.pacts:
            seen["pact"] = msgspec.to_builtins(self._pact(seat))
        if self.state.lesson:
            seen["lesson"] = True
        return seen

    def begin_lesson(self) -> None:
        self.state.lesson = True

    def partner(self, seat: int) -> int:
        return partner_of(seat, len(self.seats))

    @classmethod
    def teams(cls, size: int) -> list[tuple[int, ...]]:
        return [] if size % 2 else [(seat, partner_of(seat, size)) for seat in range(size // 2)]

    def evens_pings(self) -> bool:
        return self.state.rules.even_ping

    def open_cards(self) -> list[Card | None]:
        return self.state.table

    def teams_may_confer(self) -> bool:
        """Not while cards are in play, where a private word would be a signal nobody can see."""
        return self.state.phase != "playing" or self.state.agreeing

    def needs(self) -> Sequence[int]:
        return self.seats

    def resume(self) -> None:
        """Start again from a new "grip", so that nobody is caught looking away."""
        self.state.grip = False

    def timers(self) -> list[Timer]:
        state, rules = self.state, self.state.rules
        if state.phase != "playing":
            return []
        if state.agreeing:
            return [TIME_TO_AGREE]
        if not state.grip:
            unswept = len(state.stock) == len(DECK) - HAND_SIZE * len(self.seats) - PLACES
            return [FIRST_GRIP_PAUSE if state.round == 1 and unswept else GRIP_PAUSE]
        holders = [seat for seat, taken in enumerate(state.taken) if taken]
        if holders:
            return [Timer("hold", rules.hold_limit, seat) for seat in holders if rules.hold_limit]
        return [Timer("sweep", rules.quiet_sweep)] if rules.quiet_sweep else []

    def expire(self, timer: Timer) -> None:
        state = self.state
        if timer.name == "agree":
            state.agreeing = False
        elif timer.name == "grip":
            state.grip = True
            self._tell(Grip())
        elif timer.name == "sweep":
            self._sweep()
        elif timer.seat is not None and (taken := state.taken[timer.seat]):
            self._put_down(timer.seat, taken.card, taken.place, PutBack)

    def _deal(self) -> None:
        state = self.state
        state.stock = list(DECK)
        self.chance.shuffle(state.stock)
        state.hands = [[state.stock.pop() for _ in range(HAND_SIZE)] for _ in self.seats]
        state.taken = [None for _ in self.seats]
        state.wrong_calls = [0 for _ in self.seats]
        if state.lesson:
            self._open_chapter(chapter_of(state.round))
        self._lay_table()

    def _open_chapter(self, chapter: Chapter) -> None:
        state = self.state
        state.hands = stacked_hands(chapter, len(self.seats), HAND_SIZE, self.chance)
        if chapter.has_signs and not state.pacts:
            state.rules, state.agreeing = replace(state.rules, signals="signs"), True
            state.pacts = [Pact(self.chance.choice(GESTURES)) for _ in self.teams(len(self.seats))]

    def _lay_table(self) -> None:
        state = self.state
        if state.lesson:
            state.stock = stacked_stock(chapter_of(state.round), state.hands, self.chance)
        state.table = [state.stock.pop() for _ in range(PLACES)]
        state.grip, state.passed = False, []

    def _play(self, seat: int, move: Move) -> None:
        if not isinstance(move, Propose | Accept):  # signs may be changed between rounds too
            self._require_round()
        match move:
            case Grab(card):
                self._grab(seat, card)
            case Discard(card):
                self._discard(seat, card)
            case Pass():
                self._pass(seat)
            case Signal():
                self._signal(seat)
            case Call(double=False):
                self._call(seat, "games", 1, [self.partner(seat)])
            case Call(double=True):
                self._call(seat, "dobbelgames", 2, [self.partner(seat), seat])
            case Motgames(suspect):
                self._motgames(seat, suspect)
            case Gesticulate(gesture):
                self._gesticulate(seat, gesture)
            case Propose(gesture):
                self._propose(seat, gesture)
            case Accept():
                self._accept(seat)
            case _:
                raise Refused("other_game")

    def _grab(self, seat: int, card: Card) -> None:
        state = self.state
        if not state.grip:
            raise Refused("before_grip")
        if state.taken[seat]:
            raise Refused("discard_first")
        if card not in state.table:
            raise Refused("not_on_table", card=card)
        place = state.table.index(card)
        state.table[place] = None
        state.hands[seat].append(card)
        state.taken[seat] = Taken(card, place)
        state.passed = []
        self._tell(Took(seat, card))

    def _discard(self, seat: int, card: Card) -> None:
        taken = self.state.taken[seat]
        if not taken:
            raise Refused("grab_first")
        if card not in self.state.hands[seat]:
            raise Refused("not_in_hand", card=card)
        self._put_down(seat, card, taken.place, Laid)

    def _put_down(self, seat: int, card: Card, place: int, event: type[Laid | PutBack]) -> None:
        state = self.state
        state.hands[seat].remove(card)
        state.table[place] = card
        state.taken[seat] = None
        state.passed = []
        self._tell(event(seat, card))

    def _pass(self, seat: int) -> None:
        state = self.state
        if not state.grip:
            raise Refused("before_grip")
        if state.taken[seat]:
            raise Refused("discard_first")
        if seat not in state.passed:
            state.passed = sorted([*state.passed, seat])
            self._tell(Passed(seat))
        if len(state.passed) == len(self.seats):
            self._sweep()

    def _sweep(self) -> None:
        if self.state.stock:
            self._lay_table()
            self._tell(Swept(len(self.state.stock)))
        else:
            self._score("empty_stock", None, 0, [])

    def _motgames(self, seat: int, suspect: int) -> None:
        if suspect not in self.seats or suspect in self._team(seat):
            raise Refused("not_an_opponent")
        self._call(seat, "motgames", 1, [suspect])
        if self.state.phase == "playing":
            self._tell(Shown(suspect, least_telling(self.state.hands[suspect])))

    def _call(self, seat: int, call: str, points: int, named: list[int]) -> None:
        """Any of the three calls: it is right if everyone it names has games."""
        state = self.state
        right = all(has_games(state.hands[other]) for other in named)
        self._tell(Called(seat, named[0], points if right else -1, call))
        for member in self._team(seat):
            state.scores[member] += points if right else -1
        if right:
            self._score(call, seat, points, named)
        else:
            state.wrong_calls[seat] += 1

    def _score(self, reason: str, caller: int | None, won: int, named: list[int]) -> None:
        state = self.state
        points = [
            (won if caller in team else 0) - sum(state.wrong_calls[member] for member in team)
            for team in map(self._team, self.seats)
        ]
        shown = [state.hands[seat].copy() if seat in named else None for seat in self.seats]
        state.grip = False
        self._end_round(RoundResult(reason, shown, points, caller))
        if 0 < state.rules.target <= max(state.scores):
            self._end_match()

    def _void_round(self) -> None:
        state = self.state
        for seat in self.seats:
            state.scores[seat] += sum(state.wrong_calls[member] for member in self._team(seat))
        state.wrong_calls = [0 for _ in self.seats]

    def _end_match(self) -> None:
        self.state.grip = self.state.agreeing = False
        super()._end_match()

    def _leaders(self) -> list[int]:
        scores = self.state.scores
        return [seat for seat in self.seats if scores[seat] == max(scores)]

    def _signal(self, seat: int) -> None:
        match self.state.rules.signals:
            case "private":
                self._tell(Signalled(seat), to=(self.partner(seat),))
            case "signs":
                self._gesticulate(seat, self._pact(seat).sign)
            case "real":
                raise Refused("signals_are_real")

    def _gesticulate(self, seat: int, gesture: Gesture) -> None:
        is_sign = gesture == self._pact(seat).sign
        self._tell(Gestured(seat, gesture))
        if is_sign:  # without a cue nobody is told, but the round's story still needs it
            self._tell(Signalled(seat), to=(self.partner(seat),) if self.state.rules.cue else ())

    def _propose(self, seat: int, gesture: Gesture) -> None:
        pact = self._pact(seat)
        if pact.proposal == gesture and pact.proposer != seat:
            self._accept(seat)
            return
        pact.proposal, pact.proposer = gesture, seat
        self._whisper(seat)
        self._tell(Proposed(seat, gesture), to=self._team(seat))

    def _accept(self, seat: int) -> None:
        pact = self._pact(seat)
        if pact.proposal is None or pact.proposer == seat:
            raise Refused("nothing_proposed")
        pact.sign, pact.agreed = pact.proposal, True
        pact.proposal = pact.proposer = None
        self._whisper(seat)
        self._tell(Agreed(seat, pact.sign), to=self._team(seat))
        if all(pact.agreed for pact in self.state.pacts):
            self.state.agreeing = False

    def _whisper(self, seat: int) -> None:
        """Unseen, a proposal would itself be a private signal."""
        if not self.teams_may_confer():
            self._tell(Whispered(seat))

    def _pact(self, seat: int) -> Pact:
        if not self.state.pacts:
            raise Refused("no_signs")
        return self.state.pacts[team_of(seat, len(self.seats))]

    def _team(self, seat: int) -> tuple[int, int]:
        return seat, self.partner(seat)
