"""The round in play, kept so that everyone can step through it when it is over."""

from collections import deque
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import msgspec

from kortnet.engine.actions import Jump
from kortnet.engine.events import Dealt, Event, Race, Reaction, RoundSoFar, Told, heard_by
from kortnet.engine.game import SomeGame
from kortnet.engine.refusals import Refused
from kortnet.engine.stepping import stepped_to, steps_with
from kortnet.engine.table_view import ReplayStep
from kortnet.games import GAMES
from kortnet.table.broadcast import Broadcast, Subscriber
from kortnet.wire.diff import Plain, diff

MAX_ROUND_STEPS = 2000  # the latest are kept
MAX_RECAP_STEPS, MAX_RECAP_SIZE = 400, 24_000  # it goes in one frame with a snapshot

_pack = msgspec.msgpack.Encoder().encode


class SavedStep(NamedTuple):
    """One step of the round in play, as the journal has it."""

    game: SomeGame
    events: list[Event]
    by: int | None  # the seat of the person whose move it is
    at: int | None  # in milliseconds
    is_resume: bool


class _Step(NamedTuple):
    time: float
    state: bytes  # packed, which takes a tenth of the memory
    told: list[Told]
    by: int | None  # the seat of the person whose move it is


_Seen = list[tuple[_Step, list[Event]]]


class RoundReplay:
    def __init__(self, broadcast: Broadcast) -> None:
        self.story: list[Told] = []  # for whoever joins before the next deal
        self._broadcast = broadcast
        self._steps: deque[_Step] = deque(maxlen=MAX_ROUND_STEPS)
        self._dealt_at: float | None = None
        self._seen_by: dict[int | None, _Seen] = {}
        self._is_complete = self._is_resumed = self._moved_in = False

    def resume(self, steps: Sequence[SavedStep], now: float) -> None:
        """From the journal, which has a round's beginning only if it was dealt on this machine."""
        times, latest = [], None
        for step in reversed(steps):  # the time that the table was closed is left out
            if step.at and latest:
                now -= max(0, latest - step.at) / 1000
            latest = None if step.is_resume else step.at or latest
            times.append(now)
        for step in steps:
            told = [_as_told(event, step.game) for event in step.events]
            (self.note if self._steps else self._add)(step.game, told, times.pop(), step.by)
        self._is_resumed = True
        self._moved_in = len(steps) < MAX_ROUND_STEPS and not (
            self._steps and _has_deal(self._steps[0].told)
        )

    def recap(self, game: SomeGame, seat: int) -> list[Told]:
        """For a player's hint and coach, which may have been started anew along with the table."""
        if not (self._is_resumed and game.needs_recap):
            return []
        seen = [
            (then.public() | then.private(seat), heard_by(seat, step.told), step.by == seat)
            for step in list(self._steps)[-MAX_RECAP_STEPS:]
            if (then := _game_at(step, game))
        ]
        while True:
            views: list[Plain] = [{}, *(view for view, _, _ in seen)]
            steps = [
                (diff(before, view), msgspec.to_builtins(events), own)
                for before, (view, events, own) in zip(views, seen, strict=False)
            ]
            if len(_pack(steps)) <= MAX_RECAP_SIZE:
                return [Told(RoundSoFar(steps, self._moved_in))]
            del seen[: len(seen) // 4 + 1]

    def note(self, game: SomeGame, told: list[Told], now: float, by: int | None) -> None:
        if _has_deal(told):
            self.forget()
        if self._is_complete:  # a call may yet turn out to have lost a race
            told = [one for one in told if isinstance(one.event, Race)]
        if told:
            self._add(game, told, now, by)

    def _add(self, game: SomeGame, told: list[Told], now: float, by: int | None) -> None:
        if not self._is_complete and game.state.phase != "playing":
            self._is_complete, self.story = True, [one for one in told if one.event.retold]
        self._dealt_at = now if self._dealt_at is None else self._dealt_at
        self._steps.append(_Step(now, _pack(game.state), told, by))
        self._seen_by.clear()

    def has_any(self) -> bool:
        """A table that is resumed between matches has nothing of the last one."""
        return bool(self._seen(None))

    def forget(self) -> None:
        self._steps.clear()
        self._is_resumed = self._moved_in = False
        self.story, self._dealt_at, self._seen_by, self._is_complete = [], None, {}, False
        for subscriber in self._broadcast.subscribers.values():
            subscriber.show(None)

    def move(self, subscriber: Subscriber, game: SomeGame, to: Jump) -> None:
        if to == "close":  # which may cross with the next deal
            self.close(subscriber)
            return
        if game.state.phase == "playing":
            raise Refused("round_not_over")
        if not (seen := self._seen(subscriber.seat)):
            raise Refused("nothing_to_look_back_at")
        shown = subscriber.look_back
        at, steps = shown.step - 1 if shown and shown.own else len(seen), [one for _, one in seen]
        at = stepped_to(to, at, steps, GAMES[game.name].calls, direction=-1)
        public, time = self._seen(None), seen[at][0].time
        nearest = sum(step.time <= time for step, _ in public) - 1
        onlookers = self._shown_at(public, nearest, game, own=False) if nearest >= 0 else None
        self._show(subscriber, self._shown_at(seen, at, game, own=True), onlookers)

    def close(self, subscriber: Subscriber) -> None:
        if subscriber.look_back and subscriber.look_back.own:
            self._show(subscriber, None, None)

    def _show(
        self, subscriber: Subscriber, own: ReplayStep | None, others: ReplayStep | None
    ) -> None:
        for one in self._broadcast.subscribers.values():
            if one is subscriber:
                one.show(own)
            elif one.seat is None and not (one.look_back and one.look_back.own):
                one.show(others)

    def _seen(self, seat: int | None) -> _Seen:
        """Steps with nothing for this seat are left out, or their number would tell of signals."""
        if seat not in self._seen_by:
            steps = (
                (step, [one.event for one in step.told if _may_see(seat, one)])
                for step in self._steps
            )
            self._seen_by[seat] = [(step, events) for step, events in steps if events]
        return self._seen_by[seat]

    def _shown_at(self, seen: _Seen, at: int, game: SomeGame, *, own: bool) -> ReplayStep:
        step, events = seen[at]
        then, steps = _game_at(step, game), [events for _, events in seen]
        return ReplayStep(
            at + 1,
            len(seen),
            round(step.time - (self._dealt_at or 0), 2),
            then.state.hands,
            list(then.open_cards()),
            msgspec.to_builtins(events),
            has_calls=bool(steps_with(steps, GAMES[game.name].calls)),
            has_races=bool(steps_with(steps, (Race,))),
            own=own,
            moved_in=self._moved_in,
        )


def _game_at(step: _Step, game: SomeGame) -> SomeGame:
    return game.restore(msgspec.msgpack.decode(step.state), Random(0))


def _has_deal(told: list[Told]) -> bool:
    return any(type(event) is Dealt for event, _ in told)


def _as_told(event: Event, game: SomeGame) -> Told:
    """The journal does not say who heard of an event. A secret stays within its team."""
    if event.audience != () or isinstance(event, Reaction):
        return Told(event, event.audience)
    if not event.secret:
        return Told(event)
    teams = game.teams(len(game.seats))
    return Told(event, next((team for team in teams if set(event.seats()[:1]) & set(team)), ()))


def _may_see(seat: int | None, told: Told) -> bool:
    """Gestures were open to all, but beside open hands they would give a team's sign away."""
    event, to = told
    if event.secret:
        return seat in event.seats()[:1] or (to is not None and seat in to)
    return to is None
