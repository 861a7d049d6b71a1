"""Every message on the wire. Readers ignore the fields and message types they do not know."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

from kortnet import __version__
from kortnet.engine.actions import Action, Look
from kortnet.engine.events import Event
from kortnet.engine.match_result import Label, MatchId
from kortnet.engine.news import ChatLine
from kortnet.engine.refusals import Refusal, Refused
from kortnet.engine.seats import MAX_SEATS, Face
from kortnet.wire.limits import OLDEST_VERSION, VERSION

Number = Annotated[int, Meta(ge=0, le=2**53)]
Token = Annotated[bytes, Meta(min_length=16, max_length=64)]
Key = Annotated[bytes, Meta(min_length=32, max_length=32)]
Share = Annotated[bytes, Meta(max_length=33)]
Port = Annotated[int, Meta(gt=0, lt=65536)]
Countdowns = dict[str, Number]  # milliseconds left, by the timer's name


class Message(Struct, tag_field="t", tag=str.lower, omit_defaults=True):
    @property
    def is_race(self) -> bool:
        return False

    @property
    def only_looks(self) -> bool:
        """Whether it changes nothing at the table, and so need not wait behind a race."""
        return False


class Hello(Message):
    """The first message each way: the newest and oldest protocol versions the sender speaks."""

    version: Number
    oldest: Number
    password: bool = False  # from the host: whether the table has one
    term: Number = 0  # from the host: of two with one certificate, the later term has the table
    run: Number = 0  # from the host: of two with one term, the higher has it
    tentative: bool = False  # from the host: it has inherited the table, and may yet withdraw
    release: Annotated[str, Meta(max_length=32)] = "1.0.0"  # of kortnet; that one did not say


class Pake(Message):
    """A SPAKE2 message; the client sends its own first."""

    data: Token


class Proof(Message):
    """Shows that the sender reached the same SPAKE2 key; the client sends its own first."""

    data: Token


class LaterTerm(Struct, frozen=True):
    """The client has been at this table when it had that term, on that person's laptop."""

    term: Number
    host: Annotated[str, Meta(max_length=100)]


class Join(Message):
    """Asks for a place at the table, or for one's own place back; `again` on a reconnect.

    With `again` or `keep_place`, `watch` counts only for someone new. So does `face`, always.
    """

    name: str
    key: Token
    session: Token
    account: Token | None = None
    owner: Token | None = None
    watch: bool = False
    again: bool = False
    keep_place: bool = False
    face: Face | None = None
    later: LaterTerm | None = None
    television: bool = False


class Welcome(Message):
    """The join succeeded. `applied` lists the session's latest commands that took effect."""

    name: str
    applied: list[Number] = []


class Goodbye(Message):
    """The host turns the client away and closes the connection."""

    why: Refusal


class Leave(Message):
    """The client leaves on purpose."""


class Page(Message):
    """The player's page has been closed or, with `open`, opened again. The client stays."""

    open: bool


class Reflex(Struct, array_like=True):
    """The player moved `us` microseconds after being shown that update of this connection."""

    update: Number
    us: Number


class Command(Message):
    """A numbered action. With `round`, it is refused if that round is no longer the present one."""

    n: Number
    action: Action
    round: Number | None = None
    after: Reflex | None = None

    @property
    def is_race(self) -> bool:
        return self.action.is_race

    @property
    def only_looks(self) -> bool:
        return isinstance(self.action, Look)


class Unreadable(Message):
    """Never sent: what the reader makes of a command whose action it does not understand."""

    n: Number


class Answer(Message):
    """The one answer to a command, sent after any diff that the command caused.

    A `fleeting` one, such as a signal, changed nothing that is kept.
    """

    n: Number
    refused: Refusal | None = None
    fleeting: bool = False


class ChatHistory(Struct, omit_defaults=True):
    """The latest of the `count` lines that this host has addressed to someone, oldest first."""

    lines: list[ChatLine] = []
    count: Number = 0


class Snapshot(Message):
    """The viewer's whole view. A connection's first one has the `chat` from before its events."""

    view: dict[str, Any]
    ev: list[Event] = []
    due: Countdowns = {}
    chat: ChatHistory | None = None


class Diff(Message):
    """Edits to the viewer's view, what happened, and all their countdowns if any has changed."""

    set: list[list[Any]] = []
    ev: list[Event] = []
    due: Countdowns | None = None


class Ping(Message):
    """The host's heartbeat, with each seat's round trip in milliseconds."""

    n: Number
    ms: list[Number | None] = []


class Pong(Message):
    """The answer to a ping."""

    n: Number

    @property
    def only_looks(self) -> bool:
        return True


class Volunteer(Message):
    """The client can take the table over, if it `opens` the format of the table's copies.

    `port` is for ballots, and `term` is of its latest vote.
    """

    port: Port
    term: Number = 0
    opens: Number = 1


class RosterEntry(Struct):
    """One standby. `digest` is of its share, and `key` is shared by it and the reader."""

    id: Number
    host: Annotated[str, Meta(max_length=64)]
    port: Port
    digest: Key
    key: Key


class Roster(Message, tag="will"):
    """Names the standbys, and gives the reader its share of a key. An empty one revokes all."""

    epoch: Number
    standbys: Annotated[list[RosterEntry], Meta(max_length=MAX_SEATS)] = field(name="heirs")
    share: Share


class RosterAck(Message, tag="witness"):
    """The client has that roster."""

    epoch: Number


class Sealed(Message):
    """Record `n` of the log under that epoch's key: the `whole` table, or one change to it."""

    epoch: Number
    n: Number
    data: bytes
    whole: bool = False


class Transfer(Message, tag="bequest"):
    """The table is handed over: the client is asked to open it, with that term."""

    term: Number
    copy: bytes = field(name="estate")


class Hosting(Message):
    """The client has opened the table at this port or, without one, could not."""

    term: Number
    port: Port | None = None


class Moved(Message):
    """The table is at that address now. With `branch`, it lacks moves that were made here."""

    host: Annotated[str, Meta(max_length=64)]
    port: Port
    branch: bool = False


class Sync(Message, tag="visit"):
    """Instead of a join, from someone at the table: to even out a `league` or copy a `match`.

    It may first ask for `hints` at the league's entries, and then name an `entry` that both have.
    """

    key: Token
    league: Label = ""
    match: MatchId | None = None
    hints: bool = False
    entry: Token | None = None


class LastLeague(Message, tag="last_league"):
    """The league that the player suggests for a table with none."""

    league: Label


class Parcel(Message):
    """A piece of what is sent in a sync. All but the last have `more`, and are full."""

    data: bytes
    more: bool = False


FromClient = (
    Hello
    | Pake
    | Proof
    | Join
    | Leave
    | Page
    | Command
    | Pong
    | Volunteer
    | RosterAck
    | Hosting
    | Sync
    | LastLeague
    | Parcel
)
FromHost = (
    Hello
    | Pake
    | Proof
    | Welcome
    | Goodbye
    | Answer
    | Snapshot
    | Diff
    | Ping
    | Roster
    | Sealed
    | Transfer
    | Moved
    | Parcel
)


def our_hello() -> Hello:
    return Hello(VERSION, OLDEST_VERSION, release=__version__)


def check_versions(*, host: Hello, client: Hello) -> None:
    """Whether two programs can talk, and if not, which of them is the old one."""
    if client.version < host.oldest:
        raise Refused("upgrade_client", release=host.release)
    if host.version < client.oldest:
        raise Refused("upgrade_host", release=host.release)
