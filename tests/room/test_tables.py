"""Several tables at once."""

import msgspec
import pytest

from kortnet.engine.actions import Say
from kortnet.engine.presence import PATIENCE_SECONDS
from kortnet.present.tables import table_lines
from kortnet.room.room import PROGRESS_SECONDS
from kortnet.room.views import SLOW_SECONDS
from kortnet.text.words import Words
from kortnet.wire.limits import MAX_PEOPLE
from support.party import finish, party, play_a_little, seated, teams
from support.tabletop import Tabletop


@pytest.mark.parametrize(
    ("game", "people", "command", "sizes", "bots"),
    [
        ("vandatta", 14, "split", [7, 7], 0),
        ("vandatta", 17, "split", [5, 6, 6], 0),
        ("vandatta", 64, "split", [8] * 8, 0),
        ("vandatta", 5, "split 2", [2, 3], 0),
        ("games", 14, "split", [6, 8], 0),
        ("games", 13, "split", [6, 8], 1),
        ("games", 6, "split 2", [4, 4], 2),
    ],
)
def test_a_split_is_as_even_as_the_game_allows(game, people, command, sizes, bots):
    top, (leader, *_) = party(game, people)
    leader.do(command, "start")
    assert [len(names) for names in seated(leader)] == sizes
    assert sum(bool(one.bot) for one in top.room.state.members) == bots
    assert {one.phase for one in leader.table.tables} == {"playing"}


def test_pairs_outlast_a_split_and_one_table_gathers_all_again():
    _top, guests = party("games", 12)
    guests[0].do("pair P0 P9", "pair P1 P8", "split")
    assert {frozenset(["P0", "P9"]), frozenset(["P1", "P8"])} <= teams(guests[0])
    assert guests[0].ask("split 7") == "too_many_tables"
    guests[0].do("split 1")
    assert [(len(one.players), len(one.queue)) for one in guests[11].table.tables] == [(10, 2)]


def test_those_who_wait_get_a_table_while_the_first_plays_on():
    top, guests = party("vandatta", 8)
    guests[0].do("start")
    hand = guests[0].board.hand
    assert guests[0].ask("split") == "match_in_progress"
    late = [top.join(name) for name in ("Ada", "Bo")]
    guests[0].do("split")
    late[0].do("start")
    assert (seated(late[1])[1], guests[0].board.hand) == (["Ada", "Bo"], hand)


def test_each_table_has_its_own_game_and_runs_itself_but_not_the_room():
    top, guests = party("vandatta", 8)
    leader, other = guests[0], guests[4]
    leader.do("split 2")
    other.do("game games", "rule target=3", "start")
    assert [(one.game, one.phase) for one in leader.table.tables] == [
        ("vandatta", "lobby"),
        ("games", "playing"),
    ]
    for command in ("split 1", "lock", "remove P5", "tournament 2", "end 1", "end all", "league L"):
        assert other.ask(command) == "not_the_host"
    finish(top, 2)
    guests[5].do("start")
    leader.do("start")
    assert (guests[1].ask("end"), other.table.rules["target"]) == ("not_the_host", 3)
    leader.do("end 2")
    assert [result.number for result in leader.table.results] == [1, 2]


def test_people_move_between_matches_and_watch_without_seeing_a_hand():
    top, guests = party("vandatta", 6, rules={"target": 100})
    guests[0].do("split 2")
    guests[1].do("table 2")
    assert (guests[1].table.seat, guests[1].ask("table 3")) == (3, "no_such_table")
    guests[3].do("start")
    assert guests[1].ask("table 1") == "still_playing"
    watcher = guests[2]
    watcher.received = b""
    watcher.do("table 2")
    hidden = top.room.tables.numbered(2).match.game.state
    assert (watcher.table.seat, watcher.board.hand) == (None, [])
    for card in (card for hand in hidden.hands for card in hand):
        assert msgspec.msgpack.encode(card) not in watcher.received
    finish(top, 2)
    guests[3].do("start")
    assert watcher.table.seat == 4


def test_someone_who_is_out_plays_elsewhere_and_keeps_their_result():
    top, guests = party("vandatta", 6, rules={"target": 100})
    guests[0].do("split 2")
    guests[3].do("start")
    game, leaver = top.room.tables.numbered(2).match.game, guests[5]
    game.state.out[2], game.state.hands[2] = True, []
    top.room.refresh()
    assert "tables" in leaver.presenter().screen().prompt.offers
    leaver.do("table 1", "table 2")
    assert leaver.table.seat == 2
    leaver.do("table 1", "name Eve", "start")
    assert (seated(leaver)[0][-1], guests[3].mirror.names) == ("Eve", ["P3", "P4", "Eve"])
    finish(top, 2)
    assert [one.name for one in leaver.table.results[0].people] == ["P3", "P4", "Eve"]
    guests[3].do("start")
    assert guests[3].mirror.names == ["P3", "P4"]


def test_the_chat_is_shared_but_a_teams_own_is_not():
    _top, guests = party("games", 8, rules={"signals": "signs"}, pace=1)
    guests[0].do("split 2", "start")
    guests[0].do(Say("all"), Say("ours", team=True))
    heard = [[line.text for line in guest.mirror.chat] for guest in guests]
    assert (heard.count(["all", "ours"]), heard.count(["all"])) == (2, 6)


def test_a_move_reaches_no_other_table_but_the_leader_learns_whom_one_waits_for():
    top, guests = party("vandatta", 6, rules={"target": 100})
    leader, (first, second, third) = guests[0], guests[3:]
    leader.do("split 2", "start")
    top.heard.clear()
    assert play_a_little(first)
    assert set(top.heard) == {"P3", "P4", "P5"}
    top.wait(SLOW_SECONDS + 3 * PROGRESS_SECONDS)
    assert leader.table.tables[1].waits_for == [first.mirror.names[first.board.turn]]
    assert (
        f"waits for {leader.table.tables[1].waits_for[0]}" in table_lines(leader.table, Words())[1]
    )
    for guest in (first, second, third):
        guest.vanish()
    top.wait(2 * PATIENCE_SECONDS)
    assert (len(leader.named("away")), leader.table.tables[1].phase) == (3, "playing")


def test_a_held_race_at_one_table_delays_nothing_at_another():
    top, (leader, *_) = party("games", 8)
    leader.do("split 2")
    first, second = (table.timeline for table in top.room.tables.all)
    done = []
    first.hold(top.now, top.now + 0.1, lambda: done.append("race"))
    first.behind_held(top.now + 0.01, lambda: done.append("here"))
    second.behind_held(top.now + 0.02, lambda: done.append("there"))
    top.wait(1)
    assert done == ["there", "race", "here"]


@pytest.mark.parametrize("method", ["_play", "timers", "public", "private", "view"])
def test_a_fault_in_one_game_ends_only_that_match(method):
    failures = []
    top, guests = party("vandatta", 4, on_failure=failures.append, rules={"target": 100}, pace=1)
    guests[0].do("split 2")
    guests[2].do("bot")
    guests[0].do("start")
    game = top.room.tables.numbered(2).match.game
    setattr(game, method, lambda *_: 1 / 0)
    guests[2].ask(guests[2].board.safe_move())
    top.wait(0)
    assert [type(error) for error in failures] == [ZeroDivisionError]
    assert [one.phase for one in guests[0].table.tables] == ["playing", "lobby"]
    assert [len(guest.named("match_failed")) for guest in guests] == [0, 0, 1, 1]
    assert play_a_little(guests[0])
    guests[3].do("start")


def test_64_of_the_longest_names_fit_in_a_view():
    top = Tabletop("games", rules={"target": 0})
    guests = [top.join(chr(0x1F600 + number) * 32) for number in range(MAX_PEOPLE)]
    guests[0].do("tournament 1")
    for _sitting in range(2):
        guests[0].do("start")
        for guest in guests:
            guest.ask("games")
        guests[0].do("end all")
    assert len(guests[0].table.tournament.standings) == MAX_PEOPLE
    for guest in guests[1:]:
        guest.do("break")
    assert sum(len(one.absent) for one in guests[0].table.tables) == MAX_PEOPLE - 1
