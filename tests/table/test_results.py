"""The result that a table makes of a match."""

from kortnet.engine.actions import SetLeague
from kortnet.games.vandatta.rules import Vandatta
from kortnet.league.entries import filed
from kortnet.present.standings import standings_lines
from kortnet.present.summaries import tally_lines
from kortnet.room import scorekeeper
from kortnet.text.words import Words
from support.tabletop import Tabletop

SEVENS = ["7c", "7d", "7h", "7s"]


def test_it_has_placings_teams_calls_and_reaction_times():
    top = Tabletop("games", rules={"target": 1})
    ada, bo, _cy, _di = [top.join(name) for name in ("Ada", "Bo", "Cy", "Di")]
    assert bo.ask("league Lunch") == "not_the_host"
    ada.do("league  Lunch ", "start")
    assert ada.ask(SetLeague("Other")) == "match_in_progress"
    top.wait(0.25)
    bo.do(f"grab {top.state.table[0]}", "motgames Ada")
    top.state.hands[2] = SEVENS
    ada.do("games")
    [result] = bo.table.results
    assert (result.league, result.rounds, result.rules["target"]) == ("Lunch", 1, 1)
    placed = [(one.place, one.team, one.score) for one in result.players]
    assert placed == [(1, 0, 1), (2, 1, -1)] * 2
    assert filed(result).id == filed(top.room.state.results[0]).id
    assert result.players[0].figures == {"right_calls": 1}
    assert result.players[1].figures == {"quickest_grab": 250, "wrong_calls": 1}

    ada.do("game vandatta", "start", "end")
    assert bo.table.results[1].players[1].figures == {}
    shown = bo.presenter().screen().result
    assert (shown.banner, "nobody wins" in shown.ending) == ("", True)
    assert tally_lines(bo.table, Words())[:2] == [
        "Games: match 1, won by Ada and Cy.",
        "Vändåtta: match 2, ended early.",
    ]
    ada.do("league off")
    assert bo.table.league == ""


def test_ending_a_match_that_has_no_other_end_is_a_win():
    top, (ada, *_) = Tabletop.playing("games", 4, rules={"target": 0})
    top.state.hands[2] = SEVENS
    ada.do("games", "end")
    assert ada.board.winners == [0, 2]
    assert [winner.name for winner in ada.table.results[0].winners] == ["Ada", "Cy"]


def test_so_it_is_in_the_first_round_unless_nobody_has_scored():
    _top, (ada, bo, *_) = Tabletop.playing("games", 4, rules={"target": 0})
    bo.do("games")
    ada.do("end")
    assert ada.board.winners == [0, 2]
    ada.do("start", "end")
    assert ada.board.winners == []
    won, level = ada.table.results
    assert ([winner.name for winner in won.winners], level.early) == (["Ada", "Cy"], True)


def test_in_vandatta_lasting_longer_comes_before_a_lower_score():
    game = Vandatta.begin(4, {}, None)
    state = game.state
    state.round, state.sheet = 4, [[5, 101, 50, 50], [5, 0, 40, 40], [0, 0, 60, 60]]
    state.scores, state.out = [10, 101, 150, 150], [False, True, True, True]
    assert game.places() == [1, 3, 2, 2]


def test_a_long_evenings_results_keep_the_view_small(monkeypatch):
    monkeypatch.setattr(scorekeeper, "MAX_RESULTS_SIZE", 1000)
    _top, (ada, *_) = Tabletop.playing("games", 4)
    ada.do(*["end", "start"] * 9)
    assert [result.number for result in ada.table.results] == [7, 8, 9]


def test_a_guest_is_not_shown_the_results_of_another_league():
    top, (ada, _bo) = Tabletop.playing("vandatta", 2)
    ada.do("end", "league Secret", "start", "end", "league Lunch")
    assert [result.number for result in ada.table.results] == [1, 2]
    cy = top.join("Cy")
    assert ([result.number for result in cy.table.results], b"Secret" in cy.received) == (
        [1],
        False,
    )


def test_what_a_stand_in_does_is_nobodys_feat():
    top, (ada, bo) = Tabletop.playing("games", 4, bots=2, pace=1, rules={"target": 0})
    bo.do("break")
    while not any(call.seat == bo.board.seat for call in ada.named("called")):
        top.wait_until(lambda: ada.board.phase != "playing")
        ada.do("ready")
    assert "Bo" not in top.table.state.figures
    assert "Bo" not in ada.table.tally["right_calls"] | ada.table.tally["wrong_calls"]


def test_empty_standings_say_why():
    ada = Tabletop().join("Ada")
    for command, why in [
        ("look", "no game is chosen"),
        ("game games", "no results of Games"),
        ("league Lunhc", "laptop has no results of Games in Lunhc"),
    ]:
        ada.do(command)
        assert why in standings_lines(ada.table, Words())[0]
