"""One person's record, and the order and the size of what is shown of a league."""

import pytest

from kortnet.engine.league_view import Meetings
from kortnet.league.at_table import Question, look_up
from kortnet.league.book import open_book
from kortnet.league.entries import Strike
from kortnet.league.skill import Skill, skills_after
from kortnet.league.standings import (
    CHART_POINTS,
    Pool,
    RatingTables,
    Record,
    thinned,
    tournaments_in,
)
from support.results import NOON, keep, placed, result, tournament

VANDATTA, KAMES = Pool("vandatta", False), Pool("games", False)


@pytest.mark.parametrize(
    ("one", "other"),
    [((4, 5), (1, 1)), ((1, 1), (3, 5)), ((2, 2), (4, 5)), ((6, 7), (2, 2)), ((1, 9), (0, 1))],
)
def test_the_best_partner_is_the_surest_bet_and_has_won_at_least_once(one, other):
    best, rest = (
        Meetings(name, 0, 0, together, won) for name, (won, together) in (("A", one), ("B", other))
    )
    assert Record([], [rest, best], {}).best_partner is best
    assert Record([], [], {}).best_partner is None


def test_a_chart_has_the_first_and_the_last_and_the_rest_evenly_between():
    assert thinned(range(CHART_POINTS)) == [*range(CHART_POINTS)]
    assert thinned(range(3 * CHART_POINTS - 2)) == [*range(0, 3 * CHART_POINTS, 3)]
    assert len(thinned(range(CHART_POINTS + 1))) == CHART_POINTS


def test_partners_are_rated_as_one_side():
    players = result(1, "Ada+Bo", "Cy+Di").players
    level = skills_after(players, [Skill()] * 4)
    carried = skills_after(players, [Skill(), Skill(35), Skill(35), Skill()])
    assert carried[0] == level[0] == level[1]
    assert carried[3].mu == pytest.approx(50 - carried[0].mu)


def test_a_record_has_its_form_its_ratings_its_rivals_and_its_partner():
    sides = [("Ada+Bo", "Cy+Di"), ("Ed+Di", "Ada+Cy"), ("Ada+Bo", "Ed+Di")]
    keep(*(result(day, *one) for day, one in enumerate(sides)))
    with open_book() as book:
        tables = RatingTables(book, None)
        [rank] = [one for one in tables.standings()[KAMES] if one.name == "Ada"]
        summary, history = tables.summary(KAMES, rank), tables.history(KAMES, "ada")
    assert (summary.form, summary.partner) == ("WLW", Meetings("Bo", 0, 0, 2, 2))
    assert summary.rivals == [
        Meetings("Di", 2, 1, 0, 0),
        Meetings("Ed", 1, 1, 0, 0),
        Meetings("Cy", 1, 0, 1, 0),
    ]
    assert summary.ratings == [round(rating, 1) for _, rating in history]
    assert summary.ratings[-1] == rank.rating != round(rank.rating)


def test_matches_between_people_are_listed_before_those_against_bots():
    keep(result(1, "Ada+Bot", "Bot2+Bot3"), result(2, "Ada", "Bo"), result(3, "Ada+Bo", "Cy+Di"))
    with open_book() as book:
        assert [*RatingTables(book, None).standings()] == [KAMES, VANDATTA, Pool("games", True)]


def test_a_tournament_is_listed_from_the_moment_of_its_last_match():
    keep(*(results := tournament(1, ["Ada Bo"], final=["Bo Ada"])))
    with open_book() as book:
        found = [len(tournaments_in(book, None, results[-1].at + more)) for more in (0, 1)]
    assert found == [1, 0]


def test_a_tables_own_tournament_is_read_anew_when_the_book_has_changed():
    first, final = tournament(1, ["Ada Bo"], final=["Bo Ada"])
    question = Question("", VANDATTA, "", (), (), (), (first.match, final.match), None)
    champions = []
    for one in (first, final):
        keep(one)
        [record] = look_up(question._replace(stamp=object())).view.tournaments
        champions.append(record.champions)
    assert champions == [[], ["Bo"]]


def test_a_match_that_nobody_won_is_neither_won_nor_lost_in_the_form():
    keep(result(1, "Ada", "Bo"), result(2, "Bo", "Ada", early=True))
    keep(placed(result(3, "Ada", "Bo"), 1, 1))
    with open_book() as book:
        assert [one.form for one in RatingTables(book, None).standings()[VANDATTA]] == [
            "W--",
            "L--",
        ]


def test_what_a_match_did_to_the_ratings_follows_a_correction():
    first, latest = result(1, "Bo", "Ada", league="L"), result(2, "Ada", "Bo", league="L")
    changes = []
    for entries in ([first, latest], [Strike(NOON, "L", first.match)]):
        keep(*entries)
        news = look_up(Question("L", VANDATTA, latest.match, (), (), (), (), object()))
        changes += [one.change for one in news.standings.ranks if one.name == "Ada"]
    assert changes[0] > changes[1] > 0
