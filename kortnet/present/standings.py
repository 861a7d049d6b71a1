"""The standings as a table shows them, and the evening's matches."""

from collections.abc import Sequence

from kortnet.engine.house_rules import SWITCH
from kortnet.engine.match_result import MatchResult, Rank, result_numbered
from kortnet.engine.plaintext import folded
from kortnet.engine.screen import Block, LeagueTable, ScoreRow, Text
from kortnet.engine.table_view import TableView
from kortnet.games import GAMES
from kortnet.present.explain import explain
from kortnet.text.words import Words


def league_named(typed: str, words: Words) -> str:
    """Empty for the words that mean no league."""
    plain = typed.casefold()
    return "" if SWITCH.get(plain) is False or plain in ("none", words("none")) else typed


def league_table(table: TableView, words: Words) -> LeagueTable | None:
    """Nothing while the host's figures are still those from before a change."""
    standings = table.standings
    ended = result_numbered(table.match, table.results)
    after = ended.match if ended and table.phase == "match_over" else ""
    if not standings.ranks or (standings.game, standings.after) != (table.game, after):
        return None
    here = {folded(person.name) for person in table.seats}
    ours = [one for one in standings.ranks if folded(one.name) in here or one.change is not None]
    title = heading(table.league, standings.game, words, against_bots=standings.against_bots)
    briefly = ", ".join(f"{_named(one)} {_rating(one, words)}" for one in ours or standings.ranks)
    rows = [
        ScoreRow(
            _named(rank),
            [str(rank.played), str(rank.won), words.decimal(rank.rating)],
            stressed=rank in ours,
            mark=_change(rank, words),
        )
        for rank in standings.ranks
    ]
    return LeagueTable(
        title, columns(words), rows, f"{table.league or words('Ratings')}: {briefly}"
    )


def heading(league: str, game: str, words: Words, *, against_bots: bool) -> str:
    parts = [
        league or words("Standings"),
        GAMES.title_of(game),
        words("against bots") * against_bots,
    ]
    return ", ".join(filter(None, parts))


def columns(words: Words) -> list[str]:
    return [words("played"), words("won"), words("rating")]


def standings_page(table: TableView, words: Words) -> list[Block]:
    if not (shown := league_table(table, words)):
        return [Block(words("Standings"), heading=True), Block(_why_none(table, words))]
    rows = [[row.name, *row.cells, row.mark.text if row.mark else ""] for row in shown.rows]
    return [
        Block(shown.heading, heading=True),
        Block(grid=[["", *shown.columns, ""], *rows]),
        Block(words("Everyone starts at 25. Beating a stronger side gains more.")),
    ]


def standings_lines(table: TableView, words: Words) -> list[str]:
    if not (shown := league_table(table, words)):
        return [_why_none(table, words)]
    sentence = words("{who}: rating {rating}, won {won} of {played}.")
    return [f"{shown.heading}:"] + [
        sentence.format(who=_named(one), rating=_rating(one, words), won=one.won, played=one.played)
        for one in table.standings.ranks
    ]


def evening_lines(results: Sequence[MatchResult], words: Words) -> list[str]:
    """One for each game."""
    by_game: dict[str, list[str]] = {}
    for result in results:
        by_game.setdefault(result.game, []).append(f"{result.number}. {outcome(result, words)}")
    return [f"{GAMES.title_of(game)}: {'; '.join(matches)}." for game, matches in by_game.items()]


def outcome(result: MatchResult, words: Words) -> str:
    if winners := [winner.name for winner in result.winners]:
        return words("won by {who}", who=words.listed(winners))
    return words("ended early") if result.early else words("a draw")


def _why_none(table: TableView, words: Words) -> str:
    if problem := table.standings.problem:
        return explain(problem, words)
    if not table.game:
        return words("Each game has its own standings, and no game is chosen yet.")
    game = GAMES.title_of(table.game)
    if table.league:
        return words(
            "The league {league} has no match of {game} yet.", league=table.league, game=game
        )
    return words("The host has no results of {game} for these players yet.", game=game)


def _named(rank: Rank) -> str:
    return f"{rank.place}. {rank.name}"


def _rating(rank: Rank, words: Words) -> str:
    change = _change(rank, words)
    return words.decimal(rank.rating) + (f" ({change.text})" if change else "")


def _change(rank: Rank, words: Words) -> Text | None:
    if not rank.change:
        return None
    return Text(words.decimal(rank.change, signed=True), "good" if rank.change > 0 else "warning")
