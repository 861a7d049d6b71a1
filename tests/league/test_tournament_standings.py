"""From a tournament's results to its standings."""

from fractions import Fraction

import pytest
from msgspec.structs import astuple, replace

from kortnet.engine.league_view import TournamentRecord
from kortnet.league.corrections import Corrections
from kortnet.league.entries import Alias, Strike
from kortnet.league.tournaments import decisive_final, points_for, record_of, standings
from support.results import NOON, called_off, placed, tournament


def table(results, *corrections, waiting=()):
    """Place, name, points, wins, whether in the final, and partner."""
    return [astuple(one) for one in standings(results, Corrections(corrections), waiting)]


def brief(*args, **kwargs):
    return [line[:4] for line in table(*args, **kwargs)]


def record(results, *corrections):
    return record_of(results, Corrections(corrections))


def struck(result):
    return Strike(NOON, result.league, result.match)


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ([1, 2], "10 0"),
        ([1, 1], "5 5"),
        ([1, 2, 3], "10 5 0"),
        ([1, 2, 3, 4], "10 20/3 10/3 0"),
        ([1, 1, 3, 4], "25/3 25/3 10/3 0"),
        ([1, 2, 2, 2], "10 10/3 10/3 10/3"),
    ],
)
def test_points_go_by_the_share_of_the_others_that_were_beaten(places, points):
    assert [points_for(place, places) for place in places] == [*map(Fraction, points.split())]


def test_points_are_summed_exactly_so_that_a_tie_goes_by_wins():
    *results, level = tournament(
        1,
        ["Bot1 Ada Bot2 Bot3", "Bo Bot1"],
        ["Ada Bot1", "Bot1 Bot2 Bo Bot3"],
        ["Bot1 Ada Bot2", "Bo Bot1 Bot2 Bot3"],
    )
    results.append(placed(level, 1, 1, 3, 4))  # 20/3 + 10 + 5 against 10 + 10/3 + 25/3
    assert brief(results) == [(1, "Bo", 21.7, 2), (2, "Ada", 21.7, 1)]


def test_a_pair_that_one_has_met_counts_once_also_if_it_has_a_bot():
    [with_a_bot, of_people] = tournament(1, ["Ada&Al Bo&Bot Cy&Cia", "Di&Dan Ed&Eva Flo&Fay"])
    results = [placed(one, 1, 1, 3) for one in (with_a_bot, of_people)]
    assert {line[0] for line in brief(results) if line[2] == 7.5} == {1}


def test_equal_wins_go_by_the_mean_points_of_ones_opponents():
    results = tournament(1, ["Ada Bo", "Cy Di"], ["Ada Cy", "Bo Di"], ["Cy Ed", "Bo Bot"])
    # Bo met 20 and 0, and Cy met 0, 20 and 0. Di met 20 twice, and Ed once.
    assert [line[:3] for line in table(results)] == [
        (1, "Ada", 20),
        (2, "Bo", 20),
        (3, "Cy", 20),
        (4, "Di", 0),
        (4, "Ed", 0),
    ]


def test_a_partner_is_no_opponent_and_the_losers_of_a_games_match_get_nothing():
    results = tournament(1, ["Ada+Bo Cy+Di"], ["Ada+Cy Ed+Bot"])
    assert table(results) == [
        (1, "Ada", 20, 2, False, None),
        (2, "Cy", 10, 1, False, None),
        (3, "Bo", 10, 1, False, None),
        (4, "Di", 0, 0, False, None),
        (4, "Ed", 0, 0, False, None),
    ]


def test_a_match_that_nobody_wins_gives_points_but_no_win():
    early, level = tournament(1, ["Ada Bo", "Cy Di"])
    assert brief([replace(early, early=True), placed(level, 1, 1)]) == [
        (1, "Ada", 10, 0),
        (2, "Cy", 5, 0),
        (2, "Di", 5, 0),
        (4, "Bo", 0, 0),
    ]


def test_the_final_gives_the_top_places_and_no_points():
    results = tournament(1, ["Ada Cy Bo Di Ed"], final=["Bo Ada"])
    assert table(results) == [
        (1, "Bo", 5, 0, True, None),
        (2, "Ada", 10, 1, True, None),
        (3, "Cy", 7.5, 0, False, None),
        (4, "Di", 2.5, 0, False, None),
        (5, "Ed", 0, 0, False, None),
    ]
    assert record(results) == TournamentRecord(
        id=results[0].sitting.tournament,
        at=results[1].at,
        game="vandatta",
        league="",
        matches=1,
        over=True,
        standings=standings(results, Corrections()),
    )
    assert record(results).champions == ["Bo"]


def test_a_level_final_is_decided_by_the_standings():
    first, final = tournament(1, ["Bo Cy Ada"], final=["Ada Bo"])
    assert brief([first, placed(final, 1, 1)]) == [
        (1, "Bo", 10, 1),
        (2, "Ada", 0, 0),
        (3, "Cy", 5, 0),
    ]


@pytest.mark.parametrize("flaw", ["early", "struck", "bots alone"])
def test_a_final_that_crowns_nobody_can_be_dealt_again(flaw):
    sides = "Bot1 Bot2" if flaw == "bots alone" else "Bo Ada"
    first, void, again = tournament(1, ["Ada Bo Cy"], final=[sides, "Cy Ada"])
    void, strikes = replace(void, early=flaw == "early"), [struck(void)] if flaw == "struck" else []
    assert decisive_final([first, void], Corrections(strikes)) is None
    assert table([first, void], *strikes) == table([first])
    undecided = record([first, void], *strikes)
    assert (undecided.over, undecided.champions) == (False, [])
    assert decisive_final([first, void, again], Corrections(strikes)) is again
    assert record([first, void, again], *strikes).champions == ["Cy"]


def test_kept_pairs_have_one_place_each():
    matches = ["A+B C+D", "E+F G+H", "I+J K+Bot"], ["A+B E+F", "I+J C+D", "G+H K+Bot"]
    results = tournament(1, *matches, final=["I+J E+F A+B"], keeps_pairs=True)
    assert [(line[0], line[1], line[5]) for line in table(results)] == [
        *[(1, "I", "J"), (1, "J", "I"), (2, "E", "F"), (2, "F", "E"), (3, "A", "B")],
        *[(3, "B", "A"), (4, "G", "H"), (4, "H", "G"), (5, "C", "D"), (5, "D", "C")],
        (6, "K", None),
    ]


def test_level_pairs_share_a_place_and_are_listed_pair_by_pair():
    results = tournament(1, ["A+Z E+F", "C+B G+H"], keeps_pairs=True)
    assert " ".join(f"{line[0]}{line[1]}" for line in table(results)) == "1A 1Z 1B 1C 3E 3F 3G 3H"


def test_a_kept_pair_with_a_new_partner_keeps_its_record():
    results = tournament(1, ["Ada+Bo Cy+Di"], ["Ada+Ed Cy+Di"], keeps_pairs=True)
    assert table(results)[:3] == [
        (1, "Ada", 20, 2, False, "Ed"),
        (1, "Ed", 20, 2, False, "Ada"),
        (2, "Bo", 10, 1, False, None),
    ]


def test_drawn_pairs_share_the_finals_places_but_keep_their_own_points():
    results = tournament(1, ["Ada+Bo Cy+Di"], final=["Bo+Cy Ada+Di"])
    assert table(results) == [
        (1, "Bo", 10, 1, True, "Cy"),
        (1, "Cy", 0, 0, True, "Bo"),
        (2, "Ada", 10, 1, True, "Di"),
        (2, "Di", 0, 0, True, "Ada"),
    ]
    assert record(results).champions == ["Bo", "Cy"]


def test_a_name_in_other_letters_is_the_same_entrant():
    results = tournament(1, ["Bo Ada"], ["bo Ada"])
    assert brief(results) == [(1, "Bo", 20, 2), (2, "Ada", 0, 0)]


def test_those_who_wait_for_their_first_match_are_listed_once_with_nothing():
    assert brief([], waiting=["Bo", "Ada"]) == [(1, "Ada", 0, 0), (1, "Bo", 0, 0)]
    results, alias = tournament(1, ["Åsa Bo"], league="L"), Alias(NOON, "L", "Asa", "Åsa")
    assert brief(results, alias, waiting=["Cy", "BO", "Asa"]) == [
        (1, "Åsa", 10, 1),
        (2, "BO", 0, 0),
        (3, "Cy", 0, 0),
    ]


def test_strikes_and_merges_correct_the_standings():
    results = tournament(1, ["Asa Bo"], ["Åsa Bo"], ["Bo Åsa"], league="L")
    alias = Alias(NOON, "L", "Asa", "Åsa")
    assert brief(results, alias) == [(1, "Åsa", 20, 2), (2, "Bo", 10, 1)]
    assert brief(results, alias, struck(results[2])) == [(1, "Åsa", 20, 2), (2, "Bo", 0, 0)]
    assert table(results, replace(alias, league="Other")) == table(results)


def test_two_who_are_merged_by_mistake_score_once_in_a_sitting():
    results = tournament(1, ["Ada Bo", "Ida Cy"])
    assert brief(results, Alias(NOON, "", "Ida", "Ada"))[0] == (1, "Ada", 10, 1)


def test_a_record_tells_what_is_lacking_and_whether_it_was_called_off():
    first, second, third, final = tournament(1, ["A B"], ["A B"], ["B A"], final=["A B"])

    def state(*results):
        one = record(results)
        return one.over, one.called_off, one.lacking, one.champions

    assert state(first, second) == (False, False, 0, [])
    assert state(first, called_off(third)) == (True, True, 1, [])
    assert state(final) == (True, False, 3, ["A"])
    assert state(first, second, third, called_off(final)) == (True, False, 0, ["A"])
    assert state(first, replace(first, match="0" * 32))[2] == 0
    leagues = [replace(first, league="Old"), replace(second, league="New"), third]
    assert record(leagues).league == "New"
