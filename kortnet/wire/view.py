"""The part of a view that is about the table. A game's own fields stand beside these in one map."""

from typing import Annotated

from msgspec import Meta, Struct

from kortnet.rules.game import Level, Phase
from kortnet.rules.house import Choices
from kortnet.rules.outcomes import MAX_SEATS, Seat
from kortnet.wire.messages import Refusal

Name = Annotated[str, Meta(min_length=1, max_length=100)]


class Person(Struct, omit_defaults=True):
    """Someone at the table. `claim` is the address that asks for an absent player's seat."""

    name: Name
    connected: bool = True
    bot: Level | None = None
    stand_in: bool = False
    wants_seat: bool = False
    claim: str | None = None


class Feat(Struct):
    """A time in milliseconds, who made it and, for a race, whom they beat."""

    ms: float
    who: str
    against: str | None = None


class Tally(Struct):
    """The evening so far, across matches and games. The counts are by name."""

    wins: dict[str, int] = {}
    right_calls: dict[str, int] = {}
    wrong_calls: dict[str, int] = {}
    quickest_grab: Feat | None = None
    closest_race: Feat | None = None


class TableView(Struct, kw_only=True):
    """Who is here and what goes on. `missing` says why a match cannot start yet."""

    game: str | None
    phase: Phase
    match: int
    round: int
    rules: Choices
    seats: Annotated[list[Person], Meta(max_length=MAX_SEATS)]
    watchers: list[Person]
    leader: str | None
    size: int | None
    level: Level
    addresses: list[str]
    password: bool
    locked: bool
    paused: bool
    saving: bool
    waiting: list[Seat]
    missing: Refusal | None
    tally: Tally
    seat: Seat | None = None

    def __post_init__(self) -> None:
        if any(seat is not None and seat >= len(self.seats) for seat in [self.seat, *self.waiting]):
            raise ValueError("a seat is not at the table")
