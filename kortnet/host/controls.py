"""What the leader's commands do. The table has already checked who gave them."""

from typing import TYPE_CHECKING

from kortnet.rules.catalogue import GAMES, game_named
from kortnet.rules.house import read_rule
from kortnet.rules.outcomes import Refused
from kortnet.wire import actions

if TYPE_CHECKING:
    from kortnet.host.table import Table


def control(table: "Table", action: actions.Control) -> None:
    room, company, named = table.room, table.company, table.company.roster.named
    match action:
        case actions.Start():
            _require_no_match(table)
            table.start_match()
        case actions.ToLobby():
            _require_no_match(table)
            table.return_to_lobby()
        case actions.ChooseGame(typed):
            _require_no_match(table)
            game = game_named(typed)
            table.return_to_lobby()
            room.game = game
            if room.size:  # the seats asked for at the start may not suit this game
                room.size = next((size for size in GAMES[game].sizes if size >= room.size), None)
        case actions.End():
            _require_match(table)
            table.end_match()
        case actions.Pause(on):
            _require_match(table)
            room.paused = on
        case actions.Lock(on):
            room.locked = on
        case actions.Remove(name):
            table.remove(named(name))
        case actions.StandIn(name, on):
            company.stand_in(named(name), on=on)
        case actions.Allow(name):
            company.allow(named(name))
        case _:
            _require_no_match(table)
            if table.match:
                raise Refused("lobby_only")
            _arrange(table, action)


def _arrange(table: "Table", action: actions.Control) -> None:
    room, roster = table.room, table.company.roster
    match action:
        case actions.SetRule(key, value):
            if not room.game:
                raise Refused("no_game_chosen")
            chosen = read_rule([room.game], key, value)[room.game]
            room.rules[room.game] = room.rules.get(room.game, {}) | chosen
        case actions.SetLevel(level):
            room.level = level
            for member in room.seats:
                member.bot = member.bot and level
        case actions.AddBot(level):
            roster.seat(roster.new_bot(level))
        case actions.MoveTo(name, seat):
            roster.swap(roster.named(name), seat)
        case actions.Bench(name) if roster.named(name).bot:
            table.remove(roster.named(name))
        case actions.Bench(name):
            table.company.sit(roster.named(name), on=False)


def _require_match(table: "Table") -> None:
    if not table.match or table.match.over:
        raise Refused("no_match")


def _require_no_match(table: "Table") -> None:
    if table.match and not table.match.over:
        raise Refused("match_in_progress")
