"""How the levels and the characters differ."""

from typing import NamedTuple

from kortnet.engine.seats import MAX_SEATS, Level
from kortnet.games.kames.characters import Character

Span = tuple[float, float]  # the least and the most seconds that something takes
QUICKEST_MOTGAMES = (1.5, 2.4)  # quick people can still signal and call before it


class Temperament(NamedTuple):
    react: Span  # to grab, pass, signal or call
    discard: Span
    suspect: Span  # from a telling grab to motgames
    greed: float  # seconds that it holds back a call in the hope of dobbelgames
    attention: float  # the chance of noticing what an opponent takes or gestures
    recall: float  # the chance of remembering a card that is swept away
    blocks: bool
    bluffs: float  # the share of rounds in which it collects a lost rank for show
    misses: float  # the chance of overlooking the partner's sign
    misses_uncued: float  # the same with `cue=off`
    misses_busy: float  # and then while it reaches for a card or holds five
    cracks_after: int  # calls that it must see follow a gesture to take it for a sign
    changes_after: int  # rounds in which its team may use a sign before it wants a new one
    proof: int = 3  # grabs of one rank that it must see an opponent make to call motgames
    watches: int = MAX_SEATS  # the most opponents that it may suspect in a round
    hunches: float = 0  # the share of rounds in which one fewer will do, at a table of four
    decoys: float = 1  # how many it makes, against the usual number


TEMPERAMENTS: dict[Level, Temperament] = {
    "easy": Temperament(
        react=(2.0, 4.0),
        discard=(1.2, 2.4),
        suspect=(10.0, 15.0),
        greed=1.0,
        attention=0.35,
        recall=0.7,
        blocks=False,
        bluffs=0.0,
        misses=0.25,
        misses_uncued=0.45,
        misses_busy=0.8,
        cracks_after=4,
        changes_after=8,
    ),
    "normal": Temperament(
        react=(0.9, 2.2),
        discard=(0.7, 1.5),
        suspect=(5.0, 8.0),
        greed=2.0,
        attention=0.55,
        recall=0.8,
        blocks=False,
        bluffs=0.0,
        misses=0.15,
        misses_uncued=0.35,
        misses_busy=0.7,
        cracks_after=3,
        changes_after=5,
    ),
    "hard": Temperament(
        react=(0.55, 1.3),
        discard=(0.4, 0.9),
        suspect=(3.0, 5.0),
        greed=1.5,
        attention=0.8,
        recall=1.0,
        blocks=True,
        bluffs=0.3,
        misses=0.05,
        misses_uncued=0.2,
        misses_busy=0.5,
        cracks_after=2,
        changes_after=3,
    ),
}


def temperament_of(level: Level, character: Character | None) -> Temperament:
    """A character bends the habits of its level, but has no quicker hands."""
    sober = TEMPERAMENTS[level]
    match character:
        case "bold":
            return sober._replace(
                hunches=0.4,
                watches=2,
                suspect=_hastened(sober.suspect, 0.3),
                greed=sober.greed * 2,
                cracks_after=sober.cracks_after - 1,
            )
        case "careful":
            return sober._replace(
                attention=(1 + sober.attention) / 2,
                recall=(1 + sober.recall) / 2,
                proof=4,
                suspect=_hastened(sober.suspect, 0.4),
                greed=0,
                bluffs=0,
                cracks_after=sober.cracks_after + 1,
                changes_after=sober.changes_after - 1,
                decoys=0.5,
            )
        case "bluffing":
            return sober._replace(
                bluffs=0.8, decoys=2, watches=2, suspect=_hastened(sober.suspect, 0.5)
            )
        case None:
            return sober


def _hastened(suspect: Span, factor: float) -> Span:
    least, most = QUICKEST_MOTGAMES
    return max(least, suspect[0] * factor), max(most, suspect[1] * factor)
