"""The bots at a table. Each is shown its own seat's view, and moves through the agenda."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from kortnet.bots.bot import Bot
from kortnet.bots.catalogue import BOTS
from kortnet.host.agenda import Agenda, Appointment
from kortnet.host.match import Match
from kortnet.host.referee import Arrival
from kortnet.rules.game import Level
from kortnet.rules.moves import RACES, Move
from kortnet.rules.outcomes import Told, heard_by

# At pace 0, bots keep a trace of their reaction times, so that quicker ones are still quicker.
QUICKEST_PACE = 0.002


class _Seat:
    def __init__(self, bot: Bot[Any]) -> None:
        self.bot = bot
        self.view: Any = None
        self.wake: Appointment | None = None
        self.moving = False


class BotSeats:
    def __init__(
        self,
        match: Match,
        agenda: Agenda,
        pace: float,
        submit: Callable[[int, Move, Arrival], None],
        handicap: Callable[[], float],
    ) -> None:
        self._match, self._agenda = match, agenda
        self._pace = max(pace, QUICKEST_PACE)
        self._submit, self._handicap = submit, handicap
        self._seats: dict[int, _Seat] = {}

    def staff(self, levels: dict[int, Level]) -> None:
        """Have bots on exactly these seats."""
        game = self._match.game
        for number in self._seats.keys() - levels.keys():
            self._rest(self._seats.pop(number))
        for number in sorted(levels.keys() - self._seats.keys()):
            # Its own generator, so that nothing about the shuffle can be learnt from it.
            chance = Random(game.chance.getrandbits(64))
            self._seats[number] = _Seat(BOTS[game.name](levels[number], chance))

    def show(self, told: list[Told]) -> None:
        for number, seat in self._seats.items():
            view = self._match.game.view(number)
            events = heard_by(number, told)
            # Even being shown nothing new would tell a bot that someone had signalled.
            if events or view != seat.view:
                seat.view = view
                seat.bot.see(view, events, self._now())
                self._schedule(number, seat)
            if self._match.halted:
                seat.view = None  # so that it is shown the table anew after the halt

    def _schedule(self, number: int, seat: _Seat) -> None:
        self._rest(seat)
        due = seat.bot.due()
        if due is not None and not (seat.moving or self._match.halted or self._match.over):
            time = max(due * self._pace, self._agenda.now())
            seat.wake = self._agenda.at(time, partial(self._act, number, seat, due))

    def _act(self, number: int, seat: _Seat, due: float) -> None:
        if self._match.halted:
            return
        if move := seat.bot.act(max(due, self._now())):
            now = self._agenda.now()
            arrival = Arrival(now, now + (self._handicap() if isinstance(move, RACES) else 0))
            seat.moving, this_round = True, self._match.game.state.round
            self._agenda.at(
                arrival.counted, partial(self._move, number, seat, move, arrival, this_round)
            )
        else:
            self._schedule(number, seat)

    def _move(self, number: int, seat: _Seat, move: Move, arrival: Arrival, meant_for: int) -> None:
        seat.moving, seat.view = False, None  # it is shown the outcome, even of a refusal
        if self._seats.get(number) is not seat:
            return
        if self._match.game.state.round == meant_for:
            self._submit(number, move, arrival)
        else:
            self.show([])

    def _rest(self, seat: _Seat) -> None:
        if seat.wake:
            seat.wake.cancel()

    def _now(self) -> float:
        return self._agenda.now() / self._pace
