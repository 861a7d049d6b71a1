"""A book that cannot be used, entries that make no sense, and corrections that cannot be made."""

import msgspec
import pytest

from kortnet.engine.refusals import Refusal, Refused
from kortnet.league.book import FORMAT_VERSION, book_path, book_stamp, open_book
from kortnet.league.corrections import merge, refuse_mistyping, split, strike
from kortnet.league.entries import MAX_ENTRY, Alias, checked, filed
from kortnet.league.journals import results_of_match, results_of_tournament
from kortnet.store.files import data_folder
from support.results import NOON, keep, result


def refusal(job=lambda book: None, *arguments, **options):
    with pytest.raises(Refused) as refused, open_book(create=True) as book:
        job(book, *arguments, **options)
    return Refusal.of(refused.value)


def test_the_book_is_where_earlier_releases_left_it_and_its_stamp_follows_it():
    assert book_stamp() is None
    keep(result(1, "Ada", "Bo"))
    assert [path.name for path in data_folder().iterdir()] == ["results.sqlite"]
    stamp = book_stamp()
    with open_book(create=True):
        assert book_stamp() == stamp
    keep(*(result(day, "Ada", "Bo") for day in range(30)))
    assert book_stamp() != stamp


def test_a_book_of_a_later_release_is_left_alone():
    with open_book(create=True) as book:
        book.sql(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    assert refusal() == Refusal("file_too_new", {"path": str(book_path())})


def test_a_file_that_is_no_book_is_named_with_the_reason_and_has_no_results():
    data_folder().mkdir(parents=True)
    book_path().write_bytes(b"not a book" * 100)
    why = {"path": str(book_path()), "text": "file is not a database"}
    assert refusal() == Refusal("results_unusable", why)
    assert results_of_match("0" * 32) == results_of_tournament("0" * 32) == []


def test_a_folder_that_cannot_be_made_is_reported_in_the_systems_words():
    data_folder().parent.mkdir(parents=True)
    data_folder().write_bytes(b"")
    with pytest.raises(OSError, match="exists") as error:
        data_folder().mkdir()
    why = {"path": str(book_path()), "text": error.value.strerror}
    assert refusal() == Refusal("results_unusable", why)


@pytest.mark.parametrize(
    ("names", "is_sound"),
    [
        (("L", "Asa", "Åsa"), True),
        (("", "Asa", "Åsa"), True),
        ((" L", "Asa", "Åsa"), False),
        (("L", "Asa ", "Åsa"), False),
        (("L", "Asa", ""), False),
    ],
)
def test_every_name_in_a_merge_must_be_tidy(names, is_sound):
    assert bool(filed(Alias(NOON, *names))) is is_sound


def test_an_entry_may_be_just_so_long():
    body = msgspec.json.encode(result(1, "Ada", "Bo"))
    assert [bool(checked(body.ljust(MAX_ENTRY + more))) for more in (0, 1)] == [True, False]


@pytest.mark.parametrize(
    ("job", "arguments", "code", "details"),
    [
        (merge, ("L", "Asa", "åsa"), "same_spelling", {"who": "Asa", "other": "åsa"}),
        (merge, ("L", "Asa", "Cy"), "merged_already", {"who": "Asa", "other": "Åsa"}),
        (merge, ("L", "Bosse", "Asa"), "played_each_other", {"who": "Bosse", "other": "Asa"}),
        (merge, ("L", "Bose", "Cy"), "unknown_person", {"text": "Bose", "nearest": "Bosse"}),
        (split, ("L", "Bosse"), "not_merged", {"who": "Bosse"}),
        (refuse_mistyping, ("Åsa", "Bose"), "unknown_person", {"text": "Bose", "nearest": "Bosse"}),
    ],
)
def test_a_correction_that_cannot_be_made_says_whom_it_is_about(job, arguments, code, details):
    keep(result(1, "Asa", "Bosse", league="L"), Alias(NOON, "L", "Asa", "Åsa"))
    assert refusal(job, *arguments) == Refusal(code, details)


@pytest.mark.parametrize(
    ("typed", "code", "details"),
    [
        (" abc ", "short_result_id", {"least": 4}),
        ("ABCD", "several_results", {"text": "ABCD"}),
        ("abcd3", "unknown_result", {"text": "abcd3"}),
    ],
)
def test_a_strike_must_name_one_result(typed, code, details):
    one = result(1, "Ada", "Bo", league="L")
    keep(*(msgspec.structs.replace(one, match=f"abcd{digit}".ljust(32, "0")) for digit in "12"))
    assert refusal(strike, "L", typed, on=True) == Refusal(code, details)


def test_a_book_with_an_entry_that_cannot_be_read_is_unusable():
    keep(result(1, "Ada", "Bo"))
    with open_book() as book:
        book.sql("UPDATE entries SET body = '{}'")
    assert refusal(lambda book: book.last_league()).code == "results_unusable"
