"""Making a part of the screen model once, however many moves and viewers it outlasts.

A part comes from a pure function of what it shows. The same arguments then give the very same
object, which viewers can share and a diff can skip. Nobody gets a part for which they did not
bring all the arguments themselves, so nothing can leak. Neither a result nor an argument may ever
be changed.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar, TypeVarTuple, cast

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

_MOST_SHARED = 512  # of one function's results: what a full table shows at once, several times over


def shared(make: Callable[[*Arguments], Result]) -> Callable[[*Arguments], Result]:
    """For parts of which many are in use at once. The arguments must be hashable."""
    return cast(Callable[[*Arguments], Result], lru_cache(_MOST_SHARED)(make))


def kept(make: Callable[[*Arguments], Result]) -> Callable[[*Arguments], Result]:
    """Only the latest result, for arguments that need not be hashable: lists, views, events."""
    known: tuple[*Arguments] | None = None
    result: Result

    def recalled(*arguments: *Arguments) -> Result:
        nonlocal known, result
        if arguments != known:
            result = make(*arguments)
        known = arguments  # equal ones too: the same objects are quicker to compare next time
        return result

    return recalled
