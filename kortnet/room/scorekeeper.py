"""What play adds to the evening: its figures, who has held each seat, and each match's result."""

import time
from collections.abc import Collection, Sequence

import msgspec
from msgspec.structs import replace

from kortnet.engine.events import Event
from kortnet.engine.game import SomeGame
from kortnet.engine.match_result import HANDICAP, MatchResult, Placing, Sitting
from kortnet.engine.plaintext import MAX_NAME, name_key
from kortnet.engine.statistics import WINS
from kortnet.games import GAMES
from kortnet.room.draw import has_pairs
from kortnet.room.league_controls import LeagueControls
from kortnet.room.state import RoomState
from kortnet.table.match import Match
from kortnet.table.state import A_BOT, TableState, Tenure

MAX_RESULTS, MAX_RESULTS_SIZE = 40, 16_000  # they are part of the view, which must fit in a frame


class Scorekeeper:
    def __init__(self, room: RoomState, league: LeagueControls) -> None:
        self._room, self._league = room, league

    def count(self, table: TableState, event: Event) -> bool:
        """Says whether it changed any figure. A stand-in's feats are nobody's."""
        for seat in event.seats()[:1]:
            if table.tenures[seat].holder == A_BOT and not table.seats[seat].bot:
                return False
        changed = False
        for statistic in GAMES[table.game or ""].statistics:
            changed |= statistic.take(self._room.tally, event, table.seats)
            changed |= statistic.note(table.figures, event, table.seats)
        return changed

    def note_holders(self, table: TableState, match: Match, stood_in: Collection[int]) -> None:
        if len(table.tenures) != len(table.seats):
            table.tenures = _as_seated(table)
        for seat, (member, tenure) in enumerate(zip(table.seats, table.tenures, strict=True)):
            holder = A_BOT if member.bot or seat in stood_in else member.name
            if holder != tenure.holder and not tenure.is_out:
                match.playing_time.count()
                tenure.pass_to(holder, _clock_of(match.game))

    def note_who_is_out(self, table: TableState, game: SomeGame) -> bool:
        """Says whether anyone has just gone out."""
        out = [one for seat, one in enumerate(table.tenures) if seat not in game.contenders()]
        just_out = [tenure for tenure in out if not tenure.is_out]
        for tenure in just_out:
            tenure.end(_clock_of(game))
        return bool(just_out)

    def note_result(self, table: TableState, game: SomeGame, match: str) -> MatchResult:
        room, is_early = self._room, not game.state.winners
        result = result_of(room, table, game, match=match, at=time.time(), early=is_early)
        result.league = self._league.league_for(result)
        if (tournament := room.tournament) and result.people:
            result.sitting = Sitting(
                tournament.id,
                tournament.sitting,
                tournament.matches,
                count=len(room.tournament_results) + 1,
                keeps_pairs=has_pairs(game.name) and not tournament.draws_pairs,
            )
        for winner in result.winners:
            WINS.add_one(room.tally, winner.name)
        room.results = [*room.results, result]
        kept = {one.match for one in latest(room.results) + room.tournament_results}
        room.results = [one for one in room.results if one.match in kept]
        return result

    def are_two_people(self, one: str, other: str) -> bool:
        """Whether both names have played in one match, or in one sitting."""
        if name_key(one) == name_key(other):
            return False
        return not self._occasions(one).isdisjoint(self._occasions(other))

    def rename(self, old: str, new: str) -> None:
        """A corrected name takes this evening's results along. Other days' may be another's."""
        room = self._room
        for table in room.tables:
            if old in table.figures:
                table.figures[new] = table.figures.pop(old)
            for tenure in table.tenures:
                tenure.rename(old, new)
        for statistic in GAMES.statistics.values():
            statistic.rename(room.tally, old, new)
        for result in room.results:
            own = [one for one in result.people if name_key(one.name) == name_key(old)]
            if own:
                players = [replace(one, name=new) if one in own else one for one in result.players]
                room.file_anew(replace(result, players=_told_apart(players)))

    def _occasions(self, name: str) -> set[object]:
        """The matches and sittings that someone of that name has played in, or is playing in."""
        room, key = self._room, name_key(name)
        found: set[object] = set()
        for result in room.results:
            if any(name_key(one.name) == key for one in result.people):
                sitting = result.sitting
                found.add((sitting.tournament, sitting.number) if sitting else result.number)
        for table in room.tables:
            holders = (holder for one in table.tenures for holder in [one.holder, *one.held])
            if key in map(name_key, holders):
                tournament = room.tournament
                found.add((tournament.id, tournament.sitting) if tournament else table.match)
        return found


def latest(results: Sequence[MatchResult]) -> list[MatchResult]:
    """As many as a view has room for."""
    kept = [*results[-MAX_RESULTS:]]
    while len(msgspec.msgpack.encode(kept)) > MAX_RESULTS_SIZE:
        del kept[0]
    return kept


def result_of(
    room: RoomState, table: TableState, game: SomeGame, *, match: str, at: float, early: bool
) -> MatchResult:
    state, places = game.state, game.places()
    teams = {seat: team for team, seats in enumerate(game.teams(len(places))) for seat in seats}
    rounds = state.round if state.result else state.round - 1
    owners = [tenure.owner(_clock_of(game)) for tenure in table.tenures or _as_seated(table)]
    players = []
    for seat, (member, owner) in enumerate(zip(table.seats, owners, strict=True)):
        player = Placing(owner, places[seat], state.scores[seat], teams.get(seat))
        if owner == A_BOT or name_key(owner) in map(name_key, owners[:seat]):
            player.name = member.name if member.bot else _stand_in_for(member.name)
            player.bot = member.bot or table.level
        player.figures = table.figures.get(player.name, {})
        players.append(player)
    return MatchResult(
        match=match,
        number=table.match,
        at=round(at * 1000),
        league=room.league,
        game=game.name,
        rules=msgspec.to_builtins(state.rules) | ({HANDICAP: True} if game.has_handicaps() else {}),
        rounds=rounds,
        early=early or not (rounds or max(places) > 1),
        players=_told_apart(players),
        term=room.term,
    )


def undone_results(room: RoomState) -> list[MatchResult]:
    """For a table that has gone on elsewhere: what was finished here without its standbys."""
    branch = [one for one in room.results if 0 < room.alone_since <= one.number]
    return [replace(one, term=room.term, undone=True) for one in branch]


def _as_seated(table: TableState) -> list[Tenure]:
    return [Tenure(A_BOT if member.bot else member.name) for member in table.seats]


def _clock_of(game: SomeGame) -> int:
    return round(game.state.seconds_played * 1000)


def _stand_in_for(name: str, mark: str = "bot") -> str:
    """The word is the same in all our languages."""
    return f"{name[: MAX_NAME - len(mark) - 3].strip()} ({mark})"


def _told_apart(players: list[Placing]) -> list[Placing]:
    """No book takes a result with one name twice, so a bot gives up its own."""
    taken = {name_key(one.name) for one in players if not one.bot}
    told_apart = []
    for seat, player in enumerate(players, start=1):
        if player.bot and name_key(player.name) in taken:
            player = replace(player, name=_stand_in_for(player.name, f"bot {seat}"))
        taken.add(name_key(player.name))
        told_apart.append(player)
    return told_apart
