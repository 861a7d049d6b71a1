"""Dates as people type them: 2026-12-01, 1.12.2026, 1 dec, yesterday, 3 weeks, week 50.

dateparser would be the library for it, but fails on "i torsdags", "denne uka" and "vecka 50", and
takes "1:a december" for today.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from kortnet.engine.refusals import Refused
from kortnet.games import GAMES
from kortnet.text.language import languages
from kortnet.text.words import N_, Words

MAX_LENGTH = 60
FIRST_YEAR = 2020  # a year of two digits is not read as one before this, or in the future
# A catalogue gives each in its own language, in this order. A slash separates spellings.
_MONTHS = N_(
    "january february march april may june july august september october november december"
)
_WEEKDAYS = N_("monday tuesday wednesday thursday friday saturday sunday")
_RECENT_DAYS = N_("today yesterday daybeforeyesterday")
_SPANS = N_("days weeks months years")
_PERIODS = N_("thisweek thismonth thisyear")
_LAST = N_("last past")
_YEAR_AGO = N_("yesteryear")
_FILLERS = N_("a the of ago st nd rd th")
_SINCE = N_("since from")
_FEASTS = N_("christmas/christmaseve/xmas newyear/newyears/newyearsday")
_ORDINALS = N_(
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth twentyfirst "
    "twentysecond twentythird twentyfourth twentyfifth twentysixth twentyseventh twentyeighth "
    "twentyninth thirtieth thirtyfirst"
)
_NUMBERS = N_("one two three four five six seven eight nine ten eleven twelve")
_DAYS_IN, _WEEKS = (1, 7, 30, 365), 1
_FEAST_DAYS = (12, 24), (1, 1)


def read_date(typed: str, today: date, words: Words) -> date:
    """Refuses one that can be read in two ways. Without a year, it is the latest such day."""
    text = typed.strip().casefold()
    text = re.sub(r"[t ]\d\d?:\d\d[\d:.+z-]*$", "", text)  # a time of day is passed over
    spoken = [GAMES.words(one) for one in dict.fromkeys([words.language, "en", *languages()])]
    openings = "|".join(re.escape(word) for one in spoken for word in one(_SINCE).split())
    text = re.sub(rf"^({openings})( och med| og med)?\s+", "", text)
    readings = set(_readings(text, today, spoken)) if len(text) <= MAX_LENGTH else set()
    if not readings:
        raise Refused("bad_date", text=typed)
    if len(readings) > 1:
        first, *_, second = sorted(readings)
        raise Refused("ambiguous_date", text=typed, first=str(first), second=str(second))
    return readings.pop()


def _readings(text: str, today: date, spoken: list[Words]) -> Iterator[date]:
    numbers, names = re.findall(r"[0-9]+", text), re.findall(r"[^\W\d_]+", text)
    if numbers and names and len(numbers + names) > 2 and text.startswith(names[0]):
        names = names[_is_weekday(names[0], spoken) :]  # it adds nothing to "Mon 21 Dec"
    if not names:
        # A year's two digits may come first even where the month never does.
        day_first = spoken[0].within("the order in 1/12", "either") == "day first"
        day_first &= len(numbers) == 2 or "/" in text
        yield from _in_digits(numbers, today, day_first=day_first or "." in text)
        return
    yield from _feasts(numbers, names, today, spoken)
    counts = not text[-1].isdigit()  # "week 50" is not 50 weeks
    for words in spoken:
        with suppress(ValueError, OverflowError):
            yield _in_words(*_in_figures(numbers, names, words), today, words, counts=counts)
            return


def _feasts(
    numbers: list[str], names: list[str], today: date, spoken: list[Words]
) -> Iterator[date]:
    """One that is spelled like a month, as "jul" is, counts only in the reader's own language."""
    if len(numbers) > 1 or (numbers and len(numbers[0]) != 4):
        return
    for words in spoken:
        name = "".join(name for name in names if name not in words(_LAST).split())
        feast = _number_of(name, words(_FEASTS), whole=True)
        if feast is not None and (words is spoken[0] or _number_of(name, words(_MONTHS)) is None):
            with suppress(ValueError):
                yield _day(numbers[0] if numbers else None, *_FEAST_DAYS[feast], today)


def _is_weekday(name: str, spoken: list[Words]) -> bool:
    return any(_number_of(name, words(_WEEKDAYS)) is not None for words in spoken)


def _in_figures(numbers: list[str], names: list[str], words: Words) -> tuple[list[str], list[str]]:
    """With a number that is spelled out moved from the names to the numbers."""
    for length in (2, 1):  # "twenty-first" is two words
        for at in range(len(names) - length + 1):
            spelled = "".join(names[at : at + length])
            for listed in (_NUMBERS, _ORDINALS):
                if (found := _number_of(spelled, words(listed), least=2, whole=True)) is not None:
                    return [str(found + 1), *numbers], names[:at] + names[at + length :]
    return numbers, names


def _in_digits(numbers: list[str], today: date, *, day_first: bool) -> Iterator[date]:
    if len(numbers) == 1 and len(digits := numbers[0]) in (6, 8):
        splits = [(2, 4)] if len(digits) == 6 else [(4, 6), (2, 4)]
        for one, two in splits:
            yield from _in_digits(
                [digits[:one], digits[one:two], digits[two:]], today, day_first=False
            )
        return
    match [len(number) for number in numbers]:
        case [4] | [4, 1 | 2] | [4, 1 | 2, 1 | 2]:
            orders = ["ymd"]
        case [1 | 2, 4]:
            orders = ["my"]
        case [1 | 2, 1 | 2] | [1 | 2, 1 | 2, 4]:
            orders = ["dmy"] if day_first else ["dmy", "mdy"]
        case [1 | 2, 1 | 2, 2]:
            orders = ["dmy"] if day_first else ["dmy", "mdy", "ymd"]
        case _:
            orders = []
    for order in orders:
        parts = dict(zip(order, numbers, strict=False))
        with suppress(ValueError):
            yield _day(parts.get("y"), int(parts.get("m", 1)), int(parts.get("d", 1)), today)


def _in_words(
    numbers: list[str], names: list[str], today: date, words: Words, *, counts: bool
) -> date:
    """Raises ValueError if it is no date in that language."""
    last, passed_over = words(_LAST).split(), words(_FILLERS).split()
    name = "".join(name for name in names if name not in last + passed_over)
    is_last = any(name in last for name in names)
    if not numbers and (back := _number_of(name, words(_RECENT_DAYS))) is not None:
        return today - timedelta(back)
    if not numbers and (weekday := _number_of(name, words(_WEEKDAYS))) is not None:
        return today - timedelta((today.weekday() - weekday) % 7 or 7 * is_last)
    if not numbers and (period := _number_of(name, words(_PERIODS), whole=True)) is not None:
        monday = today - timedelta(today.weekday())
        return (monday, today.replace(day=1), today.replace(month=1, day=1))[period]
    years = [number for number in numbers if len(number) == 4]
    day, *year = [*([number for number in numbers if len(number) != 4] or ["1"]), *years]
    if len(numbers) <= 2 and (month := _number_of(name, words(_MONTHS))) is not None:
        latest = today.replace(day=1) - timedelta(1) if is_last else today
        return _day(year[0] if year else None, month + 1, int(day), latest)
    if not numbers and name in words(_YEAR_AGO).split():
        return today - timedelta(_DAYS_IN[-1])
    span = _number_of(name, words(_SPANS), least=1)
    if counts and span is not None and len(numbers) <= 1 and (numbers or len(names) > 1):
        return today - timedelta(int(numbers[0] if numbers else 1) * _DAYS_IN[span])
    if not counts and span == _WEEKS and len(numbers) == len(years) + 1 <= 2:
        return _monday_of(years[0] if years else None, int(day), today)
    raise ValueError("not a date")


def _monday_of(year: str | None, week: int, today: date) -> date:
    now = today.isocalendar()
    if year is None:
        return date.fromisocalendar(now.year - (week > now.week), week, 1)
    return date.fromisocalendar(_day(year, 1, 1, today).year, week, 1)


def _number_of(name: str, listed: str, *, least: int = 3, whole: bool = False) -> int | None:
    """Of the first that begins so."""
    for number, spellings in enumerate(listed.split()):
        known = [one if whole else one[: len(name)] for one in spellings.split("/")]
        if len(name) >= least and name in known:
            return number
    return None


def _day(year: str | None, month: int, day: int, today: date) -> date:
    if year is None:
        return date(today.year - ((month, day) > (today.month, today.day)), month, day)
    found = date(int(year) + 2000 * (len(year) <= 2), month, day)
    if found.year < 1970 or (len(year) <= 2 and not date(FIRST_YEAR, 1, 1) <= found <= today):
        raise ValueError("an unlikely year")
    return found
