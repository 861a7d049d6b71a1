"""The room's league: whose results it may show, and what the commands about it ask of the book."""

import pytest

from kortnet.engine.actions import (
    AskRecord,
    IAm,
    Include,
    MergeNames,
    Rename,
    SetLeague,
    Share,
    StrikeResult,
)
from kortnet.engine.league_view import Standings, Suggestion
from kortnet.engine.news import Included
from kortnet.engine.refusals import Refusal
from kortnet.league.at_table import LeagueNews, MoveResult, Question, Request
from kortnet.league.entries import Alias
from kortnet.league.standings import Pool
from kortnet.room.league_controls import MAX_OPENED, MAX_REQUESTS
from kortnet.store.access import Access
from support.party import finish, party, serve_league
from support.results import NOON, keep, result
from support.tabletop import Tabletop

pytestmark = pytest.mark.usefixtures("disk")


def refusal(guest, action):
    guest.ask(action)
    return guest.answer.refused


def hosted(league=""):
    """At Ada's laptop, whose book knows the league Lunch."""
    keep(result(1, "Åsa", "D'Arcy", league="Lunch"), Alias(NOON, "Lunch", "Osa", "Åsa"))
    top = Tabletop("vandatta", hosted=True)
    ada, bo = top.join("Ada", owner=True), top.join("Bo")
    ada.do(SetLeague(league))
    serve_league(top)
    return top, ada, bo


def played(top, leader):
    leader.do("start")
    finish(top, 1)
    return top.room.state.results[-1]


def test_a_league_that_a_guest_names_is_withheld_until_the_host_shares_it():
    top, ada, bo = hosted()
    ada.do("lead Bo")
    bo.do(SetLeague("lunch"), Share())
    serve_league(top)
    assert (bo.table.league_withheld, bo.table.league_view.names) == (True, [])
    for action in (MergeNames("Åsa", "Bo"), StrikeResult("1"), Include()):
        assert refusal(bo, action) == Refusal("league_withheld", {"league": "lunch"})
    assert played(top, bo).league == ""
    serve_league(top)
    bo.do(AskRecord("Ada"))
    assert [one.league for one in top.room.league.requests] == [""]
    ada.do(Share())
    serve_league(top)
    assert (bo.table.league_withheld, bo.table.league_view.names) == (False, ["D'Arcy", "Åsa"])


def test_a_new_league_is_open_whoever_names_it_and_the_latest_stay_open():
    top, ada, bo = hosted("Lunch")
    ada.do("lead Bo")
    bo.do(SetLeague("  New   one "))
    assert (bo.table.league, bo.table.leagues) == ("New one", ["New one"])
    assert (top.room.league.is_open, bo.table.league_withheld) == (True, False)
    for count, is_withheld in ((MAX_OPENED - 2, False), (MAX_OPENED - 1, True)):
        bo.do(*(SetLeague(f"L{number}") for number in range(count)), SetLeague("Lunch"))
        assert bo.table.league_withheld is is_withheld
    bo.do(SetLeague(""))
    assert (bo.table.leagues, bo.table.league_withheld) == ([], False)


def test_a_guests_league_is_not_opened_before_the_book_has_been_read():
    top, [guest] = party("vandatta", 1)
    guest.do(SetLeague("Lunch"))
    top.room.league.take_news([LeagueNews(standings=Standings(problem=Refusal("unusable")))])
    assert (top.room.league.is_open, top.room.league.is_withheld) == (False, False)
    serve_league(top)
    assert top.room.league.is_open


def test_a_league_is_spelled_as_the_book_has_it_where_keyboards_differ():
    keep(result(2, "A", "B", league="Ada’s"))
    _, ada, _ = hosted()
    ada.do(SetLeague("ada's"))
    assert ada.table.league == "Ada’s"


def test_those_who_ask_for_the_results_belong_by_playing_or_by_the_hosts_word():
    top, ada, bo = hosted()
    played(top, ada)
    cy = top.join("Cy", watch=True)
    league, person = top.room.league, top.room.state.person
    ada.do(SetLeague("Lunch"))
    asked = [league.note_asking(person(name)) for name in ("Bo", "Cy", "Bo")]
    bo.do(Share())
    assert (asked, ada.table.league_askers) == ([True, True, False], ["Bo", "Cy"])
    played(top, ada)
    assert ada.table.league_askers == ["Cy"]
    cy.vanish()
    assert ada.table.league_askers == []
    ada.do(Share(), SetLeague("LUNCH"))
    assert league.belongs(person("Cy"))
    ada.do(SetLeague("Other"))
    assert (league.belongs(person("Cy")), league.askers()) == (False, [])


def test_the_league_of_most_guests_is_suggested_until_the_leader_has_answered():
    top, guests = party("vandatta", 4)
    for guest, league in zip(guests, ["", "Home", "Lunch", "lunch"], strict=True):
        top.room.hear_of_league(guest, league)
    assert guests[0].table.suggestion == Suggestion("Lunch", ["P2", "P3"])
    guests[2].vanish(on_purpose=True)
    assert guests[0].table.suggestion == Suggestion("Home", ["P1"])
    for answer in ("Other", ""):
        guests[0].do(SetLeague(answer))
        assert guests[0].table.suggestion is None


def test_a_remembered_league_counts_a_match_only_if_two_of_its_people_play():
    top, ada, bo = hosted("Lunch")
    top.room.state.league_remembered = True
    ada.do(Rename("Osa"))
    assert (ada.table.league_remembered, played(top, ada).league) == (True, "")
    bo.do(Rename("D’Arcy"))
    assert played(top, ada).league == "Lunch"
    ada.do(SetLeague("Lunch"))
    assert not ada.table.league_remembered


def test_each_table_asks_the_book_about_its_own_people_and_latest_match():
    top, guests = party("vandatta", 4)
    guests[0].do(SetLeague("Lunch"), "split 2", "start here")
    finish(top, 1)
    top.join("TV", watch=True)
    top.join("Gone", watch=True).vanish()
    top.wait(301)
    guests[3].do(IAm(""))
    [own], present = top.room.state.results, ("P0", "P1", "TV", "P2", "P3")
    common = {"present": present, "matches": (own.match,), "stamp": 7, "is_open": False}
    pool = Pool("vandatta", False)
    assert top.room.league.questions(7) == [
        Question("Lunch", pool, own.match, ("P0", "P1"), unconfirmed=("P0", "P1"), **common),
        Question("Lunch", pool, "", ("P2", "P3"), unconfirmed=("P2",), **common),
    ]
    serve_league(top)
    serve_league(top)
    assert [guests[at].table.standings.after for at in (0, 3)] == [own.match, ""]
    guests[0].do("split 3")
    assert top.room.league.at(3) == top.room.league.at(1) != top.room.league.at(2)


@pytest.mark.parametrize("solo", [True, False])
def test_the_standings_are_those_against_bots_when_alone_or_after_such_a_match(solo):
    top, [guest] = party(None, 1, bots=1, access=Access("", None, None, 0, solo=solo))
    assert top.room.league.questions(0)[0].pool == Pool("", solo)
    guest.do("game vandatta")
    played(top, guest)
    [question] = top.room.league.questions(0)
    assert (question.pool, question.players) == (Pool("vandatta", True), ("P0",))


def test_names_are_asked_about_as_the_table_shows_them():
    top, ada, bo = hosted("Lunch")
    key = top.room.state.person("Ada").key
    ada.do(
        AskRecord("åsa"), MergeNames("d’arcy", "ÅSA"), MergeNames("åsa", "bo"), MergeNames("osa")
    )
    assert [*top.room.league.requests] == [
        Request(key, "Lunch", AskRecord("Åsa")),
        Request(key, "Lunch", MergeNames("D'Arcy", "Åsa")),
        Request(key, "Lunch", MergeNames("Åsa", "Bo")),
        Request(key, "Lunch", MergeNames("Osa", "")),
    ]
    unknown = Refusal("unknown_person", {"text": "Darcy", "nearest": "D'Arcy"})
    for action in (AskRecord("Darcy"), MergeNames("Åsa", "Darcy"), IAm("Darcy")):
        assert refusal(ada, action) == unknown
    bo.do(IAm("d'arcy"))
    assert ada.mirror.names == ["Ada", "D'Arcy"]


def test_only_so_many_requests_wait_for_the_book():
    top, ada, _ = hosted("Lunch")
    top.room.league.requests.extend([None] * (MAX_REQUESTS - 1))
    assert [ada.ask(AskRecord("Åsa")) for _ in range(2)] == [None, "too_many_changes"]


def test_a_result_is_struck_by_its_number_here_or_by_the_start_of_its_id():
    top, ada, _ = hosted()
    own, key = played(top, ada).match, top.room.state.person("Ada").key
    assert refusal(ada, StrikeResult("2")) == Refusal("no_such_match", {"text": "2"})
    assert refusal(ada, StrikeResult("0001")) == Refusal("unknown_result", {"text": "0001"})
    ada.do(StrikeResult(f" {own[:6].upper()} "), SetLeague("Lunch"))
    ada.do(StrikeResult("1", on=False), StrikeResult("abc"))
    assert [*top.room.league.requests] == [
        Request(key, "", StrikeResult(own[:6]), (own,)),
        Request(key, "", StrikeResult(own, on=False), (own,)),
        Request(key, "Lunch", StrikeResult("abc"), (own,)),
    ]


def test_a_match_that_bots_played_has_no_result_to_strike():
    top, ada, bo = hosted()
    ada.do("watch", "bot", "bot")
    bo.do("watch")
    ada.do("start")
    finish(top, 1)
    assert refusal(ada, StrikeResult("1")) == Refusal("only_bots_played", {"text": "1"})


def test_matches_are_included_in_the_league_one_by_one_or_all_that_are_outside():
    top, ada, bo = hosted()
    played(top, ada)
    ada.do(SetLeague("Other"))
    played(top, ada)
    ada.do(SetLeague("Lunch"), Include(2))
    assert refusal(ada, Include(2)) == Refusal("included_already", {"league": "Lunch"})
    ada.do(Include())
    first, second = bo.table.results
    assert [(one.league, one.moved) for one in (first, second)] == [("Lunch", 1)] * 2
    assert bo.named("included") == [Included(2, "Lunch"), Included(1, "Lunch")]
    key = top.room.state.person("Ada").key
    assert [*top.room.league.requests] == [
        Request(key, "Lunch", MoveResult(second, "Other")),
        Request(key, "Lunch", MoveResult(first, "")),
    ]


def test_another_leagues_result_is_shown_only_among_those_who_played_it():
    top, ada, _ = hosted()
    played(top, ada)
    ada.do(SetLeague("Lunch"))
    played(top, ada)
    ada.do(SetLeague("Home"))
    assert [one.number for one in ada.table.results] == [1, 2]
    top.join("Mormor").vanish()
    assert [one.number for one in ada.table.results] == [1]
    top.wait(301)
    assert [one.number for one in ada.table.results] == [1, 2]


def test_a_league_that_is_only_remembered_tells_a_stranger_nothing_of_the_absent():
    keep(result(1, "Åsa", "Bo", "Cy", league="Lunch"))
    top = Tabletop("vandatta", hosted=True)
    asa = top.join("Åsa", owner=True)
    asa.do(SetLeague("Lunch"))
    top.room.state.league_remembered = True

    def ranked():
        serve_league(top)
        return {rank.name for rank in asa.table.standings.ranks}

    assert ranked() == {"Åsa", "Bo", "Cy"}
    mormor = top.join("Mormor")
    assert (ranked(), mormor.table.league_view.results) == ({"Åsa"}, [])
    assert mormor.ask(AskRecord("Cy")) == "unknown_person"
    top.join("Bo")
    assert (ranked(), mormor.ask(AskRecord("Cy"))) == ({"Åsa", "Bo", "Cy"}, None)
