"""This laptop's leagues, and which of them it shares with the table that it is at."""

from dataclasses import dataclass, field

from kortnet.engine.plaintext import folded
from kortnet.engine.refusals import Refused
from kortnet.engine.table_view import TableView


@dataclass
class OwnLeagues:
    """A phone has none. The table is told of one only when the player shares or chooses it."""

    names: list[str] = field(default_factory=list)  # the most recently played first
    last: str = ""  # that of the latest match between people
    shared: set[str] = field(default_factory=set)  # folded
    strange: str = ""  # the table's, if it has one of these names and none of its results

    def has(self, league: str) -> bool:
        return folded(league) in map(folded, self.names)

    def shares(self, league: str) -> bool:
        return folded(league) in self.shared

    def share(self, league: str) -> None:
        self.shared.add(folded(league))

    def to_share(self, table: TableView) -> str:
        """What `share` is about."""
        if league := table.league or self.last:
            return league
        raise Refused("nothing_to_share")

    def is_asked(self, table: TableView, name: str) -> bool:
        """Whether the table's league waits for a word from the player of that name."""
        if name == table.host:
            return table.league_withheld or bool(table.league_askers)
        return bool(table.league) and table.league == self.strange and not self.shares(table.league)
