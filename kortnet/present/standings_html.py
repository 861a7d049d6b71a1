"""The standings as one web page that needs nothing else: no script, and no link to anywhere."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple

from kortnet.engine.screen import LeagueTable
from kortnet.league.standings import History
from kortnet.present.standings import how_rated, local_time
from kortnet.text.words import Words

_WIDTH, _HEIGHT, _MARGIN = 400, 220, 36
# Okabe and Ito's colours, which colour-blind readers can tell apart, with grey for their yellow.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#000000", "#56b4e9", "#888888", "#e69f00")
_HEAD = """<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { max-width: 40rem; margin: auto; padding: 1rem; font-family: system-ui, sans-serif;
  color: #1c2420; background: #fff; overflow-wrap: break-word }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .4em .3em; text-align: right; border-bottom: 1px solid #ccd }
th:first-child { text-align: left; word-break: break-word }
th[scope=col], td { font-size: .8em }
th small { font-weight: normal; color: #17693a; white-space: nowrap }
figure { margin: 1rem 0 }
figcaption span { display: inline-block; margin-right: 1em }
polyline { fill: none; stroke-width: 2; stroke-linejoin: round }
text { font-size: 11px; fill: #555 }
</style>"""


class Section(NamedTuple):
    table: LeagueTable
    histories: Mapping[str, History] | None = None  # by name, the best first; a tournament has none


def standings_html(
    title: str, sections: Sequence[Section], words: Words, evening: Sequence[str] = ()
) -> str:
    parts = [f'<!doctype html>\n<html lang="{words.language}">', _HEAD]
    parts += [_element("title", title), _element("h1", title)]
    if evening:
        parts += [_element("h2", words("This evening")), *(_element("p", one) for one in evening)]
    for table, histories in sections:
        parts += [_element("h2", table.heading), _table(table), _element("p", table.note)]
        parts.append(_chart(histories or {}, words))
    if any(section.histories is not None for section in sections):
        parts.append(_element("p", how_rated(words)))
    return "\n".join([*parts, "</html>\n"])


def _element(tag: str, text: str, attributes: str = "") -> str:
    """All text comes through here."""
    return f"<{tag}{attributes}>{escape(text)}</{tag}>"


def _table(table: LeagueTable) -> str:
    lines = ["".join(_element("th", text, ' scope="col"') for text in ["", *table.columns])]
    for row in table.rows:
        cells = (_element("td", cell) for cell in row.cells)
        mark = f" {_element('small', row.mark.text)}" if row.mark else ""
        lines.append(f'<th scope="row">{_element("span", row.placed)}{mark}</th>{"".join(cells)}')
    return "<table>" + "\n".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def _chart(histories: Mapping[str, History], words: Words) -> str:
    if not (points := [point for history in histories.values() for point in history]):
        return ""
    times, ratings = zip(*points, strict=True)
    first, last, low, high = min(times), max(times), min(ratings), max(ratings)
    # Match by match, since by the clock each lunch would be an upright line.
    steps = {time: step for step, time in enumerate(sorted(set(times)))}
    left, right, top, bottom = _MARGIN, _WIDTH - 8, 10, _HEIGHT - 24

    def place(time: int, rating: float) -> tuple[str, str]:
        x = left + (right - left) * steps[time] / (steps[last] or 1)
        return f"{x:.0f}", f"{bottom - (bottom - top) * (rating - low) / (high - low or 1):.0f}"

    shapes = [f'<path d="M{left} {top}V{bottom}H{right}" fill="none" stroke="#aab"/>']
    labels = [
        (words.decimal(high), left - 5, top + 4, "end"),
        (words.decimal(low), left - 5, bottom + 4, "end"),
        (f"{local_time(first):%Y-%m-%d}", left, bottom + 18, "start"),
        (f"{local_time(last):%Y-%m-%d}", right, bottom + 18, "end"),
    ]
    for text, x, y, anchor in labels:
        shapes.append(_element("text", text, f' x="{x}" y="{y}" text-anchor="{anchor}"'))
    legend = []
    for (name, history), colour in zip(histories.items(), _COLOURS, strict=False):
        places = [place(*point) for point in history]
        shapes.append(f'<polyline stroke="{colour}" points="{" ".join(map(",".join, places))}"/>')
        shapes += [f'<circle cx="{cx}" cy="{cy}" r="3" fill="{colour}"/>' for cx, cy in places[-1:]]
        legend.append(f'<span><b style="color:{colour}">●</b> {_element("bdi", name)}</span>')
    label = words("Ratings over time")
    svg = f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{escape(label)}">'
    caption = f"<figcaption>{''.join(legend)}</figcaption>"
    return f"{_element('h3', label)}<figure>{svg}{''.join(shapes)}</svg>{caption}</figure>"
