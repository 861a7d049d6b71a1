"""A table and its people, apart from the game, as the host keeps and the journal stores them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from kortnet.engine.house_rules import Choices
from kortnet.engine.match_result import Figures, MatchId
from kortnet.engine.presence import (
    DEALT_IN,
    HAS_GONE_HOME,
    INTENT,
    PRESENCE,
    Intent,
    LinkChange,
    Presence,
    Wish,
)
from kortnet.engine.seats import MAX_HANDICAP, MAX_SEATS, Face, Level
from kortnet.engine.table_view import Name

# What a match does about an absent player. "bot soon" becomes "bot" when patience runs out.
# "bot by word" and "wait" are the leader's.
Remedy = Literal["bot soon", "bot", "bot by word", "wait"]
A_BOT = ""  # as the holder of a seat, whether it has the seat or stands in


class Member(Struct, eq=False, omit_defaults=True):
    """A person or a bot. The key and the account are stored as their SHA-256."""

    name: Name
    bot: Level | None = None
    key: str = ""
    account: str = ""
    spare_keys: list[str] = []  # a browser's next key, at each address where it has been
    address: str = ""
    presence: Presence = "here"
    intent: Intent = "play"
    remedy: Remedy = "bot soon"  # while they are not here
    partner: str = ""  # whom they stay paired with as others come and go
    relieves: str = ""  # the bot whose seat they take at the next deal
    face: Face | None = None  # None until the table has given them one
    former_names: list[str] = []  # the latest, folded: a terminal's key is made from a name
    came_to_watch: bool = False  # what their latest join asked for, whatever they chose since
    is_television: bool = False
    pardoned: bool = False  # and not yet told so
    is_new: bool = False  # has said that they are nobody whom the league knows
    in_a_row: int = 0  # matches played since they last sat out
    handicap: Annotated[int, Meta(ge=0, le=MAX_HANDICAP)] = 0  # cards fewer

    def undergo(self, change: LinkChange) -> None:
        self.presence = PRESENCE[self.presence].get(change, self.presence)

    def wish(self, wish: Wish) -> None:
        self.intent = INTENT[self.intent].get(wish, self.intent)

    @property
    def is_here(self) -> bool:
        return self.presence == "here"

    @property
    def attends(self) -> bool:
        return self.is_here and self.intent != "break"

    @property
    def has_gone_home(self) -> bool:
        return self.presence in HAS_GONE_HOME

    @property
    def wants_seat(self) -> bool:
        return self.intent != "watch"

    @property
    def would_play(self) -> bool:
        """Whether they are dealt in, or drawn, if a match begins now."""
        return self.presence in DEALT_IN and self.intent in ("play", "visit")

    @property
    def is_left_out(self) -> bool:
        return self.wants_seat and not self.would_play


class Tenure(Struct, omit_defaults=True):
    """Who has held one seat of a match, and for how many milliseconds of its time in play."""

    holder: str
    since: int = 0
    is_out: bool = False
    held: dict[str, int] = {}  # until `since`

    def pass_to(self, holder: str, now: int) -> None:
        self.held, self.holder, self.since = self._held_by(now), holder, now

    def end(self, now: int) -> None:
        self.pass_to(self.holder, now)
        self.is_out = True

    def rename(self, old: str, new: str) -> None:
        if self.holder == old:
            self.holder = new
        if old in self.held:
            self.held[new] = self.held.pop(old) + self.held.get(new, 0)

    def owner(self, now: int) -> str:
        """A result is a person's only if they held the seat for at least half of the time."""
        held = self._held_by(now)
        for name in [self.holder, *held]:
            if name != A_BOT and 2 * held.get(name, 0) >= sum(held.values()):
                return name
        return A_BOT

    def _held_by(self, now: int) -> dict[str, int]:
        if self.is_out or now <= self.since:
            return self.held
        return self.held | {self.holder: self.held.get(self.holder, 0) + now - self.since}


class TableState(Struct, eq=False):
    """Everyone is in the seats or among the watchers of one table."""

    game: str | None = None
    rules: dict[str, Choices] = {}  # by game; only what was chosen
    level: Level = "normal"
    size: int | None = None  # the first match starts by itself with this many
    seats: Annotated[list[Member], Meta(max_length=MAX_SEATS)] = []
    watchers: list[Member] = []  # those who would play here are the queue, in order
    paused: bool = False
    match: int = 0  # its number among all the room's matches
    played: int = 0  # at this table, so that its players take turns to open
    match_id: MatchId | None = None  # None in a match that was saved before there were any
    figures: dict[str, Figures] = {}  # of this match, by name
    tenures: list[Tenure] = []  # of this match, by seat

    @property
    def members(self) -> list[Member]:
        return [one for one in self.seats + self.watchers if one.presence != "elsewhere"]
