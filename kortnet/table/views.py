"""What a table shows of itself: to those who sit at it, and to those who look for it."""

import msgspec

from kortnet.engine.refusals import Refusal, Refused
from kortnet.games import GAMES
from kortnet.net.address import Address
from kortnet.store.room import Room, Venue
from kortnet.table.broadcast import Sight
from kortnet.table.league_controls import LeagueControls
from kortnet.table.match import Match
from kortnet.table.participants import Participants
from kortnet.table.replication import Replication
from kortnet.wire.beacon import Beacon
from kortnet.wire.diff import Plain


class Views:
    def __init__(
        self, room: Room, participants: Participants, league: LeagueControls, venue: Venue
    ) -> None:
        self.addresses: list[Address] = []
        self.page_missing: Refusal | None = None
        self.is_solo, self._password = venue.solo, venue.secret is not None
        self._room, self._participants, self._league = room, participants, league
        self._table: Plain = {}

    def rewrite(self, replication: Replication) -> None:
        room, participants, host = self._room, self._participants, replication.host
        missing, news = None, self._league.news
        try:
            participants.game_to_start()
        except Refused as refused:
            missing = Refusal.of(refused)
        self._table = msgspec.to_builtins(
            {
                "game": room.game,
                "match": room.match,
                "seats": [participants.person(member) for member in room.seats],
                "watchers": [
                    participants.person(member)
                    for member in room.watchers
                    if participants.absences.is_here(member) or member.would_play or member.relieves
                ],
                "host": room.host,
                "can_host": [member.name for member in replication.able()],
                "heirs": [address.url for address in replication.addresses()],
                "moving": host.moving,
                "term": host.term,
                "doubt": replication.doubt(),
                "removed": [removal.member.name for removal in room.removals],
                "leader": room.leader,
                "size": room.size,
                "level": room.level,
                "addresses": list(map(str, self.addresses)),
                "link": self.link(),
                "no_phones": self.why_no_phones(),
                "password": self._password,
                "locked": room.locked,
                "paused": room.paused or host.in_doubt,
                "saving": replication.saving,
                "missing": missing,
                "tally": room.tally,
                "league": room.league,
                "results": room.results_on_show(),
                "leagues": news.leagues,
                "ledger": news.ledger,
                "standings": news.standings,
                "league_view": news.view,
                "suggestion": self._league.suggestion(),
            }
        )

    def why_no_phones(self) -> Refusal | None:
        return self.page_missing or (None if self._room.phones else Refusal("phones_off"))

    def link(self) -> str | None:
        if self.why_no_phones() or not self.addresses:
            return None
        return self.addresses[0].url + f"#{self._room.link_key}" * bool(self._room.link_key)

    def sight(self, match: Match | None) -> Sight:
        room = self._room
        if match is None:
            rules = (
                GAMES[room.game].with_defaults(room.rules.get(room.game, {})) if room.game else {}
            )
            lobby: Plain = {"phase": "lobby", "round": 0, "rules": rules, "waiting": []}
            return Sight(self._table, lobby, lambda seat: {"seat": seat}, {None: {}})
        board, deadlines = match.game.public(), match.deadlines()
        board["waiting"] = match.waiting
        times = (self._participants.stand_in_time(room.seats[seat]) for seat in match.waiting)
        if match.waiting and (countdowns := list(filter(None, times))):
            deadlines[None]["stand_in"] = max(countdowns)
        return Sight(self._table, board, match.game.private, deadlines)

    def beacon(self, table: bytes, port: int) -> Beacon:
        room = self._room
        return Beacon(
            table,
            port,
            host=room.leader,
            game=room.game,
            taken=len(room.seats),
            seats=self._participants.seating.capacity,
            password=self._password,
            locked=room.locked,
            playing=self._participants.seats_fixed,
        )
