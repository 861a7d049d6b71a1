"""The standings as a table shows them, and the evening's matches."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from kortnet.engine.actions import AskRecord
from kortnet.engine.house_rules import SWITCH
from kortnet.engine.league_view import ListedResult, Rank, Standings
from kortnet.engine.match_result import MatchResult, result_numbered
from kortnet.engine.plaintext import name_key
from kortnet.engine.screen import Block, Choice, LeagueTable, Offer, Page, ScoreRow, Text
from kortnet.engine.table_view import TableView
from kortnet.games import GAMES
from kortnet.present.explain import explain
from kortnet.text.words import N_, Words

SHORT_ID = 8


def league_named(typed: str, words: Words) -> str:
    """Empty for the words that mean no league."""
    plain = typed.casefold()
    return "" if SWITCH.get(plain) is False or plain in ("none", words("none")) else typed


def all_standings(table: TableView) -> list[Standings]:
    """Those of the match at hand come first."""
    return [one for one in [table.standings, *table.league_view.others] if one.ranks]


def league_table(table: TableView, words: Words) -> LeagueTable | None:
    """For the lobby and the result. Nothing while the host's figures are from before a change."""
    ended = result_numbered(table.match, table.results)
    after = ended.match if ended and table.phase == "match_over" else ""
    for standings in all_standings(table):
        if (standings.game, standings.after) == (table.game, after):
            return _shown(table, standings, words, with_ratings=False)
    return None


def heading(league: str, game: str, words: Words, *, against_bots: bool) -> str:
    parts = [
        league or words("Standings"),
        GAMES.title_of(game),
        words("against bots") * against_bots,
    ]
    return ", ".join(filter(None, parts))


def ranks_table(
    title: str, ranks: Sequence[Rank], words: Words, *, with_ratings: bool = True
) -> LeagueTable:
    columns = [words("played"), words("won"), words("form"), *[words("rating")] * with_ratings]
    rows = []
    for rank in in_order(ranks, words):
        cells = [
            str(rank.played),
            str(rank.won),
            form(rank.form, words),
            words.decimal(rank.rating),
        ]
        rows.append(ScoreRow(_named(rank), cells[: len(columns)]))
    needed = words("* Provisional: too few matches to be placed yet.")
    return LeagueTable(title, columns, rows, "", needed * any(one.provisional for one in ranks))


def in_order(ranks: Sequence[Rank], words: Words) -> list[Rank]:
    return sorted(ranks, key=lambda rank: (rank.place, -rank.won, words.alphabetical(rank.name)))


def form(letters: str, words: Words) -> str:
    won, lost = words.within("letter for a win", "W"), words.within("letter for a loss", "L")
    return letters.translate({ord("W"): won, ord("L"): lost})


def how_rated(words: Words) -> str:
    return words(
        "The order goes by rating, which rises most when you beat many players, or strong ones. "
        "Form is the latest wins (W) and losses (L), with the last one last."
    )


def standings_page(table: TableView, words: Words) -> Page:
    blocks = [Block(table=_shown(table, one, words)) for one in all_standings(table)]
    page = Page(
        "standings", [*blocks, Block(how_rated(words) if blocks else _why_none(table, words))]
    )
    page.title = words("Standings")
    if blocks and table.league_view.names:
        page.offers = [Offer("record", words("someone's record"), Choice("ask", "record"), "r")]
    return page


def standings_lines(table: TableView, words: Words) -> list[str]:
    lines = []
    for standings in all_standings(table):
        lines.append(f"{_heading(table, standings, words)}:")
        for one in in_order(standings.ranks, words):
            who = words("{who}, provisional", who=one.name) if one.provisional else _named(one)
            change = f" ({words.decimal(one.change, signed=True)})" if one.change else ""
            sentence = words("{who}: won {won} of {played}, rating {rating}.")
            rating = words.decimal(one.rating) + change
            lines.append(sentence.format(who=who, won=one.won, played=one.played, rating=rating))
    return lines or [_why_none(table, words)]


def listed_line(result: ListedResult, words: Words) -> str:
    sentence = N_("{who} beat {others}") if result.winners else N_("no winner among {others}")
    told = words(sentence, who=words.listed(result.winners), others=", ".join(result.others))
    when = f"{local_time(result.at):%Y-%m-%d %H:%M}"
    return f"{when} {GAMES.title_of(result.game)}: {told} [{result.match[:SHORT_ID]}]"


def local_time(at: int) -> datetime:
    """Not before 1970's second day, which Windows cannot convert."""
    since_1970 = max(timedelta(seconds=at // 1000), timedelta(days=2))
    return (datetime(1970, 1, 1, tzinfo=UTC) + since_1970).astimezone()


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


def _heading(table: TableView, standings: Standings, words: Words) -> str:
    return heading(table.league, standings.game, words, against_bots=standings.against_bots)


def _shown(
    table: TableView, standings: Standings, words: Words, *, with_ratings: bool = True
) -> LeagueTable:
    ranks, here = in_order(standings.ranks, words), {name_key(one.name) for one in table.seats}
    shown = ranks_table(_heading(table, standings, words), ranks, words, with_ratings=with_ratings)
    is_latest, briefly = standings is table.standings, []
    for rank, row in zip(ranks, shown.rows, strict=True):
        row.stressed = name_key(rank.name) in here or (is_latest and rank.change is not None)
        if is_latest and rank.change:
            change = words("rating {change}", change=words.decimal(rank.change, signed=True))
            row.mark = Text(change, "good" if rank.change > 0 else "warning")
        if table.league_view.names:  # an earlier release has no records to give
            row.offer = Offer(f"record {rank.name}", rank.name, AskRecord(rank.name))
        if row.stressed:
            who = rank.name if rank.provisional else row.name
            briefly.append(f"{who} {rank.won}/{rank.played}")
    title = f"{table.league or words('Standings')} ({words('won/played')})"
    shown.line = f"{title}: {', '.join(briefly)}" if briefly else ""
    return shown


def _named(rank: Rank) -> str:
    return f"* {rank.name}" if rank.provisional else f"{rank.place}. {rank.name}"
