"""Partners, who stay together as others come and go. A pair is two who name each other."""

from kortnet.engine.refusals import Refused
from kortnet.games import GAMES
from kortnet.store.room import Member, Room


class Pairs:
    def __init__(self, room: Room) -> None:
        self._room = room

    def partner_of(self, member: Member) -> Member | None:
        for one in self._room.seats + self._room.watchers:
            if one.name == member.partner and one.partner == member.name:
                return one
        return None

    def make(self, one: Member, other: Member) -> None:
        room = self._room
        for member in (one, other):
            if member not in room.seats:
                raise Refused("not_seated", who=member.name)
        if one is other or not self._has_teams():
            raise Refused("no_pairs" if one is not other else "pair_needs_two")
        one.partner, other.partner = other.name, one.name

    def dissolve(self) -> None:
        if self._has_teams():
            for member in self._room.seats:
                member.partner = ""

    def note(self) -> None:
        """Those who are a team now stay so, except one whose own partner waits for a seat."""
        seats = self._room.seats
        for seat, opposite in self._partner_seats().items():
            partner = self.partner_of(seats[seat])
            if not (partner and partner.wants_seat and partner not in seats):
                seats[seat].partner = seats[opposite].name

    def keep(self) -> None:
        """Move each pair into one team, if there are teams at a table of this size."""
        seats = self._room.seats
        for seat, opposite in self._partner_seats().items():
            if (partner := self.partner_of(seats[seat])) and partner in seats:
                there = seats.index(partner)
                seats[there], seats[opposite] = seats[opposite], seats[there]

    def _has_teams(self) -> bool:
        return self._room.game is not None and GAMES[self._room.game].has_teams

    def _partner_seats(self) -> dict[int, int]:
        room = self._room
        teams = GAMES[room.game].rules.teams(len(room.seats)) if room.game else ()
        return {seat: team[at - 1] for team in teams for at, seat in enumerate(team)}
