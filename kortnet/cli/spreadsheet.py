"""CSV that a spreadsheet opens with a double click."""

import csv
import io
import re
import sys
from collections.abc import Iterable, Sequence

from kortnet.text.words import Words

Cell = str | int | float | None
# At the start of a cell, and wherever a spreadsheet with another separator would start one.
_FORMULA = re.compile(r"""(^|[,;])(?=[\s"]*[-=+@－＝＋＠])""")


def print_csv(rows: Iterable[Sequence[Cell]], words: Words) -> None:
    """Where the decimal mark is a comma, spreadsheets expect semicolons between the cells."""
    mark = words.decimal_mark
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if mark == "," else ",")
    writer.writerows([_cell(value, mark) for value in row] for row in rows)
    sys.stdout.buffer.write(text.getvalue().encode("utf-8-sig"))  # Excel needs the mark for åäö


def _cell(value: Cell, mark: str) -> Cell:
    if isinstance(value, str):
        return _FORMULA.sub(r"\1'", value)
    return str(value).removesuffix(".0").replace(".", mark) if isinstance(value, float) else value
