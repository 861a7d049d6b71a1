"""The bot itself: it passes what it sees to its parts, and makes whichever move is ready first."""

from collections.abc import Sequence
from random import Random

from kortnet.engine.actions import Move
from kortnet.engine.events import Event
from kortnet.engine.seats import Level
from kortnet.games.kames.bot.calls import Calls
from kortnet.games.kames.bot.handling import Handling
from kortnet.games.kames.bot.memory import Memory
from kortnet.games.kames.bot.signs import Codebreaker, OwnSign
from kortnet.games.kames.bot.tactics import Tactics
from kortnet.games.kames.bot.temperament import Temperament, temperament_of
from kortnet.games.kames.bot.timing import Intent, Reflexes
from kortnet.games.kames.bot.tutor import Tutor
from kortnet.games.kames.bot.voice import Voice
from kortnet.games.kames.characters import Character, character_of
from kortnet.games.kames.events import Gestured
from kortnet.games.kames.moves import Gesticulate, Signal
from kortnet.games.kames.rules import KamesView

BETWEEN_GESTURES = 0.9  # a little more than the table demands


class _Round:
    """The parts that start afresh at each deal."""

    def __init__(
        self, view: KamesView, temperament: Temperament, reflexes: Reflexes, chance: Random
    ) -> None:
        assert view.seat is not None
        self.number = view.round
        self.memory = Memory(view.seat, len(view.cards), temperament, chance)
        self.handling = Handling(Tactics(self.memory, temperament, chance), temperament, reflexes)
        self.calls = Calls(self.memory, temperament, reflexes, chance)

    def see(self, view: KamesView, events: Sequence[Event], now: float) -> None:
        self.memory.see(view, events)
        self.calls.see(view, events, now, busy=self.handling.is_busy(view))
        self.handling.see(view, events)
        self.calls.plan(view, now)
        # At the last table, a pass may be what ends the round.
        self.handling.plan(view, now, may_pass=view.stock > 0 or not self.calls.unfinished())

    def intents(self) -> list[Intent]:
        return [self.handling.intent, self.calls.signal, self.calls.call, self.calls.motgames]


class KamesBot:
    def __init__(self, level: Level, chance: Random) -> None:
        self._level, self._chance = level, chance
        self._reflexes = Reflexes(chance)
        self._round: _Round | None = None
        self._tutor: Tutor | None = None
        self._next_gesture = 0.0
        self._play_as(None)

    def introduce(self, name: str) -> None:
        self._play_as(character_of(name))

    def remark(self, ending: Sequence[Event]) -> Event | None:
        return self._voice.remark(ending) if self._voice else None

    def see(self, view: KamesView, events: Sequence[Event], now: float) -> None:
        if view.lesson:
            self._tutor, self._voice = self._tutor or Tutor(), None
            self._tutor.see(view, events, now)
            return
        if self._voice:
            self._voice.see(view, events)
        if not view.grip:
            self._start_overdue_moves_again(now)
        self._reflexes.see(view, events, now)
        if view.pact:
            self._own_sign.see(view, view.pact, events, now)
            self._codebreaker.see(view, events, now)
            if any(isinstance(event, Gestured) and event.seat == view.seat for event in events):
                self._next_gesture = now + BETWEEN_GESTURES
        if view.phase != "playing" or view.agreeing:
            self._round = None
            return
        if not self._round or self._round.number != view.round:
            self._round = _Round(view, self._temperament, self._reflexes, self._chance)
        self._round.see(view, events, now)

    def due(self) -> float | None:
        if self._tutor:
            return self._tutor.due()
        return min(map(self._time_of, self._intents()), default=None)

    def act(self, now: float) -> Move | None:
        if self._tutor:
            return self._tutor.act(now)
        intent = min(self._intents(), key=self._time_of, default=None)
        if intent is None or self._time_of(intent) > now:
            return None
        move = intent.move
        intent.drop()
        if self._round and isinstance(move, Signal):
            self._round.calls.signalled()  # a private signal has no event for its sender
        return move

    def _play_as(self, character: Character | None) -> None:
        """Without a character it is sober and silent."""
        self._temperament = temperament_of(self._level, character)
        self._own_sign = OwnSign(self._temperament, self._chance)
        self._codebreaker = Codebreaker(self._temperament, self._chance)
        self._voice = Voice(character, self._chance) if character else None

    def _intents(self) -> list[Intent]:
        intents = [self._own_sign.talk, self._own_sign.decoy, self._codebreaker.motgames]
        if self._round:
            intents += self._round.intents()
        return [intent for intent in intents if intent.move]

    def _time_of(self, intent: Intent) -> float:
        if isinstance(intent.move, Signal | Gesticulate):
            return max(intent.time, self._next_gesture)
        return intent.time

    def _start_overdue_moves_again(self, now: float) -> None:
        """A halt ends with a pause before "grip". A call due long ago must not come at once."""
        for intent in self._intents():
            if intent.time < now:
                intent.drop()
