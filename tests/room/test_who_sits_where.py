"""Seats, pairs and the queue at one table, and how people are spread over several."""

import pytest

from kortnet.engine.actions import AddBot, Bench, GoTo, Handicap, MoveTo, SetLevel, Shuffle, Split
from kortnet.engine.news import Queued, Relieved, Relieves, Started
from kortnet.engine.refusals import Refusal
from kortnet.room.controls import MOVES_AT_ONCE
from kortnet.room.seating import BOT_NAMES, Seating
from kortnet.room.state import RoomState
from kortnet.table.state import Member, TableState
from support.party import at_table, finish, finish_all, party, seated, teams


def refusal(guest, action):
    guest.ask(action)
    return guest.answer.refused


def seating_of(game, seats, watchers=(), pairs=(), **fields):
    """After a match. A name that begins with Bot is one."""
    members = {
        name: Member(name, bot="normal" if name.startswith("Bot") else None)
        for name in [*seats, *watchers]
    }
    for one, other in pairs:
        members[one].partner, members[other].partner = other, one
    table = TableState(
        game, seats=[*map(members.get, seats)], watchers=[*map(members.get, watchers)]
    )
    return Seating(RoomState([table], **fields), table, lambda: True)


def names(members):
    return [one.name for one in members]


def test_what_cannot_be_done_to_a_seat_is_refused_with_the_reason():
    top, [ada, _] = party("vandatta", 2)
    top.join("TV", watch=True)
    assert [
        refusal(ada, action)
        for action in (MoveTo("P1", 2), MoveTo("tv", 0), Bench("Nobody"), Handicap("P1", 9))
    ] == [
        Refusal("no_such_seat", {"count": 2}),
        Refusal("not_seated", {"who": "TV"}),
        Refusal("no_such_person", {"text": "Nobody"}),
        Refusal("bad_handicap", {"most": ada.table.rules["hand"] - 1}),
    ]
    ada.do("game games")
    assert refusal(ada, Handicap("P1", 1)) == Refusal("no_handicap", {"game": "games"})
    _, [bo] = party(None, 1)
    assert [bo.ask(Handicap("P0", 1)), bo.ask("start")] == ["no_game_chosen"] * 2


def test_the_level_is_that_of_all_bots_unless_one_is_given_its_own():
    _, [ada] = party("vandatta", 1, bots=1)
    ada.do(SetLevel("hard"), AddBot(), AddBot("easy"))
    assert ada.table.level == "hard"
    assert [one.bot for one in ada.table.seats] == [None, "hard", "hard", "easy"]


def test_bots_are_numbered_once_their_names_are_all_taken():
    seating = seating_of("games", ["Ada"], watchers=BOT_NAMES)
    first = seating.new_bot()
    assert names([first, seating.new_bot(beside=[first])]) == ["Troll2", "Troll3"]


@pytest.mark.parametrize(
    ("queue", "seats"),
    [
        (["X"], ["Ada", "Bot1", "X", "Bot2", "Bot3", "Bo"]),
        (["X", "Y"], ["Ada", "Bot1", "Bot0", "Bot2", "Bot3", "Bo", "X", "Y"]),
    ],
)
def test_a_bot_without_a_partner_gives_way_first_and_none_if_the_number_suits(queue, seats):
    before = ["Ada", "Bot1", "Bot0", "Bot2", "Bot3", "Bo"]
    pairs = [("Ada", "Bot1"), ("Bot2", "Bot3")]
    assert names(seating_of("games", before, queue, pairs).next_seats()) == seats


def test_a_bot_that_is_a_persons_partner_gives_way_last():
    pairs = [("Ada", "Bot0"), ("Bot1", "Bot2")]
    seating = seating_of("games", ["Ada", "Bot0", "Bot1", "Bot2"], ["X"], pairs)
    assert names(seating.next_seats()) == ["Ada", "Bot0", "X", "Bot2"]


@pytest.mark.parametrize(("turns", "queue"), [("longest", "P2"), ("losers", "P2"), ("off", "X")])
def test_among_those_who_have_sat_equally_long_the_worst_placed_makes_room(turns, queue):
    top, guests = party("vandatta", 8)
    guests[0].do(f"turns {turns}", "start")
    top.join("X")
    finish(top, 1, best_first=[0, 1, 3, 4, 5, 6, 7])
    guests[0].do("start")
    assert (guests[0].table.turns, guests[0].table.own.queue) == (turns, [queue])


@pytest.mark.parametrize(("turns", "sit_out"), [("longest", "P6"), ("losers", "X")])
def test_a_newcomer_who_loses_stays_on_only_if_the_longest_make_room(turns, sit_out):
    top, guests = party("vandatta", 8)
    guests[0].do(f"turns {turns}", "start")
    top.join("X")
    for _ in range(2):
        finish(top, 1)
        guests[0].do("start")
    assert guests[0].table.own.queue == [sit_out]


def test_before_any_result_the_last_seat_makes_room_first():
    seating = seating_of("vandatta", [*"ABCDEFGH"], ["X"], turns="losers")
    assert names(seating.next_seats()) == [*"ABCDEFGX"]


def test_matches_in_a_row_are_counted_since_one_last_sat_out():
    top, guests = party("vandatta", 3)
    guests[0].do("start", "end", "start", "end", "lobby", "bench P1", "start")
    assert {one.name: one.in_a_row for one in top.room.state.people} == {"P0": 3, "P1": 0, "P2": 3}
    assert guests[1].named("started") == [Started("vandatta")] * 3


def test_those_who_are_back_from_a_break_sit_where_they_sat():
    _, guests = party("vandatta", 5)
    for guest in (guests[1], guests[3]):
        guest.do("break")
    assert seated(guests[0]) == [["P0", "P2", "P4"]]
    for guest in (guests[1], guests[3]):
        guest.do("back")
    assert (seated(guests[0]), guests[0].table.watchers) == ([["P0", "P1", "P2", "P3", "P4"]], [])
    guests[0].do(MoveTo("P4", 1))
    guests[2].do("break", "back")
    assert seated(guests[0]) == [["P0", "P4", "P2", "P3", "P1"]]


def test_once_the_seats_have_been_changed_someone_who_is_back_sits_last():
    _, guests = party("vandatta", 4)
    guests[1].do("break")
    guests[0].do(MoveTo("P3", 0))
    guests[1].do("back")
    assert seated(guests[0]) == [["P3", "P2", "P0", "P1"]]


def test_a_break_keeps_ones_place_in_the_queue_and_watching_does_not():
    top, guests = party("vandatta", 8)
    x, _ = top.join("X"), top.join("Y")
    x.do("break")
    assert refusal(x, "sit") == Refusal("table_full", {"count": 8, "place": 1})
    x.do("watch")
    assert refusal(x, "sit") == Refusal("table_full", {"count": 8, "place": 2})
    x.ask("sit")
    assert guests[0].named("queued")[2:] == [Queued("X", 1), Queued("X", 2)]


def test_those_for_whom_a_game_has_no_seats_go_first_in_the_queue_and_bots_go_home():
    top, guests = party("games", 9, bots=1)
    top.join("TV", watch=True)
    guests[0].do("game vandatta")
    assert (guests[0].table.own.queue, guests[0].table.own.bots) == (["P8"], [])


@pytest.mark.parametrize(("size", "suited"), [(3, 4), (4, 4), (5, 6)])
def test_the_seats_that_were_asked_for_are_made_to_suit_the_game(size, suited):
    _, [ada] = party(None, 1, size=size)
    ada.do("game games")
    assert ada.table.size == suited


def test_a_shuffle_makes_new_pairs_that_last():
    top, guests = party("games", 6)
    guests[0].do("pair P0 P1")
    seen = []
    for _ in range(4):
        guests[0].do(Shuffle())
        seen.append(teams(guests[0]))
        assert {frozenset([one.name, one.partner]) for one in top.room.state.people} == seen[-1]
    assert any(frozenset(["P0", "P1"]) not in one for one in seen)


def test_a_watcher_takes_over_from_a_bot_at_the_next_deal_which_that_table_is_told():
    top, guests = party("games", 7, rules={"target": 0})
    guests[0].do("split 2", "start")
    [summary] = [one for one in guests[0].table.tables if one.bots]
    cy, [bot] = top.join("Cy", watch=True), summary.bots
    cy.do(GoTo(summary.number))
    cy.do(f"relieve {bot.lower()}")
    players = at_table(guests, summary.number)
    top.room.table_of(cy).match.game.state.hands[2] = ["7c", "7d", "7h", "7s"]
    players[0].do("games")
    players[0].do("deal")
    assert (cy.table.seat, cy.table.own.bots) == (summary.players.index(bot), [])
    told = cy.named("relieves") + cy.named("relieved")
    assert told == [Relieves("Cy", bot), Relieved("Cy", bot)]
    other = at_table(guests[1:], 3 - summary.number)[0]
    assert other.named("relieves") + other.named("relieved") == []


@pytest.mark.parametrize(
    ("game", "count", "tables", "sizes"),
    [
        ("vandatta", 9, None, [4, 5]),
        ("vandatta", 8, None, [8]),
        ("vandatta", 7, 3, [2, 2, 3]),
        ("games", 11, None, [6, 6]),
        ("games", 10, 2, [4, 6]),
    ],
)
def test_a_split_is_as_even_as_can_be(game, count, tables, sizes):
    _, guests = party(game, count)
    guests[0].do(Split(tables))
    assert [*map(len, seated(guests[0]))] == sizes


def test_tables_in_play_count_in_a_split_and_are_left_alone():
    top, guests = party("vandatta", 8)
    leader = guests[0]
    leader.do("split 4", "start")
    for number in (1, 3, 4):
        finish(top, number)
    leader.do("split 3")
    assert seated(leader) == [["P0", "P1", "P4"], ["P2", "P3"], ["P5", "P6", "P7"]]
    leader.do("split 2")
    assert seated(leader) == [["P0", "P1", "P4", "P5", "P6", "P7"], ["P2", "P3"]]
    assert [one.phase for one in leader.table.tables] == ["lobby", "playing"]
    guests[2].do("end", "lobby", AddBot())
    assert [len(one.bots) for one in leader.table.tables] == [0, 1]


def test_new_tables_have_the_choices_of_the_one_that_split_and_then_their_own():
    _, guests = party("vandatta", 4, rules={"target": 50})
    guests[0].do(SetLevel("easy"), "split 2", "rule target 9")
    there = guests[3].table
    assert (there.game, there.rules["target"], there.level) == ("vandatta", 50, "easy")


def test_watchers_keep_their_table_in_a_split_for_as_long_as_it_is_there():
    top, guests = party("vandatta", 6)
    guests[0].do("split 3")
    watchers = [top.join(name, watch=True) for name in "XY"]
    for number, watcher in enumerate(watchers, start=2):
        watcher.do(GoTo(number))
    guests[0].do("split 2")
    assert [one.watchers for one in guests[0].table.tables] == [["Y"], ["X"]]


def test_a_newcomer_goes_where_they_play_soonest():
    top, guests = party("vandatta", 7)
    guests[0].do("split 3", "start here")
    assert [top.join(name).table.table_number for name in "XYZ"] == [2, 2, 3]
    assert top.join("TV", watch=True).table.table_number == 1


def test_a_seat_that_is_left_for_another_table_keeps_its_name_until_its_player_is_back():
    top, guests = party("vandatta", 4)
    guests[0].do("split 2", "start")
    finish_all(top)
    before = guests[3].table.seats
    guests[2].do(GoTo(1), "name Cy")
    assert [(one.name, one.face, one.connected) for one in guests[3].table.seats] == [
        ("Cy", before[0].face, True),
        ("P3", before[1].face, True),
    ]
    assert top.room.state.tables[1].seats[0].intent == "watch"
    guests[2].do(GoTo(2))
    assert (guests[2].table.seat, guests[2].table.watchers) == (0, [])


def test_a_visitor_at_a_full_table_is_a_player_again_once_a_split_seats_them():
    top, guests = party("vandatta", 16)
    guests[0].do("split 2")
    guests[15].do(GoTo(1))
    assert (guests[0].table.own.queue, guests[0].table.own.watchers) == ([], ["P15"])
    guests[0].do("split 1")
    assert sorted(guests[0].table.own.players + guests[0].table.own.queue) == sorted(
        one.name for one in top.room.state.people
    )


def test_nobody_hops_between_tables_faster_than_people_can_follow():
    top, guests = party("vandatta", 4, pace=1)
    guests[0].do("split 2")
    guests[3].do(*[GoTo(2)] * MOVES_AT_ONCE)
    assert (guests[3].ask(GoTo(1)), guests[2].ask(GoTo(1))) == ("too_many_changes", None)
    top.wait(1)
    guests[3].do(GoTo(1))


def test_starting_all_tables_is_refused_only_if_none_can_start():
    _, guests = party("vandatta", 4)
    leader = guests[0]
    leader.do("split 2")
    for guest in guests:
        guest.do("watch")
    assert leader.ask("start") == "nobody_plays"
    leader.do("sit", "start")
    assert [(one.phase, len(one.bots)) for one in leader.table.tables] == [
        ("playing", 1),
        ("lobby", 0),
    ]
    assert leader.ask("start") == "match_in_progress"
    _, guests = party(None, 4)
    guests[0].do("split 2")
    assert guests[0].ask("start") == "no_game_chosen"


def test_players_take_turns_to_open_but_a_learner_always_does():
    top, guests = party("vandatta", 3, seed=2)
    openers = []
    for is_lesson in (False, False, True, False):
        top.room.state.lesson = is_lesson
        guests[0].do("start")
        openers.append(guests[0].board.turn)
        guests[0].do("end")
    assert openers == [0, 1, 0, 0]


def test_a_full_lobby_is_no_quicker_than_a_match_with_a_seat_to_spare():
    top, guests = party("vandatta", 15)
    guests[0].do("split 2", "start here")
    assert top.join("X").table.table_number == 1


def test_only_its_own_table_is_told_that_a_match_begins():
    _, guests = party("vandatta", 4)
    guests[0].do("split 2", "start here")
    assert [len(guest.named("started")) for guest in guests] == [1, 1, 0, 0]


def test_a_leader_who_watches_a_table_of_bots_is_offered_a_start_that_works():
    _top, guests = party("vandatta", 2)
    leader = guests[0]
    leader.do("split 2", "watch", "bot")
    guests[1].do("start")
    [start] = [one for one in leader.presenter().screen().offers if one.id == "start"]
    assert leader.ask(start.action) is None
