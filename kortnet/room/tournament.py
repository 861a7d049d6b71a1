"""Runs a tournament: sittings in which everyone plays one match, and then a final.

Each sitting is drawn from those who would play just then, so it never runs out of pairings.
"""

from msgspec.structs import replace

from kortnet.engine.league_view import Entrant, champions
from kortnet.engine.match_result import MatchResult
from kortnet.engine.news import TournamentWon
from kortnet.engine.plaintext import name_key
from kortnet.engine.refusals import Refused
from kortnet.engine.table_view import TournamentView
from kortnet.league.corrections import Corrections
from kortnet.league.tournaments import standings
from kortnet.room.context import Context
from kortnet.room.draw import Party, draw_final, draw_sitting, lot_of
from kortnet.room.matches import Matches
from kortnet.room.pairs import pair_up, parties
from kortnet.room.state import Tournament
from kortnet.room.tables import Tables
from kortnet.table.state import Member, TableState
from kortnet.table.table import Table

MOST_PLAY_OFFS = 3  # rounds that are added to a final that stands level at the top
# Guesses, for telling how long it will take.
MINUTES_A_ROUND, MINUTES_BETWEEN_MATCHES = 3, 3


class Organiser:
    def __init__(self, tables: Tables, matches: Matches, context: Context) -> None:
        self._tables, self._matches = tables, matches
        self._room, self._news, self._lots = context.room, context.news, context.timeline.lots
        self._draw: list[list[Party]] = []
        self._drawn_for: object = None
        self._ranking: tuple[object, list[Entrant]] = None, []  # with what it follows from
        self._latest: tuple[object, dict[str, int], dict[str, float]] = None, {}, {}  # likewise
        self._was_over = self._room.final is not None

    def hold(self, matches: int, like: TableState, *, draws_pairs: bool) -> None:
        room, running = self._room, self._room.tournament
        if running and not room.final:
            running.sitting = min(running.sitting, running.matches)  # a final that crowned nobody
            running.matches, running.draws_pairs = max(matches, running.sitting), draws_pairs
            return
        for table in () if running else self._tables.all:
            self._tables.seating(table).pairs.note()  # as the lobby has shown them
        first = room.tables[0]
        first.game, first.rules, first.level = like.game, like.rules, like.level
        tables = running.tables if running else len(room.tables)
        room.tournament = Tournament(self._lots.randbytes(16).hex(), matches, draws_pairs, tables)

    def end(self) -> None:
        """Without a final, it is called off. Matches that are being played go on as any others."""
        room = self._room
        if not (tournament := room.tournament):
            return
        for last in [] if room.final else room.tournament_results[-1:]:
            assert last.sitting
            room.file_anew(replace(last, sitting=replace(last.sitting, called_off=True)))
        room.tournament = None
        if not self._tables.in_play:
            self._tables.split(
                None if tournament.tables == 1 else tournament.tables, room.tables[0]
            )

    def check_ready(self) -> None:
        if not self._entrants():
            raise Refused("nobody_plays")
        tournament, rivals = self._room.tournament, {tuple(one.side) for one in self._standings()}
        is_final = tournament and tournament.sitting >= tournament.matches
        if is_final and self._draw and len(self._draw[0]) < 2 <= len(rivals):
            raise Refused("final_needs_two")
        if not is_final and len(self._entrants()) < 2:
            raise Refused("sitting_needs_two")

    def start_sitting(self, tournament: Tournament) -> None:
        self.check_ready()
        tables = self._seat(tournament)
        tournament.sitting = min(tournament.sitting, tournament.matches) + 1
        for table in tables:
            play_offs = MOST_PLAY_OFFS if tournament.has_reached_final else 0
            self._matches.start(table, most_play_offs=play_offs)

    def review(self) -> None:
        tournament, is_over = self._room.tournament, self._room.final is not None
        if is_over and not self._was_over:
            self._news.add(TournamentWon(", ".join(champions(self._standings()))))
        self._was_over = is_over
        if not tournament or is_over or self._tables.in_play:
            self._draw, self._drawn_for = [], None
        elif self._basis(tournament) != self._drawn_for:
            self._draw = self._drawn(tournament)
            if not tournament.sitting:  # later ones wait, while people read their results
                self._seat(tournament)
            self._drawn_for = self._basis(tournament)

    def view(self) -> TournamentView | None:
        if not (tournament := self._room.tournament):
            return None
        rules, final = self._matches.rules_at(self._tables.all[0]), self._room.final
        limits = float(rules.get("minutes", 0)), float(rules.get("rounds", 0)) * MINUTES_A_ROUND
        minutes = (min(filter(None, limits)) + MINUTES_BETWEEN_MATCHES) * (tournament.matches + 1)
        draw = [[[one.name for one in side] for side in table] for table in self._draw]
        entrants = self._standings()
        places = [one.place for one in final.people] if final else []
        return TournamentView(
            tournament.id,
            max(1, tournament.sitting),
            tournament.matches,
            tournament.has_reached_final,
            final is not None,
            entrants,
            max(5, 5 * round(minutes / 5)),
            tournament.draws_pairs,
            has_begun=tournament.sitting > 0,
            by_standings=places.count(min(places, default=0)) > len(champions(entrants)),
            changes=self._changes(tournament),
            draw=draw if tournament.sitting else [],
        )

    def _basis(self, tournament: Tournament) -> object:
        """All that the next draw follows from."""
        who = {(member, member.name, member.partner) for member in self._entrants()}
        return who, self._room.tables[0].game, replace(tournament), self._standings()

    def _drawn(self, tournament: Tournament) -> list[list[Party]]:
        room, entrants = self._room, self._entrants()
        game = room.tables[0].game or ""
        if tournament.sitting < tournament.matches:
            return draw_sitting(entrants, game, tournament, room.tournament_results)
        places = {name_key(one.name): one.place for one in self._standings()}
        spelled = self._as_the_league_knows(entrants)
        # Those who are level in everything go by lot.
        entrants.sort(key=lambda one: (places[name_key(spelled[one])], lot_of(one, tournament.id)))
        return [draw_final(entrants, game, draws_pairs=tournament.draws_pairs)]

    def _seat(self, tournament: Tournament) -> list[Table]:
        """Two who are put together stay so, unless one has a partner who only sits this one out."""
        wanting = [one for one in self._room.people if one.wants_seat]
        single = {party[0] for party in parties(wanting) if len(party) == 1}
        for side in (side for table in self._draw for side in table):
            if len(side) == 2 and single.issuperset(side) and not tournament.draws_pairs:
                pair_up(*side)
        return self._tables.seat_anew(self._draw, self._room.tables[0])

    def _entrants(self) -> list[Member]:
        return [member for member in self._room.people if member.would_play]

    def _as_the_league_knows(self, people: list[Member]) -> dict[Member, str]:
        corrections = Corrections(self._room.corrections)
        return {one: corrections.person(self._room.league, one.name) for one in people}

    def _changes(self, tournament: Tournament) -> list[tuple[int | None, float | None]]:
        """A gain is worked out from its own results, since the standings' points are rounded."""
        results, corrections = self._room.tournament_results, self._room.corrections
        if (basis := (results, corrections, tournament.sitting)) != self._latest[0]:
            earlier: list[MatchResult] = []
            latest: list[MatchResult] = []
            for result in results:
                is_earlier = result.sitting and result.sitting.number < tournament.sitting
                (earlier if is_earlier else latest).append(result)
            corrected = Corrections(corrections)
            places = {one.name: one.place for one in standings(earlier, corrected)}
            gains = {one.name: one.points for one in standings(latest, corrected)}
            self._latest = basis, places, gains
        _, places, gains = self._latest
        return [(places.get(one.name), gains.get(one.name)) for one in self._standings()]

    def _standings(self) -> list[Entrant]:
        room = self._room
        waiting = [] if room.final else [*self._as_the_league_knows(self._entrants()).values()]
        basis = room.tournament_results, room.corrections, waiting
        if basis != self._ranking[0]:
            self._ranking = basis, standings(basis[0], Corrections(room.corrections), waiting)
        return self._ranking[1]
