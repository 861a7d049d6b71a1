import pytest

from kortnet.engine.refusals import Refused
from kortnet.present.explain import explain
from kortnet.room.guest_list import ARRIVALS_AT_ONCE
from kortnet.text.words import Words
from kortnet.wire.limits import MAX_PEOPLE
from support.tabletop import NAMES, Tabletop


def refused(join, *arguments, **fields):
    with pytest.raises(Refused) as raised:
        join(*arguments, **fields)
    return raised.value.code


def test_the_lobby_says_what_is_missing():
    top = Tabletop()
    ada, _bo, _cy = map(top.join, NAMES[:3])
    assert ada.ask("start") == "no_game_chosen"
    ada.do("game kemps")
    missing = ada.table.missing
    assert explain(missing, Words()) == "Games needs 4, 6, 8 or 10 players: one more."
    assert ada.ask("start") == "too_few_players"
    ada.do("bot hard", "start")
    assert (ada.table.phase, ada.table.seats[3].bot) == ("playing", "hard")


def test_a_full_table_starts_once_the_game_is_chosen():
    top = Tabletop(size=2)
    ada, _bo = map(top.join, NAMES[:2])
    assert top.join("Cy").table.tables[0].queue == ["Cy"]
    ada.do("game vandatta")
    assert ada.table.phase == "playing"


@pytest.mark.parametrize(
    "command",
    [
        "start",
        "game games",
        "rule target=1",
        "bot",
        "level easy",
        "seat Bo 1",
        "lobby",
        "end",
        "continue",
        "lock",
        "remove Ada",
        "standin Ada",
        "allow Ada",
    ],
)
def test_only_the_leader_controls_the_table(command):
    top = Tabletop("vandatta", hosted=True)
    early = top.join("Bo")
    top.join("Ada", owner=True)
    assert early.ask(command) == "not_the_host"


def test_seats_make_teams_and_rules_are_seen_by_all():
    top = Tabletop("games")
    ada, bo, *_ = map(top.join, NAMES[:4])
    ada.do("seat bo 3", "rule hold_limit=2")
    assert (bo.table.seat, bo.table.rules["hold_limit"]) == (2, 2)
    ada.do("start", "signal")
    assert bo.named("signal")
    assert ada.ask("rule target=1") == "match_in_progress"


def test_the_same_group_plays_again_or_switches_game_and_wins_are_tallied():
    top, (ada, bo, *_) = Tabletop.playing("games", 4, rules={"target": 1})
    bo.do("games")
    top.state.hands[2] = ["7c", "7d", "7h", "7s"]
    ada.do("games", "start")
    assert (bo.table.match, bo.board.scores) == (2, [0, 0, 0, 0])
    ada.do("games", "end")
    assert bo.board.winners == []  # although Bo's team leads
    ada.do("game vandatta")
    assert "grip" not in bo.mirror.plain
    ada.do("start")
    assert len(bo.board.hand) == 7
    assert bo.table.tally["wins"] == {"Ada": 1, "Cy": 1}
    assert bo.table.tally["wrong_calls"] == {"Ada": 1, "Bo": 1}


def test_seats_asked_for_grow_to_suit_the_game_and_a_fifth_can_be_benched():
    top = Tabletop(size=3, bots=2)
    ada = top.join("Ada")
    ada.do("game games", "bot")
    assert ada.table.phase == "playing"
    top, (ada, *_) = Tabletop.playing("games", 4)
    late = top.join("Late")
    ada.do("end")
    assert ada.ask("start") == "too_few_players"
    ada.do("lobby", "bench Bo", "start")
    assert late.table.seat == 3


def test_a_person_takes_a_bots_seat_in_a_full_lobby():
    top = Tabletop("games", bots=9)
    top.join("Ada")
    assert top.join("Bo").mirror.names[:3] == ["Ada", "Bo", "Bot1"]


def test_the_lead_passes_at_once_when_its_holder_leaves_a_match():
    _top, (ada, bo) = Tabletop.playing("vandatta", 2)
    ada.vanish(on_purpose=True)
    bo.do("standin Ada")


def test_names_that_read_alike_are_taken():
    top = Tabletop()
    top.join("Åsa")
    assert refused(top.join, " a\u030aSA", "another account") == "name_taken"


def test_a_guest_from_the_hosts_account_cannot_take_the_hosts_seat():
    top = Tabletop(hosted=True)
    top.join("Ada", owner=True)
    assert refused(top.join, "Ada") == "name_taken"


def test_latecomers_watch_and_chat_and_then_get_a_bots_seat():
    top, (ada, *_) = Tabletop.playing("games", 4, bots=1, pace=1)
    late, onlooker = top.join("Late"), top.join("Onlooker", watch=True)
    assert (late.table.seat, late.board.hand, late.ask("pass")) == (None, [], "only_watching")
    late.do("say hej")
    assert ada.named("chat")[0].who == "Late"
    ada.do("end", "start")
    assert (late.table.seat, onlooker.table.seat) == (3, None)


def test_the_65th_is_refused_but_no_player_is_kept_out():
    top, (ada, _bo) = Tabletop.playing("vandatta", 2)
    for number in range(MAX_PEOPLE - 2):
        top.join(f"w{number}", watch=True)
    assert refused(top.join, "one more") == "room_full"
    ada.vanish()
    assert top.join("Ada").table.seat == 0


def test_coming_and_going_without_end_is_refused_but_keeps_no_player_out():
    top, (ada, _bo) = Tabletop.playing("vandatta", 2)
    for _ in range(ARRIVALS_AT_ONCE - 2):
        top.join("Restless").vanish(on_purpose=True)
    assert refused(top.join, "Restless") == "too_many_joins"
    ada.vanish()
    assert top.join("Ada").table.seat == 0


def test_a_lock_lets_back_who_has_left_but_no_stranger_with_them():
    top = Tabletop("vandatta")
    ada = top.join("Ada")
    top.join("Bo").vanish(on_purpose=True)
    ada.do("lock")
    assert refused(top.join, "Cy") == "table_locked"
    assert top.join("Bo").table.seat == 1


def test_a_locked_table_admits_only_those_who_belong():
    top, (ada, bo) = Tabletop.playing("vandatta", 2)
    ada.do("lock")
    bo.vanish()
    assert refused(top.join, "Cy") == refused(top.join, "Cy", watch=True) == "table_locked"
    assert top.join("Bo").table.seat == 1


def test_someone_removed_stays_out_and_a_bot_takes_the_seat():
    top = Tabletop("vandatta", size=2)
    ada, bo = top.join("Ada"), top.join("Bo", address="192.0.2.7")
    ada.do("remove bo")
    assert (bo.closed, ada.table.seats[1].bot) == ("removed", "normal")
    assert refused(top.join, "Bo", "new account") == "removed"
    assert refused(top.join, "Disguise", "Bo") == "removed"
    assert refused(top.join, "Disguise", address="192.0.2.7") == "removed"
    assert top.join("Cy").table.watchers


def test_the_lead_passes_on_at_a_headless_table():
    top = Tabletop()
    top.join("Onlooker", watch=True)
    ada, bo = top.join("Ada"), top.join("Bo")
    assert bo.table.leader == "Ada"
    ada.vanish(on_purpose=True)
    assert (bo.table.leader, bo.mirror.names) == ("Bo", ["Bo"])


def test_chat_is_limited_and_team_chat_is_private_and_between_rounds():
    top, (ada, bo, cy, _di) = Tabletop.playing("games", 4, pace=1, rules={"signals": "signs"})
    heard = bo.received
    ada.do("team wink?", "propose wink")
    cy.do("accept")
    assert (cy.named("team_chat")[0].text, bo.received) == ("wink?", heard)
    top.wait(70)
    assert ada.ask("team I have it") == "team_chat_closed"
    assert [ada.ask("say hi") for _ in range(21)][19:] == [None, "chat_too_fast"]


@pytest.mark.parametrize("game", ["vandatta", "games"])
def test_bots_alone_play_to_the_end(game):
    top = Tabletop(game, size=4, bots=4, rules={"target": 2})
    top.wait_until(lambda: top.state.phase == "match_over")
    assert top.state.winners
