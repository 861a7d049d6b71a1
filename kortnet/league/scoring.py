"""From a finished match to its result."""

from collections.abc import Sequence

from kortnet.engine.events import Event, RoundOver
from kortnet.engine.game import SomeGame
from kortnet.engine.match_result import MatchResult


def was_broken_off(game: SomeGame, last_events: Sequence[Event]) -> bool:
    """For a match that the first release saved, which names winners even then."""
    return game.has_own_end() and not any(isinstance(event, RoundOver) for event in last_events)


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
