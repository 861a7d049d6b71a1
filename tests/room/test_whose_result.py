"""Who is dealt in, whose result a seat's is, and which league it counts in."""

import pytest

from kortnet.engine.presence import LONG_SECONDS, PATIENCE_SECONDS
from kortnet.engine.screen import Ask, AskWhom
from kortnet.league.book import open_book
from kortnet.league.standings import RatingTables
from kortnet.room.saved import read_match
from kortnet.store import archive
from kortnet.store.access import Access
from kortnet.store.recorder import Recorder
from kortnet.table.state import A_BOT, Tenure
from support.party import finish, party, seated, serve_league
from support.results import keep, result
from support.tabletop import Tabletop

STILL = {"quiet_sweep": 0, "hold_limit": 0}  # a round of Games that only the players move on


def owners(guest):
    return [(one.name, bool(one.bot)) for one in guest.table.results[-1].players]


def played(league=None):
    with open_book() as book:
        ranks = RatingTables(book, league).standings().values()
        return {rank.name: rank.played for pool in ranks for rank in pool}


def crashed_and_resumed(play):
    """`play` is given a recorder, and returns its tabletop."""
    recorder = Recorder(archive.matches_folder(), Access("identity", None, None, 4000, solo=False))
    first = play(recorder)
    recorder.close()
    top = Tabletop()
    top.now = first.now + 3600
    top.resume(read_match(archive.latest_unfinished(archive.matches_folder(), solo=False)))
    return top


@pytest.mark.parametrize(
    ("stints", "owner"),
    [
        ([("Ada", 0)], "Ada"),
        ([("Ada", 0), (A_BOT, 0)], A_BOT),
        ([("Ada", 50), (A_BOT, 50)], "Ada"),
        ([("Ada", 49), (A_BOT, 51)], A_BOT),
        ([("Ada", 30), (A_BOT, 45), ("Ada", 25)], "Ada"),
        ([(A_BOT, 51), ("Bo", 49)], A_BOT),
        ([("Ada", 50), ("Bo", 50)], "Bo"),
        ([("Ada", 40), (A_BOT, 20), ("Bo", 40)], A_BOT),
    ],
)
def test_a_seat_is_theirs_who_held_it_for_half_of_its_time(stints, owner):
    tenure, now = Tenure(A_BOT), 0
    for holder, time in stints:
        tenure.pass_to(holder, now)
        now += time
    assert tenure.owner(now) == owner


def test_a_tenure_ends_with_its_seat_and_follows_a_new_name():
    tenure = Tenure("Aad")
    tenure.pass_to(A_BOT, 10)
    tenure.rename("Aad", "Ada")
    tenure.end(20)
    assert tenure.owner(1000) == "Ada"


@pytest.mark.parametrize(("on_break", "owner"), [(9, ("Bo", False)), (11, ("Bo (bot)", True))])
def test_a_break_for_more_than_half_makes_it_the_bots_and_pauses_do_not_count(on_break, owner):
    top, (ada, bo, *_) = Tabletop.playing("games", 4, pace=100, rules=STILL)
    top.wait(10)
    ada.do("pause")
    top.wait(1000)
    ada.do("continue")
    bo.do("break")
    top.wait(on_break)
    finish(top, 1, best_first=[1])
    assert owners(ada) == [("Ada", False), owner, ("Cy", False), ("Di", False)]
    assert ada.presenter().screen().result.banner == f"{owner[0]} and Di win the match!"
    assert ada.presenter().screen().result.note.endswith("not for Bo.") == owner[1]
    assert set(ada.table.tally["wins"]) == {owner[0], "Di"}


@pytest.mark.parametrize(("after", "owner"), [(9, ("Bo", False)), (11, ("Hugin", True))])
def test_the_removed_go_by_the_same_rule(after, owner):
    top, (ada, *_) = Tabletop.playing("games", 4, pace=100, rules=STILL)
    top.wait(10)
    ada.do("remove Bo")
    top.wait(after)
    finish(top, 1)
    assert owners(ada)[1] == owner


@pytest.mark.parametrize(("after", "owner"), [(9, ("Bo (bot)", True)), (11, ("Bo", False))])
def test_so_do_latecomers_who_are_told_so_first(after, owner):
    top, (ada,) = Tabletop.playing("vandatta", 2, bots=1, pace=100)
    bo = top.join("Bo")
    screen = bo.presenter()
    screen.viewer.question = AskWhom("relieve")
    screen.refresh()
    assert "at least half of the match" in screen.screen().question.title
    bo.do("relieve Bot0")
    top.wait(10)
    top.state.hands[0] = ["8c"]
    ada.do("play 8c", "ready")
    top.wait(after)
    finish(top, 1)
    assert owners(ada)[1] == owner


def test_a_seat_that_is_out_is_no_longer_in_play():
    top, (ada, bo, cy) = Tabletop.playing("vandatta", 3, pace=100, rules={"target": 20})
    top.wait(10)
    top.state.hands[:] = ["8c"], ["8d"], ["2c"]
    ada.do("play 8c", "ready")
    cy.do("ready")
    bo.do("break")
    top.wait(100)
    finish(top, 1)
    assert owners(ada)[1] == ("Bo", False)


@pytest.mark.parametrize(("after", "owner"), [(19, ("Di", False)), (21, ("Di (bot)", True))])
def test_the_time_before_a_crash_counts(after, owner):
    def play(recorder):
        top, (ada, *_) = Tabletop.playing("games", 4, pace=100, rules=STILL, recorder=recorder)
        top.wait(20)
        ada.do("games")
        return top

    top = crashed_and_resumed(play)
    ada, *_ = map(top.join, ["Ada", "Bo", "Cy"])
    ada.do("standin Di")
    top.wait(after)
    finish(top, 1)
    assert owners(ada)[3] == owner


@pytest.mark.parametrize("wait", [0, PATIENCE_SECONDS])
@pytest.mark.parametrize("commands", [[], ["start", "end"], ["tournament 2"]])
def test_nobody_is_dealt_in_who_has_not_been_back_since_a_resume(commands, wait):
    def play(recorder):
        top, guests = party("vandatta", 4, recorder=recorder)
        guests[0].do(*commands)
        return top

    top = crashed_and_resumed(play)
    leader, _ = top.join("P0"), top.join("P2")
    top.wait(wait)
    prompt = leader.presenter().screen().prompt.text
    assert any(f"on a break: {names}." in prompt for names in ("P1 and P3", "P3 and P1"))
    leader.do("start")
    assert sorted(seated(leader)[0]) == ["P0", "P2"]


def test_a_resume_keeps_the_way_of_taking_turns_and_each_tables_own_rules():
    def play(recorder):
        top, guests = party("vandatta", 4, recorder=recorder)
        guests[0].do("turns losers", "split 2", "rule target=30")
        guests[3].do("rule target=70")
        return top

    guests = [*map(crashed_and_resumed(play).join, ["P0", "P3"])]
    assert [(one.table.turns, one.table.rules["target"]) for one in guests] == [
        ("losers", 30),
        ("losers", 70),
    ]


def test_a_booked_seat_is_not_taken_by_someone_who_has_long_been_away():
    top, (ada,) = Tabletop.playing("vandatta", 2, bots=1)
    top.join("Bo").do("relieve Bot0")
    top.join("Bo").vanish()
    top.wait(LONG_SECONDS)
    top.state.hands[0] = ["8c"]
    ada.do("play 8c", "ready")
    assert ada.mirror.names == ["Ada", "Bot0"]


@pytest.mark.parametrize(
    ("guest", "commands", "league"),
    [("Mormor", [], ""), ("bo", [], "Lunch"), ("Mormor", ["league Lunch"], "Lunch")],
)
def test_a_remembered_league_counts_only_matches_with_two_of_its_people(guest, commands, league):
    keep(result(1, "Ada", "Bo", league="Lunch"))
    top = Tabletop("vandatta")
    top.room.state.league, top.room.state.league_remembered = "Lunch", True
    top.room.league.open()
    ada, _ = top.join("Ada"), top.join(guest)
    serve_league(top)
    ada.do(*commands, "start")
    finish(top, 1)
    assert ada.table.results[-1].league == league
    screen = ada.presenter().screen()
    assert ("include" in [offer.id for offer in screen.offers]) == (not league)
    if not league:
        assert screen.feed.notice.text.startswith("That match is outside Lunch")
        ada.do("include")
    serve_league(top)
    assert played("Lunch")["Ada"] == 2


def test_a_corrected_name_takes_the_evenings_results_along_and_can_be_merged_with_older_ones():
    keep(result(1, "Ada", "Bp", league="Lunch"))
    top = Tabletop("vandatta")
    ada, bo = top.join("Ada", owner=True), top.join("Bp")
    ada.do("league Lunch", "start")
    finish(top, 1)
    serve_league(top)
    bo.do("name Bo")
    serve_league(top)
    assert played("Lunch") == {"Ada": 2, "Bp": 1, "Bo": 1}
    bo.do("name Bosse")
    ada.do("merge Bp Bosse")
    serve_league(top)
    assert played("Lunch") == {"Ada": 2, "Bosse": 2}


def test_a_watcher_can_correct_a_name_during_a_match():
    top, _ = Tabletop.playing("vandatta", 2)
    watcher = top.join("Cx", watch=True)
    screen = watcher.presenter()
    screen.viewer.question = Ask("settings")
    screen.refresh()
    assert "name" in [offer.id for offer in screen.screen().question.offers]
    watcher.do("name Cy")
    assert [one.name for one in watcher.table.watchers] == ["Cy"]
