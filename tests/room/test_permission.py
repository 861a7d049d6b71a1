"""The host and the screens agree on who may do what."""

import pytest

from kortnet.engine.permission import refusal
from kortnet.engine.presence import PATIENCE_SECONDS
from kortnet.present.parsing import parse_at
from kortnet.present.queries import answer_query
from kortnet.text.words import Words
from support.party import finish, finish_all, party, seated

# P0 leads. At two tables, P0 and P1 sit at the first and P2 and P3 at the second.
MOMENTS = {
    "lobby": ["bot"],
    "playing": ["bot", "start"],
    "over": ["start", "end"],
    "two lobbies": ["split 2"],
    "two playing": ["split 2", "start"],
    "one playing": ["split 2", "start here"],
    "drawn": ["tournament 1"],
    "sitting": ["tournament 1", "start"],
    "between": ["tournament 1", "start", "end"],
    "final": ["tournament 1", "start", "end", "start"],
}
ANSWERS = {
    ("lobby", "P0"): {
        "start": None,
        "lobby": None,
        "end": "no_match",
        "deal": "no_match",
        "pause": "no_match",
        "replay": "no_match",
        "remove P0": "not_yourself",
        "remove Hugin": None,
        "remove X": "no_such_person",
        "lead Hugin": "cannot_lead",
        "pair P1 P2": "no_pairs",
        "pair P1 P1": "pair_needs_two",
        "pair P1 TV": "not_seated",
        "include": "no_league",
        "handover P1": "cannot_host",
        "allow P1": "no_claim",
        "standin P1": "not_away",
        "table 2": "no_such_table",
        "split 4": None,
        "split 5": "too_many_tables",
        "split 0": "too_many_tables",
        "faster": "no_match",
        "tournament 12": None,
        "tournament 13": "tournament_length",
    },
    ("lobby", "P1"): {
        "start": "not_the_host",
        "bot": "not_the_host",
        "handover P2": "not_the_host",
        "break": None,
        "name X": None,
    },
    ("lobby", "TV"): {
        "break": "only_watching",
        "relieve Hugin": "no_match",
    },
    ("playing", "P0"): {
        "start": "match_in_progress",
        "lobby": "match_in_progress",
        "game games": "match_in_progress",
        "level easy": "match_in_progress",
        "bot": "match_in_progress",
        "league X": "match_in_progress",
        "handicap P1 1": "match_in_progress",
        "tournament 1": "match_in_progress",
        "split": "match_in_progress",
        "deal": "round_not_over",
        "replay": "round_not_over",
        "replay close": None,
        "standin P1": None,
        "wait P1": "not_away",
        "standin Hugin": "not_away",
        "standin TV": "not_away",
        "remove Hugin": "match_in_progress",
        "save X": None,
    },
    ("playing", "P1"): {
        "pause": None,
        "continue": "not_the_host",
        "name X": "match_in_progress",
        "relieve Hugin": "already_seated",
        "faster": "people_still_play",
        "table 1": None,
        "end": "not_the_host",
    },
    ("playing", "TV"): {
        "name X": None,
        "relieve Hugin": None,
        "relieve P1": "not_a_bot_in_play",
        "continue": "not_the_host",
    },
    ("over", "P0"): {
        "start": None,
        "lobby": None,
        "game games": None,
        "rule target=5": "lobby_only",
        "shuffle": "lobby_only",
        "replay": None,
        "handicap P1 1": None,
        "end all": "no_match",
    },
    ("two lobbies", "P2"): {
        "start": None,
        "bot": None,
        "rule target=5": None,
        "save X": None,
        "handicap P3 1": None,
        "handicap P1 1": "not_the_host",
        "lock": "not_the_host",
        "league X": "not_the_host",
        "split": "not_the_host",
        "remove P3": "not_the_host",
    },
    ("two lobbies", "TV"): {
        "start": "not_the_host",
    },
    ("two playing", "P0"): {
        "start": "match_in_progress",
        "end 2": None,
        "end 3": "no_such_table",
        "standin P2": None,
        "table 2": "still_playing",
    },
    ("two playing", "P1"): {
        "end": "not_the_host",
        "continue": None,
        "standin P2": "not_the_host",
    },
    ("two playing", "P2"): {
        "end": None,
        "end 2": None,
        "end 1": "not_the_host",
        "end all": "not_the_host",
        "standin P3": None,
        "continue": None,
    },
    ("one playing", "P0"): {
        "start": None,
        "start here": "match_in_progress",
        "end 2": "no_match",
        "end all": None,
        "league X": "match_in_progress",
        "split": None,
        "split 1": "match_in_progress",
        "split 3": None,
        "split 4": "too_many_tables",
        "handicap P2 1": None,
    },
    ("drawn", "P0"): {
        "rule target=5": None,
        "bot": "tournament_seats",
        "split": "tournament_seats",
        "lobby": "tournament_seats",
        "bench P1": None,
        "game games": None,
    },
    ("sitting", "P0"): {
        "start": "sitting_not_over",
        "tournament 2": None,
        "tournament off": None,
        "pair P1 P2": "tournament_seats",
    },
    ("sitting", "P1"): {
        "standin P2": "not_the_host",
    },
    ("between", "P0"): {
        "start": None,
        "rule target=5": "tournament_seats",
        "game games": "tournament_seats",
        "league X": None,
    },
    ("final", "P0"): {
        "tournament 2": "match_in_progress",
    },
}
CASES = [(*asked, *answer) for asked, answers in ANSWERS.items() for answer in answers.items()]


@pytest.mark.parametrize(("moment", "who", "command", "code"), CASES)
def test_the_host_answers_as_the_screen_expects(moment, who, command, code):
    top, guests = party("vandatta", 4, rules={})
    guests[0].do(*MOMENTS[moment])
    guest = top.join("TV", watch=True)
    guest = guest if who == "TV" else guests[int(who[1])]
    expected = refusal(parse_at(guest.mirror, command, Words()), guest.mirror)
    assert (expected and expected.code, guest.ask(command)) == (code, code)


def test_help_lists_what_can_be_done_now_and_the_rest_on_request():
    _top, guests = party("vandatta", 4)
    guests[0].do("split 2")

    def listed(guest, query="help"):
        return {
            line.split()[0].strip(":") for line in answer_query(query, guest.presenter().viewer)
        }

    leader, player = listed(guests[0]), listed(guests[2])
    only_the_leaders = {"league", "lock", "lead", "split", "turns", "tournament", "merge", "remove"}
    assert only_the_leaders <= leader - player
    assert {"start", "bot", "rule", "seat", "handicap", "name", "table"} <= player
    assert {"end", "deal", "pair", "include", "handover"} <= listed(guests[2], "help all") - leader


def test_the_controls_never_pass_to_someone_on_a_break():
    top, guests = party("vandatta", 3)
    guests[1].do("break")
    assert guests[0].ask("lead P1") == "cannot_lead"
    guests[0].do("break")
    guests[0].vanish()
    top.wait(PATIENCE_SECONDS)
    leader = top.join("P0")
    assert leader.table.leader == "P2"
    leader.do("back")
    assert leader.table.leader == "P0"


def test_a_game_with_fewer_seats_makes_a_queue_and_the_other_gives_them_back():
    _top, guests = party("games", 10)
    leader = guests[0]
    leader.do("turns longest", "game vandatta")
    assert (leader.table.own.queue, leader.table.missing) == (["P8", "P9"], None)
    leader.do("game games")
    assert len(leader.table.seats) == 10


@pytest.mark.parametrize("is_playing", [False, True])
def test_going_to_watch_a_full_table_pushes_nobody_out(is_playing):
    top, guests = party("vandatta", 16)
    leader, visitor = guests[0], guests[-1]
    leader.do("split 2", *["start here"] * is_playing)
    full = seated(leader)[0]
    visitor.do("table 1")
    finish_all(top)
    leader.do("start here")
    assert (seated(leader)[0], leader.table.own.queue) == (full, [])
    visitor.do("table 2")
    assert visitor.table.seat is not None
    visitor.do("table 1")
    assert visitor.ask("sit") == "table_full"
    finish(top, 1)
    leader.do("start here")
    assert visitor.table.seat is not None
