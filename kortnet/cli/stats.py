"""`kortnet stats`: standings, one person's record, tournaments, matches, and corrections."""

import json
import sys
import textwrap
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, time
from pathlib import Path

from kortnet.cli.console import note, warn
from kortnet.cli.stats_export import (
    match_rows,
    print_csv,
    result_line,
    standing_line,
    standings_rows,
    tournament_line,
    tournament_rows,
)
from kortnet.engine.house_rules import nearest
from kortnet.engine.league_view import Rank, TournamentRecord
from kortnet.engine.plaintext import name_key
from kortnet.engine.refusals import Refused
from kortnet.games import GAMES
from kortnet.league.book import Book, open_book
from kortnet.league.corrections import (
    Corrections,
    merge,
    refuse_mistyping,
    results_in,
    split,
    strike,
)
from kortnet.league.standings import PEOPLE_CHARTED, Pool, RatingTables, tournaments_in
from kortnet.present import records
from kortnet.present.explain import explain
from kortnet.present.standings import (
    heading,
    how_scored,
    in_order,
    kept_tournament_table,
    ranks_table,
)
from kortnet.present.standings_html import Section, standings_html
from kortnet.room.saved_results import take_in_journals
from kortnet.store.settings import Settings
from kortnet.text.language import terminal_has_unicode
from kortnet.text.words import Words


def run(arguments: Namespace, settings: Settings, words: Words) -> None:
    unwritable = None
    try:
        take_in_journals()
    except Refused as problem:
        unwritable = problem
    with open_book() as book:  # one that cannot even be read fails here
        if unwritable:
            warn(unwritable, words)
        if done := _correct(book, arguments, words):
            print(json.dumps({"type": "ok"}) if arguments.json else done)
        else:
            _Report(book, arguments, words).print()


def _correct(book: Book, arguments: Namespace, words: Words) -> str:
    """Says what was done, if a correction was asked for."""
    league = arguments.league
    if arguments.merge:
        name, person = arguments.merge
        refuse_mistyping(book, name, person)
        merge(book, league, name, person)
        return words(
            "{name} now counts as {who}. To undo that, use --split.", name=name, who=person
        )
    if arguments.split:
        split(book, league, arguments.split)
        return words("{who} now counts as a person apart.", who=arguments.split)
    struck = arguments.strike is not None
    if (typed := arguments.strike if struck else arguments.unstrike) is None:
        return ""
    result = strike(book, league, typed, on=struck)
    return records.match_line(result, words, struck=struck)


class _Report:
    def __init__(self, book: Book, arguments: Namespace, words: Words) -> None:
        self._book, self._arguments, self._words = book, arguments, words
        self._since = _start_of(arguments.since) if arguments.since else 0
        self._corrections, self._leagues = Corrections.of(book), book.leagues()
        spellings = {name_key(league): league for league in self._leagues}
        self._league: str | None = arguments.league and spellings.get(
            name_key(arguments.league), arguments.league
        )
        leagues = [self._league] if self._league else ["", *self._leagues]
        name = arguments.person
        self._people = {name_key(self._corrections.person(one, name)) for one in leagues if name}

    def print(self) -> None:
        if self._arguments.matches:
            self._print_matches()
        elif self._arguments.tournaments:
            self._print_tournaments()
        else:
            self._print_standings()

    def _print_standings(self) -> None:
        arguments, words = self._arguments, self._words
        tables = RatingTables(self._book, self._league, self._since)
        chosen = {
            pool: in_order(found, words)
            for pool, ranks in tables.standings().items()
            if arguments.game in (None, pool.game)
            and (found := [rank for rank in ranks if self._is_asked_for(rank.name)])
        }
        if not chosen:
            self._say_why_empty()
        if arguments.csv:
            print_csv(standings_rows(chosen), words)
            return
        latest = self._among(tables.tournaments)[:1]
        if arguments.html is not None:
            sections = [self._section(tables, pool, ranks) for pool, ranks in chosen.items()]
            self._write_page(words("Standings"), sections + self._tournament_sections(latest))
            return
        for number, (pool, ranks) in enumerate(chosen.items()):
            if arguments.json:
                for rank in ranks:
                    record = tables.record(pool, rank.name) if self._people else None
                    print(json.dumps(standing_line(pool, rank, record)))
                continue
            _print_part(self._title(pool), self._lines(tables, pool, ranks), is_first=not number)
        if latest and not arguments.json:
            [(shown, _)] = self._tournament_sections(latest)
            more = words("That is the latest tournament. For all, add --tournaments.")
            _print_part(shown.heading, [*records.table_lines(shown), more], is_first=False)
        if chosen and self._leagues and not (self._league or self._people or arguments.json):
            sentence = words("All matches count above. For one league, add --league: {leagues}.")
            print("\n" + sentence.format(leagues=", ".join(self._leagues)))

    def _title(self, pool: Pool) -> str:
        words, since = self._words, self._arguments.since
        title = heading(self._league or "", pool.game, words, against_bots=pool.against_bots)
        return words("{title}, since {date}", title=title, date=since) if since else title

    def _lines(self, tables: RatingTables, pool: Pool, ranks: list[Rank]) -> Iterator[str]:
        if not self._people:
            yield from records.table_lines(ranks_table("", ranks, self._words))
        for rank in ranks if self._people else ():
            record, ascii_only = tables.summary(pool, rank), not terminal_has_unicode()
            lines = records.record_lines(record, self._words, ascii_only=ascii_only)
            yield f"{rank.name}:"
            yield from (f"  {line}" for line in lines)

    def _section(self, tables: RatingTables, pool: Pool, ranks: list[Rank]) -> Section:
        return Section(
            ranks_table(self._title(pool), ranks, self._words),
            {rank.name: tables.history(pool, rank.name) for rank in ranks[:PEOPLE_CHARTED]},
        )

    def _write_page(self, title: str, sections: list[Section]) -> None:
        page = standings_html(self._league or title, sections, self._words).encode()
        if file := self._arguments.html:
            Path(file).write_bytes(page)
        else:
            sys.stdout.buffer.write(page)

    def _print_tournaments(self) -> None:
        arguments, words = self._arguments, self._words
        chosen = self._among(tournaments_in(self._book, self._league, self._since))
        if not chosen:
            self._say_why_empty()
        if arguments.csv:
            print_csv(tournament_rows(chosen), words)
        elif arguments.html is not None:
            self._write_page(words("Tournaments"), self._tournament_sections(chosen))
        elif arguments.json:
            for record in chosen:
                print(json.dumps(tournament_line(record)))
        elif chosen:
            for number, (shown, _) in enumerate(self._tournament_sections(chosen)):
                _print_part(shown.heading, records.table_lines(shown), is_first=not number)
            print("\n" + textwrap.fill(how_scored(words)))

    def _among(self, tournaments: list[TournamentRecord]) -> list[TournamentRecord]:
        """Those of the game and the person that were asked for."""
        return [
            one
            for one in tournaments
            if self._arguments.game in (None, one.game)
            and any(self._is_asked_for(entrant.name) for entrant in one.standings)
        ]

    def _tournament_sections(self, tournaments: list[TournamentRecord]) -> list[Section]:
        return [Section(kept_tournament_table(one, "", self._words)) for one in tournaments]

    def _print_matches(self) -> None:
        arguments, corrections = self._arguments, self._corrections
        chosen = [
            (result, corrections.is_struck(result))
            for result in results_in(self._book, self._league, self._since)
            if arguments.game in (None, result.game)
            and any(
                self._is_asked_for(corrections.person(result.league, one.name))
                for one in result.people
            )
        ]
        if not chosen:
            self._say_why_empty()
        if arguments.csv:
            print_csv(match_rows(chosen, corrections), self._words)
            return
        for result, struck in chosen:
            if arguments.json:
                print(json.dumps(result_line(result, struck=struck)))
            else:
                print(records.match_line(result, self._words, struck=struck))

    def _is_asked_for(self, name: str) -> bool:
        return not self._people or name_key(name) in self._people

    def _say_why_empty(self) -> None:
        """No match is no failure. It goes beside the output where a program reads that."""
        arguments, words, league = self._arguments, self._words, self._league
        why = words("No match has been finished yet.")
        pools = RatingTables(self._book, league).standings().values() if self._people else ()
        names = sorted({rank.name for ranks in pools for rank in ranks})
        if league and league not in self._leagues:
            guess = nearest(league, self._leagues)
            why = explain(Refused("unknown_league", text=league, nearest=guess), words)
        elif names and not any(map(self._is_asked_for, names)):
            guess = self._flag_meant(arguments.person) or nearest(arguments.person, names)
            why = explain(Refused("unknown_person", text=arguments.person, nearest=guess), words)
            if arguments.since:
                why += f" {words('A date with spaces needs quotes.')}"
        elif arguments.tournaments:
            why = words("No tournament has been played yet.")
            if arguments.since or tournaments_in(self._book, None):
                why = words("No such tournament has been played.")
        elif arguments.since:
            why = words("No such match has been finished since {date}.", date=arguments.since)
        elif self._book.latest_serial():
            why = words("No such match has been finished yet.")
        (note if arguments.json or arguments.csv or arguments.html is not None else print)(why)

    def _flag_meant(self, typed: str) -> str:
        with suppress(Refused):
            return f"--game {GAMES.named(typed)}"
        return f"--league {typed}" if name_key(typed) in map(name_key, self._leagues) else ""


def _print_part(title: str, lines: Iterable[str], *, is_first: bool) -> None:
    print(title if is_first else f"\n{title}", *(f"  {line}" for line in lines), sep="\n")


def _start_of(day: date) -> int:
    with suppress(OSError, OverflowError, ValueError):  # outside what the system's clock knows
        return round(datetime.combine(day, time()).timestamp() * 1000)
    return 0 if day < date.today() else 2**62
