"""What a room shows of itself: to those at each table, and to those who look for it."""

import msgspec

from kortnet.engine.house_rules import EDITION
from kortnet.engine.refusals import Refusal, Refused
from kortnet.engine.table_view import TableSummary
from kortnet.net.address import Address
from kortnet.room.layout import Layout
from kortnet.room.league_controls import LeagueControls
from kortnet.room.replication import Replication
from kortnet.room.tournament import Organiser
from kortnet.store.room import Venue
from kortnet.table.surroundings import Surroundings
from kortnet.table.table import Table
from kortnet.wire.beacon import Beacon
from kortnet.wire.diff import Plain

SLOW_SECONDS = 10  # then a player whose turn it is counts as waited for
# With 64 of the longest names, these give way in turn, so that the game still fits in the frame.
_MOST_BYTES = 50_000
_SPARE: Plain = {"league_view": {}, "standings": {}, "presets": {}, "tally": {}, "results": []}


class Views:
    def __init__(
        self,
        layout: Layout,
        league: LeagueControls,
        organiser: Organiser,
        replication: Replication,
        venue: Venue,
        around: Surroundings,
    ) -> None:
        self.addresses: list[Address] = []
        self.page_missing: Refusal | None = None
        self.is_solo, self._venue = venue.solo, venue
        self._layout, self._league, self._organiser = layout, league, organiser
        self._replication, self._room, self._absences = replication, around.room, around.absences
        self._now = around.timeline.now
        self._still_since: dict[Table, tuple[Plain, float]] = {}

    def rewrite(self) -> None:
        room, replication, host = self._room, self._replication, self._replication.host
        shared = {
            "host": room.host,
            "can_host": [member.name for member in replication.able()],
            "heirs": [address.url for address in replication.addresses()],
            "moving": host.moving,
            "term": host.term,
            "doubt": replication.doubt(),
            "removed": [removal.member.name for removal in room.removals],
            "leader": room.leader,
            "addresses": list(map(str, self.addresses)),
            "link": self.link(),
            "no_phones": self.why_no_phones(),
            "password": self._venue.secret is not None,
            "locked": room.locked,
            "saving": replication.saving,
            "league": room.league,
            "results": room.results_on_show(),
            "suggestion": self._league.suggestion(),
            "turns": room.turns,
            "edition": EDITION,
            "presets": room.saved_rules,
            "tournament": self._organiser.view(),
        }
        plain = msgspec.to_builtins(shared) | self.progress()
        for table in self._layout.tables:
            table.view = _fitted(plain | msgspec.to_builtins(self._own(table)))

    def progress(self) -> Plain:
        """The fields that change with play alone."""
        self._still_since = {one: self._stillness(one) for one in self._layout.tables}
        summaries = [self._summary(table) for table in self._layout.tables]
        return {"tables": msgspec.to_builtins(summaries), **self.tally()}

    def tally(self) -> Plain:
        return {"tally": msgspec.to_builtins(self._room.tally)}

    def amend(self, table: Table, fields: Plain) -> bool:
        """Says whether that changed its view."""
        before, table.view = table.view, _fitted(table.view | fields)
        return table.view != before

    def why_no_phones(self) -> Refusal | None:
        return self.page_missing or (None if self._room.phones else Refusal("phones_off"))

    def link(self) -> str | None:
        if self.why_no_phones() or not self.addresses:
            return None
        return self.addresses[0].url + f"#{self._room.link_key}" * bool(self._room.link_key)

    def beacon(self, fingerprint: bytes, port: int) -> Beacon:
        room, tables = self._room, self._layout.tables
        return Beacon(
            fingerprint,
            port,
            host=room.leader,
            game=room.tables[0].game,
            taken=sum(len(table.seats) for table in room.tables),
            seats=sum(table.seating.capacity for table in tables),
            password=self._venue.secret is not None,
            locked=room.locked,
            playing=all(table.match for table in tables),
        )

    def _own(self, table: Table) -> dict[str, object]:
        state, news, missing = table.state, self._league.at(table.number), None
        try:
            if not self._room.tournament:
                table.game_to_start()
        except Refused as refused:
            missing = Refusal.of(refused)
        watchers = [
            member
            for member in state.watchers
            if self._absences.is_here(member) or member.would_play or member.relieves
        ]
        return {
            "table_number": table.number,
            "game": state.game,
            "match": state.match,
            "seats": [*map(table.attendance.person, state.seats)],
            "watchers": [*map(table.attendance.person, watchers)],
            "size": state.size,
            "level": state.level,
            "paused": state.paused or self._replication.host.in_doubt,
            "missing": missing,
            "leagues": news.leagues,
            "ledger": news.ledger,
            "standings": news.standings,
            "league_view": news.view,
        }

    def _summary(self, table: Table) -> TableSummary:
        state, seating, board = table.state, table.seating, table.board
        seats = [seat for seat, member in enumerate(state.seats) if not member.elsewhere]
        players, queue = [state.seats[seat].name for seat in seats], seating.queue
        people = sum(member.would_play and not member.bot for member in state.seats) + len(queue)
        summary = TableSummary(table.number, board["phase"], players, state.game, state.match)
        summary.queue = [member.name for member in queue]
        summary.overflow = max(0, people - seating.sizes[-1])
        if board["phase"] == "match_over" and not self._room.tournament:
            coming = [member.name for member in seating.next_seats()]
            summary.next = None if coming == players else coming
        if self._room.is_split:
            summary.bots = [member.name for member in state.seats if member.bot]
            summary.watchers = [
                one.name for one in state.watchers if not (one in queue or one.long_away)
            ]
        if self._room.is_split and table.match:
            summary.round, summary.scores = board["round"], [board["scores"][one] for one in seats]
            is_slow = self._now() - self._still_since[table][1] >= SLOW_SECONDS
            summary.waits_for = [state.seats[one].name for one in table.awaited(is_slow=is_slow)]
            absences = {one.name: self._absences.of(one) for one in state.seats}
            summary.claims = {
                who: one.claim.address for who, one in absences.items() if one and one.claim
            }
        return summary

    def _stillness(self, table: Table) -> tuple[Plain, float]:
        board, since = self._still_since.get(table, ({}, 0.0))
        return table.board, since if board == table.board else self._now()


def _fitted(view: Plain) -> Plain:
    for key, nothing in _SPARE.items():
        if len(msgspec.msgpack.encode(view)) <= _MOST_BYTES:
            break
        view[key] = nothing
    return view
