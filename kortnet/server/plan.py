"""What to open, and what was opened: all that passes between `kortnet host` and its table."""

from msgspec import Struct

from kortnet.engine.house_rules import Choices
from kortnet.engine.refusals import Refusal
from kortnet.engine.seats import Level
from kortnet.net.address import Address


class Inherited(Struct):
    """The journal to resume has come from another machine."""

    former_address: str
    term: int
    votes: int  # that it was won with; none in a handover
    leagues: list[str] = []  # folded: those that this laptop shared with the table as a guest


class Plan(Struct, kw_only=True):
    game: str | None = None
    rules: dict[str, Choices] = {}
    preset: str | None = None  # under the `rules`
    tournament: int | None = None  # its number of matches
    players: int | None = None
    bots: int = 0
    level: Level = "normal"
    pace: float | None = None
    bind: str | None = None
    port: int | None = None
    password: str | None = None
    resume: str | None = None  # the journal's path
    saved: bytes | None = None  # what it holds, if it has been read already
    phones: bool | None = None
    league: str | None = None
    league_remembered: bool = False  # and not asked for
    host: str | None = None  # if others may come before the host's own player
    inherited: Inherited | None = None
    stay: bool | None = None  # None leaves it as it was saved
    solo: bool = False
    lesson: bool = False
    owner_token: bytes | None = None  # shown by the host's own player; a headless table has none


class Opened(Struct):
    host: str  # where this machine itself reaches the table
    port: int
    addresses: list[str]
    link: str | None
    no_phones: Refusal | None
    league: str


class Departure(Struct):
    """The table has gone on elsewhere. If it `played_on` here meanwhile, that is a branch."""

    address: Address
    played_on: bool
