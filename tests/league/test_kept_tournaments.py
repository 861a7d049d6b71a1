"""Tournaments in the book: in `kortnet stats`, at a table, and on other laptops."""

import csv
import io
import shutil
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from kortnet.cli import main
from kortnet.engine.actions import MergeNames, StrikeResult
from kortnet.engine.league_view import Entrant
from kortnet.engine.news import Merged
from kortnet.engine.refusals import Refused
from kortnet.engine.table_view import TournamentView
from kortnet.frontends.web.summary import summary_message
from kortnet.league.at_table import MoveResult, Question, Request, carry_out, look_up
from kortnet.league.book import book_path
from kortnet.league.entries import Alias, Strike
from kortnet.league.standings import Pool
from kortnet.present.standings import (
    how_scored,
    league_table,
    local_time,
    standings_lines,
    standings_page,
    tournament_table,
)
from kortnet.text.words import Words
from support.results import (
    NOON,
    called_off,
    keep,
    meet,
    on_laptop,
    refiled,
    result,
    standings,
    stats,
    tournament,
)
from support.tabletop import Tabletop

CUP = tournament(1, ["Ada Bo Cy"], ["Ada Cy Bo"], final=["Bo Ada"], league="Lunch")
PAIRS = tournament(9, ["Ada+Bo Cy+Di"], final=["Cy+Di Ada+Bo"], keeps_pairs=True)


def day(results):
    return f"{local_time(results[-1].at):%Y-%m-%d}"


def id_of(results):
    return results[0].sitting.tournament


def listed(capsys, *flags):
    return standings(capsys, "--tournaments", *flags)


def titles(capsys, *flags):
    return {one["name"]: one["titles"] for one in standings(capsys, *flags) if one["titles"]}


def news(league, own=(), players=()):
    matches, pool = tuple(one.match for one in own), Pool("vandatta", False)
    return look_up(Question(league, pool, "", players, players, (), matches, stamp=object()))


def test_the_newest_comes_first_and_a_pair_is_one_row(capsys):
    keep(*CUP, *PAIRS, result(3, "sitting", "Ada"))
    assert stats(capsys, "--tournaments").splitlines()[:12] == [
        f"Tournament {day(PAIRS)}, Games",
        "               won  points",
        "  1. Cy & Di     0       0  in the final",
        "  2. Ada & Bo    1      10  in the final",
        "  Won by Cy and Di, after 1 match and a final.",
        "",
        f"Tournament {day(CUP)}, Lunch, Vändåtta",
        "          won  points",
        "  1. Bo     0       5  in the final",
        "  2. Ada    2      20  in the final",
        "  3. Cy     0       5",
        "  Won by Bo, after 2 matches and a final.",
    ]


def test_as_json_csv_and_a_page(capsys):
    keep(*CUP)
    when = local_time(CUP[-1].at)
    lines = [(1, "Bo", 5, 0, True), (2, "Ada", 20, 2, True), (3, "Cy", 5, 0, False)]
    assert listed(capsys) == [
        {
            "type": "tournament",
            "id": id_of(CUP),
            "date": when.isoformat(timespec="seconds"),
            "game": "vandatta",
            "league": "Lunch",
            "matches": 2,
            "over": True,
            "called_off": False,
            "lacking": 0,
            "standings": [msgspec.to_builtins(Entrant(*line)) for line in lines],
        }
    ]
    about = f"{when:%Y-%m-%d %H:%M},{id_of(CUP)},Lunch,vandatta,2,1,0,0"
    assert stats(capsys, "--tournaments", "--csv").splitlines() == [
        "\ufeffdate,tournament,league,game,matches,over,called_off,lacking,"
        "name,partner,place,points,wins,finalist,won",
        f"{about},Bo,,1,5,0,1,1",
        f"{about},Ada,,2,20,2,1,0",
        f"{about},Cy,,3,5,0,0,0",
    ]
    for flags in ([], ["--tournaments"]):
        page = stats(capsys, "--html", *flags)
        assert "1. Bo</span> <small>in the final</small>" in page
        assert ("goes by rating" in page) == (not flags)


def test_a_league_a_game_a_day_and_a_person_can_be_chosen(capsys):
    assert stats(capsys, "--tournaments") == "No tournament has been played yet.\n"
    keep(*CUP, *PAIRS)
    for flags, expected in [
        (["--league", "lunch"], CUP),
        (["--game", "vandatta"], CUP),
        (["--since", day(PAIRS)], PAIRS),
        (["di"], PAIRS),
    ]:
        assert [one["id"] for one in listed(capsys, *flags)] == [id_of(expected)]
    nothing = stats(capsys, "--tournaments", "--league", "Lunch", "--game", "games")
    assert nothing == "No such tournament has been played.\n"


def test_one_that_began_before_the_day_or_outside_the_league_is_whole(capsys):
    keep(replace(CUP[0], at=0, league=""), *CUP[1:])
    [whole] = listed(capsys, "--league", "Lunch", "--since", day(CUP))
    assert (whole["lacking"], whole["standings"][1]["points"]) == (0, 20)


def test_it_says_when_one_is_unfinished_called_off_or_incomplete(capsys):
    keep(CUP[1])
    assert "Unfinished: no final has decided it. 1 of its results has not" in stats(capsys)
    assert stats(capsys).count("For all, add --tournaments.") == 1
    keep(CUP[0], called_off(CUP[1]))
    assert "  Called off, so nobody won it.\n" in stats(capsys, "--tournaments")
    assert [(one["over"], one["called_off"]) for one in listed(capsys)] == [(True, True)]
    assert titles(capsys) == {}
    assert "titles" not in stats(capsys)


def test_titles_are_counted_by_game_league_and_day(capsys):
    later = tournament(5, ["Ada bo"], final=["bo Ada"])
    keep(*CUP, *PAIRS, *later, result(6, "Bo", "Bot"))
    assert titles(capsys) == {"bo": 2, "Cy": 1, "Di": 1}
    assert [one["titles"] for one in standings(capsys, "Bo")] == [0, 2, 0]
    assert titles(capsys, "--league", "Lunch") == {"Bo": 1}
    assert titles(capsys, "--since", day(later), "--game", "vandatta") == {"bo": 1}
    assert "Has won 2 tournaments." in stats(capsys, "Bo")
    assert "played  won  titles" in stats(capsys)
    rows = csv.reader(io.StringIO(stats(capsys, "--csv", "--league", "Lunch")))
    assert {row[0]: row[8] for row in rows} == {
        "\ufeffname": "titles",
        "Ada": "0",
        "Bo": "1",
        "Cy": "0",
    }


def test_a_title_against_bots_alone_is_kept_apart(capsys):
    keep(result(0, "Ada", "Bo"), *tournament(1, ["Ada Bot"], final=["Ada Bot"]))
    lines = [(one["type"], one["titles"]) for one in standings(capsys, "Ada")]
    assert lines == [("standing", 0), ("against_bots", 1)]


def test_corrections_move_a_title_and_all_of_it_reaches_another_laptop(capsys, tmp_path):
    host, guest = tmp_path / "host", tmp_path / "guest"
    with on_laptop(host):
        keep(*CUP, *PAIRS)
    for flags, expected in [
        ([], {"Bo": 1}),
        (["--merge", "Bo", "Örjan"], {"Örjan": 1}),
        (["--strike", CUP[2].match], {}),
        (["--unstrike", CUP[2].match], {"Örjan": 1}),
        (["--split", "Bo"], {"Bo": 1}),
    ]:
        with on_laptop(host):
            stats(capsys, *flags)
            at_the_host = listed(capsys, "--league", "Lunch")
        meet(host, guest, "Lunch")
        with on_laptop(guest):
            assert (listed(capsys), titles(capsys)) == (at_the_host, expected)


def test_one_that_is_all_struck_out_is_not_listed(capsys):
    keep(*CUP, *(Strike(NOON, "Lunch", one.match) for one in CUP))
    assert listed(capsys) == []


def test_results_that_are_filed_anew_under_a_corrected_name_follow_it(capsys, tmp_path):
    host, guest = tmp_path / "host", tmp_path / "guest"
    right = tournament(1, ["Åsa Bo"], final=["Åsa Bo"], league="Lunch")
    typos = [replace(one, players=result(0, "Åas", "Bo").players) for one in right]
    with on_laptop(tmp_path / "never mistyped"):
        keep(*right)
        expected = standings(capsys), standings(capsys, "Bo"), listed(capsys)
    with on_laptop(host):
        keep(*typos)
    meet(host, guest, "Lunch")
    for laptop in (guest, host):
        with on_laptop(laptop):
            assert titles(capsys) == {"Åas": 1}  # so that stored ratings must be revised
    with on_laptop(host):
        keep(refiled(right[0]))
        carry_out(Request("", "Lunch", MoveResult(refiled(right[1]), "lunch")))
    meet(host, guest, "Lunch")
    for laptop in (guest, host):
        with on_laptop(laptop):
            assert (standings(capsys), standings(capsys, "Bo"), listed(capsys)) == expected
            assert [line.count("Åsa") for line in stats(capsys, "--matches").splitlines()] == [2, 2]
            assert news("Lunch").people == {"åsa", "bo"}


def test_a_struck_result_stays_so_when_it_is_filed_anew_in_its_league():
    keep(CUP[0], Strike(NOON, "Lunch", CUP[0].match))
    carry_out(Request("", "Lunch", MoveResult(refiled(CUP[0]), "Lunch")))
    assert [one.struck for one in news("Lunch").view.results] == [True]


def test_a_name_can_be_merged_into_one_without_results_unless_that_looks_mistyped(capsys):
    keep(result(1, "Kristna", "Bo"), result(2, "Johanna", "Bo"))
    assert main(["stats", "--lang", "en", "--merge", "Kristna", "Johana"]) == 1
    assert "Did you mean Johanna?" in capsys.readouterr().err
    for old, new in [("Kristna", "Kristin"), ("Kristin", "Kristina")]:
        stats(capsys, "--merge", old, new)
        assert [one["name"] for one in standings(capsys, "Kristna")] == [new]
    stats(capsys, "--merge", "Johanna", "kristina")  # who is known by now
    assert [one["played"] for one in standings(capsys, "Kristina")] == [2]
    stats(capsys, "--split", "Kristin")
    assert [one["name"] for one in standings(capsys, "Kristna")] == ["Kristin"]


def test_at_a_table_the_new_name_is_vouched_for():
    keep(result(1, "Jo", "Bo"), result(2, "Johanna", "Bo"))
    assert carry_out(Request("", "", MergeNames("Jo", "Johana"))) == Merged("Jo", "Johana")


def test_the_sample_with_tournaments_opens(capsys):
    book_path().parent.mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "samples" / "results-1-tournaments.sqlite", book_path())
    assert [
        (one["game"], one["called_off"], [(row["place"], row["name"]) for row in one["standings"]])
        for one in listed(capsys)
    ] == [
        ("games", True, [(1, "Ada"), (1, "Bo"), (2, "Cy"), (2, "Di")]),
        ("vandatta", False, [(1, "Bo"), (2, "Ada"), (3, "Cy")]),
    ]


def test_the_people_of_a_league_are_those_whose_results_count_there():
    void = result(2, "Ed", "Bo", league="L")
    keep(result(1, "Asa", "Bo", "Bot", league="L"), void, result(3, "Mormor", "Bo"))
    keep(Strike(NOON, "L", void.match), Alias(NOON, "L", "Asa", "Åsa"), Alias(NOON, "L", "E", "Ed"))
    assert (news("L").people, news("").people) == ({"asa", "åsa", "bo"}, frozenset())


def test_a_table_gets_only_the_corrections_that_bear_on_its_matches():
    own, other = result(1, "Asa", "Bo", "Bot", league="L"), result(2, "Cy", "Di", league="L")
    keep(own, other, Strike(1, "L", own.match), Strike(9, "L", own.match, on=False))
    keep(Strike(2, "L", other.match), Strike(3, "Other", own.match), Alias(4, "L", "Cy", "Sy"))
    keep(Alias(5, "L", "Asa", "Osa"), Alias(6, "L", "Osa", "Åsa"), Alias(7, "", "Bo", "Bosse"))
    expected = [Alias(5, "L", "Asa", "Åsa"), Strike(9, "L", own.match, on=False)]
    assert news("L", [own]).corrections == news("", [own]).corrections == expected
    assert news("L").corrections == []


def test_a_strike_reaches_the_oldest_of_a_tables_matches_in_any_league_but_no_others():
    own = [result(number, "Ada", "Bo", league="L" if number else "") for number in range(208)]
    keep(*own, private := result(0, "Mum", "Dad"))
    matches = tuple(one.match for one in own)
    for one in own[:2]:
        told = carry_out(Request("", "L", StrikeResult(one.match[:8], True), matches))
        assert (told.result.match, told.result.struck) == (one.match, True)
    assert [(one.league, one.match) for one in news("L", own).corrections] == [
        ("", matches[0]),
        ("L", matches[1]),
    ]
    with pytest.raises(Refused, match="unknown_result"):
        carry_out(Request("", "L", StrikeResult(private.match, True), matches))


def test_a_table_shows_the_latest_two_of_its_league_and_its_own():
    old = tournament(0, ["Ada Bo"], league="Lunch")
    keep(*old, *CUP, *PAIRS, *tournament(10, ["Mum Dad"]))

    def shown(*args):
        return [one.id for one in news(*args).view.tournaments]

    assert shown("Lunch") == shown("Lunch", CUP) == [id_of(CUP), id_of(old)]
    assert shown("Lunch", PAIRS) == [id_of(PAIRS), id_of(CUP)]
    assert shown("", PAIRS[1:]) == [id_of(PAIRS)]
    assert shown("") == []


@pytest.mark.parametrize(("letters", "entrants"), [(1, [64, 64]), (12, [32]), (32, [])])
def test_large_tournaments_are_cut_down_to_fit_in_a_view(letters, entrants):
    names = [chr(0x1F600 + number) * letters for number in range(70)]
    tables = [" ".join(names[at : at + 5]) for at in range(0, 70, 5)]
    keep(*tournament(1, tables, league="L"), *tournament(2, tables, league="L"))
    found = news("L")
    assert len(msgspec.msgpack.encode([found.standings, found.view])) <= 14_000
    assert [len(one.standings) for one in found.view.tournaments] == entrants


def test_a_pair_is_one_row_and_the_viewers_is_stressed():
    entrants = [
        Entrant(1, "Åsa", 12.5, 1, True, "Bo"),
        Entrant(1, "Bo", 20, 2, True, "Åsa"),
        *(Entrant(place, f"P{place}", 0, 0) for place in range(2, 7)),
        Entrant(7, "Cy", 0, 0, False, "Di"),
        Entrant(7, "Di", 0, 0, False, "Cy"),
    ]
    shown = tournament_table(entrants, "di", Words())
    assert [(row.placed, row.cells, row.stressed, bool(row.mark)) for row in shown.rows[::6]] == [
        ("1. Åsa & Bo", ["1 & 2", "12.5 & 20"], False, True),
        ("7. Cy & Di", ["0", "0"], True, False),
    ]
    assert shown.line.endswith("4. P4 0, 5. P5 0, 7. Cy & Di 0")


def test_the_standings_at_a_table_show_titles_and_each_tournament_once():
    keep(*CUP, Alias(NOON, "Lunch", "Bosse", "Bo"))
    found, words = news("Lunch"), Words()
    table = replace(
        Tabletop().join("Ada").table,
        game="vandatta",
        league="Lunch",
        standings=found.standings,
        league_view=found.view,
    )

    def headings(table):
        return [one.table.heading for one in standings_page(table, words).blocks if one.table]

    kept = f"Tournament {day(CUP)}, Lunch, Vändåtta"
    assert headings(table) == ["Lunch, Vändåtta", kept]
    rows = standings_page(table, words, "Bosse").blocks[-1].table.rows
    assert [row.stressed for row in rows] == [True, False, False]
    lines = standings_lines(table, words)
    assert [line[3:5] for line in lines if line.endswith(" Has won 1 tournament.")] == ["Bo"]
    assert lines[-5:-3] == [f"{kept}:", "1. Bo: 5, in the final"]
    lobby = league_table(table, words)
    assert lobby.line.endswith(". Bo won the latest tournament")
    assert "titles" in lobby.columns
    assert b"Won by Bo" in summary_message(table, {}, words)

    entrants = found.view.tournaments[0].standings
    table.tournament = TournamentView(
        sitting=3, matches=2, final=True, over=True, standings=entrants, minutes=9, id=id_of(CUP)
    )
    assert headings(table) == ["Tournament", "Lunch, Vändåtta"]
    assert standings_lines(table, words)[3:6] == ["3. Cy: 5", how_scored(words), "Lunch, Vändåtta:"]
