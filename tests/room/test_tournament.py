"""A tournament: its draw, who plays in it, and who wins."""

from collections import Counter
from itertools import combinations

import pytest

from kortnet.engine.actions import Pair
from kortnet.engine.match_result import MatchResult, Placing
from kortnet.engine.presence import LONG_SECONDS, PATIENCE_SECONDS
from kortnet.room.draw import draw_final, draw_sitting
from kortnet.room.pairs import pair_up
from kortnet.room.state import Tournament
from kortnet.table.state import Member
from support.party import at_table, finish, finish_all, party, seated, serve_league, teams


def standings(guest):
    return [(one.place, one.name, one.points) for one in guest.table.tournament.standings]


def points(guest):
    return {one.name: one.points for one in guest.table.tournament.standings}


def in_the_final(game, count, **options):
    top, guests = party(game, count, **options)
    guests[0].do("tournament 1", "start")
    finish_all(top)
    guests[0].do("start")
    return top, guests


def end_round_level(top):
    game = top.table.match.game
    game._score("stock", None, 0, [])
    top.room.refresh()


def test_sittings_a_final_and_a_podium():
    top, guests = party("vandatta", 14, rules={})
    leader, television = guests[0], top.join("TV", watch=True)
    screen = television.presenter(television=True).screen
    leader.do("league Fest", "tournament 2")
    shown = leader.table.tournament
    assert (shown.sitting, shown.minutes, leader.table.rules["minutes"]) == (1, 40, 10)
    assert (
        guests[5]
        .presenter()
        .screen()
        .prompt.text.startswith(f"Table {guests[5].table.table_number}, with P")
    )
    for sitting in (1, 2):
        leader.do("start")
        assert (leader.table.tournament.sitting, [*map(len, seated(leader))]) == (sitting, [7, 7])
        assert (len(screen().tables), screen().round) == (2, None)
        assert bool(screen().standings) == (sitting == 2)  # at first all would share first place
        finish(top, 1)
        assert len(screen().standings.rows) == 14
        assert leader.ask("start") == "sitting_not_over"
        assert at_table(guests, 1)[-1].ask("table 2") is None
        finish(top, 2)
    best = {one.name for one in leader.table.tournament.standings if one.place <= 6}
    leader.do("start")
    [finalists] = seated(leader)
    assert (leader.table.tournament.final, len(finalists), bool(screen().round)) == (True, 6, True)
    assert set(finalists) <= best
    finish(top, 1, best_first=[5])
    assert [one.name for one in leader.table.tournament.standings[:2]] == [
        finalists[5],
        finalists[0],
    ]
    assert [step.name for step in screen().podium] == [finalists[5], *finalists[:2]]
    assert [result.league for result in leader.table.results] == ["Fest"] * 5
    leader.do("lobby")
    assert (leader.table.tournament, [*map(len, seated(leader))]) == (None, [7, 7])
    assert leader.table.rules["minutes"] == 0


@pytest.mark.parametrize(("count", "tables", "sittings"), [(16, 4, 3), (64, 8, 4), (9, 3, 4)])
def test_nobody_meets_twice_where_that_can_be_avoided(count, tables, sittings):
    people, met, results = [Member(f"P{number}") for number in range(count)], Counter(), []
    for sitting in range(sittings):
        tournament = Tournament("0" * 32, sittings, False, tables, sitting)
        for sides in draw_sitting(people, "vandatta", tournament, results.copy()):
            names = sorted(member.name for [member] in sides)
            met.update(combinations(names, 2))
            players = [Placing(name, 1, 0) for name in names]
            results.append(
                MatchResult(match="", number=0, at=0, game="", rules={}, rounds=1, players=players)
            )
    assert len(results) == tables * sittings
    assert sum(met.values()) - len(met) <= 0.05 * len(met) * (count == 64)


@pytest.mark.parametrize(
    ("game", "count", "draws_pairs", "expected"),
    [
        ("vandatta", 3, False, [[0], [1]]),
        ("vandatta", 7, False, [[0], [1], [2]]),
        ("vandatta", 20, False, [[0], [1], [2], [3], [4], [5]]),
        ("games", 11, False, [[0, 1], [2, 3], [4, 5]]),
        ("games", 10, False, [[0, 1], [2, 3]]),
        ("games", 30, False, [[0, 1], [2, 3], [4, 5]]),
        ("games", 11, True, [[0, 5], [1, 4], [2, 3]]),
        ("games", 3, True, [[0, 2], [1]]),
    ],
)
def test_the_final_has_the_better_half_of_the_sides(game, count, draws_pairs, expected):
    ranked = [Member(str(number)) for number in range(count)]
    final = draw_final(ranked, game, draws_pairs=draws_pairs)
    assert [[int(one.name) for one in side] for side in final] == expected


def test_the_best_pair_is_in_the_final_even_if_half_of_it_is_a_bot():
    ranked = [Member(str(number)) for number in range(7)]
    for at in (1, 3, 5):
        pair_up(ranked[at], ranked[at + 1])
    assert draw_final(ranked, "games", draws_pairs=False) == [ranked[:1], ranked[1:3]]


@pytest.mark.parametrize(("pairs", "different"), [("kept", 6), ("drawn", 18)])
def test_pairs_are_kept_or_drawn_anew(pairs, different):
    top, guests = party("games", 12)
    guests[0].do(f"tournament 3 {pairs}")
    seen = set()
    for _ in range(3):
        guests[0].do("start")
        seen |= {pair for guest in guests for pair in teams(guest)}
        finish_all(top)
    assert len(seen) == different


def test_choosing_a_tournament_keeps_the_lobbys_pairs_and_they_can_be_changed():
    _top, guests = party("games", 8)
    leader, before = guests[0], teams(guests[0])
    leader.do("tournament 2")
    assert teams(leader) == before
    rows = leader.presenter().screen().lobby.seats
    assert all(f"pair {row.label}" in [offer.id for offer in row.offers] for row in rows)
    leader.do(Pair("P0", "P1"))
    assert teams(leader) == {
        frozenset(pair.split()) for pair in ("P0 P1", "P4 P5", "P2 P6", "P3 P7")
    }


def test_a_kept_pair_has_one_place_in_the_list_and_on_the_podium():
    top, guests = in_the_final("games", 11)
    assert len(guests[0].table.seats) == 6
    finish(top, 1)
    screen = guests[0].presenter().screen()
    assert [row.place for row in screen.standings.rows] == [1, 2, 3, 4, 5, 5]
    assert [step.place for step in screen.podium] == [1, 2, 3]
    for row, step in zip(screen.standings.rows, screen.podium, strict=False):
        assert set(row.name.split(" & ")) == set(step.name.split()[::2])


def test_a_break_sits_out_each_sitting_until_it_ends():
    top, guests = party("vandatta", 5, pace=1)
    leader, resting = guests[:2]
    leader.do("tournament 3", "start")
    resting.do("break")
    top.wait(1)
    finish_all(top)
    assert points(leader).get("P1") is None
    assert (
        leader.presenter().screen().prompt.text.startswith("Left out, as away or on a break: P1.")
    )
    leader.do("start")
    assert "P1" not in seated(leader)[0]
    resting.do("back")
    finish_all(top)
    leader.do("break", "start")
    assert sorted(seated(leader)[0]) == ["P1", "P2", "P3", "P4"]


def test_someone_who_leaves_and_returns_in_other_letters_is_one_entrant_with_one_partner():
    top, guests = party("games", 8)
    leader = guests[0]
    leader.do("tournament 3", "start")
    finish_all(top)
    before, pairs = points(leader), teams(leader)
    guests[1].vanish(on_purpose=True)
    leader.do("start")
    top.join("p1")
    leader.do("end")
    assert len(standings(leader)) == 8
    assert points(leader)["p1"] == before["P1"]
    leader.do("start")
    assert {frozenset(map(str.upper, pair)) for pair in teams(leader)} == pairs


def test_a_start_with_nobody_to_draw_is_refused_and_the_tournament_goes_on():
    top, guests = party("vandatta", 4)
    leader = guests[0]
    leader.do("tournament 2", "start")
    finish_all(top)
    for guest in guests:
        guest.do("watch")
    assert (leader.ask("start"), leader.table.missing.code) == ("nobody_plays", "nobody_plays")
    for guest in guests:
        guest.do("sit")
    leader.do("start")
    assert (leader.table.tournament.sitting, leader.table.tournament.over) == (2, False)


def test_a_match_that_is_ended_early_is_no_win_and_its_unfinished_round_gives_nothing():
    _top, guests = party("games", 4, rules={})
    leader = guests[0]
    leader.do("tournament 2", "start")
    leader.do("games")
    screen = leader.presenter()
    screen.type_line("/end")
    assert "Nobody wins it" in screen.screen().question.title
    leader.do("end")
    assert {(one.points, one.wins) for one in leader.table.tournament.standings} == {(5, 0)}


def test_a_final_that_is_ended_early_crowns_nobody_and_is_dealt_again():
    top, (leader, *_) = in_the_final("vandatta", 6)
    finalists, before = seated(leader), points(leader)
    leader.do("end")
    screen = leader.presenter().screen()
    assert (leader.table.tournament.over, screen.podium) == (False, [])
    assert "deal the final again" in [offer.label for offer in screen.offers]
    leader.do("start")
    assert seated(leader) == finalists
    finish(top, 1, best_first=[2])
    assert [event.text for event in leader.named("tournament_won")] == [finalists[0][2]]
    assert points(leader) == before


@pytest.mark.parametrize("is_broken", [False, True])
def test_a_level_final_goes_on_for_three_rounds_and_then_the_standings_decide(is_broken):
    top, guests = in_the_final("games", 4, rules={"rounds": 1})
    leader, best = guests[0], {name for place, name, _ in standings(guests[0]) if place == 1}
    for extra in (1, 2, 3):
        end_round_level(top)
        assert (leader.table.phase, leader.board.play_offs) == ("round_over", extra)
        assert "level at the top" in leader.presenter().screen().prompt.text
        leader.do("deal")
    if is_broken:
        top.state.scores[1::2] = 1, 1
    end_round_level(top)
    champions = {name for place, name, _ in standings(leader) if place == 1}
    assert (champions == best, len(champions)) == (not is_broken, 2)
    assert ("the standings decided" in leader.presenter().screen().prompt.text) != is_broken


def test_a_sitting_that_ends_level_is_not_played_off():
    top, (leader, *_) = party("games", 4, rules={"rounds": 1})
    leader.do("tournament 1", "start")
    end_round_level(top)
    assert leader.table.phase == "match_over"


def test_a_strike_and_a_new_name_correct_the_standings():
    top, guests = party("vandatta", 4)
    leader = guests[0]
    leader.do("split 2", "tournament 2", "start")
    finish_all(top)
    (first, _), (third, fourth) = seated(leader)
    guests[int(third[1])].do("name Eva")
    assert guests[int(fourth[1])].ask(f"name {third}") is None
    guests[int(first[1])].vanish(on_purpose=True)
    leader = next(one for one in guests if one.mirror.leads and one.mirror.name != first)
    assert (points(leader)[first], points(leader)["Eva"], points(leader)[third]) == (10, 10, 0)
    leader.do("strike 1")
    serve_league(top)
    assert (points(leader).get(first), points(leader)["Eva"]) == (None, 10)


def test_nobody_can_take_the_name_and_points_of_a_rival_who_has_left():
    top, guests = party("vandatta", 4)
    guests[0].do("split 2", "tournament 2", "start")
    finish_all(top)
    for guest in guests[1:]:
        guest.vanish(on_purpose=True)
    top.join("Eva")
    guests[0].do("start", "end")
    assert {guests[0].ask(f"name P{number}") for number in (1, 2, 3)} == {"played_each_other"}


@pytest.mark.parametrize("ending", ["lobby", "tournament off"])
def test_it_is_kept_whether_it_is_won_or_called_off(ending):
    top, (leader, *_) = in_the_final("vandatta", 4)
    if ending == "lobby":
        finish(top, 1)
    shown = leader.table.tournament.standings
    leader.do(ending)
    serve_league(top)
    [kept] = leader.table.league_view.tournaments
    assert (kept.over, kept.standings, len(kept.champions)) == (True, shown, ending == "lobby")


def test_a_rival_can_put_a_bot_in_only_for_someone_who_is_away_or_has_held_the_table_up():
    top, guests = party("vandatta", 6, pace=1)
    guests[0].do("split 2", "tournament 1", "start")
    slow, rival, third = at_table(guests, 3 - guests[0].table.table_number)
    assert rival.ask(f"standin {slow.name}") == "not_away"
    top.wait(PATIENCE_SECONDS + 2)
    assert rival.ask(f"standin {third.name}") == "not_away"
    third.vanish()
    rival.do(f"standin {slow.name}", f"standin {third.name}")
    assert [one.stand_in for one in rival.table.seats] == [True, False, True]


@pytest.mark.parametrize("seconds", [0, PATIENCE_SECONDS - 1])
def test_any_player_is_offered_the_start_while_the_leader_is_away(seconds):
    top, guests = party("vandatta", 8)
    guests[0].do("split 2", "tournament 2", "start")
    finish_all(top)
    other = at_table(guests, 3 - guests[0].table.table_number)[0]
    assert other.presenter().screen().prompt.offers == ()
    guests[0].vanish()
    top.wait(seconds)
    assert other.presenter().screen().prompt.offers == ("start",)
    other.do("start")


def test_the_long_absent_are_not_drawn():
    top, guests = party("vandatta", 4)
    guests[0].do("tournament 2")
    guests[3].vanish()
    top.wait(LONG_SECONDS)
    guests[0].do("start")
    assert sorted(seated(guests[0])[0]) == ["P0", "P1", "P2"]


def test_a_table_whose_players_have_all_gone_is_played_out_by_bots_who_earn_them_nothing():
    top, guests = party("vandatta", 4, pace=1, rules={"minutes": 2, "target": 0})
    leader = guests[0]
    leader.do("split 2", "tournament 1", "start")
    other = 3 - leader.table.table_number
    for guest in at_table(guests, other):
        guest.vanish()
    top.wait(PATIENCE_SECONDS)
    top.wait_until(lambda: leader.table.tables[other - 1].phase == "match_over")
    assert sum(points(leader).values()) == 0


def test_nobody_wins_a_title_alone_against_a_bot():
    top, guests = party("vandatta", 3)
    guests[0].do("tournament 1", "start")
    finish_all(top)
    for guest in guests[1:]:
        guest.do("break")
    assert guests[0].ask("start") == "final_needs_two"
    guests[1].do("back")
    guests[0].do("start")
