"""A room and its tables apart from their games, as the host keeps and the journal stores them."""

import hashlib
import secrets
from typing import Annotated

from msgspec import Meta, Struct, field

from kortnet.engine.game import MAX_PACE
from kortnet.engine.house_rules import Choices, SavedRules
from kortnet.engine.match_result import Figures, Label, MatchId, MatchResult
from kortnet.engine.plaintext import folded, name_key
from kortnet.engine.seats import (
    MAX_HANDICAP,
    MAX_SEATS,
    MAX_TABLES,
    MAX_TOURNAMENT_MATCHES,
    Face,
    Level,
    TableNumber,
    Turns,
)
from kortnet.engine.statistics import Tally
from kortnet.engine.table_view import Name
from kortnet.games import GAMES
from kortnet.wire.messages import Later

Pace = Annotated[float, Meta(ge=0, le=MAX_PACE)]
_LinkKey = Annotated[str, Meta(pattern=r"^([A-Za-z0-9_-]{22})?$")]


class Member(Struct, eq=False, omit_defaults=True):
    """A person or a bot. The key and the account are stored as their SHA-256."""

    name: Name
    bot: Level | None = None
    key: str = ""
    account: str = ""
    spare_keys: list[str] = []  # a browser's next key, at each address where it has been
    address: str = ""
    wants_seat: bool = True
    on_break: bool = False
    partner: str = ""  # whom they stay paired with as others come and go
    relieves: str = ""  # the bot whose seat they take at the next deal
    face: Face | None = None  # None until the table has given them one
    former_names: list[str] = []  # the latest, folded: a terminal's key is made from a name
    came_to_watch: bool = False  # what their latest join asked for, whatever they chose since
    long_away: bool = False  # so they sit out between matches
    has_left: bool = False  # on purpose, in a match: the seat is theirs until it is over
    pardoned: bool = False  # and not yet told so
    is_new: bool = False  # has said that they are nobody whom the league knows
    in_a_row: int = 0  # matches played since they last sat out
    elsewhere: bool = False  # not a person, but their name on a seat that they have left behind
    handicap: Annotated[int, Meta(ge=0, le=MAX_HANDICAP)] = (
        0  # cards fewer, in a game that has that
    )
    edition: int = 1  # of the house rules, as their client knows them
    is_outdated: bool = False  # it does not know those of their table

    @property
    def sits_out(self) -> bool:
        return self.long_away or self.is_outdated

    @property
    def would_play(self) -> bool:
        return self.wants_seat and not self.sits_out


class Removal(Struct):
    """What it takes to undo one: the marks that were banned, and who got the seat."""

    member: Member
    marks: list[str]
    match: int
    bot: str = ""


class TableState(Struct, eq=False):
    """One table, apart from its game. Everyone is in the seats or among the watchers of one."""

    game: str | None = None
    rules: dict[str, Choices] = {}  # by game; only what was chosen
    level: Level = "normal"
    size: int | None = None  # the first match starts by itself with this many
    seats: Annotated[list[Member], Meta(max_length=MAX_SEATS)] = []
    watchers: list[Member] = []  # those who want a seat are the queue, in order
    absent: dict[str, str] = {}  # by name, what has been decided about those who are away
    paused: bool = False
    match: int = 0  # its number among all the room's matches
    played: int = 0  # at this table, so that its players take turns to open
    match_id: MatchId | None = None  # None in a match that was saved before there were any
    figures: dict[str, Figures] = {}  # of this match, by name

    @property
    def members(self) -> list[Member]:
        return [one for one in self.seats + self.watchers if not one.elsewhere]


class Side(Struct, array_like=True):
    """A player or a pair in a tournament's match. Bots have no names here."""

    names: list[Name]
    place: int


class Tournament(Struct):
    matches: Annotated[int, Meta(ge=1, le=MAX_TOURNAMENT_MATCHES)]
    draws_pairs: bool
    tables: TableNumber  # at least so many, if there are players for them
    seed: int
    sittings: list[list[Annotated[list[Side], Meta(min_length=2)]]] = []  # their finished matches
    over: bool = False

    @property
    def is_in_final(self) -> bool:
        return len(self.sittings) > self.matches


class RoomState(Struct):
    """All that one host holds. With one table and no tournament, nobody hears of a room."""

    tables: Annotated[list[TableState], Meta(min_length=1, max_length=MAX_TABLES)]
    pace: Pace = 1
    turns: Turns | None = None
    tournament: Tournament | None = None
    leader: str | None = None
    hosted: bool = False  # the host's own player leads, rather than whoever came first
    host: str | None = None  # the person whose machine holds the room
    term: Annotated[int, Meta(ge=0, le=2**52)] = 0  # it rises whenever the room moves
    laptops: dict[str, str] = {}  # by name, the addresses that it may have moved to
    standbys: list[str] | None = None  # their keys; None in a match that was saved without
    votes_needed: int = 0  # for them to take the room over
    later: Later | None = None  # where a guest says that it went on
    stays: bool = False  # it never moves by itself
    played_alone: bool = False  # the latest move reached too few standbys for them to know of it
    offered: Annotated[int, Meta(ge=0, le=2**52)] = 0  # the term of its latest handover
    alone_since: int = 0  # the number of the match in which they lost touch, if they have
    lead_owed_to: str = ""  # the key of a leader who is away, and gets the controls back
    lesson: bool = False
    banned: list[str] = []
    removals: list[Removal] = []
    known: list[str] = []  # the keys of those who have been here, whom a lock lets back in
    locked: bool = False
    phones: bool | None = None  # None in a match that was saved before there were any
    link_key: _LinkKey = ""  # stands in for the password
    tally: Tally = field(default_factory=GAMES.new_tally)
    league: Label = ""
    league_declined: bool = False  # so the leader is not asked about the guests' league
    results: list[MatchResult] = []
    saved_rules: SavedRules = {}

    @property
    def is_split(self) -> bool:
        """Whether it is more than the one table that earlier releases know."""
        return len(self.tables) > 1 or self.tournament is not None

    @property
    def matches(self) -> int:
        """How many have been started."""
        return max(table.match for table in self.tables)

    @property
    def members(self) -> list[Member]:
        return [member for table in self.tables for member in table.members]

    @property
    def people(self) -> list[Member]:
        return [member for member in self.members if not member.bot]

    def person(self, name: str | None) -> Member | None:
        key = name_key(name or "")
        return next((one for one in self.people if name_key(one.name) == key), None)

    def table_of(self, member: Member) -> TableState | None:
        return next((one for one in self.tables if member in one.seats + one.watchers), None)

    def results_on_show(self) -> list[MatchResult]:
        """Those of another league are only for the people who played in them."""
        here = {one.name for one in self.people if not one.long_away}
        return [
            one
            for one in self.results
            if folded(one.league) in ("", folded(self.league))
            or here <= {person.name for person in one.people}
        ]


class Venue(Struct):
    """How the table is reached, which a resumed table must repeat for its guests to find it."""

    identity: str
    secret: bytes | None
    bind: str | None
    port: Annotated[int, Meta(ge=0, lt=65536)]
    solo: bool


def new_link_key() -> str:
    return secrets.token_urlsafe(16)


def key_digest(key: bytes) -> str:
    """How a member's keys are kept, so that a saved match gives away no seat."""
    return hashlib.sha256(key).hexdigest()
