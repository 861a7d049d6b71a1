"""One match after another at each table, with the lobby in between."""

from contextlib import suppress
from enum import IntEnum

from kortnet.engine.events import Dealt, Event, MatchOver, RoundOver
from kortnet.engine.game import SomeGame
from kortnet.engine.house_rules import Choices
from kortnet.engine.news import MatchFailed, Relieved, Started, Won
from kortnet.engine.refusals import Refused
from kortnet.games import GAMES
from kortnet.room.attendance import Attendance
from kortnet.room.context import Context
from kortnet.room.scorekeeper import Scorekeeper
from kortnet.room.tables import Tables
from kortnet.table.table import Table

TOURNAMENT_MINUTES = 10  # for a match that has no other limit, so that the tables end together


class Effect(IntEnum):
    """How far a step reaches beyond the game."""

    NONE = 0
    TALLY = 1
    ROOM = 2


class Matches:
    def __init__(
        self, tables: Tables, attendance: Attendance, scorekeeper: Scorekeeper, context: Context
    ) -> None:
        self._tables, self._attendance, self._scorekeeper = tables, attendance, scorekeeper
        self._room, self._news, self._chance = context.room, context.news, context.chance

    def rules_at(self, table: Table) -> Choices:
        """Those chosen for the next match."""
        chosen = table.state.rules.get(table.state.game or "", {})
        if self._room.tournament and not (chosen.get("minutes") or chosen.get("rounds")):
            return chosen | {"minutes": TOURNAMENT_MINUTES}
        return chosen

    def check_ready(self, table: Table) -> None:
        """Its refusal says what is missing for the next match."""
        if not table.state.game:
            raise Refused("no_game_chosen")
        GAMES[table.state.game].check_size(len(self._tables.seating(table).next_seats()))

    def start_next(self, table: Table) -> None:
        """With those who stay, and the queue."""
        self.check_ready(table)
        self.return_to_lobby(table)
        seating = self._tables.seating(table)
        seating.reseat(seating.next_seats())
        seating.pairs.keep()
        seating.pairs.note()
        self.start(table)

    def start(self, table: Table, *, most_play_offs: int = 0) -> None:
        """With the seats as they are."""
        state = table.state
        state.match, state.size, state.paused = self._room.matches + 1, None, False
        state.match_id, state.figures, state.tenures = _new_match_id(table), {}, []
        self._news.add(Started(state.game or ""), state)
        for member in state.members:
            member.in_a_row = member.in_a_row + 1 if member in state.seats else 0
        for member in state.seats:
            self._attendance.deal_in(member)
        table.guarded(lambda: self._deal_first(table, most_play_offs))
        state.played += 1

    def return_to_lobby(self, table: Table) -> None:
        if table.match:
            seating = self._tables.seating(table)
            seating.reseat(seating.next_seats())
            table.set_game(None)
            seating.arrange_lobby()

    def review(self, table: Table) -> None:
        """Draw the conclusions from whatever has changed about the people."""
        state, seating = table.state, self._tables.seating(table)
        if table.has_failed:
            table.has_failed = False
            seating.reseat([one for one in state.seats if one.would_play])
            self._news.add(MatchFailed(), state)
        if not (table.match or self._room.tournament):
            seating.arrange_lobby()
        if state.size == len(state.seats) and all(one.is_here for one in state.seats):
            with suppress(Refused):  # the lobby shows what is missing
                self.start_next(table)
        stood_in = self._attendance.stood_in_for(table)
        table.staff(stood_in, self._attendance.stand_in_times(table))
        if table.match and table.in_play:
            self._scorekeeper.note_holders(state, table.match, stood_in)
        else:
            state.tenures = []
        if not table.match:
            game = GAMES.get(state.game or "")
            table.show_lobby(game.with_defaults(self.rules_at(table)) if game else {})

    def advance(self, table: Table, *, halted: bool, mover: int | None) -> Effect:
        events, effect = table.advance(halted=halted, mover=mover), Effect.NONE
        if not table.match:
            return Effect.ROOM if table.has_failed else effect
        for event in events:
            effect = max(effect, self._take_in(event, table, table.match.game))
        return effect

    def _deal_first(self, table: Table, most_play_offs: int) -> None:
        state, is_lesson = table.state, self._room.lesson
        rules, size = GAMES[state.game or ""].rules, len(state.seats)
        game = rules.begin(size, self.rules_at(table), self._chance)
        game.state.most_play_offs = most_play_offs
        table.set_game(game)
        game.open_with(0 if is_lesson else state.played % size)
        for seat, member in enumerate(state.seats):
            if member.handicap:
                game.give_handicap(seat, member.handicap)
        if is_lesson:
            game.begin_lesson()
        game.deal()

    def _take_in(self, event: Event, table: Table, game: SomeGame) -> Effect:
        state, scorekeeper = table.state, self._scorekeeper
        is_counted = isinstance(event, GAMES[game.name].counted)
        has_changed = is_counted and bool(state.tenures) and scorekeeper.count(state, event)
        match event:
            case Dealt() if self._seat_relievers(table, game):
                return Effect.ROOM
            case RoundOver():
                has_changed |= scorekeeper.note_who_is_out(state, game)
            case MatchOver():
                result = scorekeeper.note_result(
                    state, game, state.match_id or _new_match_id(table)
                )
                winners = [result.players[seat].name for seat in game.state.winners]
                self._news.add(Won(", ".join(winners)), state)
                return Effect.ROOM
        return Effect.TALLY if has_changed else Effect.NONE

    def _seat_relievers(self, table: Table, game: SomeGame) -> bool:
        """At a deal. Says whether anyone had asked."""
        state, seating = table.state, self._tables.seating(table)
        asking = [one for one in state.watchers if one.relieves]
        for member in asking:
            bot, member.relieves = seating.find(member.relieves), ""
            if bot and bot.bot and table.seat_of(bot) in game.contenders() and member.would_play:
                seating.replace(bot, member)
                seating.pairs.note()
                self._news.add(Relieved(member.name, bot.name), state)
                self._attendance.deal_in(member, has_had_bot=True)
        return bool(asking)


def _new_match_id(table: Table) -> str:
    """It is public, so it does not come from the generator that shuffles."""
    return table.timeline.lots.randbytes(16).hex()
