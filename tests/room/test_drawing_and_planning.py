"""A tournament's plan, and the draws that follow from it."""

from itertools import combinations

import pytest

from kortnet.engine.actions import HoldTournament
from kortnet.engine.news import TournamentWon
from kortnet.room.draw import draw_final, draw_sitting
from kortnet.room.pairs import pair_up
from kortnet.room.state import Tournament
from kortnet.table.state import Member
from support.party import finish, finish_all, party, seated, teams
from support.results import result


def people(names):
    return [Member(name) for name in names]


def plan(sitting=0, *, id="0", tables=1, draws_pairs=False):
    return Tournament(id * 32, 12, draws_pairs, tables, sitting)


def spelled(sides):
    return ["".join(one.name for one in side) for side in sides]


def test_the_draw_goes_by_the_tournament_and_the_sitting_and_not_by_who_came_first():
    def drawn(names, tournament):
        [table] = draw_sitting(people(names), "vandatta", tournament, [])
        return "".join(spelled(table))

    plans = [plan(), plan(1), plan(id="1")]
    assert len({drawn("ABCDEFGH", one) for one in plans}) == 3
    assert drawn("ABCDEFGH", plan()) == drawn("HGFEDCBA", plan())


@pytest.mark.parametrize(
    ("game", "count", "tables", "sides"),
    [
        ("vandatta", 8, 1, [8]),
        ("vandatta", 9, 1, [4, 5]),
        ("vandatta", 7, 5, [2, 2, 3]),
        ("vandatta", 1, 3, [1]),
        ("games", 10, 1, [5]),
        ("games", 11, 1, [3, 3]),
        ("games", 9, 4, [2, 3]),
    ],
)
@pytest.mark.parametrize("draws_pairs", [True, False])
def test_a_sitting_has_the_tables_asked_for_if_each_gets_two_sides(
    game, count, tables, sides, draws_pairs
):
    entrants = people("ABCDEFGHIJK"[:count])
    drawn = draw_sitting(entrants, game, plan(tables=tables, draws_pairs=draws_pairs), [])
    assert [*map(len, drawn)] == sides
    assert sorted("".join(side for table in drawn for side in spelled(table))) == [
        one.name for one in entrants
    ]


def test_drawn_pairs_take_no_notice_of_who_came_as_a_pair():
    entrants = people("ABCDEFGH")
    tournament = plan(tables=2, draws_pairs=True)
    alone = draw_sitting(entrants, "games", tournament, [])
    pair_up(alone[0][0][0], alone[1][0][0])
    assert draw_sitting(entrants, "games", tournament, []) == alone


@pytest.mark.parametrize("id", "012")
def test_nine_people_at_three_tables_meet_nobody_twice_in_three_sittings(id):
    entrants, earlier, met = people("ABCDEFGHI"), [], set()
    for sitting in range(3):
        for table in draw_sitting(entrants, "vandatta", plan(sitting, id=id, tables=3), earlier):
            earlier.append(result(sitting, *spelled(table)))
            met |= {*map(frozenset, combinations(spelled(table), 2))}
    assert len(met) == 27


def test_four_people_get_each_partner_once():
    entrants, earlier, pairs = people("ABCD"), [], set()
    for sitting in range(3):
        [table] = draw_sitting(entrants, "games", plan(sitting, draws_pairs=True), earlier)
        earlier.append(result(sitting, *map("+".join, spelled(table))))
        pairs |= {*map(frozenset, spelled(table))}
    assert len(pairs) == 6


@pytest.mark.parametrize(
    ("game", "ranked", "draws_pairs", "final"),
    [
        ("vandatta", "ABC", False, "A B"),
        ("vandatta", "ABCDEFG", True, "A B C"),
        ("vandatta", "ABCDEFGHIJKLMN", False, "A B C D E F"),
        ("games", "ABCDEFGHIJKLMNOP", False, "AB CD EF"),
        ("games", "ABCDEFGHIJKL", True, "AF BE CD"),
        ("games", "ABC", True, "AC B"),
    ],
)
def test_the_final_has_the_better_half_within_bounds(game, ranked, draws_pairs, final):
    assert spelled(draw_final(people(ranked), game, draws_pairs=draws_pairs)) == final.split()


def test_rules_that_are_chosen_before_a_tournament_hold_at_every_table():
    _, guests = party("vandatta", 4)
    guests[0].do("split 2", HoldTournament(2), "rule target 77", "level hard")
    assert {(one.table.rules["target"], one.table.level) for one in guests} == {(77, "hard")}


def test_a_tournament_has_the_choices_of_the_table_where_it_was_called():
    _, guests = party("vandatta", 4)
    guests[0].do("split 2", "table 2", "rule target 77", "level hard", HoldTournament(2))
    assert {(one.table.rules["target"], one.table.level) for one in guests} == {(77, "hard")}


def test_a_tournament_can_be_lengthened_but_not_cut_below_what_was_played():
    top, [ada, _] = party("vandatta", 2)
    ada.do(HoldTournament(3), "start", "end", "start", "end")
    id = ada.table.tournament.id
    for asked, matches in ((5, 5), (1, 2)):
        ada.do(HoldTournament(asked))
        shown = ada.table.tournament
        assert (shown.id, shown.matches, shown.sitting) == (id, matches, 2)
    ada.do("start")
    finish(top, 1, best_first=[1])
    assert ada.named("tournament_won") == [TournamentWon(ada.mirror.names[1])]
    assert (ada.table.tournament.over, ada.table.tournament.by_standings) == (True, False)
    ada.do(HoldTournament(1))
    assert ada.table.tournament.id != id


@pytest.mark.parametrize("tables", [1, 3])
def test_a_tournament_that_is_called_off_says_so_and_gives_the_tables_back(tables):
    top, guests = party("vandatta", 6)
    guests[0].do(f"split {tables}", HoldTournament(1), "start")
    finish_all(top)
    guests[0].do("start", "end", HoldTournament(0))
    shown = guests[0].table
    assert (shown.tournament, len(shown.tables)) == (None, tables)
    assert [one.sitting.called_off for one in shown.results] == [False] * tables + [True]


def test_two_latecomers_who_are_put_together_stay_a_pair():
    top, guests = party("games", 4)
    guests[0].do(HoldTournament(3), "start")
    finish_all(top)
    top.join("X"), top.join("Y")
    guests[0].do("start")
    assert frozenset("XY") in teams(guests[0])
    assert [top.room.state.person(name).partner for name in "XY"] == ["Y", "X"]


def test_drawn_pairs_last_one_match():
    top, guests = party("games", 4)
    guests[0].do(HoldTournament(3, draws_pairs=True), "start")
    finish_all(top)
    for name in "WXYZ":
        top.join(name)
    for _ in range(2):
        guests[0].do("start")
        finish_all(top)
    assert [top.room.state.person(name).partner for name in "WXYZ"] == [""] * 4
    assert guests[0].table.tournament.draws_pairs


def test_a_sitting_waits_for_a_second_person():
    top, [ada] = party("vandatta", 1)
    ada.do(HoldTournament(1))
    assert ada.ask("start") == "sitting_needs_two"
    top.join("Bo")
    assert ada.ask("start") is None


def test_a_final_waits_for_a_second_side():
    top, [ada, bo] = party("vandatta", 2)
    ada.do(HoldTournament(1), "start")
    finish_all(top)
    bo.do("break")
    assert (ada.table.missing.code, ada.ask("start")) == ("final_needs_two", "final_needs_two")
    bo.do("back")
    ada.do("start")
    assert sorted(seated(ada)[0]) == ["P0", "P1"]


def test_a_tournament_that_was_won_is_announced_once_and_never_called_off():
    top, [ada, _] = party("vandatta", 2)
    ada.do(HoldTournament(1), "start", "end", "start")
    finish(top, 1)
    ada.do("lock", "lobby")
    assert (ada.table.tournament, len(ada.named("tournament_won"))) == (None, 1)
    assert [one.sitting.called_off for one in ada.table.results] == [False, False]
