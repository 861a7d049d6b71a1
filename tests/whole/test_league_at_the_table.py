"""A league is there tomorrow, knows who is who, and can be corrected from the table."""

from kortnet.league.book import book_path
from rig.page_client import PageClient
from rig.processes import wait_until
from support.autoplay import play_vandatta
from support.results import keep, on_laptop, result, standings
from support.world import LOOPBACK, address_of

QUICK = ("--game", "vandatta", "--pace", 0, "--rule", "target=1")


def host(world, *flags):
    return world.player("host", *LOOPBACK, *QUICK, "--name", "Ada", *flags, account="Ada")


def leave(*players):
    for player in players:
        player.end_input()
        assert player.finish()[0] == 0


def played(world, capsys, account, *flags):
    with on_laptop(world.folder / account):
        return {line["name"]: line["played"] for line in standings(capsys, *flags)}


def test_a_hosts_league_is_remembered_until_it_is_turned_off(world):
    for flags, league in [
        (["--league", "Lunch"], "Lunch"),
        ([], "Lunch"),
        (["--league", "No"], "No"),
        (["--no-league"], None),
        ([], None),
    ]:
        ada = host(world, *flags)
        assert ada.state["league"] == league
        leave(ada)


def test_the_leader_is_asked_about_the_guests_league_and_moves_a_match_into_it(world, capsys):
    with on_laptop(world.folder / "Bo"):
        keep(result(1, "Bo", "Dad", league="Cabin"), result(2, "Bo", "Cy", league="Lunch"))
        keep(result(3, "Bo", "Bot"))
    ada = host(world)
    bo = world.join(address_of(ada), "Bo")
    bo.do("share")
    assert ada.until(lambda state: "suggested_league" in state)["suggested_league"] == "Lunch"
    ada.do("start")
    play_vandatta([ada, bo])
    assert ada.ask("include")["code"] == "no_league"
    assert "suggested_league" not in ada.do("league off")
    ada.do("league Lunch")
    assert bo.ask("include")["code"] == "not_the_host"
    assert ada.ask("include 2")["code"] == "no_such_match"
    ada.do("include 1")
    assert bo.event("included")["text"] == "Lunch"
    assert ada.ask("include")["code"] == "included_already"
    leave(bo, ada)
    assert played(world, capsys, "Bo", "--league", "Lunch") == {"Ada": 1, "Bo": 2, "Cy": 1}
    assert played(world, capsys, "Ada", "--league", "Lunch")["Ada"] == 1
    assert played(world, capsys, "Ada")["Ada"] == 1


def test_a_near_miss_is_asked_about_also_when_the_match_has_begun(world, capsys):
    with on_laptop(world.folder / "Ada"):
        keep(result(1, "Dag", "Ada", "Åsa", league="Lunch"))
    ada = host(world, "--league", "Lunch", "--players", 3)
    dag, asa = (world.join(address_of(ada), name) for name in ("Dag L", "Asa"))
    assert dag.until(lambda state: "near_names" in state)["near_names"] == ["Dag"]
    assert dag.ask("iam Eve")["code"] == "unknown_person"
    dag.do("iam dag")
    asa.until(lambda state: state.get("near_names") == ["Åsa"])
    asa.do("iam")
    asa.until(lambda state: "near_names" not in state)
    play_vandatta([ada, dag, asa])
    leave(dag, asa, ada)
    assert played(world, capsys, "Ada") == {"Ada": 2, "Dag": 2, "Åsa": 1, "Asa": 1}


def test_an_earlier_match_counts_for_whom_one_turned_out_to_be(world, capsys):
    with on_laptop(world.folder / "Ada"):
        keep(result(1, "Dag", "Ada", league="Lunch"))
    ada = host(world, "--players", 2)
    dag = world.join(address_of(ada), "Dag L")
    play_vandatta([ada, dag])
    ada.do("league Lunch")
    dag.until(lambda state: "near_names" in state)
    dag.do("iam Dag")
    ada.do("include")
    leave(dag, ada)
    assert played(world, capsys, "Ada", "--league", "Lunch") == {"Ada": 2, "Dag": 2}


def test_the_leader_merges_and_strikes_and_anyone_reads_a_record(world, capsys):
    wrong = result(3, "Bo", "Dag", league="Lunch")
    with on_laptop(world.folder / "Ada"):
        keep(
            result(1, "Dag L", "Bo", league="Lunch"), result(2, "Dag", "Bo", league="Lunch"), wrong
        )
        keep(secret := result(4, "Mum", "Bo"))
    ada = host(world, "--league", "Lunch")
    bo = world.join(address_of(ada), "Bo")
    wait_until(lambda: bo.ask("record Bo")["type"] == "ok")  # the host has read its results
    assert [one["rank"]["played"] for one in bo.event("record")["records"]] == [3]
    assert bo.ask("merge Dag L Dag")["code"] == "not_the_host"
    assert ada.ask("record Mum")["code"] == "unknown_person"
    for command, why in [
        ("merge Dag Bo", "played_each_other"),
        (f"strike {secret.match}", "unknown_result"),
    ]:
        ada.do(command)
        assert ada.event("league_refused")["why"]["code"] == why
    ada.do("merge Dag L Dag")
    assert bo.event("merged")["who"] == "Dag L"
    ada.do(f"strike {wrong.match[:6]}")
    assert bo.event("struck")["result"]["winners"] == ["Bo"]
    assert not [event for event in ada.events if event["name"] == "record"]
    assert not [event for event in bo.events if event["name"] == "league_refused"]
    assert played(world, capsys, "Ada", "--league", "Lunch") == {"Dag": 2, "Bo": 2}
    ada.do(f"unstrike {wrong.match}")
    leave(ada)
    assert played(world, capsys, "Ada", "--league", "Lunch") == {"Dag": 3, "Bo": 3}


def test_the_leagues_names_are_only_for_those_with_the_links_key(world, built_page):
    with on_laptop(world.folder / "Ada"):
        keep(result(1, "Dag", "Ada", league="Lunch"))
    ada = host(world, "--league", "Lunch", "--password", "fika", "--phones")
    wait_until(lambda: ada.ask("record Dag")["type"] == "ok")
    link = ada.state["link"]
    while (hello := world.keep(PageClient(link)).hello)["names"] != ["Dag"]:  # Ada has come since
        assert set(hello["names"]) == {"Dag", "Ada"}
    assert not world.keep(PageClient(link.partition("#")[0])).hello.keys() & {"league", "names"}


def test_outside_a_league_a_strike_reaches_the_laptops_at_the_table(world, capsys):
    ada = host(world, "--players", 2)
    bo = world.join(address_of(ada), "Bo")
    play_vandatta([ada, bo])
    wait_until(lambda: played(world, capsys, "Bo"))
    ada.do("strike 1")
    wait_until(lambda: not played(world, capsys, "Bo"))
    ada.do("unstrike 1")
    wait_until(lambda: played(world, capsys, "Bo"))


def test_a_strike_is_refused_when_the_book_cannot_be_written(world):
    with on_laptop(world.folder / "Ada"):
        book_path().parent.mkdir(parents=True)
        book_path().write_text("Not a database, but long enough to be taken for one. " * 9)
    ada = host(world, "--bots", 1)
    for command in ("start", "end", "strike 1"):
        ada.do(command)
    assert ada.event("league_refused")["why"]["code"] == "results_unusable"
