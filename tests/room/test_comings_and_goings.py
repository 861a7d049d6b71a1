"""Who is let in, what is done about those who are away, and what a new name takes along."""

import pytest

from kortnet.engine.actions import Pause, Rename, Say, StandIn
from kortnet.engine.news import Away, Back, Chat, ChatLine, KeptWaiting, Leads, StandingIn
from kortnet.engine.presence import LONG_SECONDS, PATIENCE_SECONDS
from kortnet.engine.refusals import Refusal, Refused
from kortnet.games.kames.moves import Call
from kortnet.room.chat import BURST, ChatHistories
from kortnet.room.guest_list import MAX_REMOVALS
from kortnet.table.state import Member
from kortnet.wire.limits import MAX_CHAT, MAX_CHAT_BYTES, MAX_CHAT_LINES
from kortnet.wire.messages import ChatHistory
from support.party import at_table, finish, party
from support.tabletop import Tabletop


def refusal(guest, action):
    guest.ask(action)
    return guest.answer.refused


def turned_away(top, name, *arguments, **fields):
    with pytest.raises(Refused) as refused:
        top.join(name, *arguments, **fields)
    return Refusal.of(refused.value)


def playing(count, **options):
    """So slowly that no bot gets to move."""
    top, guests = party("vandatta", count, pace=1000, rules={"target": 500}, **options)
    guests[0].do("start")
    return top, guests


def stood_in(guest):
    return [one.name for one in guest.table.seats if one.stand_in]


def test_a_laptop_whose_page_is_closed_is_away_and_keeps_its_seat():
    top, [ada, bo] = party("vandatta", 2)
    for _ in range(2):
        top.room.note_page(bo, is_open=False)
    assert (ada.table.own.absent, ada.named("away")) == ({"P1": "away"}, [Away("P1")])
    top.room.note_page(bo, is_open=True)
    assert (ada.table.own.absent, ada.named("back"), bo.table.seat) == ({}, [Back("P1")], 1)


def test_the_leader_can_put_a_bot_in_at_once_or_keep_the_table_waiting():
    top, [ada, bo, _] = playing(3)
    bo.do("break")
    bo.vanish()
    ada.do(StandIn("P1", on=False))
    top.wait(2 * PATIENCE_SECONDS)
    assert (stood_in(ada), ada.table.own.absent) == ([], {"P1": "away"})
    ada.do(StandIn("P1"))
    assert stood_in(ada) == ["P1"]
    told = [one for one in ada.events if isinstance(one, StandingIn | KeptWaiting)]
    assert told == [StandingIn("P1"), KeptWaiting("P1"), StandingIn("P1")]


def test_when_the_first_is_back_at_a_deserted_table_the_others_get_their_full_time():
    top, [ada, bo] = playing(2)
    bo.vanish()
    top.wait(PATIENCE_SECONDS)
    assert stood_in(ada) == ["P1"]
    ada.vanish()
    top.wait(PATIENCE_SECONDS)
    ada = top.join("P0")
    top.wait(PATIENCE_SECONDS - 1)
    assert stood_in(ada) == []
    top.wait(1)
    assert stood_in(ada) == ["P1"]


@pytest.mark.parametrize(("present", "plays_on"), [("P0", True), ("Cy", True), ("TV", False)])
def test_a_tournament_goes_on_for_its_leader_or_any_entrant_but_no_watcher(present, plays_on):
    top, guests = party("vandatta", 3, pace=1000)
    guests[0].do("watch", "tournament 1", "start")
    for guest in [*guests, top.join("Cy"), top.join("TV", watch=True)]:
        if guest.name == present:
            witness = guest
        else:
            guest.vanish()
    top.wait(PATIENCE_SECONDS)
    assert sorted(stood_in(witness)) == (["P1", "P2"] if plays_on else [])


def test_time_already_waited_for_someone_counts_in_the_next_match():
    top, [ada, bo, cy] = party("vandatta", 3, pace=1000)
    bo.vanish()
    top.wait(PATIENCE_SECONDS)
    cy.vanish()
    top.wait(PATIENCE_SECONDS - 1)
    ada.do("start")
    assert (stood_in(ada), ada.named("stand_in")) == (["P1"], [StandingIn("P1")])
    top.wait(1)
    assert stood_in(ada) == ["P1", "P2"]


def test_someone_who_is_pardoned_gets_a_kept_seat_back_but_is_dealt_into_no_new_match():
    top, [ada, *_] = playing(4)
    ada.do("remove P1", "remove P2")
    assert (ada.table.removed, len(ada.table.own.bots)) == (["P1", "P2"], 2)
    ada.do("allow p1")
    assert (ada.mirror.names[1], stood_in(ada), ada.table.removed) == ("P1", ["P1"], ["P2"])
    ada.do("end", "start", "allow P2")
    assert ada.table.own.absent == {"P1": "away", "P2": "gone"}
    assert [one.who for one in top.join("P2").named("pardoned")] == ["P2"]
    assert top.join("P2").named("pardoned") == []


def test_a_removal_bans_the_name_the_account_and_an_address_that_nobody_else_has():
    top, [ada] = party("vandatta", 1)
    for name, address in (("Bo", "192.0.2.2"), ("Cy", "192.0.2.3"), ("Di", "192.0.2.3")):
        top.join(name, address=address)
    ada.do("remove Bo", "remove Cy")
    assert [
        turned_away(top, "BO", "another"),
        turned_away(top, "Ed", "Bo"),
        turned_away(top, "Ed", address="192.0.2.2"),
    ] == [Refusal("removed")] * 3
    assert top.join("Ed", address="192.0.2.3").table.seat == 2
    assert refusal(ada, Rename("bo")) == Refusal("name_in_use", {"who": "bo"})


def test_only_the_latest_removals_can_be_undone():
    top, [ada] = party("vandatta", 1)
    names = [f"X{number}" for number in range(MAX_REMOVALS + 1)]
    for name in names:
        top.join(name)
        ada.do(f"remove {name}")
    assert ada.table.removed == names[1:]


def test_the_leader_is_shown_the_first_machine_to_ask_for_a_seat():
    top, [ada, bo] = playing(2)
    assert turned_away(top, "p1", "other") == Refusal("name_taken", {"who": "P1"})
    bo.vanish()
    for host in ("192.0.2.2", "192.0.2.3"):
        assert turned_away(top, "p1", host, address=host) == Refusal(
            "seat_needs_key", {"who": "P1"}
        )
    assert (ada.table.own.claims, ada.table.seats[1].claim) == ({"P1": "192.0.2.2"}, "192.0.2.2")
    top.join("Cy", "192.0.2.2", address="192.0.2.2")
    assert ada.table.own.claims == {}


def test_the_hosts_own_machine_needs_no_key_for_a_seat_and_no_other_may_be_the_host():
    top = Tabletop("vandatta", hosted=True)
    top.join("Ada", owner=True).vanish()
    assert turned_away(top, "Ada") == Refusal("name_taken", {"who": "Ada"})
    ada = top.join("ada", "a new key", owner=True)
    assert (ada.welcome.name, ada.mirror.names) == ("Ada", ["Ada"])


def test_lent_controls_go_to_the_host_first_and_come_back_unless_they_are_given_away():
    top = Tabletop("vandatta", hosted=True)
    ada, cy, host = top.join("Ada"), top.join("Cy"), top.join("Host", owner=True, watch=True)
    host.do("lead Ada")
    for gives_away in (False, True):
        ada.vanish()
        top.wait(PATIENCE_SECONDS)
        if gives_away:
            host.do("lead Cy")
        ada = top.join("Ada")
    assert cy.named("leads") == [*map(Leads, ["Ada", "Host", "Ada", "Host", "Cy"])]


def test_a_room_without_a_player_has_no_leader_and_an_empty_one_no_lock():
    top, [ada] = party("vandatta", 1)
    ada.do("lock")
    assert turned_away(top, "Bo") == Refusal("table_locked")
    ada.vanish(on_purpose=True)
    television = top.join("TV", watch=True)
    assert (television.table.leader, television.table.locked) == (None, False)
    top.join("Bo")
    assert (television.table.leader, television.named("leads")) == ("Bo", [])


def test_the_name_of_someone_who_has_gone_home_is_free():
    top, [ada, bo] = party("vandatta", 2)
    bo.vanish()
    assert refusal(ada, Rename("p1")) == Refusal("name_in_use", {"who": "P1"})
    top.wait(LONG_SECONDS)
    ada.do(Rename("p1"))
    assert (ada.table.everyone, ada.table.leader) == (["p1"], "p1")


def test_a_new_name_takes_the_results_along_but_not_a_rivals():
    top, [ada, bo] = party("vandatta", 2)
    ada.do("start")
    finish(top, 1)
    bo.vanish(on_purpose=True)
    ada.do("lobby")
    assert refusal(ada, Rename("P1")) == Refusal("played_each_other", {"who": "P0", "other": "P1"})
    ada.do(Rename("Ada"))
    [result] = ada.table.results
    assert ([one.name for one in result.players], result.moved) == (["Ada", "P1"], 1)
    assert ada.table.tally["wins"] == {"Ada": 1}


def test_a_bot_gives_up_its_name_in_a_result_to_a_person_who_takes_it():
    top, [ada] = party("vandatta", 1, bots=2)
    ada.do("start")
    finish(top, 1)
    ada.do("lobby", "remove Bot1", Rename("Bot1"))
    assert [(one.name, one.bot) for one in ada.table.results[0].players] == [
        ("Bot1", None),
        ("Bot0", "normal"),
        ("Bot1 (bot 3)", "normal"),
    ]


def test_a_result_with_a_handicap_is_not_rated():
    top, [ada, _] = party("vandatta", 2)
    for cards in (1, 0):
        ada.do(f"handicap P1 {cards}", "start")
        finish(top, 1)
    assert [one.is_rated for one in ada.table.results] == [False, True]


def test_the_feats_of_a_stand_in_are_nobodys():
    top, guests = party("games", 4, pace=1000, rules={"target": 0})
    guests[0].do("start")
    guests[1].do("break")
    game = top.table.match.game
    for seat in (1, 2):
        game.state.grip, game.state.hands[seat - 2] = True, ["7c", "7d", "7h", "7s"]
        game.play(seat, Call())
        top.room.refresh()
        guests[0].do("deal")
    assert guests[0].table.tally["right_calls"] == {"P2": 1}


def test_a_player_asks_for_a_pause_once_in_a_while():
    top, [ada, bo] = playing(2)
    bo.do(Pause(), Pause())
    assert (len(ada.named("pause_asked")), ada.table.paused) == (1, False)
    top.wait(10)
    bo.do(Pause())
    assert [one.who for one in ada.named("pause_asked")] == ["P1", "P1"]


def test_a_line_of_chat_has_its_seat_only_at_the_speakers_table():
    _, guests = party("vandatta", 4)
    guests[0].do("split 2")
    at_table(guests, 2)[1].do(Say(" hello "))
    assert [guests[at].named("chat") for at in (0, 2)] == [
        [Chat("P3", "hello")],
        [Chat("P3", "hello", 1)],
    ]


def test_chat_that_is_empty_long_or_too_quick_is_refused():
    _, [ada, bo] = party("vandatta", 2, pace=1)
    assert [refusal(ada, say) for say in (Say(" "), Say("x" * (MAX_CHAT + 1)), Say("x", True))] == [
        Refusal("empty_chat"),
        Refusal("long_chat", {"most": MAX_CHAT}),
        Refusal("no_partner"),
    ]
    ada.do(*[Say("x" * MAX_CHAT)] * BURST)
    assert (ada.ask(Say("x")), bo.ask(Say("x"))) == ("chat_too_fast", None)


@pytest.mark.parametrize(("size", "kept"), [(20, MAX_CHAT_LINES), (400, MAX_CHAT_BYTES // 400)])
def test_the_chats_history_keeps_as_many_of_the_latest_lines_as_fit(size, kept):
    histories, ada = ChatHistories(), Member("Ada")
    lines = [ChatLine("A", f"{number:03}".ljust(size - 15)) for number in range(MAX_CHAT_LINES + 5)]
    for line in lines:
        histories.add(line, [ada])
    assert histories.of(ada) == ChatHistory(lines[-kept:], len(lines))


def test_a_watchers_break_brings_in_no_bot():
    top, [ada, _] = playing(2)
    top.join("Cy").do("break")
    assert (ada.named("stand_in"), ada.table.own.absent) == ([], {"Cy": "break"})


def test_a_table_that_waits_for_someone_counts_down_to_the_bot_unless_none_is_to_come():
    _, [ada, bo] = playing(2)
    ada.do("lead P1")
    ada.vanish()
    assert (bo.table.waiting, [*bo.mirror.deadlines]) == ([0], ["stand_in"])
    bo.do(StandIn("P0", on=False))
    assert (bo.table.waiting, bo.mirror.deadlines) == ([0], {})


def test_someone_has_gone_home_after_long_even_if_the_tables_patience_kept_beginning_again():
    top, [ada, bo] = party("vandatta", 2)
    bo.vanish()
    for _ in range(LONG_SECONDS // 20):
        ada.vanish()
        ada = top.join("P0")
        top.wait(20)
    assert ada.table.own.absent == {"P1": "gone"}


@pytest.mark.parametrize("fields", [{"again": True}, {"keep_place": True}])
def test_a_reconnect_that_asks_to_watch_keeps_the_seat(fields):
    top, [_, bo] = party("vandatta", 2)
    bo.vanish()
    assert top.join("P1", watch=True, **fields).table.seat == 1


def test_a_terminal_that_is_started_to_watch_cannot_give_up_a_seat_in_a_match():
    top, [_, bo] = playing(2)
    bo.vanish()
    assert turned_away(top, "P1", watch=True) == Refusal("name_taken", {"who": "P1"})


@pytest.mark.parametrize(("owner", "seat"), [(True, None), (False, 0)])
def test_a_host_who_has_filled_the_table_with_bots_watches_them(owner, seat):
    ada = Tabletop("vandatta", bots=8).join("Ada", owner=owner)
    assert (ada.table.seat, ada.table.own.queue) == (seat, [])


def test_someone_who_left_and_is_back_has_their_partner_again():
    top, guests = party("games", 4)
    guests[0].do("pair P0 P1")
    guests[1].vanish(on_purpose=True)
    top.join("p1")
    assert guests[0].mirror.names[::2] == ["P0", "p1"]
