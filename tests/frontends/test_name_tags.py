import pytest
from hypothesis import given
from hypothesis import strategies as st

from kortnet.frontends.terminal.canvas import width_of
from kortnet.frontends.terminal.people import name_tags


@pytest.mark.parametrize(
    ("names", "width", "tags"),
    [
        (["Ada", "Anna-Karin Lindqvist"], 11, ("Ada", "Anna-Karin…")),
        (["Anna-Karin Lindqvist", "Anna-Karin Berg"], 11, ("Anna…Lindq…", "Anna…Berg")),
        (["Konferensrum 1", "Konferensrum 2", "Bo"], 7, ("Ko…1", "Ko…2", "Bo")),
        (
            ["Kristina Lindqvist", "Kristina Lindberg", "Kristina Ek"],
            7,
            ("1 Kris…", "2 Kris…", "3 Kris…"),
        ),
    ],
)
def test_a_tag_keeps_what_sets_the_name_apart(names, width, tags):
    assert name_tags(*names, width=width) == tags


@given(
    st.sets(st.text("ab 李", max_size=8).map("Anna-Karin".__add__), max_size=10), st.integers(7, 30)
)
def test_tags_fit_and_differ(names, width):
    tags = name_tags(*sorted(names), width=width)
    assert len(set(tags)) == len(names)
    assert all(width_of(tag) <= width for tag in tags)
