"""What a table shows of itself: to those who sit at it, and to those who look for it."""

import msgspec

from kortnet.host.audience import Scene
from kortnet.host.company import Company
from kortnet.host.match import Match
from kortnet.rules.catalogue import check_size
from kortnet.rules.house import with_defaults
from kortnet.rules.outcomes import Refused
from kortnet.store.room import Room
from kortnet.wire.beacon import Beacon
from kortnet.wire.diff import Plain
from kortnet.wire.messages import Refusal


def check_can_start(room: Room, company: Company) -> str:
    """The game that can start now, or a refusal that says what is missing."""
    if not room.game:
        raise Refused("no_game_chosen")
    seats = company.next_seats()
    check_size(room.game, len(seats))
    for member in seats:
        if company.absences.of(member):
            raise Refused("someone_away", who=member.name)
    return room.game


class Noticeboard:
    def __init__(self, room: Room, company: Company, *, password: bool) -> None:
        self.addresses: list[str] = []
        self._room, self._company, self._password = room, company, password
        self._table: Plain = {}

    def rewrite(self, *, saving: bool) -> None:
        room, company = self._room, self._company
        missing = None
        try:
            check_can_start(room, company)
        except Refused as refused:
            missing = Refusal.of(refused)
        self._table = msgspec.to_builtins(
            {
                "game": room.game,
                "match": room.match,
                "seats": [company.person(member) for member in room.seats],
                "watchers": [company.person(member) for member in room.watchers],
                "leader": room.leader,
                "size": room.size,
                "level": room.level,
                "addresses": self.addresses,
                "password": self._password,
                "locked": room.locked,
                "paused": room.paused,
                "saving": saving,
                "missing": missing,
                "tally": room.tally,
            }
        )

    def scene(self, match: Match | None) -> Scene:
        room = self._room
        if match is None:
            rules = with_defaults(room.game, room.rules.get(room.game, {})) if room.game else {}
            lobby: Plain = {"phase": "lobby", "round": 0, "rules": rules, "waiting": []}
            return Scene(self._table, lobby, lambda seat: {"seat": seat}, {None: {}})
        board, deadlines = match.game.public(), match.deadlines()
        board["waiting"] = match.waiting
        absences = [self._company.absences.of(room.seats[seat]) for seat in match.waiting]
        if countdowns := [one.countdown.time for one in absences if one and one.countdown]:
            deadlines[None]["stand_in"] = max(countdowns)
        return Scene(self._table, board, match.game.private, deadlines)

    def beacon(self, table: bytes, port: int) -> Beacon:
        room = self._room
        return Beacon(
            table,
            port,
            host=room.leader,
            game=room.game,
            taken=len(room.seats),
            seats=self._company.roster.capacity,
            password=self._password,
            locked=room.locked,
            playing=self._company.seats_fixed,
        )
