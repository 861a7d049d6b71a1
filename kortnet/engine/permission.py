"""Who may do what, just now. The host enforces it, and screens offer only what it lets through.

Both ask about the same view, so they cannot disagree. It goes by who asks, when, and about whom.
Moves are the game's to refuse, and the host alone knows of bad values, names in use and rates.
"""

import math
from typing import Protocol

from kortnet.engine import actions
from kortnet.engine.actions import Action, RuleControl, SeatControl
from kortnet.engine.game import MatchView
from kortnet.engine.plaintext import name_key
from kortnet.engine.refusals import Refused
from kortnet.engine.seats import MAX_SEATS, MAX_TABLES, MAX_TOURNAMENT_MATCHES
from kortnet.engine.spec import SomeSpec
from kortnet.engine.table_view import TableSummary, TableView


class Asker(Protocol):
    """Someone, and what they see."""

    @property
    def name(self) -> str: ...

    @property
    def table(self) -> TableView: ...

    @property
    def game(self) -> SomeSpec | None: ...

    @property
    def board(self) -> MatchView | None: ...


def refusal(action: Action, asker: Asker) -> Refused | None:
    if not has_the_say(action, asker):
        return Refused("not_the_host")
    try:
        _check_own_affairs(action, asker)
        _check_play(action, asker)
        _check_people(action, asker)
        _check_room(action, asker)
        _check_lobby(action, asker)
    except Refused as refused:
        return refused
    return None


def has_the_say(action: Action, asker: Asker) -> bool:
    """Whether it is this person's to do, at the right moment."""
    table = asker.table
    if asker.name == table.leader or not isinstance(action, actions.Control):
        return True
    match action:
        case actions.Handover():
            return asker.name == table.host
        case actions.Pause(on, number):
            return number is None and (on or decides_pauses(asker))  # anyone may ask for one
        case actions.Start() | actions.ToLobby() if _deputises(asker):
            return True
        case _ if not table.is_split or table.seat is None:
            return False
        # Among several tables, each is run by those who sit at it.
        case actions.Deal():
            return True
        case actions.StandIn(name):
            return _is_among(name, table.own.players)
        case _ if table.tournament:
            return False
        case actions.End(number, everywhere):
            is_own = number in (None, table.table_number) and not everywhere
            return is_own and table.leader not in table.own.players
        case actions.Remove(name):
            return _is_among(name, table.own.bots) and not _person_called(name, table)
        case actions.Handicap(name):
            return _is_among(name, table.own.players)
    return isinstance(
        action, actions.Start | actions.ToLobby | actions.SaveRules | RuleControl | SeatControl
    )


def decides_pauses(asker: Asker) -> bool:
    """The others can only ask. With no leader at the table to answer, a player's word is enough."""
    table = asker.table
    if asker.name == table.leader or table.seat is None:
        return asker.name == table.leader
    is_answered = table.leader in table.own.people and table.leader not in table.own.absent
    return not is_answered or (table.is_split and not table.tournament)


def starts_all(action: actions.Start, asker: Asker) -> bool:
    return asker.name == asker.table.leader and asker.table.is_split and not action.here


def _deputises(asker: Asker) -> bool:
    """Whether this player may move the evening on, since the leader is not there to."""
    table, me = asker.table, asker.table.person(asker.name)
    is_missed = any(table.leader in one.absent for one in table.tables)
    return is_missed and (table.seat is not None or me.wants_seat) and not me.on_break


def _check_own_affairs(action: Action, asker: Asker) -> None:
    table, board, seat = asker.table, asker.board, asker.table.seat
    match action:
        case actions.Rename() if seat is not None and table.in_play:
            raise Refused("match_in_progress")
        case actions.Break(True) if seat is None and not table.person(asker.name).wants_seat:
            raise Refused("only_watching")
        case actions.GoTo(number) if _numbered(number, table) is not table.own:
            if board and table.in_play and seat in board.contenders():
                raise Refused("still_playing")
            if table.tournament and seat is not None and not board:
                raise Refused("tournament_seats")
        case actions.Relieve(name):
            _check_relief(name, table, _board_in_play(asker))
        case actions.Hurry():
            contenders = _board_in_play(asker).contenders()
            if seat is None or not all(table.seats[one].bot for one in contenders):
                raise Refused("people_still_play")
        case actions.StepReplay(to) if to != "close" and table.phase in ("lobby", "playing"):
            raise Refused("round_not_over" if board else "no_match")
        case actions.StepReplay(to) if to != "close" and not table.replayable:
            raise Refused("nothing_to_look_back_at")


def _check_relief(name: str, table: TableView, board: MatchView) -> None:
    name, _ = _at_own_table(name, table)
    if table.seat is not None:
        raise Refused("already_seated")
    if not any(
        table.seats[one].bot and table.seats[one].name == name for one in board.contenders()
    ):
        raise Refused("not_a_bot_in_play", who=name)
    if table.tournament:
        raise Refused("tournament_seats")
    if board.last_round:
        raise Refused("no_more_deals")
    for rival in table.watchers:
        if rival.relieves == name:
            raise Refused("relieved_already", who=rival.name)


def _check_play(action: Action, asker: Asker) -> None:
    table, tournament = asker.table, asker.table.tournament
    match action:
        case actions.Start() if table.doubt:
            raise Refused("in_doubt")
        case actions.Start() if tournament:
            if table.is_any_match_in_play:
                raise Refused("sitting_not_over")
        case actions.Start() if starts_all(action, asker):
            if all(one.in_play for one in table.tables):
                raise Refused("match_in_progress")
        case actions.ToLobby() if tournament and not tournament.over:
            raise Refused("tournament_seats")
        case actions.Start() | actions.ToLobby() if table.in_play:
            raise Refused("match_in_progress")
        case actions.Pause(False, None) if table.doubt and asker.name == table.leader:
            pass  # it may be another table's match that is in doubt
        case actions.Pause(table=int(number)):
            if not _numbered(number, table).in_play:
                raise Refused("no_match")
        case actions.Pause():
            _board_in_play(asker)
        case actions.Deal() if _board_in_play(asker).phase == "playing":
            raise Refused("round_not_over")
        case actions.End(number, everywhere):
            chosen = table.own if number is None else _numbered(number, table)
            if not (chosen.in_play or (everywhere and table.is_any_match_in_play)):
                raise Refused("no_match")
        case actions.StandIn(name, on):
            name, at = _anyone_called(name, table)
            is_missed = name in at.absent
            if not (at.in_play and name in at.players) or name in at.bots or not (on or is_missed):
                raise Refused("not_away", who=name)
            # A rival's word takes a seat from someone only once they have held everyone up.
            is_rival = tournament and asker.name not in (table.leader, name)
            if is_rival and not is_missed and not (at.stalled and name in at.waits_for):
                raise Refused("not_away", who=name)
            if is_rival and not on and at.absent[name] == "break":
                raise Refused("not_the_host")


def _check_people(action: Action, asker: Asker) -> None:
    table = asker.table
    match action:
        case actions.Lead(name):
            name, at = _anyone_called(name, table)
            if name in at.bots or name in at.absent:
                raise Refused("cannot_lead", who=name)
        case actions.Handover(name) if (
            name := _anyone_called(name, table)[0]
        ) not in table.can_host:
            raise Refused("cannot_host", who=name)
        case actions.Remove(name):
            name, at = _anyone_called(name, table)
            if name in at.bots:
                _require_own_seats(table)
            elif name == table.leader:
                raise Refused("not_yourself")
            elif name == table.host:
                raise Refused("not_the_table_holder", who=name)
        case actions.Allow(name, on) if not (on and _is_among(name, table.removed)):
            name, at = _anyone_called(name, table)
            if name not in at.claims:
                raise Refused("no_claim", who=name)


def _check_room(action: Action, asker: Asker) -> None:
    table, tournament = asker.table, asker.table.tournament
    match action:
        case actions.Split() if tournament:
            raise Refused("tournament_seats")
        case actions.Split(count):
            _check_split(count, table, asker.game)
        case actions.SetLeague() if table.is_any_match_in_play:
            raise Refused("match_in_progress")
        case actions.Include() if not table.league:
            raise Refused("no_league")
        case actions.HoldTournament(matches) if matches:
            if not 1 <= matches <= MAX_TOURNAMENT_MATCHES:
                raise Refused("tournament_length", most=MAX_TOURNAMENT_MATCHES)
            if table.is_any_match_in_play and (not tournament or tournament.final):
                raise Refused("match_in_progress")
            _require_game(asker)


def _check_split(count: int | None, table: TableView, game: SomeSpec | None) -> None:
    """Tables that are playing are left alone, but count."""
    if not (game or count):
        raise Refused("no_game_chosen")
    busy, free = sum(one.in_play for one in table.tables), sum(one.free for one in table.tables)
    sides = math.ceil(free / 2) if game and game.has_teams else free
    most = min(busy + max(1, sides), MAX_TABLES)
    if busy and (free < 2 or most == busy or (count is not None and count <= busy)):
        raise Refused("match_in_progress")
    if count is not None and not 1 <= count <= most:
        raise Refused("too_many_tables", most=most)


def _check_lobby(action: Action, asker: Asker) -> None:
    table, game, tournament = asker.table, asker.game, asker.table.tournament
    match action:
        case actions.SaveRules():
            _require_game(asker)
        case actions.Handicap(name):
            if _anyone_called(name, table)[1].in_play:
                raise Refused("match_in_progress")
        case actions.ChooseGame() if not tournament or tournament.over:
            if table.in_play:
                raise Refused("match_in_progress")
        case _ if isinstance(action, RuleControl):
            if tournament and tournament.has_begun:
                raise Refused("tournament_seats")
            _require_lobby(table)
            if isinstance(action, actions.SetRule):
                _require_game(asker)
        case actions.Pair(name, other):
            _check_pair(name, other, asker)
        case actions.Bench(name) if tournament and _person_called(name, table):
            pass
        case _ if isinstance(action, SeatControl):
            _require_own_seats(table)
            capacity = table.size or (game.sizes[-1] if game else MAX_SEATS)
            taken = sum(table.own.absent.get(one.name) != "gone" for one in table.seats)
            if isinstance(action, actions.AddBot) and taken >= capacity:
                raise Refused("table_full", count=capacity)


def _check_pair(name: str, other: str, asker: Asker) -> None:
    """In a tournament, any two people can be one between sittings."""
    table, tournament = asker.table, asker.table.tournament
    if not tournament:
        _require_lobby(table)
    elif tournament.draws_pairs or tournament.over or table.is_any_match_in_play:
        raise Refused("tournament_seats")
    for typed in (name, other):
        who, at = _anyone_called(typed, table) if tournament else _at_own_table(typed, table)
        if tournament and who in at.bots:
            raise Refused("tournament_seats")
        if not tournament and who not in at.players:
            raise Refused("not_seated", who=who)
    if name_key(name) == name_key(other):
        raise Refused("pair_needs_two")
    if not (asker.game and asker.game.has_teams):
        raise Refused("no_pairs")


def _require_lobby(table: TableView) -> None:
    if table.phase != "lobby":
        raise Refused("match_in_progress" if table.in_play else "lobby_only")


def _require_own_seats(table: TableView) -> None:
    if table.tournament:
        raise Refused("tournament_seats")
    _require_lobby(table)


def _require_game(asker: Asker) -> SomeSpec:
    if not asker.game:
        raise Refused("no_game_chosen")
    return asker.game


def _board_in_play(asker: Asker) -> MatchView:
    if not (asker.board and asker.table.in_play):
        raise Refused("no_match")
    return asker.board


def _numbered(number: int, table: TableView) -> TableSummary:
    if not 1 <= number <= len(table.tables):
        raise Refused("no_such_table", count=len(table.tables))
    return table.tables[number - 1]


def _is_among(typed: str, names: list[str]) -> bool:
    return name_key(typed) in map(name_key, names)


def _person_called(typed: str, table: TableView) -> tuple[str, TableSummary] | None:
    key = name_key(typed)
    everyone = ((name, at) for at in table.tables for name in at.people)
    return next((found for found in everyone if name_key(found[0]) == key), None)


def _at_own_table(typed: str, table: TableView) -> tuple[str, TableSummary]:
    for name in table.own.people + table.own.bots:
        if name_key(name) == name_key(typed):
            return name, table.own
    raise Refused("no_such_person", text=typed)


def _anyone_called(typed: str, table: TableView) -> tuple[str, TableSummary]:
    """A person at any table, or a bot at one's own: each table has bots of the same names."""
    return _person_called(typed, table) or _at_own_table(typed, table)
