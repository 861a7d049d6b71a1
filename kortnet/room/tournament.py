"""Runs a tournament: sittings in which everyone plays one match, and then a final.

Each sitting is drawn from those who would play just then, so it never runs out of pairings.
"""

import zlib

from kortnet.engine.league_view import Entrant
from kortnet.engine.news import TournamentWon
from kortnet.engine.refusals import Refused
from kortnet.engine.seats import MAX_TOURNAMENT_MATCHES
from kortnet.engine.table_view import TournamentView
from kortnet.room.draw import Party, draw_final, draw_sitting
from kortnet.room.layout import Layout
from kortnet.room.points import standings
from kortnet.store.room import Member, TableState, Tournament
from kortnet.table.surroundings import Surroundings

# Guesses, for telling how long it will take.
MINUTES_A_ROUND, MINUTES_BETWEEN_MATCHES = 3, 3


class Organiser:
    def __init__(self, layout: Layout, around: Surroundings) -> None:
        self._layout, self._room, self._around = layout, around.room, around
        self._draw: list[list[Party]] = []
        self._drawn_for: object = None

    def hold(self, matches: int, like: TableState, *, draws_pairs: bool) -> None:
        room, running = self._room, self._room.tournament
        if not 1 <= matches <= MAX_TOURNAMENT_MATCHES:
            raise Refused("tournament_length", most=MAX_TOURNAMENT_MATCHES)
        if running and not running.over:
            if running.is_in_final:
                raise Refused("match_in_progress")
            running.matches, running.draws_pairs = max(matches, len(running.sittings)), draws_pairs
            return
        if self._layout.in_play:
            raise Refused("match_in_progress")
        if not like.game:
            raise Refused("no_game_chosen")
        first = room.tables[0]
        first.game, first.rules, first.level = like.game, like.rules, like.level
        tables = running.tables if running else len(room.tables)
        seed = self._around.timeline.lots.getrandbits(32)
        room.tournament = Tournament(matches, draws_pairs, tables, seed)

    def call_off(self) -> None:
        """Matches that are being played go on as any others."""
        if tournament := self._room.tournament:
            self._room.tournament = None
            if not self._layout.in_play:
                tables = None if tournament.tables == 1 else tournament.tables
                try:
                    self._layout.split(tables, self._room.tables[0])
                except Refused:  # there are no longer people for so many
                    self._layout.split(None, self._room.tables[0])

    def start_sitting(self) -> None:
        tournament = self._room.tournament
        assert tournament
        if self._layout.in_play:
            raise Refused("sitting_not_over")
        self.review()
        if not self._entrants():
            self._finish(tournament)
            return
        tables = self._layout.seat_anew(self._draw, self._room.tables[0])
        tournament.sittings.append([])
        for table in tables:
            table.start_match()

    def review(self) -> None:
        tournament = self._room.tournament
        if not tournament or tournament.over or self._layout.in_play:
            self._draw, self._drawn_for = [], None
        elif tournament.is_in_final:
            self._finish(tournament)
        else:
            self._keep_drawn(tournament)

    def view(self) -> TournamentView | None:
        if not (tournament := self._room.tournament):
            return None
        rules = self._layout.tables[0].rules()
        limits = float(rules.get("minutes", 0)), float(rules.get("rounds", 0)) * MINUTES_A_ROUND
        minutes = (min(filter(None, limits)) + MINUTES_BETWEEN_MATCHES) * (tournament.matches + 1)
        draw = [[[one.name for one in side] for side in table] for table in self._draw]
        return TournamentView(
            max(1, len(tournament.sittings)),
            tournament.matches,
            tournament.is_in_final,
            tournament.over,
            self._standings(tournament),
            max(5, 5 * round(minutes / 5)),
            tournament.draws_pairs,
            has_begun=bool(tournament.sittings),
            draw=draw if tournament.sittings else [],
        )

    def _keep_drawn(self, tournament: Tournament) -> None:
        """The first sitting is seated at once. Later ones wait, while people read their results."""
        game, entrants = self._room.tables[0].game or "", self._entrants()
        who = {(member, member.name, member.partner) for member in entrants}
        basis = who, game, len(tournament.sittings), tournament.matches, tournament.draws_pairs
        if (basis, tournament.seed) == self._drawn_for:
            return
        self._drawn_for = basis, tournament.seed
        if len(tournament.sittings) < tournament.matches:
            self._draw = draw_sitting(entrants, game, tournament)
        else:
            self._draw = [draw_final(self._ranked(entrants, tournament), game, tournament)]
        if not tournament.sittings:
            self._layout.seat_anew(self._draw, self._room.tables[0])

    def _ranked(self, entrants: list[Member], tournament: Tournament) -> list[Member]:
        """Those who are level in everything go by lot."""
        places = {one.name: one.place for one in self._standings(tournament)}
        lots = {one: zlib.crc32(f"{tournament.seed} {one.name}".encode()) for one in entrants}
        return sorted(entrants, key=lambda one: (places[one.name], lots[one]))

    def _finish(self, tournament: Tournament) -> None:
        tournament.over, self._draw = True, []
        winners = [one.name for one in self._standings(tournament) if one.place == 1]
        self._around.news.add(TournamentWon(", ".join(winners)))

    def _entrants(self) -> list[Member]:
        return [member for member in self._room.people if member.would_play]

    def _standings(self, tournament: Tournament) -> list[Entrant]:
        entered = [] if tournament.over else [member.name for member in self._entrants()]
        removed = {removal.member.name for removal in self._room.removals} - {*entered}
        return standings(tournament, entered, removed)
