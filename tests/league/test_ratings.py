"""Ratings that make sense."""

from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kortnet.engine.match_result import Placing
from kortnet.league.skill import Skill, skills_after
from simulate_league import right_order
from support.results import keep, result, standings, stats

EQUAL = st.builds(Skill, st.floats(0, 50), st.floats(1, 25 / 3))
PLACES = st.lists(st.integers(1, 8), min_size=2, max_size=8)


def ratings(places, skills, pairs=False):
    players = [
        Placing("", place, 0, side if pairs else None)
        for side, place in enumerate(places)
        for _ in range(1 + pairs)
    ]
    return [skill.mu for skill in skills_after(players, skills * (len(players) // len(skills)))]


@given(PLACES, EQUAL, st.booleans())
def test_between_equals_a_better_place_gives_more_and_a_shared_one_the_same(places, skill, pairs):
    after = ratings(places, [skill], pairs)[:: 1 + pairs]
    for place, rating in zip(places, after, strict=True):
        for other_place, other in zip(places, after, strict=True):
            if place == other_place:
                assert rating == pytest.approx(other)
            else:
                assert (rating > other) == (place < other_place)


@given(EQUAL, st.integers(2, 7))
def test_beating_more_people_gives_more(skill, size):
    small, large = (ratings(range(1, count + 1), [skill])[0] for count in (size, size + 1))
    assert skill.mu < small < large


def test_every_laptop_gets_these_figures_whatever_its_library():
    skills = [Skill(30, 4), Skill(), Skill(18, 2), Skill(26, 6)]
    assert ratings([1, 2, 2, 3], skills) == pytest.approx(
        [31.0295550038, 24.904733028, 18.0730904019, 23.0891185828], abs=1e-9
    )


def test_the_true_order_is_mostly_found_in_a_hundred_matches():
    assert fmean(right_order(seed, 100, 0.5, pairs=False) for seed in range(10)) > 0.8


def test_one_evenings_guest_is_provisional_below_the_regulars_until_they_have_played_enough(capsys):
    keep(*(result(day, *["Ada", "Bo"][:: 1 if day % 3 else -1]) for day in range(30)))
    keep(*(result(31 + match / 100, "Guest", "Ada", "Bo") for match in range(9)))
    keep(result(32, "Guest", "Ada", early=True))
    lines = standings(capsys)
    assert [(one["name"], one["provisional"]) for one in lines] == [
        ("Ada", False),
        ("Bo", False),
        ("Guest", True),
    ]
    assert lines[2]["rating"] > lines[0]["rating"]
    assert "* Guest" in stats(capsys)
    assert "placed after 1 more match." in stats(capsys, "Guest")
    assert not standings(capsys, "--since", "2026-10-20")[0]["provisional"]
    keep(result(33, "Guest", "Bo"))
    assert standings(capsys)[0]["name"] == "Guest"


def test_a_young_league_places_people_after_three_matches(capsys):
    keep(result(1, "Ada", "Bo"), result(2, "Bo", "Ada"))
    assert all(line["provisional"] for line in standings(capsys))
    keep(result(3, "Ada", "Bo"))
    assert [(one["provisional"], one["form"]) for one in standings(capsys)] == [
        (False, "WLW"),
        (False, "LWL"),
    ]


def test_a_match_with_a_handicap_is_won_but_moves_no_rating(capsys):
    keep(result(0, "Ada", "Bo", rules={"handicap": True}))
    assert [(one["won"], one["rating"]) for one in standings(capsys)] == [(1, 25), (0, 25)]
