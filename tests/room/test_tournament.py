"""A tournament: its draw, its points, and that it always reaches its end."""

from collections import Counter
from contextlib import suppress
from itertools import combinations
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kortnet.engine.refusals import Refused
from kortnet.room.points import points_for, standings
from kortnet.store.room import Side, Tournament
from kortnet.table.absences import LONG_SECONDS, PATIENCE_SECONDS
from support.party import at_table, finish, party, seated, teams


def finish_all(top):
    for table in top.room.layout.tables:
        if table.in_play:
            finish(top, table.number)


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
        assert (len(screen().tables), len(screen().standings.rows), screen().round) == (2, 14, None)
        finish(top, 1)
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


@pytest.mark.parametrize(("people", "tables", "sittings"), [(16, 4, 3), (64, 8, 4), (9, 3, 4)])
def test_nobody_meets_twice_where_that_can_be_avoided(people, tables, sittings):
    top, (leader, *_) = party("vandatta", people)
    leader.do(f"split {tables}", f"tournament {sittings}")
    met = Counter()
    for _ in range(sittings):
        leader.do("start")
        met.update(pair for names in seated(leader) for pair in combinations(sorted(names), 2))
        finish_all(top)
    assert sum(met.values()) - len(met) <= 0.05 * len(met) * (people == 64)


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


@given(st.lists(st.integers(1, 8), min_size=2, max_size=8))
def test_points_have_the_same_mean_at_any_table_and_follow_the_places(places):
    match = [Side([], place) for place in places]
    points = [points_for(side, match) for side in match]
    assert sum(points) / len(points) == pytest.approx(5, abs=0.05)
    for one, other in combinations(range(len(places)), 2):
        assert (points[one] > points[other]) == (places[one] < places[other])


def test_ties_go_by_wins_and_then_by_the_opponents_points():
    def match(names):
        return [Side([name], place) for place, name in enumerate(names, start=1)]

    played = [[match("abc"), match("de"), match("fg")], [match("cba"), match("ge"), match("hf")]]
    ranked = standings(Tournament(2, False, 1, 0, played), "")
    assert {one.points for one in ranked[:-1]} == {10}
    assert [(one.place, one.name) for one in ranked] == [
        *((1, name) for name in "acfh"),
        (5, "g"),
        (6, "d"),
        (7, "b"),
        (8, "e"),
    ]


MISHAPS = [
    "arrive",
    "leave",
    "vanish",
    "break",
    "watch",
    "remove",
    "wander",
    "rename",
    "sleep",
    "end",
]


@settings(max_examples=15)
@given(st.sampled_from(["vandatta", "games"]), st.integers(4, 64), st.integers(1, 4), st.integers())
@example("games", 4, 3, 0)
@example("games", 63, 2, 0)
@example("vandatta", 64, 1, 0)
def test_it_always_reaches_its_end(game, people, matches, seed):
    chance = Random(seed)
    top, guests = party(game, people, hosted=False, pace=1, rules={})
    leader = guests[0]
    leader.do(f"tournament {matches} {chance.choice(['kept', 'drawn'])}")

    def strike(mishap):
        guest = chance.choice([one for one in guests[1:] if top.room.table_of(one)] or [leader])
        if mishap == "arrive":
            with suppress(Refused):  # there may be 64 already
                guests.append(top.join(f"Late{len(guests)}"))
        elif mishap in ("leave", "vanish") and guest is not leader:
            guest.vanish(on_purpose=mishap == "leave")
        elif mishap == "remove":
            leader.ask(f"remove {guest.mirror.name}")
        elif mishap == "end":
            leader.ask(f"end {guest.table.table_number}")
        elif mishap == "sleep" and not top.room.layout.in_play:
            top.wait(LONG_SECONDS)
        else:
            lines = {
                "wander": f"table {chance.randint(1, 3)}",
                "rename": f"name N{chance.random()}",
            }
            guest.ask(lines.get(mishap, mishap if mishap in ("break", "watch") else "look"))

    def mishaps():
        for mishap in chance.choices(MISHAPS, k=chance.choice([0, 2, 8])):
            strike(mishap)

    for _ in range(matches + 1):
        mishaps()
        wanting = {one.name for one in top.room.state.people if one.would_play}
        leader.do("start")
        if leader.table.tournament.over:
            assert not wanting
            break
        playing = [
            name for one in leader.table.tables for name in one.players if name not in one.bots
        ]
        assert leader.table.tournament.final or sorted(playing) == sorted(wanting)
        mishaps()
        finish_all(top)
    final = leader.table.tournament
    assert (final.over, len(leader.named("tournament_won"))) == (True, 1)
    assert len({one.name for one in final.standings}) == len(final.standings)
    assert [one.place for one in final.standings] == sorted(one.place for one in final.standings)


def test_a_table_whose_players_have_all_gone_is_played_out_by_bots_and_the_clock():
    top, guests = party("vandatta", 4, pace=1, rules={"minutes": 1, "target": 0})
    leader = guests[0]
    leader.do("split 2", "tournament 1", "start")
    other = 3 - leader.table.table_number
    for guest in at_table(guests, other):
        guest.vanish()
    top.wait(PATIENCE_SECONDS)
    top.wait_until(lambda: leader.table.tables[other - 1].phase == "match_over")
    assert sum(one.points for one in leader.table.tournament.standings) == 10
