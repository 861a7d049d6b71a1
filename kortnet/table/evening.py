"""One match after another, with the lobby in between."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

import msgspec

from kortnet.engine.events import Event, MatchOver
from kortnet.engine.game import SomeGame
from kortnet.engine.news import Relieved, Relieves, StandingIn, Started
from kortnet.engine.refusals import Refused
from kortnet.engine.statistics import WINS
from kortnet.games import GAMES
from kortnet.league.scoring import result_of
from kortnet.store.journal import SavedMatch
from kortnet.store.recorder import Recorder
from kortnet.store.room import Member, Room
from kortnet.table.bot_seats import BotSeats
from kortnet.table.match import Match
from kortnet.table.participants import Participants

HURRIED_SPEED = 4
MAX_RESULTS, MAX_RESULTS_SIZE = 40, 16_000  # they are part of the view, which must fit in a frame


class Evening:
    def __init__(
        self,
        room: Room,
        participants: Participants,
        chance: Random,
        lots: Random,
        recorder: Recorder | None,
        set_up: Callable[[SomeGame], tuple[Match, BotSeats]],
    ) -> None:
        self.match: Match | None = None
        self.bots: BotSeats | None = None
        self._room, self._participants, self._chance = room, participants, chance
        self._lots, self._recorder, self._set_up = lots, recorder, set_up

    @property
    def in_play(self) -> bool:
        return self.match is not None and not self.match.over

    def start_match(self) -> None:
        room, spec = self._room, self._participants.game_to_start()
        self.return_to_lobby()
        room.match, room.size, room.paused = room.match + 1, None, False
        room.match_id, room.figures = self._new_match_id(), {}
        if self._recorder:
            self._recorder.begin()
        game = spec.rules.begin(len(room.seats), room.rules.get(spec.name, {}), self._chance)
        self._run(game)
        game.open_with((room.match - 1) % len(room.seats))
        if room.lesson:
            game.open_with(0)
            game.begin_lesson()
        game.deal()
        self._participants.seating.pairs.note()
        self._participants.news.append(Started(spec.name))
        for member in room.seats:
            self._participants.deal_in(member)

    def start_if_complete(self) -> None:
        """A table that was opened for so many starts once they are all here."""
        room = self._room
        if room.size == len(room.seats) and all(
            map(self._participants.absences.is_here, room.seats)
        ):
            with suppress(Refused):  # the lobby shows what is missing
                self.start_match()

    def resume(self, saved: SavedMatch) -> None:
        if self._recorder:
            self._recorder.take_over(saved)
        if saved.game:
            self._run(saved.game)

    def end_match(self) -> None:
        assert self.match
        self._room.paused = False
        self.match.game.break_off()

    def return_to_lobby(self) -> None:
        if self.bots:
            self.bots.staff({})  # one may have a move under way
        if self.match:
            self.match = self.bots = None
            self._participants.back_to_lobby()

    def relieve(self, member: Member, bot: Member) -> None:
        room = self._room
        if member in room.seats:
            raise Refused("already_seated")
        if not (bot.bot and self.match and room.seats.index(bot) in self.match.game.contenders()):
            raise Refused("not_a_bot_in_play", who=bot.name)
        if rival := next((one for one in room.watchers if one.relieves == bot.name), None):
            raise Refused("relieved_already", who=rival.name)
        member.relieves, member.wants_seat = bot.name, True
        if not self.match.game.state.last_round:  # or it would promise a deal that never comes
            self._participants.news.append(Relieves(member.name, bot.name))

    def seat_relievers(self) -> bool:
        """At a deal. Says whether anyone had asked."""
        assert self.match
        participants, room = self._participants, self._room
        asking = [one for one in room.watchers if one.relieves]
        for member in asking:
            bot, member.relieves = participants.seating.find(member.relieves), ""
            in_play = [room.seats[seat] for seat in self.match.game.contenders()]
            if bot and bot.bot and bot in in_play:
                participants.seating.replace(bot, member)
                participants.seating.pairs.note()
                participants.news.append(Relieved(member.name, bot.name))
                if absence := participants.absences.of(member):
                    absence.remedy = "bot"  # the others have had one in that seat all along
                    participants.tell(StandingIn, member)
        return bool(asking)

    def hurry(self, member: Member, *, skip: bool) -> None:
        assert self.match
        assert self.bots
        seats = self._room.seats
        if member not in seats or not all(seats[seat].bot for seat in self.match.game.contenders()):
            raise Refused("people_still_play")
        pace = 0 if skip else min(self.match.pace, self._room.pace / HURRIED_SPEED)
        self.match.change_pace(pace)
        self.bots.change_pace(pace)

    def count(self, events: Sequence[Event]) -> bool:
        """Take the match's events into the tally, and say whether that changed it."""
        assert self.match
        game, room, changed = self.match.game, self._room, False
        spec = GAMES[game.name]
        for event in events:
            if isinstance(event, spec.counted) and not self._is_a_stand_ins(event):
                for statistic in spec.statistics:
                    changed |= statistic.take(room.tally, event, room.seats)
                    changed |= statistic.note(room.figures, event, room.seats)
            if isinstance(event, MatchOver):
                changed = True
                self._note_result(game)
        return changed

    def _is_a_stand_ins(self, event: Event) -> bool:
        doers = [self._room.seats[seat] for seat in event.seats()[:1]]
        return any(map(self._participants.is_stood_in_for, doers))

    def _note_result(self, game: SomeGame) -> None:
        room = self._room
        match = room.match_id or self._new_match_id()
        result = result_of(room, game, match=match, at=time.time(), early=not game.state.winners)
        for winner in result.winners:
            WINS.add_one(room.tally, winner.name)
        room.results = [*room.results, result][-MAX_RESULTS:]
        while len(msgspec.msgpack.encode(room.results)) > MAX_RESULTS_SIZE:
            del room.results[0]

    def _run(self, game: SomeGame) -> None:
        self.match, self.bots = self._set_up(game)
        self._participants.seats_fixed = True

    def _new_match_id(self) -> str:
        """It is public, so it does not come from the generator that shuffles."""
        return self._lots.randbytes(16).hex()
