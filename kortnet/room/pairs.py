"""Partners, who stay together as others come and go. A pair is two who name each other."""

from collections.abc import Sequence

from kortnet.games import GAMES
from kortnet.table.state import Member, TableState


def parties(members: Sequence[Member]) -> list[list[Member]]:
    """In their order, with the pairs among them together and the rest alone."""
    by_name = {member.name: member for member in members}
    found: dict[Member, list[Member]] = {}
    for member in members:
        partner = by_name.get(member.partner)
        first = (
            partner if partner in found and partner and partner.partner == member.name else member
        )
        found.setdefault(first, []).append(member)
    return list(found.values())


def pair_up(one: Member, other: Member) -> None:
    one.partner, other.partner = other.name, one.name


class Pairs:
    def __init__(self, table: TableState) -> None:
        self._table = table

    def partner_of(self, member: Member) -> Member | None:
        for one in self._table.members:
            if one.name == member.partner and one.partner == member.name:
                return one
        return None

    def parties(self, members: Sequence[Member]) -> list[list[Member]]:
        return parties(members) if self._has_teams() else [[member] for member in members]

    def dissolve(self) -> None:
        if self._has_teams():
            for member in self._table.seats:
                member.partner = ""

    def note(self) -> None:
        """Those who are a team now stay so, except one whose own partner waits for a seat."""
        seats = self._table.seats
        for seat, opposite in self._partner_seats().items():
            partner = self.partner_of(seats[seat])
            if not (partner and partner.wants_seat and partner not in seats):
                seats[seat].partner = seats[opposite].name

    def keep(self) -> None:
        """Move each pair into one team, if there are teams at a table of this size."""
        seats = self._table.seats
        for seat, opposite in self._partner_seats().items():
            if (partner := self.partner_of(seats[seat])) and partner in seats:
                there = seats.index(partner)
                seats[there], seats[opposite] = seats[opposite], seats[there]

    def _has_teams(self) -> bool:
        return self._table.game is not None and GAMES[self._table.game].has_teams

    def _partner_seats(self) -> dict[int, int]:
        table = self._table
        teams = GAMES[table.game].rules.teams(len(table.seats)) if table.game else ()
        return {seat: team[at - 1] for team in teams for at, seat in enumerate(team)}
