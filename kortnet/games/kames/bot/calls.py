"""Giving the signal, and the three calls."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from kortnet.engine.cards import rank_of
from kortnet.engine.events import Event
from kortnet.games.kames.bot.handling import TABLE_CHANGES
from kortnet.games.kames.bot.memory import Memory
from kortnet.games.kames.bot.temperament import Span, Temperament
from kortnet.games.kames.bot.timing import Intent, Reflexes
from kortnet.games.kames.events import Called, Gestured, Grip, Signalled, Took
from kortnet.games.kames.moves import Call, Motgames, Signal
from kortnet.games.kames.rules import HAND_SIZE, KamesView, has_games

REMINDER = (2.5, 4.5)  # seconds to the second signal; each later wait is twice as long
UNCUED_REMINDERS = 3  # at each length of wait, when the partner may well have missed the sign
SIGNALS_BEFORE_GIVING_UP = 3
TELLING_GRABS = 3  # of one rank: people collect what they already hold one of
TELLING_SWEEPS = 3


class Calls:
    """For one round."""

    def __init__(
        self, memory: Memory, temperament: Temperament, reflexes: Reflexes, chance: Random
    ) -> None:
        self.signal, self.call, self.motgames = Intent(), Intent(), Intent()
        self._memory, self._temperament = memory, temperament
        self._reflexes, self._chance = reflexes, chance
        self._signals_given = 0  # since the last "grip"
        self._cued_at: float | None = None
        self._cleared: set[int] = set()  # called wrongly, and have taken nothing since
        # A large table has more bots and more to suspect, and should be no wilder for that.
        opponents = memory.opponents
        self._watched = chance.sample(opponents, min(temperament.watches, len(opponents)))
        self._has_hunch = chance.random() < temperament.hunches * 2 / len(opponents)

    def see(self, view: KamesView, events: Sequence[Event], now: float, *, busy: bool) -> None:
        memory = self._memory
        for event in events:
            match event:
                case Signalled(memory.partner) if self._cued_at is None:
                    missable = view.rules.signals == "signs"
                    if not missable or self._chance.random() >= self._temperament.misses:
                        self._cued_at = now
                case Gestured(memory.partner, gesture) if self._cued_at is None:
                    if self._spots_sign(gesture, view, busy=busy):
                        self._cued_at = now
                case Called(caller, named):
                    self._has_hunch &= caller != memory.seat  # one failure is enough
                    self._cleared.add(named)
                    if named == memory.partner:
                        self._cued_at = None
                case Took(seat):
                    self._cleared.discard(seat)
                case Grip():
                    self._signals_given = 0
                    self.signal.drop()
            if isinstance(event, TABLE_CHANGES) and _last_guess(view):
                self.call.drop()  # a last guess waits until the cards have stopped moving

    def plan(self, view: KamesView, now: float) -> None:
        self._plan_signal(view, now)
        self._plan_call(view, now)
        self._plan_motgames(view, now)

    def signalled(self) -> None:
        self._signals_given += 1

    def unfinished(self) -> bool:
        """Whether a point may be lost if the round ends now."""
        signalling = self.signal.move and self._signals_given < SIGNALS_BEFORE_GIVING_UP
        return bool(signalling or self.call.move or self.motgames.move)

    def _spots_sign(self, gesture: str, view: KamesView, *, busy: bool) -> bool:
        if not (view.rules.signs_can_be_missed and view.pact and gesture == view.pact.sign):
            return False
        misses = self._temperament.misses_busy if busy else self._temperament.misses_uncued
        return self._chance.random() >= misses

    def _plan_signal(self, view: KamesView, now: float) -> None:
        if view.rules.signals == "real" or not has_games(view.hand):
            self.signal.drop()
        elif self._signals_given:
            at_each_wait = UNCUED_REMINDERS if view.rules.signs_can_be_missed else 1
            wait = self._delay(REMINDER, view) * 2 ** ((self._signals_given - 1) // at_each_wait)
            self.signal.aim(Signal(), now + wait)
        else:
            self.signal.aim(Signal(), now + self._delay(self._temperament.react, view))

    def _plan_call(self, view: KamesView, now: float) -> None:
        # With five cards in either hand, the call might be wrong or worth only half.
        settled = len(view.hand) == view.cards[self._memory.partner] == HAND_SIZE
        if not settled or not self._partner_has_games(view):
            self.call.drop()
            return
        span = self._temperament.suspect if _last_guess(view) else self._temperament.react
        time = now + self._delay(span, view) + self._wait_for_dobbelgames(view, now)
        self.call.aim(Call(double=has_games(view.hand)), time)

    def _plan_motgames(self, view: KamesView, now: float) -> None:
        # Nobody gambles while their own team is about to score.
        gambles = self._has_hunch and self._cued_at is None and not has_games(view.hand)
        enough = self._temperament.proof - gambles
        for seat in self._watched:
            if view.cards[seat] > HAND_SIZE or seat in self._cleared:
                continue
            if len(self._memory.signs_of_games(seat, view, hasty=gambles)) >= enough:
                delay = self._reflexes.delay(self._temperament.suspect)
                self.motgames.aim(Motgames(seat), now + delay)
                return
        self.motgames.drop()

    def _partner_has_games(self, view: KamesView) -> bool:
        if view.rules.signals != "real":
            return self._cued_at is not None
        memory = self._memory
        taken = memory.signs_of_games(memory.partner, view)
        if not taken or memory.partner in self._cleared:
            return False
        # Sitting still through sweeps says as much as another grab, and so does an empty stock.
        sat_still = (memory.sweeps - taken[-1].sweeps) // TELLING_SWEEPS
        return len(taken) + sat_still + (not view.stock) >= TELLING_GRABS

    def _wait_for_dobbelgames(self, view: KamesView, now: float) -> float:
        """With three alike: briefly, or long enough to take the fourth if it lies there."""
        [(rank, count)] = Counter(map(rank_of, view.hand)).most_common(1)
        if self._cued_at is None or count != HAND_SIZE - 1 or rank in self._memory.lost_ranks:
            return 0
        if any(card and rank_of(card) == rank for card in view.table):
            return self._temperament.react[1]
        return max(0, self._cued_at + self._temperament.greed - now) if view.stock else 0

    def _delay(self, span: Span, view: KamesView) -> float:
        """At the last table, a signal and its call must both come before the quiet sweep."""
        return self._reflexes.delay(span, 0 if view.stock else view.rules.quiet_sweep / 2)


def _last_guess(view: KamesView) -> bool:
    """Whether the round is about to end with no signal to go by."""
    return view.rules.signals == "real" and not view.stock
