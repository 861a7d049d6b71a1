"""A game's share of the screen model. The table's presenter adds all that games have in common."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, Protocol

from kortnet.engine.actions import Action, Move
from kortnet.engine.cards import Card
from kortnet.engine.events import Event
from kortnet.engine.game import RoundResult, View
from kortnet.engine.house_rules import Choices
from kortnet.engine.phrasebook import Names, Phrasebook
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import (
    Cue,
    Face,
    Fact,
    GameChoice,
    HandOrder,
    Moment,
    Now,
    Offer,
    Prompt,
    Question,
    Result,
    Round,
    Screen,
    SeatCard,
    Tone,
    Zone,
)
from kortnet.text.words import Words

Json = dict[str, object]


class Tip(NamedTuple):
    """The coach's word, with the offer and the cards that it points at."""

    text: str = ""
    offer: str = ""
    cards: Sequence[Card] = ()


class Viewpoint(Protocol):
    """What a game's presenter knows of its viewer, and can do for them."""

    @property
    def words(self) -> Words: ...

    @property
    def names(self) -> Names: ...

    @property
    def scorers(self) -> Names:
        """The seats' names on the score sheet."""

    @property
    def stood_in_for(self) -> bool:
        """Whether a bot plays the viewer's seat just now."""

    @property
    def coached(self) -> bool: ...

    @property
    def hand_order(self) -> HandOrder: ...

    def face(self, seat: int) -> Face: ...

    def deadline(self, timer: str) -> float | None: ...

    def send(self, action: Action) -> None: ...

    def tell(self, text: str, seconds: float = ..., tone: Tone = ...) -> None: ...

    def tell_me(self, text: str, tone: Tone = ...) -> None:
        """What has happened to the viewer."""

    def ask_about_move(self) -> None:
        """Open the menu that `GamePresenter.question` gives."""

    def cue(self, cue: Cue) -> None: ...


class Onlooker(ABC, Generic[View]):
    """One round as anyone may see it. Its board has no hand, and one serves a whole table."""

    routine: ClassVar[tuple[type[Event], ...]] = ()  # these change no other player's own part
    routine_fields: ClassVar[tuple[str, ...]] = ()  # of the board: all that those events change

    def __init__(self, board: View, names: Names, words: Words) -> None:
        self.board, self.names, self.words = board, names, words

    def notice(self, board: View, events: Sequence[Event], now: float) -> list[Cue]:
        self.board = board
        return []

    def moment(self, events: Sequence[Event]) -> Moment | None:
        return None

    @abstractmethod
    def round(self, seats: Sequence[SeatCard], deadlines: Mapping[str, float], now: Now) -> Round:
        """The `seats` say who sits there. The game adds their cards and its own marks."""


class GamePresenter(ABC, Generic[View]):
    """For one viewer and one round. Any method may raise `Refused`, which the viewer is told."""

    phrases: ClassVar[Phrasebook]
    onlooker: ClassVar[type[Onlooker[Any]]]
    reviews: ClassVar[bool] = False  # whether `review` can have anything to say
    sorts_hand: ClassVar[bool] = False  # whether it goes by the viewer's `hand_order`
    lesson_rules: ClassVar[Choices]  # so that one round decides, and no clock hurries the learner

    def __init__(self, viewer: Viewpoint, board: View) -> None:
        self.viewer, self.board = viewer, board

    @property
    def words(self) -> Words:
        return self.viewer.words

    def notice(self, board: View, events: Sequence[Event], now: float) -> None:
        self.board = board

    def recall(
        self, steps: Sequence[tuple[Sequence[Event], View, bool]], *, moved_in: bool
    ) -> None:
        """Events, the board after them, and whether they are the viewer's own move."""

    @abstractmethod
    def hand(self) -> Zone:
        """For a player who holds cards."""

    def mark(self, screen: Screen, now: Now) -> None:
        """Add whatever else only this player sees of the round."""

    @abstractmethod
    def prompt(self, now: Now) -> Prompt:
        """While the round is in play."""

    @abstractmethod
    def offers(self) -> list[Offer]:
        """For a player, in any phase of a match."""

    @abstractmethod
    def result(self, result: RoundResult) -> Result:
        """The score table. It is given an empty result if the match was ended in mid-round."""

    @abstractmethod
    def facts(self) -> list[Fact]:
        """The round in play, for a listener."""

    @abstractmethod
    def tip(self) -> Tip:
        """For a learner now, about what the prompt asks. An empty one leaves it to the table."""

    def merit(self, seat: int) -> tuple[int, ...]:
        """The greater, the higher on the score table."""
        return (self.board.scores[seat],)

    def held(self, seat: int, result: RoundResult) -> str:
        """What to tell a listener after the cards that a seat was left with."""
        return ""

    def question(self) -> Question | None:
        """None if it has nothing to ask any more."""
        return None

    def choose(self, choice: GameChoice, cards: Sequence[Card]) -> None:
        raise Refused("unreadable")

    def pending(self, action: Action) -> str:
        """What to say at once about an action whose answer takes a moment."""
        return ""

    def done(self, action: Action) -> str:
        """What to say when an action has succeeded with nothing to show for it."""
        return ""

    def hint(self) -> tuple[Move, str]:
        """A good move, and a sentence about it."""
        raise Refused("no_hint")

    def review(self) -> list[str]:
        """After the round: the coach's word on each move that could have been clearly better."""
        return []

    @classmethod
    def bot_character(cls, name: str, words: Words) -> tuple[str, str]:
        """A word for how the bot of that name plays, and a sentence; or two empty ones."""
        return "", ""

    @classmethod
    def json_state(cls, board: View | None) -> Json:
        """The game's fields in a `state` line; in the lobby there is no board."""
        return {}

    @classmethod
    def json_player(cls, board: View | None, seat: int, size: int) -> Json:
        return {}
