"""The screen model: what one viewer sees and may do, as plain data in their language.

A front end lays it out and binds keys or taps to its offers. It works out no rule. Times are on
the presenter's clock, whose reading is `Screen.now`.

A `Round` is the same for all at a table who read one language, apart from the hand that ends its
zones. All else is the viewer's own.
"""

import math
from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from kortnet.engine.actions import Action
from kortnet.engine.cards import Card, Suit
from kortnet.engine.news import ChatLine

Tone = Literal["plain", "quiet", "strong", "good", "urgent", "signal", "warning", "chat", "glimpse"]


# The questions that are not simply about whom a command is for. "move" is the game's own.
Topic = Literal[
    "menu", "manage", "results", "settings", "leave", "face", "move",
    "game", "preset", "forget", "handicap", "tables", "seating", "turns", "tournament",
    "league", "near", "strike", "include",
]  # fmt: skip
PageName = Literal["help", "scores", "standings", "record", "phones", "chat", "moves"]
HandOrder = Literal["suit", "rank"]


class Choice(Action, frozen=True):
    """Carried out by the presenter, and never sent to the table."""


class Ask(Choice, frozen=True):
    topic: Topic
    who: str = ""


class AskWhom(Choice, frozen=True):
    """Ask for the name that a command takes, or for its second."""

    command: str
    first: str = ""
    then_leave: bool = False


class Confirm(Choice, frozen=True):
    """Say what the action does, and ask if it is meant."""

    action: Action


class Read(Choice, frozen=True):
    page: PageName


class Do(Choice, frozen=True):
    name: Literal["close", "review", "leave", "step out", "language", "coach", "decline", "go on"]


class LeaveTo(Choice, frozen=True):
    """Hand the table to that person's laptop, and leave."""

    name: str


class Sort(Choice, frozen=True):
    by: HandOrder


class GameChoice(Choice, tag="choice", frozen=True):
    """Carried out by the game's presenter, which has named it."""

    name: str


class Job(Action, tag="errand", frozen=True):
    """Carried out by the front end. "type" and "team" open the chat, with the start of a line."""

    name: Literal[
        "type", "team", "leave", "step out", "lesson",
        "language", "coach", "coached", "sort", "bell", "four colours", "theme",
    ]  # fmt: skip
    value: str = ""


class LaptopJob(Action, tag="laptop", frozen=True):
    """Carried out by the program behind a laptop's own page. Unless `sure`, it may first ask."""

    name: Literal[
        "home", "table", "host", "play", "learn", "lesson", "resume", "search", "join",
        "enter", "as", "password", "matches", "replay", "leave", "quit",
    ]  # fmt: skip
    value: str = ""
    sure: bool = False


class Part(Struct, omit_defaults=True):
    """A part of the model that is made anew for each screen, and may be filled in bit by bit."""


class FrozenPart(Struct, omit_defaults=True, frozen=True):
    """A part that many screens and viewers may have in common. Its lists are never changed."""


class Text(FrozenPart, frozen=True):
    text: str
    tone: Tone = "plain"


class Face(FrozenPart, frozen=True):
    """How someone looks, and the gesture that they are making."""

    look: int
    bot: bool = False
    gesture: str = ""


class Field(Part):
    """A text or a number to enter. It is carried out as a typed line: `line`, then the entry.

    Without a `line`, the entry is the `value` of its offer's action.
    """

    name: str
    label: str
    line: str
    value: str = ""
    hint: str = ""
    blank: str = ""  # what an empty entry stands for, if it may be empty
    longest: int = 0  # for a text: in characters
    least: int = 0
    most: int = 0  # for a number
    fraction: bool = False

    @property
    def opener(self) -> Job:
        """Any front end can let it be typed as a command."""
        return Job("type", self.line)


class Offer(FrozenPart, frozen=True):
    """Something that the viewer can choose. Its `id` begins with its line command, if it has one.

    One that is not `available` may still be chosen, and the rules then say why not.
    """

    id: str
    label: str
    action: Action | None = None
    key: str = ""  # suggested: a character, or a name such as "enter"
    # "call" costs a point if wrong; "cards" is done on the cards; "table" is there all evening.
    kind: Literal["main", "move", "call", "gesture", "cards", "table"] = "move"
    available: bool = True
    takes_cards: bool = False  # it acts on the cards picked from the hand
    asks_whom: str = ""  # the question, if it is completed by choosing a seat
    at_seats: "list[Offer | None]" = []  # what choosing each then does
    on: bool = False  # for one that switches something
    race: bool = False  # it matters who is first
    repeats: bool = False  # choosing it twice in a row is usual, and does no harm
    occasional: bool = False  # it comes and goes with a situation, and has no place of its own
    field: Field | None = None  # it is completed by an entry
    face: Face | None = None

    def __post_init__(self) -> None:
        force_setattr(self, "race", self.action is not None and self.action.is_race)


class Prompt(FrozenPart, frozen=True):
    """What to do now. It names no key, but the ids of the offers that it is about."""

    text: str
    tone: Tone = "strong"
    offers: tuple[str, ...] = ()
    deadline: float | None = None


class Spot(FrozenPart, frozen=True):
    """A place for one card. Its offer is available if the viewer's own of that verb is."""

    card: Card | None = None
    face: Literal["plain", "dull", "bright", "back"] = "plain"
    offer: Offer | None = None
    fits: bool = False  # a play may begin with it
    group: str = ""  # cards of one group can be picked together
    new: bool = False  # it has just come to the hand


class Zone(FrozenPart, frozen=True):
    """The hand, or something in the middle. One of the kind "suit" has a `suit` and no spots."""

    kind: Literal["hand", "table", "pile", "stock", "suit"]
    spots: list[Spot] = []
    caption: str = ""
    suit: Suit | None = None
    stressed: bool = False
    start_at: int = 0  # in a hand that cards are picked from: the spot to suggest first


class Felt(FrozenPart, frozen=True):
    """The middle of the table."""

    state: Literal["calm", "closed", "open", "opening"] = "calm"
    banner: str = ""
    footer: Text | None = None
    deadline: float | None = None
    countdown: str = ""  # has `{seconds}` in it


class SeatCard(FrozenPart, frozen=True):
    """Its `link` has the tone "warning" for someone who is absent, and "urgent" for a bad ping."""

    name: str
    cards: int
    score: str
    link: Text
    team: int | None = None
    out: str = ""  # said instead of the cards
    turn: bool = False
    doing: Text | None = None
    hand: list[Card] | None = None  # in a replay
    face: Face | None = None
    points: int = 0
    handicap: str = ""  # such as −2, for two cards fewer at the deal


class Moment(FrozenPart, frozen=True):
    """Something that has just happened, to be shown for a moment over the table."""

    kind: Literal["ace", "skip", "turn", "debt", "race", "call"]
    sign: str
    text: str
    seat: int
    serial: int = 0  # tells it from an equal one just before it


class Round(FrozenPart, frozen=True):
    """A round in play, or a step of its replay. The `story` is its latest moves, oldest first."""

    zones: list[Zone]
    felt: Felt
    seats: list[SeatCard] = []
    counts_cards: bool = False  # it matters how many cards each player holds
    story: list[str] = []
    moment: Moment | None = None


class Option(Part):
    label: str
    meaning: str
    chosen: bool
    action: Action | None
    cards: list[Card] = []  # its picture


class Row(Part):
    """A setting or a seat in the lobby. `less` and `more` change it, for whoever may."""

    id: str
    label: str
    value: str
    meaning: str
    team: int | None = None
    verb: str = ""  # for changing it
    less: Action | None = None
    more: Action | None = None
    typed: str = ""  # the start of the line that sets it to any number
    options: list[Option] = []
    offers: list[Offer] = []
    field: Field | None = None
    face: Face | None = None
    note: str = ""  # of a person's `value`, what matters now
    folded: bool = False  # a rule that is as usual, and can be a step away


class Lobby(Part):
    invitation: str
    join_line: str
    notes: str
    seats_heading: str
    seats: list[Row]
    watchers: str
    settings_heading: str
    settings: list[Row]
    me: Row | None = None  # the viewer, seated or not, with what they can change about themselves
    presets: list[Option] = []
    rules_in_brief: str = ""
    games: list[Option] = []
    rule_offers: list[Offer] = []  # for saving the rules


class ScoreRow(Part):
    """A person or a pair, with figures. Its `form` has a letter for each match: W, L or -."""

    name: str
    cells: list[str]
    team: int | None = None
    cards: list[Card] = []
    stressed: bool = False
    mark: Text | None = None
    faces: list[Face] = []
    offer: Offer | None = None
    place: int | None = None
    former_place: int | None = None  # before the latest sitting
    mine: bool = False
    form: str = ""
    merit: float = 0  # its rating or its points, for a chart

    @property
    def placed(self) -> str:
        return f"{self.place}. {self.name}" if self.place else f"* {self.name}"


class ShownHand(Part):
    name: str
    cards: list[Card]
    decisive: bool = False


class Result(Part):
    """How a round ended. The last column is the total."""

    columns: list[str]
    rows: list[ScoreRow]
    hands: list[ShownHand] = []
    banner: str = ""
    ending: str = ""
    note: str = ""
    story: list[str] = []
    is_final: bool = False  # the match is over


class LeagueTable(Part):
    """The standings. `line` has those of the people at the table, for where room is short."""

    heading: str
    columns: list[str]
    rows: list[ScoreRow]
    line: str
    note: str = ""
    form_at: int | None = None  # the column that spells the rows' form
    crowned: bool = False  # its first three places are a podium


class TableCard(Part):
    """One of several tables, at a glance. Its players have a score once it has one."""

    title: str
    status: Text
    players: list[ScoreRow]
    queue: str = ""
    mine: bool = False
    offer: Offer | None = None


class Question(Part):
    """A menu that is open. It is in the model only for as long as it has something to ask."""

    id: str
    title: str
    offers: list[Offer]
    suggested: int = 0


class Invitation(Part):
    """The link for phones, and its QR code: rows in which "1" is dark, with the quiet border."""

    link: str
    code: list[str]


class Block(Part):
    """A paragraph, a heading, a grid whose first row is its heading, or a table of standings.

    With `cards` or a `chart` of figures, its text is their label.
    """

    text: str = ""
    heading: bool = False
    grid: list[list[str]] = []
    cards: list[Card] = []
    stressed: bool = False
    table: LeagueTable | None = None
    chart: list[float] = []


class Page(Part):
    id: str
    blocks: list[Block]
    from_end: bool = False
    invitation: Invitation | None = None
    offers: list[Offer] = []
    title: str = ""  # if its first block is not that


class MatchCard(Part):
    """A saved match."""

    title: str
    when: str
    outcome: str
    names: list[str]
    faces: list[Face]
    winners: list[str]
    offer: Offer


class Home(Part):
    """A laptop's own page, while no table is on show. `matches` are unfinished, or the history."""

    choices: list[Offer]
    matches: list[MatchCard] = []
    matches_heading: str = ""


class Conversation(FrozenPart, frozen=True):
    """The latest lines of the chat, oldest first, and how many there have been in all."""

    lines: list[ChatLine]
    count: int


class Feed(FrozenPart, frozen=True):
    """Oldest first. While the chat is `fresh`, it matters more than the news.

    A `notice` belongs to the prompt that it came with, and goes when that changes. What has
    happened `to_me` stays until I have had time to read it, and have moved again.
    """

    notice: Text | None = None
    to_me: Text | None = None
    news: list[str] = []
    chat: list[str] = []
    fresh: bool = False


class Fact(Part):
    """How something stands, for a listener. If `implied`, the events have told of its change."""

    topic: str
    text: str
    implied: bool = False


class Screen(Part):
    """It has one of `lobby`, `round` and `result`, or on a television only `tables` or `podium`.
    The host's own page may have `home` instead.

    A new `scene` is a fresh start for cursors.
    """

    now: float
    stale_at: float | None  # when it changes by the mere passing of time
    scene: str
    me: int | None
    title: list[str]
    notes: list[str]
    prompt: Prompt
    offers: list[Offer]
    feed: Feed
    home: Home | None = None
    lobby: Lobby | None = None
    round: Round | None = None
    result: Result | None = None
    standings: LeagueTable | None = None  # in the lobby, and after a match
    tables: list[TableCard] = []  # if there are several, but not in one's own round
    podium: list[ScoreRow] = []  # after a tournament
    my_standing: list[str] = []  # in a tournament: my place, and what comes next
    queue: str = ""  # on a television
    question: Question | None = None
    page: Page | None = None
    aside: Text | None = None  # beside the hand
    signal_from: int | None = None  # the seat
    is_replay: bool = False
    tip: str = ""
    pointed: str = ""  # the id of the offer that the tip is about
    pointed_cards: list[Card] = []  # in the hand, or among those to grab
    my_turn: bool = False
    name: str = ""  # the viewer's
    conversation: Conversation | None = None
    invitation: Invitation | None = None  # on a television, and in the lobby of the host's own page
    margins: list[str] = []  # on a television: how the latest races were won
    facts: list[Fact] = []  # only when the words are spoken


class Cue(FrozenPart, frozen=True):
    """Something to do once.

    "told" has a sentence, and "ring" calls for attention. "to_seat" and "from_seat" are cards on
    the move. "pick" picks cards in the hand. "errand" has one, and `text` to go with it.
    """

    kind: Literal["told", "ring", "to_seat", "from_seat", "pick", "errand"]
    text: str = ""
    seat: int | None = None
    cards: list[Card] = []
    errand: Job | None = None


class Now:
    """The time at which a model is made. It notes when the model would next come out otherwise."""

    def __init__(self, time: float) -> None:
        self.time = time
        self.stale_at = math.inf

    def before(self, time: float) -> bool:
        if self.time < time < self.stale_at:
            self.stale_at = time
        return self.time < time
