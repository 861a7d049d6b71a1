"""Results, leagues and guests' copies, through real processes."""

import json
import time

import pytest

from kortnet.cli import main
from kortnet.league import exchange
from kortnet.league.book import book_path
from kortnet.room.saved import read_match
from kortnet.store.archive import matches_folder
from kortnet.store.copies import saved_copies
from rig.processes import PATIENCE
from support.autoplay import play_vandatta
from support.results import keep, on_laptop, result, standings
from support.world import LOOPBACK, address_of, hand_over

QUICK = ("--game", "vandatta", "--players", 2, "--pace", 0, "--rule", "target=1")


def shown(player, until):
    """The table's standings come from a worker thread, a moment after the match."""
    give_up = time.monotonic() + PATIENCE
    while time.monotonic() < give_up:
        player.type("standings")
        while (line := player.read())["type"] != "info":
            pass
        player.answer()
        if until(line["standings"]):
            return line
    raise AssertionError(line)


def ledger_of(home):
    with on_laptop(home):
        return exchange.ledger("Lunch")


def test_laptops_that_meet_keep_the_match_and_share_that_league_alone(world, capsys):
    homes = {name: world.folder / name for name in ("Ada", "Bo", "Cy")}
    with on_laptop(homes["Ada"]):
        keep(result(1, "Ada", "Eve", league="lunch"), result(2, "Mum", "Ada", league="Cabin"))
    with on_laptop(homes["Bo"]):
        keep(*(result(day / 100, "Flo", "Bo", league="Lunch") for day in range(250)))
        keep(result(3, "Dad", "Bo"))
    locked = ("--password", "fika")
    flags = (*LOOPBACK, *QUICK, *locked, "--league", "LUNCH", "--name", "Ada")
    ada = world.player("host", *flags, account="Ada")
    with on_laptop(homes["Cy"]):
        keep(result(1, "Ada", "Eve", league="lunch"))
    cy = world.join(address_of(ada), "Cy", "--watch", *locked)
    bo = world.join(address_of(ada), "Bo", "--league", "Lunch", *locked)
    ada.until(lambda state: state["phase"] == "playing")
    winners = play_vandatta([ada, bo])["winners"]
    line = shown(cy, lambda ranks: len(ranks) == 4 and any("change" in one for one in ranks))
    changes = {one["name"]: one.get("change") for one in line["standings"]}
    assert (changes["Eve"], changes["Ada"] > 0, changes["Bo"] > 0) == (
        None,
        0 in winners,
        1 in winners,
    )
    shown(cy, lambda _: len(set(map(ledger_of, homes.values()))) == 1)
    for player in (cy, bo, ada):
        player.end_input()
        assert player.finish()[0] == 0

    tables = []
    for name, home in homes.items():
        with on_laptop(home):
            tables.append(standings(capsys, "--league", "Lunch"))
            others = {line["name"] for line in standings(capsys)} & {"Mum", "Dad"}
            assert others == {"Ada": {"Mum"}, "Bo": {"Dad"}, "Cy": set()}[name]
    assert tables[0] == tables[1] == tables[2]
    assert {line["name"]: line["played"] for line in tables[0]}["Bo"] == 251


@pytest.mark.parametrize("first_to_leave", ["Ada", "Bo"])
def test_a_guest_can_replay_the_match_later_without_the_tables_secrets(
    world, capsys, first_to_leave
):
    ada = world.player("host", *LOOPBACK, *QUICK, "--name", "Ada", account="Ada")
    players = {"Ada": ada, "Bo": world.join(address_of(ada), "Bo")}
    ada.until(lambda state: state["phase"] == "playing")
    play_vandatta([*players.values()])
    for name in sorted(players, key=lambda name: name != first_to_leave):
        players[name].end_input()
        assert players[name].finish()[0] == 0

    with on_laptop(world.folder / "Ada"):
        [journal] = matches_folder().glob("*.kortnet")
        original = read_match(journal)
    with on_laptop(world.folder / "Bo"):
        assert [line["played"] for line in standings(capsys)] == [1, 1]
        [copy] = saved_copies()
    secrets = ["PRIVATE KEY", "127.0.0.1", *(member.key for member in original.table.seats)]
    assert all(
        secret in journal.read_text() and secret not in copy.read_text() for secret in secrets
    )
    own, guests = (world.machine(name).run("replay", "--json").stdout for name in players)
    assert own == guests
    assert json.loads(guests.splitlines()[-1])["seconds"] > 0


def test_a_match_that_is_handed_over_counts_once_in_its_league_and_all_can_replay_it(world, capsys):
    ada = world.player(
        "host", *LOOPBACK, *QUICK, "--league", "Lunch", "--name", "Ada", account="Ada"
    )
    cy = world.join(address_of(ada), "Cy", "--watch")
    bo = world.join(address_of(ada), "Bo")
    hand_over(ada, "Bo")
    for player in (ada, bo, cy):
        player.until(lambda state: state["host"] == "Bo")
    play_vandatta([ada, bo])
    cy.until(lambda state: state["phase"] == "match_over")
    for player in (bo, ada, cy):
        player.end_input()
        assert player.finish()[0] == 0

    replays = set()
    for name in ("Ada", "Bo", "Cy"):
        with on_laptop(world.folder / name):
            league = () if name == "Cy" else ("--league", "lunch")  # to watch is not to belong
            assert [line["played"] for line in standings(capsys, *league)] == [1, 1]
            assert main(["replay", "--json"]) == 0
            replays.add(capsys.readouterr().out)
    assert len(replays) == 1


def test_rejoining_leaves_a_guests_copies_in_order(world):
    host, (ada, bo) = world.table("vandatta", ["Ada", "Bo"])
    for command in ("end", "start", "end"):
        ada.do(command)
    bo.until(lambda state: (state["match"], state["phase"]) == (2, "match_over"))
    for _visit in range(2):
        bo.end_input()
        assert bo.finish()[0] == 0
        with on_laptop(world.folder / "Bo"):
            assert [read_match(copy).table.match for copy in saved_copies()] == [2, 1]
        bo = world.join(host.address, "Bo")


def test_a_guest_on_the_hosts_account_keeps_no_second_copy(world):
    host = world.headless(*QUICK)
    players = [world.player("join", host.address, "--name", name) for name in ("Ada", "Bo")]
    players[0].until(lambda state: state["phase"] == "playing")
    play_vandatta(players)
    for player in players:
        player.end_input()
        assert player.finish()[0] == 0
    listed = map(json.loads, world.machine().run("matches", "--json").stdout.splitlines())
    assert [match["result"] for match in listed].count("finished") == 1


def test_a_stranger_cannot_visit_the_league(world):
    with on_laptop(world.folder / "home"):
        keep(result(1, "Ada", "Bo", league="Lunch"), result(1, "Mum", "Dad", league="Cabin"))
    host = world.headless("--league", "Lunch")
    ada = world.wire(host.port, "Ada")
    for name, league, answer in [
        ("Eve", "Lunch", "not_at_the_table"),
        ("Ada", "Cabin", "nothing_to_fetch"),
        ("Ada", "lunch", "not_in_league"),
        ("Ada", "lunch", None),
    ]:
        visitor = world.wire(host.port)
        visitor.send({"t": "hello", "version": 1, "oldest": 1})
        visitor.read()
        entry = {"entry": bytes(16) if answer else exchange.inventory("Lunch")}
        visitor.send({"t": "visit", "key": ada.key_of(name), "league": league} | entry)
        reply = visitor.read()
        assert reply["why"]["code"] == answer if answer else len(reply["data"]) == 16
    visitor.send({"t": "parcel", "data": b"junk"})
    assert ada.ask("look") is None


def test_plain_replay_steps_at_a_terminal(world):
    _host, players = world.table("vandatta", ["Ada", "Bo"], "--rule", "target=1")
    play_vandatta(players)
    screen = world.screen("replay", "--plain")
    screen.wait_for("1/")
    assert b"wins the match" not in screen.output
    screen.press("e\n")
    screen.wait_for_output("wins the match")


def test_with_a_damaged_book_the_table_says_so_and_plays_on(world):
    with on_laptop(world.folder / "home"):
        folder, book = matches_folder(), book_path()
    folder.mkdir(parents=True)
    book.write_text("Not a database, but long enough to be taken for one. " * 9)
    host = world.headless("--game", "vandatta", "--bots", 1)
    host.read_until("results.sqlite cannot be used")
    ada = world.wire(host.port, "Ada")
    ada.until(lambda view: view["standings"].get("problem", {}).get("code") == "results_unusable")
    assert ada.ask("start") is None
