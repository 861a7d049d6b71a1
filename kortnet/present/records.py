"""Standings, one person's record and past matches, as `kortnet stats` prints them."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from kortnet.engine.match_result import MatchResult, Rank
from kortnet.games import GAMES
from kortnet.league.standings import Meetings, Outing, Record
from kortnet.present.standings import columns, outcome
from kortnet.text.words import Words

FORM_LENGTH, CHART_WIDTH, RIVALS_SHOWN, SHORT_ID = 10, 40, 8, 8
_BARS, _ASCII_BARS = "▁▂▃▄▅▆▇█", "_.-=*#"


def standings_table(ranks: Sequence[Rank], words: Words) -> list[str]:
    digits = len(str(ranks[-1].place))
    rows = [
        [
            f"{one.place:{digits}}. {one.name}",
            str(one.played),
            str(one.won),
            words.decimal(one.rating),
        ]
        for one in ranks
    ]
    return _aligned([["", *columns(words)], *rows])


def record_lines(rank: Rank, record: Record, words: Words, *, ascii_only: bool) -> list[str]:
    summary = words(
        "Place {place}, with the rating {rating}. Won {won} of {played}.",
        place=rank.place,
        rating=words.decimal(rank.rating),
        won=rank.won,
        played=rank.played,
    )
    form = " ".join(_letter(outing, words) for outing in record.outings[-FORM_LENGTH:])
    lines = [summary, words("Form, the latest last: {form}", form=form)]
    if len(ratings := [outing.rating for outing in record.outings]) > 1:
        first, last = words.decimal(ratings[0]), words.decimal(ratings[-1])
        drawn = chart(ratings, _ASCII_BARS if ascii_only else _BARS)
        lines.append(words("Rating over time: {chart}", chart=f"{first} {drawn} {last}"))
    if partner := best_partner(record):
        sentence = words("Best partner: {who}, won {won} of {played} together.")
        lines.append(
            sentence.format(who=partner.name, won=partner.won_together, played=partner.together)
        )
    for key, statistic in GAMES.statistics.items():
        if figures := record.figures.get(key):
            lines.append(statistic.in_a_record(figures, words))
    if met := rivals(record)[:RIVALS_SHOWN]:
        rows = [[one.name, str(one.ahead), str(one.behind)] for one in met]
        lines += _aligned([[words("Head to head"), words("ahead"), words("behind")], *rows])
    return lines


def best_partner(record: Record) -> Meetings | None:
    """By the share of wins, with a win and a loss added, so that one lucky match is not best."""
    partners = [one for one in record.meetings if one.won_together]
    return max(partners, key=lambda one: (one.won_together + 1) / (one.together + 2), default=None)


def rivals(record: Record) -> list[Meetings]:
    """Those most often met come first."""
    met = [one for one in record.meetings if one.ahead or one.behind]
    return sorted(met, key=lambda one: -one.ahead - one.behind)


def chart(values: Sequence[float], bars: str) -> str:
    count = min(len(values), CHART_WIDTH)
    shown = [values[round(at * (len(values) - 1) / (count - 1))] for at in range(count)]
    low, span = min(shown), max(shown) - min(shown) or 1
    return "".join(bars[round((value - low) / span * (len(bars) - 1))] for value in shown)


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


def local_time(at: int) -> datetime:
    """Not before 1970's second day, which Windows cannot convert."""
    since_1970 = max(timedelta(seconds=at // 1000), timedelta(days=2))
    return (datetime(1970, 1, 1, tzinfo=UTC) + since_1970).astimezone()


def _letter(outing: Outing, words: Words) -> str:
    if outing.won:
        return words.within("letter for a win", "W")
    return "-" if outing.early or outing.place == 1 else words.within("letter for a loss", "L")


def _aligned(rows: list[list[str]]) -> list[str]:
    """The first column to the left, and the others to the right."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for label, *cells in rows:
        line = label + " " * (widths[0] - _width(label))
        for cell, width in zip(cells, widths[1:], strict=True):
            line += " " * (width + 2 - _width(cell)) + cell
        lines.append(line)
    return lines


def _width(text: str) -> int:
    if max(text, default="") < "\u0300":
        return len(text)
    from wcwidth import wcswidth  # slow to load, and most names need none of it

    return max(wcswidth(text), 0) or len(text)
