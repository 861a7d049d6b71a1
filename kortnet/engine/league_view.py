"""What a table shows of its league: the standings, the people and their records."""

from typing import Annotated

from msgspec import Meta, Struct

from kortnet.engine.match_result import Figures, Label, MatchId, Moment, Whole
from kortnet.engine.refusals import Refusal

# A letter for each of the latest matches, the last one last: won, lost, or neither.
Form = Annotated[str, Meta(pattern="^[WL-]{0,10}\\Z")]
Rating = Annotated[float, Meta(ge=-1e6, le=1e6)]


class Rank(Struct, omit_defaults=True):
    """One person's line in the standings of one game."""

    place: Whole
    name: Label
    played: Whole
    won: Whole
    rating: float
    change: float | None = None  # by the table's latest match
    form: Form = ""
    lacking: Whole = 0  # the matches that they have yet to play to be placed
    titles: Whole = 0  # the tournaments that they have won

    @property
    def provisional(self) -> bool:
        return self.lacking > 0


class Standings(Struct, omit_defaults=True):
    """As a table shows them, `after` its latest match. `problem` says why there are none."""

    game: Label = ""
    against_bots: bool = False
    after: str = ""
    ranks: list[Rank] = []
    problem: Refusal | None = None


class Meetings(Struct):
    """With one other person: how often they were behind me and ahead, and how we did as a team."""

    name: Label
    ahead: Whole
    behind: Whole
    together: Whole
    won_together: Whole


class RecordSummary(Struct):
    """One person in one game, in a size that does not grow with the number of matches."""

    game: Label
    against_bots: bool
    rank: Rank
    form: Form
    ratings: list[Rating]  # evenly spread over their matches
    rivals: list[Meetings]  # the most often met first
    partner: Meetings | None
    figures: Figures


class ListedResult(Struct, omit_defaults=True):
    """Enough to know a match by."""

    match: MatchId
    at: Moment
    game: Label
    winners: list[Label]
    others: list[Label]  # the best of the rest
    struck: bool = False


class Entrant(Struct):
    """One person's line in a tournament's standings. They share the place with their `partner`."""

    place: Whole
    name: Label
    points: Rating
    wins: Whole
    finalist: bool = False
    partner: Label | None = None

    @property
    def side(self) -> list[str]:
        return sorted(filter(None, [self.name, self.partner]))


class TournamentRecord(Struct, omit_defaults=True, kw_only=True):
    """A tournament as of its latest result. So many of its results are `lacking` here."""

    id: MatchId
    at: Moment
    game: Label
    league: Label
    matches: Whole
    over: bool
    standings: list[Entrant]
    called_off: bool = False
    lacking: Whole = 0

    @property
    def champions(self) -> list[str]:
        return champions(self.standings)


def champions(standings: list[Entrant]) -> list[str]:
    """Only a final crowns anyone."""
    return [one.name for one in standings if one.finalist and one.place == 1]


class LeagueView(Struct, omit_defaults=True):
    """Outside a league, it names nobody who has not been at the table."""

    others: list[Standings] = []  # beside those of the match at hand
    names: list[Label] = []  # the latest to play first
    unseated: list[Label] = []  # those of them who are not at the table
    near_misses: dict[str, list[Label]] = {}  # who a newcomer at the table may really be
    merged: dict[str, Label] = {}  # by spelling, the person that it counts as
    results: list[ListedResult] = []  # the latest first
    tournaments: list[TournamentRecord] = []  # likewise, with the top of their standings


class Suggestion(Struct):
    """The league that guests' laptops last played in, at a table that has none."""

    league: Label
    who: list[Label]
