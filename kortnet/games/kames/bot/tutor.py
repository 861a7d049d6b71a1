"""A bot in the lesson. It plays its part in each chapter, and otherwise passes."""

from collections.abc import Sequence

from kortnet.engine.actions import Move, Pass
from kortnet.engine.cards import rank_of
from kortnet.engine.events import Event
from kortnet.games.kames.chapters import LEARNER, PARTNER, RIVAL, RIVALS_SIGN, chapter_of
from kortnet.games.kames.events import Laid, Signalled, Swept
from kortnet.games.kames.moves import Accept, Call, Discard, Grab, Propose, Signal
from kortnet.games.kames.rules import KamesView, has_games

# In seconds.
SNATCH = 0.02  # no person wins that race
USUAL = 0.8
SIGNAL_AGAIN = 2.5


class Tutor:
    def __init__(self) -> None:
        self._round = 0
        self._plan: tuple[Move, float] | None = None
        self._is_swept = self._has_swapped = self._is_signalled = False

    def see(self, view: KamesView, events: Sequence[Event], now: float) -> None:
        if view.round != self._round:
            self._round = view.round
            self._is_swept = self._has_swapped = self._is_signalled = False
        for event in events:
            self._is_swept |= isinstance(event, Swept)
            self._has_swapped |= isinstance(event, Laid) and event.seat == LEARNER
            self._is_signalled |= event == Signalled(LEARNER)
        self._view = view
        self._think(now)

    def due(self) -> float | None:
        return self._plan[1] if self._plan else None

    def act(self, now: float) -> Move | None:
        move, self._plan = self._plan[0] if self._plan else None, None
        if isinstance(move, Signal):  # which brings its sender no news to wake it
            self._think(now)
        self._is_signalled &= not isinstance(move, Call)
        return move

    def _think(self, now: float) -> None:
        move, seconds = self._part(self._view) if self._view.phase == "playing" else (None, 0)
        if not (self._plan and self._plan[0] == move):
            self._plan = (move, now + seconds) if move else None

    def _part(self, view: KamesView) -> tuple[Move | None, float]:
        chapter, seat = chapter_of(view.round), view.seat
        if view.pact and view.pact.awaits(seat):
            return Accept(), USUAL
        if view.agreeing:
            is_first = seat == RIVAL and view.pact and not (view.pact.proposal or view.pact.agreed)
            return Propose(RIVALS_SIGN) if is_first else None, USUAL
        if seat == PARTNER and self._is_signalled:
            return Call(), USUAL
        # Before passing, or a learner who passes quickly would sweep the signal away each time.
        is_due = {"call": PARTNER, "crack": RIVAL, "double": self._has_swapped and PARTNER}
        if has_games(view.hand) and is_due.get(chapter.topic) == seat:
            return Signal(), SIGNAL_AGAIN
        if not view.grip:
            return None, 0
        if seat == RIVAL and (swap := self._swap(view)):
            return swap
        return (Pass(), USUAL) if seat not in view.passed else (None, 0)

    def _swap(self, view: KamesView) -> tuple[Move, float] | None:
        """It snatches the prize. One that the learner needs it lays down at the next table."""
        chapter, prize = chapter_of(view.round), chapter_of(view.round).prize
        if not prize or chapter.topic not in ("collect", "catch"):
            return None
        gives_back = chapter.topic == "collect" and self._is_swept
        if view.must_discard:
            spare = next(card for card in view.hand if rank_of(card) != chapter.rank)
            return Discard(prize if gives_back and prize in view.hand else spare), USUAL
        if prize in view.table and not gives_back:
            return Grab(prize), SNATCH
        others = [card for card in view.table if card and rank_of(card) != chapter.rank]
        return (Grab(others[0]), USUAL) if gives_back and prize in view.hand and others else None
