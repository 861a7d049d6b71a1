"""The events that are about the table and its people, whatever the game."""

from msgspec import Struct

from kortnet.engine.events import Event
from kortnet.engine.league_view import ListedResult, RecordSummary
from kortnet.engine.refusals import Refusal
from kortnet.engine.seats import Seat


class AboutSomeone(Event, frozen=True):
    who: str


class Joined(AboutSomeone, frozen=True):
    """Someone new is at the table."""


class Queued(AboutSomeone, frozen=True):
    """Someone has found the seats taken, and is number `count` in the queue."""

    count: int


class Left(AboutSomeone, frozen=True):
    """Someone has given up their place."""


class Away(AboutSomeone, frozen=True):
    """Someone's link is lost."""


class Back(AboutSomeone, frozen=True):
    """Someone who was away is here again."""


class Renamed(AboutSomeone, frozen=True):
    """Someone goes by the name in `text` from now on."""

    text: str


class Removed(AboutSomeone, frozen=True):
    """The leader has sent someone away."""


class StandingIn(AboutSomeone, tag="stand_in", frozen=True):
    """A bot plays for someone."""


class KeptWaiting(AboutSomeone, frozen=True):
    """No bot will play for someone who is away."""


class Claimed(AboutSomeone, frozen=True):
    """Another machine asks for someone's seat."""


class Allowed(AboutSomeone, frozen=True):
    """That machine may have the seat."""


class Pardoned(AboutSomeone, frozen=True):
    """A removal is undone."""


class Leads(AboutSomeone, frozen=True):
    """Someone else has the controls now."""


class PauseAsked(AboutSomeone, frozen=True):
    """Someone would like a pause."""


class Relieves(AboutSomeone, frozen=True):
    """A spectator will take the seat of the bot in `text` at the next deal."""

    text: str


class Relieved(Relieves, frozen=True):
    """A spectator has taken the seat of the bot in `text`."""


class TableMoved(AboutSomeone, tag="moved", frozen=True):
    """The table is now on that person's machine."""


class HandoverFailed(AboutSomeone, frozen=True):
    """The table could not be opened on that person's machine, and stays."""


class BranchKept(Event, frozen=True):
    """From the client itself: what was played here while the table had moved is kept apart."""


class ChatLine(Struct, omit_defaults=True, frozen=True):
    """A line of the chat's history."""

    who: str
    text: str
    team: bool = False


class Chat(AboutSomeone, frozen=True):
    """A line for everyone."""

    text: str
    seat: Seat | None = None

    @property
    def line(self) -> ChatLine:
        return ChatLine(self.who, self.text, isinstance(self, TeamChat))


class TeamChat(Chat, frozen=True):
    """A line for one team."""


class Started(Event, frozen=True):
    """A match of the game named in `text` begins."""

    text: str


class MatchFailed(Event, frozen=True):
    """A fault in kortnet has ended this table's match, which has no result."""


class TournamentWon(Event, frozen=True):
    """The winners' names are in `text`."""

    text: str


class Won(Event, frozen=True):
    """For a headless table's log: the winners' names, and none after an early end."""

    text: str


class NoResults(Event, frozen=True):
    """For a headless table's log: why its results are not being kept."""

    why: Refusal


class Merged(AboutSomeone, frozen=True):
    """That spelling counts as the person in `text` from now on."""

    text: str


class Unmerged(AboutSomeone, frozen=True):
    """That spelling is a person apart again."""


class Struck(Event, frozen=True):
    """A result is struck out, or counts again."""

    result: ListedResult


class Included(Event, frozen=True):
    """The table's match number `count` now counts in the league in `text`."""

    count: int
    text: str


class RecordRead(Event, tag="record", frozen=True):
    """For whoever asked: someone's record in each game that they have played."""

    records: list[RecordSummary]


class LeagueRefused(Event, frozen=True):
    """For whoever asked: why the host's results do not allow what the table had let through."""

    why: Refusal


class PassedOver(AboutSomeone, frozen=True):
    """The match goes on from here, though it had also gone on at their laptop."""


class AddressGone(Event, frozen=True):
    """The host no longer has the address in `text`, to which the table was bound."""

    text: str


class TakenBack(Event, frozen=True):
    """From the client itself: the table lacks moves that it had answered."""


class NotSaving(Event, frozen=True):
    """The host's disk has failed."""


class Saving(Event, frozen=True):
    """The host's disk works again."""


class Disconnected(Event, frozen=True):
    """From the client itself: its link is lost."""


class Reconnected(Event, frozen=True):
    """From the client itself: it is back."""


class OtherTable(Event, frozen=True):
    """From the client itself: another table has taken the address."""


NEWS = (
    Joined,
    Queued,
    MatchFailed,
    TournamentWon,
    Left,
    Away,
    Back,
    Renamed,
    Removed,
    StandingIn,
    KeptWaiting,
    Claimed,
    Allowed,
    Pardoned,
    Leads,
    TableMoved,
    HandoverFailed,
    PassedOver,
    AddressGone,
    PauseAsked,
    Relieves,
    Relieved,
    Chat,
    TeamChat,
    Started,
    Merged,
    Unmerged,
    Struck,
    Included,
    RecordRead,
    LeagueRefused,
    NotSaving,
    Saving,
)
