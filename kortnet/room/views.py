"""What a room shows of itself: to those at each table, and to those who look for it."""

import math
from typing import NamedTuple

import msgspec

from kortnet.engine.game import MatchView, SomeGame
from kortnet.engine.match_result import result_numbered
from kortnet.engine.presence import PATIENCE_SECONDS
from kortnet.engine.refusals import Refusal, Refused
from kortnet.engine.spec import SomeSpec
from kortnet.engine.table_view import Absence, Person, TableSummary, TableView
from kortnet.games import GAMES
from kortnet.net.address import Address
from kortnet.room.attendance import Attendance
from kortnet.room.context import Context
from kortnet.room.guest_list import GuestList
from kortnet.room.league_controls import LeagueControls
from kortnet.room.matches import Matches
from kortnet.room.replication import Replication
from kortnet.room.scorekeeper import latest
from kortnet.room.tables import Tables
from kortnet.room.tournament import Organiser
from kortnet.store.access import Access
from kortnet.table.state import Member
from kortnet.table.table import Table
from kortnet.wire.beacon import Beacon
from kortnet.wire.diff import Plain

SLOW_SECONDS = 10  # then a player whose turn it is counts as waited for
# With 64 of the longest names, these give way in turn, so that the game still fits in the frame.
_MOST_BYTES = 50_000
_SPARE: Plain = {"league_view": {}, "standings": {}, "presets": {}, "tally": {}, "results": []}


# What another table's result changes.
_OF_ALL_PLAY = ("tables", "tally", "results", "tournament", "standings", "league_view", "ledger")


class OwnView(NamedTuple):
    """What one person has been sent, for `permission` to judge by."""

    name: str
    table: TableView
    game: SomeSpec | None
    board: MatchView | None


class Views:
    def __init__(
        self,
        tables: Tables,
        attendance: Attendance,
        guests: GuestList,
        league: LeagueControls,
        matches: Matches,
        organiser: Organiser,
        replication: Replication,
        access: Access,
        context: Context,
    ) -> None:
        self.addresses: list[Address] = []
        self.page_missing: Refusal | None = None
        self.scored_in = 0  # the journal's latest record that changed a score
        self.lags = False  # a racing table has been spared the wait for that record
        self._access = access
        self._tables, self._attendance, self._guests = tables, attendance, guests
        self._league, self._matches, self._organiser = league, matches, organiser
        self._replication, self._room, self._now = replication, context.room, context.timeline.now
        self._still_since: dict[Table, tuple[Plain, float]] = {}

    def of(self, member: Member, table: Table) -> OwnView:
        plain = table.view | table.board | {"seat": table.seat_of(member)}
        game = GAMES.get(table.state.game or "")
        board = msgspec.convert(plain, game.rules.view_type) if game and table.match else None
        return OwnView(member.name, msgspec.convert(plain, TableView), game, board)

    def rewrite(self) -> None:
        room, replication, host = self._room, self._replication, self._replication.host
        self.lags = False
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
            "password": self._access.secret is not None,
            "locked": room.locked,
            "saving": replication.saving,
            "league": room.league,
            "league_remembered": room.league_remembered,
            "leagues": [room.league] if room.league else [],
            "league_withheld": self._league.is_withheld,
            "league_askers": self._league.askers(),
            "results": latest(room.results_on_show()),
            "suggestion": self._league.suggestion(),
            "turns": room.turns,
            "presets": room.saved_rules,
            "preset_handicaps": room.saved_handicaps,
            "tournament": self._organiser.view(),
        }
        plain = msgspec.to_builtins(shared) | self.progress()
        for table in self._tables.all:
            self._show(table, plain | msgspec.to_builtins(self._own(table)))

    def progress(self) -> Plain:
        """The fields that change with play alone."""
        self._still_since = {one: self._stillness(one) for one in self._tables.all}
        summaries = [self._summary(table) for table in self._tables.all]
        return {"tables": msgspec.to_builtins(summaries), **self.tally()}

    def tally(self) -> Plain:
        return {"tally": msgspec.to_builtins(self._room.tally)}

    def amend(self, table: Table, fields: Plain) -> bool:
        """Says whether that changed its view."""
        before = table.view
        self._show(table, before | fields)
        return table.view != before

    def why_no_phones(self) -> Refusal | None:
        return self.page_missing or (None if self._room.phones else Refusal("phones_off"))

    def link(self) -> str | None:
        if self.why_no_phones() or not self.addresses:
            return None
        url, key = self.addresses[0].url, self._room.link_key
        return f"{url}#{key}" if key else url

    def beacon(self, fingerprint: bytes, port: int) -> Beacon:
        room, tables = self._room, self._tables.all
        return Beacon(
            fingerprint,
            port,
            host=room.leader,
            game=room.tables[0].game,
            taken=sum(len(table.seats) for table in room.tables),
            seats=sum(self._tables.seating(table).capacity for table in tables),
            password=self._access.secret is not None,
            locked=room.locked,
            playing=all(table.match for table in tables),
        )

    def _show(self, table: Table, view: Plain) -> None:
        """A result that is not yet synced is left out at a racing table. The others wait for it."""
        if max(table.record, self._replication.synced()) < self.scored_in:
            if table.may_run_ahead and len(table.view["tables"]) == len(view["tables"]):
                view, self.lags = view | {key: table.view[key] for key in _OF_ALL_PLAY}, True
            else:
                table.record = self.scored_in
        table.view = _fitted(view)

    def _own(self, table: Table) -> dict[str, object]:
        state, news = table.state, self._league.at(table.number)
        watchers = [one for one in state.watchers if one.is_here or one.would_play or one.relieves]
        return {
            "table_number": table.number,
            "game": state.game,
            "match": state.match,
            "seats": self._seats(table),
            "watchers": [self._person(member, table) for member in watchers],
            "size": state.size,
            "level": state.level,
            "paused": state.paused or self._replication.host.in_doubt,
            "missing": self._missing(table),
            "ledger": news.ledger,
            "standings": news.standings,
            "league_view": news.view,
        }

    def _missing(self, table: Table) -> Refusal | None:
        try:
            if self._room.tournament:
                self._organiser.check_ready()
            else:
                self._matches.check_ready(table)
        except Refused as refused:
            return Refusal.of(refused)
        return None

    def _seats(self, table: Table) -> list[Person]:
        people = [self._person(member, table) for member in table.state.seats]
        for seat in self._attendance.stood_in_for(table):
            people[seat].stand_in = True
        if table.match and (result := result_numbered(table.state.match, self._room.results)):
            for person, player in zip(people, result.players, strict=True):
                person.scores_for = None if player.name == person.name else player.name
        return people

    def _person(self, member: Member, table: Table) -> Person:
        claim, game = self._guests.claims.get(member), GAMES.get(table.state.game or "")
        most = game.rules.most_handicap(self._matches.rules_at(table)) if game else 0
        return Person(
            member.name,
            connected=member.presence in ("here", "elsewhere"),
            bot=member.bot,
            wants_seat=member.intent in ("play", "break") and member in table.state.watchers,
            claim=claim.address if claim else None,
            on_break=member.intent == "break",
            relieves=member.relieves or None,
            face=member.face,
            television=member.is_television and not member.wants_seat,
            handicap=min(member.handicap, most),
        )

    def _summary(self, table: Table) -> TableSummary:
        state, seating, board = table.state, self._tables.seating(table), table.board
        seats = [seat for seat, one in enumerate(state.seats) if one.presence != "elsewhere"]
        players, queue = [state.seats[seat].name for seat in seats], seating.queue
        people = [one for one in state.members if not one.bot]
        staying = [one for one in state.seats if one.would_play and not one.bot]
        summary = TableSummary(table.number, board["phase"], players, state.game, state.match)
        summary.bots = [one.name for one in state.seats if one.bot]
        summary.queue = [one.name for one in queue]
        summary.watchers = [one.name for one in state.watchers if one not in queue]
        summary.absent = {one.name: _absence_of(one) for one in people if not one.attends}
        summary.free = sum(one.would_play for one in (state.watchers if table.in_play else people))
        summary.overflow = max(0, len(staying) + len(queue) - seating.sizes[-1])
        claims = self._guests.claims
        summary.claims = {one.name: claims[one].address for one in people if one in claims}
        if board["phase"] == "match_over" and not self._room.tournament:
            coming = [member.name for member in seating.next_seats()]
            summary.next = None if coming == players else coming
        if len(self._tables.all) > 1:
            faces = {one.name: one.face or 0 for one in state.members}
            summary.faces = [faces[name] for name in players + summary.queue + summary.watchers]
        if len(self._tables.all) > 1 and table.match:  # a lone table has its board to go by
            summary.round, summary.scores = board["round"], [board["scores"][one] for one in seats]
            summary.paused, summary.minutes_left = state.paused, _minutes_left(table.match.game)
            still = self._now() - self._still_since[table][1]
            awaited = table.awaited(is_slow=still >= SLOW_SECONDS)
            summary.waits_for = [state.seats[one].name for one in awaited]
            summary.stalled = bool(awaited) and still >= PATIENCE_SECONDS
        return summary

    def _stillness(self, table: Table) -> tuple[Plain, float]:
        board, since = self._still_since.get(table, ({}, 0.0))
        return table.board, since if board == table.board else self._now()


def _minutes_left(game: SomeGame) -> int | None:
    state = game.state
    if state.phase == "match_over" or not state.rules.minutes:
        return None
    return max(0, math.ceil(state.rules.minutes - state.seconds_played / 60))


def _absence_of(member: Member) -> Absence:
    if member.intent == "break":
        return "break"
    return "gone" if member.is_left_out else "away"


def _fitted(view: Plain) -> Plain:
    for key, nothing in _SPARE.items():
        if len(msgspec.msgpack.encode(view)) <= _MOST_BYTES:
            break
        view[key] = nothing
    return view
