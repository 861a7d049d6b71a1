"""The standings as a table shows them, and the evening's matches."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from kortnet.engine.actions import AskRecord
from kortnet.engine.league_view import (
    Entrant,
    ListedResult,
    Rank,
    Standings,
    TournamentRecord,
    champions,
)
from kortnet.engine.match_result import MatchResult, result_numbered
from kortnet.engine.plaintext import name_key
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import AskWhom, Block, LeagueTable, Offer, Page, ScoreRow, Text
from kortnet.engine.table_view import TableView
from kortnet.games import GAMES
from kortnet.present.explain import explain
from kortnet.present.faces import face_named
from kortnet.text.language import languages
from kortnet.text.words import N_, Words

SHORT_ID, LEADERS_IN_A_LINE = 8, 5


def league_named(typed: str, words: Words) -> str:
    """Empty for the words that the manual gives for no league. Any other is a name."""
    spoken = [words, *map(GAMES.words, languages())]
    nones = {word for one in spoken for word in (one("off"), one("none"))}
    return "" if typed.casefold() in nones else typed


def all_standings(table: TableView) -> list[Standings]:
    """Those of the match at hand come first."""
    return [one for one in [table.standings, *table.league_view.others] if one.ranks]


def league_table(table: TableView, words: Words) -> LeagueTable | None:
    """For the lobby and the result. Nothing while the host's figures are from before a change."""
    ended = result_numbered(table.match, table.results)
    after = ended.match if ended else ""
    for standings in all_standings(table):
        if (standings.game, standings.after) == (table.game, after):
            shown = _shown(table, standings, words, with_ratings=False)
            latest = next((one for one in _kept_tournaments(table) if one.game == table.game), None)
            if latest and latest.champions:
                who = words.listed(latest.champions)
                title = words("{who} won the latest tournament", who=who)
                shown.note = f"{title}. {shown.note}".rstrip()
                shown.line = ". ".join(filter(None, [shown.line, title]))
            return shown
    return None


def heading(league: str, game: str, words: Words, *, against_bots: bool) -> str:
    parts = [
        league or words("Standings"),
        GAMES.title_of(game),
        words("against bots") if against_bots else "",
    ]
    return ", ".join(filter(None, parts))


def ranks_table(
    title: str, ranks: Sequence[Rank], words: Words, *, with_ratings: bool = True
) -> LeagueTable:
    ranks = in_order(ranks, words)
    columns = {
        words("played"): [str(rank.played) for rank in ranks],
        words("won"): [str(rank.won) for rank in ranks],
    }
    if any(rank.titles for rank in ranks):
        columns[words("titles")] = [str(rank.titles or "") for rank in ranks]
    columns[words("form")] = [form(rank.form, words) for rank in ranks]
    if with_ratings:
        columns[words("rating")] = [words.decimal(rank.rating) for rank in ranks]
    rows = [
        ScoreRow(rank.name, cells, place=None if rank.provisional else rank.place, form=rank.form)
        for rank, *cells in zip(ranks, *columns.values(), strict=True)
    ]
    for row, rank in zip(rows, ranks, strict=True):
        row.merit = rank.rating
    needed = words("Those without a place have played too few matches yet.")
    note = needed if any(one.provisional for one in ranks) else ""
    return LeagueTable(title, [*columns], rows, "", note, [*columns].index(words("form")))


def tournament_table(standings: Sequence[Entrant], me: str, words: Words) -> LeagueTable:
    """A pair is one row. It has the figures of both, if they came to the final apart."""
    sides: dict[tuple[str, ...], list[Entrant]] = {}
    for one in sorted(standings, key=lambda one: (one.place, words.alphabetical(one.name))):
        sides.setdefault(tuple(one.side), []).append(one)
    rows = [_entrants_row(side, me, words) for side in sides.values()]
    brief = [row for at, row in enumerate(rows) if at < LEADERS_IN_A_LINE or row.stressed]
    title = words("Tournament")
    line = f"{title}: {', '.join(f'{row.placed} {row.cells[-1]}' for row in brief)}"
    columns, crowned = [words("won"), words("points")], bool(champions([*standings]))
    return LeagueTable(title, columns, rows, line, how_scored(words), crowned=crowned)


def running_table(table: TableView, me: str, words: Words) -> LeagueTable:
    """Of the tournament that the room holds, with faces, and with who has moved."""
    assert table.tournament
    shown = tournament_table(table.tournament.standings, me, words)
    sides = {
        " & ".join(sorted(one.side, key=words.alphabetical)): one.side
        for one in table.tournament.standings
    }
    changes = zip(table.tournament.standings, table.tournament.changes, strict=False)
    former = {one.name: place for one, (place, _) in changes}
    for row in shown.rows:
        row.faces = [face_named(table, name) for name in sides[row.name]]
        row.former_place = former.get(sides[row.name][0])
    return shown


def kept_tournament_table(record: TournamentRecord, me: str, words: Words) -> LeagueTable:
    shown = tournament_table(record.standings, me, words)
    day = f"{local_time(record.at):%Y-%m-%d}"
    parts = [f"{shown.heading} {day}", record.league, GAMES.title_of(record.game)]
    shown.heading, shown.note = ", ".join(filter(None, parts)), _how_it_went(record, words)
    return shown


def tournament_tables(
    table: TableView, me: str, words: Words
) -> tuple[list[LeagueTable], list[LeagueTable]]:
    """The one that the table is holding, if any, and the latest ones before it."""
    merged = {name_key(name): person for name, person in table.league_view.merged.items()}
    me, running = merged.get(name_key(me), me), table.tournament
    return (
        [running_table(table, me, words)] if running and running.standings else [],
        [kept_tournament_table(one, me, words) for one in _kept_tournaments(table)],
    )


def titles_won(rank: Rank, words: Words) -> str:
    return words.plural("Has won {count} tournament.", "Has won {count} tournaments.", rank.titles)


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


def how_scored(words: Words) -> str:
    return words(
        "A match gives from 10 points for first place to 0 for last. Ties go by wins, and then by "
        "the opponents' points. The final decides the top places."
    )


def standings_page(table: TableView, words: Words, me: str = "") -> Page:
    running, earlier = tournament_tables(table, me, words)
    rated = [Block(table=_shown(table, one, words)) for one in all_standings(table)]
    blocks = [
        *(Block(table=one) for one in running),
        *rated,
        Block(how_rated(words) if rated else _why_none(table, words)),
        *(Block(table=one) for one in earlier),
    ]
    page = Page("standings", blocks)
    page.title = words("Standings")
    if rated and table.league_view.names:
        page.offers = [Offer("record", words("someone's record"), AskWhom("record"), "r")]
    return page


def standings_lines(table: TableView, words: Words, me: str = "") -> list[str]:
    running, earlier = tournament_tables(table, me, words)
    rated = _rating_lines(table, words) or [_why_none(table, words)]
    return [*_tournament_lines(running), *rated, *_tournament_lines(earlier)]


def _tournament_lines(tables: list[LeagueTable]) -> list[str]:
    lines = []
    for shown in tables:
        lines.append(f"{shown.heading}:")
        for row in shown.rows:
            mark = f", {row.mark.text}" if row.mark else ""
            lines.append(f"{row.placed}: {row.cells[-1]}{mark}")
        lines.append(shown.note)
    return lines


def _rating_lines(table: TableView, words: Words) -> list[str]:
    lines = []
    for standings in all_standings(table):
        lines.append(f"{_heading(table, standings, words)}:")
        for one in in_order(standings.ranks, words):
            who = words("{who}, provisional", who=one.name) if one.provisional else _placed(one)
            change = f" ({words.decimal(one.change, signed=True)})" if one.change else ""
            sentence = words("{who}: won {won} of {played}, rating {rating}.")
            rating = words.decimal(one.rating) + change
            line = sentence.format(who=who, won=one.won, played=one.played, rating=rating)
            lines.append(f"{line} {titles_won(one, words)}" if one.titles else line)
    return lines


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
        told = words(
            "match {number}, {outcome}", number=result.number, outcome=outcome(result, words)
        )
        by_game.setdefault(result.game, []).append(told)
    return [f"{GAMES.title_of(game)}: {'; '.join(matches)}." for game, matches in by_game.items()]


def outcome(result: MatchResult, words: Words) -> str:
    if winners := [winner.name for winner in result.winners]:
        return words("won by {who}", who=words.listed(winners))
    return words("ended early") if result.early else words("a draw")


def _kept_tournaments(table: TableView) -> list[TournamentRecord]:
    running = table.tournament.id if table.tournament else None
    return [one for one in table.league_view.tournaments if one.id != running]


def _entrants_row(side: list[Entrant], me: str, words: Words) -> ScoreRow:
    first, whole = side[0], f"{words.decimal_mark}0"
    figures = dict.fromkeys((one.wins, one.points) for one in side)
    return ScoreRow(
        " & ".join(sorted(first.side, key=words.alphabetical)),
        [
            " & ".join(str(wins) for wins, _ in figures),
            " & ".join(words.decimal(points).removesuffix(whole) for _, points in figures),
        ],
        place=first.place,
        merit=first.points,
        stressed=name_key(me) in map(name_key, first.side),
        mark=Text(words("in the final"), "good") if first.finalist else None,
    )


def _how_it_went(record: TournamentRecord, words: Words) -> str:
    if record.champions:
        told = words.plural(
            "Won by {who}, after {count} match and a final.",
            "Won by {who}, after {count} matches and a final.",
            record.matches,
            who=words.listed(record.champions),
        )
    elif record.called_off:
        told = words("Called off, so nobody won it.")
    else:
        told = words("Unfinished: no final has decided it.")
    if not record.lacking:
        return told
    lacking = words.plural(
        "{count} of its results has not reached this laptop, so the places may be wrong.",
        "{count} of its results have not reached this laptop, so the places may be wrong.",
        record.lacking,
    )
    return f"{told} {lacking}"


def _why_none(table: TableView, words: Words) -> str:
    if problem := table.standings.problem:
        return explain(problem, words)
    if not table.game:
        return words("Each game has its own standings, and no game is chosen yet.")
    game = GAMES.title_of(table.game)
    if table.league_withheld:
        return explain(Refused("league_withheld", league=table.league), words)
    if table.league:
        return words(
            "The host's laptop has no results of {game} in {league}. If there are any, they come "
            "when a laptop that has them joins and shares the league.",
            league=table.league,
            game=game,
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
        row.faces = [face_named(table, rank.name)]
        row.stressed = name_key(rank.name) in here or (is_latest and rank.change is not None)
        if is_latest and rank.change:
            change = words("rating {change}", change=words.decimal(rank.change, signed=True))
            row.mark = Text(change, "good" if rank.change > 0 else "warning")
        if table.league_view.names:  # a view that had to be cut down names nobody to ask about
            row.offer = Offer(f"record {rank.name}", rank.name, AskRecord(rank.name))
        if row.stressed:
            who = rank.name if rank.provisional else row.placed
            briefly.append(f"{who} {rank.won}/{rank.played}")
    title = f"{table.league or words('Standings')} ({words('won/played')})"
    shown.line = f"{title}: {', '.join(briefly)}" if briefly else ""
    return shown


def _placed(rank: Rank) -> str:
    return f"{rank.place}. {rank.name}"
