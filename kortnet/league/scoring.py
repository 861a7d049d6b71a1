"""From a finished match to its result."""

from collections.abc import Sequence

import msgspec

from kortnet.engine.events import Event, RoundOver
from kortnet.engine.game import SomeGame
from kortnet.engine.match_result import HANDICAP, MatchResult, Placing
from kortnet.engine.plaintext import folded
from kortnet.store.room import Member, RoomState, TableState


def was_broken_off(game: SomeGame, last_events: Sequence[Event]) -> bool:
    """For a match that the first release saved, which names winners even then."""
    return game.has_own_end() and not any(isinstance(event, RoundOver) for event in last_events)


def result_of(
    room: RoomState, table: TableState, game: SomeGame, *, match: str, at: float, early: bool
) -> MatchResult:
    state, places = game.state, game.places()
    teams = {seat: team for team, seats in enumerate(game.teams(len(places))) for seat in seats}
    rounds = state.round if state.result else state.round - 1
    return MatchResult(
        match=match,
        number=table.match,
        at=round(at * 1000),
        league=room.league,
        game=game.name,
        rules=msgspec.to_builtins(state.rules) | ({HANDICAP: True} if game.has_handicaps() else {}),
        rounds=rounds,
        early=early or not (rounds or max(places) > 1),
        players=[
            Placing(
                member.name,
                places[seat],
                state.scores[seat],
                teams.get(seat),
                member.bot,
                table.figures.get(member.name, {}),
            )
            for seat, member in enumerate(scorers(room, table))
        ],
        term=room.term,
    )


def undone_results(room: RoomState) -> list[MatchResult]:
    """For a table that has gone on elsewhere: what was finished here without its standbys."""
    branch = [one for one in room.results if 0 < room.alone_since <= one.number]
    return [msgspec.structs.replace(one, term=room.term, undone=True) for one in branch]


def counted(results: Sequence[MatchResult]) -> MatchResult | None:
    """Of one match's results, the first of the latest term that has not been undone.

    Those with one time are one result, filed again in a later term or by a release without terms,
    or in another league, of which the last counts.
    """
    undoings = [one for one in results if one.undone]
    standing = (
        one
        for one in results
        if not any(other.at == one.at and other.term >= one.term for other in undoings)
    )
    return max(standing, key=lambda one: (one.term, one.moved), default=None)


def scorers(room: RoomState, table: TableState) -> list[Member]:
    """A bot that took over from someone who was removed has only stood in for them."""
    seated = {folded(member.name) for member in table.seats}
    removed = {
        removal.bot: removal.member
        for removal in room.removals
        if removal.match == table.match and folded(removal.member.name) not in seated
    }
    return [removed.get(member.name, member) if member.bot else member for member in table.seats]
