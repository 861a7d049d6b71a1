"""A room apart from its games, as the host keeps it and the journal stores it."""

from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from kortnet.engine.game import MAX_PACE
from kortnet.engine.house_rules import SavedHandicaps, SavedRules
from kortnet.engine.match_result import Label, MatchId, MatchResult
from kortnet.engine.plaintext import folded, name_key
from kortnet.engine.seats import MAX_TABLES, MAX_TOURNAMENT_MATCHES, TableNumber, Turns
from kortnet.engine.statistics import Tally
from kortnet.games import GAMES
from kortnet.league.corrections import Corrections
from kortnet.league.entries import Correction
from kortnet.league.tournaments import decisive_final
from kortnet.table.state import Member, TableState
from kortnet.wire.messages import LaterTerm

Pace = Annotated[float, Meta(ge=0, le=MAX_PACE)]
_LinkKey = Annotated[str, Meta(pattern=r"^([A-Za-z0-9_-]{22})?$")]


class Removal(Struct):
    """What it takes to undo one: the marks that were banned, and who got the seat."""

    member: Member
    marks: list[str]
    match: int
    bot: str = ""


class Tournament(Struct):
    """Only its plan, and how far it has come. How it stands follows from the results."""

    id: MatchId
    matches: Annotated[int, Meta(ge=1, le=MAX_TOURNAMENT_MATCHES)]
    draws_pairs: bool
    tables: TableNumber  # at least so many, if there are players for them
    sitting: Annotated[int, Meta(ge=0, le=MAX_TOURNAMENT_MATCHES + 1)] = 0  # the latest to begin

    @property
    def has_reached_final(self) -> bool:
        return self.sitting > self.matches


class RoomState(Struct):
    """All that one host holds, at one table or at many."""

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
    later: LaterTerm | None = None  # where a guest says that it went on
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
    league_remembered: bool = False  # from another day, so it counts only its own people's matches
    # Those that the host's laptop has opened to this room, folded. None if it was saved without.
    open_leagues: list[str] | None = None
    league_declined: bool = False  # so the leader is not asked about the guests' league
    results: list[MatchResult] = []  # the latest, and all of the tournament's
    corrections: list[Correction] = []  # those in the host's book that are about these
    saved_rules: SavedRules = {}
    saved_handicaps: SavedHandicaps = {}
    handicaps_due: dict[str, int] = {}  # from saved rules, by the keys of names yet to come

    @property
    def tournament_results(self) -> list[MatchResult]:
        own = self.tournament and self.tournament.id
        return [one for one in self.results if one.sitting and one.sitting.tournament == own]

    @property
    def final(self) -> MatchResult | None:
        """The one that has decided the tournament."""
        return decisive_final(self.tournament_results, Corrections(self.corrections))

    @property
    def is_in_tournament(self) -> bool:
        """From its first deal to its last."""
        return bool(self.tournament and self.tournament.sitting and not self.final)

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

    def file_anew(self, corrected: MatchResult) -> MatchResult:
        """In place of the same match's result, here and on every laptop that it reaches."""
        anew = replace(corrected, moved=corrected.moved + 1, term=self.term)
        self.results = [anew if one.match == anew.match else one for one in self.results]
        return anew

    def results_on_show(self) -> list[MatchResult]:
        """Those of another league are only for the people who played in them."""
        here = {one.name for one in self.people if not one.has_gone_home}
        return [
            one
            for one in self.results
            if not one.undone
            and (
                folded(one.league) in ("", folded(self.league))
                or here <= {person.name for person in one.people}
            )
        ]
