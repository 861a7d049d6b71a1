"""How a round of Games came to its end: who had four alike, and when they signalled."""

from kortnet.engine.events import AtSeat, Audience, BetweenSeats, Dealt, Event, RoundOver
from kortnet.games.kames.events import Laid, PutBack, Signalled
from kortnet.games.kames.rules import KamesState, has_games, partner_of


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


STORY_EVENTS = (HadGames, HadSignalled)


class Chronicle:
    """It keeps its times out of the state, where a signal must leave no trace."""

    def __init__(self) -> None:
        self._games_since: dict[int, float] = {}
        self._signalled_at: dict[int, float] = {}

    def follow(self, event: Event, state: KamesState, now: float) -> list[Event]:
        """Returns the story when the round ends."""
        match event:
            case Dealt():
                self._games_since, self._signalled_at = {}, {}
                for seat in range(len(state.hands)):
                    self._look_at(seat, state, now)
            case Laid(seat) | PutBack(seat):
                self._look_at(seat, state, now)
            case Signalled(seat) if seat not in self._signalled_at or seat not in self._games_since:
                self._signalled_at[seat] = now  # the first with four alike, or else the latest
            case RoundOver():
                return self._story(state, now)
        return []

    def _look_at(self, seat: int, state: KamesState, now: float) -> None:
        if not has_games(state.hands[seat]):
            self._games_since.pop(seat, None)
        elif seat not in self._games_since:
            self._games_since[seat] = now
            self._signalled_at.pop(seat, None)

    def _story(self, state: KamesState, now: float) -> list[Event]:
        def before_now(time: float) -> int:
            return round((now - time) * 1000)

        held, signals = self._games_since.items(), self._signalled_at.items()
        return [
            *(HadGames(seat, before_now(at)) for seat, at in held if has_games(state.hands[seat])),
            *(
                HadSignalled(seat, partner_of(seat, len(state.hands)), before_now(at))
                for seat, at in signals
            ),
        ]
