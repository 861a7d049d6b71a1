"""Standings and results as `kortnet stats` gives them to scripts and spreadsheets."""

import csv
import io
import re
import sys
from collections.abc import Iterable, Iterator, Sequence

import msgspec

from kortnet.engine.league_view import Rank, TournamentRecord
from kortnet.engine.match_result import MatchResult
from kortnet.games import GAMES
from kortnet.league.corrections import Corrections
from kortnet.league.standings import Pool, Record
from kortnet.present.standings import local_time
from kortnet.text.words import Words

Cell = str | int | float | None
# At the start of a cell, and wherever a spreadsheet with another separator would start one.
_FORMULA = re.compile(r"""(^|[,;])(?=[\s"]*[-=+@－＝＋＠])""")


def standing_line(pool: Pool, rank: Rank, record: Record | None) -> dict[str, object]:
    line: dict[str, object] = {
        "type": "against_bots" if pool.against_bots else "standing",
        "name": rank.name,
        "game": pool.game,
        "played": rank.played,
        "won": rank.won,
        "rating": rank.rating,
        "place": rank.place,
        "provisional": rank.provisional,
        "form": rank.form,
        "titles": rank.titles,
    }
    if record:
        partner = record.best_partner
        line |= {
            "ratings": [round(outing.rating, 1) for outing in record.outings],
            "places": [None if outing.early else outing.place for outing in record.outings],
            "meetings": msgspec.to_builtins(record.meetings),
            "best_partner": partner and partner.name,
            "figures": record.figures,
        }
    return line


def result_line(result: MatchResult, *, struck: bool) -> dict[str, object]:
    fields = msgspec.to_builtins(result)
    return {"type": fields.pop("kind"), **fields, "date": _moment(result.at), "struck": struck}


def tournament_line(record: TournamentRecord) -> dict[str, object]:
    return {
        "type": "tournament",
        "id": record.id,
        "date": _moment(record.at),
        "game": record.game,
        "league": record.league,
        "matches": record.matches,
        "over": record.over,
        "called_off": record.called_off,
        "lacking": record.lacking,
        "standings": msgspec.to_builtins(record.standings),
    }


def tournament_rows(records: list[TournamentRecord]) -> Iterator[list[Cell]]:
    """One for each person in each tournament."""
    about = ["date", "tournament", "league", "game", "matches", "over", "called_off", "lacking"]
    yield [*about, "name", "partner", "place", "points", "wins", "finalist", "won"]
    for record in records:
        when, champions = f"{local_time(record.at):%Y-%m-%d %H:%M}", record.champions
        for one in record.standings:
            yield [
                *(when, record.id, record.league, record.game, record.matches),
                *(int(record.over), int(record.called_off), record.lacking),
                *(one.name, one.partner, one.place, one.points, one.wins),
                *(int(one.finalist), int(one.name in champions)),
            ]


def standings_rows(standings: dict[Pool, list[Rank]]) -> Iterator[list[Cell]]:
    about = ["name", "game", "against_bots"]
    yield [*about, "place", "played", "won", "rating", "provisional", "titles"]
    for (game, against_bots), ranks in standings.items():
        for one in ranks:
            figures = one.place, one.played, one.won, one.rating, int(one.provisional), one.titles
            yield [one.name, game, int(against_bots), *figures]


def match_rows(
    results: list[tuple[MatchResult, bool]], corrections: Corrections
) -> Iterator[list[Cell]]:
    """One for each player of each match, under the name that they count as."""
    figures = [one.key for spec in GAMES.values() for one in spec.statistics]
    about = ["date", "match", "league", "game", "rounds", "early", "struck"]
    yield [*about, "name", "bot", "team", "place", "score", "won", *figures]
    for result, struck in results:
        when, winners = f"{local_time(result.at):%Y-%m-%d %H:%M}", result.winners
        for one in result.players:
            name = one.name if one.bot else corrections.person(result.league, one.name)
            yield [
                *(when, result.match, result.league, result.game, result.rounds),
                *(int(result.early), int(struck), name, one.bot, one.team, one.place),
                *(one.score, int(one in winners), *map(one.figures.get, figures)),
            ]


def print_csv(rows: Iterable[Sequence[Cell]], words: Words) -> None:
    """Where the decimal mark is a comma, spreadsheets expect semicolons between the cells."""
    mark = words.decimal_mark
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if mark == "," else ",")
    writer.writerows([_cell(value, mark) for value in row] for row in rows)
    sys.stdout.buffer.write(text.getvalue().encode("utf-8-sig"))  # Excel needs the mark for åäö


def _moment(at: int) -> str:
    return local_time(at).isoformat(timespec="seconds")


def _cell(value: Cell, mark: str) -> Cell:
    if isinstance(value, str):
        return _FORMULA.sub(r"\1'", value)
    return str(value).removesuffix(".0").replace(".", mark) if isinstance(value, float) else value
