"""What formats 1 and 2 said of people and tournaments means the same today."""

from pathlib import Path

import pytest

from kortnet.engine.match_result import MatchResult, Placing, Sitting
from kortnet.engine.refusals import Refused
from kortnet.room.saved import read_match
from kortnet.store.journal import Record, encode_line, read_header, read_steps
from kortnet.wire.diff import diff
from support.tabletop import Tabletop

SAMPLES = Path(__file__).parents[1] / "samples"
ROOM, LOBBY = SAMPLES / "room-2.kortnet-room", SAMPLES / "lobby-1.kortnet-lobby"
TOURNAMENT = f"{1396742090:032x}"


@pytest.fixture
def altered(tmp_path):
    """Opens a sample as it would be with this document."""

    def read(sample, document):
        path = tmp_path / sample.name
        path.write_bytes(encode_line(read_header(sample)) + encode_line(Record(diff({}, document))))
        return read_match(path).room

    return read


def document_of(sample):
    return next(read_steps(sample)).document


def names(result):
    return [one.name for one in result.players]


@pytest.mark.parametrize(
    ("flags", "presence", "intent"),
    [
        ({}, "here", "play"),
        ({"wants_seat": False}, "here", "watch"),
        ({"on_break": True}, "here", "break"),
        ({"on_break": True, "wants_seat": False}, "here", "break"),
        ({"long_away": True}, "gone", "play"),
        ({"has_left": True, "long_away": True}, "left", "play"),
        ({"elsewhere": True, "has_left": True}, "elsewhere", "play"),
        ({"elsewhere": False, "has_left": False}, "here", "play"),
    ],
)
@pytest.mark.parametrize("group", ["seats", "watchers"])
def test_a_persons_flags_become_a_presence_and_an_intent(altered, group, flags, presence, intent):
    document = document_of(LOBBY)
    document["room"][group].append({"name": "Cy"} | flags)
    cy = getattr(altered(LOBBY, document).tables[0], group)[-1]
    assert (cy.name, cy.presence, cy.intent) == ("Cy", presence, intent)


def test_someone_who_was_removed_has_left_and_keeps_their_choices(altered):
    document = document_of(LOBBY)
    member = {"name": "Cy", "wants_seat": False}
    document["room"]["removals"] = [{"member": member, "marks": ["name cy"], "match": 0}]
    [removal] = altered(LOBBY, document).removals
    assert (removal.member.presence, removal.member.intent) == ("left", "watch")
    assert removal.marks == ["name cy"]


def test_a_room_from_before_watchers_and_removals_has_none(altered):
    document = document_of(LOBBY)
    del document["room"]["watchers"], document["room"]["removals"]
    room = altered(LOBBY, document)
    assert ([one.name for one in room.people], room.removals) == (["Ada", "Bo"], [])


@pytest.mark.parametrize(
    ("game", "draws_pairs", "keeps_pairs"),
    [("games", True, False), ("games", False, True), ("vandatta", False, False)],
)
def test_each_result_of_a_tournament_is_filed_anew_with_its_sitting(
    altered, game, draws_pairs, keeps_pairs
):
    document = document_of(ROOM)
    document["room"]["tournament"]["draws_pairs"] = draws_pairs
    document["room"]["results"][1]["moved"] = 3
    document["tables"]["1"]["game"], document["matches"]["1"] = game, None
    room = altered(ROOM, document)
    assert [(one.number, one.moved, one.sitting) for one in room.results] == [
        (1, 1, Sitting(TOURNAMENT, 1, 2, 1, keeps_pairs)),
        (2, 4, Sitting(TOURNAMENT, 1, 2, 2, keeps_pairs)),
        (4, 1, Sitting(TOURNAMENT, 2, 2, 3, keeps_pairs)),
    ]
    plan = room.tournament
    assert (plan.id, plan.sitting, plan.matches, plan.tables) == (TOURNAMENT, 2, 2, 2)


def test_a_result_from_before_the_tournament_stays_outside_it(altered):
    document = document_of(ROOM)
    results = document["room"]["results"]
    results.insert(0, results[0] | {"match": "0" * 32})
    room = altered(ROOM, document)
    assert [(one.sitting and one.sitting.count, one.moved) for one in room.results] == [
        (None, 0),
        (1, 1),
        (2, 1),
        (3, 1),
    ]


def test_names_that_were_changed_since_reach_the_results_and_bots_keep_theirs(altered):
    document = document_of(ROOM)
    document["room"]["tournament"]["sittings"][1] = [[[["Gus", "P1"], 1], [["P0"], 2]]]
    document["room"]["results"][2]["players"][1] |= {"name": "Hugin", "bot": "easy"}
    results = altered(ROOM, document).results
    assert (len(results), names(results[2])) == (3, ["Gus", "Hugin", "P1", "P0"])


def test_players_without_teams_are_matched_by_their_seats(altered):
    document = document_of(ROOM)
    document["room"]["tournament"]["sittings"][1] = [[[["Gus"], 2], [["P0"], 1]]]
    document["room"]["results"][2]["players"] = [
        {"name": "P7", "place": 2, "score": 9},
        {"name": "P0", "place": 1, "score": 0},
    ]
    assert altered(ROOM, document).results[2].players == [Placing("Gus", 2, 9), Placing("P0", 1, 0)]


def test_matches_whose_results_were_let_go_count_in_the_standings_and_in_no_book(altered):
    document = document_of(ROOM)
    del document["room"]["results"][:2]
    document["room"]["tournament"]["sittings"][0][0] = [[["P1", "P5"], 1], [[], 2]]
    room = altered(ROOM, document)
    assert room.results[0] == MatchResult(
        match=f"{TOURNAMENT[4:]}0001",
        number=0,
        at=0,
        game="games",
        rules={},
        rounds=0,
        undone=True,
        players=[
            Placing("P1", 1, 0, 0),
            Placing("P5", 1, 0, 0),
            Placing("Bot 2", 2, 0, 1, "normal"),
        ],
        sitting=Sitting(TOURNAMENT, 1, 2, 1),
    )
    assert [(one.sitting.count, one.undone) for one in room.results[1:]] == [(2, True), (3, False)]
    top = Tabletop()
    top.resume(read_match(ROOM)._replace(room=room))
    shown = top.join("P0").table
    assert [(one.name, one.points) for one in shown.tournament.standings[:1]] == [("P1", 20)]
    assert [one.number for one in shown.results] == [4]


@pytest.mark.parametrize(
    "sides",
    [
        [[["P7", "P1"], 2], [["P3", "P0"], 1]],
        [[["P7", "P1"], 1], [["P3"], 2]],
        [[["P7", "P1", "P2"], 1], [["P3", "P0"], 2]],
        [[["P7", "P1"], 1]],
    ],
    ids=["other places", "fewer people", "more people", "fewer sides"],
)
def test_a_result_is_not_taken_for_another_match(altered, sides):
    document = document_of(ROOM)
    document["room"]["tournament"]["sittings"] = [[sides]]
    made_up, *own = altered(ROOM, document).results
    assert (made_up.undone, names(made_up)) == (True, [name for one, _ in sides for name in one])
    assert [(one.number, one.sitting) for one in own] == [(1, None), (2, None), (4, None)]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda document: document["tables"].pop("1"),
        lambda document: document["matches"].pop("2"),
        lambda document: document["matches"].update({"1": 7}),
        lambda document: document["matches"]["1"].update(hands=[]),
        lambda document: document["tables"]["1"].update(match="three"),
        lambda document: document["tables"]["1"]["seats"].pop(),
        lambda document: document["tables"]["2"].update(game="poker"),
        lambda document: document["tables"]["2"].update(rules={"games": {"target": -1}}),
        lambda document: document["room"].update(pace="quick"),
        lambda document: document.update(room=[]),
    ],
)
def test_a_room_that_makes_no_sense_is_refused_with_its_file_and_line(altered, tmp_path, spoil):
    spoil(document := document_of(ROOM))
    with pytest.raises(Refused) as refused:
        altered(ROOM, document)
    where = {"path": str(tmp_path / ROOM.name), "line": 2}
    assert (refused.value.code, refused.value.details) == ("damaged_journal", where)


def test_the_standbys_of_a_release_that_kept_only_names_are_waited_for():
    saved = read_match(SAMPLES / "match-1-games.kortnet")
    saved.room.laptops = {"Bo": "192.0.2.2", "Cy": "192.0.2.3", "Gone": "192.0.2.9"}
    top = Tabletop()
    top.resume(saved)
    assert top.join("Ada", owner=True).table.doubt.awaited == ["Bo", "Cy"]
