"""What a client can ask of any table. On the wire, an action's `do` is its class's name."""

from typing import ClassVar, Literal

from msgspec import Struct

from kortnet.engine.seats import Face, Level, Seat, Turns

Jump = Literal["back", "forward", "call", "race", "start", "end", "previous", "next", "close"]


class Action(Struct, tag_field="do", tag=str.lower, omit_defaults=True, frozen=True):
    is_race: ClassVar[bool] = False  # whether it matters who was first

    @property
    def prize(self) -> str | None:
        """What it races for, if that is one of the view's `prizes`."""
        return None


class Move(Action, frozen=True):
    """An action that the rules of a game decide on."""


class Ready(Move, frozen=True):
    """Go on to the next round."""


class Pass(Move, frozen=True):
    """Let the cards or the turn go by, as the game's rules allow."""


class Look(Action, frozen=True):
    """Ask for a fresh snapshot."""


class StepReplay(Action, tag="replay", frozen=True):
    """Between rounds: see a moment of the last one, with all hands open. It opens at the end."""

    to: Jump = "end"


class Say(Action, frozen=True):
    """Chat with everyone or, when the game allows it, with the partner alone."""

    text: str
    team: bool = False


class Sit(Action, frozen=True):
    """Take a seat in the lobby or the next match; with `on` false, watch instead."""

    on: bool = True


class GoTo(Action, tag="table", frozen=True):
    """Move to the table of that number: to a seat if it has one between matches, or to watch."""

    number: int


class Rename(Action, tag="name", frozen=True):
    """Go by another name, between matches."""

    name: str


class IAm(Action, frozen=True):
    """Go by this name from the league, also in a match. With none: I am new to the league."""

    name: str = ""


class AskRecord(Action, tag="record", frozen=True):
    """Ask for someone's record, which comes as an event."""

    name: str


class Share(Action, frozen=True):
    """From the host's own player: the room may have this laptop's results of the league."""


class ChooseFace(Action, tag="face", frozen=True):
    """Be shown with this face."""

    face: Face


class Break(Action, frozen=True):
    """Have a bot play for me; with `on` false, play again. Any move of mine does that too."""

    on: bool = True


class Relieve(Action, frozen=True):
    """From a spectator: take this bot's seat and score from the next deal."""

    name: str


class Hurry(Action, frozen=True):
    """From someone who is out, when only bots are left: play faster or, with `skip`, at once."""

    skip: bool = False


class Control(Action, frozen=True):
    """An action for the leader alone: the one who runs the table."""


class RuleControl(Control, frozen=True):
    """For the lobby: it changes what is played, and in a tournament at every table."""


class SeatControl(Control, frozen=True):
    """For the lobby: it changes who sits where. A tournament's draw does that instead."""


class ChooseGame(RuleControl, tag="game", frozen=True):
    """Choose the game, between matches."""

    game: str


class SetRule(RuleControl, tag="rule", frozen=True):
    """Set a house rule, between matches. The value is text, as a person would type it."""

    key: str
    value: str


class SetLevel(RuleControl, tag="level", frozen=True):
    """Set how well the bots play, between matches."""

    level: Level


class SetLeague(Control, tag="league", frozen=True):
    """Count the coming matches in the league of that name or, with an empty one, in none."""

    name: str = ""


class MergeNames(Control, tag="merge", frozen=True):
    """Count `name` as a spelling of `person` or, with no person, apart again."""

    name: str
    person: str = ""


class StrikeResult(Control, tag="strike", frozen=True):
    """Strike out a result, given by its number at this table or by the start of its id."""

    match: str
    on: bool = True


class Include(Control, frozen=True):
    """Move this table's finished match of that number into its league; with none, all of them."""

    number: int | None = None


class AddBot(SeatControl, tag="bot", frozen=True):
    """Seat a bot, between matches."""

    level: Level | None = None


class MoveTo(SeatControl, tag="seat", frozen=True):
    """Swap a player with whoever has this seat, between matches."""

    name: str
    seat: Seat


class Bench(SeatControl, frozen=True):
    """Have someone watch instead of play, between matches."""

    name: str


class Start(Control, frozen=True):
    """Start a match at each table that is not playing or only `here`; or the next sitting."""

    here: bool = False


class Split(Control, frozen=True):
    """Spread those who are not playing over so many tables in all, or the fewest that hold them."""

    tables: int | None = None


class TakeTurns(Control, tag="turns", frozen=True):
    """Choose who gives up a seat, after each match, to those who wait."""

    who: Turns = "longest"


class HoldTournament(Control, tag="tournament", frozen=True):
    """So many matches for everyone, and then a final; with 0, no tournament."""

    matches: int
    draws_pairs: bool = False


class ToLobby(Control, tag="lobby", frozen=True):
    """Go back to the lobby after a match."""


class End(Control, frozen=True):
    """End the match as it stands: at my own table, at that one, or `everywhere`."""

    table: int | None = None
    everywhere: bool = False


class Pause(Control, frozen=True):
    """Pause the match, or go on. From anyone but the leader, it asks for a pause.

    The leader may name another `table`.
    """

    on: bool = True
    table: int | None = None


class Lock(Control, frozen=True):
    """Keep newcomers out, or let them in again."""

    on: bool = True


class Remove(Control, frozen=True):
    """Send someone away for the evening. In a match, a bot takes over their seat."""

    name: str


class StandIn(Control, frozen=True):
    """Let a bot play for someone; with `on` false, keep waiting for them."""

    name: str
    on: bool = True


class Allow(Control, frozen=True):
    """Undo a removal, or give an absent player's seat to the machine that asked for it.

    With `on` false, that machine is turned down, and another may ask.
    """

    name: str
    on: bool = True


class Deal(Control, frozen=True):
    """Deal the next round without waiting for those who are not ready."""


class Pair(SeatControl, frozen=True):
    """Make two players partners, between matches."""

    name: str
    other: str


class Shuffle(SeatControl, frozen=True):
    """Draw the seats by lot, between matches."""


class Lead(Control, frozen=True):
    """Give someone else the controls."""

    name: str


class Handover(Control, frozen=True):
    """Move the table, and the controls, to that person's laptop."""

    name: str


class UsePreset(RuleControl, tag="preset", frozen=True):
    """Set all house rules to a ready-made choice, between matches; `game` also chooses that."""

    name: str
    game: str | None = None


class SaveRules(Control, tag="save", frozen=True):
    """Keep the table's house rules and handicaps under a name, for `preset`; or forget them.

    Others of that name are overwritten only if it `replaces`.
    """

    name: str
    on: bool = True
    replaces: bool = False


class Handicap(Control, frozen=True):
    """From the next match, deal someone so many `cards` fewer."""

    name: str
    cards: int


class Phones(Control, frozen=True):
    """Let browsers join, or send them away."""

    on: bool = True


class RenewLink(Control, tag="renew", frozen=True):
    """Give the link for phones a new key. Those who are at the table stay."""


TABLE_ACTIONS: tuple[type[Action], ...] = (
    Ready,
    Pass,
    Look,
    StepReplay,
    Say,
    Sit,
    GoTo,
    Rename,
    IAm,
    AskRecord,
    Share,
    ChooseFace,
    Break,
    Relieve,
    Hurry,
    *(kind for kind in Control.__subclasses__() if kind not in (RuleControl, SeatControl)),
    *RuleControl.__subclasses__(),
    *SeatControl.__subclasses__(),
)
