"""Grabbing, discarding and passing, each in its own time."""

from collections.abc import Sequence

from kortnet.bots.games.tactics import Swap, Tactics
from kortnet.bots.games.temperament import Temperament
from kortnet.bots.games.timing import Intent, Reflexes
from kortnet.rules.games import HAND_SIZE, GamesView
from kortnet.rules.moves import Discard, Grab, Pass
from kortnet.rules.outcomes import Event

TABLE_CHANGES = frozenset({"grip", "took", "laid", "put_back", "swept"})


class Handling:
    """For one round."""

    def __init__(self, tactics: Tactics, temperament: Temperament, reflexes: Reflexes) -> None:
        self.intent = Intent()
        self._tactics, self._temperament, self._reflexes = tactics, temperament, reflexes
        self._options: list[Swap] | None = None  # kept until the table changes
        self._swap: Swap | None = None  # the one under way

    def see(self, view: GamesView, events: Sequence[Event]) -> None:
        for event in events:
            if event.name in TABLE_CHANGES:
                self._options = None
            if event.name == "swept":
                self._tactics.swept()
            elif event.name == "took" and event.seat == view.seat and event.card:
                self._tactics.grabbed(event.card)
            elif event.name == "laid" and event.seat == view.seat and event.card:
                self._tactics.laid(event.card)

    def plan(self, view: GamesView, now: float, *, may_pass: bool) -> None:
        if len(view.hand) > HAND_SIZE:
            self._plan_discard(view, now)
            return
        if not view.grip or view.seat in view.passed:
            self.intent.drop()
            return
        if self._options is None:
            self._options = self._tactics.swaps(view)
        if self._options:
            self._plan_grab(self._options, view, now)
        elif may_pass and all(view.table):  # a discard still to come would clear the pass
            self.intent.aim(Pass(), now + self._reflexes.delay(self._temperament.react))
        else:
            self.intent.drop()

    def _plan_grab(self, options: list[Swap], view: GamesView, now: float) -> None:
        if self._swap in options and isinstance(self.intent.move, Grab):
            return  # a hand on its way to one card does not turn to another
        self._swap = swap = options[0]
        least, most = self._temperament.react
        # When any card would do, those who want one get to go first.
        span = (most, most + least) if swap.offer else (least, most)
        self.intent.aim(Grab(swap.take), now + self._reflexes.delay(span, view.rules.quiet_sweep))

    def _plan_discard(self, view: GamesView, now: float) -> None:
        if isinstance(self.intent.move, Discard):
            return
        offer = self._swap.offer if self._swap else None
        card = offer if offer and offer in view.hand else self._tactics.discard(view)
        delay = self._reflexes.delay(self._temperament.discard, view.rules.hold_limit)
        self.intent.aim(Discard(card), now + delay)
