"""One person's record, and standings and past matches as `kortnet stats` prints them."""

import textwrap
from collections.abc import Iterator, Sequence

from kortnet.engine.league_view import RecordSummary
from kortnet.engine.match_result import MatchResult
from kortnet.engine.screen import Block, LeagueTable, Offer, Page, Read
from kortnet.games import GAMES
from kortnet.present.standings import SHORT_ID, form, heading, local_time, outcome, titles_won
from kortnet.text.words import Words

_BARS, _ASCII_BARS = "▁▂▃▄▅▆▇█", "_.-=*#"
_NOTE_WIDTH = 76


def record_page(records: Sequence[RecordSummary], league: str, words: Words) -> Page:
    blocks = []
    for record in records:
        title = heading(league, record.game, words, against_bots=record.against_bots)
        blocks += [Block(title, heading=True), *record_blocks(record, words)]
    back = Offer("standings", words("Standings"), Read("standings"), "s")
    return Page("record", blocks, offers=[back], title=records[0].rank.name if records else "")


def record_blocks(record: RecordSummary, words: Words) -> Iterator[Block]:
    rank, ratings = record.rank, record.ratings
    place = words("Place {place}.", place=rank.place)
    if rank.provisional:
        place = words.plural(
            "Provisional: placed after {count} more match.",
            "Provisional: placed after {count} more matches.",
            rank.lacking,
        )
    won = words("Won {won} of {played}.", won=rank.won, played=rank.played)
    yield Block(f"{place} {won} {words('Rating {rating}.', rating=words.decimal(rank.rating))}")
    if rank.titles:
        yield Block(titles_won(rank, words))
    yield Block(words("Form, the latest last: {form}", form=" ".join(form(record.form, words))))
    if len(ratings) > 1:
        first, last = words.decimal(ratings[0]), words.decimal(ratings[-1])
        label = words("Rating over time, from {first} to {last}:", first=first, last=last)
        yield Block(label, chart=ratings)
    if partner := record.partner:
        sentence = words("Best partner: {who}, won {won} of {played} together.")
        yield Block(
            sentence.format(who=partner.name, won=partner.won_together, played=partner.together)
        )
    for key, statistic in GAMES.statistics.items():
        if key in record.figures:
            yield Block(statistic.in_a_record(record.figures[key], words))
    if rows := [[one.name, str(one.ahead), str(one.behind)] for one in record.rivals]:
        yield Block(words("Head to head"), heading=True)
        yield Block(grid=[["", words("ahead"), words("behind")], *rows])


def spoken_record(record: RecordSummary, words: Words) -> str:
    rivals = [
        words("Ahead of {who}: {ahead}, behind: {behind}.").format(
            who=one.name, ahead=one.ahead, behind=one.behind
        )
        for one in record.rivals
    ]
    blocks = record_blocks(record, words)
    plain = [block.text for block in blocks if block.text and not (block.chart or block.heading)]
    title = heading(record.rank.name, record.game, words, against_bots=record.against_bots)
    return "\n".join([f"{title}:", *plain, *rivals])


def record_lines(record: RecordSummary, words: Words, *, ascii_only: bool) -> Iterator[str]:
    for block in record_blocks(record, words):
        if block.grid:
            yield from aligned(block.grid)
        else:
            yield f"{block.text} {bars(block.chart, ascii_only=ascii_only)}".rstrip()


def table_lines(table: LeagueTable) -> list[str]:
    rows = [["", *table.columns], *([row.placed, *row.cells] for row in table.rows)]
    heading, *lines = aligned(rows)
    marked = [
        f"{line}  {row.mark.text}" if row.mark else line
        for line, row in zip(lines, table.rows, strict=True)
    ]
    return [heading, *marked, *textwrap.wrap(table.note, _NOTE_WIDTH)]


def bars(values: Sequence[float], *, ascii_only: bool) -> str:
    if not values:
        return ""
    heights, low = _ASCII_BARS if ascii_only else _BARS, min(values)
    span = max(values) - low or 1
    return "".join(heights[round((value - low) / span * (len(heights) - 1))] for value in values)


def match_line(result: MatchResult, words: Words, *, struck: bool) -> str:
    placed = sorted(result.players, key=lambda player: player.place)
    parts = (
        result.match[:SHORT_ID],
        f"{local_time(result.at):%Y-%m-%d %H:%M}",
        result.league,
        GAMES.title_of(result.game),
        ", ".join(f"{player.name} {player.score}" for player in placed),
        words("struck out") if struck else outcome(result, words),
    )
    return "  ".join(filter(None, parts))


def aligned(rows: list[list[str]], to_the_left: int = 1) -> list[str]:
    """So many columns to the left, and the others to the right."""
    widths, lines = [max(map(_width, column)) for column in zip(*rows, strict=True)], []
    for row in rows:
        cells = []
        for at, cell in enumerate(row):
            space = " " * (widths[at] - _width(cell))
            cells.append(cell + space if at < to_the_left else space + cell)
        lines.append("  ".join(cells).rstrip())
    return lines


def _width(text: str) -> int:
    if max(text, default="") < "\u0300":
        return len(text)
    from wcwidth import wcswidth  # slow to load, and most names need none of it

    return max(wcswidth(text), 0) or len(text)
