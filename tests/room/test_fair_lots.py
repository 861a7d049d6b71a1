"""A tournament's lots owe nothing to how people's names are spelled."""

from collections import Counter
from itertools import combinations

from kortnet.room.draw import draw_sitting, lot_of
from kortnet.room.state import Tournament
from kortnet.table.state import Member

PEOPLE = [Member(name) for name in ("Ada", "Eva", "Ida", "Jan", "Kim", "Leo", "Per", "Ulf")]
IDS = [f"{number:032x}" for number in range(300)]


def test_any_two_may_be_drawn_as_partners():
    pairs = set()
    for id in IDS[:100]:
        [table] = draw_sitting(PEOPLE, "games", Tournament(id, 3, True, 1), [])
        pairs |= {*map(frozenset, table)}
    assert pairs == {*map(frozenset, combinations(PEOPLE, 2))}


def test_three_who_are_level_win_the_lot_about_equally_often():
    won = Counter(min(PEOPLE[:3], key=lambda one: lot_of(one, id)) for id in IDS)
    assert all(75 <= won[one] <= 125 for one in PEOPLE[:3])
