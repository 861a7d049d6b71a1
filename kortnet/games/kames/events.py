"""What happens in Games."""

from kortnet.engine.cards import Card
from kortnet.engine.events import AtSeat, Audience, BetweenSeats, Event
from kortnet.games.kames.moves import Gesture


class Grip(Event, frozen=True):
    """Grabbing is open."""

    runs_ahead = True  # a resumed round has a new one anyway


class Took(AtSeat, frozen=True):
    """A card went from the table to a hand."""

    runs_ahead = True
    card: Card


class Laid(AtSeat, frozen=True):
    """A card went from a hand to the table."""

    runs_ahead = True
    card: Card


class PutBack(AtSeat, frozen=True):
    """Time ran out, and the card taken went back."""

    runs_ahead = True
    card: Card


class Passed(AtSeat, frozen=True):
    """Someone wants none of the table's cards."""


class Swept(Event, frozen=True):
    """New cards are laid, and `count` are left in the stock."""

    count: int


class Signalled(AtSeat, tag="signal", frozen=True):
    """For the partner alone. With signs and `cue` off, nobody gets it."""

    secret = prompts_call = runs_ahead = True


class Gestured(AtSeat, tag="gesture", frozen=True):
    """A sign or a decoy: the two look the same."""

    secret = prompts_call = runs_ahead = True
    text: Gesture


class Proposed(AtSeat, frozen=True):
    """For the team alone: a sign is suggested."""

    secret = True
    text: Gesture


class Agreed(AtSeat, frozen=True):
    """For the team alone: this is its sign now."""

    secret = True
    text: Gesture


class Whispered(AtSeat, frozen=True):
    """A sign was proposed or accepted while cards are in play. Which, and what, is not told."""


class Called(BetweenSeats, frozen=True):
    """The call in `text` named `other`, and gave `count` points."""

    count: int
    text: str

    @property
    def right(self) -> bool:
        return self.count > 0


class Shown(AtSeat, frozen=True):
    """Two cards that prove a motgames wrong."""

    cards: list[Card]


class Remarked(AtSeat, tag="remark", frozen=True):
    """A bot's word on the round that has ended. `text` is a key; an unknown one is passed over."""

    text: str


class HadGames(AtSeat, frozen=True):
    """At the end of a round: this player has had four alike for `ms`."""

    retold = True
    ms: float

    @property
    def audience(self) -> Audience:
        return None


class HadSignalled(BetweenSeats, frozen=True):
    """For the team alone: `seat` signalled to `other`, `ms` before the end of the round."""

    secret = retold = True
    ms: float

    @property
    def audience(self) -> Audience:
        return self.seat, self.other


EVENTS = (
    Grip,
    Took,
    Laid,
    PutBack,
    Passed,
    Swept,
    Signalled,
    Gestured,
    Proposed,
    Agreed,
    Whispered,
    Called,
    Shown,
    Remarked,
    HadGames,
    HadSignalled,
)
