"""Keeping results, rating them, and evening them out between laptops."""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kortnet.engine.match_result import Placing
from kortnet.engine.refusals import Refused
from kortnet.league import book as books
from kortnet.league import exchange
from kortnet.league.at_table import Question, look_up
from kortnet.league.book import book_path, book_stamp, open_book
from kortnet.league.corrections import merge, move, split, strike
from kortnet.league.entries import Alias, Strike, checked
from kortnet.league.likeness import near_names
from kortnet.league.standings import Pool, RatingTables
from kortnet.room.saved_results import take_in_journals
from kortnet.store.archive import matches_folder
from kortnet.wire.framing import ProtocolError
from support.results import DAY, NOON, keep, meet, on_laptop, result

SAMPLES = Path(__file__).parents[1] / "samples"
VANDATTA = Pool("vandatta", False)


def table(league=None):
    with open_book() as book:
        return RatingTables(book, league).standings()


def counts(pool=VANDATTA, league=None):
    return [(rank.name, rank.played, rank.won) for rank in table(league)[pool]]


def test_games_and_matches_against_bots_alone_are_rated_apart():
    keep(result(1, "Ada", "Bo", "Bot"), result(2, "Bo+Cy", "Ada+Bot"), result(3, "Bot", "Ada"))
    assert counts() == [("Ada", 1, 1), ("Bo", 1, 0)]
    assert counts(Pool("games", False)) == [("Bo", 1, 1), ("Cy", 1, 1), ("Ada", 1, 0)]
    assert counts(Pool("vandatta", True)) == [("Ada", 1, 0)]
    assert [rank.place for rank in table()[Pool("games", False)]] == [1, 1, 3]


def test_a_match_that_was_ended_early_is_no_win_and_moves_no_rating():
    keep(result(1, "Ada", "Bo", early=True))
    assert [(rank.won, rank.rating) for rank in table()[VANDATTA]] == [(0, 25), (0, 25)]


def test_beating_a_stronger_player_gains_more():
    keep(*(result(day, "Ada", "Bo") for day in range(5)))
    keep(result(6, "Cy", "Ada"), result(7, "Di", "Bo"))
    rating = {rank.name: rank.rating for rank in table()[VANDATTA]}
    assert rating["Cy"] > rating["Di"] > 25


def test_a_match_that_is_filed_twice_counts_once():
    first = result(1, "Ada", "Bo")
    keep(msgspec.structs.replace(first, at=first.at + 1, players=result(1, "Bo", "Ada").players))
    assert counts()[0] == ("Bo", 1, 1)
    keep(first, first)
    assert counts() == [("Ada", 1, 1), ("Bo", 1, 0)]


def test_spellings_joined_both_ways_round_are_still_one_person():
    keep(result(1, "Asa", "Bo"), result(2, "Åsa", "Bo"), result(3, "Aasa", "Bo"))
    pairs = [("Asa", "Åsa"), ("Aasa", "Asa"), ("Åsa", "Aasa")]
    keep(*(Alias(NOON + at, "", *pair) for at, pair in enumerate(pairs)))
    assert counts() == [("Aasa", 3, 3), ("Bo", 3, 0)]


@pytest.mark.parametrize("seed", range(3))
def test_all_who_meet_end_with_the_same_table_in_any_order(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(exchange, "BATCH", 3)
    chance, laptops = Random(seed), [tmp_path / name for name in "abcd"]
    played = [
        result(day, *chance.sample(["Ada", "Bo", "Cy", "Di", "Dee"], 3), league=league)
        for day, league in enumerate(["Lunch", "LUNCH"] * 10)
    ]
    entries = [*played, Alias(NOON, "lunch", "Dee", "Di"), Strike(NOON, "Lunch", played[3].match)]
    with on_laptop(tmp_path / "all at once"):
        keep(*entries)
        expected = table("lunch")
    for entry in chance.sample(entries, len(entries)):
        with on_laptop(chance.choice(laptops)):
            keep(entry)
            table("lunch")  # so that stored ratings must be revised
    with on_laptop(laptops[0]):
        keep(result(1, "Mum", "Dad", league="Cabin"), result(2, "Mum", "Ada"))
    chance.shuffle(laptops)
    for at in (0, 1, 2, 1, 0):
        meet(*chance.sample(laptops[at : at + 2], 2), "Lunch")
    for laptop in laptops:
        with on_laptop(laptop):
            assert table("Lunch") == expected
            assert ("Mum" in repr(table())) == (laptop.name == "a")


def altered(**changes):
    plain = msgspec.to_builtins(result(1, "Ada", "Bo", league="Lunch"))
    plain["players"][0] |= changes.pop("player", {})
    return json.dumps(plain | changes).encode()


@pytest.mark.parametrize(
    "body",
    [
        b"", b"[]", b"\xff", b"[" * 3000,
        altered(kind="other"), altered(at=-1), altered(at=10**15), altered(match="x"),
        altered(players=[]), altered(padding="x" * 5000), altered(game="\x1b[2J"),
        altered(player={"name": "bo"}), altered(player={"name": "\x1b[2J"}),
        altered(player={"name": " "}), altered(player={"place": 2}), altered(player={"team": 0}),
        altered(player={"figures": {"quickest_grab": -1}}),
    ],
    ids=lambda body: body[-20:].hex(),
)  # fmt: skip
def test_an_entry_that_no_kortnet_would_make_is_left_out(body):
    assert checked(body) is None


def test_others_cannot_reach_past_the_league_or_the_limit(monkeypatch):
    monkeypatch.setattr(books, "MAX_ENTRIES", 3)
    keep(private := result(1, "Mum", "Dad", league="Cabin"))
    offered = [altered(league="Cabin"), *(altered(at=at, later_field=1) for at in range(5))]
    wanted = [checked(msgspec.json.encode(private)).id]
    answer = exchange.answer("lunch", msgspec.msgpack.encode(exchange.Swap(offered, wanted)))
    assert b"Mum" not in answer
    keep(result(2, "Ada", "Bo", league="Lunch"))  # our own are always kept
    with open_book() as book:
        assert (len(book.ids("Cabin")), len(book.ids("Lunch"))) == (1, 3)
    with pytest.raises(ProtocolError):
        exchange.answer("lunch", msgspec.msgpack.encode({"entries": [b""] * 201}))


def test_the_sample_of_version_1_opens():
    book_path().parent.mkdir(parents=True)
    shutil.copy(SAMPLES / "results-1.sqlite", book_path())
    expected = [("Åsa", 2, 2), ("Bo", 2, 0)]
    assert counts(league="Lunch") == expected
    keep(Strike(NOON, "Lunch", "0" * 32))  # which has everything rated anew
    assert counts(league="Lunch") == expected
    assert len(counts(Pool("games", False))) == 3


@pytest.mark.parametrize("code", ["results_unusable", "file_too_new"])
def test_a_book_that_cannot_be_used_is_named_and_left_alone(code):
    keep(result(1, "Ada", "Bo"))
    with closing(sqlite3.connect(book_path())) as database:
        database.execute("PRAGMA user_version = 2")
    if code == "results_unusable":
        book_path().write_text("Not a database, but long enough to be taken for one. " * 9)
    before = book_path().read_bytes()
    with pytest.raises(Refused, match=code):
        keep(result(2, "Ada", "Bo"))
    assert book_path().read_bytes() == before


def test_unfinished_journals_make_no_book():
    matches_folder().mkdir(parents=True)
    shutil.copy(SAMPLES / "match-1-games.kortnet", matches_folder())
    take_in_journals()
    assert not book_path().exists()


@given(st.data())
@settings(max_examples=60)
def test_whatever_passes_the_check_can_be_rated(data):
    names = st.sampled_from(["Ada", "ada", "Bo", "Cy", "Di", "李"])
    placings = st.builds(
        Placing,
        names,
        st.integers(1, 2),
        st.just(0),
        st.none() | st.integers(0, 2),
        st.sampled_from([None, None, "hard"]),
    )
    players = data.draw(st.lists(placings, min_size=2, max_size=4, unique_by=lambda one: one.name))
    entry = result(data.draw(st.integers(0, 99)), "Ada", "Bo", league="Lunch")
    alias = Alias(NOON, "Lunch", data.draw(names), data.draw(names))
    bodies = map(
        msgspec.json.encode, [entry, msgspec.structs.replace(entry, players=players, at=0), alias]
    )
    with open_book() as book:  # there is no file, so it is in memory
        book.take_from_others("Lunch", bodies)
        [ranks] = RatingTables(book, "Lunch").standings().values()
    assert all(rank.played == 1 and 15 < rank.rating < 35 for rank in ranks)


def test_a_league_whose_name_changes_when_it_is_folded_twice():
    league = "Lunch ´26"
    keep(result(1, "Asa", "Bo", league=league), result(2, "Åsa", "Bo", league=league))
    keep(Alias(NOON, league, "Asa", "Åsa"), Alias(NOON + 1, league, "Åsa", "Asa"))
    assert counts(league=league)[0] == ("Asa", 2, 2)


def test_a_match_that_was_filed_in_two_leagues_counts_once_among_all():
    played = result(1, "Ada", "Bo", league="Lunch")
    keep(played, msgspec.structs.replace(played, league="Cabin"))
    assert counts() == counts(league="Lunch") == counts(league="Cabin")


def test_standings_can_be_read_from_a_book_that_cannot_be_written():
    keep(result(1, "Ada", "Bo"))
    with open_book() as book:
        book.sql("PRAGMA query_only = ON")
        assert [rank.name for rank in RatingTables(book, None).standings()[VANDATTA]] == [
            "Ada",
            "Bo",
        ]


def test_a_correction_from_a_laptop_with_a_slow_clock_undoes_an_earlier_one(monkeypatch):
    first = result(1, "Asa", "Bo")
    keep(first, result(2, "Åsa", "Bo"), Strike(NOON, "", first.match))
    keep(Alias(NOON + DAY, "", "Asa", "Åsa"))
    monkeypatch.setattr(time, "time", lambda: (NOON - DAY) / 1000)
    assert counts() == [("Åsa", 1, 1), ("Bo", 1, 0)]
    with open_book() as book:
        strike(book, None, first.match, on=False)
    assert counts() == [("Åsa", 2, 2), ("Bo", 2, 0)]
    with open_book() as book:
        split(book, None, "Asa")
    assert sorted(counts()) == [("Asa", 1, 1), ("Bo", 2, 0), ("Åsa", 1, 1)]


def test_a_correction_bears_the_time_when_it_was_made(monkeypatch):
    keep(played := result(1, "Ada", "Bo"))
    monkeypatch.setattr(time, "time", lambda: 1234.5)
    with open_book() as book:
        strike(book, None, played.match[:4], on=True)
    asked = Question("", VANDATTA, "", (), (), (), (played.match,), book_stamp())
    assert look_up(asked).corrections == [Strike(1_234_500, "", played.match)]


def test_an_id_that_fits_two_results_strikes_neither():
    played = result(1, "Ada", "Bo")
    keep(*(msgspec.structs.replace(played, match=end.rjust(32, "a")) for end in "01"))
    with open_book() as book, pytest.raises(Refused, match="several_results"):
        strike(book, None, "aaaa", on=True)
    assert counts()[0] == ("Ada", 2, 2)


def test_having_met_only_in_a_struck_match_does_not_stop_a_merge():
    wrong = result(1, "Asa", "Åsa")
    keep(wrong, Strike(NOON, "", wrong.match), result(2, "Asa", "Bo"))
    with open_book() as book:
        merge(book, None, "Asa", "Åsa")
    assert counts()[0] == ("Åsa", 1, 1)


def test_a_match_is_struck_out_of_one_league_alone():
    played = result(1, "Ada", "Bo", league="Lunch")
    keep(
        played, msgspec.structs.replace(played, league="Cabin"), Strike(NOON, "Lunch", played.match)
    )
    assert (table("Lunch"), counts(league="Cabin")) == ({}, [("Ada", 1, 1), ("Bo", 1, 0)])


@pytest.mark.parametrize(
    ("typed", "near"),
    [
        ("Dag L", ["Dag"]),
        ("asa", ["Åsa"]),
        ("Kristina", ["Christina"]),
        ("Chris", ["Christina"]),
        ("DArcy", ["D’Arcy"]),
        ("Ida", []),
        ("🎈", []),
    ],
)
def test_near_misses(typed, near):
    assert near_names(typed, ["Ada", "Bo", "Christina", "Dag", "D’Arcy", "Åsa"]) == near


def test_a_result_that_is_moved_counts_once_and_only_in_its_latest_league():
    keep(current := result(1, "Ada", "Bo"))
    for league in ("Lunhc", "Lunch", "Lunhc"):
        moved = msgspec.structs.replace(current, league=league, moved=current.moved + 1)
        with open_book() as book:
            move(book, moved, current.league)
        current = moved
        assert counts() == counts(league=league) == [("Ada", 1, 1), ("Bo", 1, 0)]
        assert [one for one in ("Lunhc", "Lunch") if table(one)] == [league]


def test_a_large_league_with_the_longest_names_fits_in_a_view():
    names = [chr(0x1F600 + number) * 32 for number in range(70)]
    keep(*(result(day, *names[day : day + 8], league="L") for day in range(62)))
    keep(*(result(day, "+".join(names[day : day + 2]), "A+B", league="L") for day in range(62)))
    news = look_up(Question("L", VANDATTA, "", tuple(names[:8]), (), (), (), book_stamp()))
    assert len(msgspec.msgpack.encode([news.standings, news.view])) <= 14_000
    assert set(names[:8]) <= {rank.name for rank in news.standings.ranks}
