"""The views of a room: its people, its tables, its tournament and its beacon."""

import pytest
from msgspec.structs import replace

from kortnet.engine.actions import Handicap, HoldTournament, Look, Pause, Phones, RenewLink, SetRule
from kortnet.engine.presence import LONG_SECONDS, PATIENCE_SECONDS
from kortnet.engine.refusals import Refusal
from kortnet.engine.table_view import Person, TableSummary
from kortnet.net.address import Address
from kortnet.room.views import SLOW_SECONDS
from kortnet.store.access import Access
from kortnet.wire.beacon import Beacon
from support.party import at_table, finish, finish_all, party, play_a_little, seated
from support.tabletop import Tabletop

FINGERPRINT = bytes(32)


def summaries(guest):
    guest.do(Look())
    return guest.table.tables


def test_the_beacon_counts_the_seats_of_all_tables_and_is_playing_when_all_are():
    top, guests = party("games", 7, access=Access("", b"secret", None, 4000, solo=False))
    guests[0].do("split 2", "lock", "start here")
    shown = Beacon(FINGERPRINT, 4000, "P0", "games", 8, 20, True, True, False)
    assert top.room.views.beacon(FINGERPRINT, 4000) == shown
    guests[0].do("start")
    assert top.room.views.beacon(FINGERPRINT, 4000) == replace(shown, playing=True)
    empty = Beacon(FINGERPRINT, 1, None, None, 0, 3, False, False, False)
    assert Tabletop(size=3).room.views.beacon(FINGERPRINT, 1) == empty


def test_the_link_for_phones_is_shown_with_its_key_or_else_why_there_is_none():
    top, [guest] = party("vandatta", 1)

    def shown():
        top.room.refresh()
        return guest.table.link, guest.table.no_phones

    guest.do(Phones())
    assert (shown(), top.room.views.page_missing) == ((None, None), None)
    top.room.views.addresses = [first := Address("192.0.2.1", 4000), Address("192.0.2.2", 4000)]
    assert (shown(), guest.ask(RenewLink())) == ((first.url, None), "no_link_key")
    assert guest.table.addresses == ["192.0.2.1:4000", "192.0.2.2:4000"]
    top.room.state.link_key = "k" * 22
    assert shown() == (f"{first.url}#{'k' * 22}", None)
    guest.do(RenewLink())
    assert guest.table.link == f"{first.url}#{top.room.state.link_key}" != f"{first.url}#{'k' * 22}"
    guest.do(Phones(on=False))
    assert shown() == (None, Refusal("phones_off"))
    top.room.views.page_missing = Refusal("no_page")
    assert shown() == (None, Refusal("no_page"))


def test_a_television_is_no_guest_until_someone_sits_down_at_it():
    top, [ada, _] = party("vandatta", 2)
    television = top.join("TV", watch=True, television=True, face=3)
    top.join("Cy", watch=True, face=4)
    assert ada.table.watchers == [Person("TV", face=3, television=True), Person("Cy", face=4)]
    assert [one.name for one in ada.table.guests] == ["Cy"]
    ada.do("start")
    television.do("sit")
    assert ada.table.person("TV") == Person("TV", face=3, wants_seat=True)


def test_a_watcher_is_listed_while_here_or_waiting_for_a_seat():
    top, [ada] = party("vandatta", 1, bots=1)
    ada.do("start")
    bo, cy, di = top.join("Bo", watch=True), top.join("Cy", face=1), top.join("Di", face=2)
    top.join("Ed", face=3).do("break")
    di.do("relieve Bot0")
    for guest in (bo, cy):
        guest.vanish()
    assert ada.table.watchers == [
        Person("Cy", connected=False, wants_seat=True, face=1),
        Person("Di", wants_seat=True, relieves="Bot0", face=2),
        Person("Ed", wants_seat=True, on_break=True, face=3),
    ]
    assert ada.table.own.absent == {"Bo": "away", "Cy": "away", "Ed": "break"}
    top.wait(LONG_SECONDS)
    assert ada.table.own.absent == {"Bo": "away", "Cy": "gone", "Ed": "break"}
    assert [one.name for one in ada.table.watchers] == ["Di", "Ed"]


def test_a_handicap_is_shown_as_far_as_the_game_and_its_rules_allow():
    top, [ada, _] = party("vandatta", 2)
    ada.do(Handicap("P1", 4))
    shown = [ada.table.person("P1").handicap]
    for action in (SetRule("hand", "3"), "game games"):
        ada.do(action)
        shown.append(ada.table.person("P1").handicap)
    top.table.state.game = None
    top.room.refresh()
    assert [*shown, ada.table.person("P1").handicap] == [4, 2, 0, 0]


def test_after_a_match_a_seat_says_who_got_its_result_if_not_its_player():
    top, [ada, bo] = party("vandatta", 2, pace=1, rules={"target": 500})
    ada.do("start")
    bo.do("break")
    top.wait(5)
    ada.do("end")
    assert [one.scores_for for one in ada.table.seats] == [None, "P1 (bot)"]


def test_a_lone_table_is_summed_up_without_what_its_board_says():
    top, guests = party("vandatta", 2, bots=1, rules={"minutes": 5})
    guests[0].do("start", "pause")
    top.join("Cy"), top.join("TV", watch=True)
    players = ["P0", "P1", "Bot0"]
    assert summaries(guests[0]) == [
        TableSummary(
            1,
            "playing",
            players,
            "vandatta",
            1,
            bots=["Bot0"],
            watchers=["TV"],
            queue=["Cy"],
            free=1,
        )
    ]
    guests[0].do("end")
    assert (guests[0].table.own.next, guests[0].table.own.free) == ([*players, "Cy"], 3)
    guests[0].do("start", "end")
    assert guests[0].table.own.next is None


def test_the_overflow_counts_those_who_would_play_and_no_bots():
    top, guests = party("vandatta", 7, bots=1)
    guests[0].do("start")
    overflow = []
    for name in ("X", "Y", "Z"):
        top.join(name)
        overflow.append(guests[0].table.own.overflow)
    guests[1].do("break")
    assert [*overflow, guests[0].table.own.overflow] == [0, 1, 2, 1]


def test_among_several_tables_each_shows_the_faces_of_its_players_queue_and_watchers():
    top = Tabletop("vandatta")
    guests = [top.join(f"P{face}", face=face) for face in range(4)]
    guests[0].do("split 2", "start")
    top.join("TV", watch=True, face=9), top.join("Cy", face=7)
    assert [one.faces for one in summaries(guests[3])] == [[0, 1, 7, 9], [2, 3]]
    finish(top, 2, best_first=[1])
    guests[2].do("table 1")
    first, second = summaries(guests[3])
    assert (first.faces, second.faces) == ([0, 1, 7, 2, 9], [3])
    assert (second.players, second.scores, second.round) == (["P3"], [0], 1)


def test_the_minutes_left_at_a_table_are_rounded_up_and_stand_still_in_a_pause():
    top, guests = party("vandatta", 4, rules={"minutes": 2, "target": 500})
    leader = guests[0]

    def left_after(seconds):
        top.wait(seconds)
        return [one.minutes_left for one in summaries(leader)]

    leader.do("split 2")
    assert left_after(0) == [None, None]
    leader.do("start")
    assert [left_after(0), left_after(56), left_after(4)] == [[2, 2], [2, 2], [1, 1]]
    leader.do(Pause(table=2))
    assert left_after(60) == [0, 1]
    top.state.seconds_played += 90
    finish(top, 2)
    assert left_after(0) == [0, None]


def test_a_match_without_a_time_limit_has_no_minutes_left():
    _, guests = party("vandatta", 4)
    guests[0].do("split 2", "start")
    assert [one.minutes_left for one in summaries(guests[0])] == [None, None]


def test_the_leader_alone_pauses_another_table_and_everyone_sees_it():
    top, guests = party("vandatta", 6)
    leader, there = guests[0], guests[2]
    leader.do("split 3", "start")
    finish(top, 3)
    assert [there.ask(Pause(table=number)) for number in (1, 2)] == ["not_the_host"] * 2
    assert [leader.ask(Pause(table=number)) for number in (0, 3, 4)] == [
        "no_such_table",
        "no_match",
        "no_such_table",
    ]
    leader.do(Pause(table=2))
    assert [one.paused for one in guests[5].table.tables] == [False, True, False]
    assert (leader.table.paused, there.table.paused, there.ask("draw")) == (False, True, "paused")
    leader.do(Pause(on=False, table=2))
    assert [one.paused for one in guests[5].table.tables] == [False] * 3
    assert play_a_little(there)


def test_a_table_waits_for_a_slow_player_and_then_has_stalled_unless_it_is_paused():
    top, guests = party("vandatta", 4, rules={"target": 500})
    guests[0].do("split 2", "start", "pause")

    def after(seconds):
        top.wait(seconds)
        return [(one.waits_for, one.stalled) for one in summaries(guests[0])]

    calm = [], False
    assert after(SLOW_SECONDS - 1) == [calm, calm]
    assert after(1) == after(PATIENCE_SECONDS - SLOW_SECONDS - 1) == [calm, (["P2"], False)]
    assert after(1) == [calm, (["P2"], True)]
    assert play_a_little(guests[2])
    assert after(0) == [calm, calm]


def test_the_other_tables_hear_of_a_slow_player_without_asking():
    top, guests = party("vandatta", 4)
    guests[0].do("split 2", "start")
    top.wait(SLOW_SECONDS + 0.6)
    assert [[one.waits_for for one in guest.table.tables] for guest in guests] == [
        [["P0"], ["P2"]]
    ] * 4


def test_between_rounds_a_table_waits_at_once_for_those_who_are_not_ready():
    top, guests = party("games", 8, rules={"target": 0})
    guests[0].do("split 2", "start")
    players = at_table(guests, 1)
    top.state.hands[2] = ["7c", "7d", "7h", "7s"]
    players[0].do("games", "ready")
    assert summaries(guests[0])[0].waits_for == [one.name for one in players[1:]]


@pytest.mark.parametrize(
    ("rules", "matches", "minutes"),
    [
        ({}, 4, 65),
        ({"rounds": 4}, 3, 60),
        ({"minutes": 20}, 2, 70),
        ({"minutes": 20, "rounds": 1}, 4, 30),
        ({"minutes": 0.1}, 1, 5),
    ],
)
def test_a_tournament_says_roughly_how_long_it_takes(rules, matches, minutes):
    _, guests = party("vandatta", 2, rules=rules)
    guests[0].do(HoldTournament(matches))
    assert guests[0].table.tournament.minutes == minutes
    assert guests[0].table.rules["minutes"] == rules.get("minutes", 0 if rules else 10)


def test_between_sittings_a_tournament_shows_the_next_draw_and_how_it_stood_before():
    top, guests = party("vandatta", 2)
    leader = guests[0]

    def play(winner):
        leader.do("start")
        assert leader.table.tournament.draw == []
        finish(top, 1, best_first=[seated(leader)[0].index(winner)])

    def changes():
        shown = leader.table.tournament
        return dict(zip((one.name for one in shown.standings), shown.changes, strict=True))

    leader.do(HoldTournament(4))
    shown = leader.table.tournament
    assert (shown.has_begun, shown.sitting, shown.draw, shown.by_standings) == (False, 1, [], False)
    play("P1")
    assert (changes(), leader.table.tournament.has_begun) == (
        {"P1": (None, 10), "P0": (None, 0)},
        True,
    )
    play("P0")
    assert changes() == {"P0": (2, 10), "P1": (1, 0)}
    play("P0")
    assert top.join("Cy").presenter().screen().my_standing[0].startswith("Next: table 1")
    assert changes() == {"P0": (1, 10), "P1": (1, 0), "Cy": (None, None)}
    [draw] = leader.table.tournament.draw
    leader.do("start")
    assert [[name] for name in seated(leader)[0]] == draw
    finish_all(top)


def test_a_gain_is_rounded_by_itself_and_a_half_goes_up():
    top, guests = party("games", 10)
    guests[0].do("tournament 3")
    for _ in range(2):
        guests[0].do("start")
        game = top.room.tables.all[0].match.game
        mine = guests[0].table.seat % 5
        others = [team for team in range(5) if team != mine]
        points = dict(zip([mine, *others], [2, 2, 1, 0, 0], strict=True))
        game.state.scores = [points[seat % 5] for seat in range(10)]
        game.state.sheet.append(game.state.scores.copy())
        game.stop()
        top.room.refresh()
        assert guests[0].presenter().screen().my_standing[0].endswith("of 5, +8.8.")
        assert min(gain for _, gain in guests[0].table.tournament.changes) == 1.3


def test_a_call_is_in_the_tally_at_once():
    top, guests = party("games", 4, rules={"target": 0})
    guests[0].do("start")
    top.state.hands[2] = ["7c", "7d", "7h", "7s"]
    guests[0].do("games")
    assert guests[1].table.tally["right_calls"] == {"P0": 1}


def test_a_look_brings_a_whole_snapshot():
    _, [ada] = party("vandatta", 1)
    ada.mirror = None
    ada.do(Look())
    assert ada.mirror.names == ["P0"]
