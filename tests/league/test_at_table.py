"""What a table is shown of the host's results."""

import pytest

from kortnet.engine.actions import AskRecord, MergeNames
from kortnet.engine.league_view import ListedResult
from kortnet.engine.news import Unmerged
from kortnet.engine.refusals import Refused
from kortnet.league.at_table import Question, Request, carry_out, look_up
from kortnet.league.book import book_path
from kortnet.league.entries import Alias, Strike
from kortnet.league.standings import Pool
from support.party import finish, party, serve_league
from support.results import NOON, keep, result

VANDATTA = Pool("vandatta", False)


def news(league, *, after="", players=(), present=(), unconfirmed=(), matches=()):
    asked = Question(league, VANDATTA, after, players, present, unconfirmed, matches, object())
    return look_up(asked)


def names(standings):
    return [rank.name for rank in standings.ranks]


def test_a_league_shows_its_people_spellings_and_other_games():
    latest = result(4, "Åsa", "Bo", league="L")
    keep(result(1, "Asa+Cy", "Bo+Dag", league="L"), result(2, "Cy", "Bot", league="L"), latest)
    keep(result(3, "Mum", "Dad"), Alias(NOON, "L", "Asa", "Åsa"))
    found = news("L", after=latest.match, present=("Asa", "Dagg"), unconfirmed=("Dagg", "Bo", "Q"))
    assert [(rank.name, rank.change > 0) for rank in found.standings.ranks] == [
        ("Åsa", True),
        ("Bo", False),
    ]
    view = found.view
    assert [(one.game, one.against_bots) for one in view.others] == [("games", False)]
    assert (view.names, view.unseated) == (["Bo", "Åsa", "Cy", "Dag"], ["Bo", "Cy", "Dag"])
    assert (view.near_misses, view.merged) == ({"Dagg": ["Dag"]}, {"Asa": "Åsa"})
    assert (found.leagues, len(found.ledger)) == (["L"], 32)
    assert [*found.histories[VANDATTA]] == ["Åsa", "Bo"]


def test_outside_a_league_only_those_who_have_been_at_the_table_are_named():
    own = result(2, "Ada", "Bo")
    keep(result(1, "Mum", "Cy"), own, Alias(NOON, "", "Mom", "Mum"))
    found = news("", players=("Ada",), present=("Ada", "Cy"), matches=(own.match,))
    assert (names(found.standings), found.view.names) == (["Ada"], ["Ada", "Bo", "Cy"])
    assert (found.view.unseated, found.view.merged, found.ledger) == ([], {}, "")
    assert [one.match for one in found.view.results] == [own.match]


def test_the_latest_twelve_results_and_all_leagues_are_listed():
    played = [result(day, *"ABCDE", league="L") for day in range(14)]
    keep(*played, Strike(NOON, "L", played[-1].match))
    keep(*(result(day, "A", "B", league=f"L{day}") for day in range(20, 33)))
    found = news("L")
    assert found.view.results == [
        ListedResult(one.match, one.at, "vandatta", ["A"], ["B", "C", "D"], one is played[-1])
        for one in played[:1:-1]
    ]
    assert found.leagues == [f"L{day}" for day in range(32, 19, -1)] + ["L"]


def test_a_large_league_shows_its_best_and_half_as_many_of_another_game():
    people = [f"P{number}" for number in range(70)]
    keep(*(result(at, *people[at : at + 2], league="L") for at in range(69)))
    keep(*(result(at, f"P{at}+P{at + 1}", "Bot+Bot2", league="L") for at in range(69)))
    found = news("L")
    assert [len(one.ranks) for one in [found.standings, *found.view.others]] == [64, 32]


def test_a_record_is_read_under_any_spelling_until_that_is_split_off():
    with pytest.raises(Refused, match="unknown_person"):
        carry_out(Request("", "L", AskRecord("Asa")))
    assert not book_path().exists()
    keep(result(1, "Asa", "Bo", league="L"), result(2, "Asa", "Bo"), Alias(NOON, "L", "Asa", "Åsa"))

    def ranks():
        records = carry_out(Request("", "L", AskRecord("asa"))).records
        return [(one.rank.name, one.rank.played) for one in records]

    assert ranks() == [("Åsa", 1)]
    assert carry_out(Request("", "L", MergeNames("Asa", ""))) == Unmerged("Asa")
    assert ranks() == [("Asa", 1)]


def test_matches_elsewhere_touch_neither_a_leagues_chart_nor_its_changes():
    keep(latest := result(9, "Ada", "Bo", league="L"))
    before = news("L", after=latest.match)
    keep(*(result(day, "Bo", "Ada") for day in range(5)))
    assert news("L", after=latest.match) == before


def test_outside_a_league_the_best_are_left_out_if_they_are_not_playing():
    keep(result(1, "Mum", "Ada"))
    assert names(news("", players=("Ada",)).standings) == ["Ada"]


def test_the_lobby_shows_the_standings_after_a_match_too():
    top, (ada, _bo) = party("vandatta", 2)
    ada.do("start")
    finish(top, 1)
    ada.do("lobby")
    serve_league(top)
    assert [row.name for row in ada.presenter().screen().standings.rows] == ["P0", "P1"]
