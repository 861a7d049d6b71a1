"""The part of a view that is about the table. A game's own fields stand beside these in one map."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from kortnet.engine.cards import Card
from kortnet.engine.game import Hand, Phase
from kortnet.engine.house_rules import Choices, SavedHandicaps, SavedRules
from kortnet.engine.league_view import Entrant, LeagueView, Standings, Suggestion
from kortnet.engine.match_result import Label, MatchResult
from kortnet.engine.refusals import Refusal
from kortnet.engine.seats import MAX_SEATS, Face, Level, Seat, TableNumber, Turns
from kortnet.engine.statistics import Tally

Name = Annotated[str, Meta(min_length=1, max_length=100)]
# One who is only "away" is still dealt in, if they play. The other two are left out.
Absence = Literal["away", "gone", "break"]


class Person(Struct, omit_defaults=True):
    """Someone at the table. `claim` is the address that asks for an absent player's seat."""

    name: Name
    connected: bool = True
    bot: Level | None = None
    stand_in: bool = False
    wants_seat: bool = False
    claim: str | None = None
    on_break: bool = False
    relieves: str | None = None
    face: Face | None = None
    scores_for: str | None = None  # after a match: who gets the seat's result, if not they
    television: bool = False
    handicap: int = 0  # they are dealt so many cards fewer


class ReplayStep(Struct, omit_defaults=True):
    """A moment of the last round, `seconds` after its deal, with all hands open.

    One that is not the viewer's `own` is what someone else is looking at, for a television.
    """

    step: int
    steps: int
    seconds: Annotated[float, Meta(ge=0, le=1e9)]
    hands: Annotated[list[Hand], Meta(max_length=MAX_SEATS)]
    middle: list[Card | None]
    events: list[dict[str, Any]]
    has_calls: bool = False
    has_races: bool = False
    own: bool = True
    moved_in: bool = False  # the steps and the seconds begin where the table came, after the deal


class Doubt(Struct, omit_defaults=True):
    """Why a match is paused: it `went_on_at` another laptop, or the `awaited` may know of one."""

    awaited: list[str] = []
    went_on_at: str = ""


class TableSummary(Struct, omit_defaults=True):
    """One of the host's tables, as all of them are told. While it plays, this may lag a second."""

    number: TableNumber
    phase: Phase
    players: list[Name]
    game: str | None = None
    match: int = 0
    round: int = 0
    scores: list[int] = []  # by player
    bots: list[Name] = []  # among the players
    watchers: list[Name] = []  # apart from the queue
    queue: list[Name] = []
    overflow: int = 0  # how many more would play than the game has seats for
    next: list[Name] | None = None  # after a match: the next one's players, if they are others
    faces: list[Face] = []  # of the players, the queue and the watchers, among several tables
    minutes_left: int | None = None  # rounded up, until its last round is dealt
    paused: bool = False
    waits_for: list[Name] = []
    stalled: bool = False  # nothing has happened there for as long as a table's patience
    absent: dict[Name, Absence] = {}
    free: int = 0  # how many of its people would play, and are in no match
    claims: dict[str, str] = {}  # by name, the address that asks for that seat

    @property
    def in_play(self) -> bool:
        return self.phase in ("playing", "round_over")

    @property
    def people(self) -> list[str]:
        return [name for name in self.players if name not in self.bots] + self.queue + self.watchers


class TournamentView(Struct, omit_defaults=True):
    """`sitting` is the one that is seated, in play or just played. The last one is the `final`.

    One that ended level was decided `by_standings`.
    """

    id: str
    sitting: int
    matches: int
    final: bool
    over: bool
    standings: list[Entrant]
    minutes: int  # roughly, from first deal to podium
    draws_pairs: bool = False
    has_begun: bool = False
    by_standings: bool = False
    # For each of the standings: its place before this sitting, and the points that this has given.
    # A newcomer has no such place, and whoever has no result in it no such points.
    changes: list[tuple[int | None, float | None]] = []
    draw: list[list[list[Name]]] = []  # between sittings: the next one's tables, and their sides


class TableView(Struct, kw_only=True):
    """Who is here and what goes on. `missing` says why a match cannot start yet.

    `link` is for phones, and `no_phones` says why there is none.
    """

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
    host: str | None = None
    can_host: list[str] = []  # who could be handed the table
    standbys: list[str] = field(default_factory=list, name="heirs")  # where to look if it vanishes
    moving: bool = False
    term: Annotated[int, Meta(ge=0, le=2**53)] = 0
    doubt: Doubt | None = None
    removed: list[str] = []
    link: str | None = None
    no_phones: Refusal | None = None
    league: Label = ""
    league_remembered: bool = False  # so it counts a match only if two of its people play
    leagues: list[Label] = []  # only the table's own: a laptop tells nobody of its others
    league_withheld: bool = False  # the host's laptop has such a league, and has not shared it
    league_askers: list[Name] = []  # whose laptops would have its results, and do not belong
    ledger: str = ""  # a digest of all that it has of this league
    results: list[MatchResult] = []  # this table's latest
    standings: Standings = field(default_factory=Standings)
    league_view: LeagueView = field(default_factory=LeagueView)
    suggestion: Suggestion | None = None
    table_number: TableNumber = 1
    tables: list[TableSummary]
    turns: Turns | None = None  # None until the leader has chosen; it is then the longest
    tournament: TournamentView | None = None
    presets: SavedRules = {}  # beside the ready-made ones
    preset_handicaps: SavedHandicaps = {}
    replayable: bool = False  # the round that has ended can be looked back at
    look_back: ReplayStep | None = None
    seat: Seat | None = None

    @property
    def in_play(self) -> bool:
        return self.phase in ("playing", "round_over")

    @property
    def is_split(self) -> bool:
        return len(self.tables) > 1

    @property
    def own(self) -> TableSummary:
        return self.tables[self.table_number - 1]

    @property
    def is_any_match_in_play(self) -> bool:
        return any(one.in_play for one in self.tables)

    @property
    def is_anything_in_play(self) -> bool:
        """A tournament is, from its first deal to its last."""
        tournament = self.tournament
        is_running = tournament is not None and tournament.has_begun and not tournament.over
        return is_running or self.is_any_match_in_play

    @property
    def everyone(self) -> list[str]:
        """The people at all tables, those at this one first."""
        others = (name for one in self.tables if one is not self.own for name in one.people)
        return [*self.own.people, *others]

    @property
    def guests(self) -> list[Person]:
        """Those without a seat, apart from televisions."""
        return [one for one in self.watchers if not one.television]

    def person(self, name: str) -> Person:
        return next((one for one in self.watchers + self.seats if one.name == name), Person(name))

    def __post_init__(self) -> None:
        if any(seat is not None and seat >= len(self.seats) for seat in [self.seat, *self.waiting]):
            raise ValueError("a seat is not at the table")
        if self.table_number > len(self.tables):
            raise ValueError("the table is not among the tables")
