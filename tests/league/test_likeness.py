"""Whom a newcomer may really be."""

import pytest

from kortnet.league.likeness import near_names


@pytest.mark.parametrize(
    ("name", "known", "is_near"),
    [
        ("Bo", "Bob", True),
        ("Ada", "Ida", False),
        ("Bø", "Bo", True),
        ("Æs", "As", True),
        ("Åsa", "Asa", True),
        ("Åke Öst", "Ake", True),
        ("D'Arcy Smith", "Darcy", True),
        ("Kat", "Katarina", True),
        ("Ka", "Katarina", False),
        ("Bo", "Bo Andersson", True),
        ("Anna Berg", "Anna Lindqvist", True),
        ("Anna Berg", "Nils Berg", False),
        ("A B C", "ABC", True),
        ("🙂", "🙂", True),
        ("🙂", "🙃", False),
    ],
)
def test_names_are_near_by_their_letters_or_their_first_name(name, known, is_near):
    assert near_names(name, [known]) == [known] * is_near
    assert near_names(known, [name]) == [name] * is_near


def test_the_three_likeliest_are_given_in_order():
    known = ["Kristina Berg", "Kristin", "Bo", "Kristína", "Kirstina"]
    assert near_names("Kristina", known) == ["Kristína", "Kristin", "Kirstina"]
