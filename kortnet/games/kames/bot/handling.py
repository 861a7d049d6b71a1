"""Grabbing, discarding and passing, each in its own time."""

from collections.abc import Sequence

from kortnet.engine.actions import Pass
from kortnet.engine.events import Event
from kortnet.games.kames.bot.tactics import Swap, Tactics
from kortnet.games.kames.bot.temperament import Temperament
from kortnet.games.kames.bot.timing import Intent, Reflexes
from kortnet.games.kames.events import Grip, Laid, PutBack, Swept, Took
from kortnet.games.kames.moves import Discard, Grab
from kortnet.games.kames.rules import KamesView

TABLE_CHANGES = (Grip, Took, Laid, PutBack, Swept)


class Handling:
    """For one round."""

    def __init__(self, tactics: Tactics, temperament: Temperament, reflexes: Reflexes) -> None:
        self.intent = Intent()
        self._tactics, self._temperament, self._reflexes = tactics, temperament, reflexes
        self._options: list[Swap] | None = None  # kept until the table changes
        self._swap: Swap | None = None  # the one under way

    def see(self, view: KamesView, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, TABLE_CHANGES):
                self._options = None
            if isinstance(event, Swept):
                self._tactics.swept()
            elif isinstance(event, Took) and event.seat == view.seat:
                self._tactics.grabbed(event.card)
            elif isinstance(event, Laid) and event.seat == view.seat:
                self._tactics.laid(event.card)

    def is_busy(self, view: KamesView) -> bool:
        """Whether its eyes are on the cards."""
        return view.must_discard or isinstance(self.intent.move, Grab)

    def plan(self, view: KamesView, now: float, *, may_pass: bool) -> None:
        if view.must_discard:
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

    def _plan_grab(self, options: list[Swap], view: KamesView, now: float) -> None:
        if self._swap in options and isinstance(self.intent.move, Grab):
            return  # a hand on its way to one card does not turn to another
        self._swap = swap = options[0]
        least, most = self._temperament.react
        # When any card would do, those who want one get to go first.
        span = (most, most + least) if swap.offer else (least, most)
        self.intent.aim(Grab(swap.take), now + self._reflexes.delay(span, view.rules.quiet_sweep))

    def _plan_discard(self, view: KamesView, now: float) -> None:
        if isinstance(self.intent.move, Discard):
            return
        offer = self._swap.offer if self._swap else None
        card = offer if offer and offer in view.hand else self._tactics.discard(view)
        delay = self._reflexes.delay(self._temperament.discard, view.rules.hold_limit)
        self.intent.aim(Discard(card), now + delay)
