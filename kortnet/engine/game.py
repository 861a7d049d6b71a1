"""What every game provides: a match of rounds in which any seat may move at any time.

Turns are a special case, where a game refuses all seats but one. A game checks a move before it
changes anything, so a refusal leaves the state as it was.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from random import Random
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, Self, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict

from kortnet.engine.actions import Move, Ready
from kortnet.engine.cards import Card
from kortnet.engine.events import Dealt, Event, LastRound, MatchOver, RoundOver, Timing, Told
from kortnet.engine.house_rules import has_own_end
from kortnet.engine.refusals import Refused
from kortnet.engine.seats import MAX_SEATS, Seat

Phase = Literal["lobby", "playing", "round_over", "match_over"]
MAX_PACE = 100  # the most that a table may stretch its paced timers
Seconds = Annotated[float, Meta(ge=0, le=600)]
Hand = Annotated[list[Card], Meta(max_length=104)]
SHEET_ROUNDS = 50


class Timer(NamedTuple):
    """A wait that a game asks for. It runs for as long as the game keeps listing it."""

    name: str
    seconds: float
    seat: int | None = None
    serial: int = 0  # tells a wait from an equal one just before it
    spread: float = 0  # up to this much longer, by lot; such a timer shows no countdown
    paced: bool = False  # a pause for people's sake, which the table's pace scales


class RoundResult(Struct):
    """How a round ended: the hands that decided it (null for the rest) and each seat's points."""

    reason: str
    hands: list[Hand | None]
    points: list[int]
    seat: Seat | None = None


class CommonRules(Struct, frozen=True, kw_only=True):
    """The house rules of every game. A game's own are listed before them."""

    rounds: Annotated[int, Meta(ge=0, le=1000)] = 0
    minutes: Annotated[float, Meta(ge=0, le=1440)] = 0


class Standing(Struct, kw_only=True):
    """The part of a match that everyone may see, in any game."""

    rules: CommonRules
    phase: Phase = "round_over"
    round: int = 0
    scores: list[int]
    sheet: list[list[int]] = []
    ready: list[Seat] = []
    winners: list[Seat] = []
    result: RoundResult | None = None
    last_round: bool = False
    play_offs: int = 0  # rounds that have been added, since it stood level at the top

    def rounds_on_sheet(self) -> list[tuple[int, list[int]]]:
        """The latest finished rounds: each one's number, and every seat's points in it."""
        last = self.round if self.result else self.round - 1
        return list(enumerate(self.sheet, start=last - len(self.sheet) + 1))

    def last_players(self) -> list[int]:
        """The seats whose cards counted in the round that has ended, though they be out now."""
        hands = self.result.hands if self.result else []
        return [seat for seat, hand in enumerate(hands) if hand is not None]

    def _check_seats(self, columns: Sequence[Sequence[Any]], seats: Sequence[int | None]) -> None:
        """States and views come from files and peers, so their shape is checked on arrival."""
        size = len(self.scores)
        columns = [*columns, *self.sheet]
        seats = [*seats, *self.ready, *self.winners]
        if self.result:
            columns += [self.result.hands, self.result.points]
            seats += [self.result.seat]
        if not 0 < size <= MAX_SEATS or any(len(column) != size for column in columns):
            raise ValueError("a list does not have one entry a seat")
        if any(seat is not None and seat >= size for seat in seats):
            raise ValueError("a seat is not at the table")


class MatchState(Standing, kw_only=True):
    """The whole truth. It stays on the host."""

    hands: list[Hand]
    stock: Hand = []  # the top card is last
    seconds_played: Annotated[float, Meta(ge=0)] = 0  # as of the latest move
    most_play_offs: int = 0


class MatchView(Standing, kw_only=True):
    """What one viewer sees of a match; `seat` is null for a spectator."""

    cards: list[int]
    stock: int
    seat: Seat | None = None
    hand: Hand = []

    def contenders(self) -> Sequence[int]:
        """The seats that are still in the match."""
        return range(len(self.cards))

    def readers(self) -> list[int]:
        """The seats that the next deal waits for, if people play them."""
        return sorted({*self.contenders(), *self.last_players()})

    def legal_moves(self) -> Iterator[Move]:
        """What the rules let this viewer do in the round now."""
        raise NotImplementedError

    def prizes(self) -> Sequence[str]:
        """What may be raced for now."""
        return ()

    def awaited(self) -> Sequence[int]:
        """The seats that everyone else is waiting for, in a round."""
        return ()

    def safe_move(self) -> Move | None:
        """One that keeps the round going and risks nothing, if the viewer has one to make."""
        return next(self.legal_moves(), None)


State = TypeVar("State", bound=MatchState)
View = TypeVar("View", bound=MatchView)


class Game(ABC, Generic[State, View]):
    name: ClassVar[str]
    sizes: ClassVar[tuple[int, ...]]
    rules_type: ClassVar[type[CommonRules]]
    state_type: type[State]
    view_type: type[View]
    needs_recap: ClassVar[bool] = False  # its hint or its coach goes by the whole round
    # The fields of the state that every viewer gets as they are. Nothing else leaves by default.
    open_fields: ClassVar[tuple[str, ...]] = Standing.__struct_fields__

    def __init__(self, state: State, chance: Random) -> None:
        self.state = state
        self.chance = chance
        self._told: list[Told] = []

    @classmethod
    @abstractmethod
    def begin(cls, size: int, rules: dict[str, Any], chance: Random) -> Self:
        """A match that waits for its first deal."""

    @classmethod
    def restore(cls, saved: dict[str, Any], chance: Random) -> Self:
        return cls(msgspec.convert(saved, cls.state_type), chance)

    @property
    def seats(self) -> range:
        return range(len(self.state.hands))

    def has_open_news(self) -> bool:
        """Whether more than a signal has happened, which must leave no trace in the state."""
        return any(not event.secret for event, _ in self._told)

    def take_events(self) -> list[Told]:
        """What has happened since the last call."""
        told, self._told = self._told, []
        return told

    def deal(self) -> None:
        state = self.state
        state.phase, state.ready, state.result = "playing", [], None
        state.round += 1
        self._tell(Dealt(state.round))
        self._deal()
        if state.round == state.rules.rounds or state.play_offs:
            self.announce_last_round()

    def announce_last_round(self) -> None:
        if not self.state.last_round:
            self.state.last_round = True
            self._tell(LastRound())

    def open_with(self, seat: int) -> None:
        """Before the first deal: if someone goes first, it is this seat."""

    @classmethod
    def most_handicap(cls, rules: dict[str, Any]) -> int:
        """How many cards fewer a player can be dealt."""
        return 0

    def give_handicap(self, seat: int, cards: int) -> None:
        """Before the first deal."""

    def has_handicaps(self) -> bool:
        return False

    def begin_lesson(self) -> None:
        """Before the first deal: seat 0 is learning the game, against bots."""

    def play(self, seat: int, move: Move) -> None:
        state = self.state
        if state.phase == "match_over":
            raise Refused("match_over")
        if isinstance(move, Ready):
            if state.phase == "playing":
                raise Refused("round_not_over")
            state.ready = sorted({*state.ready, seat})
        else:
            self._play(seat, move)

    def stop(self) -> None:
        """The match has reached its end, unless a tie at the top is to be played off."""
        state = self.state
        sides = len(self._leaders()) // (2 if self.teams(len(self.seats)) else 1)
        if sides > 1 and state.play_offs < state.most_play_offs:
            state.play_offs, state.last_round = state.play_offs + 1, False
        else:
            self._end_match()

    def break_off(self) -> None:
        """The leader ends the match. Unless it had no other end, that is nobody's win."""
        if self.has_own_end() and self.state.phase == "playing":
            self._void_round()
        self._end_match()
        is_unplayed = not self.state.sheet and len(self.state.winners) == len(self.seats)
        if self.has_own_end() or is_unplayed:
            self.state.winners = []

    def has_own_end(self) -> bool:
        return has_own_end(asdict(self.state.rules))

    def places(self) -> list[int]:
        """Each seat's place, from 1. Those who have done equally well share one."""
        merits = [self._merit(seat) for seat in self.seats]
        return [1 + len({other for other in merits if other > own}) for own in merits]

    def public(self) -> dict[str, Any]:
        """What everyone sees, as plain data that shares nothing with the state."""
        state, whole = self.state, asdict(self.state)
        seen: dict[str, Any] = msgspec.to_builtins({key: whole[key] for key in self.open_fields})
        seen["cards"] = [len(hand) for hand in state.hands]
        seen["stock"] = len(state.stock)
        return seen

    def private(self, seat: int) -> dict[str, Any]:
        """What this seat alone sees."""
        return {"seat": seat, "hand": self.state.hands[seat].copy()}

    def view(self, seat: int | None) -> View:
        private = {} if seat is None else self.private(seat)
        return msgspec.convert(self.public() | private, self.view_type)

    def contenders(self) -> Sequence[int]:
        """The seats that are still in the match."""
        return self.seats

    @classmethod
    def teams(cls, size: int) -> Sequence[tuple[int, ...]]:
        """The seats of each team at a table of this size; none if everyone plays alone."""
        return ()

    def evens_pings(self) -> bool:
        """Whether races should be made up for slow links."""
        return False

    def teams_may_confer(self) -> bool:
        return False

    def resume(self) -> None:
        """Play goes on after a halt."""

    @abstractmethod
    def open_cards(self) -> Sequence[Card | None]:
        """What lies face up in the middle; None is an empty place."""

    @abstractmethod
    def needs(self) -> Sequence[int]:
        """The seats without which the round in play cannot go on."""

    @abstractmethod
    def timers(self) -> list[Timer]:
        """The waits that should be running now."""

    @abstractmethod
    def expire(self, timer: Timer) -> None: ...

    @abstractmethod
    def _deal(self) -> None: ...

    @abstractmethod
    def _play(self, seat: int, move: Move) -> None: ...

    @abstractmethod
    def _leaders(self) -> list[int]:
        """Who wins if the match ends now."""

    def _void_round(self) -> None:
        """Take back what the unfinished round has done to the scores."""

    def _merit(self, seat: int) -> tuple[int, ...]:
        """The greater, the better the place."""
        return seat in self._leaders(), self.state.scores[seat]

    def _tell(self, event: Event, to: tuple[int, ...] | None = None) -> None:
        self._told.append(Told(event, to))

    def _require_round(self) -> None:
        if self.state.phase != "playing":
            raise Refused("round_over")

    def _end_round(self, result: RoundResult) -> None:
        state = self.state
        state.phase, state.result = "round_over", result
        state.sheet = [*state.sheet, result.points][-SHEET_ROUNDS:]
        self._tell(RoundOver(result.reason, result.seat))

    def _end_match(self) -> None:
        self.state.phase, self.state.winners = "match_over", self._leaders()
        self._tell(MatchOver())


SomeGame = Game[MatchState, MatchView]  # all that anything outside a game's folder knows of it


class Arrival(NamedTuple):
    actual: float
    counted: float  # its place in the table's order
    timing: Timing = "arrival"
    on_the_link: float = 0  # seconds that are known not to have been the player's own


class Referee(Generic[State, View]):
    """The rules that take a clock. A game with races adds to it, and keeps `notes` on the times."""

    def __init__(self, game: Game[State, View], pace: float) -> None:
        self.game, self.pace = game, pace
        self.notes: list[Event] = []  # for the journal, the tally and spectators

    def announced(self, event: Event, now: float, in_play: float) -> None:
        """The table is told this now. `in_play` is by a clock that stands still during a halt."""

    def play(self, seat: int, move: Move, arrival: Arrival) -> None:
        self.game.play(seat, move)
