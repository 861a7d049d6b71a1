"""`kortnet stats`."""

import csv
import io
import re
from datetime import date
from html.parser import HTMLParser

import pytest

from kortnet.cli import main
from kortnet.engine.refusals import Refused
from kortnet.games import GAMES
from kortnet.league.book import open_book
from kortnet.present.dates import read_date
from kortnet.present.standings import local_time
from support.results import keep, result, standings, stats


def brief(lines):
    return [(line["name"], line["played"], line["won"]) for line in lines]


def test_with_no_matches_it_says_so(capsys):
    assert stats(capsys) == "No match has been finished yet.\n"
    assert stats(capsys, "--json") == ""


def test_one_line_for_each_person_and_game(capsys):
    keep(result(1, "Ada", "Bo"), result(2, "ADA", "Bo"), result(3, "Bo", "Ada"))
    keep(result(4, "Ada", "Bot"))
    *lines, practice = standings(capsys)
    assert {line["name"]: line["won"] for line in lines} == {"Ada": 2, "Bo": 1}
    assert list(lines[0]) == [
        "type",
        "name",
        "game",
        "played",
        "won",
        "rating",
        "place",
        "provisional",
        "form",
        "titles",
    ]
    assert (lines[0]["type"], practice["type"], practice["played"]) == (
        "standing",
        "against_bots",
        1,
    )


def test_a_league_a_game_and_a_day_can_be_chosen(capsys):
    late = result(9, "Bo", "Ada", league="Lunch")
    keep(result(1, "Ada", "Bo", league="Lunch"), late, result(2, "Cy+Di", "Ada+Bo"))
    assert {line["name"] for line in standings(capsys, "--league", "lUNCH")} == {"Ada", "Bo"}
    assert {line["game"] for line in standings(capsys, "--game", "Games")} == {"games"}
    since = standings(capsys, "--since", f"{local_time(late.at):%d %B %Y}")
    assert brief(since) == [("Bo", 1, 1), ("Ada", 1, 0)]
    assert "Did you mean Lunch?" in stats(capsys, "--league", "Lunhc")
    assert "Did you mean Ada?" in stats(capsys, "Adda")
    assert "Did you mean Ada?" in stats(capsys, "Adda", "--matches")
    assert "Did you mean --league lunch?" in stats(capsys, "lunch")
    assert "Did you mean --game games?" in stats(capsys, "Games")
    assert ", since 2026-01-02\n" in stats(capsys, "--since", "2.1.2026")


def test_a_persons_record(capsys, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    played = [result(day, "Ada Li+Bo", "Cy+Di") for day in range(3)]
    played += [result(4, "Bo+Di", "Ada Li+Cy"), result(5, "Ada Li+Cy", "Bo+Di")]
    played[0].players[0].figures = {"quickest_grab": 412, "right_calls": 2}
    played[1].players[0].figures = {"quickest_grab": 233, "right_calls": 1}
    keep(*played)
    record = stats(capsys, "ada", "li")
    for line in ("Won 4 of 5", "W W W L W", "Bo, won 3 of 3", "grab: 233 ms", "Right calls: 3"):
        assert line in record
    [chart] = [line.split()[-1] for line in record.splitlines() if "over time" in line]
    assert len(chart) == 5
    assert ["Di", "4", "1"] in [line.split() for line in record.splitlines()]


def test_spellings_are_joined_and_parted_and_results_struck_out(capsys):
    wrong = result(3, "Bo", "Åsa", league="Lunch")
    keep(result(1, "Asa", "Bo", league="Lunch"), result(2, "Åsa", "Bo", league="Lunch"), wrong)
    stats(capsys, "--merge", "asa", "åsa")
    assert wrong.match[:8] in stats(capsys, "--matches", "Bo")
    assert "struck out" in stats(capsys, "--strike", wrong.match[:8].upper())
    assert brief(standings(capsys, "--league", "Lunch")) == [("Åsa", 2, 2), ("Bo", 2, 0)]
    assert brief(standings(capsys, "Asa")) == [("Åsa", 2, 2)]
    assert main(["stats", "--lang", "en", "--merge", "Asa", "Bo"]) == 1
    assert "counts as Åsa already" in capsys.readouterr().err
    stats(capsys, "--unstrike", wrong.match)
    stats(capsys, "--split", "Asa")
    assert sorted(brief(standings(capsys))) == [("Asa", 1, 1), ("Bo", 3, 1), ("Åsa", 2, 1)]
    for flags, why in [
        (["--merge", "Bo", "Asa"], "same match"),
        (["--merge", "Eve", "Bo"], "Nobody called “Eve”"),
        (["--split", "Bo"], "has not been merged"),
        (["--strike", "%%%%"], "No result has the id"),
        (["--strike", ""], "at least 4 characters"),
    ]:
        assert main(["stats", "--lang", "en", *flags]) == 1
        assert why in capsys.readouterr().err


def test_a_merge_can_be_repeated_in_another_league(capsys):
    keep(result(1, "Asa", "Bo", league="Lunch"), result(2, "Åsa", "Bo", league="Lunch"))
    stats(capsys, "--merge", "Asa", "Åsa")
    keep(result(3, "Asa", "Bo", league="Fika"))
    assert {"Asa:", "Åsa:"} <= {*stats(capsys, "Asa").split()}
    assert standings(capsys, "--merge", "Asa", "åsa", "--league", "Fika") == [{"type": "ok"}]
    assert brief(standings(capsys, "Asa")) == [("Åsa", 3, 3)]
    assert ",Asa," not in stats(capsys, "--matches", "--csv")


@pytest.mark.parametrize("listing", [[], ["--matches"]])
@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("sv", ";")])
def test_csv_keeps_letters_and_makes_no_formulas(capsysbinary, language, separator, listing):
    keep(result(1, "Åsa Öst", "=1+1", "@a;-2,+3", league="=A1"))
    assert main(["stats", "--csv", "--lang", language, *listing]) == 0
    printed = capsysbinary.readouterr().out
    assert printed.startswith(b"\xef\xbb\xbf")
    text = printed.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text), delimiter=separator))
    assert [row["name"] for row in rows][:2] == ["Åsa Öst", "'=1+1"]
    assert listing or ("," in rows[0]["rating"]) == (language == "sv")
    for either in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=either) for cell in row]
        assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def test_what_a_keyboard_substitutes_is_the_same_name_but_an_accent_is_not(capsys):
    spellings = ["D'Arcy", "D’Arcy", "d´arcy", "Ann-Li", "Ann–Li", "Åsa", "Asa"]
    keep(*(result(day, name, "Bo") for day, name in enumerate(spellings)))
    played = {line["name"]: line["played"] for line in standings(capsys)}
    assert played == {"d´arcy": 3, "Ann–Li": 2, "Åsa": 1, "Asa": 1, "Bo": 7}
    assert brief(standings(capsys, "D’Arcy")) == [("d´arcy", 3, 3)]


@pytest.mark.parametrize(
    ("language", "order"),
    [
        ("en", "Ärla Åsa Émile Ørn Zoe"),
        ("sv", "Émile Zoe Åsa Ärla Ørn"),
        ("nb", "Émile Zoe Ärla Ørn Åsa"),
    ],
)
def test_those_who_share_a_place_are_listed_by_the_readers_alphabet(capsys, language, order):
    keep(result(1, *sorted(order.split()), early=True))
    assert main(["stats", "--lang", language]) == 0
    assert re.findall(r"\* (\w+) +1", capsys.readouterr().out) == order.split()


def test_the_saved_page_has_a_chart_needs_nothing_else_and_keeps_text_as_text(capsys, tmp_path):
    odd = '<img src=x>&amp;"{0}'
    keep(*(result(day, odd, "Åsa", league="</title><script>") for day in range(100)))
    page, tags, texts = stats(capsys, "--html", "--league", "</title><script>"), [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = texts.append
    parser.feed(page)
    assert {odd, f"1. {odd}", "2. Åsa", "</title><script>"} <= set(texts)
    assert not [tag for tag, has in tags if tag == "script" or has.keys() & {"src", "href"}]
    assert [len(has["points"].split()) for tag, has in tags if tag == "polyline"] == [40, 40]
    stats(capsys, "--league", "</title><script>", "--html", str(tmp_path / "lunch.html"))
    assert (tmp_path / "lunch.html").read_text("utf-8") == page
    assert main(["stats", "--html", "Åsa"]) == 2


FRIDAY = date(2026, 12, 25)


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        ("2026-12-01", "2026-12-01|2026/12/1|20261201|1.12.2026|1.12.26|1.12|2026-12|12/2026"),
        (
            "2026-12-01",
            "1 dec|Dec 1st, 2026|1:a december|1. desember 2026|december|2026-12-01 12:30",
        ),
        (
            "2026-11-13",
            "13/11|11/13/2026|13-11-2026|261113|13 nov 26|6 weeks ago|för 6 veckor sedan",
        ),
        ("2026-12-24", "yesterday|igår|I går|thursday|i torsdags|torsdag|1d"),
        (
            "2026-12-18",
            "last week|förra veckan|forrige uke|7 dager|last friday|a week ago|past week",
        ),
        ("2026-12-18", "senaste veckan|siste uke"),
        ("2026-12-21", "this week|den här veckan|denne uka|mån|mon"),
        ("2026-12-21", "Mon 21 Dec|måndag den 21 december|mandag 21.12|Monday, 2026-12-21"),
        ("2026-12-11", "two weeks|två veckor sedan|for to uker siden"),
        ("2026-12-07", "week 50|vecka 50|v50|v. 50|uke 50|2026-W50|uke 50 2026"),
        ("2025-12-22", "week 52 2025|2025-w52"),
        ("2026-09-26", "3 mon|tre månader|three months ago"),
        ("2025-12-25", "one year|ett år|a year ago|i fjol|i fjor"),
        ("2026-12-23", "the day before yesterday|i förrgår|i forgårs"),
        ("2025-12-01", "last december"),
        ("2025-12-28", "28 dec|28/12|twenty-eighth of december|tjugoåttonde december"),
        ("2026-12-21", "since monday|sedan i måndags|siden mandag|fr.o.m. måndag|fra og med 21.12"),
        ("2026-12-01", "första december|den første desember|the first of december 2026"),
        ("2026-12-24", "christmas|since last christmas|i julas|julaften"),
        ("2026-07-01", "jul|july|juli"),
        ("2026-01-01", "2026|1/1|jan|this year|i år"),
    ],
)
def test_dates_as_people_type_them(meant, spellings):
    for typed in spellings.split("|"):
        assert (typed, str(read_date(typed, FRIDAY, GAMES.words("en")))) == (typed, meant)


@pytest.mark.parametrize(
    "typed", ["", "soon", "31 feb", "2026-13-01", "vecka 54", "9" * 30, "9999999999 years", "0000"]
)
def test_what_is_no_date_is_refused(typed):
    with pytest.raises(Refused, match="bad_date"):
        read_date(typed, FRIDAY, GAMES.words("en"))


@pytest.mark.parametrize("language", ["sv", "nb"])
def test_in_swedish_and_norwegian_the_day_comes_first_and_jul_may_be_christmas(language):
    words = GAMES.words(language)
    for typed, meant in [("1/12", "2026-12-01"), ("3/4/26", "2026-04-03"), ("1 jul", "2026-07-01")]:
        assert str(read_date(typed, FRIDAY, words)) == meant
    with pytest.raises(Refused, match="ambiguous_date") as refused:
        read_date("jul", FRIDAY, words)
    assert {"2026-07-01", "2026-12-24"} <= {*refused.value.details.values()}


def test_an_ambiguous_date_is_refused_with_both_readings(capsys):
    assert main(["stats", "--lang", "en", "--since", "03/04/2026"]) == 2
    assert "2026-03-04 or 2026-04-03" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("typed", "days"), [("senaste 30 dagarna", 30), ("ei uke", 7), ("de siste to ukene", 14)]
)
def test_spans_as_they_are_spoken(typed, days):
    today = date(2026, 12, 31)
    assert (today - read_date(typed, today, GAMES.words("en"))).days == days


def test_a_reader_that_has_gone_is_not_blamed_on_the_results():
    with pytest.raises(BrokenPipeError), open_book():
        raise BrokenPipeError
