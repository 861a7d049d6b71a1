"""What outlives a match: who came where."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from kortnet.engine.house_rules import Choices
from kortnet.engine.plaintext import MAX_NAME
from kortnet.engine.seats import MAX_SEATS, MAX_TOURNAMENT_MATCHES, Level

MatchId = Annotated[str, Meta(pattern="^[0-9a-f]{32}\\Z")]
Moment = Annotated[int, Meta(ge=0, le=7 * 10**12)]  # milliseconds since 1970, to about 2190
Term = Annotated[int, Meta(ge=0, le=2**53)]
Label = Annotated[str, Meta(max_length=MAX_NAME)]
Whole = Annotated[int, Meta(ge=-(10**9), le=10**9)]
# By a statistic's key: how often someone did something in one match, or their best time for it.
Figures = Annotated[dict[Label, Annotated[float, Meta(ge=0, le=10**9)]], Meta(max_length=16)]
HANDICAP = "handicap"  # a mark among a result's rules


class Placing(Struct, omit_defaults=True):
    """Partners share a `place`, and so do those who tie."""

    name: Label
    place: Annotated[int, Meta(ge=1, le=MAX_SEATS)]
    score: Whole
    team: Annotated[int, Meta(ge=0, lt=MAX_SEATS)] | None = None
    bot: Level | None = None
    figures: Figures = {}


class Sitting(Struct, omit_defaults=True):
    """The part of a tournament that a match was. The one after its `matches` is the final.

    `count` numbers the tournament's results, so that a laptop can tell how many it lacks. The
    latest one is filed anew if the tournament is `called_off`.
    """

    tournament: MatchId
    number: Annotated[int, Meta(ge=1, le=MAX_TOURNAMENT_MATCHES + 1)]
    matches: Annotated[int, Meta(ge=1, le=MAX_TOURNAMENT_MATCHES)]
    count: Whole = 0
    keeps_pairs: bool = False
    called_off: bool = False

    @property
    def is_final(self) -> bool:
        return self.number > self.matches


class MatchResult(Struct, tag_field="kind", tag="result", omit_defaults=True, kw_only=True):
    """`number` counts the matches of its table. One that was ended `early` is nobody's win.

    Its table had it in that `term`. It is `undone` if the table had gone on elsewhere without it.
    It is filed anew, with `moved` one higher, each time that its table corrects it: its league, a
    name, or its `sitting`.
    """

    match: MatchId
    number: Whole
    at: Moment
    league: Label = ""
    game: Label
    rules: Annotated[Choices, Meta(max_length=32)]
    rounds: Whole
    early: bool = False
    players: Annotated[list[Placing], Meta(min_length=2, max_length=MAX_SEATS)]
    term: Term = 0
    undone: bool = False
    moved: Term = 0
    sitting: Sitting | None = None

    @property
    def people(self) -> list[Placing]:
        return [player for player in self.players if not player.bot]

    @property
    def against_bots(self) -> bool:
        return len(self.people) < 2

    @property
    def is_rated(self) -> bool:
        return not (self.early or self.rules.get(HANDICAP))

    @property
    def winners(self) -> list[Placing]:
        first = [player for player in self.players if player.place == 1]
        return [] if self.early or len(first) == len(self.players) else first


def result_numbered(number: int, results: Sequence[MatchResult]) -> MatchResult | None:
    """Among one table's results, once that match has ended."""
    return next((result for result in reversed(results) if result.number == number), None)
